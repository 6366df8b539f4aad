<script setup lang="ts">
import { reactive, ref } from 'vue'
import { useRouter } from 'vue-router'
import FormField from '@/components/ui/FormField.vue'
import { tell } from '@/composables/toasts'
import FormDialog from '../parts/FormDialog.vue'
import SelectField from '../parts/SelectField.vue'
import { send } from '../request'
import type { User } from '../shapes'
import { edited, names } from '../words'

const ROLES = {
  '': 'Member: no console',
  analyst: 'Analyst: reads analytics, no personal details',
  editor: 'Editor: content and rules',
  administrator: 'Administrator: everything',
}

const { user } = defineProps<{ user?: User }>()
const router = useRouter()

const kind = ref(user && !user.account ? 'id' : 'member')
const id = ref('')
const { username = '', name = '', email = '', role } = user?.account ?? {}
const account = reactive({ username, name, email, password: '', role: (role ?? '') as string })
const details = reactive({
  age: String(user?.age ?? ''),
  gender: user?.gender ?? '',
  occupation: user?.occupation ?? '',
  interests: user?.interests.join(' | ') ?? '',
})
const record = () => ({
  ...(kind.value === 'member' ? { ...account, role: account.role || null } : { user_id: id.value }),
  ...details,
  age: details.age ? Number(details.age) : null,
  interests: names(details.interests),
})
const saved = record()

async function save(): Promise<void> {
  if (user) await send('PATCH', `users/${user.key}/`, edited(saved, record()))
  else await router.push({ query: { id: (await send<User>('POST', 'users/', record())).key } })
  tell('The user is saved.')
}
</script>

<template>
  <FormDialog :title="user ? 'Edit user' : 'Add user'" action="Save user" :send="save">
    <SelectField
      v-if="!user"
      v-model="kind"
      label="Kind"
      :options="[
        ['member', 'A member, who can sign in'],
        ['id', 'An id from another system'],
      ]"
    />
    <template v-if="kind === 'member'">
      <div class="halves fields">
        <FormField v-model="account.username" name="username" label="Username" autocomplete="off" required />
        <FormField
          v-model="account.password"
          name="password"
          :label="user ? 'New password' : 'Password'"
          type="password"
          autocomplete="new-password"
          :required="!user"
        />
        <FormField v-model="account.name" name="name" label="Public name" autocomplete="off" />
        <FormField v-model="account.email" name="email" label="Email" type="email" autocomplete="off" />
      </div>
      <SelectField v-model="account.role" label="Role" :options="Object.entries(ROLES)" />
    </template>
    <FormField v-else-if="!user" v-model="id" name="user_id" label="User id" required />
    <div class="halves fields">
      <FormField v-model="details.age" name="age" label="Age" type="number" />
      <FormField v-model="details.gender" name="gender" label="Gender" />
      <FormField v-model="details.occupation" name="occupation" label="Occupation" />
      <FormField v-model="details.interests" name="interests" label="Interests" placeholder="With | between them" />
    </div>
  </FormDialog>
</template>
