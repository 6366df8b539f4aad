import { expect, test } from 'vitest'
import { daysBefore, records } from '@/console/analytics/figures'
import { sections } from '@/console/registry'
import { address } from '@/console/request'
import { armInWords } from '@/console/steering/trials'
import { edited, feature, fromField, label, listed, toField } from '@/console/words'

test('no two pages share an address, and an administrator is offered them all', () => {
  expect(new Set(sections.map(({ path }) => path)).size).toBe(sections.length)
  expect(sections.every(({ roles }) => roles.includes('administrator'))).toBe(true)
})

test('an id keeps its meaning in a query, and empty filters are left out', () => {
  const url = new URL(address('inspector/', { item_id: 'a/b&c+书', channel: '' }), 'http://recsite.test')
  expect([...url.searchParams]).toEqual([['item_id', 'a/b&c+书']])
})

test('a form sends only what was edited', () => {
  expect(edited({ title: 'A', tags: ['x'], price: 1 }, { title: 'B', tags: ['x'], price: 1 })).toEqual({ title: 'B' })
})

test('a time survives its field', () => {
  expect(fromField(toField('2021-07-04T09:30:00Z'))).toBe('2021-07-04T09:30:00.000Z')
  expect(fromField(toField(null))).toBeNull()
})

test('a period of seven days includes its last', () => {
  expect(daysBefore('2020-03-03', 7)).toBe('2020-02-26')
})

test('what a deletion takes is said in words', () => {
  expect(listed({ event: 12, review: 0, rule: 1 })).toBe('12 events and 1 rule')
})

test('names from the server become labels', () => {
  expect(['active_users', 'user_cf', 'easel'].map(label)).toEqual(['Active users', 'User CF', 'Easel'])
  expect(['als_place', 'growth_2'].map(feature)).toEqual(['ALS source: place', 'Recent growth, half-life 2'])
  expect(armInWords({ novelty: 0, rules: false })).toBe('Novelty 0 · Without rules')
  expect(records({ columns: ['a', 'b'], rows: [[1, 'x']] })).toEqual([{ a: 1, b: 'x' }])
})
