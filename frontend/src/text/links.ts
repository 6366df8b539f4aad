import type { LocationQuery, RouteLocationRaw } from 'vue-router'

/** The address, if it is safe to link to or load: imports and people may supply `javascript:` or anything else. */
export function webAddress(text: string | null | undefined): URL | undefined {
  return text && /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined
}

/** A picture on the web, or one that staff uploaded here. */
export function pictureAddress(text: string): string | undefined {
  return /^\/pictures\/[0-9a-f]+\.webp$/.test(text) ? text : webAddress(text)?.href
}

export function domain(text: string | null | undefined): string {
  return webAddress(text)?.hostname.replace(/^www\./, '') ?? ''
}

/** The id goes in the query, where slashes and dots mean nothing. `via` is there to survive opening a new tab. */
export function itemLink(item: { item_id: string; via?: string }): RouteLocationRaw {
  return { path: '/item', query: { id: item.item_id, via: item.via } }
}

export function channelLink(name: string | null, query: Record<string, string | undefined> = {}): RouteLocationRaw {
  return { path: `/channel/${encodeURIComponent(name ?? '')}`, query }
}

/** The first value of a query parameter, or ''. */
export function one(value: LocationQuery[string] | undefined): string {
  return [value].flat()[0] ?? ''
}
