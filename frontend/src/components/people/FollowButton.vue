<script setup lang="ts">
import { useRoute } from 'vue-router'
import type { Shapes } from '@/api/client'
import { useFollowing } from '@/composables/following'
import { member } from '@/composables/site'

defineProps<{ person: Shapes['Person'] }>()

const route = useRoute()
const { follows, toggle } = useFollowing()
</script>

<template>
  <RouterLink
    v-if="!member"
    class="chip"
    :to="{ path: '/sign-in', query: { next: route.fullPath } }"
    :aria-label="`Sign in to follow ${person.name}`"
  >
    Follow
  </RouterLink>
  <button v-else-if="member.id !== person.id" class="chip" :aria-pressed="follows(person)" @click="toggle(person)">
    {{ follows(person) ? 'Following' : 'Follow' }} <span class="unseen">{{ person.name }}</span>
  </button>
</template>

<style scoped>
.chip {
  position: relative;
  flex: none;
}
</style>
