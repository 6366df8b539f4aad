import { expect, test } from 'vitest'
import { varied, type Suggestion } from '@/api/lists'

/** Each letter is an item of that channel, best first. */
function mix(channels: string, size: number): string {
  const items = [...channels].map((channel) => ({ channel }) as Suggestion)
  return varied(items, size)
    .map(({ channel }) => channel)
    .join('')
}

test('the busiest channel leaves room for the others, and the best item stays first', () => {
  expect(mix('nnnnnnnbsbw', 7)).toBe('nnnbsbw')
})

test('the top story gives the first place to the best other item', () => {
  const items = ['news', 'news', 'novels', 'shopping'].map((channel) => ({ channel }) as Suggestion)
  expect(varied(items, 4)).toEqual([items[2], items[0], items[1], items[3]])
})

test('a row still fills when the other channels run out', () => {
  expect(mix('nnnnnnnnb', 7)).toBe('nnnnbnn')
  expect(mix('nn', 7)).toBe('nn')
  expect(mix('', 7)).toBe('')
})
