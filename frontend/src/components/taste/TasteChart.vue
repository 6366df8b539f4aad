<script setup lang="ts">
import { Minus, Plus } from '@lucide/vue'
import { computed, shallowRef, useId, watch } from 'vue'
import type { Shapes } from '@/api/client'
import { useTaste } from '@/composables/taste'

const TURNS = ['Much less', 'Less', 'Normal', 'More', 'Much more']

const { shares } = defineProps<{ title: string; about: string; shares: Shapes['Share'][] }>()

const heading = useId()
const { dialOf, tune } = useTaste()

// Rows keep their places while the page is open, so that a second press lands on the same one.
const names = shallowRef<string[]>([])
watch(
  () => shares,
  () => (names.value = [...new Set([...names.value, ...shares.map(({ name }) => name)])]),
  { immediate: true },
)
const rows = computed(() =>
  names.value.map((name) => ({ name, share: shares.find((row) => row.name === name)?.share ?? 0, dial: dialOf(name) })),
)
const largest = computed(() => Math.max(0.01, ...shares.map(({ share }) => share)))
const wording = (dial: number) => TURNS[Math.round(dial * 2) + 2] ?? ''

function turn(name: string, step: number): void {
  const dial = Math.max(-1, Math.min(1, dialOf(name) + step))
  if (dial !== dialOf(name)) void tune({ dials: { [name]: dial } }, `${name}: ${wording(dial).toLowerCase()}.`)
}
</script>

<template>
  <section v-if="rows.length" class="panel stack" :aria-labelledby="heading">
    <div class="stack tight">
      <h2 :id="heading">{{ title }}</h2>
      <p class="muted small">{{ about }}</p>
    </div>
    <ul>
      <li v-for="{ name, share, dial } in rows" :key="name" :class="{ up: dial > 0, down: dial < 0 }">
        <div class="measure">
          <p>
            <span>{{ name }}</span>
            <span v-if="share" class="muted">{{ Math.max(1, Math.round(share * 100)) }}%</span>
          </p>
          <div class="track"><div :style="{ width: `${(100 * share) / largest}%` }" /></div>
        </div>
        <div class="dial">
          <button
            class="icon-button"
            :aria-label="`Less ${name}`"
            :aria-disabled="dial <= -1"
            @click="turn(name, -0.5)"
          >
            <Minus :size="16" />
          </button>
          <span>{{ wording(dial) }}</span>
          <button class="icon-button" :aria-label="`More ${name}`" :aria-disabled="dial >= 1" @click="turn(name, 0.5)">
            <Plus :size="16" />
          </button>
        </div>
      </li>
    </ul>
  </section>
</template>

<style scoped>
ul {
  display: grid;
  gap: 0.8rem;
}
li {
  --tone: light-dark(#6fa99b, #4a8f7e);
  display: flex;
  align-items: center;
  gap: clamp(0.75rem, 3vw, 1.5rem);
}
.up {
  --tone: var(--accent);
}
.down {
  --tone: var(--edge);
}
.measure {
  flex: 1;
  min-width: 0;
}
.measure p {
  display: flex;
  justify-content: space-between;
  gap: 0.5rem;
  font-size: 0.9rem;
  font-weight: 520;
}
.measure .muted {
  flex: none;
}
.track {
  height: 0.6rem;
  margin-top: 0.2rem;
  border-radius: 9px;
  background: var(--sunken);
}
.track div {
  height: 100%;
  border-radius: inherit;
  background: var(--tone);
  transition: width 0.3s;
}
.dial {
  display: flex;
  align-items: center;
  border: 1px solid var(--line);
  border-radius: 99px;
  color: var(--muted);
}
.dial span {
  width: 4rem;
  font-size: 0.75rem;
  font-weight: 560;
  text-align: center;
  white-space: nowrap;
}
.dial .icon-button {
  width: clamp(1.6rem, 6vw, 2.1rem);
}
.up .dial {
  border-color: var(--accent);
  background: var(--accent-wash);
  color: var(--accent);
}
.down .dial {
  background: var(--sunken);
  color: var(--ink);
}
[aria-disabled='true'] {
  cursor: default;
  opacity: 0.35;
}
</style>
