import { isSamePoint, uniteRegions } from '../../level/geometry'
import type { Point, Region } from '../../level/level'
import { getPathBounds } from '../../level/path'
import type { Waypoint } from '../../level/shapes'
import type { MapPath } from './game-map'

/** The most by which a path may differ from its samples along each axis, in pixels. */
const SAMPLE_TOLERANCE = 0.05

/** Converts a loop with one offset for each tick to as few legs of constant velocity as a greedy pass finds. */
export function compressSamples(offsets: readonly Point[], tickRate: number, tolerance = SAMPLE_TOLERANCE): Waypoint[] {
  const waypoints: Waypoint[] = []
  for (let start = 0, end = 1; start < offsets.length; start = end++) {
    const from = offsets[start]
    // The velocities that keep every sample so far within the tolerance.
    const ranges = { x: [-Infinity, Infinity], y: [-Infinity, Infinity] }
    const canExtendLeg = (axis: 'x' | 'y') => {
      const range = ranges[axis]
      const displacement = offsets[end][axis] - from[axis]
      range[0] = Math.max(range[0], (displacement - tolerance) / (end - start))
      range[1] = Math.min(range[1], (displacement + tolerance) / (end - start))
      const velocity = (offsets[(end + 1) % offsets.length][axis] - from[axis]) / (end + 1 - start)
      return velocity >= range[0] && velocity <= range[1]
    }
    while (end < offsets.length && canExtendLeg('x') && canExtendLeg('y')) end++
    waypoints.push({ x: from.x, y: from.y, seconds: (end - start) / tickRate })
  }
  return waypoints
}

export interface PathTiming {
  pixelsPerSecond: number
  /** At each end of an open track, or at the first point of a closed one. */
  waitSeconds: number
}

export const getTrackLength = (points: readonly Point[]): number =>
  points.slice(1).reduce((sum, { x, y }, index) => sum + Math.hypot(x - points[index].x, y - points[index].y), 0)

/** The loop through `offsets` at a constant speed: round if the last equals the first, and otherwise back and forth. */
export function createWaypoints(offsets: readonly Point[], { pixelsPerSecond, waitSeconds }: PathTiming): Waypoint[] {
  const isClosed = isSamePoint(offsets[0], offsets.at(-1)!)
  const tracks = isClosed ? [offsets] : [offsets, [...offsets].reverse()]
  return tracks.flatMap((track) => [
    ...(waitSeconds > 0 ? [{ ...track[0], seconds: waitSeconds }] : []),
    ...track
      .slice(1)
      .map((to, index) => ({ ...track[index], seconds: getTrackLength([track[index], to]) / pixelsPerSecond })),
  ])
}

/** The region that `box` covers, at its own position and along `path`. */
export function getPathSweep(box: Region, { waypoints }: MapPath): Region {
  const { x, y, width, height } = getPathBounds(waypoints)
  return uniteRegions(box, { x: box.x + x, y: box.y + y, width: box.width + width, height: box.height + height })
}
