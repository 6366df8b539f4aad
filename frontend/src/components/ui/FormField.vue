<script setup lang="ts">
import { computed, inject, useId, type Ref } from 'vue'

defineOptions({ inheritAttrs: false })
const { name } = defineProps<{ name: string; label: string; hint?: string; rows?: number }>()
const value = defineModel<string>({ required: true })

const id = useId()
const faults = inject<Ref<Record<string, string>>>('faults')
const fault = computed(() => faults?.value[name])
</script>

<template>
  <div class="stack tight">
    <label :for="id">{{ label }}</label>
    <component
      :is="rows ? 'textarea' : 'input'"
      v-bind="$attrs"
      :id
      class="input"
      :name
      :rows
      :value
      :aria-invalid="!!fault"
      :aria-describedby="fault || hint ? `${id}-note` : undefined"
      @input="value = ($event.target as HTMLInputElement).value"
    />
    <p v-if="fault" :id="`${id}-note`" class="fault small" role="alert">{{ fault }}</p>
    <p v-else-if="hint" :id="`${id}-note`" class="muted small">{{ hint }}</p>
  </div>
</template>

<style scoped>
label {
  font-size: 0.9rem;
  font-weight: 580;
}
.fault {
  color: var(--danger);
}
</style>
