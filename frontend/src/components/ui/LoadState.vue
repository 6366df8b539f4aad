<script setup lang="ts">
import { CloudOff } from '@lucide/vue'
import type { Ref } from 'vue'
import EmptyState from './EmptyState.vue'

/** Stands in for a query's data until there is some: a placeholder, or the failure with a way to try again. */
defineProps<{ query: { error: Ref<Error | null>; isFetching: Ref<boolean>; refetch: () => unknown } }>()
</script>

<template>
  <EmptyState
    v-if="query.error.value && !query.isFetching.value"
    :icon="CloudOff"
    title="This did not load"
    role="alert"
  >
    {{ query.error.value.message }}
    <template #action><button class="button" @click="query.refetch()">Try again</button></template>
  </EmptyState>
  <div v-else role="status" aria-busy="true" aria-label="Loading">
    <slot><div class="skeleton" /></slot>
  </div>
</template>

<style scoped>
.skeleton {
  height: 14rem;
}
</style>
