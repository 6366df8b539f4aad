<script setup lang="ts">
import { useQuery } from '@tanstack/vue-query'
import { ref } from 'vue'
import type { Card } from '@/api/client'
import LoadState from '@/components/ui/LoadState.vue'
import { byline } from '@/text/format'
import { useParam } from '../params'
import CardLine from '../parts/CardLine.vue'
import ChannelField from '../parts/ChannelField.vue'
import SuggestField from '../parts/SuggestField.vue'
import TitledPanel from '../parts/TitledPanel.vue'
import { address, call } from '../request'

type Lists = Record<'before' | 'after', Card[]>

const { draft, replaces } = defineProps<{ draft?: object; replaces?: number }>()
const [user, channel] = [useParam('user'), useParam('channel')]
const typed = ref(user.value)

const query = useQuery(() => {
  const body = { user: user.value, channel: channel.value, rule: draft, replaces }
  return { queryKey: ['console', 'preview', body], queryFn: () => call<Lists>('POST', address('rules/preview/'), body) }
})
const { data, error } = query

function move(lists: Lists, side: keyof Lists, place: number): { words: string; good: boolean } | undefined {
  const other = lists[side === 'before' ? 'after' : 'before'].findIndex(
    ({ item_id }) => item_id === lists[side][place]?.item_id,
  )
  if (other < 0) return side === 'before' ? { words: 'Out', good: false } : { words: 'New', good: true }
  if (side === 'before' || other === place) return undefined
  return { words: `${other > place ? 'Up' : 'Down'} ${Math.abs(other - place)}`, good: other > place }
}
</script>

<template>
  <TitledPanel
    title="Preview"
    :about="
      draft
        ? 'A list without and with this rule, as if its dates had come.'
        : 'A list without and with the rules that are in force.'
    "
  >
    <form class="halves" @submit.prevent="user = typed" @change="user = typed">
      <SuggestField
        v-model="typed"
        of="users"
        name="user"
        label="For user"
        placeholder="A new visitor, or give an id or username"
      />
      <ChannelField v-model="channel" />
    </form>
    <div v-if="data" class="halves">
      <div v-for="side in ['before', 'after'] as const" :key="side" class="stack tight">
        <h3 class="eyebrow">{{ side }}</h3>
        <ol class="stack tight" :aria-label="side">
          <li v-for="(item, place) in data[side]" :key="item.item_id">
            <CardLine :item :note="byline(item)">
              <span
                v-if="move(data, side, place)"
                class="tag"
                :class="move(data, side, place)?.good ? 'good' : 'bad'"
                >{{ move(data, side, place)?.words }}</span
              >
            </CardLine>
          </li>
        </ol>
        <p v-if="!data[side].length" class="nothing">The list is empty.</p>
      </div>
    </div>
    <p v-else-if="error" class="nothing" role="alert">{{ error.message }}</p>
    <LoadState v-else :query />
  </TitledPanel>
</template>
