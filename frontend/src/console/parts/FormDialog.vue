<script setup lang="ts">
import ApiForm from '@/components/ui/ApiForm.vue'
import ModalDialog from '@/components/ui/ModalDialog.vue'

/** Asks first, and closes once `send` has succeeded. */
defineProps<{ title: string; action: string; send: () => Promise<unknown>; danger?: boolean }>()
defineEmits<{ close: [] }>()
</script>

<template>
  <ModalDialog v-slot="{ close }" :title @close="$emit('close')">
    <ApiForm :send="() => send().then(close)" :action :danger>
      <slot />
      <template #beside><button class="button quiet" type="button" @click="close">Cancel</button></template>
    </ApiForm>
  </ModalDialog>
</template>
