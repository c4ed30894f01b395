import { PathTimeline } from '../level/path'
import { clipSegmentToRows, cutSegment, isWalkable, type ConvexPolygon, type Segment } from './convex-polygon'
import type { Obstacle } from './obstacle-index'
import { EPSILON, MIN_PENETRATION } from './tolerances'
import type { Size } from '../level/geometry'

/** In Hz. Footholds do not depend on the profile. */
const SAMPLE_RATE = 60
/** A longer path is sampled at a lower rate. */
const MAX_SAMPLE_COUNT = 20_000

/** By the piece of a shape, and then by cell index: the lowest and the highest ground that it puts there. */
const surfacesByPolygon = new WeakMap<ConvexPolygon, { size: Size; surfaces: Map<number, [Segment, Segment]> }>()

function sampleSurfaces({ polygon, shape }: Obstacle, { width, height }: Size): Map<number, [Segment, Segment]> {
  const timeline = new PathTimeline(shape!.path!, SAMPLE_RATE)
  const edges = polygon.topSegments.filter(isWalkable)
  const surfaces = new Map<number, [Segment, Segment]>()
  const addSurface = (key: number, surface: Segment) => {
    const getY = ({ y0, y1 }: Segment) => y0 + y1
    const isWider = (other: Segment) => getY(surface) === getY(other) && surface.x1 - surface.x0 > other.x1 - other.x0
    const [lowest, highest] = surfaces.get(key) ?? [surface, surface]
    surfaces.set(key, [
      getY(surface) > getY(lowest) || isWider(lowest) ? surface : lowest,
      getY(surface) < getY(highest) || isWider(highest) ? surface : highest,
    ])
  }
  for (let tick = 0; tick < timeline.periodTicks; tick += Math.ceil(timeline.periodTicks / MAX_SAMPLE_COUNT)) {
    const { x: dx, y: dy } = timeline.getOffset(tick)
    for (const { x0, y0, x1, y1 } of edges) {
      const edge = { x0: x0 + dx, y0: y0 + dy, x1: x1 + dx, y1: y1 + dy }
      const lastRow = Math.min(height - 1, Math.ceil(Math.max(edge.y0, edge.y1) - EPSILON) - 1)
      for (let y = Math.max(-1, Math.ceil(Math.min(edge.y0, edge.y1) - EPSILON) - 1); y <= lastRow; y++) {
        const inRow = clipSegmentToRows(edge, y + EPSILON, y + 1 + EPSILON)
        for (let x = Math.max(0, Math.floor(inRow?.x0 ?? width)); inRow && x < Math.min(width, inRow.x1); x++) {
          const surface = cutSegment(inRow, Math.max(x, inRow.x0), Math.min(x + 1, inRow.x1))
          if (surface.x1 - surface.x0 > MIN_PENETRATION) addSurface((y + 1) * width + x, surface)
        }
      }
    }
  }
  return surfaces
}

/** The lowest and the highest ground that `obstacle`, which has a path, ever puts in the cell `x`, `y` of a level. */
export function listSweptSurfaces(obstacle: Obstacle, { width, height }: Size, x: number, y: number): Segment[] {
  let cached = surfacesByPolygon.get(obstacle.polygon)
  if (cached?.size.width !== width || cached.size.height !== height) {
    cached = { size: { width, height }, surfaces: sampleSurfaces(obstacle, { width, height }) }
    surfacesByPolygon.set(obstacle.polygon, cached)
  }
  return cached.surfaces.get((y + 1) * width + x) ?? []
}
