import { useQuery } from '@tanstack/vue-query'
import { computed } from 'vue'
import { answer, api, type Shapes } from '@/api/client'
import { afterWrites, optimistic } from '@/api/writes'

type Tuning = Shapes['TuningRequest']

const { write, changes } = optimistic<Tuning>()
const saving = (change: Tuning) => ({ change, send: () => answer(api.POST('/api/v1/site/taste/', { body: change })) })

export function useTaste(enabled: () => boolean = () => true) {
  const query = useQuery(() => ({
    queryKey: ['taste'],
    queryFn: () => afterWrites(() => answer(api.GET('/api/v1/site/taste/'))),
    enabled: enabled(),
  }))
  const taste = computed(
    () =>
      query.data.value &&
      changes().reduce<Shapes['Taste']>(
        (soFar, change) => ({ ...soFar, ...change, dials: { ...soFar.dials, ...change.dials } }),
        query.data.value,
      ),
  )
  /** Category names come from imports, so one may well be "constructor". */
  const dialOf = (name: string) => new Map(Object.entries(taste.value?.dials ?? {})).get(name) ?? 0

  function tune(change: Tuning, said?: string): Promise<boolean> {
    const before: Tuning = {
      ...(change.interests && { interests: taste.value?.interests }),
      ...('novelty' in change && { novelty: taste.value?.novelty }),
      dials: Object.fromEntries(Object.keys(change.dials ?? {}).map((name) => [name, dialOf(name)])),
    }
    return write({ ...saving(change), stale: ['taste', 'list', 'session'], said, undo: () => saving(before) })
  }

  return { query, taste, dialOf, tune }
}
