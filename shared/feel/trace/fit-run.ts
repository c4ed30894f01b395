import type { Profile } from '../../physics/profile'
import { FlatGround, type MeasurementConditions } from '../flat-ground'
import { getTuningMetadata, scaleParameters } from '../parameter-scaling'
import {
  fitParameters,
  selectBestFit,
  revertUncertainParameters,
  type ParameterFit,
  type ResidualFunction,
} from './fit-constants'
import type { RecordedJump, TraceRecording } from './recording'
import { subtractMean, estimateNoise } from './statistics'

const MAX_ROWS = 900
/** In ticks. Rows are consecutive ticks if each interval is within this of 1. */
const TICK_INTERVAL_TOLERANCE = 0.2
/** The fit starts from each of these multiples of the run parameters. */
const INITIAL_FACTORS = [1, 0.4, 2.5]
/** The multiple of the recording's noise that an error may reach. */
const NOISE_FACTOR = 1.5
/** In tiles. An error that exceeds the noise by more than this indicates a wall or a ledge in the recording. */
const MAX_EXCESS_ERROR = 0.01

/** After this many ticks without a button, the player is assumed to be at rest. */
const MIN_REST_TICKS = 20

/** Returns the row ranges that may start at rest and stay on flat ground, in order of preference. */
function listCandidateRanges(buttons: number[], jump: RecordedJump): [startRow: number, endRow: number][] {
  const firstActiveRow = buttons.findIndex(Boolean)
  const isAfterRest = (heldButtons: number, row: number) =>
    heldButtons !== 0 &&
    row >= MIN_REST_TICKS &&
    row < jump.peak &&
    !buttons.slice(row - MIN_REST_TICKS, row).some(Boolean)
  const starts = [...new Set([firstActiveRow, Math.max(firstActiveRow, buttons.findLastIndex(isAfterRest))])]
  return starts.flatMap((startRow) => {
    const ends = [buttons.length, jump.end + 1].map((endRow) => Math.min(endRow, startRow + MAX_ROWS))
    return [...new Set(ends)]
      .filter((endRow) => endRow > jump.end && startRow < jump.peak)
      .map((endRow): [number, number] => [startRow, endRow])
  })
}

/**
 * Fits the jump and acceleration parameters by replaying the recorded buttons on flat ground. Returns null if
 * `recording` lacks buttons for every tick, or if no range around `jump` starts at rest and stays on flat ground.
 */
export function fitRun(
  start: Profile,
  recording: TraceRecording,
  jump: RecordedJump,
  conditions: MeasurementConditions,
): ParameterFit | null {
  const { times, x, y, buttons } = recording
  const { tickRate } = new FlatGround(start, conditions)
  const isEveryTick = times.every(
    (time, row) => row === 0 || Math.abs((time - times[row - 1]) * tickRate - 1) < TICK_INTERVAL_TOLERANCE,
  )
  if (!x || !buttons || !isEveryTick) return null

  const { jumpExponents, speedParameters, jumpFitParameters, runFitParameters, sustainParameter } =
    getTuningMetadata(start)
  const names = [...Object.keys(jumpExponents), ...jumpFitParameters, ...speedParameters, ...runFitParameters].filter(
    (name) => name !== sustainParameter,
  )
  const starts = INITIAL_FACTORS.map((factor) =>
    scaleParameters(
      start,
      runFitParameters.map((name) => [name, factor]),
    ),
  )
  for (const [startRow, endRow] of listCandidateRanges(buttons, jump)) {
    const getResiduals: ResidualFunction = (profile) => {
      const ground = new FlatGround(profile, conditions)
      const player = ground.createStandingPlayer()
      const xResiduals: number[] = []
      const yResiduals: number[] = []
      for (let row = startRow; row < endRow; row++) {
        ground.step(player, buttons[row])
        xResiduals.push(player.x / ground.tile - x[row])
        yResiduals.push(ground.getFeetHeight(player) / ground.tile - y[row])
      }
      return [...subtractMean(xResiduals), ...subtractMean(yResiduals)]
    }
    const best = selectBestFit(starts.map((profile) => fitParameters(profile, names, [], getResiduals)))
    const noise = Math.max(estimateNoise(x), estimateNoise(y))
    if (best.rmsError < NOISE_FACTOR * noise + MAX_EXCESS_ERROR)
      return revertUncertainParameters(best, start, getResiduals)
  }
  return null
}
