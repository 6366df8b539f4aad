<script setup lang="ts">
import { X } from '@lucide/vue'
import { computed } from 'vue'
import { answer, api, type Card, type Shapes } from '@/api/client'
import { usePages } from '@/api/lists'
import ItemLine from '@/components/items/ItemLine.vue'
import MyTabs from '@/components/taste/MyTabs.vue'
import { SHELVES } from '@/components/taste/shelves'
import EmptyState from '@/components/ui/EmptyState.vue'
import LoadState from '@/components/ui/LoadState.vue'
import MoreRows from '@/components/ui/MoreRows.vue'
import StarInput from '@/components/ui/StarInput.vue'
import { marksOf, rate } from '@/composables/marks'
import { session, useTitle } from '@/composables/site'
import { channelStyle } from '@/text/channels'
import { age, price } from '@/text/format'

const { shelf } = defineProps<{ shelf: keyof typeof SHELVES }>()

const { label, icon, empty, holds, remove } = SHELVES[shelf]
useTitle(() => label)
const { query, rows } = usePages(
  () => ['shelf', shelf],
  (offset) => answer(api.GET('/api/v1/site/shelf/', { params: { query: { shelf, offset, limit: 40 } } })),
)
const shown = computed(() => rows.value?.filter(({ item }) => holds(item)))

function note({ item, time }: Shapes['Shelved']): string {
  const cost = item.price !== null && price(item.price, session.value?.currency)
  return [cost || channelStyle(item.channel).label, age(time)].filter(Boolean).join(' · ')
}

// The pressed button goes with its row, so the focus moves to a neighbour's.
function take(item: Card, { currentTarget }: Event): void {
  const row = (currentTarget as Element).closest('li')
  const neighbour = row?.nextElementSibling ?? row?.previousElementSibling
  ;(neighbour?.querySelector('button') ?? document.querySelector('main'))?.focus({ preventScroll: true })
  void remove(item)
}
</script>

<template>
  <div class="stack loose">
    <MyTabs />
    <LoadState v-if="!shown" :query />
    <section v-else-if="shown.length || query.hasNextPage.value" class="stack" :aria-label="label">
      <ul>
        <li v-for="row in shown" :key="row.item.item_id" class="panel">
          <ItemLine :item="row.item" :note="note(row)">
            <button
              class="icon-button"
              title="Remove"
              :aria-label="`Remove ${row.item.title}`"
              @click="take(row.item, $event)"
            >
              <X :size="18" />
            </button>
          </ItemLine>
          <StarInput
            v-if="shelf === 'ratings'"
            class="rating"
            :value="marksOf(row.item).rating"
            :label="`Your rating of ${row.item.title}`"
            :size="24"
            @rate="rate(row.item, $event)"
          />
        </li>
      </ul>
      <MoreRows :query endless />
    </section>
    <EmptyState v-else :icon title="Nothing here yet">
      {{ empty }}
      <template #action><RouterLink class="button" to="/">Browse your lists</RouterLink></template>
    </EmptyState>
  </div>
</template>

<style scoped>
ul {
  --thumb: clamp(4.5rem, 10vw, 6.5rem);
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(23rem, 100%), 1fr));
  gap: 0.75rem;
}
li {
  padding: 0.7rem;
}
.rating {
  margin: 0.25rem 0 0 calc(var(--thumb) + 0.8rem);
}
</style>
