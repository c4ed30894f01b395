import { translateShape } from '../../level/geometry'
import type { Point } from '../../level/level'
import { loadNodeResource, type SceneNode } from './read-nodes'
import { toPoints } from './read-resources'
import { getBezierValue } from './sample-track'

/** A Curve2D stores an in handle, an out handle and a position for each point. */
const CURVE_STRIDE = 3
const STEPS_PER_SEGMENT = 64
const MAX_SEGMENT_COUNT = 2000

/** The curve of a Path2D as a polyline, in that node's coordinates. */
export class BakedCurve {
  /** From the first point to each of `points`. */
  private readonly distances = [0]

  private constructor(readonly points: Point[]) {
    for (let index = 1; index < points.length; index++) {
      const [from, to] = [points[index - 1], points[index]]
      this.distances.push(this.distances[index - 1] + Math.hypot(to.x - from.x, to.y - from.y))
    }
  }

  /** Null if `path` has no curve with a length. */
  static async load(path: SceneNode): Promise<BakedCurve | null> {
    const data = (await loadNodeResource(path, 'curve'))?.properties.get('_data')
    const vectors = data instanceof Map ? toPoints(data.get('points')) : []
    const stepCount = vectors.length > CURVE_STRIDE * MAX_SEGMENT_COUNT ? 1 : STEPS_PER_SEGMENT
    const points = vectors.slice(CURVE_STRIDE - 1, CURVE_STRIDE)
    for (let index = 0; index + 2 * CURVE_STRIDE <= vectors.length; index += CURVE_STRIDE) {
      const [, outHandle, from, inHandle, , to] = vectors.slice(index, index + 2 * CURVE_STRIDE)
      const [b, c] = [translateShape(from, outHandle.x, outHandle.y), translateShape(to, inHandle.x, inHandle.y)]
      for (let step = 1; step <= stepCount; step++) {
        const [x, y] = (['x', 'y'] as const).map((axis) =>
          getBezierValue(from[axis], b[axis], c[axis], to[axis], step / stepCount),
        )
        if (Math.hypot(x - points.at(-1)!.x, y - points.at(-1)!.y) > 1e-9) points.push({ x, y })
      }
    }
    return points.length > 1 ? new BakedCurve(points) : null
  }

  get length(): number {
    return this.distances.at(-1)!
  }

  /** The point at `distance` along the curve, and the curve's direction there in radians. */
  getPose(distance: number): { position: Point; rotation: number } {
    const { points, distances } = this
    let [low, high] = [0, points.length - 1]
    while (high - low > 1) {
      const middle = (low + high) >> 1
      if (distances[middle] <= distance) low = middle
      else high = middle
    }
    const weight = (distance - distances[low]) / (distances[high] - distances[low])
    const [dx, dy] = [points[high].x - points[low].x, points[high].y - points[low].y]
    return { position: translateShape(points[low], dx * weight, dy * weight), rotation: Math.atan2(dy, dx) }
  }
}
