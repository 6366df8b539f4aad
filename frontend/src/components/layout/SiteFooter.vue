<script setup lang="ts">
import { Monitor, Moon, Sun } from '@lucide/vue'
import { watchEffect } from 'vue'
import { stored } from '@/composables/stored'

const THEMES = [
  { value: '', label: 'Auto', icon: Monitor },
  { value: 'light', label: 'Light', icon: Sun },
  { value: 'dark', label: 'Dark', icon: Moon },
]

const theme = stored('theme')
watchEffect(() => (document.documentElement.dataset.theme = theme.value))
</script>

<template>
  <footer>
    <div class="page cluster apart">
      <nav class="cluster muted small" aria-label="More">
        <RouterLink to="/welcome">Pick interests</RouterLink>
        <RouterLink to="/settings">Settings and your data</RouterLink>
        <a href="/api/docs/">API</a>
      </nav>
      <div class="cluster" role="group" aria-label="Colours">
        <button
          v-for="{ value, label, icon } in THEMES"
          :key="label"
          class="chip"
          :aria-pressed="theme === value"
          @click="theme = value"
        >
          <component :is="icon" :size="15" />{{ label }}
        </button>
      </div>
    </div>
  </footer>
</template>

<style scoped>
footer {
  padding-block: 1.5rem 2rem;
  border-top: 1px solid var(--line);
}
nav {
  column-gap: 1.5rem;
}
a {
  padding-block: 0.5rem;
}
a:hover {
  color: var(--ink);
}
</style>
