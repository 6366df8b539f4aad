<script setup lang="ts">
import { reactive } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { answer, api } from '@/api/client'
import NarrowPage from '@/components/layout/NarrowPage.vue'
import ApiForm from '@/components/ui/ApiForm.vue'
import FormField from '@/components/ui/FormField.vue'
import { useNextPath } from '@/composables/address'
import { changeViewer } from '@/composables/site'

const route = useRoute()
const router = useRouter()
const next = useNextPath()
const body = reactive({ username: '', password: '' })

async function send(): Promise<void> {
  await changeViewer(() => answer(api.POST('/api/v1/site/session/', { body })))
  await router.replace(next.value)
}
</script>

<template>
  <NarrowPage title="Welcome back" lead="What you did here as a visitor joins your account.">
    <ApiForm :send action="Sign in">
      <FormField
        v-model="body.username"
        name="username"
        label="Username"
        autocomplete="username"
        autocapitalize="none"
        required
      />
      <FormField
        v-model="body.password"
        name="password"
        label="Password"
        type="password"
        autocomplete="current-password"
        required
      />
      <template #beside><RouterLink class="button quiet" to="/forgotten">Forgot password?</RouterLink></template>
    </ApiForm>
    <template #after>
      New here? <RouterLink class="link" :to="{ path: '/register', query: route.query }">Create an account</RouterLink>
    </template>
  </NarrowPage>
</template>
