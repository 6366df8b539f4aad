import createClient from 'openapi-fetch'
import type { components, paths } from './schema'

export type Shapes = components['schemas']
export type Card = Shapes['Card']

const PATIENCE_MS = 70_000 // longer than the server waits for a busy database

/** Read each time, because signing in or out replaces it. */
export function csrfToken(): string {
  return /(?:^|; )csrftoken=([^;]*)/.exec(document.cookie)?.[1] ?? ''
}

export const api = createClient<paths>({
  baseUrl: location.origin,
  fetch(request) {
    request.headers.set('X-CSRFToken', csrfToken())
    return fetch(request, { signal: AbortSignal.timeout(PATIENCE_MS) })
  },
})

/** A request that failed, in words for the person. Status 0 is no answer at all. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly status = 0,
    readonly fields: Record<string, string> = {},
  ) {
    super(message)
  }
}

/** The answer's data, or a thrown Failure. */
export async function answer<T>(call: Promise<{ data?: T; error?: unknown; response: Response }>): Promise<T> {
  const { data, error, response } = await call.catch(() => {
    throw new Failure('The site cannot be reached. Check your connection.')
  })
  if (response.ok) return data as T
  if (response.status === 401 || response.status === 403) {
    throw new Failure('Your session has ended. Reload the page, and sign in if you were.', response.status)
  }
  const { message = 'Something went wrong on our side.', faults = [] } =
    (error as Partial<Shapes['Failure']> | undefined)?.error ?? {}
  // A field's first fault is the one to show.
  const fields = faults.toReversed().flatMap(({ field, message }) => (field ? [[field, message]] : []))
  throw new Failure(message, response.status, Object.fromEntries(fields))
}

export function isMissing(error: Error | null): boolean {
  return error instanceof Failure && error.status === 404
}
