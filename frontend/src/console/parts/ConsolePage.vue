<script setup lang="ts">
import { ArrowLeft } from '@lucide/vue'

defineProps<{ title: string; about?: string; back?: string }>()
</script>

<template>
  <div class="stack">
    <RouterLink v-if="back" class="link small cluster" :to="$route.path"><ArrowLeft :size="15" />{{ back }}</RouterLink>
    <div class="head cluster apart">
      <div class="words stack tight">
        <h1>{{ title }}</h1>
        <p v-if="about" class="muted small">{{ about }}</p>
      </div>
      <div class="cluster"><slot name="actions" /></div>
    </div>
    <slot />
  </div>
</template>

<style scoped>
.link {
  justify-self: start;
  margin-bottom: -0.5rem;
}
.head {
  margin-bottom: 0.25rem;
}
.words {
  flex: 1 1 18rem;
}
</style>
