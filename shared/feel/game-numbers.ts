import { MODELS } from '../physics/models'
import { getLaunchConstants, convertJumpStyle } from '../physics/models/jump-style'
import type { KinematicValues } from '../physics/models/kinematic-parameters'
import type { NumberParameter, ParameterValues } from '../physics/parameters'
import { listActiveParameters, buildProfile, type Evidence, type Profile } from '../physics/profile'
import { getOtherJumpStyle } from './arc'
import { FULL_PRECISION_DIGITS, roundToDigits } from './number-format'
import { clampToParameter } from './parameter-scaling'
import { LENGTH_PARAMETERS } from './units'

/** The significant digits of rescaled lengths, and of derived parameters. */
const RESCALED_DIGITS = 4
const DERIVED_DIGITS = 3

type EnteredParameterName =
  | 'unit'
  | 'tileSize'
  | 'tickRate'
  | 'bodyWidth'
  | 'bodyHeight'
  | 'topSpeed'
  | 'instant'
  | 'groundAcceleration'
  | 'airAcceleration'
  | 'groundStopping'
  | 'airStopping'
  | 'jumpStyle'
  | 'jumpHeight'
  | 'riseTime'
  | 'fallTime'
  | 'jumpSpeed'
  | 'gravity'
  | 'fallMultiplier'
  | 'terminalVelocity'
  | 'integration'

/** Movement constants as written in a game's source. The jump speed and gravity may be negative. */
export type GameNumbers = { -readonly [Name in EnteredParameterName]: KinematicValues[Name] } & {
  gravityScale: number
  limitsRising: boolean
}

export interface EngineConvention {
  label: string
  numbers: GameNumbers
  /** The engine's name for each constant. */
  names: Partial<Record<keyof GameNumbers, string>>
}

const PIXEL_DEFAULTS: GameNumbers = {
  unit: 'pixels',
  tileSize: 32,
  tickRate: 60,
  bodyWidth: 24,
  bodyHeight: 30,
  integration: 'accelerateFirst',
  topSpeed: 300,
  instant: true,
  groundAcceleration: 1800,
  airAcceleration: 1200,
  groundStopping: 2400,
  airStopping: 600,
  jumpStyle: 'launch',
  jumpHeight: 96,
  riseTime: 0.4,
  fallTime: 0.3,
  jumpSpeed: -400,
  gravity: 980,
  gravityScale: 1,
  fallMultiplier: 1,
  terminalVelocity: 0,
  limitsRising: false,
}

const METRE_DEFAULTS: GameNumbers = {
  ...PIXEL_DEFAULTS,
  unit: 'metres',
  tileSize: 1,
  bodyWidth: 0.75,
  bodyHeight: 0.9,
  topSpeed: 8,
  jumpHeight: 3,
  groundAcceleration: 60,
  airAcceleration: 40,
  groundStopping: 80,
  airStopping: 20,
  jumpSpeed: 16,
  gravity: 45,
}

export const ENGINE_CONVENTIONS = {
  godot: {
    label: 'Godot',
    // The template for a CharacterBody2D.
    numbers: { ...PIXEL_DEFAULTS, integration: 'launchAfterGravity' },
    names: {
      tickRate: 'physics_ticks_per_second',
      topSpeed: 'SPEED',
      jumpSpeed: 'JUMP_VELOCITY',
      gravity: 'default_gravity',
      jumpHeight: 'jump_height',
      riseTime: 'jump_rise_time',
      fallTime: 'jump_fall_time',
    },
  },
  unity: {
    label: 'Unity',
    // A Rigidbody2D whose velocity a script sets. The physics step adds gravity, and then moves.
    numbers: { ...METRE_DEFAULTS, tickRate: 50, jumpSpeed: 12, gravity: -9.81, gravityScale: 3 },
    names: {
      tileSize: 'Grid.cellSize',
      tickRate: '1 / fixedDeltaTime',
      jumpSpeed: 'velocity.y, or impulse / mass',
      gravity: 'Physics2D.gravity.y',
      gravityScale: 'gravityScale',
    },
  },
  phaser: {
    label: 'Phaser',
    // The script of Phaser's own tutorial. Arcade physics has the same acceleration and drag in the air as on a floor.
    numbers: {
      ...PIXEL_DEFAULTS,
      topSpeed: 160,
      jumpSpeed: -330,
      gravity: 300,
      limitsRising: true,
      airAcceleration: PIXEL_DEFAULTS.groundAcceleration,
      airStopping: PIXEL_DEFAULTS.groundStopping,
    },
    names: {
      tickRate: 'arcade.fps',
      bodyWidth: 'setSize',
      topSpeed: 'setVelocityX, or maxVelocity.x',
      groundAcceleration: 'setAccelerationX',
      airAcceleration: 'setAccelerationX',
      groundStopping: 'drag.x',
      airStopping: 'drag.x',
      jumpSpeed: 'setVelocityY',
      gravity: 'gravity.y',
      terminalVelocity: 'maxVelocity.y',
    },
  },
  other: { label: 'Other', numbers: { ...METRE_DEFAULTS, instant: false }, names: {} },
} satisfies Record<string, EngineConvention>

/** Sets `unit` and `tileSize`, and scales every length so that the motion in tiles is unchanged. */
export function rescaleGameNumbers(numbers: GameNumbers, unit: GameNumbers['unit'], tileSize: number): GameNumbers {
  const factor = numbers.tileSize > 0 ? tileSize / numbers.tileSize : 1
  const scaledEntries = Object.entries(numbers).map(([name, value]) => [
    name,
    LENGTH_PARAMETERS.includes(name) ? roundToDigits(Number(value) * factor, RESCALED_DIGITS) : value,
  ])
  return { ...Object.fromEntries(scaledEntries), unit, tileSize }
}

/** Derives the parameters that a game's script rarely has, in proportion to those in `values`. */
function deriveLevelParameters(values: KinematicValues): ParameterValues {
  const { speed, riseGravity } = getLaunchConstants(values)
  const launchSpeed = Math.min(speed, values.riseLimit || Infinity)
  const derivedValues = {
    bigHeight: 2 * values.bodyHeight,
    ladderSpeed: values.topSpeed / 2,
    springSpeed: 1.5 * launchSpeed,
    swimStroke: launchSpeed / 2,
    swimSpeed: values.topSpeed / 2,
    waterGravity: riseGravity / 3,
    sinkSpeed: launchSpeed / 5,
    releaseSpeed: launchSpeed / 2,
    dashSpeed: 2.5 * values.topSpeed,
  }
  const clampValue = (name: string, value: number) =>
    clampToParameter(MODELS.kinematic.parameters[name] as NumberParameter, value, DERIVED_DIGITS)
  return Object.fromEntries(Object.entries(derivedValues).map(([name, value]) => [name, clampValue(name, value)]))
}

/** A kinematic profile in the game's own unit, with no assists. Values from `enteredNames` are graded `recovered`. */
export function createProfileFromGame(
  { id, name }: Pick<Profile, 'id' | 'name'>,
  numbers: GameNumbers,
  enteredNames: readonly string[] = Object.keys(numbers),
): Profile {
  const { gravityScale, limitsRising, ...parameterValues } = numbers
  const speedLimit = Math.abs(parameterValues.terminalVelocity)
  const enteredValues = {
    ...parameterValues,
    jumpSpeed: Math.abs(parameterValues.jumpSpeed),
    gravity: roundToDigits(Math.abs(parameterValues.gravity * gravityScale), FULL_PRECISION_DIGITS),
    terminalVelocity: speedLimit,
    riseLimit: limitsRising ? speedLimit : 0,
  }
  const baseProfile = buildProfile({
    id,
    name,
    model: 'kinematic',
    values: { ...enteredValues, bigHeight: parameterValues.bodyHeight },
  })
  const values = baseProfile.values as KinematicValues
  const sources: Partial<Record<string, string[]>> = {
    gravity: gravityScale === 1 ? ['gravity'] : ['gravity', 'gravityScale'],
    riseLimit: limitsRising ? ['terminalVelocity'] : ['limitsRising'],
  }
  const isEntered = (key: string) => (sources[key] ?? [key]).every((source) => enteredNames.includes(source))
  const evidence = listActiveParameters(baseProfile).flatMap(([key]): [string, Evidence][] =>
    key in enteredValues && isEntered(key) ? [[key, { grade: 'recovered' }]] : [],
  )
  return buildProfile({
    ...baseProfile,
    values: {
      ...values,
      ...convertJumpStyle(values, getOtherJumpStyle(values)),
      ...deriveLevelParameters(values),
      jumpStyle: values.jumpStyle,
    },
    evidence: Object.fromEntries(evidence),
  })
}
