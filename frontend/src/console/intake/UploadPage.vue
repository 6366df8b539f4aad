<script setup lang="ts">
import { computed } from 'vue'
import LoadState from '@/components/ui/LoadState.vue'
import ConsolePage from '../parts/ConsolePage.vue'
import { useData } from '../request'
import ImportForm from './ImportForm.vue'
import ImportReport from './ImportReport.vue'
import { isRunning, type Upload } from './uploads'

const { id } = defineProps<{ id: number }>()
const query = useData<Upload>(`uploads/${id}/`, undefined, { every: (upload) => isRunning(upload) && 700 })
const upload = computed(() => query.data.value)
</script>

<template>
  <ConsolePage :title="upload?.name ?? 'Import'" back="All files">
    <LoadState v-if="!upload" :query />
    <template v-else>
      <ImportForm v-if="upload.kept" :upload />
      <ImportReport v-if="upload.job" :upload />
    </template>
  </ConsolePage>
</template>
