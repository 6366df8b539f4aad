<script setup lang="ts">
defineProps<{ stats: Record<string, string> }>()
</script>

<template>
  <dl>
    <div v-for="(value, name) in stats" :key="name" class="panel">
      <dt class="fine">{{ name }}</dt>
      <dd>{{ value }}</dd>
    </div>
  </dl>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr));
  gap: 1rem;
}
dl .panel {
  padding-block: 0.85rem;
}
dd {
  font: 560 clamp(1.35rem, 2.6vw, 1.8rem) / 1.25 var(--serif);
}
</style>
