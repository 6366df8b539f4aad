import { shallowRef } from 'vue'
import type { Suggestion } from '@/api/lists'

/** The recommendation whose reason is open. One dialog serves every card, and outlives a card that leaves its list. */
export const explained = shallowRef<Suggestion>()
