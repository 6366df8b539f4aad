import { expect, test } from 'vitest'
import { leadWithoutNews, type Suggestion } from '@/api/lists'

const of = (...channels: string[]) => channels.map((channel) => ({ channel }) as Suggestion)

test('the top story gives the first place to the best other item', () => {
  expect(leadWithoutNews(of('news', 'news', 'novels', 'shopping'))).toEqual(of('novels', 'news', 'news', 'shopping'))
})

test('a row of nothing but news stays as it is', () => {
  expect(leadWithoutNews(of('news', 'news'))).toEqual(of('news', 'news'))
})
