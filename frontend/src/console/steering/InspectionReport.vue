<script setup lang="ts">
import { computed } from 'vue'
import BarList from '../parts/BarList.vue'
import CardLine from '../parts/CardLine.vue'
import DataTable from '../parts/DataTable.vue'
import TitledPanel from '../parts/TitledPanel.vue'
import type { Item } from '../shapes'
import { feature, label, number, signed } from '../words'

export interface Inspection {
  item: Item
  place: number | null
  length: number
  reason: string | null
  filters: string[]
  rules: string[]
  arm: number | null
  candidate: boolean
  candidates: number
  place_by_score: number
  sources: { name: string; place: number | null; quota: number; found: boolean }[]
  terms: Record<string, number>
  usual_score: number
  features: { name: string; value: number; contribution: number }[]
}

const SHOWN = 10
const { found } = defineProps<{ found: Inspection }>()

const verdict = computed(() => {
  const { place, length, reason, filters, candidate, candidates, place_by_score: rank } = found
  const standing = `number ${number(rank)} of ${number(candidates)} candidates`
  if (place) {
    const moved =
      place === rank
        ? ''
        : ` By score alone it is ${standing}; pins, variety and trials of new items settle the final order.`
    return [`Shown at place ${place}`, `The reason given: ${reason}.${moved}`]
  }
  if (filters.length) return ['Removed before ranking', `${filters.join(' ')} By score it would be ${standing}.`]
  if (!candidate)
    return ['Not found by any source', `No source puts it within its quota. By score it would be ${standing}.`]
  const why = rank <= length ? ', but it gave way to pins or to variety' : ''
  return [`Ranked below the first ${length}`, `By score it is ${standing}${why}.`]
})
const bar = (name: string, value: number, note = '') => ({ name: label(name), value, text: signed(value), note })
const terms = computed(() =>
  Object.entries(found.terms)
    .filter(([name, value]) => value || name === 'ranker')
    .map(([name, value]) => bar(name, name === 'ranker' ? value - found.usual_score : value)),
)
const features = computed(() => [
  ...found.features
    .slice(0, SHOWN)
    .filter(({ contribution }) => contribution)
    .map(({ name, contribution, value }) => bar(feature(name), contribution, `is ${Number(value.toPrecision(3))}`)),
  bar(
    'all others',
    found.features.slice(SHOWN).reduce((total, { contribution }) => total + contribution, 0),
  ),
])
</script>

<template>
  <TitledPanel :title="verdict[0] ?? ''">
    <CardLine :item="found.item" :to="{ path: '/console/items', query: { id: found.item.key } }" />
    <p class="notice" :class="{ bad: found.filters.length }">{{ verdict[1] }}</p>
    <p v-if="found.rules.length" class="small">
      <span class="strong">Rules about it:</span> {{ found.rules.join('; ') }}.
    </p>
    <p v-if="found.arm !== null" class="small">This user is in arm {{ 'AB'[found.arm] }} of the running experiment.</p>
  </TitledPanel>
  <div class="halves">
    <TitledPanel title="Sources" about="Each brings its best few items to the ranker.">
      <DataTable label="Each source" :heads="['Source', '>Its place', '>Brings', '~Found']">
        <tr v-for="source in found.sources" :key="source.name">
          <td>{{ label(source.name) }}</td>
          <td class="figure">{{ source.place ? number(source.place) : '–' }}</td>
          <td class="figure muted">{{ source.quota }}</td>
          <td class="figure"><span v-if="source.found" class="tag good">Found it</span></td>
        </tr>
      </DataTable>
    </TitledPanel>
    <div class="stack">
      <TitledPanel title="Score" about="In log-odds. The ranker's part is counted from that of the average candidate.">
        <BarList :bars="terms" />
      </TitledPanel>
      <TitledPanel title="Feature contributions" about="They add up to the ranker's part.">
        <BarList :bars="features" />
      </TitledPanel>
    </div>
  </div>
</template>
