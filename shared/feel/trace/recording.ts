import { InputError } from '../../errors'
import { getProfileScale, type Profile } from '../../physics/profile'
import type { PositionTrace } from './read-trace'
import { getMaximum, getMedian, estimateNoise, getValueRange } from './statistics'

/** Multiples of the noise: the least change at a turning point, the depth of a floor, and the margin above one. */
const NOISE_FACTORS = { turningPoint: 8, floor: 5, margin: 3 }
/** Without noise, a turning point needs a change of the value range divided by this, or of two of the largest steps. */
const TURNING_RANGE_DIVISOR = 20
const MIN_TURNING_THRESHOLD = 1e-9
/** The margin above a floor includes the jump's height divided by this. */
const MARGIN_HEIGHT_DIVISOR = 200
/** In tiles. A row within this distance of the floor, beyond the noise, is on it. */
const FLOOR_TOLERANCE = 1e-6
/** A step below this fraction of the previous step has been shortened by the floor. */
const SHORTENED_STEP_RATIO = 0.999
/** The fractions of a rise or a fall between which its rows are certainly airborne. */
const AIRBORNE_FRACTIONS = { start: 0.1, middle: 0.5, end: 0.9 }
const MIN_JUMP_ROWS = 5

export interface TraceInterpretation {
  yUp: boolean
  /** The tile size in the trace's unit. */
  tile: number
  /** Used if the trace has no times. */
  tickRate: number
}

/** A trace in tiles and seconds, with y upward. */
export interface TraceRecording {
  times: number[]
  x: number[] | null
  y: number[]
  buttons: number[] | null
  /** The game's tick rate, if the trace has both ticks and times. */
  tickRate: number | null
  jumps: RecordedJump[]
}

export interface RecordedJump {
  /** Row indices: the last on the floor, the highest, and the first after landing. */
  start: number
  peak: number
  end: number
  floor: number
  height: number
  /** Whether the landing is at the take-off height. */
  isLevel: boolean
}

/** Returns the rows of the local extrema of `y` that exceed its noise, including the first and the last. */
function findTurningPoints(y: number[]): number[] {
  const noiseFreeThreshold = Math.min(getValueRange(y) / TURNING_RANGE_DIVISOR, 2 * getMaxStep(y))
  const threshold = Math.max(NOISE_FACTORS.turningPoint * estimateNoise(y), noiseFreeThreshold, MIN_TURNING_THRESHOLD)
  const turningRows: number[] = []
  let [low, high, direction] = [0, 0, 0]
  y.forEach((value, row) => {
    if (value < y[low]) low = row
    if (value > y[high]) high = row
    if (direction <= 0 && value > y[low] + threshold) {
      turningRows.push(low)
      direction = 1
      high = row
    } else if (direction >= 0 && value < y[high] - threshold) {
      turningRows.push(high)
      direction = -1
      low = row
    }
  })
  return direction ? [...turningRows, direction > 0 ? high : low] : []
}

const getMaxStep = (y: number[]) => getMaximum(y.slice(1).map((value, row) => Math.abs(value - y[row])))

/** Under gravity each rise and fall is concave, so it lies above its chord if y points up. */
function isYAxisUp({ y }: PositionTrace): boolean {
  const turningRows = findTurningPoints(y)
  let concavity = 0
  turningRows.slice(1).forEach((to, index) => {
    let from = turningRows[index]
    const [first, last] = [y[from], y[to]]
    const getFraction = (row: number) => (y[row] - first) / (last - first)
    // Excludes the rows on the floor at both ends.
    for (let row = from; row < to && getFraction(row) < AIRBORNE_FRACTIONS.middle; row++)
      if (getFraction(row) < AIRBORNE_FRACTIONS.start) from = row + 1
    let end = from
    while (end + 1 < to && getFraction(end + 1) < AIRBORNE_FRACTIONS.end) end++
    for (let row = from + 1; row < end; row++)
      concavity += y[row] - (y[from] + ((y[end] - y[from]) * (row - from)) / (end - from))
  })
  return concavity > 0
}

function findJumps(y: number[]): RecordedJump[] {
  const turningRows = findTurningPoints(y)
  const noise = estimateNoise(y)
  return turningRows.slice(1, -1).flatMap((peak, index) => {
    const [before, after] = [turningRows[index], turningRows[index + 2]]
    if (y[peak] < y[before]) return []
    const estimateFloor = (from: number, to: number, lowest: number) =>
      getMedian(y.slice(from, to + 1).filter((value) => value <= lowest + NOISE_FACTORS.floor * noise))
    const landingLevel = estimateFloor(peak, turningRows[index + 3] ?? y.length, y[after])
    const takeOffLevel = estimateFloor(turningRows[index - 1] ?? 0, peak, y[before])
    const noiseMargin = NOISE_FACTORS.margin * noise
    const margin = noiseMargin + (y[peak] - takeOffLevel) / MARGIN_HEIGHT_DIVISOR
    // A recording that starts at the press has no row on the take-off floor.
    const floor = before === 0 && y[1] > takeOffLevel + margin ? Math.min(takeOffLevel, landingLevel) : takeOffLevel
    let [start, end] = [peak, peak]
    while (start > before && y[start] > floor + margin) start--
    const endLevel = Math.max(floor, landingLevel)
    while (end < after && y[end] > endLevel + margin) end++
    // A row just above the floor differs from the landing row in that its step is not shortened.
    const isSlowed = y[end - 1] - y[end] < SHORTENED_STEP_RATIO * (y[end - 2] - y[end - 1])
    if (end < after && y[end] > endLevel + noiseMargin + FLOOR_TOLERANCE && !isSlowed) end++
    return { start, peak, end, floor, height: y[peak] - floor, isLevel: landingLevel < floor + 2 * margin }
  })
}

/** A jump height outside this range indicates that the trace is not in the assumed unit. */
const PLAUSIBLE_JUMP_TILES = { min: 0.4, max: 20 }
const DEFAULT_TILE_PIXELS = 32

export function inferTraceInterpretation(
  trace: PositionTrace,
  profile: Profile,
  cellSize: number | null = null,
): TraceInterpretation {
  const { tile, isInPixels, tickRate } = getProfileScale(profile)
  const yUp = isYAxisUp(trace)
  const height = getMaximum(findJumps(trace.y.map((y) => (yUp ? y : -y))).map((jump) => jump.height))
  const profileTile = (isInPixels && cellSize) || tile
  const isPlausible = (size: number) =>
    height / size >= PLAUSIBLE_JUMP_TILES.min && height / size <= PLAUSIBLE_JUMP_TILES.max
  return { yUp, tickRate, tile: [profileTile, cellSize ?? DEFAULT_TILE_PIXELS, 1].find(isPlausible) ?? profileTile }
}

export function createRecording(trace: PositionTrace, { yUp, tile, tickRate }: TraceInterpretation): TraceRecording {
  const { ticks, buttons } = trace
  const getDuration = (series: number[]) => series[series.length - 1] - series[0]
  const measuredTickRate =
    ticks && trace.times ? Math.round(getDuration(ticks) / getDuration(trace.times)) || null : null
  // Tick counts are exact, whereas times may be rounded or come from a wall clock.
  const timesFromTicks = trace.y.map((_, row) => (ticks?.[row] ?? row) / (measuredTickRate ?? tickRate))
  const y = trace.y.map((value) => (yUp ? value : -value) / tile)
  const jumps = findJumps(y).filter(({ start, end }) => end - start >= MIN_JUMP_ROWS)
  if (jumps.length === 0) throw new InputError('there is no jump in it: record a take-off, a rise and a landing')
  const times = measuredTickRate || !trace.times ? timesFromTicks : trace.times
  return { times, x: trace.x?.map((value) => value / tile) ?? null, y, buttons, tickRate: measuredTickRate, jumps }
}

/** Returns the index of the highest jump. One that does not land at its take-off height counts half. */
export function findBestJumpIndex({ jumps }: TraceRecording): number {
  const scores = jumps.map(({ height, isLevel }) => (isLevel ? height : height / 2))
  return scores.indexOf(getMaximum(scores))
}

/** Returns the notes of the trace, and a note if the tick rate or row rate differs from that of `profile`. */
export function listTraceNotes(
  { notes }: PositionTrace,
  { times, tickRate }: TraceRecording,
  profile: Profile,
): string[] {
  const rowRate = Math.round((times.length - 1) / (times[times.length - 1] - times[0]))
  const profileTickRate = getProfileScale(profile).tickRate
  if (tickRate && tickRate !== profileTickRate)
    return [...notes, `The game ticks at ${tickRate} Hz, and so will the fitted profile.`]
  if (tickRate || rowRate === profileTickRate) return notes
  return [
    ...notes,
    `It has ${rowRate} rows a second. If your physics runs at that rate, set the tick rate before fitting.`,
  ]
}
