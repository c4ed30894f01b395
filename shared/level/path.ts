import type { Point, Region } from './level'
import { getPolygonBounds, type Vertex } from './polygon'
import type { Easing, Waypoint } from './shapes'

/** An arc that turns by less is a straight leg, since its centre would be too far away to compute. */
const MIN_ARC_DEGREES = 0.01
const SINE_TERM_COUNT = 14

/** Quadratic, as Godot's transitions 2, 0.5 and −2 are. */
const EASING_FUNCTIONS: Record<Easing, (time: number) => number> = {
  linear: (time) => time,
  easeIn: (time) => time * time,
  easeOut: (time) => time * (2 - time),
  easeInOut: (time) => (time < 0.5 ? 2 * time * time : 1 - 2 * (1 - time) * (1 - time)),
}

/** A Taylor series, for `degrees` from −270 to 270. The last bits of `Math.sin` differ between engines. */
function getSine(degrees: number): number {
  const folded = degrees > 90 ? 180 - degrees : degrees < -90 ? -180 - degrees : degrees
  const angle = (folded * Math.PI) / 180
  let sum = 1
  for (let term = SINE_TERM_COUNT; term > 0; term--) sum = 1 - (sum * angle * angle) / (2 * term * (2 * term + 1))
  return angle * sum
}

const getCosine = (degrees: number): number => getSine(90 - Math.abs(degrees))
const getArcDegrees = ({ arcDegrees = 0 }: Waypoint): number =>
  Math.abs(arcDegrees) < MIN_ARC_DEGREES ? 0 : arcDegrees

export const convertToTicks = (seconds: number, tickRate: number): number => Math.max(1, Math.round(seconds * tickRate))

/** Sets `output` to the point at `fraction` of the length of the leg from `from` to `to`, and returns it. */
export function getLegPoint(from: Waypoint, to: Point, fraction: number, output: Point = { x: 0, y: 0 }): Point {
  const [dx, dy, halfAngle] = [to.x - from.x, to.y - from.y, getArcDegrees(from) / 2]
  // The chord to that point is the leg's chord, scaled and rotated.
  const scale = halfAngle === 0 ? fraction : getSine(fraction * halfAngle) / getSine(halfAngle)
  const cosine = halfAngle === 0 ? 1 : getCosine((fraction - 1) * halfAngle)
  const sine = halfAngle === 0 ? 0 : getSine((fraction - 1) * halfAngle)
  output.x = from.x + scale * (dx * cosine - dy * sine)
  output.y = from.y + scale * (dx * sine + dy * cosine)
  return output
}

/** The distance that a shape travels from `from` to `to`, in cells. */
export function getLegLength(from: Waypoint, to: Point): number {
  const [dx, dy, halfAngle] = [to.x - from.x, to.y - from.y, getArcDegrees(from) / 2]
  const chordLength = Math.sqrt(dx * dx + dy * dy)
  return halfAngle === 0 ? chordLength : (chordLength * halfAngle * Math.PI) / 180 / getSine(halfAngle)
}

/** The points at which an arc is furthest left, right, up or down, other than its ends. */
function listArcExtremes(from: Waypoint, to: Point): Vertex[] {
  const [dx, dy, halfAngle] = [to.x - from.x, to.y - from.y, getArcDegrees(from) / 2]
  if (halfAngle === 0) return []
  const centreShift = getCosine(halfAngle) / getSine(halfAngle) / 2
  const [x, y] = [from.x + dx / 2 - dy * centreShift, from.y + dy / 2 + dx * centreShift]
  const radius = Math.sqrt(dx * dx + dy * dy) / 2 / Math.abs(getSine(halfAngle))
  const circleExtremes: Vertex[] = [
    [x - radius, y],
    [x + radius, y],
    [x, y - radius],
    [x, y + radius],
  ]
  // A clockwise arc is to the left of its chord.
  return circleExtremes.filter((point) => (dx * (point[1] - from.y) - dy * (point[0] - from.x)) * halfAngle < 0)
}

/** The smallest rectangle that contains every offset of `path`. */
export function getPathBounds(path: readonly Waypoint[]): Region {
  return getPolygonBounds(
    path.flatMap((from, index): Vertex[] => [
      [from.x, from.y],
      ...listArcExtremes(from, path[(index + 1) % path.length]),
    ]),
  )
}

/** A path at one tick rate. */
export class PathTimeline {
  readonly periodTicks: number
  /** How far into the loop tick 0 is. */
  readonly offsetTicks: number
  /** The phase at which each leg begins, and then `periodTicks`. */
  readonly legStartTicks: readonly number[]

  constructor(
    readonly path: readonly Waypoint[],
    tickRate: number,
    offsetSeconds = 0,
  ) {
    const legStartTicks = [0]
    for (const { seconds } of path) legStartTicks.push(legStartTicks.at(-1)! + convertToTicks(seconds, tickRate))
    this.legStartTicks = legStartTicks
    this.periodTicks = legStartTicks[path.length]
    this.offsetTicks = Math.round(offsetSeconds * tickRate)
  }

  /** How many ticks into its loop the shape is on `tick`. */
  getPhase(tick: number): number {
    const remainder = (tick + this.offsetTicks) % this.periodTicks
    return remainder < 0 ? remainder + this.periodTicks : remainder
  }

  /** Sets `output` to the shape's offset on `tick`, in cells, and returns it. `tick` may be negative or fractional. */
  getOffset(tick: number, output: Point = { x: 0, y: 0 }): Point {
    const { path, legStartTicks } = this
    const phase = this.getPhase(tick)
    let leg = 0
    for (let last = path.length - 1; leg < last;) {
      const middle = (leg + last + 1) >> 1
      if (legStartTicks[middle] <= phase) leg = middle
      else last = middle - 1
    }
    const from = path[leg]
    const to = path[(leg + 1) % path.length]
    const elapsedTicks = phase - legStartTicks[leg]
    const legTicks = legStartTicks[leg + 1] - legStartTicks[leg]
    if (from.easing || from.arcDegrees)
      return getLegPoint(from, to, EASING_FUNCTIONS[from.easing ?? 'linear'](elapsedTicks / legTicks), output)
    output.x = from.x + ((to.x - from.x) * elapsedTicks) / legTicks
    output.y = from.y + ((to.y - from.y) * elapsedTicks) / legTicks
    return output
  }
}
