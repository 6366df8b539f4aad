<script setup lang="ts" generic="Row">
import { ChevronLeft, ChevronRight } from '@lucide/vue'
import { computed, watchEffect } from 'vue'
import LoadState from '@/components/ui/LoadState.vue'
import type { Paged } from '../paging'
import { number } from '../words'

/** A page of rows with its loading, empty and error states, and the way to the other pages. */
const { paged } = defineProps<{ paged: Paged<Row>; empty: string }>()
defineSlots<{ default(props: { rows: Row[] }): unknown }>()

const data = computed(() => paged.query.data.value)
const page = computed(() => paged.page.value)
const last = computed(() => Math.max(Math.ceil((data.value?.count ?? 0) / paged.size), 1))
// As when the last row of the last page has been deleted.
watchEffect(
  () => data.value && !paged.query.isPlaceholderData.value && page.value > last.value && paged.turn(last.value),
)
</script>

<template>
  <LoadState v-if="!data" :query="paged.query" />
  <p v-else-if="!data.count" class="nothing">{{ empty }}</p>
  <div v-else class="stack" :aria-busy="paged.query.isPlaceholderData.value">
    <slot :rows="data.results" />
    <div v-if="last > 1" class="cluster apart fine">
      <span>
        {{ number((page - 1) * paged.size + 1) }}–{{ number(Math.min(page * paged.size, data.count)) }} of
        {{ number(data.count) }}
      </span>
      <div class="cluster">
        <button class="button slim" :disabled="page === 1" @click="paged.turn(page - 1)">
          <ChevronLeft :size="15" />Previous
        </button>
        <button class="button slim" :disabled="page >= last" @click="paged.turn(page + 1)">
          Next<ChevronRight :size="15" />
        </button>
      </div>
    </div>
  </div>
</template>
