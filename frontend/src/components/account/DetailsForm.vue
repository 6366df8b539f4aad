<script setup lang="ts">
import { reactive } from 'vue'
import { refresh } from '@/api/cache'
import { answer, api, type Shapes } from '@/api/client'
import ApiForm from '@/components/ui/ApiForm.vue'
import FormField from '@/components/ui/FormField.vue'
import { tell } from '@/composables/toasts'

const { details } = defineProps<{ details: Shapes['Details'] }>()

const form = reactive({ ...details, age: String(details.age ?? ''), password: '' })

async function send(): Promise<void> {
  const body = { ...form, age: form.age ? Number(form.age) : null, password: form.password || undefined }
  await answer(api.PUT('/api/v1/site/account/', { body }))
  form.password = ''
  await refresh('details', 'session')
  tell('Your profile is saved.')
}
</script>

<template>
  <section class="panel stack" aria-labelledby="profile">
    <h2 id="profile">Profile</h2>
    <p class="muted small">
      You sign in as <strong>{{ details.username }}</strong>.
    </p>
    <ApiForm :send action="Save profile">
      <h3 class="eyebrow">Public</h3>
      <FormField v-model="form.name" name="name" label="Name" autocomplete="nickname" maxlength="60" required />
      <FormField v-model="form.bio" name="bio" label="About you" :rows="3" maxlength="500" />
      <h3 class="eyebrow">Private and optional</h3>
      <div class="three">
        <FormField v-model="form.age" name="age" label="Age" type="number" min="1" max="120" />
        <FormField v-model="form.gender" name="gender" label="Gender" maxlength="100" />
        <FormField v-model="form.occupation" name="occupation" label="Occupation" maxlength="100" />
      </div>
      <FormField
        v-model="form.email"
        name="email"
        label="Email"
        hint="Used only to reset your password."
        type="email"
        autocomplete="email"
      />
      <FormField
        v-if="form.email !== details.email"
        v-model="form.password"
        name="password"
        label="Your password, to change the email"
        type="password"
        autocomplete="current-password"
        required
      />
    </ApiForm>
  </section>
</template>

<style scoped>
.three {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr));
  gap: 1rem;
}
</style>
