import { keepPreviousData, useQuery } from '@tanstack/vue-query'
import { refresh } from '@/api/cache'
import { answer, csrfToken } from '@/api/client'
import { complain, tell } from '@/composables/toasts'

export type Params = Record<string, string | number | boolean | undefined>
export interface Page<Row> {
  count: number
  results: Row[]
}

/** Of a path under the console's API. Empty parameters are left out. */
export function address(path: string, params: Params = {}): string {
  const given = Object.entries(params).filter(([, value]) => value)
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]))
  return `/api/v1/console/${path}${given.length ? `?${query}` : ''}`
}

/** The answer, or a thrown Failure. A file is sent as it is, a form as multipart, and anything else as JSON. */
export function call<T>(method: string, url: string, body?: unknown): Promise<T> {
  const raw = body instanceof Blob || body instanceof FormData
  const headers = { 'X-CSRFToken': csrfToken(), ...(raw ? {} : { 'Content-Type': 'application/json' }) }
  return answer<T>(
    fetch(url, { method, headers, body: raw ? body : JSON.stringify(body) }).then(async (response) => {
      const data = await response.json().catch(() => undefined) // a 204 has none
      return { data, error: data, response }
    }),
  )
}

/** A change. All that is on screen is then fetched again, and so is the site's own view of the catalogue. */
export async function send<T>(method: string, path: string, body?: unknown): Promise<T> {
  const result = await call<T>(method, address(path), body)
  await refresh('console', 'channels')
  return result
}

/** For a change that has no form in which to show a failure. */
export async function act(said: string, change: () => Promise<unknown>, undo?: () => Promise<unknown>): Promise<void> {
  try {
    await change()
    tell(said, undo && { label: 'Undo', run: () => act('Undone.', undo) })
  } catch (error) {
    complain(`Not saved. ${(error as Error).message}`)
  }
}

interface Options<T> {
  enabled?: () => boolean
  /** Milliseconds until it is fetched again, if it should be. */
  every?: (data: T | undefined) => number | false
}

/** The last answer stays on screen while that for new parameters is on its way. */
export function useData<T>(path: string, params: () => Params = () => ({}), { enabled, every }: Options<T> = {}) {
  return useQuery<T>(() => {
    const url = address(path, params())
    return {
      queryKey: ['console', url],
      queryFn: () => call<T>('GET', url),
      placeholderData: keepPreviousData,
      enabled: enabled?.() ?? true,
      refetchInterval: (query: { state: { data: T | undefined } }) => every?.(query.state.data) ?? false,
    }
  })
}
