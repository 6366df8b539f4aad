import { useQuery } from '@tanstack/vue-query'
import { computed, nextTick, shallowRef, watch, watchEffect } from 'vue'
import { cache } from '@/api/cache'
import { answer, api, type Shapes } from '@/api/client'
import { inOrder } from '@/api/writes'
import { dismiss, notice, reportFailure } from './toasts'

export const session = shallowRef<Shapes['Session']>()
export const member = computed(() => session.value?.member)

const fetchSession = () => answer(api.GET('/api/v1/site/session/'))

/** Called once, by the app. The session is read again on coming back to the tab, as another may have signed out. */
export function loadSite(): void {
  const query = useQuery({ queryKey: ['session'], queryFn: fetchSession, refetchOnWindowFocus: true })
  watch(query.data, (now) => now && adopt(now, !!session.value && now.member?.id !== member.value?.id))
  reportFailure(query, 'We could not tell whether you are signed in.')
}

/** For the calls that sign in or out, or erase a visitor. */
export async function changeViewer(send: () => Promise<unknown>): Promise<void> {
  await inOrder(send)
  await cache.cancelQueries({ queryKey: ['session'] })
  await adopt(await cache.fetchQuery({ queryKey: ['session'], queryFn: fetchSession }), true)
}

/** Nothing that was fetched for one person may be shown to the next. */
async function adopt(now: Shapes['Session'], someoneElse: boolean): Promise<void> {
  session.value = now
  if (!someoneElse) return
  dismiss(notice.value)
  await nextTick() // the queries that need a member switch off first
  void cache.resetQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'session' && queryKey[0] !== 'channels' })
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
