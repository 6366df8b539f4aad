/** A cover's colour and pattern follow from its title alone, so an item looks the same wherever it appears. */

const HUES = [22, 48, 72, 130, 160, 190, 215, 240, 262, 290, 345]

const range = (length: number) => Array.from({ length }, (_, index) => index)
const disc = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`

/** Each gives translucent layers in a 120 by 90 box. `shift` runs from 0 to 1. */
const PATTERNS: ((shift: number) => string[])[] = [
  function sunrise(shift) {
    return range(4).map((ring) => disc(35 + 50 * shift, 92, 20 + 17 * ring))
  },
  function waves(shift) {
    return range(4).map((row) => `M${-60 * shift - 14 * row} ${32 + 14 * row}q15 -14 30 0${'t30 0'.repeat(7)}V90H-99z`)
  },
  function peaks(shift) {
    const peak = (x: number, top: number) => `M${x - 62} 90L${x} ${top}L${x + 62} 90z`
    return [disc(92 - 60 * shift, 26, 10), peak(30 + 50 * shift, 22), peak(100, 42), peak(18, 50), peak(62, 64)]
  },
  function arches(shift) {
    return range(4).map((ring) => {
      const r = 11 + 11 * ring
      return `M${48 + 24 * shift - r} 90V60a${r} ${r} 0 0 1 ${2 * r} 0V90z`
    })
  },
  function moons(shift) {
    return [disc(36, 56, 24 + 6 * shift), disc(60, 56, 28), disc(84, 56, 30 - 6 * shift), disc(60, 56, 8)]
  },
  function skyline(shift) {
    const towers = (layer: number) =>
      range(9).map(
        (x) => `M${15 * x - 5 * layer} 90v${-(62 - 17 * layer) + ((x * 17 + shift * 90 + layer * 7) % 26)}h13V90z`,
      )
    return range(3).map((layer) => towers(layer).join(''))
  },
  function hills(shift) {
    return [disc(30 + 60 * shift, 30, 12), disc(10, 130, 84), disc(115, 135, 84), disc(30 + 50 * shift, 165, 96)]
  },
]

export function design(title: string) {
  let seed = 2166136261 // FNV-1a
  for (const letter of title) seed = Math.imul(seed ^ (letter.codePointAt(0) ?? 0), 16777619) >>> 0
  const pattern = PATTERNS[(seed >>> 8) % PATTERNS.length]
  return { hue: HUES[seed % HUES.length], layers: pattern?.((seed >>> 24) / 255) ?? [] }
}

export function initials(name: string): string {
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? [name]
  return words
    .slice(0, 2)
    .map((word) => [...word][0])
    .join('')
    .toUpperCase()
}

/** A title without the series or edition that catalogues put in brackets after it. */
export function shortTitle(title: string): string {
  return title.replace(/(?<=\S) \([^()]*\)$/, '')
}
