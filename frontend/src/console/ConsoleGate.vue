<script setup lang="ts">
import { LockKeyhole } from '@lucide/vue'
import { defineAsyncComponent } from 'vue'
import EmptyState from '@/components/ui/EmptyState.vue'
import { member, session } from '@/composables/site'

/** The console's code is fetched only for staff. */
defineProps<{ path?: string }>()
const ConsoleShell = defineAsyncComponent(() => import('./ConsoleShell.vue'))
</script>

<template>
  <ConsoleShell v-if="member?.staff" :path />
  <EmptyState v-else-if="session" :icon="LockKeyhole" title="The console is for staff" whole-page>
    {{ member ? 'Your account has no staff role. An administrator can give it one.' : 'Sign in to open it.' }}
    <template v-if="!member" #action>
      <RouterLink class="button primary" :to="{ path: '/sign-in', query: { next: $route.fullPath } }"
        >Sign in</RouterLink
      >
    </template>
  </EmptyState>
</template>
