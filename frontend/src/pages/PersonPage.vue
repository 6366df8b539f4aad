<script setup lang="ts">
import { MessageSquareText } from '@lucide/vue'
import { useQuery } from '@tanstack/vue-query'
import { computed } from 'vue'
import { useRoute } from 'vue-router'
import { answer, api, isMissing } from '@/api/client'
import FollowButton from '@/components/people/FollowButton.vue'
import PersonAvatar from '@/components/people/PersonAvatar.vue'
import ReviewList from '@/components/people/ReviewList.vue'
import EmptyState from '@/components/ui/EmptyState.vue'
import LoadState from '@/components/ui/LoadState.vue'
import TabLinks from '@/components/ui/TabLinks.vue'
import { member, useTitle } from '@/composables/site'
import { count } from '@/text/format'
import MissingPage from './MissingPage.vue'

const { id } = defineProps<{ id: number }>()

const route = useRoute()
const query = useQuery({
  queryKey: ['person', id],
  queryFn: () => answer(api.GET('/api/v1/site/people/{key}/', { params: { path: { key: id } } })),
})
const { data: person, error } = query
useTitle(() => person.value?.name)

const ratings = computed(() => route.query.show === 'ratings')
const tabs = computed(() => [
  { label: 'Reviews', to: { query: {} }, current: !ratings.value },
  { label: 'All ratings', to: { query: { show: 'ratings' } }, current: ratings.value },
])
</script>

<template>
  <MissingPage v-if="isMissing(error)" />
  <LoadState v-else-if="!person" :query />
  <div v-else class="stack loose">
    <div class="who">
      <PersonAvatar :name="person.name" />
      <div class="stack tight">
        <h1>{{ person.name }}</h1>
        <p class="muted">
          {{ count(person.reviews, 'review') }} · {{ count(person.ratings, 'rating') }} ·
          {{ count(person.followers, 'follower') }}
        </p>
      </div>
      <RouterLink v-if="member?.id === id" class="chip" to="/settings">Edit profile</RouterLink>
      <FollowButton v-else :person />
    </div>
    <p v-if="person.bio" class="prose">{{ person.bio }}</p>
    <TabLinks label="Their activity" :tabs />
    <ReviewList :of="{ person: id, bare_ratings: ratings, limit: 24 }">
      <EmptyState :icon="MessageSquareText" :title="ratings ? 'No ratings yet' : 'No reviews yet'">
        Ratings and reviews are all that this page shows. Views and favourites are private.
      </EmptyState>
    </ReviewList>
  </div>
</template>

<style scoped>
.who {
  --size: clamp(3.5rem, 9vw, 5rem);
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 1rem 1.25rem;
}
.stack.tight {
  flex: 1 1 13rem;
}
</style>
