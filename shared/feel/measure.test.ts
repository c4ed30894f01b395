import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { InputError } from '../errors'
import { MODELS } from '../physics/models'
import { findPreset } from '../physics/presets'
import { listActiveParameters, buildProfile, updateProfileValues } from '../physics/profile'
import { applyHandleDrag } from './drag'
import { measureAtFrameRates, formatArcRows, measureFeel, formatScaleLine } from './measure'
import { getSliderRange } from './slider-range'
import { measureSpeeds } from './speeds'

test('the target arc and the measured arc are both reported', () => {
  const { asked, measured } = measureFeel(findPreset('asymmetric'))
  expect(asked.height).toBeCloseTo(2.6, 9)
  expect([asked.riseGravity, asked.fallGravity].map(Math.round)).toEqual([45, 77])
  expect(measured).toMatchObject({ riseTime: 20 / 60, fallTime: 16 / 60 })
  expect(measureFeel(findPreset('classic')).asked).toBeNull()
})

test.each([
  [2, 0.707],
  [4, 0.5],
])('a fall multiplier of %d gives a ratio near %d', (fallMultiplier, ratio) => {
  const profile = updateProfileValues(findPreset('fall-multiplier'), { fallMultiplier })
  expect(measureFeel(profile).asked.fallToRise).toBeCloseTo(ratio, 3)
  expect(measureFeel(profile).measured.fallToRise).toBeCloseTo(ratio, 1)
  expect(measureFeel(profile, { fps: 480 }).measured.fallToRise).toBeCloseTo(ratio, 2)
})

test('moon has a target height of 5 tiles, but its highest ledge is 4', () => {
  expect(measureFeel(findPreset('moon'))).toMatchObject({ asked: { height: expect.closeTo(5) }, highestLedgeTiles: 4 })
})

test('a profile in pixels uses the level’s cell size', () => {
  expect(formatScaleLine(measureFeel(findPreset('classic'), { cellSize: 16 }))).toBe(
    'Tile 16 px · body 2 × 2 · jump 8.66 tiles',
  )
})

test('the simulated apex approaches the formula’s as the frame rate rises', () => {
  const rates = measureAtFrameRates(findPreset('asymmetric'))
  expect(rates.map(({ fps }) => fps)).toEqual([30, 50, 60, 120, 144])
  const apexes = rates.map(({ jump }) => jump.apexTiles)
  expect(apexes).toEqual(apexes.toSorted())
  expect(apexes[1]).toBeCloseTo(2.447, 3)
  expect(apexes[4]).toBeLessThan(2.6)
})

test('left and right are measured separately', () => {
  const { left, right } = measureSpeeds(findPreset('recovered'))
  expect([right.runUp.ticks, left.runUp.ticks, right.stop.ticks, left.stop.ticks]).toEqual([30, 30, 21, 30])
  expect([left.turn.speeds[0], left.turn.speeds.at(-1)]).toEqual([10, -10])
  const { runUp, stop } = measureSpeeds(findPreset('classic')).right
  expect([runUp.ticks, stop.ticks]).toEqual([50, 100])
  expect(stop.distanceTiles).toBeCloseTo(4950 / 20 / 32, 9)
})

const createExtremeValues = (parameter) =>
  parameter.kind === 'number'
    ? fc.constantFrom(parameter.default, parameter.min, parameter.max)
    : fc.constantFrom(...(parameter.choices ?? [true, false]))

test.each(Object.keys(MODELS))('no valid values of %s make a measurement hang or produce NaN', async (model) => {
  const declarations = Object.entries(MODELS[model].parameters).filter(
    ([name]) => !/^(tileSize|body|big|hurtbox)/.test(name),
  )
  const valuesArbitrary = fc.record(
    Object.fromEntries(declarations.map(([name, parameter]) => [name, createExtremeValues(parameter)])),
  )
  const property = fc.property(valuesArbitrary, (values) => {
    const profile = buildProfile({ id: 'extreme', model, values })
    const feel = measureFeel(profile)
    expect(JSON.stringify([formatArcRows(feel), formatScaleLine(feel)])).not.toMatch(/NaN|Infinity/)
    expect(measureSpeeds(profile).left.turn.speeds.every(Number.isFinite)).toBe(true)
    expect(applyHandleDrag(profile, 'apex', { x: 3, y: -1 }).model).toBe(model)
    for (const [name, parameter] of listActiveParameters(profile).filter(([, { kind }]) => kind === 'number')) {
      const { min, max, step } = getSliderRange(profile, name)
      const value = profile.values[name]
      expect(parameter.min <= min && min < max && value <= max && max <= parameter.max && step > 0, name).toBe(true)
    }
  })
  await fc.assert(property, { seed: 3, numRuns: 12, endOnFailure: true })
})

test('a body size that is invalid at the level’s cell size is rejected', () => {
  const mislabelled = updateProfileValues(findPreset('modern'), { unit: 'pixels' })
  expect(() => measureFeel(mislabelled, { cellSize: 32 })).toThrow(InputError)
})
