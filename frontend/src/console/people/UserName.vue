<script setup lang="ts">
import { computed } from 'vue'
import PersonAvatar from '@/components/people/PersonAvatar.vue'
import type { User } from '../shapes'

const { user } = defineProps<{ user: User }>()
const name = computed(() => user.account?.name || user.account?.username || user.user_id)
</script>

<template>
  <div class="user">
    <PersonAvatar :name />
    <div>
      <RouterLink class="strong clamp" :to="{ query: { id: user.key } }">{{ name }}</RouterLink>
      <span v-if="user.account" class="fine clamp">{{
        [user.account.username, user.account.email].filter(Boolean).join(' · ')
      }}</span>
    </div>
  </div>
</template>

<style scoped>
.user {
  --lines: 1;
  display: flex;
  align-items: center;
  gap: 0.7rem;
  line-height: 1.35;
}
</style>
