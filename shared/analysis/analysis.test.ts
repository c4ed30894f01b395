import { expect, test } from 'vitest'
import { parseTextLevel } from '../formats/text/text-level'
import { LEFT } from '../physics/buttons'
import { findPreset } from '../physics/presets'
import { Simulation } from '../physics/simulation'
import { playLevel, createTestSimulation, type SimulationSetup } from '../testing/play'
import { createWorld } from '../mechanics'
import { runToCompletion } from '../slices'
import { Analysis } from './analysis'
import { Bound } from './bound/bound'
import { getFootholdAt } from './report/report'
import { createSettledAnalysis } from './testing/analyse'
import { isValidProof } from './testing/random-play'

const EMPTY_ROWS = Array<string>(7).fill('.')
const getSettledReport = (preset: string, rows: string[], setup?: SimulationSetup) =>
  createSettledAnalysis(createTestSimulation(preset, rows, setup)).getReport()
const getGoalVerdict = (preset: string, rows: string[], setup?: SimulationSetup) =>
  getSettledReport(preset, rows, setup).goal!
const createGapRows = (width: number, runUpWidth = 12) => [
  ...EMPTY_ROWS,
  `P${'.'.repeat(runUpWidth + width + 2)}G`,
  `${'#'.repeat(runUpWidth)}${'.'.repeat(width)}####`,
]
const createWallRows = (height: number) => [
  '.',
  '..........G',
  ...Array(height - 1).fill('........###'),
  'P.......###',
  '###########',
]

test.each([
  ['asymmetric', 5, 6],
  ['tight-hop', 3, 4],
  ['classic', 10, 11],
])('with %s, a gap of %i is reachable and a gap of %i is unreachable', (preset, maxGapWidth, unreachableGapWidth) => {
  expect(getGoalVerdict(preset, createGapRows(maxGapWidth)).status).toBe('reachable')
  expect(getGoalVerdict(preset, createGapRows(unreachableGapWidth)).status).toBe('unreachable')
})

test('moon has a jumpHeight of 5, but the top of a 5-tile wall is unreachable', () => {
  expect([4, 5].map((height) => getGoalVerdict('moon', createWallRows(height)).status)).toEqual([
    'reachable',
    'unreachable',
  ])
})

test('an assist changes the verdict', () => {
  expect(getGoalVerdict('asymmetric', createGapRows(6), { set: { coyoteTicks: 8 } }).status).toBe('reachable')
  expect(getGoalVerdict('asymmetric', createWallRows(4)).status).toBe('unreachable')
  expect(getGoalVerdict('asymmetric', createWallRows(4), { set: { airJumps: 1 } }).status).toBe('reachable')
  expect(getGoalVerdict('asymmetric', createWallRows(6), { set: { airJumps: 1 } }).status).toBe('unreachable')
})

test('corner correction adds no range under a ceiling without corners', () => {
  const createCeilingGapRows = (width: number) => [
    '#'.repeat(width + 12),
    '.',
    '.',
    '.',
    `P${'.'.repeat(width + 10)}G`,
    `######${'.'.repeat(width)}######`,
  ]
  expect([7, 8].map((width) => getGoalVerdict('modern', createCeilingGapRows(width)).status)).toEqual([
    'reachable',
    'unreachable',
  ])
})

test('the bound’s work is linear in the depth of water', () => {
  const [shallowWork, deepWork] = [50, 100].map((depth) => {
    const simulation = createTestSimulation('recovered', [
      'P',
      '#',
      ...Array(depth).fill('~'.repeat(10)),
      '#'.repeat(10),
    ])
    const bound = new Bound(simulation)
    runToCompletion(bound.getClosure([bound.getNodeAt(simulation.spawn())]))
    return bound.work
  })
  expect(deepWork / shallowWork).toBeLessThan(2.5)
})

test('water that only slows an entry adds no horizontal range to a deep fall', () => {
  const createWaterRows = (ledgeColumn: number) => [
    'P',
    '#',
    ...Array<string>(24).fill('~'.repeat(40)),
    `${'~'.repeat(ledgeColumn)}G`.padEnd(40, '~'),
    `${'~'.repeat(ledgeColumn)}#`.padEnd(40, '~'),
  ]
  expect([9, 22].map((ledgeColumn) => getGoalVerdict('recovered', createWaterRows(ledgeColumn)).status)).toEqual([
    'reachable',
    'unreachable',
  ])
})

test('climber crosses a gap that needs jump held through its dash', () => {
  expect(getGoalVerdict('climber', [...EMPTY_ROWS, ...createGapRows(18)]).status).toBe('reachable')
})

test('climber ascends a shaft, and crosses a gap that requires a dash', () => {
  expect(getGoalVerdict('climber', ['.', '.....G', ...Array(20).fill('#...##'), '#.P.##', '######']).status).toBe(
    'reachable',
  )
  expect(getGoalVerdict('climber', createGapRows(13)).status).toBe('reachable')
  expect(getGoalVerdict('climber', createGapRows(13), { set: { dashes: 0 } }).status).toBe('unreachable')
  expect(getGoalVerdict('climber', createGapRows(26)).status).toBe('unreachable')
})

test('the full analysis finds a win that goalOnly finds', () => {
  const rows = [...Array(5).fill('.'), ...Array(9).fill('.........^##'), 'P.......#^##....G', '#'.repeat(17)]
  const level = parseTextLevel(rows.join('\n'))
  level.edges.left = 'open'
  const simulation = new Simulation(createWorld(level), findPreset('climber'))
  const statuses = [true, false].map(
    (goalOnly) => createSettledAnalysis(simulation, { goalOnly }).getReport().goal.status,
  )
  expect(statuses).toEqual(['reachable', 'reachable'])
})

test('a ladder and a spring reach a high goal, and the ladder has no timing window', () => {
  const ladder = getGoalVerdict('tight-hop', ['.', '......G', ...Array(8).fill('....H##'), 'P...H##', '#######'])
  expect(ladder).toMatchObject({ status: 'reachable', tightestWindowTicks: null })
  expect(getGoalVerdict('asymmetric', ['.', '......G', ...Array(4).fill('.....##'), 'P..S.##', '#######']).status).toBe(
    'reachable',
  )
})

test('a run-up may begin with a move away from the gap', () => {
  const goal = getGoalVerdict('classic', [...EMPTY_ROWS, '.......P............G', '########.........####'])
  expect(goal.status).toBe('reachable')
  expect(goal.inputs![0] & LEFT).toBe(LEFT)
})

test('a body one tile wide falls through a one-tile gap', () => {
  expect(getGoalVerdict('classic', ['.P.........', '######.####', 'G..........', '###########']).status).toBe(
    'reachable',
  )
})

test('a corridor that only Small fits is unreachable behind an unavoidable power-up', () => {
  const createCorridorRows = (powerUp: string) => [
    '############',
    `#...${powerUp}..#####`,
    `#P..${powerUp}......G`,
    '############',
  ]
  expect(['.', '*'].map((cell) => getGoalVerdict('classic', createCorridorRows(cell)).status)).toEqual([
    'reachable',
    'unreachable',
  ])
  expect(getGoalVerdict('classic', ['############', '#...*..#####', '#P..*.!....G', '############']).status).toBe(
    'reachable',
  )
})

test('a foothold without headroom is unreachable before any expansion, unless its ceiling is unmodelled', () => {
  const level = parseTextLevel(['..........', '...#.#....', 'P......^.G', '##########'].join('\n'))
  level.unmodelled.push({ x: 5, y: 1, width: 1, height: 1, type: 'Door', treatedAs: null })
  const getInitialStatuses = (preset: string) => {
    const report = new Analysis(new Simulation(createWorld(level), findPreset(preset)!)).getReport()
    return [2, 3, 5, 7].map((x) => getFootholdAt(report, x, 2)!.status)
  }
  expect(getInitialStatuses('climber')).toEqual(['unknown', 'unreachable', 'unknown', 'unreachable'])
  expect(getInitialStatuses('classic')).toEqual(['unknown', 'unknown', 'unknown', 'unreachable'])
})

test('a pit is stuck, or doomed if the player can die in it, and has no way back', () => {
  const getPitReport = (floor: string) =>
    getSettledReport('tight-hop', ['.', 'P.......G', '###..####', '###..####', `###.${floor}####`, '#########'])
  expect(getFootholdAt(getPitReport('.'), 3, 4)).toMatchObject({ status: 'reachable', trap: 'stuck', noWayBack: true })
  expect(getFootholdAt(getPitReport('^'), 3, 4)).toMatchObject({ trap: 'doomed' })
  expect(getFootholdAt(getPitReport('.'), 6, 1)).toMatchObject({ status: 'reachable', trap: null, noWayBack: false })
})

test('a window equals the count of winning press ticks, and decreases with the gap’s width', () => {
  const windows = [3, 4, 5].map((width) => getGoalVerdict('asymmetric', createGapRows(width)).tightestWindowTicks!)
  const isWinningPress = (width: number, tick: number) =>
    playLevel('asymmetric', createGapRows(width), `${tick}R 1RJ 200R`).player.outcome === 'won'
  const expectedWindows = [3, 4, 5].map(
    (width) => [...Array(120).keys()].filter((tick) => isWinningPress(width, tick)).length,
  )
  expect(windows).toEqual(expectedWindows)
  expect(windows).toEqual([19, 12, 4])
  expect(getGoalVerdict('asymmetric', ['P....G', '######']).tightestWindowTicks).toBeNull()
  expect(getGoalVerdict('asymmetric', createWallRows(2)).tightestWindowTicks).toBeNull()
})

test.each([25, 50, 100, 144])('windows are whole ticks at %i ticks a second', (tickRate) => {
  for (const rows of [createGapRows(2), createGapRows(4), createWallRows(2)]) {
    const { jumps } = getGoalVerdict('modern', rows, { set: { tickRate } })
    expect(jumps!.map(({ windowTicks }) => Number.isInteger(windowTicks ?? 0))).toEqual([true])
  }
})

test('the route prefers two jumps with wide windows to one with a narrow window', () => {
  const rows = [...EMPTY_ROWS, 'P...................G', '############..#..####']
  const simulation = createTestSimulation('asymmetric', rows)
  const goal = createSettledAnalysis(simulation).getReport().goal!
  expect(goal.jumps).toHaveLength(2)
  expect(goal.tightestWindowTicks).toBeGreaterThan(9)
  expect(isValidProof(simulation, goal.inputs, { kind: 'goal' })).toBe(true)
})

test('an exit is a goal, and a level may have none', () => {
  expect(getGoalVerdict('moon', ['P...', '####'], { edges: { right: 'exit' } }).status).toBe('reachable')
  const report = getSettledReport('moon', ['P..o', '####'])
  expect([report.goal, report.coins[0].status]).toEqual([null, 'reachable'])
})

test('an unmodelled region changes unreachable to unknown only if the bound overlaps it', () => {
  const getStatusesWithRegion = (x: number, { far = false } = {}) => {
    const level = parseTextLevel(
      [...EMPTY_ROWS, `P${'.'.repeat(38)}G`, `#####${'.'.repeat(7)}####${'.'.repeat(20)}####`].join('\n'),
    )
    level.unmodelled.push({ x, y: 8, width: 2, height: 1, type: 'lift', treatedAs: null, far })
    const report = createSettledAnalysis(new Simulation(createWorld(level), findPreset('asymmetric')!)).getReport()
    const { status, reason } = getFootholdAt(report, 13, 7)!
    return [status, reason, report.goal!.status]
  }
  expect(getStatusesWithRegion(25)).toEqual(['unreachable', undefined, 'unreachable'])
  expect(getStatusesWithRegion(7)).toEqual(['unknown', 'unmodelled', 'unreachable'])
  expect(getStatusesWithRegion(7, { far: true })).toEqual(['unknown', 'unmodelled', 'unknown'])
})

test('goalOnly gives the same goal verdict', () => {
  for (const [width, status] of [
    [10, 'reachable'],
    [11, 'unreachable'],
  ] as const) {
    const simulation = createTestSimulation('classic', createGapRows(width))
    const { goal } = createSettledAnalysis(simulation, { goalOnly: true }).getReport()
    expect([goal!.status, isValidProof(simulation, goal!.inputs, { kind: 'goal' })]).toEqual([
      status,
      status === 'reachable',
    ])
  }
})
