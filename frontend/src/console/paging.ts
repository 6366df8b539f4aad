import { computed } from 'vue'
import { useParam } from './params'
import { useData, type Page, type Params } from './request'

/** Rows that the server pages. The page's number is in the address. */
export function usePaged<Row>(
  path: string,
  params: () => Params = () => ({}),
  { size = 25, every }: { size?: number; every?: (data?: Page<Row>) => number | false } = {},
) {
  const given = useParam('page')
  const page = computed(() => Math.max(Math.floor(Number(given.value)) || 1, 1))
  const query = useData<Page<Row>>(path, () => ({ ...params(), limit: size, offset: (page.value - 1) * size }), {
    every,
  })
  return { query, page, size, turn: (to: number) => (given.value = to > 1 ? String(to) : '') }
}

export type Paged<Row> = ReturnType<typeof usePaged<Row>>
