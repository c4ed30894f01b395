import { spawnSync } from 'node:child_process'
import { afterAll, expect, test } from 'vitest'
import { Workspace } from '../../e2e/support/editor'
import { CLI_PATH } from '../../e2e/support/runtime'
import { formatCsv, generateTraceRows } from '../../shared/feel/testing/recordings'
import { findPreset } from '../../shared/physics/presets'

const workspace = new Workspace({
  files: {
    'moon.csv': formatCsv('tick,time,x,y,buttons', generateTraceRows(findPreset('moon'), '20R 60RJ 20-')),
    'level.csv': '0,0,0,0\n1,1,1,1\n',
  },
})
afterAll(() => workspace.remove())

const runMeasure = (commandLine: string) =>
  spawnSync(process.execPath, [CLI_PATH, 'measure', ...commandLine.split(' ')], {
    cwd: workspace.projectDirectory,
    encoding: 'utf8',
  })
const measureAsJson = (commandLine: string) => JSON.parse(runMeasure(`${commandLine} --json`).stdout)

test('--json gives the standing and running jumps, at any frame rate and with any change', () => {
  expect(measureAsJson('--profile asymmetric')).toMatchObject({
    standing: { apexTiles: expect.closeTo(2.474, 3), riseTicks: 20, airTicks: 36, distanceTiles: 0 },
    running: { distanceTiles: expect.closeTo(4.8, 6) },
    widestGapTiles: 5,
    ground: { right: { runUp: { ticks: 8 } } },
  })
  expect(measureAsJson('--profile asymmetric --fps 50').standing.apexTiles).toBeCloseTo(2.447, 3)
  expect(measureAsJson('--profile asymmetric --set jumpHeight=5.2').standing.apexTiles).toBeCloseTo(2 * 2.474, 2)
})

test('it prints the measurements, the selected profile and the failed fixtures', () => {
  const { stdout, stderr, status } = runMeasure('--set topSpeed=6')
  expect([status, stderr]).toEqual([0, 'Using the default profile, modern\n'])
  expect(stdout).toMatch(/^Height \(m\) +3\.4 +3\.\d+$/m)
  expect(stdout).toMatch(/Fixtures: 1 of 2 hold\n.*vx is 6, not 8/)
})

test('--trace reports the difference and the constants that fit', () => {
  const { trace } = measureAsJson('--profile asymmetric --trace moon.csv')
  expect(trace.worstGapTiles).toBeGreaterThan(2)
  expect(trace.fitted).toMatchObject({ jumpHeight: expect.closeTo(5, 3), riseTime: expect.closeTo(0.6, 3) })
})

test.each([
  ['--fps 0', /--fps must be a whole number from 10 to 480/],
  ['--set riseTime=-1', /riseTime must be a number from 0.02 to 10/],
  ['--trace level.csv', /level\.csv: a recording needs at least 6 positions/],
])('%s is refused in one line', (commandLine, expectedCause) => {
  const { status, stdout, stderr } = runMeasure(`--profile moon ${commandLine}`)
  expect([status, stdout, stderr.trim().split('\n')]).toEqual([2, '', [expect.stringMatching(expectedCause)]])
})
