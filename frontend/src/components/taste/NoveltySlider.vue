<script setup lang="ts">
import { computed } from 'vue'
import { useTaste } from '@/composables/taste'

const { taste, tune } = useTaste()
const novelty = computed(() => taste.value?.novelty ?? 0)

function slide(event: Event): void {
  const wanted = (event.target as HTMLInputElement).valueAsNumber
  void tune(
    { novelty: wanted },
    wanted > novelty.value ? 'Your lists will roam further.' : 'Your lists will play safer.',
  )
}
</script>

<template>
  <section class="panel stack" aria-labelledby="novelty">
    <div class="stack tight">
      <h2 id="novelty">Novelty</h2>
      <p class="muted small">Stay with safe bets, or make room for things that fewer people find.</p>
    </div>
    <div>
      <input
        type="range"
        min="0"
        max="1"
        step="0.05"
        aria-labelledby="novelty"
        :aria-valuetext="`${Math.round(novelty * 100)}% adventurous`"
        :value="novelty"
        @change="slide"
      />
      <p class="cluster apart muted small"><span>Familiar</span><span>Adventurous</span></p>
    </div>
  </section>
</template>

<style scoped>
input {
  width: 100%;
  height: 1.75rem;
  margin: 0;
}
</style>
