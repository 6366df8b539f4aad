import { computed } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { one } from '@/text/links'

/** Sets filters in the address. Any change goes back to the first page. */
export function useSetParams() {
  const route = useRoute()
  const router = useRouter()
  return (values: Record<string, string>) => {
    const query = Object.entries({ ...route.query, page: '', ...values }).filter(([, value]) => value)
    void router.replace({ query: Object.fromEntries(query) })
  }
}

/** One filter kept in the address, so that it can be shared and survives Back. */
export function useParam(name: string) {
  const route = useRoute()
  const set = useSetParams()
  return computed({ get: () => one(route.query[name]), set: (value) => set({ [name]: value }) })
}
