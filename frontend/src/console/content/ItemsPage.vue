<script setup lang="ts">
import { useParam } from '../params'
import ItemEditor from './ItemEditor.vue'
import ItemTable from './ItemTable.vue'

const id = useParam('id')
</script>

<template>
  <ItemEditor v-if="id" :id />
  <ItemTable v-else />
</template>
