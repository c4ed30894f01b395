import { expect, test } from 'vitest'
import { PRESETS, findPreset } from '../physics/presets'
import { updateProfileValues } from '../physics/profile'
import {
  acceptActualValue,
  checkFixture,
  checkFixtures,
  recordFixture,
  getStateAfter,
  generateFixtureName,
  updateAssertion,
} from './fixtures'
import { convertUnit } from './units'

const recovered = findPreset('recovered')

test.each(PRESETS)('the fixtures of $id hold', (preset) => {
  expect(preset.fixtures.length).toBeGreaterThan(1)
  expect(checkFixtures(preset).filter((result) => !result.holds)).toEqual([])
})

test('recovered reaches 10 at update 30, and stops after 21 to the right and 30 to the left', () => {
  const getFinalSpeeds = (...runs) => runs.map((inputs) => getStateAfter(recovered, inputs).vx)
  expect(getFinalSpeeds('29R', '30R', '29L', '30L')).toEqual([9, 10, -9, -10])
  expect(getFinalSpeeds('30R 20-', '30R 21-', '30L 29-', '30L 30-')).toEqual([1, 0, -1, 0])
})

test('a fixture fails after a parameter change, and reports the actual value', () => {
  const failedResult = checkFixtures(updateProfileValues(recovered, { topSpeed: 9 })).find((result) => !result.holds)
  expect(failedResult).toMatchObject({ actual: 9, problem: 'vx is 9, not 10' })
})

test.each([
  [{ inputs: '30Q' }, /run 1 of the inputs/],
  [{ quantity: 'constructor' }, /no quantity "constructor"; there are x, y, vx/],
  [{ quantity: 'grounded', equals: 1 }, /grounded is true, not 1/],
])('an invalid fixture %o fails without throwing', (overrides, problem) => {
  const result = checkFixture(recovered, { ...recovered.fixtures[0], ...overrides })
  expect(result.holds).toBe(false)
  expect(result.problem).toMatch(problem)
})

test('accepting the actual value keeps a custom fixture name, and regenerates any other', () => {
  const slowerProfile = updateProfileValues(recovered, { topSpeed: 9 })
  const generated = recordFixture(recovered, { inputs: '30R', quantity: 'vx', tolerance: 0 })
  const fixtures = [{ ...generated, name: 'Top speed in the ROM' }, generated, recovered.fixtures[1]]
  expect(fixtures.map((fixture) => acceptActualValue(slowerProfile, fixture))).toMatchObject([
    { name: 'Top speed in the ROM', equals: 9 },
    { name: 'After 30R, vx is 9', equals: 9 },
    { name: 'After 30R, vx is 9', equals: 9 },
  ])
})

test('a generated or preset name follows the expected value through a unit conversion or an edit', () => {
  const moon = findPreset('moon')
  const generated = recordFixture(moon, { inputs: '60R', quantity: 'vx', tolerance: 0 })
  const fixtures = [generated, { ...generated, name: 'Top speed' }, ...moon.fixtures]
  const [first, second, ...others] = convertUnit({ ...moon, fixtures }, 32).fixtures
  expect([first.name, second.name]).toEqual(['After 60R, vx is 256', 'Top speed'])
  others.forEach((fixture, index) => {
    const original = moon.fixtures[index]
    expect(fixture.name).toBe(fixture.equals === original.equals ? original.name : generateFixtureName(fixture))
  })
  expect(updateAssertion(recovered.fixtures[1], { equals: 9 }).name).toBe('After 30R, vx is 9')
  expect(updateAssertion(recovered.fixtures[1], { tolerance: 1 }).name).toBe(recovered.fixtures[1].name)
  expect(acceptActualValue(moon, { ...generated, name: 'After 60R, vx is 256' }).name).toBe('After 60R, vx is 8')
})
