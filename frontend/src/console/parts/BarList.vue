<script setup lang="ts">
import { computed } from 'vue'

export interface Bar {
  name: string
  value: number
  text: string
  note?: string
}

/** Ranked bars, whose long names stay readable. With any value below zero, the bars leave a line in the middle. */
const { bars, whole } = defineProps<{ bars: Bar[]; whole?: number }>()
const twoSided = computed(() => bars.some(({ value }) => value < 0))
const scale = computed(
  () => (twoSided.value ? 50 : 100) / (whole ?? Math.max(...bars.map(({ value }) => Math.abs(value)), 1e-9)),
)

function place(value: number) {
  const width = Math.abs(value) * scale.value
  return { width: `${width}%`, marginLeft: `${twoSided.value ? 50 - (value < 0 ? width : 0) : 0}%` }
}
</script>

<template>
  <ol>
    <li v-for="(bar, index) in bars" :key="index">
      <span class="name" :title="bar.name">{{ bar.name }}</span>
      <span class="fine nowrap">{{ bar.note }}</span>
      <span class="strong nowrap">{{ bar.text }}</span>
      <span class="track"><span :class="{ below: bar.value < 0 }" :style="place(bar.value)" /></span>
    </li>
  </ol>
</template>

<style scoped>
ol {
  display: grid;
  align-content: start;
  gap: 0.65rem;
  font-size: 0.875rem;
}
li {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto auto;
  align-items: baseline;
  gap: 0.2rem 0.6rem;
}
.name {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.track {
  grid-column: 1 / -1;
  border-radius: 99px;
  background: var(--sunken);
}
.track span {
  display: block;
  height: 0.35rem;
  border-radius: inherit;
  background: var(--accent);
}
.track .below {
  background: var(--heart);
}
</style>
