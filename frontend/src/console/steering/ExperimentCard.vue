<script setup lang="ts">
import { computed, ref } from 'vue'
import { count } from '@/text/format'
import DataTable from '../parts/DataTable.vue'
import FormDialog from '../parts/FormDialog.vue'
import TitledPanel from '../parts/TitledPanel.vue'
import { send } from '../request'
import type { Experiment } from '../shapes'
import { number, percent, signed, when } from '../words'
import { armInWords, GOALS } from './trials'

const { experiment } = defineProps<{ experiment: Experiment; mayChange: boolean }>()
const asking = ref<'stop' | 'delete'>()

const standing = computed(() => {
  const { verdict, running, closes_at, planned_users } = experiment
  if (verdict === 'tie') return 'No winner. The planned sample is in, and the gap on the goal could be chance.'
  if (verdict) return `Arm ${verdict} wins on the goal. The planned sample is in.`
  if (!running) return 'No winner. It was stopped before the planned sample was in.'
  if (closes_at) return `No winner yet. The last user of the sample is watched until ${when(closes_at)}.`
  return `No winner yet. These are early figures: each arm needs ${count(planned_users, 'user')}.`
})
const about = computed(() => {
  const { started_at, stopped_at, hours } = experiment
  const span = stopped_at ? `${when(started_at)} to ${when(stopped_at)}` : `Running since ${when(started_at)}`
  return `${span}. Results are per user, over ${count(hours, 'hour')}, with 95% intervals.`
})
const level = (goal: string, value: number) => (goal === 'events' ? number(value, 2) : percent(value))
const gap = (goal: string, value: number) => (goal === 'events' ? signed(value) : signed(value * 100, 1))
</script>

<template>
  <TitledPanel :title="experiment.name" :about>
    <template v-if="mayChange" #tools>
      <button v-if="experiment.running" class="button slim" @click="asking = 'stop'">Stop</button>
      <button v-else class="button slim quiet" @click="asking = 'delete'">Delete</button>
    </template>
    <p class="notice" :class="{ strong: experiment.verdict }">{{ standing }}</p>
    <div class="halves">
      <div v-for="(arm, side) in experiment.arms" :key="side" class="stack tight">
        <p class="cluster apart small">
          <span class="strong">{{ 'AB'[side] }}: {{ armInWords(arm) }}</span>
          <span class="fine"
            >{{ number(Math.min(experiment.enrolled[side] ?? 0, experiment.planned_users)) }} of
            {{ count(experiment.planned_users, 'user') }}</span
          >
        </p>
        <progress
          :value="experiment.enrolled[side]"
          :max="experiment.planned_users"
          :aria-label="`Users in arm ${'AB'[side]}`"
        />
      </div>
    </div>
    <DataTable
      v-if="experiment.measures[experiment.goal]"
      :label="`Results of ${experiment.name}`"
      :heads="['Measure', '>A', '>B', '>B minus A']"
    >
      <tr v-for="({ arms, lead }, goal) in experiment.measures" :key="goal">
        <td class="nowrap">{{ GOALS[goal] }} <span v-if="goal === experiment.goal" class="tag good">Goal</span></td>
        <td v-for="(arm, side) in arms" :key="side" class="figure">
          {{ level(goal, arm.mean) }}
          <div class="fine">{{ level(goal, arm.low) }} to {{ level(goal, arm.high) }}</div>
        </td>
        <td class="figure">
          <span class="strong">{{ gap(goal, lead.mean) }}{{ goal === 'events' ? '' : ' points' }}</span>
          <div class="fine">{{ gap(goal, lead.low) }} to {{ gap(goal, lead.high) }}</div>
        </td>
      </tr>
    </DataTable>
    <FormDialog
      v-if="asking === 'stop'"
      title="Stop this experiment?"
      action="Stop experiment"
      :send="() => send('POST', `experiments/${experiment.key}/stop/`)"
      danger
      @close="asking = undefined"
    >
      <p>
        Everyone gets the usual lists again, and it cannot be resumed.
        {{ experiment.verdict ? '' : 'The sample is not in, so it will name no winner.' }}
      </p>
    </FormDialog>
    <FormDialog
      v-if="asking === 'delete'"
      title="Delete this experiment?"
      action="Delete for good"
      :send="() => send('DELETE', `experiments/${experiment.key}/`)"
      danger
      @close="asking = undefined"
    >
      <p>Its results go, with the record of who was in which arm. The users' events stay.</p>
    </FormDialog>
  </TitledPanel>
</template>
