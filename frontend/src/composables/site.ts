import { useQuery } from '@tanstack/vue-query'
import { computed, shallowRef, watch, watchEffect } from 'vue'
import { cache } from '@/api/cache'
import { answer, api, type Shapes } from '@/api/client'
import { inOrder } from '@/api/writes'
import { dismiss, notice } from './toasts'

export const session = shallowRef<Shapes['Session']>()
export const member = computed(() => session.value?.member)

/** Called once, by the app. */
export function loadSite(): void {
  const { data } = useQuery({
    queryKey: ['session'],
    queryFn: () => answer(api.GET('/api/v1/site/session/')),
    refetchOnWindowFocus: true,
  })
  watchEffect(() => (session.value = data.value ?? session.value))
  // Another tab may have signed in or out.
  watch(session, (now, before) => before && now?.member?.id !== before.member?.id && void forgetViewer())
}

/** For the calls that sign in or out. Nothing fetched for one person may be shown to the next. */
export async function changeViewer(send: () => Promise<unknown>): Promise<void> {
  await inOrder(send)
  const before = member.value?.id
  await cache.refetchQueries({ queryKey: ['session'] })
  if (cache.getQueryData<Shapes['Session']>(['session'])?.member?.id === before) void forgetViewer()
}

function forgetViewer(): Promise<void> {
  if (notice.value?.action) dismiss(notice.value)
  return cache.resetQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'session' && queryKey[0] !== 'channels' })
}

/** The channels that have something to show. */
export function useChannels() {
  return useQuery({
    queryKey: ['channels'],
    queryFn: async () => (await answer(api.GET('/api/v1/site/channels/'))).filter(({ items }) => items),
    staleTime: 5 * 60_000,
  })
}

/** The categories of these channels together, largest first. */
export function categoriesOf(channels: Shapes['SiteChannel'][] = []): string[] {
  const sizes = new Map<string, number>()
  for (const { name, items } of channels.flatMap((channel) => channel.categories)) {
    sizes.set(name, (sizes.get(name) ?? 0) + items)
  }
  return [...sizes].sort((a, b) => b[1] - a[1]).map(([name]) => name)
}

export function useTitle(title: () => string | undefined): void {
  watchEffect(() => (document.title = title() ? `${title()} · Recsite` : 'Recsite'))
}
