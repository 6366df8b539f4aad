<script setup lang="ts">
import { ref } from 'vue'
import { answer, api } from '@/api/client'
import NarrowPage from '@/components/layout/NarrowPage.vue'
import ApiForm from '@/components/ui/ApiForm.vue'
import FormField from '@/components/ui/FormField.vue'
import { session } from '@/composables/site'

const name = ref('')
const sent = ref(false)

async function send(): Promise<void> {
  await answer(api.POST('/api/v1/site/password/forgotten/', { body: { name_or_email: name.value } }))
  sent.value = true
}
</script>

<template>
  <NarrowPage title="Reset your password" lead="A one-time link lets you choose a new one.">
    <p v-if="session && !session.sends_mail">
      This site sends no mail. Ask its administrator for a reset link, and tell them your username.
    </p>
    <ApiForm v-else :send action="Send the link">
      <FormField
        v-model="name"
        name="name_or_email"
        label="Username or email"
        autocomplete="username"
        autocapitalize="none"
        required
      />
      <p v-if="sent" class="notice" role="status">
        If that matches an account with an email address, a link is on its way. It works for a day.
      </p>
    </ApiForm>
    <template #after><RouterLink class="link" to="/sign-in">Back to signing in</RouterLink></template>
  </NarrowPage>
</template>
