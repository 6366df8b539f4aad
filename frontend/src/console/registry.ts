import type { Component } from 'vue'
import { useData } from './request'

export type Role = 'administrator' | 'editor' | 'analyst'
export const GROUPS = ['Analytics', 'Content', 'Lists', 'Data', 'Access'] as const

/** A page of the console. Each file in sections/ exports one, or several, as its default. */
export interface Section {
  /** After /console/. A page keeps the rest of its state in the query. */
  path: string
  label: string
  /** Who is offered it. The server decides who may use it. */
  roles: Role[]
  component: () => Promise<Component | { default: Component }>
  icon?: Component
  group?: (typeof GROUPS)[number]
}

const files = import.meta.glob<Section | Section[]>('./sections/*.ts', { eager: true, import: 'default' })
export const sections = Object.values(files).flat()

export function useRole() {
  return useData<{ role: Role }>('role/')
}
