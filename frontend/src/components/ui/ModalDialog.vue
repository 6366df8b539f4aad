<script setup lang="ts">
import { X } from '@lucide/vue'
import { onMounted, useId, useTemplateRef } from 'vue'

defineProps<{ title: string }>()
defineEmits<{ close: [] }>()

const heading = useId()
const dialog = useTemplateRef('dialog')
onMounted(() => dialog.value?.showModal())
// Closing the element itself is what gives the focus back to the button that opened it.
const close = () => dialog.value?.close()
</script>

<template>
  <dialog ref="dialog" :aria-labelledby="heading" @close="$emit('close')" @mousedown.self="close">
    <div class="stack">
      <div class="cluster apart">
        <h2 :id="heading">{{ title }}</h2>
        <button class="icon-button" aria-label="Close" @click="close"><X :size="20" /></button>
      </div>
      <slot :close />
    </div>
  </dialog>
</template>

<style scoped>
dialog {
  width: min(31rem, 100vw - 1.5rem);
  max-width: none;
  padding: 0;
  border: 1px solid var(--line);
  border-radius: 20px;
  background: var(--surface);
  color: inherit;
  box-shadow: var(--shadow);
}
dialog::backdrop {
  background: #0b0d0f99;
}
.stack {
  gap: 1.25rem;
  padding: clamp(1.1rem, 4vw, 1.75rem);
}
</style>
