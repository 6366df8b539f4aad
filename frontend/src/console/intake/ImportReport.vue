<script setup lang="ts">
import { Download } from '@lucide/vue'
import { computed, useTemplateRef, watch } from 'vue'
import DataTable from '../parts/DataTable.vue'
import StatRow from '../parts/StatRow.vue'
import TitledPanel from '../parts/TitledPanel.vue'
import { address } from '../request'
import { label, number } from '../words'
import { isRunning, type Upload } from './uploads'

const { upload } = defineProps<{ upload: Upload }>()
const report = computed(() => upload.report)
const stats = computed(() => {
  const { good = 0, rejected = 0, stored } = report.value ?? {}
  const counts = Object.entries({ ...(stored ?? { good }), rejected })
  return Object.fromEntries(counts.map(([name, rows]) => [label(name), number(rows)]))
})

// It is below the form, and may be out of sight.
const panel = useTemplateRef('panel')
watch([panel, () => upload.job?.status], () => panel.value?.scrollIntoView({ block: 'nearest' }), { flush: 'post' })
</script>

<template>
  <div ref="panel" class="stack">
    <div v-if="isRunning(upload)" class="panel stack tight" role="status">
      <p class="strong">{{ upload.job?.stage || 'Starting' }}…</p>
      <progress :value="upload.job?.progress" aria-label="Progress" />
      <p class="fine">You can leave this page.</p>
    </div>
    <p v-else-if="!report" class="notice bad" role="alert">{{ upload.job?.error || 'It was cancelled.' }}</p>
    <template v-else>
      <p class="notice" role="status">
        {{ report.stored ? `Imported as ${upload.choices.table}.` : 'Checked. Nothing was stored.' }}
        {{ report.notes.join(' ') }}
      </p>
      <StatRow :stats />
      <TitledPanel v-if="report.rejected" title="Rejected rows">
        <template #tools>
          <a class="button slim" :href="address(`uploads/${upload.id}/rejects/`)"><Download :size="15" />Save as CSV</a>
        </template>
        <DataTable label="Reasons" :heads="['Why', 'Rows', '>Count']">
          <tr v-for="{ message, count, rows } in report.reasons" :key="message">
            <td class="wide">{{ message }}</td>
            <td>{{ rows.join(', ') }}{{ count > rows.length ? ', …' : '' }}</td>
            <td class="figure">{{ number(count) }}</td>
          </tr>
        </DataTable>
      </TitledPanel>
    </template>
  </div>
</template>
