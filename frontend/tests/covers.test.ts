import { Coffee, Guitar, Plane } from '@lucide/vue'
import { expect, test } from 'vitest'
import { design, initials, shortTitle } from '@/components/covers/design'
import { emblem } from '@/components/covers/emblems'

test('every title gets a drawable cover, always the same, and covers vary', () => {
  const titles = ['', '红楼梦', '🙂', ...Array.from({ length: 300 }, (_, number) => `Title ${number}`)]
  for (const title of titles) {
    expect(design(title)).toEqual(design(title))
    expect(design(title).layers.join()).toMatch(/^M[\d\sa-zA-Z.,-]+$/)
    expect(design(title).layers.join()).not.toMatch(/NaN|undefined/)
  }
  expect(new Set(titles.map((title) => JSON.stringify(design(title)))).size).toBeGreaterThan(250)
})

test('the drawing follows the noun of a name, and then the category', () => {
  expect(emblem(['Guitar Mugs', 'Travel'])).toBe(Coffee)
  expect(emblem(['Travel Guitar'])).toBe(Guitar)
  expect(emblem(['Thingummy', 'Travel'])).toBe(Plane)
  expect(emblem(['constructor'])).toBeUndefined()
})

test('initials and short titles keep whole characters and whole names', () => {
  expect(['ada lovelace king', '𠮷野', '!!'].map(initials)).toEqual(['AL', '𠮷', '!'])
  expect(['Dune (Dune, #1)', '(Untitled)'].map(shortTitle)).toEqual(['Dune', '(Untitled)'])
})
