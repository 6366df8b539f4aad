<script setup lang="ts">
import { computed, ref } from 'vue'
import { useRouter } from 'vue-router'
import { refresh } from '@/api/cache'
import LoadState from '@/components/ui/LoadState.vue'
import { tell } from '@/composables/toasts'
import { count } from '@/text/format'
import ConsolePage from '../parts/ConsolePage.vue'
import FormDialog from '../parts/FormDialog.vue'
import { act, address, call, send, useData } from '../request'
import type { User } from '../shapes'
import { label, listed } from '../words'
import UserDialog from './UserDialog.vue'
import UserHistory from './UserHistory.vue'
import UserTaste from './UserTaste.vue'

const { id } = defineProps<{ id: number }>()
const router = useRouter()
const query = useData<User & { impact: Record<string, number> }>(`users/${id}/`)
const { data: user } = query
const open = ref<'edit' | 'delete'>()

const name = computed(() => user.value?.account?.name || user.value?.account?.username || user.value?.user_id || 'User')
const facts = computed(() => {
  if (!user.value) return undefined
  const { account, user_id, age, gender, occupation, events } = user.value
  const access = !account ? 'No account' : account.active ? label(account.role ?? 'member') : 'Deactivated'
  return [access, account?.email, account && user_id, age && `aged ${age}`, gender, occupation, count(events, 'event')]
    .filter(Boolean)
    .join(' · ')
})

const setActive = (active: boolean) =>
  act(active ? 'They can sign in again.' : 'They are signed out, and their reviews are withdrawn.', () =>
    send('PATCH', `users/${id}/`, { active }),
  )

async function remove(): Promise<void> {
  await call('DELETE', address(`users/${id}/`))
  await router.replace('/console/users')
  tell('The user is deleted.')
  await refresh('session')
}
</script>

<template>
  <ConsolePage :title="name" :about="facts" back="Users">
    <template v-if="user" #actions>
      <button class="button" @click="open = 'edit'">Edit</button>
      <button v-if="user.account" class="button" @click="setActive(!user.account.active)">
        {{ user.account.active ? 'Deactivate' : 'Reactivate' }}
      </button>
      <button class="button danger" @click="open = 'delete'">Delete</button>
    </template>
    <template v-if="user">
      <UserTaste :user />
      <UserHistory :id />
      <UserDialog v-if="open === 'edit'" :user @close="open = undefined" />
      <FormDialog
        v-if="open === 'delete'"
        :title="`Delete ${name}?`"
        action="Delete for good"
        :send="remove"
        danger
        @close="open = undefined"
      >
        <p>
          This erases their profile and the lists that they were shown<template v-if="listed(user.impact)"
            >, with {{ listed(user.impact) }}</template
          >.
        </p>
        <p class="muted small">It cannot be undone.</p>
      </FormDialog>
    </template>
    <LoadState v-else :query />
  </ConsolePage>
</template>
