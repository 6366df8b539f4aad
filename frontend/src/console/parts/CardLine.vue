<script setup lang="ts">
import type { RouteLocationRaw } from 'vue-router'
import type { Card } from '@/api/client'
import ItemCover from '@/components/covers/ItemCover.vue'

/** A small cover and a title, which a bare item's id stands in for. The slot goes at the end of the line. */
defineProps<{ item: Card; note?: string; to?: RouteLocationRaw }>()
</script>

<template>
  <div class="line">
    <ItemCover class="thumb" :item="{ ...item, title: item.title || item.item_id }" />
    <div class="words">
      <RouterLink v-if="to" class="strong clamp" :to>{{ item.title || item.item_id }}</RouterLink>
      <span v-else class="strong clamp">{{ item.title || item.item_id }}</span>
      <span class="fine clamp">{{ note ?? item.item_id }}</span>
    </div>
    <slot />
  </div>
</template>

<style scoped>
.line {
  display: flex;
  align-items: center;
  gap: 0.75rem;
  font-size: 0.9rem;
  line-height: 1.35;
}
.thumb {
  --corner: 7px;
  flex: none;
  width: 3.25rem;
}
.words {
  --lines: 1;
  flex: 1;
  min-width: 0;
}
</style>
