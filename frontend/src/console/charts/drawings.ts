import { column, type Figure } from '../analytics/figures'
import { label, number, percent, period } from '../words'
import { groupColour, type Drawing, type Palette } from './palette'

const GRID = { left: 2, right: 2, top: 10, bottom: 2, outerBoundsMode: 'same', outerBoundsContain: 'all' }
const compact = (value: number) => value.toLocaleString(undefined, { notation: 'compact', maximumFractionDigits: 1 })
const counts = { type: 'value', minInterval: 1, axisLabel: { formatter: compact } }
const COLOURS: Record<string, keyof Palette> = {
  view: 'accent',
  favorite: 'heart',
  cart: 'plum',
  purchase: 'blue',
  rating: 'star',
  dislike: 'edge',
  shown: 'edge',
  clicked: 'accent',
  converted: 'blue',
  active_users: 'accent',
}

/** The named columns over time, but for those that are all zero. */
export function overTime(figure: Figure, names: string[], shape: 'stacked' | 'lines'): Drawing {
  const times = figure.rows.map(([name]) => String(name))
  const years = new Set(times.map((time) => time.slice(0, 4))).size > 1
  const shown = names.filter((name) => column(figure, name).some(Boolean))
  // One or two points make no line.
  const look =
    shape === 'stacked' || times.length < 3
      ? { type: 'bar', stack: shape === 'stacked' ? 'all' : undefined, barMaxWidth: 36, barCategoryGap: '22%' }
      : { type: 'line', showSymbol: times.length < 20, symbol: 'circle', symbolSize: 6, areaStyle: { opacity: 0.1 } }
  return (palette, width) => ({
    grid: { ...GRID, top: names.length === 1 ? 10 : width < 480 && shown.length > 3 ? 62 : 38 },
    legend: { show: names.length > 1, top: 0, left: 0 },
    tooltip: { trigger: 'axis' },
    xAxis: { type: 'category', data: times.map((time) => period(time, years)) },
    yAxis: counts,
    series: shown.map((name) => ({
      ...look,
      name: label(name),
      color: palette[COLOURS[name] ?? 'accent'],
      data: column(figure, name),
    })),
  })
}

export function spread(figure: Figure): Drawing {
  return (palette) => ({
    grid: GRID,
    tooltip: { trigger: 'axis' },
    xAxis: { type: 'category', data: column(figure, 'stars').map((stars) => `${stars}★`) },
    yAxis: counts,
    series: [
      {
        type: 'bar',
        name: 'Ratings',
        color: palette.star,
        itemStyle: { borderRadius: [4, 4, 0, 0] },
        data: column(figure, 'ratings'),
      },
    ],
  })
}

type Cell = [x: number, y: number, value: number, text: string, tip: string]

function heat(xs: string[], ys: string[], cells: Cell[], most: number): Drawing {
  return (palette, width) => ({
    grid: { ...GRID, top: 2 },
    tooltip: { formatter: ({ data }: { data: { tip: string } }) => data.tip },
    xAxis: { type: 'category', data: xs },
    yAxis: { type: 'category', data: ys, inverse: true },
    visualMap: { show: false, min: 0, max: most || 1, inRange: { color: [palette['accent-wash'], palette.accent] } },
    series: [
      {
        type: 'heatmap',
        itemStyle: { borderColor: palette.surface, borderWidth: 2, borderRadius: 4 },
        data: cells.map(([x, y, value, text, tip]) => ({
          value: [x, y, value],
          tip,
          label: {
            show: !!text && width / xs.length > 40,
            formatter: text,
            fontSize: 11,
            color: palette.ink,
          },
        })),
      },
    ],
  })
}

export function week(figure: Figure): Drawing {
  const days = [...new Set(column<string>(figure, 'weekday'))]
  const cells = (figure.rows as [string, number, number][]).map(([day, hour, events]): Cell => [
    hour,
    days.indexOf(day),
    events,
    '',
    `${day}, ${hour}:00\n${number(events)} events`,
  ])
  const hours = Array.from({ length: 24 }, (_, hour) => String(hour))
  return heat(
    hours,
    days.map((day) => day.slice(0, 3)),
    cells,
    Math.max(...column(figure, 'events')),
  )
}

/** A cohort's own period is always 100%, so it is left out. The colours stop short of full, to keep the labels legible. */
export function cohorts(figure: Figure): Drawing {
  const rows = (figure.rows as [string, number, number, number, number][]).filter((row) => row[2])
  const sizes = new Map(rows.map(([name, size]) => [name, size]))
  const names = [...sizes.keys()]
  const cells = rows.map(([name, size, later, active, share]): Cell => {
    const tip = `${number(active)} of ${number(size)} came back`
    return [later - 1, names.indexOf(name), share, percent(share, 0), tip]
  })
  const laters = Array.from({ length: Math.max(...rows.map((row) => row[2]), 0) }, (_, place) => `+${place + 1}`)
  const ys = [...sizes].map(([name, size]) => `${period(name)}  ·  ${number(size)}`)
  return heat(laters, ys, cells, 1.7 * Math.max(...rows.map((row) => row[4])))
}

/** Numbered centres among a sample of their members. */
export function map(figure: Figure): Drawing {
  const [sizes, xs, ys] = [figure.rows.map((row) => Number(row[1])), column(figure, 'x'), column(figure, 'y')]
  const axis = { type: 'value', show: false, min: 'dataMin', max: 'dataMax' }
  return (palette) => ({
    grid: { left: 28, right: 28, top: 28, bottom: 28 },
    tooltip: { formatter: ({ name }: { name: string }) => name },
    xAxis: axis,
    yAxis: axis,
    series: [
      {
        type: 'scatter',
        silent: true,
        symbolSize: 5,
        data: (figure.dots ?? []).map(([x, y, group]) => ({
          value: [x, y],
          itemStyle: { color: groupColour(group), opacity: 0.45 },
        })),
      },
      {
        type: 'scatter',
        data: sizes.map((size, group) => ({
          name: `${figure.rows[group]?.[0]}\n${number(size)} ${figure.columns[1]}`,
          value: [xs[group], ys[group]],
          symbolSize: 18 + 22 * Math.sqrt(size / Math.max(...sizes)),
          itemStyle: { color: palette.surface, borderColor: groupColour(group), borderWidth: 3, opacity: 0.95 },
          label: { show: true, formatter: String(group + 1), color: palette.ink, fontWeight: 600 },
        })),
      },
    ],
  })
}
