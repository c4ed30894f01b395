import { spawnSync } from 'node:child_process'
import { CLI_PATH, expect, test, Workspace } from './support'

let workspace: Workspace
test.beforeAll(() => {
  const files = { 'walk.txt': '....\nP..G\n####\n', 'pond.txt': 'P~\n##\n', 'tight.txt': '#\nP\n#\n' }
  workspace = new Workspace({ files })
})
test.afterAll(() => workspace.remove())

const runSimulate = (...args: string[]) =>
  spawnSync(process.execPath, [CLI_PATH, 'simulate', ...args], { cwd: workspace.projectDirectory, encoding: 'utf8' })
const simulateAsJson = (...args: string[]) => JSON.parse(runSimulate(...args, '--json').stdout)

test('simulate prints the state after each tick, and stops at a win', () => {
  const { outcome, ticks } = simulateAsJson('walk.txt', '--profile', 'asymmetric', '--inputs', '100R')
  expect([outcome, ticks.length]).toEqual(['won', 20])
  expect(ticks[0]).toEqual({ x: 0.125 + 1 / 60, y: 1.1, vx: 1, vy: 0, grounded: true, power: 'small' })
  expect(simulateAsJson('walk.txt', '--profile', 'recovered', '--inputs', '1J').ticks).toMatchObject([
    { vy: -28, verticalState: 1 },
  ])
})

test('simulate takes a frame rate and changed values', () => {
  const getFirstVx = (...args: string[]) =>
    simulateAsJson('walk.txt', '--profile', 'moon', '--inputs', '1R', ...args).ticks[0].vx
  expect([getFirstVx('--fps', '30'), getFirstVx('--set', 'groundAcceleration=180')]).toEqual([2, 3])
})

test('simulate prints a table to stdout, and its notes to stderr', () => {
  const { stdout, stderr, status } = runSimulate('pond.txt', '--profile', 'moon', '--inputs', '2R')
  expect(status).toBe(0)
  expect(stdout).toMatch(/tick +buttons +x +y +vx +vy +grounded +power\n +1 +R +0.141667 +0.1 +1 +0 +yes +small\n/)
  expect(stdout).toContain('ends at 0, 0 after 2 ticks at 60 Hz')
  expect(stderr).toContain('cannot swim')
  expect(runSimulate('walk.txt', '--inputs', '1R').stderr).toContain('modern')
})

test('simulate refuses bad input in one line', () => {
  for (const [args, expectedCause] of [
    [['walk.txt'], '--inputs'],
    [['walk.txt', '--inputs', '3R 4Q'], 'run 2 of the inputs, "4Q"'],
    [['gone.txt', '--inputs', '1R'], 'gone.txt'],
    [['walk.txt', '--inputs', '1R', '--fps', '0'], '--fps must be'],
    [['walk.txt', '--inputs', '1R', '--set', 'riseTime=0'], 'riseTime must be a number from'],
    [['tight.txt', '--inputs', '1R', '--profile', 'climber'], 'tight.txt: the start at cell 0, 1 is inside a wall'],
  ] as const) {
    const { status, stdout, stderr } = runSimulate(...args)
    expect([status, stdout, stderr.trimEnd().split('\n').length], stderr).toEqual([2, '', 1])
    expect(stderr).toContain(expectedCause)
  }
})
