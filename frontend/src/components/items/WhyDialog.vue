<script setup lang="ts">
import { watch } from 'vue'
import { useRoute } from 'vue-router'
import ModalDialog from '@/components/ui/ModalDialog.vue'
import { explained } from '@/composables/why'
import WhyReason from './WhyReason.vue'

const route = useRoute()
watch(
  () => route.fullPath,
  () => (explained.value = undefined),
)
</script>

<template>
  <ModalDialog v-if="explained" v-slot="{ close }" title="Why this?" @close="explained = undefined">
    <WhyReason :item="explained" @acted="close" />
  </ModalDialog>
</template>
