<script setup lang="ts">
import type { Component } from 'vue'

defineProps<{ icon: Component; title: string; wholePage?: boolean }>()
</script>

<template>
  <div class="empty">
    <span class="badge"><component :is="icon" :size="26" :stroke-width="1.5" /></span>
    <component :is="wholePage ? 'h1' : 'p'" class="title">{{ title }}</component>
    <p class="muted"><slot /></p>
    <slot name="action" />
  </div>
</template>

<style scoped>
.empty {
  display: grid;
  justify-items: center;
  gap: 0.6rem;
  max-width: 30rem;
  margin-inline: auto;
  padding-block: 2.5rem;
  text-align: center;
}
.badge {
  display: grid;
  place-items: center;
  width: 3.75rem;
  height: 3.75rem;
  border-radius: 50%;
  background: var(--accent-wash);
  color: var(--accent);
}
.title {
  font: 560 1.35rem/1.25 var(--serif);
}
.muted {
  margin-bottom: 0.4rem;
}
</style>
