<script setup lang="ts">
import { X } from '@lucide/vue'
import { computed, ref } from 'vue'
import { categoriesOf, useChannels } from '@/composables/site'
import { useTaste } from '@/composables/taste'

const { taste, tune } = useTaste()
const { data: channels } = useChannels()
const interests = computed(() => taste.value?.interests ?? [])
const typed = ref('')

function add(): void {
  const interest = typed.value.trim()
  typed.value = ''
  if (interest && !interests.value.includes(interest)) {
    void tune({ interests: [...interests.value, interest] }, `Added ${interest} to your interests.`)
  }
}

function remove(interest: string): void {
  void tune({ interests: interests.value.filter((other) => other !== interest) }, `Removed ${interest}.`)
}
</script>

<template>
  <section class="panel stack" aria-labelledby="interests">
    <div class="stack tight">
      <h2 id="interests">Interests</h2>
      <p class="muted small">A category, or any words of your own.</p>
    </div>
    <ul v-if="interests.length" class="cluster">
      <li v-for="interest in interests" :key="interest">
        <button class="chip" :aria-label="`Remove ${interest}`" @click="remove(interest)">
          {{ interest }}<X :size="14" />
        </button>
      </li>
    </ul>
    <form @submit.prevent="add">
      <input
        v-model="typed"
        class="input"
        aria-label="New interest"
        placeholder="New interest"
        list="categories"
        maxlength="200"
      />
      <datalist id="categories">
        <option v-for="name in categoriesOf(channels)" :key="name" :value="name" />
      </datalist>
      <button class="button">Add</button>
    </form>
  </section>
</template>

<style scoped>
form {
  display: flex;
  gap: 0.5rem;
}
.button {
  flex: none;
}
</style>
