/** The built `simulate` against the reference's second implementation of the pinned rules. */
import { execFile } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { formatInputs, JUMP, LEFT, RIGHT, RUN } from '@shared/physics/buttons'
import { generateInputs } from '@shared/testing/long-run'
import { CLI_PATH, SHARED_DIRECTORY } from '../e2e/support/runtime'
import { SeededRandom } from '@shared/testing/seeded-random'

const REFERENCE_PATH = join(SHARED_DIRECTORY, 'tools/reference/cli.mjs')
const PINNED_PRESETS = ['asymmetric', 'moon', 'tight-hop', 'fall-multiplier', 'classic']
const LEVELS_PER_CORPUS = 4

async function runForJson(...args: string[]) {
  return JSON.parse((await promisify(execFile)(process.execPath, args, { maxBuffer: 1e8 })).stdout)
}

/** Selects `LEVELS_PER_CORPUS` evenly spaced levels from each corpus, starting at `offset`. */
function selectLevels(offset: number): string[] {
  return ['cases', 'generated', 'vglc'].flatMap((corpus) => {
    const directory = join(SHARED_DIRECTORY, 'corpus', corpus)
    const names = readdirSync(directory).filter((name) => name.endsWith('.txt'))
    const interval = Math.floor(names.length / LEVELS_PER_CORPUS)
    return Array.from({ length: LEVELS_PER_CORPUS }, (_, index) =>
      join(directory, names[(index * interval + offset) % names.length]),
    )
  })
}

test.each(PINNED_PRESETS)('%s agrees with the reference to 1e-9 on random inputs', async (profile) => {
  const offset = PINNED_PRESETS.indexOf(profile)
  let comparedTickCount = 0
  for (const [index, level] of selectLevels(offset).entries()) {
    const buttons = generateInputs(new SeededRandom(offset * 100 + index), 2000).map(
      (heldButtons) => heldButtons & (LEFT | RIGHT | JUMP | RUN),
    )
    const inputs = formatInputs(buttons)
    const [actual, expected] = await Promise.all([
      runForJson(CLI_PATH, 'simulate', level, '--profile', profile, '--inputs', inputs, '--json'),
      runForJson(REFERENCE_PATH, 'trace', level, profile, inputs),
    ])
    expect([actual.outcome, actual.ticks.length], level).toEqual([expected.outcome, expected.ticks.length])
    const mismatchIndex = expected.ticks.findIndex((tick: Record<string, number>, tickIndex: number) =>
      Object.keys(tick).some((field) => !(Math.abs(tick[field] - actual.ticks[tickIndex][field]) <= 1e-9)),
    )
    expect(mismatchIndex, `the first tick that differs in ${level}`).toBe(-1)
    comparedTickCount += expected.ticks.length
  }
  expect(comparedTickCount).toBeGreaterThan(4000)
})
