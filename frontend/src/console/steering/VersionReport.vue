<script setup lang="ts">
import { computed } from 'vue'
import { count } from '@/text/format'
import BarList from '../parts/BarList.vue'
import DataTable from '../parts/DataTable.vue'
import TitledPanel from '../parts/TitledPanel.vue'
import type { Version } from '../shapes'
import { feature, label, number, percent } from '../words'

const VERDICTS: Record<string, string> = {
  passed: 'It held its own against the baselines.',
  beaten: 'A baseline did clearly better.',
}

const { version } = defineProps<{ version: Version }>()
const lists = computed(() => version.report.lists)
const measures = computed(() => Object.keys(lists.value?.methods.served ?? {}))
const ratings = computed(
  () =>
    version.report.ratings?.model && {
      'this model': version.report.ratings.model,
      ...version.report.ratings.baselines,
    },
)

const features = computed(() =>
  Object.entries(version.report.features ?? {})
    .sort((a, b) => b[1] - a[1])
    .slice(0, 10)
    .map(([name, value]) => ({ name: feature(name), value, text: percent(value) })),
)
const stages = computed(() =>
  Object.entries(version.report.seconds ?? {}).map(([name, value]) => ({ name, value, text: `${number(value, 1)} s` })),
)
</script>

<template>
  <TitledPanel
    :title="`Version ${version.id} against the baselines`"
    :about="
      lists &&
      `Top ten lists for ${count(lists.users, 'user')}, on events that it had not seen, with 95% intervals. ${VERDICTS[lists.verdict] ?? 'That is too few to judge.'}`
    "
  >
    <DataTable
      v-if="lists && measures.length"
      label="Lists"
      :heads="['Lists', ...measures.map((name) => `>${name.length < 5 ? name.toUpperCase() : label(name)}`)]"
    >
      <tr v-for="(row, method) in lists.methods" :key="method" :class="{ strong: method === 'served' }">
        <td class="nowrap">{{ method === 'served' ? 'This model' : label(method) }}</td>
        <td v-for="name in measures" :key="name" class="figure">
          {{ row[name]?.mean.toFixed(3) }}
          <div class="fine">{{ row[name]?.low.toFixed(3) }}–{{ row[name]?.high.toFixed(3) }}</div>
        </td>
      </tr>
    </DataTable>
    <p v-else class="nothing">There were too few events to hold any out.</p>
    <DataTable
      v-if="ratings"
      label="Predicted ratings"
      :heads="['Predicted ratings (lower is better)', '>RMSE', '>MAE']"
    >
      <tr v-for="(errors, name, place) in ratings" :key="name" :class="{ strong: !place }">
        <td>{{ label(name) }}</td>
        <td class="figure">{{ errors?.rmse.toFixed(3) }}</td>
        <td class="figure">{{ errors?.mae.toFixed(3) }}</td>
      </tr>
    </DataTable>
  </TitledPanel>
  <div class="halves">
    <TitledPanel title="Feature importance" about="Each feature's share of what the ranker's trees gained.">
      <BarList v-if="features.length" :bars="features" />
      <p v-else class="nothing">This version has no trees: the blend of sources ranks alone.</p>
    </TitledPanel>
    <TitledPanel
      title="Time per stage"
      :about="`${number(stages.reduce((total, { value }) => total + value, 0))} seconds in all.`"
    >
      <BarList :bars="stages" />
    </TitledPanel>
  </div>
</template>
