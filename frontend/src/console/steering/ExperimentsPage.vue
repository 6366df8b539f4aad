<script setup lang="ts">
import { FlaskConical, Plus } from '@lucide/vue'
import { computed, ref } from 'vue'
import EmptyState from '@/components/ui/EmptyState.vue'
import { usePaged } from '../paging'
import ConsolePage from '../parts/ConsolePage.vue'
import PagedRows from '../parts/PagedRows.vue'
import { useRole } from '../registry'
import type { Experiment } from '../shapes'
import ExperimentCard from './ExperimentCard.vue'
import ExperimentForm from './ExperimentForm.vue'

const role = useRole()
const mayChange = computed(() => role.data.value?.role === 'administrator')
const paged = usePaged<Experiment>('experiments/', undefined, { size: 3, every: () => 15_000 })
const running = computed(() => paged.query.data.value?.results.some((one) => one.running))
const adding = ref(false)
</script>

<template>
  <ConsolePage
    title="Experiments"
    about="Users are split between two settings, and each stays on one side. One experiment runs at a time."
  >
    <template #actions>
      <button v-if="mayChange && !adding" class="button primary" :disabled="running" @click="adding = true">
        <Plus :size="17" />New experiment
      </button>
    </template>
    <ExperimentForm v-if="adding" @done="adding = false" />
    <EmptyState v-else-if="paged.query.data.value?.count === 0" :icon="FlaskConical" title="No experiments yet">
      Compare two model versions, two levels of novelty, lists with and without your rules, or the model against the
      most popular items.
    </EmptyState>
    <PagedRows v-else v-slot="{ rows }" :paged empty="">
      <ExperimentCard v-for="experiment in rows" :key="experiment.key" :experiment :may-change />
    </PagedRows>
  </ConsolePage>
</template>
