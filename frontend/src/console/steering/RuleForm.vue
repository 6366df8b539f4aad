<script setup lang="ts">
import { computed, onUnmounted, reactive, ref, watch } from 'vue'
import ApiForm from '@/components/ui/ApiForm.vue'
import FormField from '@/components/ui/FormField.vue'
import { tell } from '@/composables/toasts'
import ChannelField from '../parts/ChannelField.vue'
import SelectField from '../parts/SelectField.vue'
import SuggestField from '../parts/SuggestField.vue'
import TitledPanel from '../parts/TitledPanel.vue'
import { send } from '../request'
import type { Rule } from '../shapes'
import { fromField, toField } from '../words'

const ACTIONS = {
  pin: 'Pin: first in the list',
  boost: 'Boost: higher',
  bury: 'Bury: far lower',
  block: 'Block: never shown',
}

const { rule } = defineProps<{ rule?: Rule }>()
const emit = defineEmits<{ draft: [rule: object | undefined]; done: [] }>()

const about = ref(!rule || rule.item_id ? 'item' : 'group')
const { action = 'boost', item_id = '', category = '', channel = '', note = '' } = rule ?? {}
const form = reactive({
  action,
  item_id,
  category,
  channel,
  note,
  starts_at: toField(rule?.starts_at),
  ends_at: toField(rule?.ends_at),
})
const target = computed(() =>
  about.value === 'item' ? { item_id: form.item_id } : { category: form.category, channel: form.channel },
)
const draft = computed(() =>
  Object.values(target.value).some(Boolean) ? { action: form.action, ...target.value } : undefined,
)

let timer: ReturnType<typeof setTimeout> | undefined
watch(
  draft,
  () => {
    clearTimeout(timer)
    timer = setTimeout(() => emit('draft', draft.value), 400)
  },
  { immediate: true },
)
onUnmounted(() => clearTimeout(timer))

async function save(): Promise<void> {
  const dates = { starts_at: fromField(form.starts_at), ends_at: fromField(form.ends_at) }
  const body = { action: form.action, note: form.note, ...target.value, ...dates }
  await (rule ? send('PUT', `rules/${rule.key}/`, body) : send('POST', 'rules/', body))
  tell('The rule is saved.')
  emit('done')
}
</script>

<template>
  <TitledPanel
    :title="rule ? 'Edit rule' : 'New rule'"
    about="Pinning a category or a channel puts each user's best item of it first."
  >
    <ApiForm :send="save" action="Save rule">
      <div class="halves fields">
        <SelectField v-model="form.action" label="Action" :options="Object.entries(ACTIONS)" />
        <SelectField
          v-model="about"
          label="About"
          :options="[
            ['item', 'One item'],
            ['group', 'A category or channel'],
          ]"
        />
        <SuggestField
          v-if="about === 'item'"
          v-model="form.item_id"
          of="items"
          name="item_id"
          label="Item"
          placeholder="Search by title or id"
          required
        />
        <template v-else>
          <SuggestField v-model="form.category" of="categories" name="category" label="Category" placeholder="Any" />
          <ChannelField v-model="form.channel" none="Any" />
        </template>
      </div>
      <div class="halves dates">
        <FormField v-model="form.starts_at" name="starts_at" label="From" type="datetime-local" />
        <FormField v-model="form.ends_at" name="ends_at" label="Until" type="datetime-local" />
        <FormField v-model="form.note" name="note" label="Note" placeholder="Why, for your colleagues" />
      </div>
      <template #beside><button class="button quiet" type="button" @click="emit('done')">Cancel</button></template>
    </ApiForm>
  </TitledPanel>
</template>

<style scoped>
.dates {
  --least: 14rem;
}
</style>
