<script setup lang="ts">
import { computed } from 'vue'
import type { Suggestion } from '@/api/lists'
import { channelStyle } from '@/text/channels'
import ItemCard, { type Layout } from './ItemCard.vue'

/**
 * Cards that suit the channel, or tiles where channels are mixed. With no `items` yet it draws their outlines.
 * A `row` is one line that scrolls on a small screen; a `spread` leads with one large card.
 */
const { items, channel, shape } = defineProps<{
  items?: Suggestion[]
  channel?: string | null
  shape?: 'row' | 'spread'
}>()

const layout = computed<Layout>(() => {
  const look = channel ? channelStyle(channel).look : undefined
  return look === 'book' ? 'book' : look === 'news' ? 'headline' : 'tile'
})
const leads = computed(() => shape === 'spread' && (!items || items.length >= 5))
</script>

<template>
  <ul :class="[`of-${layout}`, { row: shape === 'row' && layout !== 'headline', spread: leads }]">
    <li v-for="(item, place) in items" :key="item.item_id">
      <ItemCard
        :item
        :repeats-reason="item.reason.text === items?.[place - 1]?.reason.text"
        :layout="leads && !place ? 'feature' : layout"
        :labelled="!channel"
      />
    </li>
    <template v-if="!items">
      <li v-for="place in shape ? 5 : 10" :key="place" class="skeleton" />
    </template>
  </ul>
</template>

<style scoped>
ul {
  --columns: 2;
  --between: clamp(0.9rem, 2vw, 1.5rem);
  display: grid;
  grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
  gap: 1.75rem var(--between);
}
.skeleton {
  min-height: 16rem;
}
.of-book .skeleton {
  min-height: 22rem;
}
.of-headline {
  --columns: 1;
  gap: 1.25rem 2.5rem;
}
.of-headline .skeleton {
  min-height: 8rem;
}
.spread > :first-child {
  grid-column: 1 / -1;
}

@media (width >= 36rem) {
  .of-tile,
  .of-book {
    --columns: 3;
  }
}
@media (width >= 48rem) {
  .of-tile:not(.spread),
  .of-book {
    --columns: 4;
  }
}
@media (width >= 60rem) {
  .of-tile:not(.spread),
  .of-book.row {
    --columns: 5;
  }
  .of-book {
    --columns: 6;
  }
  .of-book.row {
    --between: clamp(1.5rem, 4vw, 3rem);
  }
  .of-headline {
    --columns: 2;
  }
  .spread > :first-child {
    grid-area: 1 / 1 / span 2 / span 2;
  }
  .of-tile.spread {
    --columns: 5;
  }
  .of-headline.spread {
    --columns: 3;
    --thumb: 5.5rem;
    --about-lines: 4;
    column-gap: 2rem;
  }
  .of-headline.spread > :first-child {
    grid-area: 1 / 1 / span 2 / span 1;
  }
}
@media (width < 60rem) {
  ul.row {
    grid-auto-columns: clamp(8.9rem, 27vw, 13rem);
    grid-auto-flow: column;
    grid-template-columns: none;
    margin: -0.25rem calc(-1 * var(--gutter));
    padding: 0.25rem var(--gutter);
    overflow-x: auto;
    scroll-padding-inline: var(--gutter);
    scroll-snap-type: x proximity;
    scrollbar-width: thin;
  }
  .row > li {
    scroll-snap-align: start;
  }
}
</style>
