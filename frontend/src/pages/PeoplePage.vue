<script setup lang="ts">
import { MessageSquareText, Users } from '@lucide/vue'
import { computed } from 'vue'
import { useRoute } from 'vue-router'
import PersonAvatar from '@/components/people/PersonAvatar.vue'
import ReviewList from '@/components/people/ReviewList.vue'
import EmptyState from '@/components/ui/EmptyState.vue'
import TabLinks from '@/components/ui/TabLinks.vue'
import { useFollowing } from '@/composables/following'
import { member, useTitle } from '@/composables/site'

useTitle(() => 'People')
const route = useRoute()
const { followed } = useFollowing()
const mine = computed(() => route.query.show === 'following')
const tabs = computed(() => [
  { label: 'Latest reviews', to: '/people', current: !mine.value },
  { label: 'People you follow', to: '/people?show=following', current: mine.value },
])
</script>

<template>
  <div class="stack loose">
    <div class="stack">
      <div class="stack tight">
        <h1>People</h1>
        <p class="muted">Follow those whose taste you trust, and what they like will reach your lists.</p>
      </div>
      <TabLinks label="Reviews" :tabs />
    </div>
    <ReviewList v-if="!mine" :of="{ limit: 24 }">
      <EmptyState :icon="MessageSquareText" title="No recent reviews"
        >Open something that you know, and write the first.</EmptyState
      >
    </ReviewList>
    <template v-else-if="followed.length">
      <ul class="cluster" aria-label="People you follow">
        <li v-for="{ id, name } in followed" :key="id">
          <RouterLink class="chip" :to="`/people/${id}`"><PersonAvatar :name />{{ name }}</RouterLink>
        </li>
      </ul>
      <ReviewList :of="{ followed: true, limit: 24 }">
        <EmptyState :icon="MessageSquareText" title="No reviews yet">What they write will appear here.</EmptyState>
      </ReviewList>
    </template>
    <EmptyState v-else :icon="Users" title="You follow nobody yet">
      Press Follow on a review that you find useful.
      <template #action>
        <RouterLink v-if="member" class="button" to="/people">Read the latest reviews</RouterLink>
        <RouterLink v-else class="button primary" to="/sign-in?next=/people">Sign in to follow people</RouterLink>
      </template>
    </EmptyState>
  </div>
</template>

<style scoped>
.chip {
  --size: 1.75rem;
  padding-left: 0.3rem;
}
</style>
