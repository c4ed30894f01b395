import { defineNumberParameter, type EvidenceGrade, type NumberParameter } from './parameters'

export type NumberRange = Pick<NumberParameter, 'unit' | 'min' | 'max' | 'default'>

/** Returns a factory for the number parameters of `group`. Parameters whose unit is ticks are integers. */
export const createNumberFactory =
  (group: string, grade?: EvidenceGrade) =>
  (label: string, range: NumberRange, help: string, overrides: Partial<NumberParameter> = {}) =>
    defineNumberParameter({ label, group, ...range, help, grade, isInteger: range.unit === 'ticks', ...overrides })

interface BodyDefaults {
  tileSize: number
  tickRate: number
  bodyWidth: number
  bodyHeight: number
  bigHeight: number
}

export function createBodyParameters(defaults: BodyDefaults, grade?: EvidenceGrade) {
  const defineNumber = createNumberFactory('Body and scale', grade)
  const createLengthRange = (value: number): NumberRange => ({ unit: '{length}', min: 0.01, max: 4096, default: value })
  return {
    tileSize: defineNumber(
      'Tile size',
      createLengthRange(defaults.tileSize),
      'The size of a collision cell, unless the level states its own in pixels.',
    ),
    tickRate: defineNumber(
      'Tick rate',
      { unit: 'Hz', min: 10, max: 480, default: defaults.tickRate },
      'Your game’s physics rate. The verdicts use it.',
      { isInteger: true },
    ),
    bodyWidth: defineNumber(
      'Body width',
      createLengthRange(defaults.bodyWidth),
      'A narrower body slips into gaps more easily.',
    ),
    bodyHeight: defineNumber(
      'Body height',
      createLengthRange(defaults.bodyHeight),
      'The height when Small. Under one tile, it fits one-tile corridors.',
    ),
    bigHeight: defineNumber(
      'Big height',
      createLengthRange(defaults.bigHeight),
      'The height when Big or Fire. It is never less than the Small height.',
    ),
  }
}

interface LevelDefaults {
  speedUnit: string
  ladderSpeed: number
  springSpeed: number
  invincibleTicks: number
}

/** `recoveredNames` lists the defaults that are graded `recovered`. */
export function createLevelParameters(defaults: LevelDefaults, recoveredNames: (keyof LevelDefaults)[] = []) {
  const defineNumber = createNumberFactory('Ladders, springs and power')
  const getGrade = (name: keyof LevelDefaults) => (recoveredNames.includes(name) ? { grade: 'recovered' as const } : {})
  const { speedUnit } = defaults
  return {
    ladderSpeed: defineNumber(
      'Ladder speed',
      { unit: speedUnit, min: 0.01, max: 10_000, default: defaults.ladderSpeed },
      'About half the top speed feels like climbing.',
    ),
    springSpeed: defineNumber(
      'Spring speed',
      { unit: speedUnit, min: 0.01, max: 10_000, default: defaults.springSpeed },
      'Twice the jump’s speed goes four times as high.',
      getGrade('springSpeed'),
    ),
    hitPoints: defineNumber(
      'Hit points',
      { unit: 'hits', min: 1, max: 99, default: 1 },
      'How many hits kill a Small player. A hit that makes the player Small costs none.',
      { isInteger: true },
    ),
    invincibleTicks: defineNumber(
      'Invincibility',
      { unit: 'ticks', min: 0, max: 2000, default: defaults.invincibleTicks },
      'How long a hit protects from the next one.',
      getGrade('invincibleTicks'),
    ),
    transformTicks: defineNumber(
      'Transformation',
      { unit: 'ticks', min: 0, max: 120, default: 20 },
      'How long the player is frozen while growing or shrinking.',
    ),
  }
}

type CommonValues = Record<keyof ReturnType<typeof createBodyParameters>, number>

/** Converts `ticks` at the profile's tick rate to the same duration at `tickRate`. */
export const convertTicks = (ticks: number, values: { tickRate: number }, tickRate: number): number =>
  Math.round((ticks * tickRate) / values.tickRate)

/** The traits that the body parameters determine, and defaults for the optional moves. */
export function createCommonTraits(values: CommonValues, tickRate: number, vyPerStep: number) {
  return {
    width: values.bodyWidth,
    height: values.bodyHeight,
    bigHeight: Math.max(values.bigHeight, values.bodyHeight),
    vxPerStep: vyPerStep,
    vyPerStep,
    scaleTicks: (ticks: number) => convertTicks(ticks, values, tickRate),
    cornerCorrection: 0,
    canDropThrough: false,
    hurtbox: null,
    cornerRadii: null,
    uphillSpeed: 'full' as const,
    airJumpCount: 0,
    dashCount: 0,
  }
}
