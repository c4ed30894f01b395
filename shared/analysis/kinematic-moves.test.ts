import { expect, test } from 'vitest'
import { createTestSimulation } from '../testing/play'
import { createSettledAnalysis } from './testing/analyse'

const getGoalStatus = (rows: string[], set: Record<string, unknown>) =>
  createSettledAnalysis(createTestSimulation('asymmetric', rows, { set }), { goalOnly: true }).getReport().goal?.status
const createGap = (width: number) => [`P${'.'.repeat(width + 8)}G`, `######${'.'.repeat(width)}####`]
const SHAFT = ['.....G', ...Array<string>(12).fill('#...##'), '#.P.##', '######']

test('a gap that needs both an air jump and a dash is proved, and a wider one is ruled out', () => {
  expect(getGoalStatus(createGap(13), { airJumps: 1, dashes: 1 })).toBe('reachable')
  expect(getGoalStatus(createGap(13), { airJumps: 1 })).toBe('unreachable')
  expect(getGoalStatus(createGap(13), { dashes: 1 })).toBe('unreachable')
  expect(getGoalStatus(createGap(30), { airJumps: 1, dashes: 1 })).toBe('unreachable')
})

test('only an eight-way dash gains height', () => {
  const ledge = ['......G', ...Array<string>(4).fill('.....##'), 'P....##', '#######']
  expect(getGoalStatus(ledge, { dashes: 1, dashDirections: 'eightWay' })).toBe('reachable')
  expect(getGoalStatus(ledge, { dashes: 1 })).toBe('unreachable')
})

test('wall jumps climb a shaft', () => {
  expect(getGoalStatus(SHAFT, { wallJumpSpeedX: 9, wallJumpSpeedY: 14, wallJumpLockTicks: 12 })).toBe('reachable')
  expect(getGoalStatus(SHAFT, {})).toBe('unreachable')
})

test('launchAfterGravity reaches a ledge that accelerateFirst does not', () => {
  const ledge = ['....G', ...Array<string>(2).fill('...##'), 'P..##', '#####']
  expect(getGoalStatus(ledge, { jumpHeight: 3, integration: 'launchAfterGravity' })).toBe('reachable')
  expect(getGoalStatus(ledge, { jumpHeight: 3 })).toBe('unreachable')
})
