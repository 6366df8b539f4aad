import { count } from '@/text/format'

export function number(value: number, digits = 0): string {
  return value.toLocaleString(undefined, { minimumFractionDigits: digits, maximumFractionDigits: digits })
}

export function signed(value: number, digits = 2): string {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits, signDisplay: 'exceptZero' } as const
  return value.toLocaleString(undefined, options)
}

export function percent(share: number | null | undefined, digits = 1): string {
  return share == null ? '–' : `${number(share * 100, digits)}%`
}

export function when(time: string | null | undefined): string {
  return time ? new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }) : '–'
}

/** A name from the server, such as `active_users`, as a label. */
export function label(name: string): string {
  return name
    .replaceAll('_', ' ')
    .replace(/^(als|ease)(?= |$)|(?<= )cf\b/, (initials) => initials.toUpperCase())
    .replace(/^./, (letter) => letter.toUpperCase())
    .replace(/avorite/, 'avourite')
}

const FEATURES: Record<string, string> = {
  share_all: 'Share of all choices',
  item_quiet: 'Time since anyone chose it',
  absence: 'Time since the user’s last event',
  age_over_absence: 'Item age against the user’s absence',
  followees: 'People followed',
  mainstream: 'How mainstream the user is',
  popularity_gap: 'Popularity against the user’s usual',
  price_gap: 'Price against the user’s usual',
  year_gap: 'Year against the user’s usual',
  channel_share: 'Its channel’s share of the history',
  far_kin: 'Nearness to its audience, broadly',
  near_kin: 'Nearness to its audience, in detail',
  category_lift: 'The user’s leaning to its category',
  audience_keenness: 'How active its audience is',
  keenness_gap: 'Its audience’s activity against the user’s',
  item_stars: 'Its ratings',
  group_share: 'Its content group’s share of the history',
}

/** The name of one of the ranker's features, in words. */
export function feature(name: string): string {
  const words = name
    .replace(/_(score|place)$/, ' source: $1')
    .replace(/_relative$/, ' source: relative score')
    .replace(/^(share|growth)_(\d)$/, 'recent $1, half-life $2')
  return FEATURES[name] ?? label(words)
}

/** A year, month, day or hour as the server names it, in UTC. */
export function period(name: string, withYear = false): string {
  if (name.length === 4) return name
  const day = { day: 'numeric', month: 'short', year: withYear ? 'numeric' : undefined } as const
  const parts = name.length === 7 ? ({ month: 'short', year: 'numeric' } as const) : day
  const date = new Date(name.slice(0, 10)).toLocaleDateString(undefined, { ...parts, timeZone: 'UTC' })
  return name.length > 10 ? `${date}, ${name.slice(11)}` : date
}

/** "3 events and 1 rule", from counts by noun. Those of none are left out. */
export function listed(counts: Record<string, number>): string {
  const parts = Object.entries(counts).flatMap(([noun, amount]) => (amount ? [count(amount, noun)] : []))
  return new Intl.ListFormat('en-GB').format(parts)
}

/** Between an instant and the text of a datetime-local field, which is in the browser's time zone. */
export function toField(time: string | null | undefined): string {
  if (!time) return ''
  const date = new Date(time)
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16)
}

export function fromField(text: string): string | null {
  return text ? new Date(text).toISOString() : null
}

export function names(text: string): string[] {
  return text
    .split('|')
    .map((name) => name.trim())
    .filter(Boolean)
}

/** Only what was edited is sent, so that a save neither rounds a time nor undoes a colleague's change. */
export function edited<T extends object>(before: T, after: T): Partial<T> {
  const differs = ([name, value]: [string, unknown]) =>
    JSON.stringify(value) !== JSON.stringify(before[name as keyof T])
  return Object.fromEntries(Object.entries(after).filter(differs)) as Partial<T>
}
