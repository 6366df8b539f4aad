<script setup lang="ts">
import { ref } from 'vue'
import { tell } from '@/composables/toasts'
import { count } from '@/text/format'
import ChannelField from '../parts/ChannelField.vue'
import FormDialog from '../parts/FormDialog.vue'
import SuggestField from '../parts/SuggestField.vue'
import { act, send } from '../request'
import type { Item } from '../shapes'
import DeleteItems from './DeleteItems.vue'

const TITLES = { move: 'Move to a channel', tag: 'Add a category', untag: 'Remove a category' }

const { items } = defineProps<{ items: Item[] }>()
const emit = defineEmits<{ done: [] }>()
const asking = ref<keyof typeof TITLES | 'delete'>()
const value = ref('')

const apply = (action: string, to: Item[]) =>
  send('POST', 'items/bulk/', { action, keys: to.map(({ key }) => key), value: value.value })

async function setHidden(hidden: boolean): Promise<void> {
  const [action, opposite] = hidden ? ['hide', 'show'] : ['show', 'hide']
  const changed = items.filter((item) => item.hidden !== hidden)
  const undo = changed.length ? () => apply(opposite, changed) : undefined
  await act(`${count(items.length, 'item')} ${hidden ? 'hidden' : 'shown'}.`, () => apply(action, items), undo)
  emit('done')
}

async function change(): Promise<void> {
  await apply(asking.value ?? '', items)
  tell(`${count(items.length, 'item')} changed.`)
  emit('done')
}
</script>

<template>
  <div class="bar cluster" role="group" aria-label="Selected items">
    <strong>{{ items.length }} selected</strong>
    <button class="button slim" @click="setHidden(true)">Hide</button>
    <button class="button slim" @click="setHidden(false)">Show</button>
    <button
      v-for="(title, action) in TITLES"
      :key="action"
      class="button slim"
      @click="((asking = action), (value = ''))"
    >
      {{ title }}
    </button>
    <button class="button slim danger" @click="asking = 'delete'">Delete</button>
    <button class="button slim quiet" @click="emit('done')">Clear</button>
    <DeleteItems v-if="asking === 'delete'" :items @deleted="emit('done')" @close="asking = undefined" />
    <FormDialog
      v-else-if="asking"
      :title="TITLES[asking]"
      :action="`Change ${count(items.length, 'item')}`"
      :send="change"
      @close="asking = undefined"
    >
      <ChannelField v-if="asking === 'move'" v-model="value" none="Choose…" />
      <SuggestField v-else v-model="value" of="categories" name="value" label="Category" required />
    </FormDialog>
  </div>
</template>

<style scoped>
.bar {
  position: sticky;
  bottom: 1rem;
  justify-self: center;
  padding: 0.6rem 1rem;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--surface);
  box-shadow: var(--shadow);
}
strong {
  margin-right: 0.5rem;
  font-size: 0.9rem;
}
</style>
