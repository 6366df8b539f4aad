import '@fontsource-variable/fraunces/wght.css'
import '@fontsource-variable/inter/wght.css'
import './styles/base.css'
import './styles/controls.css'
import { VueQueryPlugin } from '@tanstack/vue-query'
import { createApp } from 'vue'
import { cache } from './api/cache'
import App from './App.vue'
import { router } from './router'

createApp(App).use(router).use(VueQueryPlugin, { queryClient: cache }).mount('#app')
