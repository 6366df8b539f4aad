import { shallowRef } from 'vue'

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

export function dismiss(toast: Toast | undefined): void {
  if (notice.value === toast) notice.value = undefined
  failures.value = failures.value.filter((other) => other !== toast)
}
