<script setup lang="ts">
import { count } from '@/text/format'
import { overTime, week } from '../charts/drawings'
import EChart from '../charts/EChart.vue'
import BarList from '../parts/BarList.vue'
import StatRow from '../parts/StatRow.vue'
import { number, percent } from '../words'
import FigurePanel from './FigurePanel.vue'
import { records, sum, type Figure } from './figures'
import ReportPage from './ReportPage.vue'

const STEPS: Record<string, string> = {
  view: 'Viewed',
  favorite: 'Favourited',
  cart: 'Added to cart',
  purchase: 'Bought',
}

function stats(totals: Figure) {
  const of = (name: string) => number(sum(totals, name))
  return { Events: of('events'), 'Active users': of('users'), 'Items chosen': of('items'), Purchases: of('purchases') }
}

function steps(funnel: Figure) {
  return records<{ step: string; users: number; share_of_step_before: number | null }>(funnel).map((row) => ({
    name: STEPS[row.step] ?? row.step,
    value: row.users,
    text: number(row.users),
    note: row.share_of_step_before === null ? '' : `${percent(row.share_of_step_before, 0)} of the step before`,
  }))
}

const undrawn = (hours: Figure) => !sum(hours, 'events') && 'No dated events in this period.'
</script>

<template>
  <ReportPage
    v-slot="{ totals, activity, funnel, hours }"
    name="overview"
    :figures="['totals', 'activity', 'funnel', 'hours']"
    title="Overview"
    about="What people do here, and when. Days and hours are in UTC."
  >
    <StatRow :stats="stats(totals)" />
    <p v-if="sum(totals, 'undated')" class="notice">
      The totals and the funnel include {{ count(sum(totals, 'undated'), 'event') }} with no time, which the other
      charts cannot place.
    </p>
    <FigurePanel
      name="activity"
      :figure="activity"
      title="Activity"
      :about="`Events per ${activity.columns[0]}, by kind.`"
      :empty="undrawn(hours)"
    >
      <EChart label="Events over time" :drawing="overTime(activity, activity.columns.slice(2), 'stacked')" />
    </FigurePanel>
    <div class="halves">
      <FigurePanel
        name="activity"
        :figure="activity"
        title="Active users"
        :about="`With any event in the ${activity.columns[0]}.`"
        :empty="undrawn(hours)"
      >
        <EChart label="Active users over time" :height="11" :drawing="overTime(activity, ['active_users'], 'lines')" />
      </FigurePanel>
      <FigurePanel
        name="funnel"
        :figure="funnel"
        title="Funnel"
        about="Users who took each step. They may skip one."
        :empty="!sum(funnel, 'users') && 'None of these steps was taken in this period.'"
      >
        <BarList :bars="steps(funnel)" />
      </FigurePanel>
    </div>
    <FigurePanel
      name="hours"
      :figure="hours"
      title="Busy hours"
      about="Events by weekday and hour. The stronger the colour, the more."
      :empty="undrawn(hours)"
    >
      <EChart label="Events by weekday and hour" :height="14" :drawing="week(hours)" />
    </FigurePanel>
  </ReportPage>
</template>
