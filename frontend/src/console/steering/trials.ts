import type { Arm } from '../shapes'

export const GOALS: Record<string, string> = {
  clicked: 'Acted on a recommendation',
  wanted: 'Saved, carted or bought',
  bought: 'Bought',
  events: 'Events per user',
}

export function armInWords({ model, novelty, rules = true, baseline }: Arm): string {
  const parts = [
    baseline && 'Most popular items',
    model && `Version ${model}`,
    novelty != null && `Novelty ${novelty}`,
    !rules && 'Without rules',
  ]
  return parts.filter(Boolean).join(' · ') || 'Lists as they are'
}

/** The gap between two shares, in points, that so many users an arm find four times in five, at worst. */
export function detectable(users: number): number {
  return 100 * (1.96 + 0.84) * Math.sqrt(0.5 / users)
}
