import { join } from 'node:path'
import { build } from 'vite'
import { computeLongRunHashes } from '../shared/testing/long-run'
import { expect, REPOSITORY_ROOT, test } from './support'

test('a long seeded run of each preset has the same hash in the window as in Node', async ({ launch }) => {
  const { page } = await launch()
  const entry = join(REPOSITORY_ROOT, 'shared/testing/long-run.ts')
  const [{ output }] = (await build({
    configFile: false,
    logLevel: 'silent',
    build: { write: false, target: 'chrome114', lib: { entry, name: 'longRun', formats: ['iife'] } },
  })) as { output: { code: string }[] }[]
  expect(await page.evaluate(`${output[0].code}; longRun.computeLongRunHashes()`)).toEqual(computeLongRunHashes())
})
