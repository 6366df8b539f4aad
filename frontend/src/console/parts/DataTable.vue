<script setup lang="ts">
/** A heading that starts with `>` is over figures, and one that starts with `~` is for screen readers alone. */
defineProps<{ label: string; heads: string[] }>()
</script>

<template>
  <div class="scroller" tabindex="0" role="group" :aria-label="label">
    <table>
      <thead>
        <tr>
          <slot name="corner" />
          <th v-for="head in heads" :key="head" scope="col" :class="{ figure: head[0] === '>' }">
            <span :class="{ unseen: head[0] === '~' }">{{ head.replace(/^[>~]/, '') }}</span>
          </th>
        </tr>
      </thead>
      <tbody>
        <slot />
      </tbody>
    </table>
  </div>
</template>
