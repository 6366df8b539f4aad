<script setup lang="ts">
import { ref } from 'vue'
import { count } from '@/text/format'
import { usePaged } from '../paging'
import { useParam } from '../params'
import DataTable from '../parts/DataTable.vue'
import FormDialog from '../parts/FormDialog.vue'
import PagedRows from '../parts/PagedRows.vue'
import SearchField from '../parts/SearchField.vue'
import SuggestField from '../parts/SuggestField.vue'
import TitledPanel from '../parts/TitledPanel.vue'
import { send } from '../request'
import { number } from '../words'

type Category = { name: string; items: number }

const q = useParam('q')
const paged = usePaged<Category>('categories/', () => ({ q: q.value }), { size: 15 })
const renaming = ref<{ name: string; new_name: string }>()
const removing = ref<Category>()
</script>

<template>
  <TitledPanel
    title="Categories"
    about="A category exists while an item has it. Add one on an item, or to many at once."
  >
    <div class="toolbar"><SearchField v-model="q" label="Search categories" /></div>
    <PagedRows v-slot="{ rows }" :paged empty="No categories.">
      <DataTable label="All categories" :heads="['Category', '>Items', '~Actions']">
        <tr v-for="row in rows" :key="row.name">
          <td>
            <RouterLink class="strong" :to="{ path: '/console/items', query: { category: row.name } }">{{
              row.name
            }}</RouterLink>
          </td>
          <td class="figure">{{ number(row.items) }}</td>
          <td class="figure">
            <button class="button slim quiet" @click="removing = row">Remove</button>
            <button class="button slim" @click="renaming = { name: row.name, new_name: row.name }">Rename</button>
          </td>
        </tr>
      </DataTable>
    </PagedRows>
    <FormDialog
      v-if="renaming"
      :title="`Rename ${renaming.name}`"
      action="Rename category"
      :send="() => send('PATCH', 'categories/', renaming)"
      @close="renaming = undefined"
    >
      <SuggestField
        v-model="renaming.new_name"
        of="categories"
        name="new_name"
        label="New name"
        hint="Giving it another category's name merges the two. Its rules follow it."
        required
      />
    </FormDialog>
    <FormDialog
      v-if="removing"
      :title="`Remove ${removing.name}?`"
      action="Remove category"
      :send="() => send('DELETE', 'categories/', removing)"
      danger
      @close="removing = undefined"
    >
      <p>
        It is taken off {{ count(removing.items, 'item') }}. The items stay, and rules about the category no longer
        apply to them.
      </p>
    </FormDialog>
  </TitledPanel>
</template>
