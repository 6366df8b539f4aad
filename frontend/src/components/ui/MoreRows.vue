<script setup lang="ts">
import { onBeforeUnmount, onMounted, ref, useTemplateRef, watchEffect, type Ref } from 'vue'

/** The end of a paged list. An `endless` one asks for more as it nears the screen; the button serves the rest. */
const { query, endless } = defineProps<{
  query: {
    hasNextPage: Ref<boolean>
    isFetching: Ref<boolean>
    isFetchNextPageError: Ref<boolean>
    error: Ref<Error | null>
    fetchNextPage: () => unknown
  }
  endless?: boolean
}>()

const end = useTemplateRef('end')
const near = ref(false)
const observer = new IntersectionObserver((seen) => (near.value = !!seen.at(-1)?.isIntersecting), {
  rootMargin: '600px',
})
onMounted(() => endless && end.value && observer.observe(end.value))
onBeforeUnmount(() => observer.disconnect())

watchEffect(async () => {
  if (!near.value || !query.hasNextPage.value || query.isFetching.value || query.error.value) return
  near.value = false
  await query.fetchNextPage()
  // The new rows may have pushed the end away, or not: observing afresh tells which.
  observer.disconnect()
  if (end.value) observer.observe(end.value)
})
</script>

<template>
  <div ref="end" class="more">
    <p v-if="query.isFetchNextPageError.value" class="notice bad" role="alert">{{ query.error.value?.message }}</p>
    <button v-if="query.hasNextPage.value" class="button" @click="query.isFetching.value || query.fetchNextPage()">
      {{ query.isFetching.value ? 'Loading…' : 'Show more' }}
    </button>
  </div>
</template>

<style scoped>
.more {
  display: grid;
  justify-items: center;
  gap: 0.75rem;
  overflow-anchor: none;
}
</style>
