<script setup lang="ts">
import { useQuery } from '@tanstack/vue-query'
import { answer, api } from '@/api/client'
import DetailsForm from '@/components/account/DetailsForm.vue'
import OwnData from '@/components/account/OwnData.vue'
import PasswordForm from '@/components/account/PasswordForm.vue'
import LoadState from '@/components/ui/LoadState.vue'
import { member, session, useTitle } from '@/composables/site'

useTitle(() => 'Settings')
const query = useQuery(() => ({
  queryKey: ['details'],
  queryFn: () => answer(api.GET('/api/v1/site/account/')),
  enabled: !!member.value,
  gcTime: 0, // the form starts from these, so they must be fresh
}))
const { data: details } = query
</script>

<template>
  <div class="settings stack loose">
    <h1>Settings</h1>
    <template v-if="member">
      <DetailsForm v-if="details" :details />
      <LoadState v-else :query />
      <PasswordForm />
    </template>
    <p v-else-if="session" class="muted">
      You are here as a visitor, known only by a cookie in this browser.
      <RouterLink class="link" to="/sign-in?next=/settings">Sign in</RouterLink> to edit your profile.
    </p>
    <OwnData v-if="session" />
  </div>
</template>

<style scoped>
.settings {
  max-width: 42rem;
  margin-inline: auto;
}
</style>
