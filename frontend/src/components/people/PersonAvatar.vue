<script setup lang="ts">
import { design, initials } from '@/components/covers/design'

defineProps<{ name: string }>()
</script>

<template>
  <span class="avatar" :style="{ '--hue': design(name).hue }" :data-initials="initials(name)" aria-hidden="true" />
</template>

<style scoped>
.avatar {
  display: grid;
  flex: none;
  place-items: center;
  width: var(--size, 2.4rem);
  height: var(--size, 2.4rem);
  border-radius: 50%;
  background: light-dark(oklch(0.9 0.055 var(--hue)), oklch(0.36 0.06 var(--hue)));
  color: light-dark(oklch(0.36 0.08 var(--hue)), oklch(0.93 0.04 var(--hue)));
  font-size: calc(var(--size, 2.4rem) * 0.36);
  font-weight: 650;
}
.avatar::before {
  content: attr(data-initials);
}
</style>
