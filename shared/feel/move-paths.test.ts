import { expect, test } from 'vitest'
import type { Point } from '../level/level'
import { findPreset } from '../physics/presets'
import { updateProfileValues } from '../physics/profile'
import { measureJump } from './jumps'
import { traceAirMoves, traceWallJump } from './move-paths'

const createProfile = (values: Record<string, unknown>) => updateProfileValues(findPreset('asymmetric')!, values)
const getApex = (path: Point[] | null) => Math.max(...path!.map(({ y }) => y))
const plainJump = measureJump(createProfile({}), 'running')

test('a profile has only the paths of its own moves', () => {
  expect(traceAirMoves(createProfile({ wallJumpSpeedY: 10 }))).toBeNull()
  expect(traceWallJump(createProfile({ airJumps: 1, dashes: 1, wallSlideSpeed: 2 }))).toBeNull()
  expect(traceWallJump(findPreset('classic')!)).toBeNull()
  expect(getApex(traceWallJump(findPreset('climber')!))).toBeGreaterThan(3)
})

test('the air moves’ path has the air jump’s height and the dash’s length', () => {
  const withJump = traceAirMoves(createProfile({ airJumps: 1 }))!
  const withBoth = traceAirMoves(createProfile({ airJumps: 1, dashes: 1, dashSpeed: 30, dashTicks: 8 }))!
  expect(getApex(withJump)).toBeCloseTo(2 * plainJump.apexTiles, 0)
  expect(getApex(withBoth)).toBe(getApex(withJump))
  expect(withBoth.at(-1)!.x - withJump.at(-1)!.x).toBeCloseTo(4, 0)
})

test('a wall jump at the ground jump’s speeds has its height and distance', () => {
  const path = traceWallJump(createProfile({ wallJumpSpeedX: 8, wallJumpSpeedY: (2 * 2.6) / 0.34 }))!
  expect(getApex(path)).toBeCloseTo(plainJump.apexTiles, 9)
  expect(path.at(-1)).toEqual({ x: expect.closeTo(plainJump.distanceTiles, 9), y: 0 })
})
