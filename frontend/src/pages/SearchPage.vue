<script setup lang="ts">
import { Search, SearchX } from '@lucide/vue'
import { computed } from 'vue'
import { useRoute } from 'vue-router'
import EndlessList from '@/components/items/EndlessList.vue'
import ChipChoice from '@/components/ui/ChipChoice.vue'
import EmptyState from '@/components/ui/EmptyState.vue'
import TabLinks from '@/components/ui/TabLinks.vue'
import { useListInAddress } from '@/composables/address'
import { categoriesOf, useChannels, useTitle } from '@/composables/site'
import { channelStyle } from '@/text/channels'
import { one } from '@/text/links'

const route = useRoute()
const { data: channels } = useChannels()
const q = computed(() => one(route.query.q).trim())
const channel = computed(() => one(route.query.channel) || undefined)
const categories = useListInAddress('category')
useTitle(() => (q.value ? `Search: ${q.value}` : 'Search'))

const tabs = computed(() =>
  [undefined, ...(channels.value ?? []).map(({ name }) => name)].map((name) => ({
    label: name ? channelStyle(name).label : 'Everything',
    to: { query: { q: q.value, channel: name } },
    current: name === channel.value,
  })),
)
const searched = computed(() => channels.value?.filter(({ name }) => !channel.value || name === channel.value))
</script>

<template>
  <EmptyState v-if="!q" :icon="Search" title="What are you looking for?" whole-page>
    Type a title, a name or a subject in the box above.
  </EmptyState>
  <div v-else class="stack loose">
    <div class="stack">
      <h1>Results for “{{ q }}”</h1>
      <TabLinks v-if="tabs.length > 2" label="Channel" :tabs />
      <ChipChoice v-model="categories" class="swipe" label="Categories" :options="categoriesOf(searched)" :first="10" />
    </div>
    <EndlessList
      title="Results"
      :wanted="{ search: { q, channel, category: categories, limit: 30, placement: 'search' } }"
      :channel="searched?.length === 1 ? searched[0]?.name : undefined"
    >
      <EmptyState :icon="SearchX" title="Nothing found">
        Check the spelling, or try fewer words.
        <template v-if="channel || categories.length" #action>
          <RouterLink class="button" :to="{ query: { q } }">Search everything</RouterLink>
        </template>
      </EmptyState>
    </EndlessList>
  </div>
</template>
