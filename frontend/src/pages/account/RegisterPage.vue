<script setup lang="ts">
import { reactive } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { answer, api } from '@/api/client'
import NarrowPage from '@/components/layout/NarrowPage.vue'
import ApiForm from '@/components/ui/ApiForm.vue'
import FormField from '@/components/ui/FormField.vue'
import { useNextPath } from '@/composables/address'
import { changeViewer } from '@/composables/site'
import { tell } from '@/composables/toasts'

/** With the token of the server's one-time link, the account is the first administrator. */
const { token } = defineProps<{ token?: string }>()

const route = useRoute()
const router = useRouter()
const next = useNextPath()
const body = reactive({ username: '', email: '', password: '' })

async function send(): Promise<void> {
  await changeViewer(() => answer(api.POST('/api/v1/site/register/', { body: { ...body, setup_token: token } })))
  await router.replace(next.value)
  tell(token ? 'You are the administrator of this site.' : 'Your account is ready.')
}
</script>

<template>
  <NarrowPage
    :title="token ? 'Create the administrator' : 'Create an account'"
    :lead="
      token
        ? 'This link works once. There is no default password.'
        : 'Keep your taste on every device, write reviews and follow people.'
    "
  >
    <ApiForm :send :action="token ? 'Create administrator' : 'Create account'">
      <FormField
        v-model="body.username"
        name="username"
        label="Username"
        hint="Shown on your reviews, until you choose another name."
        autocomplete="username"
        autocapitalize="none"
        maxlength="40"
        required
      />
      <FormField
        v-model="body.email"
        name="email"
        label="Email (optional)"
        hint="Private, and used only to reset your password."
        type="email"
        autocomplete="email"
      />
      <FormField
        v-model="body.password"
        name="password"
        label="Password"
        hint="At least 8 characters."
        type="password"
        autocomplete="new-password"
        required
      />
    </ApiForm>
    <template v-if="!token" #after>
      Already a member? <RouterLink class="link" :to="{ path: '/sign-in', query: route.query }">Sign in</RouterLink>
    </template>
  </NarrowPage>
</template>
