<script setup lang="ts">
import { computed, onUnmounted, ref, useId, watch } from 'vue'
import FormField from '@/components/ui/FormField.vue'
import { useRole } from '../registry'
import { useData, type Page } from '../request'
import type { Item, User } from '../shapes'

/** A field for an id or a name, which offers matches as one types. */
const { of } = defineProps<{
  of: 'items' | 'users' | 'categories'
  name: string
  label: string
  hint?: string
  placeholder?: string
  required?: boolean
}>()
const value = defineModel<string>({ required: true })

const asked = ref<string>()
let timer: ReturnType<typeof setTimeout> | undefined
watch(value, () => {
  clearTimeout(timer)
  timer = setTimeout(() => (asked.value = value.value.slice(0, 200)), 250)
})
onUnmounted(() => clearTimeout(timer))

const role = useRole()
const { data } = useData<Page<Item | User | { name: string }>>(`${of}/`, () => ({ q: asked.value, limit: 10 }), {
  enabled: () => asked.value !== undefined && (of !== 'users' || role.data.value?.role === 'administrator'),
})
const matches = computed(() =>
  (data.value?.results ?? []).map((row) => {
    if ('item_id' in row) return [row.item_id, row.title]
    return 'user_id' in row ? [row.account?.username ?? row.user_id, row.account?.name] : [row.name]
  }),
)
const list = useId()
</script>

<template>
  <div>
    <FormField
      v-model="value"
      :name
      :label
      :hint
      :placeholder
      :required
      :list
      autocomplete="off"
      @focus="asked ??= value"
    />
    <datalist :id="list">
      <option v-for="[id, words] in matches" :key="id" :value="id">{{ words }}</option>
    </datalist>
  </div>
</template>
