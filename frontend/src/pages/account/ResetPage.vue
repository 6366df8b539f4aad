<script setup lang="ts">
import { ref } from 'vue'
import { useRouter } from 'vue-router'
import { answer, api } from '@/api/client'
import NarrowPage from '@/components/layout/NarrowPage.vue'
import ApiForm from '@/components/ui/ApiForm.vue'
import FormField from '@/components/ui/FormField.vue'
import { changeViewer } from '@/composables/site'
import { tell } from '@/composables/toasts'

const { token } = defineProps<{ token: string }>()

const router = useRouter()
const password = ref('')

async function send(): Promise<void> {
  const body = { token, new_password: password.value }
  await changeViewer(() => answer(api.POST('/api/v1/site/password/reset/', { body })))
  await router.replace('/')
  tell('Your password is changed, and you are signed in.')
}
</script>

<template>
  <NarrowPage title="Choose a new password" lead="Every other browser will be signed out.">
    <ApiForm :send action="Save and sign in">
      <FormField
        v-model="password"
        name="new_password"
        label="New password"
        hint="At least 8 characters."
        type="password"
        autocomplete="new-password"
        required
      />
    </ApiForm>
    <template #after><RouterLink class="link" to="/forgotten">Get a new link</RouterLink></template>
  </NarrowPage>
</template>
