import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { formatProfileFile, parseProfileFile } from '../formats/foothold/profile-file'
import { PRESETS, findPreset } from '../physics/presets'
import { getEvidence, updateProfileValues } from '../physics/profile'
import { applyHandleDrag, getJumpHandles } from './drag'
import { setEvidence, restoreValueFrom } from './evidence'
import { measureJump } from './jumps'
import { measureFeel } from './measure'
import { getTargetArc, solveJump, applyFallRatio, inferSolvedJump } from './solve'
import { convertUnit } from './units'

describe('solving', () => {
  test('makes moon reach a ledge of 5 tiles, records the target, and is idempotent', () => {
    const solved = solveJump(findPreset('moon'))
    const feel = measureFeel(solved)
    expect(solved.values.jumpHeight).toBeGreaterThan(5.1)
    expect(feel.jumps.standing).toMatchObject({ riseTicks: 36, airTicks: 36 + 16 })
    expect(feel.measured.height).toBeCloseTo(5, 4)
    expect(feel.asked.height).toBeCloseTo(5, 9)
    expect(feel.highestLedgeTiles).toBe(5)
    expect(solveJump(solved)).toBe(solved)
    expect(measureFeel(updateProfileValues(solved, { jumpHeight: 6 })).asked.height).toBeCloseTo(6, 9)
  })

  test('reaches any typical target, for either jump style, any integration order and with assists', async () => {
    const createHundredths = (min, max) => fc.integer({ min, max }).map((count) => count / 100)
    const targets = fc.record({
      jumpHeight: createHundredths(100, 500),
      riseTime: createHundredths(20, 70),
      fallTime: createHundredths(28, 60),
      tickRate: fc.constantFrom(30, 50, 60, 144),
      integration: fc.constantFrom('accelerateFirst', 'moveFirst', 'average', 'launchAfterGravity'),
    })
    const ids = fc.constantFrom('asymmetric', 'modern')
    const property = fc.property(ids, targets, fc.constantFrom('targets', 'launch'), (id, values, jumpStyle) => {
      const solved = solveJump(updateProfileValues(updateProfileValues(findPreset(id), values), { jumpStyle }))
      const { apexTiles, riseTicks, airTicks } = measureJump(solved, 'standing')
      expect(solved.values.jumpStyle).toBe(jumpStyle)
      expect(apexTiles).toBeCloseTo(values.jumpHeight, 2)
      expect(Math.abs(riseTicks - values.riseTime * values.tickRate)).toBeLessThan(0.501)
      expect(Math.abs(airTicks - riseTicks - values.fallTime * values.tickRate)).toBeLessThan(0.501)
    })
    await fc.assert(property, { seed: 7, numRuns: 40 })
  })

  const getTargetValues = (profile) =>
    ['height', 'riseTime', 'fallTime'].map((key) => +getTargetArc(profile)[key].toFixed(6))

  test.each(['targets', 'launch'])(
    'keeps a target in the %s style across tick rate changes, saving and solving again',
    (jumpStyle) => {
      let profile = solveJump(updateProfileValues(findPreset('moon'), { jumpStyle }))
      for (const tickRate of [50, 30, 144, 60]) {
        profile = parseProfileFile(formatProfileFile(updateProfileValues(profile, { tickRate })), 'hero')
        expect(getTargetValues(profile)).toEqual([5, 0.6, 0.26])
        profile = solveJump(profile)
        expect(measureFeel(profile).measured.height).toBeCloseTo(5, 3)
      }
      expect(getTargetValues(applyFallRatio(profile, 0.5))).toEqual([5, 0.6, 0.3])
      expect(getTargetValues(convertUnit(profile, 32))).toEqual([160, 0.6, 0.26])
      expect(getTargetValues(applyHandleDrag(profile, 'landing', { x: 9, y: 0 })).slice(0, 2)).toEqual([5, 0.6])
    },
  )

  test('an edit after solving changes only the target quantity that it sets', () => {
    const solved = solveJump(findPreset('moon'))
    expect(getTargetValues(updateProfileValues(solved, { riseTime: 0.5 }))).toEqual([5, 0.5, 0.26])
    expect(getTargetValues(updateProfileValues(solved, { fallTime: 0.4 }))).toEqual([5, 0.6, 0.4])
    expect(getTargetValues(updateProfileValues(solved, { jumpHeight: 4 }))).toEqual([4, 0.6, 0.26])
    expect(getTargetValues(updateProfileValues(solved, { jumpStyle: 'launch' }))).toEqual([5, 0.6, 0.26])
  })

  test('reads a target that a file holds only in the inactive jump style', () => {
    const moon = findPreset('moon')
    const { jumpSpeed, gravity, fallMultiplier } = updateProfileValues(moon, { jumpStyle: 'launch' }).values
    const saved = { ...moon, values: { ...solveJump(moon).values, jumpSpeed, gravity, fallMultiplier } }
    expect(getTargetValues(saved)).toEqual([5, 0.6, 0.26])
    expect(getTargetValues(updateProfileValues(inferSolvedJump(saved), { tickRate: 50 }))).toEqual([5, 0.6, 0.26])
  })

  test('throws if an assist makes the target impossible', () => {
    const limited = updateProfileValues(findPreset('asymmetric'), { terminalVelocity: 2 })
    expect(() => solveJump(limited)).toThrow(/no constants rise 2.6 m in 0.34 s and fall in 0.26 s at 60 Hz/)
  })

  test('a fall ratio of 0.5 gives a fall multiplier of 4', () => {
    expect(applyFallRatio(findPreset('fall-multiplier'), 0.5).values.fallMultiplier).toBe(4)
    expect(applyFallRatio(findPreset('asymmetric'), 0.5).values.fallTime).toBe(0.17)
  })
})

describe.each(PRESETS)('dragging the jump of $id', (preset) => {
  const measureHandles = (profile) => getJumpHandles(measureJump(profile, 'running'))
  const { apex, landing } = measureHandles(preset)

  test('the apex follows the pointer', () => {
    const position = { x: apex.x * 1.3, y: apex.y * 1.5 }
    const after = measureHandles(applyHandleDrag(preset, 'apex', position)).apex
    expect(after.y / position.y).toBeCloseTo(1, 1)
    expect(Math.abs(after.x / position.x - 1)).toBeLessThan(0.1)
  })

  test('the landing follows the pointer, and the height stays', () => {
    const after = measureHandles(applyHandleDrag(preset, 'landing', { x: landing.x * 1.3, y: 0 }))
    expect(Math.abs(after.landing.x / landing.x - 1.3)).toBeLessThan(0.12)
    expect(after.apex.y / apex.y).toBeCloseTo(1, 1)
  })

  test('a handle that has not moved changes nothing', () => {
    expect(applyHandleDrag(preset, 'apex', apex).values).toEqual(preset.values)
  })
})

test('an edit makes a recovered value designed but keeps its note, and a reset restores the grade and keeps the note', () => {
  const annotated = setEvidence(findPreset('classic'), 'gravity', { note: ' player.js ' })
  const edited = updateProfileValues(annotated, { gravity: 0.5 })
  expect(getEvidence(edited, 'gravity')).toEqual({ grade: 'designed', note: 'player.js' })
  expect(getEvidence(restoreValueFrom(edited, annotated, 'gravity'), 'gravity')).toEqual({
    grade: 'recovered',
    note: 'player.js',
  })
  const classic = findPreset('classic')
  expect(restoreValueFrom(edited, classic, 'gravity')).toEqual(annotated)
  expect(restoreValueFrom(updateProfileValues(classic, { gravity: 0.5 }), classic, 'gravity')).toEqual(classic)
})
