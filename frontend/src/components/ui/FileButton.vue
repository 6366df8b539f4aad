<script setup lang="ts">
defineProps<{ accept?: string; busy?: boolean }>()
const emit = defineEmits<{ chosen: [file: File] }>()

function choose(event: Event): void {
  const input = event.target as HTMLInputElement
  const file = input.files?.[0]
  input.value = '' // or choosing the same file again would do nothing
  if (file) emit('chosen', file)
}
</script>

<template>
  <label class="button" :aria-busy="busy">
    <slot />
    <input class="unseen" type="file" :accept :disabled="busy" @change="choose" />
  </label>
</template>

<style scoped>
label {
  position: relative;
  cursor: pointer;
}
label:has(:focus-visible) {
  outline: 2px solid var(--accent);
  outline-offset: 2px;
}
[aria-busy='true'] {
  cursor: progress;
  filter: saturate(0.4);
}
</style>
