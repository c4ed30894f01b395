import { resolve } from 'node:path'
import vue from '@vitejs/plugin-vue'
import { defineConfig } from 'electron-vite'

const alias = { '@shared': resolve('shared'), '@renderer': resolve('renderer') }

/** Everything is bundled, so an installed copy needs no node_modules. The targets are the oldest runtime tested. */
const createNodeConfig = (entry: string) => ({
  resolve: { alias },
  build: {
    target: 'node18',
    externalizeDeps: false,
    reportCompressedSize: false,
    lib: { entry: { index: resolve(entry) }, formats: ['cjs' as const] },
  },
})

export default defineConfig({
  main: createNodeConfig('electron/main.ts'),
  preload: createNodeConfig('electron/preload.ts'),
  renderer: {
    root: 'renderer',
    base: './',
    resolve: { alias },
    plugins: [vue()],
    worker: { format: 'es' },
    build: {
      target: 'chrome114',
      minify: true,
      reportCompressedSize: false,
      chunkSizeWarningLimit: 2000,
      // Formats are imported dynamically for the CLI's start-up time, and the renderer also imports some statically.
      rolldownOptions: { input: resolve('renderer/index.html'), checks: { ineffectiveDynamicImport: false } },
    },
  },
})
