<script setup lang="ts">
import { useQuery } from '@tanstack/vue-query'
import { refresh } from '@/api/cache'
import LoadState from '@/components/ui/LoadState.vue'
import { tell } from '@/composables/toasts'
import { count } from '@/text/format'
import FormDialog from '../parts/FormDialog.vue'
import { address, call } from '../request'
import type { Item } from '../shapes'
import { listed } from '../words'

type Impact = Record<'event' | 'rating' | 'review' | 'rule', number>

const { items } = defineProps<{ items: Item[] }>()
const emit = defineEmits<{ deleted: [] }>()

const keys = items.map(({ key }) => key)
const query = useQuery({
  queryKey: ['impact', keys],
  queryFn: () => call<Impact>('POST', address('items/impact/'), { keys }),
  gcTime: 0,
})
const { data } = query

async function remove(): Promise<void> {
  await call('POST', address('items/bulk/'), { action: 'delete', keys })
  tell(`${count(keys.length, 'item')} deleted.`)
  emit('deleted')
  setTimeout(() => refresh('console', 'channels')) // once a deleted item's own page has gone
}
</script>

<template>
  <FormDialog :title="`Delete ${count(items.length, 'item')}?`" action="Delete for good" :send="remove" danger>
    <p class="strong clamp">{{ items.map((item) => item.title || item.item_id).join(', ') }}</p>
    <LoadState v-if="!data" :query>Counting what goes too…</LoadState>
    <p v-else-if="data.event || data.rule">
      This also deletes {{ listed({ event: data.event, rule: data.rule }) }}.
      <template v-if="data.rating"
        >The events include {{ listed({ rating: data.rating, review: data.review }) }}.</template
      >
    </p>
    <p v-else>No events or rules go with {{ items.length === 1 ? 'it' : 'them' }}.</p>
    <p class="muted small">
      It cannot be undone. Hiding takes an item out of every list, and keeps what was learned from it.
    </p>
  </FormDialog>
</template>
