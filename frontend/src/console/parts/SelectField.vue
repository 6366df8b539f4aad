<script setup lang="ts">
import { useId } from 'vue'

/** `options` are pairs of a value and its words. In a toolbar it is `bare`: only screen readers get the label. */
defineProps<{ label: string; options: (readonly [string, string])[]; bare?: boolean }>()
const value = defineModel<string>({ required: true })
const id = useId()
</script>

<template>
  <div class="stack tight">
    <label :for="id" :class="{ unseen: bare }">{{ label }}</label>
    <select :id v-model="value" class="input">
      <option v-for="[option, words] in options" :key="option" :value="option">{{ words }}</option>
    </select>
  </div>
</template>

<style scoped>
label {
  font-size: 0.9rem;
  font-weight: 580;
}
</style>
