<script setup lang="ts">
import { Sparkles, Star } from '@lucide/vue'
import { computed, nextTick, useTemplateRef } from 'vue'
import type { Suggestion } from '@/api/lists'
import ItemCover from '@/components/covers/ItemCover.vue'
import { marksOf, toggleDislike } from '@/composables/marks'
import { session } from '@/composables/site'
import { channelStyle } from '@/text/channels'
import { byline, price } from '@/text/format'
import { itemLink } from '@/text/links'
import CardActions from './CardActions.vue'

export type Layout = 'tile' | 'book' | 'headline' | 'feature'

// Other reasons are the same all down a list, so they wait behind "Why this?".
const PERSONAL = ['history', 'interest', 'topic', 'follows', 'segment']

const { item } = defineProps<{ item: Suggestion; layout: Layout; labelled?: boolean; repeatsReason?: boolean }>()

const card = useTemplateRef('card')
const marks = computed(() => marksOf(item))

// The button that was pressed is replaced, so the focus goes to its opposite.
async function dislike(): Promise<void> {
  void toggleDislike(item)
  await nextTick()
  card.value?.querySelector<HTMLElement>('.dislike')?.focus()
}
</script>

<template>
  <article ref="card" class="card" :class="[`as-${layout}`, { dismissed: marks.dislike }]">
    <template v-if="marks.dislike">
      <p class="muted small clamp">Not interested in “{{ item.title }}”</p>
      <button class="dislike chip" @click="dislike">Show it again</button>
    </template>
    <template v-else>
      <ItemCover class="art" :item :upright="layout === 'book'" />
      <div class="text">
        <p v-if="labelled" class="eyebrow">{{ channelStyle(item.channel).label }}</p>
        <h3>
          <RouterLink class="clamp" :to="itemLink(item)">{{ item.title }}</RouterLink>
        </h3>
        <p class="byline muted">
          <strong v-if="item.price !== null">{{ price(item.price, session?.currency) }}</strong>
          <span class="clamp">{{ byline(item) }}</span>
          <span v-if="marks.rating" class="rated">
            <span class="unseen">Your rating:</span><Star :size="12" fill="currentColor" />{{ marks.rating }}
          </span>
        </p>
        <p v-if="layout === 'feature' || layout === 'headline'" class="about muted clamp">{{ item.description }}</p>
        <p v-if="PERSONAL.includes(item.reason.kind) && !repeatsReason" class="reason muted">
          <Sparkles :size="13" /><span class="clamp">{{ item.reason.text }}</span>
        </p>
        <CardActions class="foot" :item @dislike="dislike" />
      </div>
    </template>
  </article>
</template>

<style scoped>
.card {
  position: relative;
  display: flex;
  flex-direction: column;
  gap: 0.7rem;
  height: 100%;
}
.art {
  flex: none;
  transition: translate 0.2s;
}
.card:hover .art {
  translate: 0 -3px;
}
.text {
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: 0.15rem;
  min-width: 0;
}
.eyebrow {
  color: var(--muted);
  font-size: 0.6875rem;
}
h3 {
  font-size: 0.9688rem;
  line-height: 1.3;
}
h3 a::after {
  position: absolute;
  inset: 0;
  content: '';
}
h3 a:hover {
  color: var(--accent);
}
.byline,
.reason {
  --lines: 1;
  display: flex;
  gap: 0.45rem;
  font-size: 0.8125rem;
}
.byline strong,
.rated {
  flex: none;
  color: var(--ink);
  font-weight: 620;
}
.rated svg {
  margin-right: 0.15rem;
  color: var(--star);
  vertical-align: -1px;
}
.reason {
  --lines: 3;
  gap: 0.35rem;
  margin-top: 0.15rem;
  line-height: 1.35;
}
.reason svg {
  margin-top: 0.15rem;
  color: var(--accent);
}
.about {
  --lines: var(--about-lines, 2);
  margin-top: 0.15rem;
  font-size: 0.9rem;
}
.foot {
  margin-top: auto;
}

.as-headline {
  flex-direction: row;
  align-items: start;
  gap: clamp(0.9rem, 2vw, 1.25rem);
}
.as-headline .art {
  width: var(--thumb, clamp(5rem, 12vw, 9rem));
  aspect-ratio: 1;
}
.as-headline .text {
  align-self: stretch;
}
.as-headline h3,
.as-feature h3 {
  --lines: 3;
  font: 560 clamp(1.05rem, 1.7vw, 1.2rem) / 1.25 var(--serif);
}
.as-feature h3 {
  font-size: clamp(1.35rem, 2.4vw, 1.75rem);
}
.as-feature .art {
  flex: 1 0 auto;
  aspect-ratio: 16 / 10;
}
.as-feature .text {
  flex: none;
  gap: 0.3rem;
}
.as-feature .about {
  font-size: 1rem;
}

@media (36rem <= width < 60rem) {
  .as-feature .art {
    aspect-ratio: 5 / 2;
  }
}

.card.dismissed {
  flex-direction: column;
  align-items: center;
  justify-content: center;
  min-height: 9rem;
  padding: 1rem;
  border: 1px dashed var(--edge);
  border-radius: var(--radius);
  text-align: center;
}
</style>
