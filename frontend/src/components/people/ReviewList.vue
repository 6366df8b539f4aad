<script setup lang="ts">
import { computed } from 'vue'
import { answer, api } from '@/api/client'
import { usePages } from '@/api/lists'
import type { paths } from '@/api/schema'
import ItemLine from '@/components/items/ItemLine.vue'
import LoadState from '@/components/ui/LoadState.vue'
import MoreRows from '@/components/ui/MoreRows.vue'
import StarRow from '@/components/ui/StarRow.vue'
import { member } from '@/composables/site'
import { age } from '@/text/format'
import FollowButton from './FollowButton.vue'
import PersonAvatar from './PersonAvatar.vue'

/** The item or the person that all the reviews share is not repeated. The slot is for an empty list. */
const { of } = defineProps<{ of: NonNullable<paths['/api/v1/site/reviews/']['get']['parameters']['query']> }>()

const { query, rows } = usePages(
  () => ['reviews', of],
  (offset) => answer(api.GET('/api/v1/site/reviews/', { params: { query: { ...of, offset } } })),
)
// An item's page shows the viewer's own review apart, where it can be edited.
const reviews = computed(() => rows.value?.filter(({ person }) => !of.item_id || person.id !== member.value?.id))
</script>

<template>
  <LoadState v-if="!reviews" :query />
  <div v-else-if="reviews.length" class="stack">
    <ul>
      <li v-for="{ id, person, item, rating, text, time } in reviews" :key="id" class="panel">
        <ItemLine v-if="!of.item_id" :item />
        <p class="cluster muted small"><StarRow :value="rating" />{{ age(time) }}</p>
        <p v-if="text" class="prose">{{ text }}</p>
        <div v-if="!of.person" class="author">
          <RouterLink :to="`/people/${person.id}`"><PersonAvatar :name="person.name" />{{ person.name }}</RouterLink>
          <FollowButton :person />
        </div>
      </li>
    </ul>
    <MoreRows :query :endless="!of.item_id" />
  </div>
  <slot v-else-if="!rows?.length" />
</template>

<style scoped>
ul {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(20rem, 100%), 1fr));
  gap: 1rem;
}
li {
  display: flex;
  flex-direction: column;
  gap: 0.6rem;
  padding: 1.1rem 1.25rem;
}
.author,
.author > :first-child {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: 0.6rem;
}
.author {
  --size: 2rem;
  margin-top: auto;
  padding-top: 0.25rem;
}
.author > :first-child {
  font-size: 0.875rem;
  font-weight: 580;
}
.author > :first-child:hover {
  color: var(--accent);
}
</style>
