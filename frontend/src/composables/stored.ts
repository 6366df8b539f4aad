import { ref, watch, type Ref } from 'vue'

/** A choice that this browser remembers. The site's cookies and its storage are allowed or blocked together. */
export function stored(key: string): Ref<string> {
  const value = ref(localStorage.getItem(key) ?? '')
  watch(value, (now) => localStorage.setItem(key, now))
  return value
}
