<script setup lang="ts">
import { Search } from '@lucide/vue'
import { keepPreviousData, useQuery } from '@tanstack/vue-query'
import { computed, ref, watch } from 'vue'
import { useRoute, useRouter, type RouteLocationRaw } from 'vue-router'
import { fetchList } from '@/api/lists'
import ItemLine from '@/components/items/ItemLine.vue'
import { channelStyle } from '@/text/channels'
import { byline } from '@/text/format'
import { itemLink, one } from '@/text/links'

const PAUSE_MS = 120

const route = useRoute()
const router = useRouter()
const text = ref('')
const asked = ref('')
const open = ref(false)
const active = ref(-1)

watch(
  () => one(route.query.q),
  (q) => (text.value = q),
  { immediate: true },
)
watch(text, (typed, _, onNext) => {
  const timer = setTimeout(() => (asked.value = typed.trim()), PAUSE_MS)
  onNext(() => clearTimeout(timer))
})

const { data } = useQuery(() => ({
  queryKey: ['suggestions', asked.value],
  queryFn: () => fetchList({ search: { q: asked.value, limit: 6, placement: 'suggestions' } }),
  enabled: open.value && !!asked.value,
  placeholderData: keepPreviousData,
  staleTime: 30_000,
}))
const suggestions = computed(() => (open.value && text.value.trim() && asked.value && data.value?.items) || [])
watch(suggestions, () => (active.value = -1))

/** Goes round through the suggestions and the typed text, which is place -1. */
function move(step: number): void {
  const places = suggestions.value.length + 1
  active.value = ((active.value + 1 + step + places) % places) - 1
  open.value = true
}

function go(to: RouteLocationRaw): void {
  open.value = false
  void router.push(to)
}

function submit(): void {
  const chosen = suggestions.value[active.value]
  go(chosen ? itemLink(chosen) : { path: '/search', query: { q: text.value.trim() } })
}
</script>

<template>
  <form role="search" @submit.prevent="submit">
    <Search class="glass" :size="17" />
    <input
      v-model="text"
      role="combobox"
      aria-label="Search"
      aria-autocomplete="list"
      aria-controls="suggestions"
      :aria-expanded="suggestions.length > 0"
      :aria-activedescendant="active < 0 ? undefined : `suggestion-${active}`"
      placeholder="Search"
      autocomplete="off"
      enterkeyhint="search"
      maxlength="200"
      @input="((open = true), (active = -1))"
      @blur="open = false"
      @keydown.esc="open = false"
      @keydown.down.prevent="move(1)"
      @keydown.up.prevent="move(-1)"
    />
    <ul v-show="suggestions.length" id="suggestions" role="listbox" aria-label="Suggestions" @mousedown.prevent>
      <li
        v-for="(item, place) in suggestions"
        :id="`suggestion-${place}`"
        :key="item.item_id"
        role="option"
        :aria-selected="place === active"
        @click="go(itemLink(item))"
      >
        <ItemLine :item :note="[channelStyle(item.channel).label, byline(item)].filter(Boolean).join(' · ')" plain />
      </li>
    </ul>
  </form>
</template>

<style scoped>
form {
  position: relative;
}
.glass {
  position: absolute;
  top: 0.7rem;
  left: 0.85rem;
  color: var(--muted);
  pointer-events: none;
}
input {
  width: 100%;
  height: 2.5rem;
  padding: 0 1rem 0 2.4rem;
  border: 1px solid var(--line);
  border-radius: 99px;
  background: var(--surface);
}
ul {
  --thumb: 3.25rem;
  position: absolute;
  z-index: 1;
  top: calc(100% + 0.5rem);
  right: 0;
  width: max(100%, 24rem);
  padding: 0.4rem;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--surface);
  box-shadow: var(--shadow);
}
li {
  padding: 0.45rem 0.5rem;
  border-radius: 10px;
  cursor: pointer;
}
li:hover {
  background: var(--sunken);
}
li[aria-selected='true'] {
  background: var(--accent-wash);
  outline: 2px solid var(--accent);
  outline-offset: -2px;
}
@media (width < 40rem) {
  form {
    position: static;
    display: grid;
    align-items: center;
  }
  .glass {
    top: auto;
    left: auto;
    margin-left: 0.85rem;
  }
  ul {
    top: 3.5rem;
    right: 0.5rem;
    left: 0.5rem;
    width: auto;
  }
}
</style>
