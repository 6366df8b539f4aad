import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { brotliCompressSync, gzipSync } from 'node:zlib'
import vue from '@vitejs/plugin-vue'
import type { Plugin } from 'vite'
import { defineConfig } from 'vitest/config'

/** WhiteNoise serves a file's .br or .gz twin to the browsers that take it. */
const compress: Plugin = {
  name: 'compress',
  writeBundle({ dir = '' }, bundle) {
    for (const name of Object.keys(bundle).filter((name) => /\.(js|css)$/.test(name))) {
      const path = join(dir, name)
      writeFileSync(`${path}.gz`, gzipSync(readFileSync(path), { level: 9 }))
      writeFileSync(`${path}.br`, brotliCompressSync(readFileSync(path)))
    }
  },
}

export default defineConfig({
  base: '/static/',
  plugins: [vue({ features: { optionsAPI: false } }), compress],
  resolve: { alias: { '@': fileURLToPath(new URL('src', import.meta.url)) } },
  build: {
    outDir: '../recsite/frontend',
    emptyOutDir: true,
    assetsInlineLimit: 0, // the content security policy allows no data: address
    chunkSizeWarningLimit: 650, // ECharts, which only the console's charts load
    cssCodeSplit: false,
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'], // the first with light-dark()
    license: { fileName: 'licenses.md' },
  },
  test: { environment: 'happy-dom' },
})
