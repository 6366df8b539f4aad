<script setup lang="ts">
import { Plus } from '@lucide/vue'
import { ref } from 'vue'
import { usePaged } from '../paging'
import ConsolePage from '../parts/ConsolePage.vue'
import DataTable from '../parts/DataTable.vue'
import FormDialog from '../parts/FormDialog.vue'
import PagedRows from '../parts/PagedRows.vue'
import { send } from '../request'
import type { Rule } from '../shapes'
import { label, number, when } from '../words'
import RuleForm from './RuleForm.vue'
import RulePreview from './RulePreview.vue'

const paged = usePaged<Rule>('rules/')
const editing = ref<Rule | 'new'>()
const draft = ref<object>()
const deleting = ref<Rule>()

const target = (rule: Rule) =>
  rule.title ||
  rule.item_id ||
  [rule.category && `Category ${rule.category}`, rule.channel && `Channel ${rule.channel}`].filter(Boolean).join(' · ')
const dates = ({ starts_at, ends_at }: Rule) =>
  [starts_at && `From ${when(starts_at)}`, ends_at && `Until ${when(ends_at)}`].filter(Boolean).join('\n') || 'Always'
</script>

<template>
  <ConsolePage title="Rules" about="Your say in the lists. A rule holds from the next request, with no training.">
    <template #actions>
      <button v-if="!editing" class="button primary" @click="editing = 'new'"><Plus :size="17" />Add rule</button>
    </template>
    <RuleForm
      v-if="editing"
      :rule="editing === 'new' ? undefined : editing"
      @draft="draft = $event"
      @done="editing = draft = undefined"
    />
    <div v-else class="panel">
      <PagedRows v-slot="{ rows }" :paged empty="There are no rules. Add one to pin, boost, bury or block.">
        <DataTable label="Rules" :heads="['Action', 'What', 'When', '>Items', 'State', '~Actions']">
          <tr v-for="rule in rows" :key="rule.key">
            <td>
              <span class="tag" :class="['pin', 'boost'].includes(rule.action) ? 'good' : 'bad'">{{
                label(rule.action)
              }}</span>
            </td>
            <td class="wide">
              <span class="strong">{{ target(rule) }}</span>
              <div class="fine">{{ rule.note }}</div>
            </td>
            <td class="fine dates">{{ dates(rule) }}</td>
            <td class="figure">{{ number(rule.items) }}</td>
            <td class="nowrap">{{ label(rule.state) }}</td>
            <td class="figure">
              <button class="button slim quiet" @click="deleting = rule">Delete</button>
              <button class="button slim" @click="editing = rule">Edit</button>
            </td>
          </tr>
        </DataTable>
      </PagedRows>
    </div>
    <RulePreview :draft :replaces="typeof editing === 'object' ? editing.key : undefined" />
    <FormDialog
      v-if="deleting"
      title="Delete this rule?"
      action="Delete rule"
      :send="() => send('DELETE', `rules/${deleting?.key}/`)"
      danger
      @close="deleting = undefined"
    >
      <p>{{ label(deleting.action) }}: {{ target(deleting) }}</p>
    </FormDialog>
  </ConsolePage>
</template>

<style scoped>
.dates {
  white-space: pre;
}
</style>
