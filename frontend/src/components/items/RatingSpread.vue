<script setup lang="ts">
import type { Shapes } from '@/api/client'
import StarRow from '@/components/ui/StarRow.vue'
import { count, stars } from '@/text/format'

const { ratings } = defineProps<{ ratings: Shapes['Spread'] }>()

const describe = (raters: number, half: number) => `${stars((half + 1) / 2)}: ${count(raters, 'rating')}`
</script>

<template>
  <div v-if="ratings.average" class="spread">
    <div>
      <p class="average">{{ ratings.average.toFixed(1) }}</p>
      <StarRow :value="ratings.average" />
      <p class="muted small">{{ count(ratings.count, 'rating') }}</p>
    </div>
    <div class="chart" role="img" :aria-label="`Spread of ratings. ${ratings.halves.map(describe).join('; ')}`">
      <div class="bars">
        <span
          v-for="(raters, half) in ratings.halves"
          :key="half"
          :title="describe(raters, half)"
          :class="{ none: !raters }"
          :style="{ height: `${(100 * raters) / Math.max(...ratings.halves)}%` }"
        />
      </div>
      <div class="scale muted"><span>½ star</span><span>5 stars</span></div>
    </div>
  </div>
  <p v-else class="muted">Nobody has rated this yet.</p>
</template>

<style scoped>
.spread {
  display: flex;
  align-items: end;
  gap: 1.5rem;
}
.average {
  font: 560 2.6rem/1 var(--serif);
}
.chart {
  flex: 1;
}
.bars {
  display: flex;
  align-items: end;
  gap: 3px;
  height: 4rem;
}
.bars span {
  flex: 1;
  min-height: 3px;
  border-radius: 3px 3px 0 0;
  background: var(--accent);
}
.bars .none {
  background: var(--line);
}
.scale {
  display: flex;
  justify-content: space-between;
  margin-top: 0.2rem;
  font-size: 0.75rem;
}
</style>
