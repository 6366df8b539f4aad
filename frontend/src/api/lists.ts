import { useInfiniteQuery, useQuery } from '@tanstack/vue-query'
import { computed } from 'vue'
import { useRoute } from 'vue-router'
import { answer, api } from './client'
import type { paths } from './schema'
import { afterWrites } from './writes'

type ListPath = '/api/v1/recommendations/' | '/api/v1/similar/' | '/api/v1/search/'
type Query<Path extends ListPath> = NonNullable<paths[Path]['get']['parameters']['query']>
type List = paths['/api/v1/recommendations/']['get']['responses'][200]['content']['application/json']

export type Order = NonNullable<Query<'/api/v1/recommendations/'>['order']>
export type Wanted =
  | { recommendations: Query<'/api/v1/recommendations/'> }
  | { similar: Query<'/api/v1/similar/'> }
  | { search: Query<'/api/v1/search/'> }
/** A recommended item. It carries its list's id, so that what the person does with it is credited to that list. */
export type Suggestion = List['results'][number] & { via: string }

export async function fetchList(wanted: Wanted, cursor?: string) {
  const list = await request(wanted, cursor)
  const items: Suggestion[] = list.results.map((item) => ({ ...item, via: list.recommendation_id }))
  return { items, next: list.next_cursor ?? undefined }
}

function request(wanted: Wanted, cursor?: string): Promise<List> {
  if ('similar' in wanted)
    return answer(api.GET('/api/v1/similar/', { params: { query: { ...wanted.similar, cursor } } }))
  if ('search' in wanted) return answer(api.GET('/api/v1/search/', { params: { query: { ...wanted.search, cursor } } }))
  const query = { ...wanted.recommendations, cursor }
  return afterWrites(() => answer(api.GET('/api/v1/recommendations/', { params: { query } })))
}

/** The top story leads its own section, so the large first card of a mixed row goes to the best of the rest. */
export function leadWithoutNews(items: Suggestion[]): Suggestion[] {
  return [...new Set([...items.filter(({ channel }) => channel !== 'news').slice(0, 1), ...items])]
}

/** One page of each list, taken in turns. It is fetched anew whenever it comes on screen. */
export function useRow(wanted: () => Wanted[]) {
  return useQuery(() => ({
    queryKey: ['list', wanted()],
    queryFn: async () => {
      const lists = await Promise.all(wanted().map((one) => fetchList(one)))
      const placed = lists.flatMap(({ items }) => items.map((item, place) => ({ item, place })))
      return placed.sort((a, b) => a.place - b.place).map(({ item }) => item)
    },
  }))
}

/** A list that grows. Back finds it just as it was left; arriving by a link starts a fresh one. */
export function useEndlessList(wanted: () => Wanted | undefined) {
  const route = useRoute()
  const visit = computed(() => {
    if (!history.state?.visit) history.replaceState({ ...history.state, visit: Math.random() }, '')
    return [route.fullPath, history.state.visit]
  })
  const query = useInfiniteQuery(() => {
    const list = wanted()
    return {
      queryKey: ['list', list, visit.value],
      queryFn: ({ pageParam }: { pageParam: string | undefined }) => fetchList(list as Wanted, pageParam),
      initialPageParam: undefined,
      getNextPageParam: (page: { next?: string }) => page.next,
      staleTime: Infinity,
      enabled: !!list,
    }
  })
  return { query, items: computed(() => query.data.value?.pages.flatMap((page) => page.items)) }
}

/** Rows that the server pages by offset. */
export function usePages<Row>(
  key: () => unknown[],
  fetchPage: (offset: number) => Promise<{ results: Row[]; next_offset: number | null }>,
) {
  const query = useInfiniteQuery(() => ({
    queryKey: key(),
    queryFn: ({ pageParam }: { pageParam: number }) => afterWrites(() => fetchPage(pageParam)),
    initialPageParam: 0,
    getNextPageParam: (page: { next_offset: number | null }) => page.next_offset,
  }))
  return { query, rows: computed(() => query.data.value?.pages.flatMap((page) => page.results)) }
}
