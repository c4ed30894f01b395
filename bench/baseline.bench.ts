import { spawnSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { CLI_PATH, getPercentile, SHARED_DIRECTORY, type Benchmark } from './support'

export const isOptIn = true

const RUN_COUNT = 3
const WORKLOADS = [
  { corpus: 'air-moves', profile: 'climber', minValue: 4 },
  { corpus: 'generated', profile: 'classic', minValue: 2 },
  { corpus: 'vglc', profile: 'classic', minValue: 0.9 },
]

function measureCheckTime(cliPath: string, args: string[]): number {
  const startTime = performance.now()
  const { stdout, stderr } = spawnSync(process.execPath, [cliPath, 'check', ...args], {
    maxBuffer: Infinity,
  })
  // Status 2 includes a level whose start is too small for the profile's body. The other levels are still checked.
  if (stdout.length === 0) throw new Error(`${cliPath} printed no report: ${stderr}`)
  return performance.now() - startTime
}

/** Compares `check` with the build whose `foothold.js` is at FOOTHOLD_BASELINE. The two builds alternate. */
export default ((report) => {
  const baselinePath = process.env.FOOTHOLD_BASELINE
  if (!baselinePath) throw new Error('set FOOTHOLD_BASELINE to the path of another build’s out/cli/foothold.js')
  for (const { corpus, profile, minValue } of WORKLOADS) {
    const directory = join(SHARED_DIRECTORY, 'corpus', corpus)
    const files = readdirSync(directory).filter((name) => name.endsWith('.txt'))
    const args = [...files.map((name) => join(directory, name)), '--profile', profile, '--json']
    const ratios = Array.from(
      { length: RUN_COUNT },
      () => measureCheckTime(baselinePath, args) / measureCheckTime(CLI_PATH, args),
    )
    const name = `${corpus} with ${profile}, faster than the baseline`
    report({ name, value: getPercentile(ratios, 0.5), unit: '×', minValue })
  }
}) satisfies Benchmark
