import { shallowRef, watch, type Ref } from 'vue'

export interface Toast {
  text: string
  action?: { label: string; run: () => unknown }
}

const MOST_FAILURES = 3

/** The latest news, which fades. */
export const notice = shallowRef<Toast>()
/** These stay until they are dismissed. */
export const failures = shallowRef<Toast[]>([])

export function tell(text: string, action?: Toast['action']): Toast {
  return (notice.value = { text, action })
}

export function complain(text: string, action?: Toast['action']): void {
  failures.value = [...failures.value, { text, action }].slice(-MOST_FAILURES)
}

/** For a query that has no place of its own on the page in which to show that it failed. */
export function reportFailure(query: { isLoadingError: Ref<boolean>; refetch: () => unknown }, text: string): void {
  watch(query.isLoadingError, (failed) => failed && complain(text, { label: 'Try again', run: query.refetch }))
}

export function dismiss(toast: Toast | undefined): void {
  if (notice.value === toast) notice.value = undefined
  failures.value = failures.value.filter((other) => other !== toast)
}
