<script setup lang="ts">
import { count } from '@/text/format'
import BarList from '../parts/BarList.vue'
import { label, percent } from '../words'
import FigurePanel from './FigurePanel.vue'
import { records, type Figure } from './figures'
import GroupMap from './GroupMap.vue'
import ReportPage from './ReportPage.vue'

const UNTRAINED = 'These appear once a model has been trained on some events.'

const shares = (topics: Figure) =>
  records<{ words: string[]; share_of_events: number | null; share_of_catalogue: number }>(topics).map((row) => ({
    name: label(row.words.slice(0, 6).join(', ')),
    value: row.share_of_events ?? 0,
    text: percent(row.share_of_events),
    note: `${percent(row.share_of_catalogue, 0)} of items`,
  }))
</script>

<template>
  <ReportPage
    v-slot="{ segments, groups, topics }"
    name="segments"
    :figures="['segments', 'groups', 'topics']"
    title="Segments"
    about="What the active model has found. The period and the channel decide who and what counts as active."
  >
    <FigurePanel
      name="segments"
      :figure="segments"
      title="Audience segments"
      :about="`${count(segments.rows.length, 'cluster')} of taste by RSO-k-means, named by what they choose more than others do. Near means alike.`"
      :empty="!segments.rows.length && UNTRAINED"
    >
      <GroupMap :figure="segments" label="Map of audience segments" />
    </FigurePanel>
    <FigurePanel
      name="groups"
      :figure="groups"
      title="Content groups"
      :about="`${count(groups.rows.length, 'cluster')} of items, by who chooses them.`"
      :empty="!groups.rows.length && UNTRAINED"
    >
      <GroupMap :figure="groups" label="Map of content groups" />
    </FigurePanel>
    <FigurePanel
      name="topics"
      :figure="topics"
      title="Topics"
      about="Themes in the items' text and reviews, by their share of events."
      :empty="!topics.rows.length && 'Topics need a trained model, and items with some text.'"
    >
      <BarList :bars="shares(topics)" />
    </FigurePanel>
  </ReportPage>
</template>
