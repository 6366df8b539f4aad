<script setup lang="ts">
import { useId } from 'vue'

defineProps<{ title: string; about?: string }>()
const heading = useId()
</script>

<template>
  <section class="panel stack" :aria-labelledby="heading">
    <div class="head">
      <div class="stack tight">
        <h2 :id="heading">{{ title }}</h2>
        <p v-if="about" class="fine">{{ about }}</p>
      </div>
      <div class="tools"><slot name="tools" /></div>
    </div>
    <slot />
  </section>
</template>

<style scoped>
.head,
.tools {
  display: flex;
  align-items: start;
  justify-content: space-between;
  gap: 0.25rem;
}
</style>
