<script setup lang="ts">
import { useTemplateRef, watch } from 'vue'
import type { RouteLocationRaw } from 'vue-router'

const { tabs } = defineProps<{ label: string; tabs: { label: string; to: RouteLocationRaw; current: boolean }[] }>()

const strip = useTemplateRef('strip')
// On a phone the strip scrolls, and the current tab may be out of sight.
watch(
  [strip, () => tabs],
  () => {
    const current = strip.value?.querySelector<HTMLElement>('[aria-current]')
    if (current) strip.value?.scrollTo({ left: current.offsetLeft - 100 })
  },
  { flush: 'post' },
)
</script>

<template>
  <nav ref="strip" :aria-label="label">
    <RouterLink v-for="tab in tabs" :key="tab.label" v-slot="{ href, navigate }" :to="tab.to" custom>
      <a :href :aria-current="tab.current ? 'page' : undefined" @click="navigate">{{ tab.label }}</a>
    </RouterLink>
  </nav>
</template>

<style scoped>
nav {
  position: relative;
  display: flex;
  gap: clamp(1.1rem, 3vw, 1.75rem);
  overflow-x: auto;
  box-shadow: inset 0 -1px var(--line);
  scrollbar-width: none;
}
a {
  padding-block: 0.65rem;
  border-bottom: 2px solid transparent;
  color: var(--muted);
  font-size: 0.9375rem;
  font-weight: 540;
  outline-offset: -2px;
  white-space: nowrap;
}
a:hover,
a[aria-current] {
  color: var(--ink);
}
a[aria-current] {
  border-color: var(--accent);
}
@media (width < 40rem) {
  nav {
    mask: linear-gradient(to left, transparent, #000 2rem); /* hints that there is more */
  }
  a:last-child {
    margin-right: 1.5rem;
  }
}
</style>
