import { computed } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { one } from '@/text/links'

/** A filter kept in the address, so that it can be shared and survives Back. */
export function useListInAddress(name: string) {
  const route = useRoute()
  const router = useRouter()
  return computed({
    get: () => [route.query[name]].flat().filter((value): value is string => !!value),
    set: (values) => void router.replace({ query: { ...route.query, [name]: values } }),
  })
}

/** Where to go after signing in. Only a path on this site is followed. */
export function useNextPath() {
  const route = useRoute()
  return computed(() => (/^\/(?![/\\])/.test(one(route.query.next)) ? one(route.query.next) : '/'))
}
