import type { Point } from '../../level/level'
import { JUMP, RIGHT, RUN } from '../../physics/buttons'
import type { Profile } from '../../physics/profile'
import { formatNumber, formatSignedNumber } from '../number-format'
import { FlatGround, type MeasurementConditions } from '../flat-ground'
import { simulateJump, type JumpMeasurement, type JumpTechnique } from '../jumps'
import type { RecordedJump, TraceRecording } from './recording'
import { getMaximum, fitLine, estimateNoise, getRootMeanSquare } from './statistics'

export interface JumpSample extends Point {
  time: number
}

/** A recorded jump relative to its take-off, mirrored to move right, in tiles and seconds. */
export interface NormalisedJump {
  samples: JumpSample[]
  /** The horizontal speed, in tiles per second. */
  speed: number
  /** Whether `speed` is constant during the jump, and so is a top speed. */
  isSteady: boolean
  /** Null if the recording has no buttons. */
  isRunning: boolean | null
  holdTime: number
  noise: number
  height: number
  riseTime: number
  /** Null if the landing is above the take-off. */
  airTime: number | null
}

/** In tiles per second. A jump with a lower horizontal speed is a standing jump. */
const MAX_STANDING_SPEED = 0.3
/** The speed is steady if the residual of a line is below this multiple of the noise plus this part of the distance. */
const STEADY_RESIDUAL = { noiseFactor: 1.5, distanceDivisor: 400 }

export function normaliseJump(
  { times, x, y, buttons }: TraceRecording,
  { start, peak, end, ...jump }: RecordedJump,
): NormalisedJump {
  const rows = Array.from({ length: end - start + 1 }, (_, index) => start + index)
  const xOffsets = rows.map((row) => (x ? x[row] - x[start] : 0))
  const { slope, rmsResidual } = fitLine(
    rows.map((row) => times[row]),
    xOffsets,
  )
  const samples = rows.map((row, index) => ({
    time: times[row] - times[start],
    x: slope < 0 ? -xOffsets[index] : xOffsets[index],
    y: y[row] - jump.floor,
  }))
  const pressRow = buttons && rows.find((row) => row < peak && buttons[row] & JUMP)
  const releaseRow =
    buttons && pressRow != null ? rows.find((row) => row > pressRow && !(buttons[row] & JUMP)) : undefined
  const distance = Math.abs(xOffsets[end - start])
  const maxResidual = STEADY_RESIDUAL.noiseFactor * estimateNoise(x ?? []) + distance / STEADY_RESIDUAL.distanceDivisor
  return {
    // The landing row is excluded, because the floor clamps its height.
    samples: samples.slice(0, -1),
    speed: Math.abs(slope),
    isSteady: Math.abs(slope) > MAX_STANDING_SPEED && rmsResidual < maxResidual,
    isRunning: buttons && (buttons[peak] & RUN) !== 0,
    holdTime: pressRow != null && releaseRow !== undefined ? times[releaseRow] - times[pressRow] : Infinity,
    noise: estimateNoise(samples.map((sample) => sample.y)),
    height: jump.height,
    riseTime: times[peak] - times[start],
    airTime: jump.isLevel ? times[end] - times[start] : null,
  }
}

/** Returns the top speed for `buttons`, in tiles per second. */
export function measureTopSpeed(ground: FlatGround, buttons: number): number {
  return ((ground.createRunningPlayer(buttons).vx / ground.traits.vxPerStep) * ground.tickRate) / ground.tile
}

/** Infers the buttons and the hold duration of `recorded`. */
export function inferTechnique(recorded: NormalisedJump, ground: FlatGround): JumpTechnique {
  const getSpeedError = (buttons: number) => Math.abs(measureTopSpeed(ground, buttons) - recorded.speed)
  const isRunning = recorded.isRunning ?? getSpeedError(RIGHT | RUN) < getSpeedError(RIGHT)
  const movingButtons = isRunning ? RIGHT | RUN : RIGHT
  const buttons = recorded.speed <= MAX_STANDING_SPEED ? 0 : movingButtons
  return { buttons, holdTicks: Math.max(1, Math.round(recorded.holdTime * ground.tickRate)) }
}

/** The height of the feet at a fractional `tick`, by linear interpolation. */
export function interpolateHeight({ path }: JumpMeasurement, tick: number): number {
  const wholeTick = Math.floor(tick)
  const [from, to] = [path[wholeTick]?.y ?? 0, path[wholeTick + 1]?.y ?? 0]
  return from + (to - from) * (tick - wholeTick)
}

export interface JumpDifference {
  jump: JumpMeasurement
  tickRate: number
  /** The difference between the recorded and simulated heights at equal times, in tiles. */
  rmsError: number
  maxError: number
}

/** Compares `recorded` with the jump that `profile` produces from the same buttons. */
export function compareJump(
  recorded: NormalisedJump,
  profile: Profile,
  conditions?: MeasurementConditions,
): JumpDifference {
  const ground = new FlatGround(profile, conditions)
  const { tickRate } = ground
  const jump = simulateJump(ground, inferTechnique(recorded, ground))
  const errors = recorded.samples.map(({ time, y }) => Math.abs(y - interpolateHeight(jump, time * tickRate)))
  return { jump, tickRate, rmsError: getRootMeanSquare(errors), maxError: getMaximum(errors) }
}

/** Returns table rows of a label, the recorded value, the simulated value and their difference. */
export function formatDifferenceRows(
  recorded: NormalisedJump,
  { jump, tickRate, rmsError, maxError }: JumpDifference,
): string[][] {
  const formatRow = (label: string, game: number, profile: number) => [
    label,
    formatNumber(game, 3),
    formatNumber(profile, 3),
    formatSignedNumber(game - profile),
  ]
  return [
    formatRow('Height (tiles)', recorded.height, jump.apexTiles),
    formatRow('Rise time (s)', recorded.riseTime, jump.riseTicks / tickRate),
    ...(recorded.airTime ? [formatRow('In the air (s)', recorded.airTime, jump.airTicks / tickRate)] : []),
    ...(recorded.isSteady
      ? [formatRow('Speed (tiles/s)', recorded.speed, (jump.distanceTiles * tickRate) / jump.airTicks)]
      : []),
    ['Typical gap (tiles)', '', '', rmsError.toFixed(3)],
    ['Worst gap (tiles)', '', '', maxError.toFixed(3)],
  ]
}
