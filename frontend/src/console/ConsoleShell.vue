<script setup lang="ts">
import './console.css'
import { Compass, PanelTop } from '@lucide/vue'
import { computed, defineAsyncComponent, useTemplateRef, watch } from 'vue'
import EmptyState from '@/components/ui/EmptyState.vue'
import LoadState from '@/components/ui/LoadState.vue'
import { useTitle } from '@/composables/site'
import { GROUPS, sections, useRole } from './registry'

const { path } = defineProps<{ path?: string }>()

const query = useRole()
const role = computed(() => query.data.value?.role)
const offered = computed(() => sections.filter(({ roles }) => role.value && roles.includes(role.value)))
const groups = computed(() =>
  GROUPS.map((name) => ({ name, pages: offered.value.filter(({ group = 'Data' }) => group === name) })).filter(
    ({ pages }) => pages.length,
  ),
)
const current = computed(() => offered.value.find((section) => section.path === (path || 'overview')))
const page = computed(() => current.value && defineAsyncComponent(current.value.component))
useTitle(() => `${current.value?.label ?? 'Not found'} · Console`)

// On a phone the links are one strip, and the current one may be out of sight.
const strip = useTemplateRef('strip')
watch(strip, (nav) => nav?.scrollTo({ left: (nav.querySelector<HTMLElement>('.here')?.offsetLeft ?? 0) - 100 }))
</script>

<template>
  <div v-if="role" class="console">
    <nav ref="strip" aria-label="Console">
      <div v-for="{ name, pages } in groups" :key="name" class="group">
        <p class="eyebrow">{{ name }}</p>
        <RouterLink
          v-for="one in pages"
          :key="one.path"
          :to="`/console/${one.path}`"
          :class="{ here: one === current }"
        >
          <component :is="one.icon ?? PanelTop" :size="17" :stroke-width="1.8" />{{ one.label }}
        </RouterLink>
      </div>
    </nav>
    <component :is="page" v-if="page" />
    <EmptyState v-else :icon="Compass" title="There is no such page" whole-page>
      At least, not for your role, which is {{ role }}.
    </EmptyState>
  </div>
  <LoadState v-else :query />
</template>

<style scoped>
.console {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-items: start;
  gap: 1.25rem 2.25rem;
}
nav,
.group {
  display: flex;
  gap: 0.1rem;
}
nav {
  position: relative;
  overflow-x: auto;
  scrollbar-width: none;
}
.eyebrow {
  display: none;
  padding: 0 0.7rem 0.2rem;
  color: var(--muted);
  font-size: 0.6875rem;
}
a {
  display: flex;
  align-items: center;
  gap: 0.6rem;
  padding: 0.3rem 0.7rem;
  border-radius: 9px;
  font-size: 0.9rem;
  font-weight: 520;
  outline-offset: -2px;
  white-space: nowrap;
}
a:hover {
  background: var(--sunken);
}
a.here {
  background: var(--accent-wash);
  color: var(--accent);
  font-weight: 620;
}
@media (width >= 56rem) {
  .console {
    grid-template-columns: 10.5rem minmax(0, 1fr);
  }
  nav,
  .group {
    flex-direction: column;
  }
  nav {
    position: sticky;
    top: 5.5rem;
    gap: 0.9rem;
    max-height: calc(100vh - 6rem);
    margin-left: -0.7rem;
  }
  .eyebrow {
    display: block;
  }
}
</style>
