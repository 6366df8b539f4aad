<script setup lang="ts">
import { EyeOff, Minus, Sparkles } from '@lucide/vue'
import { useQuery } from '@tanstack/vue-query'
import { answer, api } from '@/api/client'
import type { Suggestion } from '@/api/lists'
import LoadState from '@/components/ui/LoadState.vue'
import { forget, marksOf, toggleDislike } from '@/composables/marks'
import { useTaste } from '@/composables/taste'
import ItemLine from './ItemLine.vue'

const { item } = defineProps<{ item: Suggestion }>()
const emit = defineEmits<{ acted: [] }>()

const causes = item.reason.item_ids.slice(0, 5)
const query = useQuery({
  queryKey: ['shelf', 'causes', causes],
  queryFn: () => answer(api.GET('/api/v1/site/shelf/', { params: { query: { shelf: 'history', item_id: causes } } })),
  select: ({ results }) => causes.flatMap((id) => results.find(({ item }) => item.item_id === id)?.item ?? []),
  enabled: causes.length > 0,
})
const { data: history } = query
const { dialOf, tune } = useTaste()

function turnDown(category: string): Promise<boolean> {
  const turn = Math.max(-1, Math.min(dialOf(category), 0) - 0.5)
  return tune({ dials: { [category]: turn } }, `You will see less of ${category}.`)
}

function act(action: () => unknown): void {
  emit('acted')
  action()
}
</script>

<template>
  <ItemLine :item />
  <div class="reason notice">
    <Sparkles :size="18" />
    <div>
      <p>{{ item.reason.text }}</p>
      <p v-if="item.predicted_rating" class="muted small">
        We think you would give it {{ item.predicted_rating.toFixed(1) }} of 5 stars.
      </p>
    </div>
  </div>

  <LoadState v-if="causes.length && !history" :query><div class="skeleton" /></LoadState>
  <section v-else-if="history?.length" class="stack part">
    <h3>From your history</h3>
    <ItemLine v-for="cause in history" :key="cause.item_id" :item="cause">
      <button class="chip" :aria-label="`Forget ${cause.title}`" @click="act(() => forget(cause))">Forget</button>
    </ItemLine>
  </section>

  <section class="stack part">
    <h3>Less like this</h3>
    <div class="cluster">
      <button v-for="name in item.categories.slice(0, 4)" :key="name" class="chip" @click="act(() => turnDown(name))">
        <Minus :size="14" />Less {{ name }}
      </button>
      <button v-if="!marksOf(item).dislike" class="chip" @click="act(() => toggleDislike(item))">
        <EyeOff :size="14" />Not interested
      </button>
    </div>
  </section>
  <p class="muted small">
    Everything that steers your lists is in <RouterLink class="link" to="/me/taste">My taste</RouterLink>.
  </p>
</template>

<style scoped>
.reason {
  display: flex;
  gap: 0.6rem;
  font-size: 1rem;
}
.reason svg {
  margin-top: 0.2rem;
  color: var(--accent);
}
.stack.part {
  gap: 0.6rem;
}
.skeleton {
  height: 5rem;
}
.line .chip {
  flex: none;
}
</style>
