<script setup lang="ts">
import { Plus, X } from '@lucide/vue'
import { computed, ref, watch } from 'vue'
import { channelStyle } from '@/text/channels'
import { count } from '@/text/format'
import { usePaged } from '../paging'
import { useParam } from '../params'
import CardLine from '../parts/CardLine.vue'
import ChannelField from '../parts/ChannelField.vue'
import ConsolePage from '../parts/ConsolePage.vue'
import DataTable from '../parts/DataTable.vue'
import PagedRows from '../parts/PagedRows.vue'
import SearchField from '../parts/SearchField.vue'
import SelectField from '../parts/SelectField.vue'
import type { Item } from '../shapes'
import { number } from '../words'
import BulkActions from './BulkActions.vue'

const STATES = { '': 'Any state', listed: 'Listed', hidden: 'Hidden', expired: 'Expired', bare: 'Untitled' }

const [q, channel, category, state] = [useParam('q'), useParam('channel'), useParam('category'), useParam('state')]
const paged = usePaged<Item>('items/', () => ({
  q: q.value,
  channel: channel.value,
  category: category.value,
  state: state.value,
}))

// A choice lasts across pages, but not across filters, where it would act on items that are out of sight.
const chosen = ref<Item[]>([])
watch([q, channel, category, state], () => (chosen.value = []))
const rows = computed(() => paged.query.data.value?.results ?? [])
const has = (item: Item) => chosen.value.some(({ key }) => key === item.key)

function toggle(items: Item[]): void {
  const others = chosen.value.filter(({ key }) => !items.some((item) => item.key === key))
  chosen.value = items.every(has) ? others : [...others, ...items]
}
</script>

<template>
  <ConsolePage
    title="Items"
    :about="paged.query.data.value ? `${count(paged.query.data.value.count, 'item')}, newest first.` : 'The catalogue.'"
  >
    <template #actions>
      <RouterLink class="button primary" :to="{ query: { id: 'new' } }"><Plus :size="17" />Add item</RouterLink>
    </template>
    <div class="toolbar">
      <SearchField v-model="q" label="Search items" />
      <button v-if="category" class="chip" :aria-label="`Stop filtering by ${category}`" @click="category = ''">
        {{ category }}<X :size="14" />
      </button>
      <ChannelField v-model="channel" bare />
      <SelectField v-model="state" label="State" :options="Object.entries(STATES)" bare />
    </div>
    <div class="panel">
      <PagedRows :paged empty="No items match.">
        <DataTable label="Items" :heads="['Item', 'Channel', 'Categories', '>Events', 'State']">
          <template #corner>
            <td class="tick">
              <input type="checkbox" aria-label="Select this page" :checked="rows.every(has)" @change="toggle(rows)" />
            </td>
          </template>
          <tr v-for="item in rows" :key="item.key">
            <td>
              <input
                type="checkbox"
                :aria-label="`Select ${item.title || item.item_id}`"
                :checked="has(item)"
                @change="toggle([item])"
              />
            </td>
            <td class="wide"><CardLine :item :to="{ query: { id: item.key } }" /></td>
            <td>{{ item.channel ? channelStyle(item.channel).label : '–' }}</td>
            <td class="fine">{{ item.categories.slice(0, 3).join(', ') }}</td>
            <td class="figure">{{ number(item.events) }}</td>
            <td>
              <span class="tag" :class="{ good: item.state === 'listed' }">{{ STATES[item.state] }}</span>
            </td>
          </tr>
        </DataTable>
      </PagedRows>
    </div>
    <BulkActions v-if="chosen.length" :items="chosen" @done="chosen = []" />
  </ConsolePage>
</template>

<style scoped>
thead .tick {
  width: 1.7rem;
  padding-top: 0;
}
</style>
