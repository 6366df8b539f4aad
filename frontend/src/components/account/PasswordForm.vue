<script setup lang="ts">
import { reactive } from 'vue'
import { answer, api } from '@/api/client'
import ApiForm from '@/components/ui/ApiForm.vue'
import FormField from '@/components/ui/FormField.vue'
import { tell } from '@/composables/toasts'

const body = reactive({ password: '', new_password: '' })

async function send(): Promise<void> {
  await answer(api.POST('/api/v1/site/password/', { body }))
  body.password = body.new_password = ''
  tell('Your password is changed, and other browsers are signed out.')
}
</script>

<template>
  <section class="panel stack" aria-labelledby="change-password">
    <h2 id="change-password">Password</h2>
    <ApiForm :send action="Change password">
      <FormField
        v-model="body.password"
        name="password"
        label="Current password"
        type="password"
        autocomplete="current-password"
        required
      />
      <FormField
        v-model="body.new_password"
        name="new_password"
        label="New password"
        hint="At least 8 characters."
        type="password"
        autocomplete="new-password"
        required
      />
    </ApiForm>
  </section>
</template>
