<script setup lang="ts">
import { CircleAlert, X } from '@lucide/vue'
import { onBeforeUnmount, ref, watch } from 'vue'
import { dismiss, failures, notice, type Toast } from '@/composables/toasts'

const LASTS_MS = 8000

const held = ref(false)
watch(notice, () => (held.value = false))
watch([notice, held], ([toast], _, onNext) => {
  if (!toast || held.value) return
  const timer = setTimeout(() => dismiss(toast), LASTS_MS)
  onNext(() => clearTimeout(timer))
})

function act(toast: Toast): void {
  dismiss(toast)
  toast.action?.run()
}

// The Undo button is at the far end of the tab order, so the usual keys do the same.
function undoByKey(event: KeyboardEvent): void {
  const typing = (event.target as Element).matches('textarea, input:not([type=range], [type=checkbox])')
  if (event.key === 'z' && (event.ctrlKey || event.metaKey) && !typing && notice.value?.action) {
    event.preventDefault()
    act(notice.value)
  }
}
addEventListener('keydown', undoByKey)
onBeforeUnmount(() => removeEventListener('keydown', undoByKey))
</script>

<template>
  <section class="toasts" aria-label="Messages">
    <div v-for="(toast, place) in failures" :key="place" class="toast failure" role="alert">
      <CircleAlert :size="18" />
      <p>{{ toast.text }}</p>
      <button v-if="toast.action" class="action" @click="act(toast)">{{ toast.action.label }}</button>
      <button class="close" aria-label="Dismiss" @click="dismiss(toast)"><X :size="17" /></button>
    </div>
    <div
      role="status"
      @mouseenter="held = true"
      @mouseleave="held = false"
      @focusin="held = true"
      @focusout="held = false"
    >
      <div v-if="notice" class="toast">
        <p class="clamp">{{ notice.text }}</p>
        <button v-if="notice.action" class="action" aria-keyshortcuts="Control+Z Meta+Z" @click="act(notice)">
          {{ notice.action.label }}
        </button>
        <button class="close" aria-label="Dismiss" @click="dismiss(notice)"><X :size="17" /></button>
      </div>
    </div>
  </section>
</template>

<style scoped>
.toasts {
  position: fixed;
  z-index: 40;
  inset: auto 0.75rem 1rem;
  display: grid;
  justify-items: center;
  gap: 0.5rem;
  pointer-events: none;
}
.toast {
  display: flex;
  align-items: center;
  gap: 0.6rem;
  max-width: 34rem;
  padding: 0.55rem 0.55rem 0.55rem 1.1rem;
  border-radius: var(--radius);
  background: light-dark(#23272b, #363d44);
  color: #fff;
  font-size: 0.9375rem;
  box-shadow: var(--shadow);
  pointer-events: auto;
  animation: rise 0.18s ease-out;
}
.failure {
  background: #962219;
}
button {
  display: grid;
  flex: none;
  padding: 0.4rem;
  border-radius: 8px;
  outline-color: #fff;
}
button:hover {
  background: #fff2;
}
.action {
  color: #8fe3cd;
  font-weight: 620;
}
.failure .action {
  color: inherit;
  text-decoration: underline;
}
@keyframes rise {
  from {
    translate: 0 0.75rem;
  }
}
</style>
