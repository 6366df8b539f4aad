<script setup lang="ts">
import { age } from '@/text/format'
import { usePaged } from '../paging'
import { useParam } from '../params'
import DataTable from '../parts/DataTable.vue'
import PagedRows from '../parts/PagedRows.vue'
import SearchField from '../parts/SearchField.vue'
import type { User } from '../shapes'
import { label, number } from '../words'
import UserName from './UserName.vue'

const { kind } = defineProps<{ kind: string }>()
const q = useParam('q')
const paged = usePaged<User>('users/', () => ({ q: q.value, kind }))
</script>

<template>
  <div class="toolbar"><SearchField v-model="q" label="Search by id, name or email" /></div>
  <div class="panel">
    <PagedRows v-slot="{ rows }" :paged empty="No users match.">
      <DataTable label="Users" :heads="['User', 'Access', '>Events', '>Last active']">
        <tr v-for="user in rows" :key="user.key">
          <td class="wide"><UserName :user /></td>
          <td>
            <span v-if="!user.account" class="fine nowrap">No account</span>
            <span v-else-if="!user.account.active" class="tag bad">Deactivated</span>
            <span v-else class="tag" :class="{ good: user.account.role }">{{
              label(user.account.role ?? 'member')
            }}</span>
          </td>
          <td class="figure">{{ number(user.events) }}</td>
          <td class="figure">{{ age(user.last_active) || '–' }}</td>
        </tr>
      </DataTable>
    </PagedRows>
  </div>
</template>
