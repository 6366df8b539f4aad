<script setup lang="ts">
import { Newspaper } from '@lucide/vue'
import { computed, ref } from 'vue'
import type { Card } from '@/api/client'
import { channelStyle } from '@/text/channels'
import { domain, pictureAddress } from '@/text/links'
import BookCover from './BookCover.vue'
import CoverPattern from './CoverPattern.vue'
import { design, initials } from './design'
import { emblem } from './emblems'

/** A book stands on a backdrop, to fill the same frame as other items, unless it is `upright`. */
const { item, upright } = defineProps<{ item: Card; upright?: boolean }>()

const broken = ref('')
const picture = computed(() => (item.image_url === broken.value ? undefined : pictureAddress(item.image_url)))
const look = computed(() => channelStyle(item.channel).look)
const art = computed(() => design(item.title))
// A headline's words mislead more often than a product's name does.
const icon = computed(() =>
  look.value === 'news'
    ? (emblem(item.categories) ?? Newspaper)
    : emblem([...item.title.split(','), ...item.categories]),
)
</script>

<template>
  <div class="cover" :class="[look, { upright }]" :style="{ '--hue': art.hue }" aria-hidden="true">
    <img
      v-if="picture"
      :src="picture"
      alt=""
      loading="lazy"
      referrerpolicy="no-referrer"
      @error="broken = item.image_url"
    />
    <BookCover v-else-if="look === 'book'" class="volume" :item :layers="art.layers" />
    <div v-else-if="look === 'site'" class="window">
      <div class="bar">
        <span>{{ domain(item.url) }}</span>
      </div>
      <CoverPattern class="pattern" :layers="art.layers" />
      <div class="wordmark">
        <span class="clamp">{{ item.title }}</span>
      </div>
    </div>
    <template v-else>
      <CoverPattern class="pattern" :layers="art.layers" />
      <div class="emblem">
        <component :is="icon" v-if="icon" :stroke-width="1.35" />
        <template v-else>{{ initials(item.title) }}</template>
      </div>
    </template>
  </div>
</template>

<style scoped>
.cover {
  --wash: light-dark(oklch(0.92 0.032 var(--hue)), oklch(0.3 0.04 var(--hue)));
  --deep: oklch(0.4 0.085 var(--hue));
  --glow: oklch(0.85 0.11 calc(var(--hue) + 40));
  container-type: size;
  isolation: isolate;
  position: relative;
  display: grid;
  place-items: center;
  aspect-ratio: 4 / 3;
  overflow: hidden;
  border-radius: var(--corner, var(--radius));
  background: var(--wash);
}
img,
.pattern {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
}
img {
  object-fit: cover;
}
.product img,
.book:not(.upright) img {
  padding: 6cqmin;
  object-fit: contain;
}

.pattern {
  color: oklch(0.68 0.11 var(--hue));
  fill-opacity: 0.13;
}
.emblem {
  position: relative;
  display: grid;
  place-items: center;
  width: 58cqmin;
  height: 58cqmin;
  border-radius: 50%;
  background: light-dark(oklch(0.99 0.008 var(--hue)), oklch(0.23 0.03 var(--hue)));
  color: light-dark(var(--deep), oklch(0.86 0.08 var(--hue)));
  font: 560 21cqmin var(--serif);
  box-shadow: 0 3cqmin 8cqmin -3cqmin oklch(0.3 0.06 var(--hue) / 0.35);
}
.emblem svg {
  width: 56%;
  height: 56%;
}

.news {
  background: linear-gradient(160deg, oklch(0.38 0.08 var(--hue)), oklch(0.52 0.1 calc(var(--hue) + 20)));
}
.news .pattern,
.site .pattern {
  color: var(--glow);
  fill-opacity: 0.17;
}
.news .emblem {
  background: none;
  color: #fff;
  box-shadow: none;
}
.news .emblem svg {
  width: 68%;
  height: 68%;
}

.volume {
  height: 84cqh;
  box-shadow: 0 3cqh 7cqh -2cqh #0008;
}
.book.upright {
  aspect-ratio: 2 / 3;
  border-radius: 3px 8px 8px 3px;
  box-shadow: var(--shadow);
}
.upright .volume {
  height: 100cqh;
  border-radius: 0;
}

.window {
  position: absolute;
  inset: 13cqh 9cqw 0;
  display: grid;
  grid-template: auto 1fr / minmax(0, 1fr);
  overflow: hidden;
  border-radius: 3.5cqw 3.5cqw 0 0;
  background: var(--deep);
  box-shadow: 0 0 6cqw #0003;
}
.bar {
  z-index: 1;
  display: flex;
  height: 10cqw;
  padding: 2cqw 3cqw 2cqw 16cqw;
  background: var(--surface);
}
.bar::before {
  position: absolute;
  top: 4cqw;
  left: 4cqw;
  width: 2cqw;
  height: 2cqw;
  border-radius: 50%;
  background: currentColor;
  color: oklch(0.7 0.08 var(--hue));
  box-shadow:
    3.4cqw 0,
    6.8cqw 0;
  content: '';
}
.bar span {
  flex: 1;
  overflow: hidden;
  padding-inline: 3cqw;
  border-radius: 9cqw;
  background: var(--sunken);
  color: var(--muted);
  font-size: 3.9cqw;
  line-height: 6cqw;
  white-space: nowrap;
}
.wordmark {
  position: relative;
  place-self: center;
  padding: 0 6cqw 5cqw;
  color: #fff;
  font-size: 9cqw;
  font-weight: 720;
  letter-spacing: -0.03em;
  line-height: 1.15;
  text-align: center;
}
</style>
