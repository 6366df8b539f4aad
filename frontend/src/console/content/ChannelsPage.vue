<script setup lang="ts">
import { Plus } from '@lucide/vue'
import { ref } from 'vue'
import FormField from '@/components/ui/FormField.vue'
import LoadState from '@/components/ui/LoadState.vue'
import { count } from '@/text/format'
import ConsolePage from '../parts/ConsolePage.vue'
import DataTable from '../parts/DataTable.vue'
import FormDialog from '../parts/FormDialog.vue'
import TitledPanel from '../parts/TitledPanel.vue'
import { send, useData } from '../request'
import type { Channel } from '../shapes'
import { number } from '../words'
import CategoryPanel from './CategoryPanel.vue'

const query = useData<Channel[]>('channels/')
const form = ref<{ name: string; days: string; fresh?: boolean }>()
const deleting = ref('')

function save() {
  const { name, days, fresh } = form.value ?? {}
  return send(fresh ? 'POST' : 'PATCH', 'channels/', { name, lifetime_days: days ? Number(days) : null })
}
</script>

<template>
  <ConsolePage title="Channels and categories" about="An item is in one channel, and in any number of categories.">
    <template #actions>
      <button class="button primary" @click="form = { name: '', days: '', fresh: true }">
        <Plus :size="17" />Add channel
      </button>
    </template>
    <TitledPanel title="Channels">
      <DataTable
        v-if="query.data.value"
        label="All channels"
        :heads="['Channel', 'Lifetime of an item', '>Items', '~Actions']"
      >
        <tr v-for="{ name, items, lifetime_days, standard } in query.data.value" :key="name">
          <td>
            <RouterLink class="strong" :to="{ path: '/console/items', query: { channel: name } }">{{
              name
            }}</RouterLink>
          </td>
          <td>{{ lifetime_days ? count(lifetime_days, 'day') : 'Unlimited' }}</td>
          <td class="figure">{{ number(items) }}</td>
          <td class="figure">
            <button v-if="!standard" class="button slim quiet" @click="deleting = name">Delete</button>
            <button class="button slim" @click="form = { name, days: String(lifetime_days ?? '') }">
              Set lifetime
            </button>
          </td>
        </tr>
      </DataTable>
      <LoadState v-else :query />
    </TitledPanel>
    <CategoryPanel />
    <FormDialog
      v-if="form"
      :title="form.fresh ? 'Add channel' : `Lifetime in ${form.name}`"
      action="Save"
      :send="save"
      @close="form = undefined"
    >
      <FormField v-if="form.fresh" v-model="form.name" name="name" label="Name" required />
      <FormField
        v-model="form.days"
        name="lifetime_days"
        label="Lifetime in days"
        type="number"
        step="any"
        hint="Dated items fade, and leave the lists once this much older than the channel's newest. Leave it empty for items that do not age."
      />
    </FormDialog>
    <FormDialog
      v-if="deleting"
      :title="`Delete ${deleting}?`"
      action="Delete channel"
      :send="() => send('DELETE', 'channels/', { name: deleting })"
      danger
      @close="deleting = ''"
    >
      <p>Only an empty channel can be deleted. Any rules about it go too.</p>
    </FormDialog>
  </ConsolePage>
</template>
