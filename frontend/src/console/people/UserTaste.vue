<script setup lang="ts">
import { ScanSearch } from '@lucide/vue'
import { ref } from 'vue'
import type { Suggestion } from '@/api/lists'
import LoadState from '@/components/ui/LoadState.vue'
import { count } from '@/text/format'
import BarList from '../parts/BarList.vue'
import CardLine from '../parts/CardLine.vue'
import ChannelField from '../parts/ChannelField.vue'
import TitledPanel from '../parts/TitledPanel.vue'
import { useData } from '../request'
import type { User } from '../shapes'
import { label, percent } from '../words'

type Shares = { name: string; share: number }[]
type Taste = { categories: Shares; topics: Shares; segment: { name: string; examples: string[]; users: number } | null }

const { user } = defineProps<{ user: User }>()
const channel = ref('')
const list = useData<Suggestion[]>(`users/${user.key}/list/`, () => ({ channel: channel.value }))
const query = useData<Taste>(`users/${user.key}/taste/`)
const { data: taste } = query
const bars = (shares: Shares) =>
  shares.slice(0, 4).map(({ name, share }) => ({ name: label(name), value: share, text: percent(share, 0) }))
</script>

<template>
  <div class="halves">
    <TitledPanel title="Current list">
      <template #tools
        ><div class="toolbar"><ChannelField v-model="channel" bare /></div
      ></template>
      <LoadState v-if="!list.data.value" :query="list" />
      <p v-else-if="!list.data.value.length" class="nothing">Nothing is left to recommend here.</p>
      <ol v-else class="stack tight">
        <li v-for="item in list.data.value" :key="item.item_id">
          <CardLine :item :note="item.reason.text">
            <RouterLink
              class="icon-button"
              title="Inspect"
              :aria-label="`Inspect ${item.title || item.item_id}`"
              :to="{ path: '/console/inspector', query: { user: user.user_id, item_id: item.item_id, channel } }"
            >
              <ScanSearch :size="17" />
            </RouterLink>
          </CardLine>
        </li>
      </ol>
    </TitledPanel>
    <TitledPanel title="Taste">
      <template v-if="taste">
        <div v-if="taste.segment" class="notice">
          <h3 class="eyebrow">Segment</h3>
          <p class="strong">{{ taste.segment.name }}</p>
          <p class="small">
            {{ count(taste.segment.users, 'user') }}, who favour
            {{ taste.segment.examples.map((title) => `“${title}”`).join(', ') }}
          </p>
        </div>
        <p v-else class="muted small">In no segment yet: the model knows nothing that they chose.</p>
        <p v-if="user.interests.length" class="small">
          <span class="strong">Interests:</span> {{ user.interests.join(', ') }}
        </p>
        <template v-for="kind in ['categories', 'topics'] as const" :key="kind">
          <template v-if="taste[kind].length">
            <h3 class="eyebrow">{{ kind }}</h3>
            <BarList :bars="bars(taste[kind])" />
          </template>
        </template>
      </template>
      <LoadState v-else :query />
    </TitledPanel>
  </div>
</template>
