<script setup lang="ts">
import { channelStyle } from '@/text/channels'
import { overTime } from '../charts/drawings'
import EChart from '../charts/EChart.vue'
import BarList from '../parts/BarList.vue'
import StatRow from '../parts/StatRow.vue'
import { label, number, percent } from '../words'
import FigurePanel from './FigurePanel.vue'
import { records, sum, type Figure } from './figures'
import ReportPage from './ReportPage.vue'

const UNSERVED = 'Nothing was recommended in this period.'

function stats(results: Figure, coverage: Figure) {
  const rate = (figure: Figure, part: string, whole: string) =>
    percent(sum(figure, whole) ? sum(figure, part) / sum(figure, whole) : null)
  return {
    'Items shown': number(sum(results, 'shown')),
    'Click-through': rate(results, 'clicked', 'shown'),
    Conversion: rate(results, 'converted', 'shown'),
    'Catalogue coverage': rate(coverage, 'recommended', 'items'),
  }
}

const rates = (figure: Figure) =>
  (figure.rows.slice(0, 12) as [string, number, number, number, number, number][]).map(
    ([name, shown, , , clicks, buys]) => ({
      name: label(name.replaceAll('-', ' ')),
      value: clicks,
      text: percent(clicks),
      note: `${number(shown)} shown · ${percent(buys)} bought`,
    }),
  )

const covered = (coverage: Figure) =>
  records<{ channel: string; items: number; recommended: number; coverage: number }>(coverage).map((row) => ({
    name: channelStyle(row.channel).label,
    value: row.coverage,
    text: percent(row.coverage),
    note: `${number(row.recommended)} of ${number(row.items)}`,
  }))

const missed = (searches: Figure) =>
  records<{ words: string; searches: number }>(searches, 10).map((row) => ({
    name: row.words,
    value: row.searches,
    text: number(row.searches),
  }))
</script>

<template>
  <ReportPage
    v-slot="{ results, placements, sources, coverage, searches }"
    name="lists"
    :figures="['results', 'placements', 'sources', 'coverage', 'searches']"
    title="List results"
    about="What came of the recommendations. An event counts for a list when it carries that list's id."
  >
    <StatRow :stats="stats(results, coverage)" />
    <FigurePanel
      name="results"
      :figure="results"
      title="Shown and clicked"
      :about="`Items per ${results.columns[0]} on which they were shown.`"
      :empty="!sources.rows.length && UNSERVED"
    >
      <EChart
        label="Items shown, clicked and bought over time"
        :height="13"
        :drawing="overTime(results, ['shown', 'clicked', 'converted'], 'lines')"
      />
    </FigurePanel>
    <div class="halves">
      <FigurePanel
        name="placements"
        :figure="placements"
        title="By placement"
        about="Click-through, by where the list was shown. Searches count only here."
        :empty="!placements.rows.length && UNSERVED"
      >
        <BarList :bars="rates(placements)" />
      </FigurePanel>
      <FigurePanel
        name="sources"
        :figure="sources"
        title="By source"
        about="Click-through, by why the item was chosen."
        :empty="!sources.rows.length && UNSERVED"
      >
        <BarList :bars="rates(sources)" />
      </FigurePanel>
      <FigurePanel
        name="coverage"
        :figure="coverage"
        title="Catalogue coverage"
        about="The items that were recommended at least once."
        :empty="!coverage.rows.length && 'There are no items yet.'"
      >
        <BarList :bars="covered(coverage)" :whole="1" />
      </FigurePanel>
      <FigurePanel
        name="searches"
        :figure="searches"
        title="Searches that found nothing"
        about="What the catalogue may be missing."
        :empty="!searches.rows.length && 'None in this period.'"
      >
        <BarList :bars="missed(searches)" />
      </FigurePanel>
    </div>
  </ReportPage>
</template>
