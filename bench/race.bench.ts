import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { CLI_PATH, SHARED_DIRECTORY, type Benchmark } from './support'

/** Compares the CLI with the reference's brute-force search in one run, including start-up time. */
export default ((report) => {
  const args = [
    join(SHARED_DIRECTORY, 'tools/reference/cli.mjs'),
    'race',
    join(SHARED_DIRECTORY, 'corpus/vglc'),
    '--',
    process.execPath,
    CLI_PATH,
  ]
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' })
  const [, bruteForceMs, mapSpeedup, goalSpeedup] =
    /(\d+) ms a level; full map ([\d.]+)x.*goal only (\d+)x \(wanted \d+\)$/m.exec(stdout) ?? []
  if (!goalSpeedup) throw new Error(`the reference's race output has no summary line: ${stdout}${stderr}`)
  const note = `brute force ${bruteForceMs} ms a level`
  report({ name: 'full map, faster than brute force', value: Number(mapSpeedup), unit: '×', minValue: 50, note })
  report({ name: 'goal only, faster than brute force', value: Number(goalSpeedup), unit: '×', minValue: 200, note })
}) satisfies Benchmark
