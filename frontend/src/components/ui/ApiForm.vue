<script setup lang="ts">
import { computed, nextTick, provide, ref, shallowRef, useTemplateRef } from 'vue'
import { Failure } from '@/api/client'

/** A form that sends itself once at a time, and shows each fault beside its field. */
const { send } = defineProps<{ send: () => Promise<unknown>; action: string; danger?: boolean }>()

const form = useTemplateRef('form')
const busy = ref(false)
const failure = shallowRef<Error>()
const faults = computed(() => (failure.value instanceof Failure ? failure.value.fields : {}))
const beside = computed(() => Object.keys(faults.value).some((name) => form.value?.elements.namedItem(name)))
provide('faults', faults)

async function submit(): Promise<void> {
  if (busy.value) return
  busy.value = true
  failure.value = undefined
  try {
    await send()
  } catch (error) {
    failure.value = error as Error
    await nextTick()
    form.value?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus()
  } finally {
    busy.value = false
  }
}
</script>

<template>
  <form ref="form" class="stack" :aria-busy="busy" @submit.prevent="submit">
    <slot />
    <p v-if="failure && !beside" class="notice bad" role="alert">{{ failure.message }}</p>
    <div class="cluster">
      <button class="button" :class="danger ? 'danger' : 'primary'">{{ action }}</button>
      <slot name="beside" />
    </div>
  </form>
</template>

<style scoped>
[aria-busy='true'] button {
  cursor: progress;
  filter: saturate(0.4);
}
</style>
