<script setup lang="ts">
import { computed } from 'vue'
import { useRoute } from 'vue-router'
import TabLinks from '@/components/ui/TabLinks.vue'
import { member, session } from '@/composables/site'
import { SHELVES } from './shelves'

const route = useRoute()
const tabs = computed(() =>
  Object.entries({ taste: { label: 'Taste' }, ...SHELVES }).map(([name, { label }]) => ({
    label,
    to: `/me/${name}`,
    current: route.path === `/me/${name}`,
  })),
)
</script>

<template>
  <div class="stack">
    <div class="stack tight">
      <h1>My taste</h1>
      <p class="muted">
        What your lists are made from. Others see only your ratings and reviews.
        <template v-if="session && !member">
          <RouterLink class="link" :to="{ path: '/register', query: { next: route.path } }"
            >Create an account</RouterLink
          >
          to keep it beyond this browser.
        </template>
      </p>
    </div>
    <TabLinks label="My taste" :tabs />
  </div>
</template>
