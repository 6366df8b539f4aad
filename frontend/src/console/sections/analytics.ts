import { ChartColumn, TrendingUp, ChartScatter, MousePointerClick } from '@lucide/vue'
import type { Section } from '../registry'

export default [
  {
    path: 'overview',
    label: 'Overview',
    icon: ChartColumn,
    group: 'Analytics',
    roles: ['administrator', 'editor', 'analyst'],
    component: () => import('../analytics/OverviewPage.vue'),
  },
  {
    path: 'engagement',
    label: 'Engagement',
    icon: TrendingUp,
    group: 'Analytics',
    roles: ['administrator', 'editor', 'analyst'],
    component: () => import('../analytics/EngagementPage.vue'),
  },
  {
    path: 'segments',
    label: 'Segments',
    icon: ChartScatter,
    group: 'Analytics',
    roles: ['administrator', 'editor', 'analyst'],
    component: () => import('../analytics/SegmentsPage.vue'),
  },
  {
    path: 'results',
    label: 'List results',
    icon: MousePointerClick,
    group: 'Analytics',
    roles: ['administrator', 'editor', 'analyst'],
    component: () => import('../analytics/ResultsPage.vue'),
  },
] satisfies Section[]
