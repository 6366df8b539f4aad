<script setup lang="ts">
import { Star } from '@lucide/vue'
import { stars } from '@/text/format'

const { value, size = 16 } = defineProps<{ value: number; size?: number }>()
</script>

<template>
  <span class="stars" role="img" :aria-label="stars(Math.round(value * 10) / 10)">
    <span class="empty"><Star v-for="star in 5" :key="star" :size :stroke-width="1.25" /></span>
    <span class="full" :style="{ width: `${value * 20}%` }">
      <Star v-for="star in 5" :key="star" :size :stroke-width="1.25" fill="currentColor" />
    </span>
  </span>
</template>

<style scoped>
.stars {
  position: relative;
  display: inline-flex;
  flex: none;
  width: fit-content;
  vertical-align: middle;
}
.empty {
  display: flex;
  color: var(--edge);
}
.full {
  position: absolute;
  display: flex;
  overflow: hidden;
  color: var(--star);
}
</style>
