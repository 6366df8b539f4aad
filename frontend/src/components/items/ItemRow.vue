<script setup lang="ts">
import { ArrowRight } from '@lucide/vue'
import { computed, useId } from 'vue'
import type { RouteLocationRaw } from 'vue-router'
import { leadWithoutNews, useRow, type Wanted } from '@/api/lists'
import LoadState from '@/components/ui/LoadState.vue'
import ItemGrid from './ItemGrid.vue'

/** A titled section that fetches its own lists. With nothing to show it says `empty`, or else is left out. */
const {
  lists,
  shape = 'row',
  mixed,
} = defineProps<{
  title: string
  lists: Wanted[]
  channel?: string | null
  shape?: 'row' | 'spread'
  more?: RouteLocationRaw
  empty?: string
  /** The items come from several channels. */
  mixed?: boolean
}>()

const heading = useId()
const query = useRow(() => lists)
const items = computed(() => (mixed && query.data.value ? leadWithoutNews(query.data.value) : query.data.value))
</script>

<template>
  <section v-if="!items || items.length || empty" class="stack" :aria-labelledby="heading">
    <div class="head">
      <h2 :id="heading" class="clamp">{{ title }}</h2>
      <RouterLink v-if="more" class="link small" :to="more" :aria-label="`See all: ${title}`">
        See all <ArrowRight :size="15" />
      </RouterLink>
    </div>
    <LoadState v-if="!items" :query><ItemGrid :channel :shape /></LoadState>
    <ItemGrid v-else-if="items.length" :items :channel :shape />
    <p v-else class="muted">{{ empty }}</p>
  </section>
</template>

<style scoped>
.head {
  display: flex;
  align-items: baseline;
  justify-content: space-between;
  gap: 1rem;
}
h2 {
  line-height: 1.3;
}
.link {
  display: inline-flex;
  flex: none;
  align-items: center;
  gap: 0.25rem;
}
</style>
