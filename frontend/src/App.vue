<script setup lang="ts">
import WhyDialog from './components/items/WhyDialog.vue'
import SiteFooter from './components/layout/SiteFooter.vue'
import SiteHeader from './components/layout/SiteHeader.vue'
import ToastStack from './components/layout/ToastStack.vue'
import { loadMarks } from './composables/marks'
import { loadSite, session } from './composables/site'
import { pageOf } from './router'

loadSite()
loadMarks()
</script>

<template>
  <a class="skip button primary" href="#main">Skip to content</a>
  <aside v-if="session?.sample" class="sample" aria-label="About this content">
    <strong>Sample data.</strong> Products and news are fictional, and the audience is simulated.
  </aside>
  <SiteHeader />
  <main id="main" class="page" tabindex="-1">
    <RouterView v-slot="{ Component, route }">
      <component :is="Component" :key="pageOf(route)" />
    </RouterView>
  </main>
  <SiteFooter />
  <WhyDialog />
  <ToastStack />
</template>

<style scoped>
main {
  min-height: 100vh;
  padding-block: clamp(1.5rem, 4vw, 2.75rem) 5rem;
  outline: none;
}
.skip {
  position: absolute;
  z-index: 50;
  top: 0.5rem;
  left: 0.5rem;
}
.skip:not(:focus) {
  translate: 0 -200%;
}
.sample {
  padding: 0.4rem 1rem;
  background: var(--accent-wash);
  font-size: 0.8125rem;
  text-align: center;
}
</style>
