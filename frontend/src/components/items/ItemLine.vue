<script setup lang="ts">
import ItemCover from '@/components/covers/ItemCover.vue'
import type { Offered } from '@/composables/marks'
import { byline } from '@/text/format'
import { itemLink } from '@/text/links'

/** A small cover and a title. The slot goes at the end of the line. */
defineProps<{ item: Offered; note?: string; plain?: boolean }>()
</script>

<template>
  <div class="line">
    <ItemCover class="thumb" :item />
    <div class="words">
      <span v-if="plain" class="title clamp">{{ item.title }}</span>
      <RouterLink v-else class="title clamp" :to="itemLink(item)">{{ item.title }}</RouterLink>
      <span class="note muted clamp">{{ note ?? byline(item) }}</span>
    </div>
    <slot />
  </div>
</template>

<style scoped>
.line {
  display: flex;
  align-items: center;
  gap: 0.8rem;
}
.thumb {
  --corner: 8px;
  flex: none;
  width: var(--thumb, 4rem);
}
.words {
  flex: 1;
  min-width: 0;
}
.title {
  font-size: 0.9375rem;
  font-weight: 600;
  line-height: 1.3;
}
a:hover {
  color: var(--accent);
}
.note {
  --lines: 1;
  font-size: 0.8125rem;
}
</style>
