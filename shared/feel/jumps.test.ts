import { describe, expect, test } from 'vitest'
import { findPreset } from '../physics/presets'
import { updateProfileValues } from '../physics/profile'
import { measureJump } from './jumps'

describe('the documented measurements', () => {
  test.each([
    ['asymmetric', 2.474, 20, 36, 4.8],
    ['moon', 4.861, 35, 51, 6.8],
    ['tight-hop', 1.375, 11, 22, 2.933],
    ['fall-multiplier', 2.442, 42, 73, 9.733],
  ])('%s', (id, apex, riseTicks, airTicks, distance) => {
    const [standing, running] = ['standing', 'running'].map((kind) => measureJump(findPreset(id), kind))
    expect(standing).toMatchObject({ riseTicks, airTicks, distanceTiles: 0, landed: true })
    expect(standing.apexTiles).toBeCloseTo(apex, 3)
    expect(running).toMatchObject({ riseTicks, airTicks })
    expect(running.distanceTiles).toBeCloseTo(distance, 3)
  })

  test.each([
    ['standing', 138.58, 26, 52, 0],
    ['walking', 165.48, 28, 57, 171],
    ['running', 184.7, 30, 61, 305],
  ])('classic, %s', (kind, apex, riseTicks, airTicks, distance) => {
    const jump = measureJump(findPreset('classic'), kind)
    expect(jump).toMatchObject({ riseTicks, airTicks })
    expect(jump.apexTiles * 32).toBeCloseTo(apex, 2)
    expect(jump.distanceTiles * 32).toBeCloseTo(distance, 6)
  })

  test('asymmetric reaches 2.447 at 50 Hz, whether as its own rate or as a frame rate', () => {
    const profile = findPreset('asymmetric')
    expect(measureJump(profile, 'standing', { fps: 50 }).apexTiles).toBeCloseTo(2.447, 3)
    expect(measureJump(updateProfileValues(profile, { tickRate: 50 }), 'standing').apexTiles).toBeCloseTo(2.447, 3)
  })

  test('138 px is 4.3 tiles of 32 px and 8.7 of 16, and a profile in metres ignores the cell size', () => {
    expect(measureJump(findPreset('classic'), 'standing').apexTiles).toBeCloseTo(4.3, 1)
    expect(measureJump(findPreset('classic'), 'standing', { cellSize: 16 }).apexTiles).toBeCloseTo(8.7, 1)
    expect(measureJump(findPreset('moon'), 'standing', { cellSize: 16 }).apexTiles).toBeCloseTo(4.861, 3)
  })
})

test('a one-tick press jumps lower only in profiles with a variable jump height', () => {
  const measureApexes = (id) => ['tapped', 'running'].map((kind) => measureJump(findPreset(id), kind).apexTiles)
  for (const id of ['modern', 'recovered', 'climber'])
    expect(measureApexes(id)[0]).toBeLessThan(measureApexes(id)[1] * 0.7)
  for (const id of ['asymmetric', 'classic']) expect(measureApexes(id)[0]).toBe(measureApexes(id)[1])
})

test('the measurement of an extremely long jump stops before it lands', () => {
  const endlessProfile = updateProfileValues(findPreset('asymmetric'), { jumpSpeed: 1e6, gravity: 0.0001 })
  expect(measureJump(endlessProfile, 'running').landed).toBe(false)
})
