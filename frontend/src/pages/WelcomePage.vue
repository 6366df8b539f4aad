<script setup lang="ts">
import { ArrowRight } from '@lucide/vue'
import { computed, ref, watch } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import StarterPicks from '@/components/home/StarterPicks.vue'
import ChipChoice from '@/components/ui/ChipChoice.vue'
import LoadState from '@/components/ui/LoadState.vue'
import { categoriesOf, useChannels, useTitle } from '@/composables/site'
import { stored } from '@/composables/stored'
import { useTaste } from '@/composables/taste'

useTitle(() => 'Welcome')
const route = useRoute()
const router = useRouter()
const query = useChannels()
const { data: channels } = query
const { query: tasteQuery, taste, tune } = useTaste()
const skipped = stored('welcome-skipped')

const categories = computed(() => categoriesOf(channels.value))
const pickingItems = computed(() => route.query.step === 'items' || !categories.value.length)
const interests = ref<string[]>([])
watch(
  () => !!taste.value,
  () => (interests.value = taste.value?.interests ?? []),
  { immediate: true },
)

function next(): void {
  if (String(interests.value) !== String(taste.value?.interests)) void tune({ interests: interests.value })
  void router.push({ query: { step: 'items' } })
}

function finish(): void {
  skipped.value = 'yes'
  void router.push('/')
}
</script>

<template>
  <LoadState v-if="!channels || !taste" :query="channels ? tasteQuery : query" />
  <div v-else class="stack loose">
    <div class="intro stack tight">
      <p v-if="categories.length" class="eyebrow">Step {{ pickingItems ? 2 : 1 }} of 2</p>
      <h1>{{ pickingItems ? 'Anything catch your eye?' : 'What are you into?' }}</h1>
      <p class="muted">
        {{
          pickingItems
            ? 'Pick a few, and they become your first favourites.'
            : 'Pick a few. You can change them at any time.'
        }}
      </p>
    </div>
    <StarterPicks v-if="pickingItems" :channels="channels.map(({ name }) => name)" />
    <ChipChoice v-else v-model="interests" class="interests" label="Interests" :options="categories" :first="24" />
    <div class="onward cluster">
      <button v-if="pickingItems" class="button primary" @click="finish">
        Show my home page<ArrowRight :size="17" />
      </button>
      <template v-else>
        <button class="button quiet" @click="finish">Skip</button>
        <button class="button primary" @click="next">Next<ArrowRight :size="17" /></button>
      </template>
    </div>
  </div>
</template>

<style scoped>
.intro {
  text-align: center;
}
.interests {
  justify-content: center;
  gap: 0.65rem;
  max-width: 46rem;
  margin-inline: auto;
}
.interests :deep(.chip) {
  padding: 0.65rem 1.2rem;
  font-size: 1rem;
}
.onward {
  position: sticky;
  z-index: 2;
  bottom: 0;
  justify-content: center;
  margin-inline: calc(-1 * var(--gutter));
  padding-block: 1.5rem 1rem;
  background: linear-gradient(transparent, var(--paper) 35%);
}
</style>
