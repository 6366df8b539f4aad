<script setup lang="ts">
import { Plus } from '@lucide/vue'
import { ref } from 'vue'
import FileButton from '@/components/ui/FileButton.vue'
import FormField from '@/components/ui/FormField.vue'
import { complain } from '@/composables/toasts'
import { count } from '@/text/format'
import { usePaged } from '../paging'
import ConsolePage from '../parts/ConsolePage.vue'
import DataTable from '../parts/DataTable.vue'
import FormDialog from '../parts/FormDialog.vue'
import PagedRows from '../parts/PagedRows.vue'
import { act, send } from '../request'
import { number, when } from '../words'

interface Feed {
  id: number
  url: string
  title: string
  channel: string
  category: string
  paused: boolean
  waiting: boolean
  checked_at: string | null
  error: string
  items: number
}

const paged = usePaged<Feed>('feeds/', undefined, {
  every: (page) => (page?.results.some(({ waiting }) => waiting) ? 1500 : 15_000),
})
const form = ref<{ url: string; channel: string; category: string }>()
const removing = ref<Feed>()
const opml = ref<{ added: number; known: number; refused: string[] }>()

async function addAll(file: File): Promise<void> {
  try {
    opml.value = await send('POST', 'feeds/opml/', file)
  } catch (error) {
    complain((error as Error).message)
  }
}

const state = (feed: Feed) => (feed.paused ? 'Paused' : feed.waiting ? 'Checking' : feed.error ? 'Broken' : 'Working')
const pause = ({ id }: Feed, paused: boolean) => send('PATCH', `feeds/${id}/`, { paused })
</script>

<template>
  <ConsolePage title="Feeds" about="RSS and Atom feeds keep a channel current. Broken ones are listed first.">
    <template #actions>
      <FileButton accept=".opml,.xml" @chosen="addAll">Add from OPML</FileButton>
      <button class="button primary" @click="form = { url: '', channel: 'news', category: '' }">
        <Plus :size="17" />Add feed
      </button>
    </template>
    <div v-if="opml" class="notice" role="status">
      <p>Added {{ count(opml.added, 'feed') }}. {{ opml.known ? `Already here: ${opml.known}.` : '' }}</p>
      <p v-for="cause in opml.refused" :key="cause">Left out {{ cause }}</p>
    </div>
    <div class="panel">
      <PagedRows v-slot="{ rows }" :paged empty="There are no feeds yet. Add one, and its stories appear in News.">
        <DataTable label="Feeds" :heads="['Feed', 'Goes to', '>Items', 'State', '~Actions']">
          <tr v-for="feed in rows" :key="feed.id">
            <td class="wide">
              <span class="strong">{{ feed.title || feed.url }}</span>
              <div v-if="feed.title" class="fine">{{ feed.url }}</div>
              <div v-if="feed.error" class="fault small">{{ feed.error }}</div>
            </td>
            <td>{{ [feed.channel, feed.category].filter(Boolean).join(' › ') }}</td>
            <td class="figure">{{ number(feed.items) }}</td>
            <td class="nowrap">
              <span class="tag" :class="{ good: state(feed) === 'Working', bad: state(feed) === 'Broken' }">
                {{ state(feed) }}
              </span>
              <div v-if="feed.checked_at" class="fine">{{ when(feed.checked_at) }}</div>
            </td>
            <td class="figure actions">
              <button
                class="button slim"
                :disabled="feed.paused || feed.waiting"
                @click="act('It will be checked in a moment.', () => send('POST', `feeds/${feed.id}/check/`))"
              >
                Check
              </button>
              <button
                class="button slim"
                @click="act(feed.paused ? 'Resumed.' : 'Paused.', () => pause(feed, !feed.paused))"
              >
                {{ feed.paused ? 'Resume' : 'Pause' }}
              </button>
              <button class="button slim" @click="removing = feed">Remove</button>
            </td>
          </tr>
        </DataTable>
      </PagedRows>
    </div>
    <FormDialog
      v-if="form"
      title="Add feed"
      action="Add"
      :send="() => send('POST', 'feeds/', form)"
      @close="form = undefined"
    >
      <FormField v-model="form.url" name="url" label="Address" type="url" placeholder="https://" required />
      <FormField v-model="form.channel" name="channel" label="Channel" required />
      <FormField
        v-model="form.category"
        name="category"
        label="Category"
        hint="Optional. Given to each of its items."
      />
    </FormDialog>
    <FormDialog
      v-if="removing"
      :title="`Remove ${removing.title || 'this feed'}?`"
      action="Remove feed"
      :send="() => send('DELETE', `feeds/${removing?.id}/`)"
      danger
      @close="removing = undefined"
    >
      <p>The items that it has added stay.</p>
    </FormDialog>
  </ConsolePage>
</template>

<style scoped>
.fault {
  color: var(--danger);
}
.actions button + button {
  margin-left: 0.35rem;
}
</style>
