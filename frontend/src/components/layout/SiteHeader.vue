<script setup lang="ts">
import { computed } from 'vue'
import { useRoute } from 'vue-router'
import TabLinks from '@/components/ui/TabLinks.vue'
import { member, useChannels } from '@/composables/site'
import mark from '@/mark.svg'
import { channelStyle } from '@/text/channels'
import { channelLink } from '@/text/links'
import SearchBox from './SearchBox.vue'
import ViewerMenu from './ViewerMenu.vue'

const route = useRoute()
const { data: channels } = useChannels()
const tabs = computed(() => [
  { label: 'Home', to: '/', current: route.path === '/' },
  ...(channels.value ?? []).map(({ name }) => ({
    label: channelStyle(name).label,
    to: channelLink(name),
    current: route.params.name === name,
  })),
  { label: 'People', to: '/people', current: route.path.startsWith('/people') },
  { label: 'My taste', to: '/me/taste', current: route.path.startsWith('/me/') },
  ...(member.value?.staff ? [{ label: 'Console', to: '/console', current: route.path.startsWith('/console') }] : []),
])
</script>

<template>
  <header>
    <div class="page">
      <RouterLink class="brand" to="/" aria-label="Recsite">
        <img :src="mark" alt="" width="32" height="32" /><span>Recsite</span>
      </RouterLink>
      <TabLinks class="sections" label="Main" :tabs />
      <SearchBox />
      <ViewerMenu />
    </div>
  </header>
</template>

<style scoped>
header {
  position: sticky;
  z-index: 20;
  top: 0;
  border-bottom: 1px solid var(--line);
  background: var(--paper);
}
.page {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr) auto;
  align-items: center;
  column-gap: 0.75rem;
  padding-top: 0.6rem;
}
.brand {
  display: flex;
  align-items: center;
  gap: 0.55rem;
  font: 620 1.4rem var(--serif);
  letter-spacing: -0.02em;
}
.page .sections {
  grid-area: 2 / 1 / auto / -1;
  margin-inline: calc(-1 * var(--gutter));
  padding-inline: var(--gutter);
  box-shadow: none;
}
@media (width < 30rem) {
  .brand span {
    display: none;
  }
}
@media (width >= 66rem) {
  .page {
    grid-template-columns: auto minmax(0, 1fr) 17rem auto;
    padding-top: 0;
  }
  .page .sections {
    grid-area: auto;
    margin-inline: 1.5rem 0;
    padding-inline: 0;
  }
  .sections :deep(a) {
    padding-block: 1.3rem 1.2rem;
  }
}
@media (height < 30rem) {
  header {
    position: relative;
  }
}
</style>
