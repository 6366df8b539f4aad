<script setup lang="ts">
import { Compass } from '@lucide/vue'
import EmptyState from '@/components/ui/EmptyState.vue'
import { useTitle } from '@/composables/site'

defineOptions({ inheritAttrs: false })
useTitle(() => 'Not found')
</script>

<template>
  <EmptyState :icon="Compass" title="There is nothing at this address" whole-page>
    It may have been removed, or the link may be mistyped.
    <template #action><RouterLink class="button primary" to="/">Go to the home page</RouterLink></template>
  </EmptyState>
</template>
