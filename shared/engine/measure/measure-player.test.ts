import { describe, expect, it } from 'vitest'
import { createGameProfile, followGameProfile } from '../../formats/godot-game/game-profile'
import { isPlayerAssumed } from '../../physics/assumed-player'
import type { ParameterValues } from '../../physics/parameters'
import { buildProfile, getEvidence, type Profile } from '../../physics/profile'
import { listUndecodedParameters } from '../../physics/undecoded-values'
import { SeededRandom } from '../../testing/seeded-random'
import type { GameSession } from '../game-session'
import { compareWithMeasurement } from './compare-curves'
import { measurePlayer } from './measure-player'
import { SimulatedSession } from './testing/simulated-session'

const SEED_COUNT = 12
const BASE_VALUES = { topSpeed: 150, instant: true, jumpSpeed: 300, gravity: 980, fallMultiplier: 1 }

function createProfile(values: ParameterValues): Profile {
  const scale = { unit: 'pixels', jumpStyle: 'launch', tileSize: 16, bodyWidth: 12, bodyHeight: 20, bigHeight: 20 }
  return buildProfile({ id: 'game', model: 'kinematic', values: { ...scale, ...values } })
}

/** Measures a game whose scripts could not be read. */
async function measureProfile(session: GameSession, moveHints = {}): Promise<Profile> {
  const source = { scenePath: 'level.tscn', digest: 'digest', actionNames: [], moveHints }
  const scriptProfile = { ...createGameProfile({}), source }
  const measurements = [await measurePlayer(session, scriptProfile, source)]
  return followGameProfile({ ...scriptProfile, measurements }, scriptProfile)
}

function createRandomValues(random: SeededRandom): ParameterValues {
  const pickNumber = (min: number, max: number) => min + random.nextInteger(max - min + 1)
  const pickMove = (values: ParameterValues) => (random.nextInteger(2) ? values : {})
  const topSpeed = pickNumber(80, 400)
  const jumpSpeed = pickNumber(250, 700)
  const pickRate = () => topSpeed * pickNumber(2, 20)
  return {
    topSpeed,
    jumpSpeed,
    gravity: jumpSpeed * pickNumber(2, 4) + pickNumber(1, 99),
    fallMultiplier: random.pickItem(1, 1.5, 2.2),
    tickRate: random.pickItem(60, 60, 120),
    integration: random.pickItem('accelerateFirst', 'moveFirst', 'average', 'launchAfterGravity'),
    uphillSpeed: random.pickItem('full', 'projected', 'constant'),
    instant: true,
    ...pickMove({
      instant: false,
      groundAcceleration: pickRate(),
      groundStopping: pickRate(),
      airAcceleration: pickRate(),
      airStopping: pickRate(),
      turnRate: random.pickItem(0, 25 * topSpeed),
    }),
    ...random.pickItem<ParameterValues>(
      { variableHeight: 'off' },
      { variableHeight: 'cut', cutFactor: pickNumber(2, 7) / 10 },
      { variableHeight: 'clamp', releaseSpeed: pickNumber(50, 120) },
      { variableHeight: 'sustain', sustainTicks: pickNumber(6, 14) },
    ),
    ...pickMove({ terminalVelocity: pickNumber(400, 1200) }),
    ...pickMove({ coyoteTicks: pickNumber(2, 12) }),
    ...pickMove({ bufferTicks: pickNumber(2, 12) }),
    ...pickMove({ airJumps: pickNumber(1, 3), airJumpFactor: pickNumber(6, 12) / 10 }),
    ...pickMove({ wallSlideSpeed: pickNumber(30, 120) }),
    ...pickMove({ wallJumpSpeedX: pickNumber(100, 300), wallJumpSpeedY: pickNumber(200, 500), wallJumpLockTicks: 8 }),
    ...pickMove({ runSpeed: topSpeed + pickNumber(40, 200) }),
    ...pickMove({
      dashes: pickNumber(1, 2),
      dashSpeed: topSpeed + pickNumber(250, 500),
      dashTicks: pickNumber(5, 15),
      dashDirections: random.pickItem('horizontal', 'eightWay'),
    }),
  }
}

describe('measuring a player', () => {
  it.each(Array.from({ length: SEED_COUNT }, (_, seed) => seed))('recovers random profile %i', async (seed) => {
    const random = new SeededRandom(seed)
    const values = createRandomValues(random)
    const profile = await measureProfile(new SimulatedSession(createProfile(values), random.pickItem(0, 0, 1)))
    const { curves } = compareWithMeasurement(profile, profile.measurements![0])
    for (const [name, { maxError }] of Object.entries(curves)) expect.soft(maxError, name).toBeLessThan(0.5)
    // Without a release that tells them apart, two orders differ only in how the launch speed is stated.
    const isOrderEqual = profile.values.integration === values.integration
    const orderNames = isOrderEqual
      ? []
      : ['integration', 'sustainTicks', 'jumpSpeed', 'airJumpFactor', 'wallJumpSpeedY', 'releaseSpeed']
    for (const [name, expected] of Object.entries(values).filter(([key]) => !orderNames.includes(key)))
      if (typeof expected !== 'number' || expected === 0) expect.soft(profile.values[name], name).toBe(expected)
      else expect.soft(Number(profile.values[name]) / expected, `${name} of ${expected}`).toBeCloseTo(1, 1)
    expect(
      listUndecodedParameters(profile)
        .map((name) => getEvidence(profile, name).note)
        .join(),
    ).toBe('')
  })

  it.each([
    { groundLerp: 15, airLerp: 15, groundStoppingLerp: 6, airStoppingLerp: 6 },
    { groundLerp: 2.5, airLerp: 0.8, groundStoppingLerp: 30, airStoppingLerp: 0.6 },
    { groundAcceleration: 400, groundLerp: 5, airAcceleration: 600, groundStoppingLerp: 12, airStopping: 200 },
  ])('recovers the steering %o', async (steering) => {
    const noRates = { groundAcceleration: 0.01, groundStopping: 0.01, airAcceleration: 0, airStopping: 0 }
    const wallJump = { wallJumpSpeedX: 200, wallJumpSpeedY: 300, wallJumpLockTicks: 6 }
    const values = { ...BASE_VALUES, instant: false, ...noRates, ...wallJump, ...steering }
    const profile = await measureProfile(new SimulatedSession(createProfile(values), 1))
    expect(profile.values).toMatchObject({
      ...values,
      jumpSpeed: expect.any(Number),
      wallJumpSpeedY: expect.any(Number),
    })
    expect(listUndecodedParameters(profile)).toEqual([])
  })

  it('rules nothing out if no profile follows the game', async () => {
    const values = { ...BASE_VALUES, variableHeight: 'cut', cutFactor: 0.7, releaseRiseGravity: 2 }
    const profile = await measureProfile(new SimulatedSession(createProfile(values)))
    expect(getEvidence(profile, 'variableHeight').note).toMatch(/a short jump is \d+ px off/)
    expect(isPlayerAssumed({ profile })).toBe(true)
  })

  it.each([
    { apexSpeed: 60, apexGravity: 0.5 },
    { apexSpeed: 90, apexGravity: 0.5, apexNeedsHold: false },
    { speedBonus: 0.3 },
    { fastFall: 2 },
    { releaseRiseGravity: 2.5, releaseFallGravity: 1.5 },
    { landingTicks: 3 },
  ])('finds %o', async (values) => {
    const profile = await measureProfile(new SimulatedSession(createProfile({ ...BASE_VALUES, ...values })))
    for (const [name, expected] of Object.entries(values))
      expect(Math.abs(Number(profile.values[name]) - Number(expected)), name).toBeLessThanOrEqual(
        0.1 * Number(expected),
      )
    expect(listUndecodedParameters(profile)).toEqual([])
    expect(compareWithMeasurement(profile, profile.measurements![0]).curves.runningJump!.maxError).toBeLessThan(0.5)
  })

  it('finds a dash that was guessed to be the run button', async () => {
    const session = new SimulatedSession(createProfile({ ...BASE_VALUES, dashes: 1, dashSpeed: 500 }))
    session.actions = { left: 'left', right: 'right', jump: 'jump', run: 'dash' }
    expect((await measureProfile(session)).values).toMatchObject({ dashes: 1, dashSpeed: 500, runSpeed: 0 })
    expect(session.actions).toEqual({ left: 'left', right: 'right', jump: 'jump', dash: 'dash' })
  })

  it('rules nothing out if the scripts name a move that was not seen', async () => {
    const profile = await measureProfile(new SimulatedSession(createProfile(BASE_VALUES)), { dashes: 'has_dash' })
    expect(getEvidence(profile, 'dashes')).toEqual({ grade: 'undecoded', note: expect.stringContaining('has_dash') })
    expect(isPlayerAssumed({ profile })).toBe(true)
  })

  it('names the action on which the player does not jump', async () => {
    const session = new SimulatedSession(createProfile(BASE_VALUES))
    session.actions = { left: 'left', right: 'right', jump: 'up' }
    await expect(measureProfile(session)).rejects.toThrow(/does not jump on the action "up".*godot\.actions\.jump/)
  })
})
