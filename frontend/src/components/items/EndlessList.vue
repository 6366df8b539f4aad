<script setup lang="ts">
import { useEndlessList, type Wanted } from '@/api/lists'
import LoadState from '@/components/ui/LoadState.vue'
import MoreRows from '@/components/ui/MoreRows.vue'
import ItemGrid from './ItemGrid.vue'

/** The slot is what to show when the list is empty. */
const { wanted } = defineProps<{ title: string; wanted: Wanted; channel?: string }>()

const { query, items } = useEndlessList(() => wanted)
</script>

<template>
  <section class="stack loose" :aria-label="title">
    <h2 class="unseen">{{ title }}</h2>
    <LoadState v-if="!items" :query><ItemGrid :channel /></LoadState>
    <template v-else-if="items.length">
      <ItemGrid :items :channel />
      <MoreRows :query endless />
    </template>
    <slot v-else />
  </section>
</template>
