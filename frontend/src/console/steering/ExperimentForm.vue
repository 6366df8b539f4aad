<script setup lang="ts">
import { computed, reactive } from 'vue'
import ApiForm from '@/components/ui/ApiForm.vue'
import FormField from '@/components/ui/FormField.vue'
import SelectField from '../parts/SelectField.vue'
import TitledPanel from '../parts/TitledPanel.vue'
import { send, useData } from '../request'
import type { Models } from '../shapes'
import { number, when } from '../words'
import { detectable, GOALS } from './trials'

const emit = defineEmits<{ done: [] }>()
const { data } = useData<Models>('models/')
const rankers = computed(() => [
  ['', 'The active model'] as const,
  ['popular', 'The most popular items'] as const,
  ...(data.value?.versions ?? []).map(
    ({ id, created_at }) => [String(id), `Version ${id}, ${when(created_at)}`] as const,
  ),
])

const form = reactive({ name: '', goal: 'clicked', users: '1000', hours: '24' })
const arms = reactive([0, 1].map(() => ({ ranker: '', novelty: '', rules: 'on' })))
const power = computed(() =>
  Number(form.users) >= 30 && form.goal !== 'events'
    ? `Enough to find a gap of ${number(detectable(Number(form.users)), 1)} points.`
    : undefined,
)

async function start(): Promise<void> {
  await send('POST', 'experiments/', {
    name: form.name,
    goal: form.goal,
    planned_users: Number(form.users),
    hours: Number(form.hours),
    arms: arms.map(({ ranker, novelty, rules }) => ({
      model: Number(ranker) || null,
      baseline: ranker === 'popular',
      novelty: novelty ? Number(novelty) : null,
      rules: rules === 'on',
    })),
  })
  emit('done')
}
</script>

<template>
  <TitledPanel title="New experiment" about="The goal and the sample cannot be changed once it has started.">
    <ApiForm :send="start" action="Start experiment">
      <FormField v-model="form.name" name="name" label="Name" required />
      <div class="halves">
        <fieldset v-for="(arm, side) in arms" :key="side" class="stack">
          <legend class="eyebrow">Arm {{ 'AB'[side] }}</legend>
          <SelectField v-model="arm.ranker" label="Lists from" :options="rankers" />
          <div class="halves fields">
            <FormField
              v-model="arm.novelty"
              name="novelty"
              label="Novelty, 0 to 1"
              type="number"
              min="0"
              max="1"
              step="any"
              placeholder="The default"
            />
            <SelectField
              v-model="arm.rules"
              label="Rules"
              :options="[
                ['on', 'All apply'],
                ['off', 'Only blocks'],
              ]"
            />
          </div>
        </fieldset>
      </div>
      <div class="halves fields">
        <SelectField v-model="form.goal" label="Goal" :options="Object.entries(GOALS)" />
        <FormField
          v-model="form.users"
          name="planned_users"
          label="Users in each arm"
          type="number"
          min="30"
          :hint="power"
          required
        />
        <FormField
          v-model="form.hours"
          name="hours"
          label="Hours to watch each user"
          type="number"
          step="any"
          hint="From their first list."
          required
        />
      </div>
      <template #beside><button class="button quiet" type="button" @click="emit('done')">Cancel</button></template>
    </ApiForm>
  </TitledPanel>
</template>

<style scoped>
fieldset {
  min-width: 0;
  margin: 0;
  padding: 0.75rem 1rem 1rem;
  border: 1px solid var(--line);
  border-radius: 10px;
}
legend {
  padding-inline: 0.4rem;
}
</style>
