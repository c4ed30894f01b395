import { FLOOR, SOLID } from '../../level/cells'
import {
  clipSegment,
  isWalkable,
  MAX_WALKABLE_SLOPE,
  type ConvexPolygon,
  type Segment,
} from '../../physics/convex-polygon'
import { EPSILON } from '../../physics/tolerances'
import type { Intervals } from '../../state-space/cell-flag-index'
import { getSegmentBounds } from '../../state-space/clear-boxes'
import type { PositionBounds } from '../../state-space/position-bounds'
import {
  INTERIOR_DEPTH,
  listCertainSolids,
  mayOverlap,
  selectOutside,
  type PositionObstacle,
} from '../../state-space/position-obstacle'
import type { StateBox } from '../../state-space/state-box'
import type { BoundModel } from './bound-model'
import { forEachClimbEnd } from './climb-ends'

/** What the shapes in a fill do to a box. */
export interface ShapeContactVisitor {
  onLanding(bounds: PositionBounds): void
  onClimb(bounds: PositionBounds): void
  /** `y` is the height of the feet under a ceiling that has an end. */
  onCeilingCorner(y: number): void
}

/** The still shapes that a flood fill meets, and how far they can take a player beyond its reach in open air. */
export class FloodFillShapes {
  /** The range of the feet over all climbs that the fill may make. It is empty if there is none. */
  minClimbY = Infinity
  maxClimbY = -Infinity
  /** The total width of the steep faces that the fill meets, by whether they deflect a player to the right. */
  private readonly slideWidths = [0, 0]
  private readonly steepFaces = new Set<Segment>()
  private obstacles: PositionObstacle[] = []
  private solids: ConvexPolygon[] = []

  constructor(
    private readonly model: BoundModel,
    /** In cells, of any trajectory. */
    private readonly getMaxDx: () => number,
  ) {}

  /** The most that one rise and fall can slide to either side. */
  get maxSlideDistance(): number {
    return Math.max(...this.slideWidths)
  }

  clear(): void {
    this.minClimbY = Infinity
    this.maxClimbY = -Infinity
    this.slideWidths.fill(0)
    this.steepFaces.clear()
  }

  /** Selects the obstacles near `box`, for the calls that follow. */
  select({ x0, x1, y0, y1, mode }: StateBox): void {
    const { shapes } = this.model
    const margin = this.getMaxDx() * MAX_WALKABLE_SLOPE
    const isNear = shapes.isNear(x0 - margin, x1 + margin, y0 - margin, y1, mode.bodyHeight)
    this.obstacles = isNear
      ? shapes.list({ x0: x0 - margin, x1: x1 + margin, y0: y0 - margin, y1 }, mode.stateId, FLOOR)
      : []
    this.solids = listCertainSolids(this.obstacles)
  }

  selectOutside(intervals: Intervals, y0: number, y1: number): Intervals {
    return selectOutside(intervals, y0, y1, this.solids)
  }

  visitContacts(box: StateBox, visitor: ShapeContactVisitor): void {
    const { x0, x1 } = box
    const [y0, y1] = [box.y0 - 2 * INTERIOR_DEPTH, box.y1 + 2 * INTERIOR_DEPTH]
    const reach = { x0: x0 - INTERIOR_DEPTH, x1: x1 + INTERIOR_DEPTH, y0: box.y0, y1: box.y1 }
    for (const { polygon, flags } of this.obstacles) {
      if (polygon.isSloped && mayOverlap(polygon, reach)) this.visitClimbs(polygon, box, visitor)
      if (flags & SOLID && polygon.maxY >= y0 && polygon.maxY <= y1) visitor.onCeilingCorner(polygon.maxY)
      const from = Math.max(x0, polygon.minX + EPSILON / 2)
      const to = Math.min(x1, polygon.maxX - EPSILON / 2)
      if (from > to) continue
      for (const edge of polygon.topSegments) {
        const part = clipSegment(edge, from, to, y0, y1)
        if (!part) continue
        visitor.onLanding(getSegmentBounds(part))
        if (!isWalkable(edge)) this.addSteepFace(edge, edge.y1 > edge.y0)
      }
      if (!(flags & SOLID)) continue
      for (const edge of polygon.bottomSegments)
        if (!isWalkable(edge) && clipSegment(edge, from, to, y0, y1)) this.addSteepFace(edge, edge.y1 < edge.y0)
    }
  }

  private addSteepFace(face: Segment, isRightward: boolean): void {
    if (this.steepFaces.has(face)) return
    this.steepFaces.add(face)
    this.slideWidths[Number(isRightward)] += face.x1 - face.x0 + 2 * EPSILON
  }

  private visitClimbs(polygon: ConvexPolygon, box: StateBox, visitor: ShapeContactVisitor): void {
    const maxDx = this.getMaxDx()
    const rise = maxDx * MAX_WALKABLE_SLOPE + EPSILON
    const window = {
      x0: Math.max(box.x0, polygon.left.getMinIn(box.y0, box.y1)) - maxDx,
      x1: Math.min(box.x1, -polygon.right.getMinIn(box.y0, box.y1)) + maxDx,
      y0: box.y0 - rise,
      y1: box.y1,
    }
    forEachClimbEnd(this.model.cells, this.obstacles, window, (top) => {
      const bounds = getSegmentBounds(top)
      this.minClimbY = Math.min(this.minClimbY, bounds.y0)
      this.maxClimbY = Math.max(this.maxClimbY, bounds.y1 + rise)
      visitor.onClimb(bounds)
    })
    // A climb tests shapes only at its destination, so a move that is longer than the body can pass through one.
    if (maxDx > this.model.cells.bodyWidth) visitor.onClimb({ ...window, y0: box.y0 })
  }
}
