<script setup lang="ts">
import { onUnmounted, ref, watch } from 'vue'

defineProps<{ label: string }>()
const value = defineModel<string>({ required: true })

const typed = ref(value.value)
let timer: ReturnType<typeof setTimeout> | undefined
watch(value, (now) => now !== typed.value.trim() && (typed.value = now))
watch(typed, () => {
  clearTimeout(timer)
  timer = setTimeout(() => (value.value = typed.value.trim()), 250)
})
onUnmounted(() => clearTimeout(timer))
</script>

<template>
  <input v-model="typed" class="input" type="search" maxlength="600" :aria-label="label" :placeholder="label" />
</template>

<style scoped>
input {
  flex: 1 1 14rem;
}
</style>
