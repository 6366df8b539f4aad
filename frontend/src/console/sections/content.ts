import { LibraryBig, Tags, MessageSquareText } from '@lucide/vue'
import type { Section } from '../registry'

export default [
  {
    path: 'items',
    label: 'Items',
    icon: LibraryBig,
    group: 'Content',
    roles: ['administrator', 'editor'],
    component: () => import('../content/ItemsPage.vue'),
  },
  {
    path: 'channels',
    label: 'Channels',
    icon: Tags,
    group: 'Content',
    roles: ['administrator', 'editor'],
    component: () => import('../content/ChannelsPage.vue'),
  },
  {
    path: 'reviews',
    label: 'Reviews',
    icon: MessageSquareText,
    group: 'Content',
    roles: ['administrator', 'editor'],
    component: () => import('../content/ReviewsPage.vue'),
  },
] satisfies Section[]
