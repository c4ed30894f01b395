import type { EvidenceGrade, ParameterValue } from './parameters'

export interface MeasuredValue {
  value: ParameterValue
  grade: EvidenceGrade
  note: string
  /** The value that was read from the scripts when this one was measured. Absent if none could be read. */
  scriptValue?: ParameterValue
}

export const CURVE_NAMES = ['jump', 'tap', 'runningJump', 'run'] as const
export type CurveName = (typeof CURVE_NAMES)[number]

/** The path of the game's player from rest on flat ground, in pixels, after each tick of `inputs`. */
export interface MeasuredCurve {
  name: CurveName
  /** Shifted by the game's input latency, so that the profile's simulation acts on the same ticks as the game. */
  inputs: string
  x: number[]
  height: number[]
}

/** The result of running a game's player in its engine. */
export interface PlayerMeasurement {
  /** Such as "Godot 4.6.3". */
  engine: string
  /** The scene whose player was measured, relative to project.godot. */
  scenePath: string
  /** The digest of the player's scripts and properties at that time. */
  sourceDigest: string
  values: Readonly<Record<string, MeasuredValue>>
  curves: readonly MeasuredCurve[]
}

/** The note of a measured value that cannot be read from the scripts, once those have changed. */
export const STALE_NOTE = 'Measured before the player’s scripts changed; measure it again'
