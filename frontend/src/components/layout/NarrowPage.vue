<script setup lang="ts">
import { useTitle } from '@/composables/site'

/** A page that is one short form. */
const { title } = defineProps<{ title: string; lead: string }>()

useTitle(() => title)
</script>

<template>
  <div class="narrow stack">
    <h1>{{ title }}</h1>
    <p class="lead muted">{{ lead }}</p>
    <div class="panel"><slot /></div>
    <p v-if="$slots.after" class="muted"><slot name="after" /></p>
  </div>
</template>

<style scoped>
.narrow {
  max-width: 27rem;
  margin: clamp(0rem, 3vw, 2rem) auto 0;
}
.narrow > :not(.panel) {
  text-align: center;
}
.lead {
  margin-block: -0.4rem 0.4rem;
  text-wrap: balance;
}
</style>
