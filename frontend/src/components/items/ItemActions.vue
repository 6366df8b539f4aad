<script setup lang="ts">
import { ArrowUpRight, Check, EyeOff, Heart, ShoppingBasket } from '@lucide/vue'
import { computed } from 'vue'
import { marksOf, toggleCart, toggleDislike, toggleFavorite, type Offered } from '@/composables/marks'
import { channelStyle } from '@/text/channels'
import { domain, webAddress } from '@/text/links'

const VERBS = { product: 'See it at', site: 'Visit', news: 'Read it at', book: 'Find it at' }

const { item } = defineProps<{ item: Offered }>()

const marks = computed(() => marksOf(item))
const look = computed(() => channelStyle(item.channel).look)
const address = computed(() => webAddress(item.url)?.href)
</script>

<template>
  <div class="cluster">
    <a v-if="address" class="button primary" :href="address" target="_blank" rel="noopener noreferrer nofollow">
      {{ VERBS[look] }} {{ domain(item.url) }}<ArrowUpRight :size="17" /><span class="unseen">(in a new tab)</span>
    </a>
    <button class="button heart" :aria-pressed="marks.favorite" @click="toggleFavorite(item)">
      <Heart :size="17" />Favourite
    </button>
    <button
      v-if="look === 'product' || look === 'book' || item.price !== null"
      class="button"
      :aria-pressed="marks.cart"
      @click="toggleCart(item)"
    >
      <component :is="marks.cart ? Check : ShoppingBasket" :size="17" />Shopping list
    </button>
    <button class="button" :aria-pressed="marks.dislike" @click="toggleDislike(item)">
      <EyeOff :size="17" />Not interested
    </button>
  </div>
</template>
