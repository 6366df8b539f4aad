<script setup lang="ts">
import { Sparkles } from '@lucide/vue'
import { useQuery } from '@tanstack/vue-query'
import { computed, watch } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { answer, api, isMissing } from '@/api/client'
import ItemCover from '@/components/covers/ItemCover.vue'
import ItemActions from '@/components/items/ItemActions.vue'
import ItemRow from '@/components/items/ItemRow.vue'
import OwnReview from '@/components/items/OwnReview.vue'
import RatingSpread from '@/components/items/RatingSpread.vue'
import ReviewList from '@/components/people/ReviewList.vue'
import LoadState from '@/components/ui/LoadState.vue'
import StarInput from '@/components/ui/StarInput.vue'
import { marksOf, rate, recordView } from '@/composables/marks'
import { session, useChannels, useTitle } from '@/composables/site'
import { channelStyle } from '@/text/channels'
import { byline, firstCreator, price } from '@/text/format'
import { channelLink, one } from '@/text/links'
import MissingPage from './MissingPage.vue'

const MOST_OTHER_CHANNELS = 5

const { id } = defineProps<{ id: string }>()

// The list's id moves out of the address, so that a shared link is not credited to that list.
const route = useRoute()
const via: string | undefined = one(route.query.via) || history.state?.via
if (route.query.via) void useRouter().replace({ query: { id }, state: { via } })

const query = useQuery({
  queryKey: ['item', id],
  queryFn: () => answer(api.GET('/api/v1/site/item/', { params: { query: { item_id: id } } })),
  enabled: !!id,
})
const { data: page, error } = query
const item = computed(() => page.value && { ...page.value.item, via })
const rating = computed(() => (item.value ? marksOf(item.value).rating : null))
const style = computed(() => channelStyle(item.value?.channel ?? ''))
useTitle(() => item.value?.title)
watch(
  () => !!page.value,
  (loaded) => loaded && recordView(id, via),
  { immediate: true },
)

const { data: channels } = useChannels()
const elsewhere = computed(() => {
  const others = (channels.value ?? []).filter(({ name }) => name !== item.value?.channel).slice(0, MOST_OTHER_CHANNELS)
  // Five in all, shared out as evenly as they go.
  return others.map(({ name }, place) => ({
    similar: {
      item_id: id,
      channel: name,
      limit: Math.ceil((5 - place) / others.length),
      placement: 'item-other-channels',
    },
  }))
})
</script>

<template>
  <MissingPage v-if="!id || isMissing(error)" />
  <LoadState v-else-if="!page || !item" :query />
  <div v-else class="stack sections">
    <article class="item" :class="`of-${style.look}`">
      <ItemCover class="art" :item upright />
      <div class="stack">
        <div class="stack tight">
          <p class="eyebrow">
            <RouterLink :to="channelLink(item.channel)">{{ style.label }}</RouterLink>
          </p>
          <h1>{{ item.title }}</h1>
          <p class="byline muted">{{ byline(item) }}</p>
        </div>
        <p v-if="item.price !== null" class="price">{{ price(item.price, session?.currency) }}</p>
        <p v-if="item.description" class="about prose">{{ item.description }}</p>
        <ul v-if="item.categories.length || item.creator" class="cluster" aria-label="Browse further">
          <li v-for="category in item.categories" :key="category">
            <RouterLink class="tag" :to="channelLink(item.channel, { category })">{{ category }}</RouterLink>
          </li>
          <li v-if="item.creator">
            <RouterLink class="tag" :to="{ path: '/search', query: { q: firstCreator(item) } }"
              >More from {{ firstCreator(item) }}</RouterLink
            >
          </li>
        </ul>
        <ItemActions :item />
        <section class="ratings panel" aria-label="Ratings">
          <div class="stack tight">
            <div class="cluster">
              <h2>Your rating</h2>
              <button v-if="rating" class="link small" aria-label="Remove your rating" @click="rate(item, null)">
                Remove
              </button>
            </div>
            <StarInput :value="rating" label="Your rating" @rate="rate(item, $event)" />
            <p v-if="page.predicted_rating && !rating" class="guess muted small">
              <Sparkles :size="14" />We predict {{ page.predicted_rating.toFixed(1) }} for you
            </p>
          </div>
          <RatingSpread :ratings="page.ratings" />
        </section>
      </div>
    </article>

    <section class="stack" aria-labelledby="reviews">
      <h2 id="reviews">Reviews</h2>
      <OwnReview :item />
      <ReviewList :of="{ item_id: id, limit: 6 }"><p class="muted">No reviews yet.</p></ReviewList>
    </section>
    <ItemRow
      title="More like this"
      :lists="[
        {
          similar: {
            item_id: id,
            channel: item.channel ?? undefined,
            limit: style.look === 'news' ? 4 : 5,
            placement: 'item-similar',
          },
        },
      ]"
      :channel="item.channel"
    />
    <ItemRow v-if="elsewhere.length" title="In other channels" :lists="elsewhere" />
  </div>
</template>

<style scoped>
.item {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-items: start;
  gap: clamp(1.5rem, 4.5vw, 3.5rem);
}
.of-book .art {
  width: 11rem;
  margin-inline: auto;
}
.of-news h1 {
  font-size: clamp(1.6rem, 3.4vw, 2.3rem);
}
.byline,
.about {
  font-size: 1.0625rem;
}
.price {
  font: 560 1.75rem/1 var(--serif);
}
.tag {
  display: block;
  padding: 0.2rem 0.65rem;
  border-radius: 7px;
  background: var(--sunken);
  font-size: 0.8125rem;
}
.tag:hover {
  color: var(--accent);
}
.ratings {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(15rem, 100%), 1fr));
  align-items: center;
  gap: 1.25rem;
  max-width: 44rem;
  margin-top: 0.5rem;
}
.ratings h2 {
  font-size: 1.1rem;
  line-height: 1.5;
}
.guess svg {
  margin-right: 0.35rem;
  color: var(--accent);
  vertical-align: -2px;
}
@media (width >= 48rem) {
  .item {
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
  }
  .of-book {
    grid-template-columns: minmax(0, 1fr) minmax(0, 2.6fr);
  }
  .of-book .art {
    width: 100%;
  }
}
</style>
