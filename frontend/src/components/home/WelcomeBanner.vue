<script setup lang="ts">
import { ArrowRight } from '@lucide/vue'
import { computed } from 'vue'
import { useRow, type Wanted } from '@/api/lists'
import ItemCover from '@/components/covers/ItemCover.vue'

/** `lists` are rows of the home page, so their covers cost no further request. */
const { lists } = defineProps<{ lists: Wanted[] }>()
defineEmits<{ skip: [] }>()

const { data } = useRow(() => lists)
const shown = computed(() => data.value?.slice(0, 3))
</script>

<template>
  <div class="welcome">
    <div class="stack">
      <h1>Find your next favourite thing</h1>
      <p>
        Tell us a little of what you like, and every list here becomes yours. It takes half a minute, and no account.
      </p>
      <div class="cluster">
        <RouterLink class="button primary" to="/welcome">Pick your interests<ArrowRight :size="17" /></RouterLink>
        <button class="button quiet" @click="$emit('skip')">Skip</button>
      </div>
    </div>
    <div class="fan"><ItemCover v-for="item in shown" :key="item.item_id" :item upright /></div>
  </div>
</template>

<style scoped>
.welcome {
  display: grid;
  align-items: center;
  gap: 2rem;
  overflow: hidden;
  padding: clamp(1.4rem, 4vw, 3rem);
  border-radius: 22px;
  background: linear-gradient(115deg, var(--accent-wash) 30%, light-dark(#f7e9d2, #2e2a20));
}
p {
  max-width: 31rem;
  font-size: 1.0625rem;
}
.quiet {
  padding-inline: 0.75rem;
}
.fan {
  display: none;
}
@media (width >= 56rem) {
  .welcome {
    grid-template-columns: 1fr 24rem;
  }
  .fan {
    position: relative;
    display: block;
    height: 11rem;
  }
  .fan > .cover {
    position: absolute;
    top: 50%;
    left: 50%;
    height: 8.5rem;
    box-shadow: var(--shadow);
    translate: -50% -50%;
  }
  .fan > .cover.book {
    height: 13rem;
  }
  .fan > :nth-child(1) {
    z-index: 1;
  }
  .fan > :nth-child(2) {
    transform: translate(-7.75rem, 0.6rem) rotate(-8deg) scale(0.9);
  }
  .fan > :nth-child(3) {
    transform: translate(7.75rem, 0.6rem) rotate(8deg) scale(0.9);
  }
}
</style>
