import { useQuery } from '@tanstack/vue-query'
import { shallowRef, watchEffect } from 'vue'
import { refresh } from '@/api/cache'
import { answer, api, type Card, type Shapes } from '@/api/client'
import { inOrder, optimistic } from '@/api/writes'
import { stars } from '@/text/format'
import { complain, reportFailure } from './toasts'

export type Marks = Omit<Shapes['Marks'], 'item_id'>
/** An item, with the id of the list that offered it if one did. */
export type Offered = Card & { via?: string }
type Change = Partial<Marks> & { item_id: string; forgotten?: boolean }

const NONE: Marks = { favorite: false, cart: false, dislike: false, rating: null, review: '' }
// Lists are not among these: an item must not vanish from under the pointer because it was liked.
const STALE = ['marks', 'shelf', 'item', 'reviews', 'person', 'taste']

const saved = shallowRef(new Map<string, Marks>())
const { write, changes } = optimistic<Change>()

/** Called once, by the app. */
export function loadMarks(): void {
  const query = useQuery({
    queryKey: ['marks'],
    queryFn: () => answer(api.GET('/api/v1/site/marks/')),
    refetchOnWindowFocus: true,
  })
  watchEffect(() => (saved.value = new Map(query.data.value?.map((marks) => [marks.item_id, marks]))))
  reportFailure(query, 'Your favourites and ratings did not load.')
}

export function marksOf({ item_id }: Card): Marks & { forgotten?: boolean } {
  const unsaved = changes().filter((change) => change.item_id === item_id)
  return Object.assign({ ...NONE }, saved.value.get(item_id), ...unsaved)
}

export function mark(item: Offered, wanted: Partial<Marks>, said?: string): Promise<boolean> {
  const change = { item_id: item.item_id, ...wanted }
  return write({
    change,
    send: () => answer(api.POST('/api/v1/site/marks/', { body: { ...change, recommendation_id: item.via } })),
    stale: STALE,
    said,
    undo: restoring(item),
  })
}

export function toggleFavorite(item: Offered): Promise<boolean> {
  return marksOf(item).favorite
    ? mark(item, { favorite: false }, 'Removed from your favourites.')
    : mark(item, { favorite: true, dislike: false }, 'Added to your favourites.')
}

export function toggleCart(item: Offered): Promise<boolean> {
  const cart = !marksOf(item).cart
  return mark(item, { cart }, cart ? 'Added to your shopping list.' : 'Removed from your shopping list.')
}

export function toggleDislike(item: Offered): Promise<boolean> {
  return marksOf(item).dislike
    ? mark(item, { dislike: false }, 'It can be recommended again.')
    : mark(item, { dislike: true, favorite: false }, 'You will see less like it.')
}

export function rate(item: Offered, rating: number | null): Promise<boolean> {
  if (rating) return mark(item, { rating }, `Rated ${stars(rating)}.`)
  return mark(item, { rating, review: '' }, marksOf(item).review ? 'Rating and review removed.' : 'Rating removed.')
}

/** Remove the item from the history, with every mark on it. */
export function forget(item: Card): Promise<boolean> {
  const { item_id, title } = item
  const { rating, review } = marksOf(item)
  return write({
    change: { item_id, ...NONE, forgotten: true },
    send: () => answer(api.POST('/api/v1/site/forget/', { body: { item_id } })),
    stale: [...STALE, 'list'],
    said: `Forgot “${title}”${review ? ', with your review' : rating ? ', with your rating' : ''}.`,
    undo: restoring(item),
  })
}

export async function recordView(item_id: string, recommendation_id?: string): Promise<void> {
  try {
    await inOrder(() => answer(api.POST('/api/v1/site/views/', { body: { item_id, recommendation_id } })))
    await refresh('session')
  } catch (error) {
    const retry = { label: 'Try again', run: () => recordView(item_id, recommendation_id) }
    complain(`This visit was not added to your history. ${(error as Error).message}`, retry)
  }
}

function restoring(item: Card) {
  const change = { ...marksOf(item), item_id: item.item_id, forgotten: false }
  return (body: Shapes['Undo']) => ({ change, send: () => answer(api.POST('/api/v1/site/undo/', { body })) })
}
