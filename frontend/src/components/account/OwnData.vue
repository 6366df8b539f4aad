<script setup lang="ts">
import { Download } from '@lucide/vue'
import { computed, ref } from 'vue'
import { useRouter } from 'vue-router'
import { answer, api } from '@/api/client'
import ApiForm from '@/components/ui/ApiForm.vue'
import FormField from '@/components/ui/FormField.vue'
import ModalDialog from '@/components/ui/ModalDialog.vue'
import { changeViewer, member } from '@/composables/site'
import { tell } from '@/composables/toasts'

const router = useRouter()
const asking = ref(false)
const password = ref('')
const what = computed(() => (member.value ? 'account' : 'history'))

async function send(): Promise<void> {
  const done = `Your ${what.value} is deleted.`
  await changeViewer(() => answer(api.POST('/api/v1/site/erase/', { body: { password: password.value || undefined } })))
  await router.push('/')
  tell(done)
}
</script>

<template>
  <section class="panel stack" aria-labelledby="own-data">
    <h2 id="own-data">Your data</h2>
    <p class="muted">Take a copy of everything that this site stores about you, or remove it for good.</p>
    <div class="cluster">
      <a class="button" href="/api/v1/site/download/" download><Download :size="17" />Download my data</a>
      <button class="button danger" aria-haspopup="dialog" @click="asking = true">Delete my {{ what }}</button>
    </div>
    <ModalDialog v-if="asking" v-slot="{ close }" :title="`Delete your ${what}?`" @close="asking = false">
      <p>
        Your views, favourites, ratings{{ member ? ', reviews, follows' : '' }} and interests are removed at once, and
        the next model is trained without them. This cannot be undone.
      </p>
      <ApiForm :send action="Delete for good" danger>
        <FormField
          v-if="member"
          v-model="password"
          name="password"
          label="Your password"
          type="password"
          autocomplete="current-password"
          required
        />
        <template #beside><button class="button quiet" type="button" @click="close">Keep it</button></template>
      </ApiForm>
    </ModalDialog>
  </section>
</template>
