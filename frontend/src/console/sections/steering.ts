import { BrainCircuit, Pin, ScanSearch, FlaskConical } from '@lucide/vue'
import type { Section } from '../registry'

export default [
  {
    path: 'models',
    label: 'Models',
    icon: BrainCircuit,
    group: 'Lists',
    roles: ['administrator', 'analyst'],
    component: () => import('../steering/ModelsPage.vue'),
  },
  {
    path: 'rules',
    label: 'Rules',
    icon: Pin,
    group: 'Lists',
    roles: ['administrator', 'editor'],
    component: () => import('../steering/RulesPage.vue'),
  },
  {
    path: 'inspector',
    label: 'Inspector',
    icon: ScanSearch,
    group: 'Lists',
    roles: ['administrator'],
    component: () => import('../steering/InspectorPage.vue'),
  },
  {
    path: 'experiments',
    label: 'Experiments',
    icon: FlaskConical,
    group: 'Lists',
    roles: ['administrator', 'analyst'],
    component: () => import('../steering/ExperimentsPage.vue'),
  },
] satisfies Section[]
