<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import FormField from '@/components/ui/FormField.vue'
import LoadState from '@/components/ui/LoadState.vue'
import { count } from '@/text/format'
import { useParam } from '../params'
import ConsolePage from '../parts/ConsolePage.vue'
import DataTable from '../parts/DataTable.vue'
import FormDialog from '../parts/FormDialog.vue'
import TitledPanel from '../parts/TitledPanel.vue'
import { useRole } from '../registry'
import { act, send, useData, type Page } from '../request'
import type { Models, Version } from '../shapes'
import { number, percent, when } from '../words'
import JobList, { type Job } from './JobList.vue'
import VersionReport from './VersionReport.vue'

const role = useRole()
const mayChange = computed(() => role.data.value?.role === 'administrator')
const query = useData<Models>('models/')
const { data } = query

const isOpen = (job?: Job) => job?.status === 'queued' || job?.status === 'running'
const latest = useData<Page<Job>>('training/', () => ({ limit: 1 }), {
  every: (page) => (isOpen(page?.results[0]) ? 1000 : 5000),
})
const job = computed(() => latest.data.value?.results[0])
const stamp = computed(() => `${job.value?.id} ${job.value?.status}`)
watch(stamp, () => query.refetch())

const chosen = useParam('version')
const shown = computed(() => {
  const versions = data.value?.versions ?? []
  return versions.find(({ id }) => id === Number(chosen.value || data.value?.active)) ?? versions[0]
})
const hours = ref<string>()
const schedule = computed(() => {
  if (!data.value) return undefined
  const every = data.value.train_every_hours
  return every
    ? `A new model is trained every ${count(every, 'hour')}, or sooner when much is new.`
    : 'A new model is trained only when asked.'
})

const ndcg = ({ report }: Version, method = 'served') => report.lists?.methods[method]?.ndcg?.mean.toFixed(3) ?? '–'
const train = () => act('Training is queued.', () => send('POST', 'training/'))
const cancel = () => act('Training is cancelled.', () => send('POST', `training/${job.value?.id}/cancel/`))

function activate({ id }: Version) {
  const before = data.value?.active
  const to = (key: number) => () => send('POST', `models/${key}/activate/`)
  return act(`Version ${id} serves the lists, until the next training.`, to(id), before ? to(before) : undefined)
}
</script>

<template>
  <ConsolePage title="Models" :about="schedule">
    <template v-if="mayChange" #actions>
      <button class="button" @click="hours = String(data?.train_every_hours ?? '')">Schedule</button>
      <button class="button primary" :disabled="isOpen(job)" @click="train">Train now</button>
    </template>
    <TitledPanel v-if="job && isOpen(job)" title="Training" :about="job.cause">
      <template #tools><button v-if="mayChange" class="button slim" @click="cancel">Cancel training</button></template>
      <progress :value="job.progress" aria-label="Progress" />
      <p class="cluster apart small">
        <span>{{ job.stage || (job.status === 'queued' ? 'Waiting for a worker' : 'Starting') }}</span>{{
          percent(job.progress, 0)
        }}
      </p>
    </TitledPanel>
    <p v-else-if="job?.status === 'failed'" class="notice bad" role="alert">
      The last training failed. {{ job.error }}
    </p>
    <TitledPanel title="Versions">
      <LoadState v-if="!data" :query />
      <p v-else-if="!data.versions.length" class="nothing">
        No model has been trained yet. Until one is, lists follow what is trending.
      </p>
      <DataTable
        v-else
        label="All versions"
        :heads="['Version', 'Trained', '>Events', '>NDCG@10', '>Best baseline', '~State']"
      >
        <tr v-for="version in data.versions" :key="version.id">
          <td class="nowrap">
            <RouterLink :class="version === shown ? 'strong' : 'link'" :to="{ query: { version: version.id } }"
              >Version {{ version.id }}</RouterLink
            >
          </td>
          <td class="nowrap">{{ when(version.created_at) }}</td>
          <td class="figure">{{ number(version.events) }}</td>
          <td class="figure strong">{{ ndcg(version) }}</td>
          <td class="figure">{{ ndcg(version, version.report.lists?.baseline ?? 'popular') }}</td>
          <td class="figure">
            <span v-if="version.id === data.active" class="tag good">Active</span>
            <button v-else-if="mayChange" class="button slim" @click="activate(version)">
              {{ version.id < (data.active ?? 0) ? 'Roll back' : 'Activate' }}
            </button>
          </td>
        </tr>
      </DataTable>
    </TitledPanel>
    <VersionReport v-if="shown" :version="shown" />
    <JobList :stamp />
    <FormDialog
      v-if="hours !== undefined"
      title="Schedule"
      action="Save"
      :send="() => send('PATCH', 'models/', { train_every_hours: hours ? Number(hours) : null })"
      @close="hours = undefined"
    >
      <FormField
        v-model="hours"
        name="train_every_hours"
        label="Hours between trainings"
        type="number"
        step="any"
        hint="Leave it empty to train only when asked, which also keeps a rolled-back version active."
      />
    </FormDialog>
  </ConsolePage>
</template>
