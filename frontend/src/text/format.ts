import type { Card } from '@/api/client'
import { channelStyle } from './channels'
import { domain } from './links'

const MINUTE = 60_000
const HOUR = 60 * MINUTE
const DAY = 24 * HOUR

/** "3 hours ago", and a date once that would be more than a month. */
export function age(time: string | null | undefined, now = Date.now()): string {
  if (!time) return ''
  const past = now - Date.parse(time)
  if (past > 30 * DAY || past < -HOUR) return new Date(time).toLocaleDateString(undefined, { dateStyle: 'medium' })
  if (past < MINUTE) return 'just now'
  const [unit, length] = past < HOUR ? ['minute', MINUTE] : past < DAY ? ['hour', HOUR] : ['day', DAY]
  return `${count(Math.floor(past / length), unit)} ago`
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString()} ${noun}${number === 1 ? '' : 's'}`
}

export function stars(rating: number): string {
  return count(rating, 'star')
}

/** Records carry no currency, so a price has a sign only where the operator has named one. */
export function price(amount: number, currency?: string): string {
  const options = currency ? ({ style: 'currency', currency } as const) : { minimumFractionDigits: 2 }
  return amount.toLocaleString(undefined, options)
}

/** Catalogues list translators and illustrators after the author. */
export function firstCreator(item: Card): string {
  return item.creator.replace(/,.*/s, '')
}

/** The line under a title: what matters most for this kind of item. */
export function byline(item: Card): string {
  const year = item.year === null ? '' : item.year < 0 ? `${-item.year} BC` : String(item.year)
  const parts = {
    product: [item.creator, year],
    site: [domain(item.url) || item.creator],
    news: [age(item.published_at), item.creator || domain(item.url)],
    book: [item.creator, year],
  }
  return parts[channelStyle(item.channel).look].filter(Boolean).join(' · ')
}
