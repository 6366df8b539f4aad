<script setup lang="ts">
import { ref, useTemplateRef } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { answer, api } from '@/api/client'
import PersonAvatar from '@/components/people/PersonAvatar.vue'
import { changeViewer, member, session } from '@/composables/site'
import { complain, tell } from '@/composables/toasts'

const ACCOUNT_PAGE = /^\/(sign-in|register|forgotten|reset|setup)/

const route = useRoute()
const router = useRouter()
const open = ref(false)
const menu = useTemplateRef('menu')
const toggle = useTemplateRef('toggle')

function leave({ relatedTarget }: FocusEvent): void {
  if (!menu.value?.contains(relatedTarget as Node | null)) open.value = false
}

async function signOut(): Promise<void> {
  try {
    await changeViewer(() => answer(api.DELETE('/api/v1/site/session/')))
    await router.push('/')
    tell('You are signed out.')
  } catch (error) {
    complain(`You are still signed in. ${(error as Error).message}`, { label: 'Try again', run: signOut })
  }
}
</script>

<template>
  <div
    v-if="member"
    ref="menu"
    class="menu"
    tabindex="-1"
    @focusout="leave"
    @keydown.esc="((open = false), toggle?.focus())"
  >
    <button
      ref="toggle"
      class="toggle"
      :aria-label="`Account: ${member.name}`"
      :aria-expanded="open"
      @click="open = !open"
    >
      <PersonAvatar :name="member.name" />
    </button>
    <div v-if="open" class="sheet" @click="open = false">
      <p class="clamp">{{ member.name }}</p>
      <RouterLink to="/me/favorites">Favourites</RouterLink>
      <RouterLink to="/me/cart">Shopping list</RouterLink>
      <RouterLink :to="`/people/${member.id}`">My public page</RouterLink>
      <RouterLink to="/settings">Settings</RouterLink>
      <button @click="signOut">Sign out</button>
    </div>
  </div>
  <RouterLink
    v-else
    class="button"
    :class="{ waiting: !session }"
    :to="{ path: '/sign-in', query: { next: ACCOUNT_PAGE.test(route.path) ? route.query.next : route.fullPath } }"
  >
    Sign in
  </RouterLink>
</template>

<style scoped>
.menu {
  position: relative;
  outline: none;
}
.toggle {
  display: block;
  border-radius: 50%;
}
.waiting {
  visibility: hidden;
}
.sheet {
  position: absolute;
  z-index: 1;
  top: calc(100% + 0.5rem);
  right: 0;
  display: grid;
  width: 13rem;
  padding: 0.4rem;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--surface);
  box-shadow: var(--shadow);
}
.sheet > * {
  padding: 0.5rem 0.75rem;
  border-radius: 9px;
  font-size: 0.9375rem;
  text-align: left;
}
.sheet > p {
  font-weight: 620;
}
.sheet > :not(p):hover {
  background: var(--sunken);
}
</style>
