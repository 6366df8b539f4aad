<script setup lang="ts">
import { Plus } from '@lucide/vue'
import { ref } from 'vue'
import FormField from '@/components/ui/FormField.vue'
import { usePaged } from '../paging'
import ConsolePage from '../parts/ConsolePage.vue'
import DataTable from '../parts/DataTable.vue'
import FormDialog from '../parts/FormDialog.vue'
import PagedRows from '../parts/PagedRows.vue'
import SelectField from '../parts/SelectField.vue'
import { send } from '../request'
import { label, when } from '../words'

type Key = { id: number; name: string; scope: string; hint: string; created_at: string }

const SCOPES = {
  read: 'Read: gets lists and records',
  write: 'Write: sends records',
  server: 'Server: the whole REST API',
  public: 'Public: safe in a browser, acts as one visitor',
}

const paged = usePaged<Key>('keys/')
const form = ref<{ name: string; scope: string }>()
const secret = ref('')
const revoking = ref<Key>()

async function create(): Promise<void> {
  secret.value = (await send<{ secret: string }>('POST', 'keys/', form.value)).secret
}
</script>

<template>
  <ConsolePage title="API keys" about="For other programs. No key opens the console.">
    <template #actions>
      <a class="button quiet" href="/api/docs/">API reference</a>
      <button class="button primary" @click="form = { name: '', scope: 'read' }"><Plus :size="17" />Create key</button>
    </template>
    <div v-if="secret" class="notice stack tight" role="status">
      <p class="strong">Copy this key now. It is not stored, so it cannot be shown again.</p>
      <input
        class="input"
        aria-label="New key"
        readonly
        :value="secret"
        @focus="($event.target as HTMLInputElement).select()"
      />
    </div>
    <div class="panel">
      <PagedRows v-slot="{ rows }" :paged empty="There are no keys yet.">
        <DataTable label="Keys" :heads="['Name', 'Scope', 'Starts with', 'Created', '~Actions']">
          <tr v-for="key in rows" :key="key.id">
            <td class="strong wide">{{ key.name }}</td>
            <td>
              <span class="tag">{{ label(key.scope) }}</span>
            </td>
            <td class="nowrap">
              <code>{{ key.hint }}…</code>
            </td>
            <td class="nowrap">{{ when(key.created_at) }}</td>
            <td class="figure"><button class="button slim" @click="revoking = key">Revoke</button></td>
          </tr>
        </DataTable>
      </PagedRows>
    </div>
    <FormDialog v-if="form" title="Create key" action="Create" :send="create" @close="form = undefined">
      <FormField v-model="form.name" name="name" label="Name" hint="Of the program that will use it." required />
      <SelectField v-model="form.scope" label="Scope" :options="Object.entries(SCOPES)" />
    </FormDialog>
    <FormDialog
      v-if="revoking"
      :title="`Revoke ${revoking.name}?`"
      action="Revoke key"
      :send="() => send('DELETE', `keys/${revoking?.id}/`)"
      danger
      @close="revoking = undefined"
    >
      <p>Any program that uses it is refused from its next request.</p>
    </FormDialog>
  </ConsolePage>
</template>
