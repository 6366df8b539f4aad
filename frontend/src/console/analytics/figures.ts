export type Cell = string | number | string[] | null

/** A table from the server, which is drawn, shown as it is, or downloaded. */
export interface Figure {
  columns: string[]
  rows: Cell[][]
  unit?: string
  days?: number
  dots?: [x: number, y: number, group: number][]
}

export interface Report<Name extends string> {
  period: { start: string; end: string; earliest: string; latest: string }
  figures: Record<Name, Figure>
}

export function column<T = number>(figure: Figure, name: string): T[] {
  return figure.rows.map((row) => row[figure.columns.indexOf(name)] as T)
}

export function sum(figure: Figure, name: string): number {
  return column(figure, name).reduce((total, value) => total + value, 0)
}

/** The first rows, as objects. */
export function records<T>(figure: Figure, most?: number): T[] {
  return figure.rows
    .slice(0, most)
    .map((row) => Object.fromEntries(figure.columns.map((name, place) => [name, row[place]])) as T)
}

/** The start of a period of so many days that ends on `end`. */
export function daysBefore(end: string, days: number): string {
  return new Date(Date.parse(end) - (days - 1) * 86_400_000).toISOString().slice(0, 10)
}
