import { expect, test } from 'vitest'
import { PRESETS } from '../physics/presets'
import { getEvidence, updateProfileValues } from '../physics/profile'
import { checkFixtures, getStateAfter } from './fixtures'
import { ENGINE_CONVENTIONS, createProfileFromGame } from './game-numbers'
import { measureJump } from './jumps'
import { measureFeel } from './measure'
import { convertUnit } from './units'

const createProfile = (convention, numbers = {}) =>
  createProfileFromGame({ id: 'game', name: 'Game' }, { ...convention.numbers, ...numbers })

/** Reference implementation of the apex height, independent of the simulation. */
function computeApex({ speed, gravity, limit, movesFirst }) {
  let height = 0
  for (let vy = speed; vy > 0;) {
    const next = Math.min(limit, vy - gravity / 60)
    height += Math.max(0, movesFirst ? vy : next) / 60
    vy = next
  }
  return height
}

test('a game in tiles that moves and then accelerates', () => {
  const expectedApex = computeApex({ speed: 25, gravity: 58.8, limit: 60, movesFirst: true })
  const profile = createProfile(ENGINE_CONVENTIONS.other, {
    bodyWidth: 1,
    bodyHeight: 1,
    topSpeed: 15,
    groundAcceleration: 30,
    airAcceleration: 15,
    groundStopping: 90,
    airStopping: 45,
    gravity: 58.8,
    jumpSpeed: 25,
    terminalVelocity: 60,
    integration: 'moveFirst',
  })
  expect(measureJump(profile, 'standing').apexTiles).toBeCloseTo(expectedApex, 9)
  expect(getStateAfter(profile, '1R')).toMatchObject({ x: 0, vx: 0.5 })
  expect(profile.values).toMatchObject({ bigHeight: 2, ladderSpeed: 7.5, riseLimit: 0 })
})

test('a Phaser game whose speed limit clips its jump', () => {
  const expectedApex = computeApex({ speed: 500, gravity: 1000, limit: 400, movesFirst: false })
  const profile = createProfile(ENGINE_CONVENTIONS.phaser, {
    bodyWidth: 18,
    bodyHeight: 24,
    topSpeed: 300,
    instant: false,
    groundAcceleration: 600,
    airAcceleration: 200,
    groundStopping: 1000,
    airStopping: 1000,
    gravity: 1000,
    jumpSpeed: -500,
    terminalVelocity: 400,
  })
  expect(measureJump(profile, 'standing').apexTiles * 32).toBeCloseTo(expectedApex, 9)
  expect(profile.values).toMatchObject({ unit: 'pixels', jumpSpeed: 500, bigHeight: 48, ladderSpeed: 150 })
  expect(['gravity', 'ladderSpeed'].map((name) => getEvidence(profile, name).grade)).toEqual(['recovered', 'designed'])
})

test('Unity’s defaults scale gravity and run at 50 Hz, and Godot’s accelerate instantly', () => {
  expect(createProfile(ENGINE_CONVENTIONS.unity).values).toMatchObject({ gravity: 29.43, tickRate: 50 })
  expect(getStateAfter(createProfile(ENGINE_CONVENTIONS.godot), '1R').vx).toBe(300)
})

test('only entered values are graded recovered', () => {
  const getRecoveredNames = (convention, enteredNames) =>
    Object.keys(createProfileFromGame({ id: 'game', name: 'Game' }, convention.numbers, enteredNames).evidence)
  expect(getRecoveredNames(ENGINE_CONVENTIONS.godot, [])).toEqual([])
  expect(getRecoveredNames(ENGINE_CONVENTIONS.godot, ['gravity'])).toEqual(['gravity'])
  expect(getRecoveredNames(ENGINE_CONVENTIONS.unity, ['gravity'])).toEqual([])
  expect(getRecoveredNames(ENGINE_CONVENTIONS.unity, ['gravity', 'gravityScale'])).toEqual(['gravity'])
})

test.each([
  // Godot's template adds gravity before it sets the jump speed. The other engines add it afterward.
  { engine: 'godot', speed: 300, launch: 400, gravity: 980, tickRate: 60, firstGravityTick: 1 },
  { engine: 'unity', speed: 8, launch: 12, gravity: 3 * 9.81, tickRate: 50, firstGravityTick: 0 },
  { engine: 'phaser', speed: 160, launch: 330, gravity: 300, tickRate: 60, firstGravityTick: 0 },
] as const)('the $engine tab jumps as that engine’s script does', (script) => {
  const profile = createProfile(ENGINE_CONVENTIONS[script.engine])
  let [y, vy] = [0, -script.launch]
  for (let tick = 0; tick < 35; tick++) {
    if (tick >= script.firstGravityTick) vy += script.gravity / script.tickRate
    y += vy / script.tickRate
    const x = ((tick + 1) * script.speed) / script.tickRate
    expect(getStateAfter(profile, `${tick + 1}RJ`)).toMatchObject({ x: expect.closeTo(x, 9), y: expect.closeTo(y, 9) })
  }
})

test('a jump can be entered as a height and times, and an invalid value is rejected with its name', () => {
  const profile = createProfile(ENGINE_CONVENTIONS.godot, { jumpStyle: 'targets', jumpHeight: 80, riseTime: 0.4 })
  expect(profile.values).toMatchObject({ jumpStyle: 'targets', jumpHeight: 80, springSpeed: 600 })
  expect(() => createProfile(ENGINE_CONVENTIONS.godot, { topSpeed: 0 })).toThrow(/topSpeed must be a number from/)
})

test.each(PRESETS.filter(({ model }) => model === 'kinematic'))(
  '$id has the same movement in pixels, and round-trips to metres',
  (preset) => {
    const inPixels = convertUnit(preset, 48)
    expect(inPixels.values).toMatchObject({ unit: 'pixels', tileSize: 48, topSpeed: 384 })
    const inputs = '20R 9RJ 5L 30LD'
    for (const key of ['x', 'y', 'vx'])
      expect(getStateAfter(inPixels, inputs)[key] / 48).toBeCloseTo(getStateAfter(preset, inputs)[key], 9)
    expect(checkFixtures(inPixels).filter(({ holds }) => !holds)).toEqual([])
    const omitFixtureNames = (profile) => ({
      ...profile,
      fixtures: profile.fixtures.map((item) => ({ ...item, name: '' })),
    })
    expect(omitFixtureNames(convertUnit(inPixels, 48))).toEqual(omitFixtureNames(preset))
  },
)

test('converting the unit scales the speeds of every move and the hurtbox, but no count, time or factor', () => {
  const lengths = {
    releaseSpeed: 3,
    wallJumpSpeedX: 9,
    wallJumpSpeedY: 14,
    wallSlideSpeed: 2,
    dashSpeed: 25,
    hurtboxWidth: 0.5,
    hurtboxHeight: 0.25,
  }
  const others = { airJumpFactor: 0.8, wallJumpLockTicks: 7, dashes: 2, dashTicks: 9 }
  const { values } = convertUnit(updateProfileValues(PRESETS[0], { ...lengths, ...others }), 16)
  expect(values).toMatchObject(others)
  for (const [name, value] of Object.entries(lengths)) expect(values[name], name).toBe(value * 16)
})

test('converting to metres keeps the level’s cell size', () => {
  const profile = createProfile(ENGINE_CONVENTIONS.godot)
  const measureApex = (item) => measureFeel(item, { cellSize: 16 }).jumps.standing.apexTiles
  expect(measureApex(convertUnit(profile, 100, 16))).toBeCloseTo(measureApex(profile), 9)
})
