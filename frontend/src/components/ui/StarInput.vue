<script setup lang="ts">
import { ref } from 'vue'
import { stars } from '@/text/format'
import StarRow from './StarRow.vue'

const { value, size = 32 } = defineProps<{ value: number | null; label: string; size?: number }>()
const emit = defineEmits<{ rate: [rating: number | null] }>()

const hovered = ref<number>()

function under(event: MouseEvent): number {
  const { left, width } = (event.currentTarget as HTMLElement).getBoundingClientRect()
  return Math.min(5, Math.max(0.5, Math.ceil((10 * (event.clientX - left)) / width) / 2))
}

function choose(rating: number | null): void {
  hovered.value = undefined
  if (rating !== value) emit('rate', rating)
}

// The arrows stop at half a star: one press too many must not take a review away with its rating.
function press(event: KeyboardEvent): void {
  const up = Math.min(5, (value ?? 0) + 0.5)
  const down = value && Math.max(0.5, value - 0.5)
  const keys = { ArrowRight: up, ArrowUp: up, ArrowLeft: down, ArrowDown: down, Home: 0.5, End: 5, Delete: null }
  if (!(event.key in keys) || event.altKey || event.metaKey) return
  event.preventDefault()
  choose(keys[event.key as keyof typeof keys])
}
</script>

<template>
  <div
    role="slider"
    tabindex="0"
    :aria-label="label"
    aria-valuemin="0"
    aria-valuemax="5"
    :aria-valuenow="value ?? 0"
    :aria-valuetext="value ? stars(value) : 'Not rated'"
    @pointermove="hovered = $event.pointerType === 'mouse' ? under($event) : undefined"
    @pointerleave="hovered = undefined"
    @click="choose(under($event))"
    @keydown="press"
  >
    <StarRow :value="hovered ?? value ?? 0" :size aria-hidden="true" />
  </div>
</template>

<style scoped>
div {
  display: flex;
  width: fit-content;
  border-radius: 6px;
  cursor: pointer;
}
</style>
