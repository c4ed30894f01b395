import { defineConfig } from '@playwright/test'

export default defineConfig({
  testDir: 'e2e',
  outputDir: 'test-results/failures',
  globalSetup: './e2e/support/runtime.ts',
  reporter: [['list'], ['./e2e/support/skip-reporter.ts']],
  forbidOnly: Boolean(process.env.FOOTHOLD_FORBID_SKIPS),
  // A shared machine can stall a real window. A test that passes only the second time is listed as flaky.
  retries: process.env.FOOTHOLD_FORBID_SKIPS ? 1 : 0,
  // Windows share one display's focus and clipboard.
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 15_000 },
})
