<script setup lang="ts">
import { Heart } from '@lucide/vue'
import { useRow } from '@/api/lists'
import ItemCover from '@/components/covers/ItemCover.vue'
import LoadState from '@/components/ui/LoadState.vue'
import { mark, marksOf } from '@/composables/marks'

const OFFERED = 18

const { channels } = defineProps<{ channels: string[] }>()

const query = useRow(() =>
  channels.map((channel) => ({
    recommendations: { channel, limit: Math.ceil(OFFERED / channels.length), placement: 'welcome' },
  })),
)
const { data: items } = query
</script>

<template>
  <LoadState v-if="!items" :query />
  <p v-else-if="!items.length" class="muted">There is nothing new to pick from for now.</p>
  <ul v-else aria-label="Things to pick from">
    <li v-for="item in items.slice(0, OFFERED)" :key="item.item_id">
      <button
        class="heart"
        :aria-pressed="marksOf(item).favorite"
        @click="mark(item, { favorite: !marksOf(item).favorite })"
      >
        <ItemCover class="art" :item :upright="channels.length === 1" />
        <span class="badge"><Heart :size="17" /></span>
        <span class="clamp">{{ item.title }}</span>
      </button>
    </li>
  </ul>
</template>

<style scoped>
p {
  text-align: center;
}
ul {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(clamp(8.5rem, 14vw, 11rem), 1fr));
  gap: 1.25rem 1rem;
}
button {
  display: grid;
  gap: 0.5rem;
  width: 100%;
  border-radius: var(--radius);
  font-size: 0.9rem;
  font-weight: 580;
  line-height: 1.3;
  text-align: left;
  outline-offset: 6px;
}
.art {
  grid-area: 1 / 1;
}
[aria-pressed='true'] .art {
  outline: 3px solid var(--accent);
  outline-offset: 2px;
}
.badge {
  z-index: 1;
  grid-area: 1 / 1;
  place-self: end;
  margin: 0.45rem;
  display: grid;
  place-items: center;
  width: 2rem;
  height: 2rem;
  border-radius: 50%;
  background: var(--surface);
  color: var(--muted);
}
</style>
