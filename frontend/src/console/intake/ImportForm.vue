<script setup lang="ts">
import { keepPreviousData, useQuery } from '@tanstack/vue-query'
import { computed, onWatcherCleanup, reactive, ref, watch } from 'vue'
import FormField from '@/components/ui/FormField.vue'
import LoadState from '@/components/ui/LoadState.vue'
import { complain } from '@/composables/toasts'
import SelectField from '../parts/SelectField.vue'
import TitledPanel from '../parts/TitledPanel.vue'
import { address, call, send } from '../request'
import { label } from '../words'
import ColumnPreview from './ColumnPreview.vue'
import { firstChoices, isRunning, type Preview, type Upload } from './uploads'

const TABLES = ['events', 'items', 'users', 'follows'].map((name) => [name, label(name)] as const)
const LAYOUTS = { '': 'Find the header', movielens: 'MovieLens', taobao: 'Taobao', 'book-crossing': 'Book-Crossing' }
const RARE = [
  ['date_format', 'Date format', '--date-format: day-first, month-first, spreadsheet or %d/%m/%Y'],
  ['columns', 'Column names', '--columns, if there is no header: user_id,item_id,value'],
  ['encoding', 'Encoding', '--encoding, such as gb18030'],
  ['sheet', 'Sheet', '--sheet, of a workbook'],
] as const
const TYPING_MS = 300

const { upload } = defineProps<{ upload: Upload }>()
const choices = reactive(firstChoices(upload))
const kinds = computed({ get: () => choices.kind[0] ?? '', set: (text) => (choices.kind = text.trim() ? [text] : []) })
watch(
  () => choices.table,
  () => Object.assign(choices, { map: [], kind: [], rating_scale: '', channel: '' }),
)
watch([() => choices.layout, () => choices.columns, () => choices.sheet], () => (choices.map = []))

const settled = ref({ ...choices })
watch(choices, () => {
  const timer = setTimeout(() => (settled.value = { ...choices }), TYPING_MS)
  onWatcherCleanup(() => clearTimeout(timer))
})
const query = useQuery(() => ({
  queryKey: ['preview', upload.id, settled.value],
  queryFn: () => call<Preview>('POST', address(`uploads/${upload.id}/preview/`), settled.value),
  placeholderData: keepPreviousData,
}))
const preview = computed(() => query.data.value)
const stale = computed(() => query.isFetching.value || JSON.stringify(choices) !== JSON.stringify(settled.value))
const blocked = computed(() => stale.value || !preview.value || !!preview.value.problem || isRunning(upload))

function start(dry_run: boolean): void {
  send('POST', `uploads/${upload.id}/start/`, { ...choices, dry_run }).catch((error) => complain(error.message))
}
</script>

<template>
  <TitledPanel title="Columns" about="The first rows of the file. Say which field each column holds.">
    <div class="halves fields">
      <SelectField v-model="choices.table" label="The file holds" :options="TABLES" />
      <SelectField v-model="choices.layout" label="Layout" :options="Object.entries(LAYOUTS)" />
      <template v-if="choices.table === 'events'">
        <FormField v-model="kinds" name="kind" label="Kind" hint="--kind: purchase, or click=view,buy=purchase" />
        <FormField v-model="choices.rating_scale" name="scale" label="Rating scale" hint="--rating-scale: 1-10" />
      </template>
      <FormField
        v-if="choices.table === 'items'"
        v-model="choices.channel"
        name="channel"
        label="Channel"
        hint="For items that name none, such as shopping."
      />
    </div>
    <details>
      <summary class="link small">Dates, encoding and more</summary>
      <div class="halves fields">
        <FormField v-for="[name, words, hint] in RARE" :key="name" v-model="choices[name]" :name :label="words" :hint />
      </div>
    </details>
    <LoadState v-if="!preview" :query />
    <ColumnPreview v-else :preview :stale @mapped="choices.map = $event" />
    <div class="cluster apart">
      <label class="cluster small">
        <input v-model="choices.skip_bad_rows" type="checkbox" />Skip bad rows, and list them
      </label>
      <div class="cluster">
        <button class="button" :disabled="blocked" @click="start(true)">Check only</button>
        <button class="button primary" :disabled="blocked" @click="start(false)">Import</button>
      </div>
    </div>
  </TitledPanel>
</template>

<style scoped>
.fields {
  align-items: start;
}
summary {
  cursor: pointer;
}
details .fields {
  margin-top: 0.75rem;
}
</style>
