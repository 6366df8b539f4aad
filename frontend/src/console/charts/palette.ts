import type { EChartsCoreOption } from 'echarts/core'

const NAMES = [
  'surface',
  'line',
  'edge',
  'ink',
  'muted',
  'accent',
  'accent-wash',
  'star',
  'heart',
  'blue',
  'plum',
] as const

export type Palette = Record<(typeof NAMES)[number], string>
export type Drawing = (palette: Palette, width: number) => EChartsCoreOption

/** A canvas cannot read the page's variables, so the browser resolves each on an element. */
export function readPalette(element: HTMLElement): Palette {
  const colours = NAMES.map((name) => {
    element.style.color = `var(--${name})`
    return [name, getComputedStyle(element).color]
  })
  return Object.fromEntries(colours)
}

export function themeOf(palette: Palette): object {
  const axis = {
    axisLine: { show: false },
    axisTick: { show: false },
    axisLabel: { color: palette.muted, hideOverlap: true },
    nameTextStyle: { color: palette.muted },
    splitLine: { lineStyle: { color: palette.line } },
  }
  return {
    textStyle: { fontFamily: "'Inter Variable', system-ui, sans-serif" },
    categoryAxis: axis,
    valueAxis: axis,
    legend: { textStyle: { color: palette.muted }, itemWidth: 10, itemHeight: 10, icon: 'circle', itemGap: 16 },
    // Drawn on the canvas, where an item's title can only be text, and the content security policy has no objection.
    tooltip: {
      renderMode: 'richText',
      confine: true,
      backgroundColor: palette.surface,
      borderColor: palette.line,
      textStyle: { color: palette.ink, fontSize: 12 },
    },
  }
}

/** Far apart for neighbouring numbers, and legible on both light and dark. */
export function groupColour(group: number): string {
  return `hsl(${Math.round(165 + group * 137.5) % 360}, 48%, ${group % 2 ? 56 : 46}%)`
}
