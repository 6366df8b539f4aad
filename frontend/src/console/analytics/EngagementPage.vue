<script setup lang="ts">
import { count } from '@/text/format'
import { cohorts, spread } from '../charts/drawings'
import EChart from '../charts/EChart.vue'
import BarList from '../parts/BarList.vue'
import { number, signed } from '../words'
import FigurePanel from './FigurePanel.vue'
import { column, records, sum, type Figure } from './figures'
import ReportPage from './ReportPage.vue'

const best = (top: Figure) =>
  records<{ title: string; events: number }>(top, 10).map(({ title, events }) => ({
    name: title,
    value: events,
    text: number(events),
  }))

const gains = (rising: Figure) =>
  records<{ title: string; before: number; after: number }>(rising, 10).map(({ title, before, after }) => ({
    name: title,
    value: after - before,
    text: signed(after - before, 0),
    note: `from ${number(before)}`,
  }))

const groups = (retention: Figure) => new Set(column(retention, 'cohort')).size
</script>

<template>
  <ReportPage
    v-slot="{ retention, ratings, top, rising }"
    name="engagement"
    :figures="['retention', 'ratings', 'top', 'rising']"
    title="Engagement"
    about="What people choose, how they rate it, and whether they come back."
  >
    <div class="halves">
      <FigurePanel
        name="top"
        :figure="top"
        title="Top items"
        about="By events in the period."
        :empty="!top.rows.length && 'No events in this period.'"
      >
        <BarList :bars="best(top)" />
      </FigurePanel>
      <FigurePanel
        name="rising"
        :figure="rising"
        title="Rising items"
        :about="`The last ${count(rising.days ?? 0, 'day')} against as many before.`"
        :empty="!rising.rows.length && 'Nothing rose in this period.'"
      >
        <BarList :bars="gains(rising)" />
      </FigurePanel>
    </div>
    <FigurePanel
      name="retention"
      :figure="retention"
      title="Retention"
      :about="`New users by their first ${retention.unit}, and the share of them who were active so many ${retention.unit}s later. The last ${retention.unit} may be incomplete.`"
      :empty="retention.rows.length === groups(retention) && 'No new users have had time to come back in this period.'"
    >
      <EChart label="Retention by cohort" :height="2 + 1.7 * groups(retention)" :drawing="cohorts(retention)" />
    </FigurePanel>
    <FigurePanel
      name="ratings"
      :figure="ratings"
      title="Rating spread"
      :about="`${count(sum(ratings, 'ratings'), 'rating')}, to the nearest half star.`"
      :empty="!sum(ratings, 'ratings') && 'No ratings in this period.'"
    >
      <EChart label="Ratings by stars" :height="12" :drawing="spread(ratings)" />
    </FigurePanel>
  </ReportPage>
</template>
