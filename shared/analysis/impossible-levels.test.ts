/** Each level is ruled out by one property of the bound, and is compared with a variant that is proved. */
import { describe, expect, test } from 'vitest'
import { parseTextLevel } from '../formats/text/text-level'
import { createWorld } from '../mechanics'
import { findPreset } from '../physics/presets'
import { updateProfileValues } from '../physics/profile'
import { Simulation } from '../physics/simulation'
import { createTestSimulation, type SimulationSetup } from '../testing/play'
import { createSettledAnalysis } from './testing/analyse'

const WALLED_EDGES = { left: 'wall', right: 'wall', top: 'wall' } as const

function analyseGoal(preset: string, rows: string[], set: SimulationSetup['set'] = {}) {
  const simulation = createTestSimulation(preset, rows, { set, edges: WALLED_EDGES })
  const analysis = createSettledAnalysis(simulation, { skipWindows: true })
  return { status: analysis.getReport().goal.status, searchWork: analysis.context.searchWork }
}

const repeatRow = (count: number, row: string) => Array<string>(count).fill(row)

describe.each([
  ['climber', {}],
  ['modern', { airJumps: 1 }],
  ['asymmetric', { airJumps: 1, dashes: 1, wallJumpSpeedX: 9, wallJumpSpeedY: 14 }],
])('%s with %o', (preset, set) => {
  test('a wall of hazards from floor to ceiling is ruled out without a long search', () => {
    const createRows = (topRow: string) => [...repeatRow(3, topRow), '.......^......', 'P......^.....G', '#'.repeat(14)]
    const { status, searchWork } = analyseGoal(preset, createRows('.......^......'), set)
    expect([status, searchWork < 500_000]).toEqual(['unreachable', true])
    expect(analyseGoal(preset, createRows('.'.repeat(14)), set).status).toBe('reachable')
  })

  test('a low roof shortens the jump over a pit', () => {
    const createRows = (roofCell: string) => [
      ...repeatRow(8, roofCell.repeat(40)),
      '.'.repeat(40),
      `P${'.'.repeat(38)}G`,
      `${'#'.repeat(14)}${'^'.repeat(10)}${'#'.repeat(16)}`,
    ]
    expect(analyseGoal(preset, createRows('.'), set).status).toBe('reachable')
    expect(analyseGoal(preset, createRows('^'), set).status).toBe('unreachable')
  })
})

test('a single wall is not climbed when the wall jump loses more height than it gains', () => {
  const rows = ['.'.repeat(40), `${'.'.repeat(39)}G`, ...repeatRow(14, `${'.'.repeat(37)}###`)]
  rows.push(`${'.'.repeat(30)}P......###`, '#'.repeat(40))
  const createValues = (wallJumpLockTicks: number) => ({ wallJumpSpeedX: 3, wallJumpSpeedY: 16, wallJumpLockTicks })
  expect(analyseGoal('asymmetric', rows, createValues(0)).status).toBe('reachable')
  expect(analyseGoal('asymmetric', rows, createValues(40)).status).toBe('unreachable')
})

test('a gap is ruled out when its run-up does not fit on the platform', () => {
  const createRows = (platformWidth: number) => [
    ...repeatRow(7, '.'),
    `P${'.'.repeat(platformWidth + 11)}G`,
    `${'#'.repeat(platformWidth)}${'.'.repeat(10)}###`,
  ]
  expect(analyseGoal('classic', createRows(1)).status).toBe('unreachable')
  expect(analyseGoal('classic', createRows(12)).status).toBe('reachable')
})

test('only a hurtbox that is smaller than the body fits under hazards', () => {
  const rows = [...repeatRow(3, '....^^^....'), 'P.........G', '#'.repeat(11)]
  const body = { bodyWidth: 0.8, bodyHeight: 1.3 }
  expect(analyseGoal('asymmetric', rows, body).status).toBe('unreachable')
  expect(analyseGoal('asymmetric', rows, { ...body, hurtboxWidth: 0.5, hurtboxHeight: 0.6 }).status).toBe('reachable')
})

test('a ledge that a wall jump from a hatched cell may reach is not ruled out', () => {
  const rows = ['^', '^........G', ...repeatRow(7, '^.......^#'), '^.P.....^#', '#'.repeat(10)]
  const level = parseTextLevel(rows.join('\n'))
  const profile = updateProfileValues(findPreset('asymmetric')!, { wallJumpSpeedX: 5, wallJumpSpeedY: 35 })
  const getGoal = () => createSettledAnalysis(new Simulation(createWorld(level), profile)).getReport().goal
  expect(getGoal().status).toBe('unreachable')
  level.unmodelled.push({ x: 5, y: 9, width: 1, height: 1, type: 'Crate', treatedAs: null })
  expect(getGoal()).toMatchObject({ status: 'unknown', reason: 'unmodelled' })
})
