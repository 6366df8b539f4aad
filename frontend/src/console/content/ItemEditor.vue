<script setup lang="ts">
import { ref } from 'vue'
import LoadState from '@/components/ui/LoadState.vue'
import { count } from '@/text/format'
import { itemLink } from '@/text/links'
import ConsolePage from '../parts/ConsolePage.vue'
import { act, send, useData } from '../request'
import type { Item } from '../shapes'
import DeleteItems from './DeleteItems.vue'
import ItemForm from './ItemForm.vue'

const { id } = defineProps<{ id: string }>()
const fresh = id === 'new'
const query = useData<Item>(`items/${Number(id)}/`, undefined, { enabled: () => !fresh })
const { data: item, isFetchedAfterMount } = query
const deleting = ref(false)

const setHidden = ({ key, hidden }: Item) =>
  act(hidden ? 'The item is shown again.' : 'The item is hidden.', () =>
    send('POST', 'items/bulk/', { action: hidden ? 'show' : 'hide', keys: [key] }),
  )
</script>

<template>
  <ConsolePage
    :title="fresh ? 'Add item' : item?.title || 'Item'"
    :about="item && `${item.item_id} · ${count(item.events, 'event')} · ${item.state}`"
    back="Items"
  >
    <template v-if="item" #actions>
      <RouterLink v-if="item.title && !item.hidden" class="button quiet" :to="itemLink(item)"
        >View on the site</RouterLink
      >
      <button class="button" @click="setHidden(item)">{{ item.hidden ? 'Show' : 'Hide' }}</button>
      <button class="button danger" @click="deleting = true">Delete</button>
    </template>
    <ItemForm v-if="fresh || (item && isFetchedAfterMount)" :item />
    <LoadState v-else :query />
    <DeleteItems
      v-if="deleting && item"
      :items="[item]"
      @deleted="$router.replace($route.path)"
      @close="deleting = false"
    />
  </ConsolePage>
</template>
