import { FLOOR, ONE_WAY, SOLID } from '../level/cells'
import type { Point } from '../level/level'
import { MAX_WALKABLE_SLOPE, type ConvexChain } from './convex-polygon'
import type { Obstacle, ObstacleIndex } from './obstacle-index'
import type { Player } from './player'
import type { ContactOutline, RoundedCorners } from './rounded-corners'
import { EPSILON } from './tolerances'

/** Where the mechanics put an obstacle that is not static. */
export interface ObstacleStates {
  isPresent(obstacle: Obstacle, player: Player): boolean
  /** From the shape's own position, in cells. Null if it does not move. */
  getOffset(obstacle: Obstacle, player: Player): Point | null
}

/** A box in cells. It is a class so that V8 keeps its fields doubles: a literal shares its layout with `Edges`. */
export class Box {
  left = 0.5
  right = 0.5
  top = 0.5
  bottom = 0.5
}

/** An obstacle that is present, with the position of its polygon's origin on this tick. */
export class Placement {
  obstacle!: Obstacle
  outline!: ContactOutline
  x = 0.5
  y = 0.5
  /** From the last sweep: the distance to it, and the coordinate of its near side. `gap` is Infinity if it does not block. */
  gap = 0.5
  edge = 0.5

  /** Its top within the columns of `box` if the two overlap, and otherwise Infinity. */
  getOverlapTop({ left, right, top, bottom }: Box): number {
    const { polygon, insetX, insetTop } = this.outline
    const from = left - this.x + insetX
    const to = right - this.x - insetX
    if (polygon.maxX <= from + EPSILON || polygon.minX >= to - EPSILON) return Infinity
    const overlapTop = polygon.top.getMinIn(from, to) + this.y
    const overlaps =
      overlapTop < bottom - EPSILON && this.y - polygon.bottom.getMinIn(from, to) > top + insetTop + EPSILON
    return overlaps ? overlapTop : Infinity
  }

  /** The side that a vertical move in `direction` meets. */
  private getFacingSide(direction: number): ConvexChain {
    const { polygon } = this.outline
    return direction > 0 ? polygon.top : polygon.bottom
  }

  /**
   * The slope of the face that `box` meets in the vertical `direction`, positive if it deflects the box to the right.
   * It is 0 at a peak.
   */
  getFaceSlope({ left, right }: Box, direction: number): number {
    const { insetX } = this.outline
    const side = this.getFacingSide(direction)
    const from = left - this.x + insetX
    const to = right - this.x - insetX
    if (to < side.minStart - EPSILON) return side.getSlope(to + EPSILON)
    return from > side.minEnd + EPSILON ? side.getSlope(from - EPSILON) : 0
  }

  /** How far `box` can slide along that face before it is past it. */
  getSlideRoom({ left, right }: Box, direction: number): number {
    const { insetX } = this.outline
    const side = this.getFacingSide(direction)
    const to = right - this.x - insetX
    const contactX = to < side.minStart ? to + EPSILON : left - this.x + insetX - EPSILON
    return Math.abs(side.getOuterEnd(contactX) - contactX) + EPSILON
  }

  /** The kind of face that `box` meets when it moves in `direction`. */
  classifySideFace({ top, bottom }: Box, direction: number): 'ground' | 'steep' | 'vertical' | 'overhang' | 'ceiling' {
    const { polygon, insetTop } = this.outline
    const head = top - this.y + insetTop
    const side = direction > 0 ? polygon.left : polygon.right
    const isGentle = (y: number) => Math.abs(side.getSlope(y)) * MAX_WALKABLE_SLOPE >= 1
    if (bottom - this.y <= side.minStart + EPSILON) return isGentle(bottom - this.y - EPSILON) ? 'ground' : 'steep'
    if (head >= side.minEnd - EPSILON) return isGentle(head + EPSILON) ? 'ceiling' : 'overhang'
    return 'vertical'
  }
}

/** Sweeps and overlap tests of a box against the obstacles near it. */
export class ShapeQueries {
  /** The first `count` are those of the last `gather`. */
  readonly placements: Placement[] = []
  count = 0
  private readonly candidates: Obstacle[] = []

  constructor(
    private readonly obstacles: ObstacleIndex,
    private readonly states: ObstacleStates,
    readonly corners: RoundedCorners | null,
  ) {}

  /** Selects the obstacles that are present for `player` within `marginX` and `marginY` of `box`. */
  gather(box: Box, marginX: number, marginY: number, player: Player): void {
    const { candidates, placements, states } = this
    const reachX = marginX + 2 * EPSILON
    const reachY = marginY + 2 * EPSILON
    const candidateCount = this.obstacles.collect(
      box.left - reachX,
      box.right + reachX,
      box.top - reachY,
      box.bottom + reachY,
      candidates,
    )
    this.count = 0
    for (let index = 0; index < candidateCount; index++) {
      const obstacle = candidates[index]
      if (!obstacle.isStatic && !states.isPresent(obstacle, player)) continue
      const offset = obstacle.isStatic ? null : states.getOffset(obstacle, player)
      const placement = (placements[this.count++] ??= new Placement())
      placement.obstacle = obstacle
      placement.outline = obstacle.getOutline(this.corners)
      placement.x = obstacle.origin.x + (offset ? offset.x : 0)
      placement.y = obstacle.origin.y + (offset ? offset.y : 0)
    }
  }

  /** False if every gathered obstacle is clear of `box`, and is not even flush with it. */
  mayTouch({ left, right, top, bottom }: Box): boolean {
    for (let index = 0; index < this.count; index++) {
      const { obstacle, x, y } = this.placements[index]
      const { polygon } = obstacle
      const from = left - x - EPSILON
      const to = right - x + EPSILON
      if (polygon.maxX < from || polygon.minX > to) continue
      if (
        polygon.top.getMinIn(from, to) + y <= bottom + EPSILON &&
        y - polygon.bottom.getMinIn(from, to) >= top - EPSILON
      )
        return true
    }
    return false
  }

  /** The union of the flags of the gathered obstacles that `box` overlaps. */
  getOverlappedFlags(box: Box): number {
    let flags = 0
    for (let index = 0; index < this.count; index++) {
      const placement = this.placements[index]
      if (placement.getOverlapTop(box) !== Infinity) flags |= placement.obstacle.flags
    }
    return flags
  }

  /** Sets the `gap` of each gathered obstacle for a move of `box` by `dx`, and returns the nearest that blocks it. */
  sweepX(box: Box, dx: number): Placement | null {
    let nearest: Placement | null = null
    for (let index = 0; index < this.count; index++) {
      const placement = this.placements[index]
      const { flags } = placement.obstacle
      const { polygon, insetX, insetTop, isSloped } = placement.outline
      const from = box.top - placement.y + insetTop
      const to = box.bottom - placement.y
      placement.gap = Infinity
      if (!(flags & SOLID || (flags & ONE_WAY && isSloped))) continue
      if (polygon.maxY <= from + EPSILON || polygon.minY >= to - EPSILON) continue
      const extent = (dx > 0 ? polygon.left : polygon.right).getMinIn(from, to) + insetX
      const edge = placement.x + (dx > 0 ? extent : -extent)
      const gap = dx > 0 ? edge - box.right : box.left - edge
      if (gap < -EPSILON || gap >= Math.abs(dx) - (isSloped ? 0 : EPSILON)) continue
      if (!(flags & SOLID) && placement.classifySideFace(box, dx) !== 'ground') continue
      placement.gap = gap
      placement.edge = edge
      if (!nearest || gap < nearest.gap) nearest = placement
    }
    return nearest
  }

  /** Like `sweepX`, for a move by `dy`. An obstacle with one of `passableFlags` does not block. */
  sweepY(box: Box, dy: number, passableFlags: number): Placement | null {
    const blockingFlags = dy > 0 ? FLOOR : SOLID
    let nearest: Placement | null = null
    for (let index = 0; index < this.count; index++) {
      const placement = this.placements[index]
      const { flags } = placement.obstacle
      const { polygon, insetX, insetTop, isSloped } = placement.outline
      const from = box.left - placement.x + insetX
      const to = box.right - placement.x - insetX
      placement.gap = Infinity
      if (!(flags & blockingFlags) || flags & passableFlags) continue
      if (polygon.maxX <= from + EPSILON || polygon.minX >= to - EPSILON) continue
      const edge =
        placement.y + (dy > 0 ? polygon.top.getMinIn(from, to) : -polygon.bottom.getMinIn(from, to) - insetTop)
      const gap = dy > 0 ? edge - box.bottom : box.top - edge
      if (gap < -EPSILON || gap >= Math.abs(dy) - (isSloped ? 0 : EPSILON)) continue
      placement.gap = gap
      placement.edge = edge
      if (!nearest || gap < nearest.gap) nearest = placement
    }
    return nearest
  }
}
