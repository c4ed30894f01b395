import { expect, test } from 'vitest'
import { createWorld } from '../../mechanics'
import { findPreset } from '../../physics/presets'
import { updateProfileValues, type Profile } from '../../physics/profile'
import { Simulation } from '../../physics/simulation'
import { getPointAt, type FeetPath } from './feet-paths'
import { createRunningState, simulateJumpArcs } from './jump-arcs'
import { findBestMiss } from './miss'
import { createTestLevel } from './testing'

const WALL_JUMP = { wallJumpSpeedX: 8, wallJumpSpeedY: 14, wallJumpLockTicks: 14 }
/** The floor of the shaft is at y = 15, and its top at y = 5. */
const SHAFT_ROWS = [...Array<string>(9).fill('#...####'), '#.P.####', '########']
const SHAFT_CELL = { x: 2, y: 14 }

const createProfile = (values: Profile['values']) => updateProfileValues(findPreset('asymmetric')!, values)
const createSimulation = (rows: string[], profile: Profile) =>
  new Simulation(createWorld(createTestLevel(...rows)), profile)
const listWallArcs = (rows: string[], profile: Profile) =>
  simulateJumpArcs(createSimulation(rows, profile), SHAFT_CELL).filter(({ style }) => style === 'wall')
const getMinY = ({ points }: FeetPath) => Math.min(...points.filter((_, index) => index % 2))

test.each([
  ['kinematic', createProfile(WALL_JUMP)],
  ['climber', findPreset('climber')!],
])('the wall arcs of %s climb out of a shaft', (_, profile) => {
  const arcs = listWallArcs(SHAFT_ROWS, profile)
  expect(arcs).toHaveLength(2)
  expect(Math.min(...arcs.map(getMinY))).toBeLessThan(5)
})

test('there is no wall arc without a wall jump, or at an edge of the level', () => {
  expect(listWallArcs(SHAFT_ROWS, createProfile({ wallSlideSpeed: 2 }))).toEqual([])
  expect(listWallArcs([...Array<string>(9).fill('.'), '..P..', '#####'], createProfile(WALL_JUMP))).toEqual([])
})

test('a wall arc returns to a single wall only if that gains height', () => {
  const rows = [...Array<string>(9).fill('....####'), '..P.####', '########']
  const [climbingArc] = listWallArcs(rows, createProfile({ wallJumpSpeedX: 2, wallJumpSpeedY: 14 }))
  expect(getPointAt(climbingArc).y).toBe(5)
  const [reboundArc] = listWallArcs(rows, createProfile(WALL_JUMP))
  expect(getPointAt(reboundArc).y).toBe(15)
  expect(getMinY(reboundArc)).toBeLessThan(11)
})

test('a miss counts the height that wall jumps gain', () => {
  const rows = SHAFT_ROWS.map((row, y) => (y < 3 ? `.${row.slice(1)}` : row))
  const ledge = { x: 1, y: 14, width: 3, height: 1 }
  const measureDeficit = (values: Profile['values']) =>
    findBestMiss(createSimulation(rows, createProfile(values)), ledge, { x: 4, y: 4, requiresLanding: true })!.tooHighBy
  expect(measureDeficit({})).toBeGreaterThan(7)
  expect(measureDeficit(WALL_JUMP)).toBeLessThan(3)
})

test('a run-up starts clear of the hazards that the hurtbox overlaps', () => {
  const rows = ['.^^.............', '...........P....', '################']
  const simulation = createSimulation(rows, createProfile({ hurtboxHeight: 1.3 }))
  const player = createRunningState(simulation, { x: 11, y: 6 }, 1)!
  expect(simulation.getFeetPosition(player).x).toBeCloseTo(11.5, 0)
})
