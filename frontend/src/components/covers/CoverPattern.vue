<script setup lang="ts">
defineProps<{ layers: string[] }>()
</script>

<template>
  <svg viewBox="0 0 120 90" preserveAspectRatio="xMidYMax slice" fill="currentColor">
    <path v-for="layer in layers" :key="layer" :d="layer" />
  </svg>
</template>
