export type Look = 'product' | 'site' | 'news' | 'book'

const KNOWN = new Map<string, { label: string; heading: string; about: string; look: Look }>([
  ['shopping', { label: 'Shopping', heading: 'Shopping', about: 'Things worth having.', look: 'product' }],
  ['websites', { label: 'Websites', heading: 'Websites', about: 'Places worth a visit.', look: 'site' }],
  ['news', { label: 'News', heading: 'Hot news', about: 'Stories worth your time.', look: 'news' }],
  ['novels', { label: 'Novels', heading: 'Popular novels', about: 'Books worth staying up for.', look: 'book' }],
])

/** How a channel is named and drawn. An import can make channels beyond the four. */
export function channelStyle(name: string | null) {
  const label = (name ?? '').replace(/^./u, (first) => first.toUpperCase())
  return KNOWN.get(name ?? '') ?? { label, heading: label, about: '', look: 'product' as Look }
}
