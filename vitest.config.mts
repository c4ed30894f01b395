import { resolve } from 'node:path'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  resolve: { alias: { '@shared': resolve('shared'), '@renderer': resolve('renderer') } },
  test: { include: ['{shared,electron,renderer,cli,levels,scripts}/**/*.test.ts'], testTimeout: 180_000 },
})
