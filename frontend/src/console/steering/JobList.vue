<script setup lang="ts">
import { watch } from 'vue'
import { usePaged } from '../paging'
import DataTable from '../parts/DataTable.vue'
import PagedRows from '../parts/PagedRows.vue'
import TitledPanel from '../parts/TitledPanel.vue'
import { label, number, when } from '../words'

export interface Job {
  id: number
  status: 'queued' | 'running' | 'done' | 'failed' | 'cancelled'
  cause: string
  stage: string
  progress: number
  error?: string
  created_at: string
  started_at: string | null
  finished_at: string | null
}

/** `stamp` changes when the latest job does. */
const { stamp } = defineProps<{ stamp: string }>()
const paged = usePaged<Job>('training/', undefined, { size: 8 })
watch(
  () => stamp,
  () => paged.query.refetch(),
)

const took = ({ started_at, finished_at }: Job) =>
  started_at && finished_at ? `${number((Date.parse(finished_at) - Date.parse(started_at)) / 1000)} s` : '–'
</script>

<template>
  <TitledPanel title="Training runs">
    <PagedRows v-slot="{ rows }" :paged empty="Nothing has run yet.">
      <DataTable label="All runs" :heads="['Asked', 'Why, and what came of it', '>Took', '>State']">
        <tr v-for="job in rows" :key="job.id">
          <td class="nowrap">{{ when(job.created_at) }}</td>
          <td class="wide">
            {{ job.cause }}
            <div class="fine">{{ job.error || job.stage }}</div>
          </td>
          <td class="figure">{{ took(job) }}</td>
          <td class="figure">
            <span class="tag" :class="{ good: job.status === 'done', bad: job.status === 'failed' }">{{
              label(job.status)
            }}</span>
          </td>
        </tr>
      </DataTable>
    </PagedRows>
  </TitledPanel>
</template>
