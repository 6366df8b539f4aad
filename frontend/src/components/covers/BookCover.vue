<script setup lang="ts">
import { computed } from 'vue'
import type { Card } from '@/api/client'
import { firstCreator } from '@/text/format'
import CoverPattern from './CoverPattern.vue'
import { shortTitle } from './design'

const { item } = defineProps<{ item: Card; layers: string[] }>()

const title = computed(() => {
  const whole = shortTitle(item.title)
  return whole.length > 45 ? whole.replace(/: .*/, '') : whole // a long subtitle is left off
})
// As large as lets the longest word fit on a line, and the whole title above the pattern.
const size = computed(() => {
  const longest = Math.max(...title.value.split(/[\s-]/).map((word) => word.length))
  return Math.max(8, Math.min(15, 128 / longest, 62 / Math.sqrt(title.value.length)))
})
</script>

<template>
  <div class="jacket">
    <CoverPattern class="scene" :layers />
    <div class="words">
      <span class="title clamp" :style="{ fontSize: `${size}cqw` }">{{ title }}</span>
      <span class="author clamp">{{ firstCreator(item) }}</span>
    </div>
  </div>
</template>

<style scoped>
.jacket {
  container-type: size;
  position: relative;
  aspect-ratio: 2 / 3;
  overflow: hidden;
  border-radius: 2px 5px 5px 2px;
  background: oklch(0.35 0.075 var(--hue));
  color: #fdf7ea;
}
/* The crease of the spine. */
.jacket::after {
  position: absolute;
  inset: 0;
  background: linear-gradient(90deg, #0004, #fff2 2.5%, #0003 4.5%, #0000 8%);
  content: '';
}
.scene {
  position: absolute;
  bottom: 0;
  width: 100%;
  height: 75cqw;
  color: var(--glow);
  fill-opacity: 0.3;
}
.words {
  position: relative;
  display: grid;
  gap: 4.5cqw;
  padding: 14cqw 8cqw 0 11cqw;
  text-align: center;
}
.title {
  --lines: 4;
  font-family: var(--serif);
  font-weight: 580;
  letter-spacing: -0.01em;
  line-height: 1.16;
}
.author {
  color: oklch(0.9 0.07 calc(var(--hue) + 40));
  font-size: 5.4cqw;
  font-weight: 600;
  letter-spacing: 0.1em;
  line-height: 1.3;
  text-transform: uppercase;
}
</style>
