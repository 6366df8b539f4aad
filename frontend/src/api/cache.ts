import { QueryClient } from '@tanstack/vue-query'
import { Failure } from './client'

export const cache = new QueryClient({
  defaultOptions: {
    queries: {
      gcTime: 30 * 60_000,
      networkMode: 'always', // being offline is shown as a failure, not as endless loading
      refetchOnWindowFocus: false, // lists must not reshuffle under someone who only switched tabs
      retry: (tries, error) => tries < 1 && !(error instanceof Failure && error.status >= 400 && error.status < 500),
    },
  },
})

/** Fetch again what is on screen of these kinds of query, and the rest when it is next shown. */
export async function refresh(...kinds: string[]): Promise<void> {
  await Promise.all(
    kinds.map(async (kind) => {
      await cache.cancelQueries({ queryKey: [kind] }) // an answer already on its way is from before the change
      await cache.invalidateQueries({ queryKey: [kind] })
    }),
  )
}
