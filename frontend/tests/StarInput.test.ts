import { expect, test } from 'vitest'
import { createApp } from 'vue'
import StarInput from '@/components/ui/StarInput.vue'

function press(value: number | null, key: string): (number | null)[] {
  const given: (number | null)[] = []
  const app = createApp(StarInput, { value, label: 'Stars', onRate: (rating: number | null) => given.push(rating) })
  app.mount(document.createElement('div')).$el.dispatchEvent(new KeyboardEvent('keydown', { key }))
  return given
}

test('arrows move by half stars, and stop at the ends without removing the rating', () => {
  expect([press(null, 'ArrowRight'), press(3, 'ArrowDown')]).toEqual([[0.5], [2.5]])
  expect([press(5, 'ArrowUp'), press(0.5, 'ArrowLeft'), press(null, 'ArrowLeft'), press(3, 'Tab')].flat()).toEqual([])
})

test('Delete removes the rating', () => expect(press(3, 'Delete')).toEqual([null]))
