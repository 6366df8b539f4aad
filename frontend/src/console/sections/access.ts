import { Users, KeyRound, ScrollText } from '@lucide/vue'
import type { Section } from '../registry'

export default [
  {
    path: 'users',
    label: 'Users',
    icon: Users,
    group: 'Access',
    roles: ['administrator'],
    component: () => import('../people/UsersPage.vue'),
  },
  {
    path: 'keys',
    label: 'API keys',
    icon: KeyRound,
    group: 'Access',
    roles: ['administrator'],
    component: () => import('../people/KeysPage.vue'),
  },
  {
    path: 'audit',
    label: 'Audit log',
    icon: ScrollText,
    group: 'Access',
    roles: ['administrator'],
    component: () => import('../people/AuditPage.vue'),
  },
] satisfies Section[]
