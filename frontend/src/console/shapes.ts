/** What several pages get from the console's API, which the public OpenAPI document leaves out. */
import type { Card } from '@/api/client'
import type { Role } from './registry'

export interface Channel {
  name: string
  lifetime_days: number | null
  items: number
  standard: boolean
}

export interface Item extends Card {
  key: number
  expires_at: string | null
  hidden: boolean
  state: 'listed' | 'hidden' | 'expired' | 'bare'
  events: number
}

export interface User {
  key: number
  user_id: string
  account: {
    username: string
    name: string
    email: string
    role: Role | null
    active: boolean
    date_joined: string
  } | null
  age: number | null
  gender: string
  occupation: string
  interests: string[]
  events: number
  last_active: string | null
}

export interface Estimate {
  mean: number
  low: number
  high: number
}

type Errors = { rmse: number; mae: number } | null

export interface Version {
  id: number
  name: string
  created_at: string
  events: number
  report: {
    features?: Record<string, number>
    seconds?: Record<string, number>
    lists?: { users: number; verdict: string; baseline?: string; methods: Record<string, Record<string, Estimate>> }
    ratings?: { held_out: number; model: Errors; baselines: Record<string, Errors> } | null
  }
}

export interface Models {
  active: number | null
  train_every_hours: number | null
  versions: Version[]
}

export interface Rule {
  key: number
  action: string
  item_id: string
  title: string
  category: string
  channel: string
  starts_at: string | null
  ends_at: string | null
  note: string
  items: number
  state: string
}

export interface Arm {
  model?: number | null
  novelty?: number | null
  rules?: boolean
  baseline?: boolean
}

export interface Experiment {
  key: number
  name: string
  arms: [Arm, Arm]
  planned_users: number
  running: boolean
  started_at: string
  stopped_at: string | null
  goal: string
  hours: number
  enrolled: [number, number]
  measures: Record<string, { arms: [Estimate, Estimate]; lead: Estimate }>
  closes_at: string | null
  verdict: 'A' | 'B' | 'tie' | null
}
