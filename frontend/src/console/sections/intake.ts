import { FileUp, Rss } from '@lucide/vue'
import type { Section } from '../registry'

export default [
  {
    path: 'import',
    label: 'Import',
    icon: FileUp,
    group: 'Data',
    roles: ['administrator'],
    component: () => import('../intake/ImportPage.vue'),
  },
  {
    path: 'feeds',
    label: 'Feeds',
    icon: Rss,
    group: 'Data',
    roles: ['administrator', 'editor'],
    component: () => import('../intake/FeedsPage.vue'),
  },
] satisfies Section[]
