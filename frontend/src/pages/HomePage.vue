<script setup lang="ts">
import { PackageOpen, SlidersHorizontal } from '@lucide/vue'
import { useQuery } from '@tanstack/vue-query'
import { computed } from 'vue'
import { answer, api } from '@/api/client'
import type { Order, Wanted } from '@/api/lists'
import { afterWrites } from '@/api/writes'
import { shortTitle } from '@/components/covers/design'
import WelcomeBanner from '@/components/home/WelcomeBanner.vue'
import ItemRow from '@/components/items/ItemRow.vue'
import EmptyState from '@/components/ui/EmptyState.vue'
import LoadState from '@/components/ui/LoadState.vue'
import { member, session, useChannels, useTitle } from '@/composables/site'
import { stored } from '@/composables/stored'
import { channelStyle } from '@/text/channels'
import { channelLink } from '@/text/links'

useTitle(() => undefined)
const query = useChannels()
const { data: channels } = query
const skipped = stored('welcome-skipped')
const hour = new Date().getHours()
const greeting = `Good ${hour < 5 || hour >= 18 ? 'evening' : hour < 12 ? 'morning' : 'afternoon'}`
const only = computed(() => (channels.value?.length === 1 ? channels.value[0]?.name : undefined))

const forYou = computed<Wanted[]>(() => [{ recommendations: { limit: only.value ? 5 : 7, placement: 'home-for-you' } }])

// A lone channel's top five would only repeat "For you", so it gets its trends and its best rated.
const rows = computed(() => {
  const row = (channel: string, title: string, order?: Order) => ({
    title,
    channel,
    lists: [{ recommendations: { channel, order, limit: 5, placement: 'home-channel' } }],
    shape: channel === 'news' ? ('spread' as const) : undefined,
    more: channelLink(channel, { order }),
    empty: order ? undefined : 'You have seen everything here for now.',
  })
  return only.value
    ? [row(only.value, channelStyle(only.value).heading, 'trending'), row(only.value, 'Top rated', 'top_rated')]
    : (channels.value ?? []).map(({ name }) => row(name, channelStyle(name).heading))
})

// Not refreshed by a like on this page, which would shift the rows under the pointer.
const { data: liked } = useQuery({
  queryKey: ['list', 'liked'],
  queryFn: () =>
    afterWrites(() => answer(api.GET('/api/v1/site/shelf/', { params: { query: { shelf: 'liked', limit: 2 } } }))),
  select: ({ results }) => results.map(({ item }) => item),
})
const because = computed(() =>
  (liked.value ?? []).map(({ item_id, title }) => ({
    title: `Because you liked ${shortTitle(title)}`,
    lists: [{ similar: { item_id, limit: 5, placement: 'home-because' } }],
    channel: only.value,
  })),
)
</script>

<template>
  <LoadState v-if="!channels" :query />
  <EmptyState v-else-if="!channels.length" :icon="PackageOpen" title="Nothing here yet" whole-page>
    Lists appear as soon as there are items. Whoever runs this site can add them with
    <code>recsite ingest items FILE</code> or the API.
  </EmptyState>
  <div v-else class="stack sections">
    <WelcomeBanner
      v-if="session && !session.known && !skipped"
      :lists="rows.at(only ? 0 : -1)?.lists ?? []"
      @skip="skipped = 'yes'"
    />
    <div v-else class="greeting cluster apart">
      <h1>{{ member ? `${greeting}, ${member.name}` : greeting }}</h1>
      <RouterLink class="button" to="/me/taste"><SlidersHorizontal :size="16" />Tune your lists</RouterLink>
    </div>
    <ItemRow
      title="For you"
      mixed
      :lists="forYou"
      :channel="only"
      :shape="only && only !== 'news' ? 'row' : 'spread'"
    />
    <ItemRow
      v-for="row in only ? [...because, ...rows] : [...rows, ...because]"
      :key="JSON.stringify(row.lists)"
      v-bind="row"
    />
  </div>
</template>

<style scoped>
.greeting {
  margin-bottom: -1.25rem;
  row-gap: 0.75rem;
}
</style>
