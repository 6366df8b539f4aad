<script setup lang="ts">
import PersonAvatar from '@/components/people/PersonAvatar.vue'
import type { User } from '../shapes'

defineProps<{ user: User }>()
</script>

<template>
  <div class="user">
    <PersonAvatar :name="user.account?.name || user.user_id" />
    <div>
      <RouterLink class="strong clamp" :to="{ query: { id: user.key } }">{{
        user.account?.name || user.account?.username || user.user_id
      }}</RouterLink>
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
