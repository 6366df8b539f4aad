<script setup lang="ts">
import { PenLine } from '@lucide/vue'
import { computed, nextTick, ref, useTemplateRef } from 'vue'
import { useRoute } from 'vue-router'
import FormField from '@/components/ui/FormField.vue'
import StarInput from '@/components/ui/StarInput.vue'
import StarRow from '@/components/ui/StarRow.vue'
import { mark, marksOf, type Offered } from '@/composables/marks'
import { member } from '@/composables/site'

const { item } = defineProps<{ item: Offered }>()

const route = useRoute()
const box = useTemplateRef('box')
const marks = computed(() => marksOf(item))
const draft = ref<{ rating: number | null; review: string }>()
const unrated = ref(false)

async function show(next: typeof draft.value): Promise<void> {
  draft.value = next
  unrated.value = false
  await nextTick()
  box.value?.querySelector<HTMLElement>('textarea, button')?.focus()
}

async function save(): Promise<void> {
  const written = draft.value
  unrated.value = !written?.rating
  if (!written?.rating) return
  const saving = mark(item, { rating: written.rating, review: written.review.trim() }, 'Review saved.')
  await show(undefined)
  if (!(await saving)) await show(written) // a failed save must not cost them their words
}

function remove(): void {
  void mark(item, { review: '' }, 'Review deleted. Your rating stays.')
  void show(undefined)
}
</script>

<template>
  <p v-if="!member" class="muted">
    <RouterLink class="link" :to="{ path: '/sign-in', query: { next: route.fullPath } }">Sign in</RouterLink> to write a
    review.
  </p>
  <div v-else ref="box">
    <form v-if="draft" class="panel stack" @submit.prevent="save">
      <StarInput :value="draft.rating" label="Stars for your review" :size="28" @rate="draft.rating = $event" />
      <FormField
        v-model="draft.review"
        name="review"
        label="Your review"
        :hint="`Anyone can read it, under the name ${member.name}.`"
        :rows="5"
        maxlength="5000"
        required
      />
      <p v-if="unrated && !draft.rating" class="notice bad" role="alert">Choose how many stars to give it.</p>
      <div class="cluster">
        <button class="button primary">Save review</button>
        <button class="button quiet" type="button" @click="show(undefined)">Cancel</button>
      </div>
    </form>
    <article v-else-if="marks.review" class="panel stack tight" aria-label="Your review">
      <div class="cluster">
        <h3>Your review</h3>
        <StarRow :value="marks.rating ?? 0" />
      </div>
      <p class="prose">{{ marks.review }}</p>
      <div class="cluster">
        <button class="chip" @click="show({ ...marks })">Edit</button>
        <button class="chip" @click="remove">Delete</button>
      </div>
    </article>
    <button v-else class="button" @click="show({ ...marks })"><PenLine :size="17" />Write a review</button>
  </div>
</template>
