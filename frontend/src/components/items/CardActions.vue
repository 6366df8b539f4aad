<script setup lang="ts">
import { Check, EyeOff, Heart, ShoppingBasket } from '@lucide/vue'
import { computed } from 'vue'
import type { Suggestion } from '@/api/lists'
import { marksOf, toggleCart, toggleFavorite } from '@/composables/marks'
import { explained } from '@/composables/why'

const { item } = defineProps<{ item: Suggestion }>()
defineEmits<{ dislike: [] }>()

const marks = computed(() => marksOf(item))
</script>

<template>
  <div class="actions">
    <button class="why link" :aria-label="`Why this? ${item.title}`" aria-haspopup="dialog" @click="explained = item">
      Why this?
    </button>
    <button
      class="icon-button heart"
      title="Favourite"
      :aria-label="`Favourite: ${item.title}`"
      :aria-pressed="marks.favorite"
      @click="toggleFavorite(item)"
    >
      <Heart :size="18" />
    </button>
    <button
      v-if="item.channel === 'shopping' || item.price !== null"
      class="icon-button"
      title="Shopping list"
      :aria-label="`Shopping list: ${item.title}`"
      :aria-pressed="marks.cart"
      @click="toggleCart(item)"
    >
      <component :is="marks.cart ? Check : ShoppingBasket" :size="18" />
    </button>
    <button
      class="icon-button dislike"
      title="Not interested"
      :aria-label="`Not interested: ${item.title}`"
      @click="$emit('dislike')"
    >
      <EyeOff :size="18" />
    </button>
  </div>
</template>

<style scoped>
.actions {
  position: relative; /* above the link that covers the card */
  display: flex;
  align-items: center;
}
.why {
  margin-right: auto;
  padding-block: 0.35rem;
  font-size: 0.8125rem;
  white-space: nowrap;
}
.icon-button {
  flex: 0 1 2.1rem;
  min-width: 1.5rem;
}
</style>
