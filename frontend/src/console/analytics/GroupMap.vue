<script setup lang="ts">
import { map } from '../charts/drawings'
import EChart from '../charts/EChart.vue'
import { groupColour } from '../charts/palette'
import { number } from '../words'
import type { Figure } from './figures'

defineProps<{ figure: Figure; label: string }>()
</script>

<template>
  <div class="halves">
    <EChart class="map" :label :height="30" :drawing="map(figure)" />
    <ol class="scroller" tabindex="0" :aria-label="`Key to: ${label}`">
      <li v-for="([name, size, active, , examples], group) in figure.rows" :key="group">
        <span class="ring" :style="{ borderColor: groupColour(group) }">{{ group + 1 }}</span>
        <div class="words">
          <span class="strong clamp">{{ name }}</span>
          <span class="fine clamp">{{ [examples].flat().join(' · ') }}</span>
        </div>
        <div class="figure">
          {{ number(Number(size)) }} {{ figure.columns[1] }}
          <div class="fine">{{ number(Number(active)) }} active</div>
        </div>
      </li>
    </ol>
  </div>
</template>

<style scoped>
.map {
  min-width: 0;
  border-radius: 10px;
  background: var(--paper);
}
ol {
  max-height: 30rem;
  padding-right: 0.5rem;
  font-size: 0.875rem;
  line-height: 1.35;
}
li {
  display: flex;
  align-items: center;
  gap: 0.7rem;
  padding-block: 0.35rem;
}
.words {
  --lines: 1;
  flex: 1;
  min-width: 0;
}
.ring {
  display: grid;
  flex: none;
  place-items: center;
  width: 1.8rem;
  height: 1.8rem;
  border: 3px solid;
  border-radius: 50%;
  font-size: 0.75rem;
  font-weight: 600;
}
</style>
