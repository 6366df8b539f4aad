<script setup lang="ts">
import { usePaged } from '../paging'
import DataTable from '../parts/DataTable.vue'
import PagedRows from '../parts/PagedRows.vue'
import TitledPanel from '../parts/TitledPanel.vue'
import { label, when } from '../words'

type Event = { key: number; title: string; kind: string; value: number | null; text: string; time: string | null }

const { id } = defineProps<{ id: number }>()
const paged = usePaged<Event>(`users/${id}/history/`, undefined, { size: 10 })
</script>

<template>
  <TitledPanel title="History">
    <PagedRows v-slot="{ rows }" :paged empty="They have done nothing yet.">
      <DataTable label="Events" :heads="['Item', 'Event', '>When']">
        <tr v-for="event in rows" :key="event.key">
          <td class="wide">
            {{ event.title }}<span v-if="event.text" class="fine clamp">{{ event.text }}</span>
          </td>
          <td>
            <span class="tag">{{ event.kind === 'rating' ? `${event.value} ★` : label(event.kind) }}</span>
          </td>
          <td class="figure">{{ when(event.time) }}</td>
        </tr>
      </DataTable>
    </PagedRows>
  </TitledPanel>
</template>
