import { isSamePoint } from '../level/geometry'
import type { Point } from '../level/level'
import type { Easing, Shape, Waypoint } from '../level/shapes'
import { roundCoordinate, updateShapeFields } from './shape-geometry'
import { getLegLength } from '../level/path'

// The editor's view of a path. The file has only legs: a wait is a leg to an equal offset, back and forth is a loop that
// retraces its points, and a circle is two half turns. Each function keeps the timing that it is not asked to change.

/** A waypoint at which the shape waits for `waitSeconds`, before the leg to the next stop. */
export interface PathStop extends Waypoint {
  waitSeconds: number
}

export type PathMode = 'backAndForth' | 'loop' | 'circle'

/** In cells per second. */
export const DEFAULT_PATH_SPEED = 2
const HALF_TURN_DEGREES = 180

const getNextStop = <Stop>(stops: readonly Stop[], index: number) => stops[(index + 1) % stops.length]
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0)

export function convertPathToStops(path: readonly Waypoint[]): PathStop[] {
  const stops: PathStop[] = []
  let waitSeconds = 0
  path.forEach((waypoint, index) => {
    if (isSamePoint(waypoint, getNextStop(path, index))) waitSeconds += waypoint.seconds
    else {
      stops.push({ ...waypoint, waitSeconds })
      waitSeconds = 0
    }
  })
  if (!stops.length) return [{ x: path[0].x, y: path[0].y, seconds: 0, waitSeconds }]
  // A wait at the end of the loop is at the first stop. See `getTrailingWaitSeconds`.
  stops[0].waitSeconds += waitSeconds
  return stops
}

/** The wait at the end of `path`. `convertStopsToPath` moves it to the start, which delays the loop by that time. */
function getTrailingWaitSeconds(path: readonly Waypoint[]): number {
  const lastMoveIndex = path.findLastIndex((waypoint, index) => !isSamePoint(waypoint, getNextStop(path, index)))
  return lastMoveIndex < 0 ? 0 : sum(path.slice(lastMoveIndex + 1).map(({ seconds }) => seconds))
}

export function convertStopsToPath(stops: readonly PathStop[]): Waypoint[] {
  return stops.flatMap(({ waitSeconds, easing, arcDegrees, ...fields }) => {
    const point = { x: roundCoordinate(fields.x), y: roundCoordinate(fields.y) }
    const leg: Waypoint = {
      ...fields,
      ...point,
      seconds: roundCoordinate(fields.seconds),
      ...(easing && easing !== 'linear' && { easing }),
      ...(arcDegrees && { arcDegrees }),
    }
    return waitSeconds ? [{ ...point, seconds: roundCoordinate(waitSeconds) }, leg] : [leg]
  })
}

const getLengthAfter = (stops: readonly PathStop[], index: number) =>
  getLegLength(stops[index], getNextStop(stops, index))

/** The mean speed while moving, in cells per second. A leg of no duration is a jump, and does not count. */
export function getPathSpeed(stops: readonly PathStop[]): number {
  const length = sum(stops.map(({ seconds }, index) => (seconds ? getLengthAfter(stops, index) : 0)))
  return length ? length / sum(stops.map(({ seconds }) => seconds)) : DEFAULT_PATH_SPEED
}

export const getPathSeconds = (path: readonly Waypoint[]): number => sum(path.map(({ seconds }) => seconds))

export function setPathSpeed(stops: readonly PathStop[], speed: number): PathStop[] {
  const factor = getPathSpeed(stops) / speed
  return stops.map((stop) => ({ ...stop, seconds: stop.seconds * factor }))
}

export const setPathEasing = (stops: readonly PathStop[], easing: Easing): PathStop[] =>
  stops.map((stop) => ({ ...stop, easing }))

export function getPathMode(stops: readonly PathStop[]): PathMode {
  const [first, second] = stops
  if (stops.length === 2 && Math.abs(first.arcDegrees ?? 0) === HALF_TURN_DEGREES)
    if (first.arcDegrees === second.arcDegrees) return 'circle'
  const isRetraced = stops.length % 2 === 0 && stops.every((stop, index) => isSamePoint(stop, stops.at(-index)!))
  return isRetraced ? 'backAndForth' : 'loop'
}

/** The stops that the user edits: without the return trip, if the path goes back and forth. */
export const getEditableStops = (stops: readonly PathStop[]): PathStop[] =>
  getPathMode(stops) === 'backAndForth' ? stops.slice(0, stops.length / 2 + 1) : [...stops]

/** Applies `changes` to the stop at `index`, and to the same stop on a return trip. Each leg keeps its speed. */
export function updateStop(stops: readonly PathStop[], index: number, changes: Partial<PathStop>): PathStop[] {
  const returnIndex = getPathMode(stops) === 'backAndForth' ? stops.length - index : index
  const updated = stops.map((stop, other) =>
    other === index || other === returnIndex ? { ...stop, ...changes } : stop,
  )
  const hasEmptyLeg = updated.length > 1 && updated.some((_, leg) => !getLengthAfter(updated, leg))
  if (hasEmptyLeg) return [...stops]
  return updated.map((stop, leg) => ({
    ...stop,
    seconds: stop.seconds && (stop.seconds * getLengthAfter(updated, leg)) / getLengthAfter(stops, leg),
  }))
}

/** A path through `points` at a constant `speed`, in cells per second. */
export function createStops(
  points: readonly (Point & Partial<PathStop>)[],
  mode: Exclude<PathMode, 'circle'>,
  speed: number,
): PathStop[] {
  const loop = mode === 'loop' ? points : [...points, ...points.slice(1, -1).reverse()]
  const stops = loop.map(({ x, y, waitSeconds = 0, easing }) => ({ x, y, waitSeconds, easing, seconds: 0 }))
  return setConstantSpeed(stops, speed)
}

const setConstantSpeed = (stops: PathStop[], speed: number): PathStop[] =>
  stops.map((stop, index) => ({ ...stop, seconds: getLengthAfter(stops, index) / speed }))

export function setPathMode(stops: readonly PathStop[], mode: PathMode): PathStop[] {
  if (mode === getPathMode(stops)) return [...stops]
  const speed = getPathSpeed(stops)
  const points = getEditableStops(stops)
  const [first] = points
  if (points.length === 1) points.push({ ...first, x: first.x + 1 })
  const second = points[1]
  if (mode === 'circle') {
    const halfTurns = [first, second].map(({ x, y }) => ({
      x,
      y,
      seconds: 0,
      waitSeconds: 0,
      arcDegrees: HALF_TURN_DEGREES,
    }))
    return setConstantSpeed(halfTurns, speed)
  }
  // A loop needs a third stop to differ from going back and forth.
  if (mode === 'loop' && points.length === 2)
    points.push({ ...second, x: second.x + (second.y - first.y) / 2, y: second.y - (second.x - first.x) / 2 })
  return createStops(points, mode, speed)
}

/** Replaces the editable stops of a path that is not a circle, keeping its mode and mean speed. */
function replaceEditableStops(stops: readonly PathStop[], points: PathStop[]): PathStop[] {
  const mode = getPathMode(stops) === 'loop' ? 'loop' : 'backAndForth'
  return createStops(points, mode, getPathSpeed(stops))
}

/** Inserts a stop at `point`, before the editable stop `index`. */
export function insertStop(stops: readonly PathStop[], index: number, point: Point): PathStop[] {
  const points = getEditableStops(stops)
  const stop = { ...points[index - 1], ...point, waitSeconds: 0 }
  return replaceEditableStops(stops, points.toSpliced(index, 0, stop))
}

/** Adds a stop one leg beyond the last editable one. */
export function appendStop(stops: readonly PathStop[]): PathStop[] {
  const points = getEditableStops(stops)
  const last = points.at(-1)!
  const previous = points.at(-2) ?? { x: last.x - 1, y: last.y }
  const point = { x: 2 * last.x - previous.x, y: 2 * last.y - previous.y }
  return insertStop(stops, points.length, point)
}

/** Does nothing if fewer than two stops would remain. */
export function removeStop(stops: readonly PathStop[], index: number): PathStop[] {
  const points = getEditableStops(stops)
  return points.length > 2 ? replaceEditableStops(stops, points.toSpliced(index, 1)) : [...stops]
}

const REVERSED_EASINGS: Partial<Record<Easing, Easing>> = { easeIn: 'easeOut', easeOut: 'easeIn' }

/** The same loop in the opposite direction, from the same first stop. */
export function reverseStops(stops: readonly PathStop[]): PathStop[] {
  return stops.map((_, index) => {
    const { seconds, easing, arcDegrees } = stops.at(-index - 1)!
    const reversedEasing = easing && (REVERSED_EASINGS[easing] ?? easing)
    return { ...stops.at(-index)!, seconds, easing: reversedEasing, arcDegrees: arcDegrees && -arcDegrees }
  })
}

/** Replaces the path of `shape` with the result of `transform`, keeping its phase. */
export function updateShapeStops(shape: Shape, transform: (stops: PathStop[]) => PathStop[]): Shape {
  const path = shape.path!
  const offsetSeconds = roundCoordinate((shape.offsetSeconds ?? 0) + getTrailingWaitSeconds(path))
  const stops = transform(convertPathToStops(path))
  return updateShapeFields(shape, { path: convertStopsToPath(stops), offsetSeconds: offsetSeconds || undefined })
}
