<script setup lang="ts">
import { Plus } from '@lucide/vue'
import { computed, ref } from 'vue'
import TabLinks from '@/components/ui/TabLinks.vue'
import { useParam } from '../params'
import ConsolePage from '../parts/ConsolePage.vue'
import { useData, type Page } from '../request'
import LookalikeList from './LookalikeList.vue'
import UserDialog from './UserDialog.vue'
import UserPage from './UserPage.vue'
import UserTable from './UserTable.vue'

const [id, kind] = [useParam('id'), useParam('kind')]
const adding = ref(false)
const { data: flagged } = useData<Page<unknown>>('lookalikes/', () => ({ limit: 1 }))
const tabs = computed(() =>
  Object.entries({
    '': 'Everyone',
    members: 'Members',
    staff: 'Staff',
    deactivated: 'Deactivated',
    others: 'Without an account',
    flagged: `Near-identical${flagged.value?.count ? ` (${flagged.value.count})` : ''}`,
  }).map(([value, label]) => ({ label, to: { query: { kind: value || undefined } }, current: kind.value === value })),
)
</script>

<template>
  <UserPage v-if="id" :id="Number(id)" />
  <ConsolePage v-else title="Users" about="Members, visitors, and the users that your own systems send.">
    <template #actions
      ><button class="button primary" @click="adding = true"><Plus :size="17" />Add user</button></template
    >
    <TabLinks label="Kinds of user" :tabs />
    <LookalikeList v-if="kind === 'flagged'" />
    <UserTable v-else :kind />
    <UserDialog v-if="adding" @close="adding = false" />
  </ConsolePage>
</template>
