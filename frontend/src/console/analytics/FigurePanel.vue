<script setup lang="ts">
import { Download, Table2 } from '@lucide/vue'
import { computed, inject, ref } from 'vue'
import DataTable from '../parts/DataTable.vue'
import TitledPanel from '../parts/TitledPanel.vue'
import { label } from '../words'
import type { Cell, Figure } from './figures'

/** A chart, with its numbers as a table and as CSV. `empty` holds the words to show in its place, if any. */
const { figure } = defineProps<{
  name: string
  figure: Figure
  title: string
  about?: string
  empty?: string | false
}>()

const csv = inject<(name: string) => string>('csv')
const asTable = ref(false)
const heads = computed(() =>
  figure.columns.map(
    (name, place) => (figure.rows.some((row) => typeof row[place] === 'number') ? '>' : '') + label(name),
  ),
)
const written = (cell: Cell) => (Array.isArray(cell) ? cell.join(', ') : (cell?.toLocaleString() ?? '–'))
</script>

<template>
  <TitledPanel :title :about>
    <template v-if="!empty" #tools>
      <button
        class="icon-button"
        :aria-label="`${title} as a table`"
        title="Show as a table"
        :aria-pressed="asTable"
        @click="asTable = !asTable"
      >
        <Table2 :size="17" />
      </button>
      <a class="icon-button" :href="csv?.(name)" download :aria-label="`Download ${title} as CSV`" title="Download CSV"
        ><Download :size="17"
      /></a>
    </template>
    <p v-if="empty" class="nothing">{{ empty }}</p>
    <DataTable v-else-if="asTable" class="numbers" :label="`${title}, in numbers`" :heads>
      <tr v-for="(row, index) in figure.rows" :key="index">
        <td v-for="(cell, place) in row" :key="place" :class="{ figure: heads[place]?.[0] === '>' }">
          {{ written(cell) }}
        </td>
      </tr>
    </DataTable>
    <slot v-else />
  </TitledPanel>
</template>

<style scoped>
.numbers {
  max-height: 22rem;
}
</style>
