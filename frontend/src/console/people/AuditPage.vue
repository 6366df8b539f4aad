<script setup lang="ts">
import { usePaged } from '../paging'
import { useParam } from '../params'
import ConsolePage from '../parts/ConsolePage.vue'
import DataTable from '../parts/DataTable.vue'
import PagedRows from '../parts/PagedRows.vue'
import SearchField from '../parts/SearchField.vue'
import { label, when } from '../words'

type Entry = { id: number; at: string; actor_name: string; action: string; subject: string; details: object }

const q = useParam('q')
const paged = usePaged<Entry>('audit/', () => ({ q: q.value }))

function written(value: unknown): string {
  if (Array.isArray(value)) return value.map(written).join(', ')
  return value && typeof value === 'object' ? JSON.stringify(value) : String(value ?? 'none')
}
const details = (entry: Entry) =>
  Object.entries(entry.details)
    .map(([name, value]) => `${label(name)}: ${written(value)}`)
    .join(' · ')
</script>

<template>
  <ConsolePage
    title="Audit log"
    about="Every change made in the console. Users are named by number, so that erasing one leaves nothing here."
  >
    <div class="toolbar"><SearchField v-model="q" label="Search the log" /></div>
    <div class="panel">
      <PagedRows v-slot="{ rows }" :paged empty="No changes are logged.">
        <DataTable label="Changes" :heads="['When', 'Who', 'What', 'To']">
          <tr v-for="entry in rows" :key="entry.id">
            <td class="nowrap fine">{{ when(entry.at) }}</td>
            <td class="nowrap">{{ entry.actor_name }}</td>
            <td class="strong nowrap">{{ entry.action }}</td>
            <td class="wide">
              <RouterLink
                v-if="/^user \d+$/.test(entry.subject)"
                class="link"
                :to="{ path: '/console/users', query: { id: entry.subject.slice(5) } }"
                >{{ entry.subject }}</RouterLink
              >
              <span v-else class="clamp">{{ entry.subject }}</span>
              <span class="fine clamp">{{ details(entry) }}</span>
            </td>
          </tr>
        </DataTable>
      </PagedRows>
    </div>
  </ConsolePage>
</template>
