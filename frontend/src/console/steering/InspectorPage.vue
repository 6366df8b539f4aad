<script setup lang="ts">
import { ScanSearch } from '@lucide/vue'
import { reactive, watch } from 'vue'
import EmptyState from '@/components/ui/EmptyState.vue'
import LoadState from '@/components/ui/LoadState.vue'
import { useParam, useSetParams } from '../params'
import ChannelField from '../parts/ChannelField.vue'
import ConsolePage from '../parts/ConsolePage.vue'
import SuggestField from '../parts/SuggestField.vue'
import { useData } from '../request'
import InspectionReport, { type Inspection } from './InspectionReport.vue'

const [user, item, channel] = [useParam('user'), useParam('item_id'), useParam('channel')]
const asked = () => ({ user: user.value, item_id: item.value, channel: channel.value })
const form = reactive(asked())
watch(asked, (now) => Object.assign(form, now))
const set = useSetParams()
const query = useData<Inspection>('inspector/', asked, { enabled: () => !!item.value })
const { data, error } = query
</script>

<template>
  <ConsolePage title="Inspector" about="Why an item is, or is not, in a user's list right now.">
    <form class="panel halves fields" @submit.prevent="set(form)">
      <SuggestField v-model="form.user" of="users" name="user" label="User" placeholder="A new visitor" />
      <SuggestField
        v-model="form.item_id"
        of="items"
        name="item_id"
        label="Item"
        placeholder="Search by title or id"
        required
      />
      <ChannelField v-model="form.channel" />
      <button class="button primary">Inspect</button>
    </form>
    <EmptyState v-if="!item" :icon="ScanSearch" title="Choose a user and an item">
      You will see which sources found it, what removed it, and what made its score.
    </EmptyState>
    <p v-else-if="error" class="notice bad" role="alert">{{ error.message }}</p>
    <InspectionReport v-else-if="data" :found="data" />
    <LoadState v-else :query />
  </ConsolePage>
</template>

<style scoped>
form {
  align-items: end;
}
</style>
