import { createRouter, createWebHistory, START_LOCATION, type RouteLocationNormalized } from 'vue-router'
import { complain } from './composables/toasts'
import ChannelPage from './pages/ChannelPage.vue'
import HomePage from './pages/HomePage.vue'
import ItemPage from './pages/ItemPage.vue'
import MissingPage from './pages/MissingPage.vue'
import { one } from './text/links'

const register = () => import('./pages/account/RegisterPage.vue')

export const router = createRouter({
  history: createWebHistory(),
  routes: [
    { path: '/', component: HomePage },
    { path: '/welcome', component: () => import('./pages/WelcomePage.vue') },
    { path: '/channel/:name', component: ChannelPage, props: true },
    { path: '/item', component: ItemPage, props: (route) => ({ id: one(route.query.id) }) },
    { path: '/search', component: () => import('./pages/SearchPage.vue') },
    { path: '/people', component: () => import('./pages/PeoplePage.vue') },
    {
      path: '/people/:id(\\d+)',
      component: () => import('./pages/PersonPage.vue'),
      props: (route) => ({ id: Number(route.params.id) }),
    },
    { path: '/me', redirect: '/me/taste' },
    { path: '/me/taste', component: () => import('./pages/TastePage.vue') },
    {
      path: '/me/:shelf(history|ratings|favorites|cart|dislikes)',
      component: () => import('./pages/ShelfPage.vue'),
      props: true,
    },
    { path: '/settings', component: () => import('./pages/account/SettingsPage.vue') },
    { path: '/sign-in', component: () => import('./pages/account/SignInPage.vue') },
    { path: '/register', component: register },
    { path: '/setup/:token', component: register, props: true },
    { path: '/forgotten', component: () => import('./pages/account/ForgottenPage.vue') },
    { path: '/reset/:token', component: () => import('./pages/account/ResetPage.vue'), props: true },
    { path: '/console/:path?', component: () => import('./console/ConsoleGate.vue'), props: true },
    { path: '/:rest(.*)', component: MissingPage },
  ],
  scrollBehavior: (to, from, saved) => saved ?? (pageOf(to) === pageOf(from) ? false : { top: 0 }),
})

/** The same for two addresses that differ only in a tab or a filter. */
export function pageOf(route: RouteLocationNormalized): string {
  return JSON.stringify([route.path, route.query.id, route.query.step])
}

// No page loads, so a screen reader must be told that there is a new one.
router.afterEach((to, from, failure) => {
  if (!failure && from !== START_LOCATION && pageOf(to) !== pageOf(from)) {
    document.querySelector('main')?.focus({ preventScroll: true })
  }
})

// As when the site was upgraded while this tab was open, and the old page's file is gone.
router.onError((_, to) =>
  complain('That page could not be loaded.', { label: 'Reload', run: () => location.assign(to.fullPath) }),
)
