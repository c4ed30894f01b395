import { globSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { defineConfig } from 'vite'

const workers = globSync('cli/**/*.worker.ts')

export default defineConfig({
  resolve: { alias: { '@shared': resolve('shared') } },
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: 'node26',
    outDir: 'out/cli',
    reportCompressedSize: false,
    rolldownOptions: {
      input: {
        foothold: 'cli/foothold.ts',
        ...Object.fromEntries(workers.map((file) => [basename(file, '.ts'), file])),
      },
      optimization: { inlineConst: { mode: 'all' } },
      // CommonJS loads faster than ES modules. With one flat directory, any chunk finds a worker in `__dirname`.
      output: {
        format: 'cjs',
        entryFileNames: '[name].js',
        chunkFileNames: '[name]-[hash].js',
        // Each file takes about 1 ms to load, so the modules that a small check needs are grouped into these chunks.
        codeSplitting: {
          groups: [
            { name: 'core', test: /cli\/main\.ts$/ },
            { name: 'own-files', test: /formats\/foothold\/(level|profile|project)-file\.ts$/ },
          ],
        },
        postBanner: ({ name }) => (name === 'foothold' ? '#!/usr/bin/env node' : ''),
      },
    },
  },
})
