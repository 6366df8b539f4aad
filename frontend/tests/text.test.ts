import { expect, test } from 'vitest'
import { channelStyle } from '@/text/channels'
import { age, price } from '@/text/format'
import { domain, webAddress } from '@/text/links'

test.each(['javascript:alert(1)', ' JaVaScRiPt:x//http://', 'data:text/html,x', '//example.com', '/a', 'http://', ''])(
  '%j is not a live link',
  (text) => expect(webAddress(text)).toBeUndefined(),
)

test('the domain shown is the one that the link really leads to', () => {
  expect(domain('HTTPS://www.Example.com/a')).toBe('example.com')
  expect(domain('https://example.com@example.org/')).toBe('example.org')
})

test('an age is relative for a month, and then a date', () => {
  const now = Date.parse('2024-06-30T12:00:00Z')
  const times = ['2024-06-30T12:00:20Z', '2024-06-30T11:59:00Z', '2024-06-30T09:00:00Z', '2024-06-28T11:00:00Z', null]
  expect(times.map((time) => age(time, now))).toEqual(['just now', '1 minute ago', '3 hours ago', '2 days ago', ''])
  expect(age('2021-06-15T12:00:00Z', now)).toContain('2021')
})

test('a price has a currency sign only when one is known', () => {
  expect(price(4.5, '')).toMatch(/^4[.,]50$/)
  expect(price(4.5, 'EUR')).toContain('€')
})

test('a channel from an import gets a label, whatever its name', () => {
  expect(['podcasts', 'constructor', '电影'].map((name) => channelStyle(name).label)).toEqual([
    'Podcasts',
    'Constructor',
    '电影',
  ])
})
