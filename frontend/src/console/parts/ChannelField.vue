<script setup lang="ts">
import { computed } from 'vue'
import { channelStyle } from '@/text/channels'
import { useData } from '../request'
import type { Channel } from '../shapes'
import SelectField from './SelectField.vue'

const { none = 'All channels' } = defineProps<{ none?: string }>()
const value = defineModel<string>({ required: true })
const { data } = useData<Channel[]>('channels/')
const options = computed(() => [
  ['', none] as const,
  ...(data.value ?? []).map(({ name }) => [name, channelStyle(name).label] as const),
])
</script>

<template>
  <SelectField v-model="value" label="Channel" :options />
</template>
