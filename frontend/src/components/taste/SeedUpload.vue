<script setup lang="ts">
import { Upload } from '@lucide/vue'
import { useMutation } from '@tanstack/vue-query'
import { computed } from 'vue'
import { refresh } from '@/api/cache'
import { answer, api, Failure } from '@/api/client'
import { inOrder } from '@/api/writes'
import FileButton from '@/components/ui/FileButton.vue'
import { member } from '@/composables/site'
import { count } from '@/text/format'

const LARGEST_MB = 16

const { mutate, data, error, isPending } = useMutation({
  networkMode: 'always',
  mutationFn(file: File) {
    if (file.size > LARGEST_MB * 2 ** 20) throw new Failure(`The file is larger than ${LARGEST_MB} MB.`)
    const headers = { 'Content-Type': 'application/octet-stream' }
    return inOrder(() =>
      answer(api.POST('/api/v1/site/taste/seed/', { body: '', bodySerializer: () => file, headers })),
    )
  },
  onSuccess: () => refresh('taste', 'list', 'session', 'marks', 'shelf'),
})

const outcome = computed(() => {
  if (!data.value) return ''
  const { source, entries, matched, added, interests } = data.value
  return [
    `Of your ${count(entries, source === 'goodreads' ? 'book' : 'bookmark')}, we have ${matched || 'none'}.`,
    matched ? `Added ${count(added, 'item')} to your history.` : '',
    interests.length ? `New interests: ${interests.join(', ')}.` : '',
  ].join(' ')
})
</script>

<template>
  <section class="panel stack" aria-labelledby="seed">
    <div class="stack tight">
      <h2 id="seed">Bring your library</h2>
      <p class="muted small">
        A Goodreads export, or your browser’s bookmarks. It stays private: the file is not kept, and no rating or review
        is published.
      </p>
    </div>
    <div class="cluster">
      <FileButton v-if="member" accept=".csv,.html,.htm,.json" :busy="isPending" @chosen="mutate">
        <Upload :size="17" />Choose a file
      </FileButton>
      <RouterLink v-else class="button" to="/sign-in">Sign in to upload</RouterLink>
    </div>
    <p v-if="error" class="notice bad" role="alert">{{ error.message }}</p>
    <p v-else-if="outcome" class="notice" role="status">{{ outcome }}</p>
  </section>
</template>
