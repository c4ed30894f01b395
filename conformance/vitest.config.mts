import { defineConfig } from 'vitest/config'
import unit from '../vitest.config.mts'

/** Checks against ../shared and against other programs. `npm test` needs neither. */
export default defineConfig({
  resolve: unit.resolve,
  test: {
    include: ['conformance/**/*.test.ts'],
    testTimeout: 300_000,
    hookTimeout: 300_000,
    reporters: ['default', './scripts/forbid-skips.mjs'],
  },
})
