<script setup lang="ts">
import { computed, ref } from 'vue'

const { options, first = 12 } = defineProps<{ label: string; options: string[]; first?: number }>()
const chosen = defineModel<string[]>({ required: true })

const all = ref(false)
const shown = computed(() => [...new Set([...(all.value ? options : options.slice(0, first)), ...chosen.value])])

function toggle(option: string): void {
  const others = chosen.value.filter((other) => other !== option)
  chosen.value = others.length < chosen.value.length ? others : [...others, option]
}
</script>

<template>
  <div v-if="shown.length" class="cluster" role="group" :aria-label="label">
    <button
      v-for="option in shown"
      :key="option"
      class="chip"
      :aria-pressed="chosen.includes(option)"
      @click="toggle(option)"
    >
      {{ option }}
    </button>
    <button v-if="options.length > first" class="link small" :aria-expanded="all" @click="all = !all">
      {{ all ? 'Fewer' : 'More…' }}
    </button>
  </div>
</template>

<style scoped>
.link {
  padding: 0.4rem 0.5rem;
}
/* On a phone, filters are one line to swipe, so that the list itself starts on the first screen. */
@media (width < 40rem) {
  .swipe {
    flex-wrap: nowrap;
    margin: -4px calc(-1 * var(--gutter));
    padding: 4px var(--gutter);
    overflow-x: auto;
    white-space: nowrap;
    scrollbar-width: none;
  }
}
</style>
