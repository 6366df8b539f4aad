<script setup lang="ts">
import { ChartBarBig } from '@lucide/vue'
import { computed } from 'vue'
import InterestEditor from '@/components/taste/InterestEditor.vue'
import MyTabs from '@/components/taste/MyTabs.vue'
import NoveltySlider from '@/components/taste/NoveltySlider.vue'
import SeedUpload from '@/components/taste/SeedUpload.vue'
import TasteChart from '@/components/taste/TasteChart.vue'
import EmptyState from '@/components/ui/EmptyState.vue'
import LoadState from '@/components/ui/LoadState.vue'
import { useTitle } from '@/composables/site'
import { useTaste } from '@/composables/taste'

const MOST_CATEGORIES = 10
const MOST_TOPICS = 6

useTitle(() => 'My taste')
const { query, taste } = useTaste()

const topics = computed(() => taste.value?.topics.slice(0, MOST_TOPICS) ?? [])
// Whatever has been turned stays in view, however small its share, so that it can be turned back.
const categories = computed(() => {
  const { categories = [], dials = {} } = taste.value ?? {}
  const largest = categories.slice(0, MOST_CATEGORIES)
  const shown = new Set([...largest, ...topics.value].map(({ name }) => name))
  const turned = Object.keys(dials).filter((name) => !shown.has(name))
  return [...largest, ...turned.map((name) => categories.find((row) => row.name === name) ?? { name, share: 0 })]
})
</script>

<template>
  <div class="stack loose">
    <MyTabs />
    <LoadState v-if="!taste" :query />
    <div v-else class="columns">
      <div class="stack">
        <TasteChart
          title="Categories"
          about="Their share of what you like. Turn any up or down."
          :shares="categories"
        />
        <TasteChart title="Topics" about="Themes found in the words of what you like." :shares="topics" />
        <div v-if="!categories.length && !topics.length" class="panel">
          <EmptyState :icon="ChartBarBig" title="Your chart starts with a like">
            Favourite or rate a few things, and your categories and topics appear here.
            <template #action><RouterLink class="button primary" to="/welcome">Pick a few now</RouterLink></template>
          </EmptyState>
        </div>
      </div>
      <div class="stack">
        <NoveltySlider />
        <InterestEditor />
        <SeedUpload />
      </div>
    </div>
  </div>
</template>

<style scoped>
.columns {
  display: grid;
  gap: 1rem;
}
@media (width >= 56rem) {
  .columns {
    grid-template-columns: 3fr 2fr;
  }
}
</style>
