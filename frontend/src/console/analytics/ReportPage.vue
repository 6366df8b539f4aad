<script setup lang="ts" generic="Name extends string">
import { computed, provide } from 'vue'
import LoadState from '@/components/ui/LoadState.vue'
import { useParam, useSetParams } from '../params'
import ChannelField from '../parts/ChannelField.vue'
import ConsolePage from '../parts/ConsolePage.vue'
import { address, useData } from '../request'
import { period as day } from '../words'
import { daysBefore, type Figure, type Report } from './figures'

/** A report with its period and channel. `figures` names those that the page draws. */
const { name } = defineProps<{ name: string; figures: Name[]; title: string; about: string }>()
defineSlots<{ default(props: Record<Name, Figure>): unknown }>()

const [start, end, channel, everything] = [
  useParam('start'),
  useParam('end'),
  useParam('channel'),
  useParam('everything'),
]
const set = useSetParams()
const params = () => ({ start: start.value, end: end.value, channel: channel.value, everything: everything.value })
const query = useData<Report<Name>>(`analytics/${name}/`, params)
const { data } = query
provide('csv', (figure: string) => address(`analytics/${name}/`, { ...params(), csv: figure }))

const period = computed(() => data.value?.period)
const whole = computed(
  () => period.value?.start === period.value?.earliest && period.value?.end === period.value?.latest,
)
// Counted back from the data's last day, which for an import may be years ago.
const presets = computed(() => {
  const last = period.value && (period.value.end < period.value.latest ? period.value.end : period.value.latest)
  return last ? [7, 30, 90].map((days) => ({ days, start: daysBefore(last, days), end: last })) : []
})

function choose(edge: 'start' | 'end', { target }: Event): void {
  const field = target as HTMLInputElement
  if (!field.validity.valid || !field.value) return // half typed
  const dates = { start: period.value?.start ?? '', end: period.value?.end ?? '', [edge]: field.value }
  if (dates.start > dates.end) dates.start = dates.end = field.value
  set({ ...dates, everything: '' })
}
</script>

<template>
  <ConsolePage :title :about>
    <div class="toolbar">
      <input
        class="input"
        type="date"
        aria-label="From"
        min="1900-01-01"
        max="2200-01-01"
        :value="start || period?.start"
        @change="choose('start', $event)"
      />
      <input
        class="input"
        type="date"
        aria-label="To"
        min="1900-01-01"
        max="2200-01-01"
        :value="end || period?.end"
        @change="choose('end', $event)"
      />
      <button
        v-for="preset in presets"
        :key="preset.days"
        class="chip"
        :aria-pressed="start === preset.start && end === preset.end"
        @click="set({ start: preset.start, end: preset.end, everything: '' })"
      >
        {{ preset.days }} days
      </button>
      <button
        class="chip"
        :aria-pressed="whole && !start && !end"
        @click="set({ start: '', end: '', everything: '1' })"
      >
        All time
      </button>
      <ChannelField v-model="channel" class="channel" bare />
    </div>
    <p v-if="period && !whole && !start && !end" class="notice">
      This is where nearly all of the data is. All time runs from {{ day(period.earliest, true) }} to
      {{ day(period.latest, true) }}.
    </p>
    <div v-if="data" class="stack" :aria-busy="query.isPlaceholderData.value"><slot v-bind="data.figures" /></div>
    <LoadState v-else :query />
  </ConsolePage>
</template>

<style scoped>
.channel {
  margin-left: auto;
}
[aria-busy='true'] {
  opacity: 0.6;
}
</style>
