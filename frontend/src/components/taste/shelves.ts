import { EyeOff, Heart, History, ShoppingBasket, Star } from '@lucide/vue'
import type { Card } from '@/api/client'
import { forget, marksOf, rate, toggleCart, toggleDislike, toggleFavorite } from '@/composables/marks'

/** `holds` lets an item leave its shelf at once, before the server has answered. */
export const SHELVES = {
  history: {
    label: 'History',
    icon: History,
    empty: 'What you open, save and rate is listed here, and can be forgotten.',
    holds: (item: Card) => !marksOf(item).forgotten,
    remove: forget,
  },
  ratings: {
    label: 'Ratings',
    icon: Star,
    empty: 'Rate things that you know. Nothing sharpens your lists more.',
    holds: (item: Card) => !!marksOf(item).rating,
    remove: (item: Card) => rate(item, null),
  },
  favorites: {
    label: 'Favourites',
    icon: Heart,
    empty: 'Press the heart on anything that you want to keep.',
    holds: (item: Card) => marksOf(item).favorite,
    remove: toggleFavorite,
  },
  cart: {
    label: 'Shopping list',
    icon: ShoppingBasket,
    empty: 'Press the basket on things that you may want to buy.',
    holds: (item: Card) => marksOf(item).cart,
    remove: toggleCart,
  },
  dislikes: {
    label: 'Not interested',
    icon: EyeOff,
    empty: 'What you dismiss is listed here, in case you change your mind.',
    holds: (item: Card) => marksOf(item).dislike,
    remove: toggleDislike,
  },
}
