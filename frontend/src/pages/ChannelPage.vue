<script setup lang="ts">
import { SearchX } from '@lucide/vue'
import { computed } from 'vue'
import { useRoute } from 'vue-router'
import type { Order } from '@/api/lists'
import EndlessList from '@/components/items/EndlessList.vue'
import ChipChoice from '@/components/ui/ChipChoice.vue'
import EmptyState from '@/components/ui/EmptyState.vue'
import LoadState from '@/components/ui/LoadState.vue'
import TabLinks from '@/components/ui/TabLinks.vue'
import { useListInAddress } from '@/composables/address'
import { categoriesOf, useChannels, useTitle } from '@/composables/site'
import { channelStyle } from '@/text/channels'
import MissingPage from './MissingPage.vue'

const ORDERS: Record<Order, string> = {
  personal: 'For you',
  trending: 'Trending',
  newest: 'Newest',
  top_rated: 'Top rated',
}

const { name } = defineProps<{ name: string }>()

const route = useRoute()
const query = useChannels()
const channel = computed(() => query.data.value?.find((channel) => channel.name === name))
const style = computed(() => channelStyle(name))
useTitle(() => style.value.label)

const order = computed(() => (Object.keys(ORDERS) as Order[]).find((key) => key === route.query.order) ?? 'personal')
const tabs = computed(() =>
  Object.entries(ORDERS).map(([key, label]) => ({
    label,
    to: { query: { ...route.query, order: key === 'personal' ? undefined : key } },
    current: key === order.value,
  })),
)
const categories = useListInAddress('category')
// A personal list is for finding new things. A chart with gaps in it would be wrong, unless they are asked for.
const seenChoice = useListInAddress('seen')
const seen = computed({
  get: () => (seenChoice.value[0] ?? (order.value === 'personal' ? 'no' : 'yes')) === 'yes',
  set: (shown) => (seenChoice.value = [shown ? 'yes' : 'no']),
})
const wanted = computed(() => ({
  recommendations: {
    channel: name,
    order: order.value,
    category: categories.value,
    include_seen: seen.value,
    limit: 30,
    placement: `channel-${order.value}`,
  },
}))
</script>

<template>
  <LoadState v-if="!query.data.value" :query />
  <MissingPage v-else-if="!channel" />
  <div v-else class="stack loose">
    <div class="stack">
      <div class="cluster apart">
        <div class="stack tight">
          <h1>{{ style.label }}</h1>
          <p class="muted">{{ style.about }} {{ channel.items.toLocaleString() }} to choose from.</p>
        </div>
        <label class="cluster muted small"><input v-model="seen" type="checkbox" />Include what I have seen</label>
      </div>
      <TabLinks label="Order" :tabs />
      <ChipChoice
        v-model="categories"
        class="swipe"
        label="Categories"
        :options="categoriesOf([channel])"
        :first="10"
      />
    </div>
    <EndlessList :title="ORDERS[order]" :wanted :channel="name">
      <EmptyState :icon="SearchX" title="Nothing to show">
        {{
          categories.length || !seen ? 'Nothing is left with these filters.' : 'Nothing qualifies for this list yet.'
        }}
        <template v-if="categories.length || !seen" #action>
          <RouterLink class="button" :to="{ query: { order: route.query.order, seen: 'yes' } }"
            >Clear the filters</RouterLink
          >
        </template>
      </EmptyState>
    </EndlessList>
  </div>
</template>

<style scoped>
label {
  align-self: end;
  cursor: pointer;
}
input {
  width: 1.1rem;
  height: 1.1rem;
  margin: 0;
}
</style>
