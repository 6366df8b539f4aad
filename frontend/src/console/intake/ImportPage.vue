<script setup lang="ts">
import { FileUp } from '@lucide/vue'
import { ref } from 'vue'
import { useRouter } from 'vue-router'
import FileButton from '@/components/ui/FileButton.vue'
import LoadState from '@/components/ui/LoadState.vue'
import { useParam } from '../params'
import ConsolePage from '../parts/ConsolePage.vue'
import DataTable from '../parts/DataTable.vue'
import TitledPanel from '../parts/TitledPanel.vue'
import { act, send, useData } from '../request'
import { label, when } from '../words'
import UploadPage from './UploadPage.vue'
import { isRunning, sendFile, type Upload } from './uploads'

const router = useRouter()
const chosen = useParam('upload')
const query = useData<{ results: Upload[] }>('uploads/', undefined, {
  enabled: () => !chosen.value,
  every: (data) => !!data?.results.some(isRunning) && 2000,
})
const sent = ref<number>()
const failure = ref('')

async function upload(file: File | undefined): Promise<void> {
  if (!file || sent.value !== undefined) return
  sent.value = 0
  failure.value = ''
  try {
    const { id } = await sendFile(file, (share) => (sent.value = share))
    await router.push({ query: { upload: id } })
  } catch (error) {
    failure.value = (error as Error).message
  } finally {
    sent.value = undefined
  }
}

function state({ job, report }: Upload): string {
  if (job?.status === 'done') return report?.stored ? 'Imported' : 'Checked'
  return job ? label(job.status) : 'Not imported'
}
</script>

<template>
  <UploadPage v-if="chosen" :id="Number(chosen) || 0" :key="chosen" />
  <ConsolePage v-else title="Import" about="Items, users, follows or events, from the files that you already have.">
    <div class="drop stack" @dragover.prevent @drop.prevent="upload($event.dataTransfer?.files[0])">
      <FileUp :size="32" :stroke-width="1.4" />
      <div class="stack tight">
        <p class="strong">Drop a file here</p>
        <p class="fine">CSV, TSV, JSON, JSON Lines, xlsx or Parquet, gzipped or not. You see a preview first.</p>
      </div>
      <FileButton class="primary" :busy="sent !== undefined" @chosen="upload">Choose a file</FileButton>
      <progress v-if="sent !== undefined" :value="sent" aria-label="Sending" />
      <p v-if="failure" class="notice bad" role="alert">{{ failure }}</p>
    </div>
    <TitledPanel title="Recent files" about="A file is deleted once it is imported, and its report after a week.">
      <LoadState v-if="!query.data.value" :query />
      <p v-else-if="!query.data.value.results.length" class="nothing">Nothing has been uploaded yet.</p>
      <DataTable v-else label="Files" :heads="['File', 'Sent', 'State', '~Actions']">
        <tr v-for="one in query.data.value.results" :key="one.id">
          <td class="wide">
            <RouterLink class="strong" :to="{ query: { upload: one.id } }">{{ one.name }}</RouterLink>
            <div v-if="one.job?.status === 'done'" class="fine">{{ one.job.stage }}</div>
          </td>
          <td class="nowrap">{{ when(one.created_at) }}</td>
          <td>
            <span class="tag" :class="{ good: one.report?.stored, bad: one.job?.error }">{{ state(one) }}</span>
          </td>
          <td class="figure">
            <button
              v-if="!isRunning(one)"
              class="button slim"
              @click="act('Removed. Imported records stay.', () => send('DELETE', `uploads/${one.id}/`))"
            >
              Remove
            </button>
          </td>
        </tr>
      </DataTable>
    </TitledPanel>
  </ConsolePage>
</template>

<style scoped>
.drop {
  justify-items: center;
  padding: 2.5rem 1.5rem;
  border: 1.5px dashed var(--edge);
  border-radius: 16px;
  text-align: center;
}
.drop > svg {
  color: var(--accent);
}
</style>
