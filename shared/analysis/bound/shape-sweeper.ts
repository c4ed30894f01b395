import { FLOOR, SOLID } from '../../level/cells'
import {
  clipSegmentToRows,
  clipSegment,
  isWalkable,
  MAX_WALKABLE_SLOPE,
  type ConvexPolygon,
  type Segment,
} from '../../physics/convex-polygon'
import { EPSILON, MIN_PENETRATION } from '../../physics/tolerances'
import { SKY_ROW, type Intervals } from '../../state-space/cell-flag-index'
import { forEachSlice } from '../../state-space/clear-boxes'
import type { PositionBounds } from '../../state-space/position-bounds'
import {
  insertBoundary,
  INTERIOR_DEPTH,
  listSlabBoundaries,
  listCertainSolids,
  mayOverlap,
  selectOutside,
  type PositionObstacle,
} from '../../state-space/position-obstacle'
import { StateBox, type BoxMode } from '../../state-space/state-box'
import type { TrajectoryStep } from '../../state-space/trajectory-bound'
import type { BoundModel } from './bound-model'
import type { BoxSweeper } from './box-sweeper'
import { forEachClimbEnd } from './climb-ends'
import { ShapeLandings } from './shape-landings'
import { divideVerticalMove } from './vertical-limits'

/** The obstacles that a position within `bounds` may be inside or flush with. */
function selectTouched(obstacles: PositionObstacle[], { x0, x1, y0, y1 }: PositionBounds): PositionObstacle[] {
  const margin = 2 * INTERIOR_DEPTH
  const grown = { x0: x0 - margin, x1: x1 + margin, y0: y0 - margin, y1: y1 + margin }
  const touched: PositionObstacle[] = []
  for (const obstacle of obstacles) if (mayOverlap(obstacle.polygon, grown)) touched.push(obstacle)
  return touched
}

/** The range of x in which feet from `y0` to `y1` meet `polygon` when they move in `direction`, or null. */
function findSideContact(polygon: ConvexPolygon, y0: number, y1: number, direction: number): [number, number] | null {
  if (y1 <= polygon.minY || y0 >= polygon.maxY) return null
  const side = direction > 0 ? polygon.left : polygon.right
  const [nearest, furthest] = [side.getMinIn(y0, y1), Math.max(side.getValue(y0), side.getValue(y1))]
  return direction > 0 ? [nearest, furthest] : [-furthest, -nearest]
}

/** Whether feet from `y0` to `y1` that move in `direction` can meet nothing of `polygon` but one steep face. */
function meetsOnlySteepFace({ topSegments }: ConvexPolygon, y0: number, y1: number, direction: number): boolean {
  return topSegments.some((edge) => {
    const [lowY, highY] = direction > 0 ? [edge.y0, edge.y1] : [edge.y1, edge.y0]
    return y0 > highY + INTERIOR_DEPTH && y1 <= lowY + EPSILON && !isWalkable(edge)
  })
}

/**
 * Moves a box that is near shapes through one tick, as `ShapeCollider` moves a player: sideways or up a slope, and then
 * vertically or along a steep face. Obstacles are convex in the space of positions, so each meets a slab of the box in
 * one range of x. `BoxSweeper` applies the cells to each part.
 */
export class ShapeSweeper {
  readonly landings = new ShapeLandings()
  /** In cells. A sloped face is covered by boxes of this height. */
  sliceHeight = 0.25
  /** In cells. Beside a sloped face a box is divided into slabs of this height. */
  maxSlabHeight = Infinity
  private step!: TrajectoryStep
  private obstacles: PositionObstacle[] = []
  /** Those of `obstacles` that no position is inside. */
  private solids: ConvexPolygon[] = []
  /** Those of `obstacles` that the vertical move in progress may touch. */
  private obstaclesInPath: PositionObstacle[] = []
  private readonly movingBox = new StateBox()
  /** The steep faces that the vertical move in progress has met, each with the direction of that move. */
  private readonly steepFaces = new Map<Segment, number>()
  /** The feet before that move, and their range after it if no cell is in the way. */
  private fromY0 = 0.5
  private fromY1 = 0.5
  private minFeetY = 0.5
  private maxFeetY = 0.5

  constructor(
    private readonly model: BoundModel,
    private readonly cellSweeper: BoxSweeper,
  ) {}

  /** `moved` is `source` after its horizontal move among the cells. Returns false, and does nothing, far from shapes. */
  trySweep(source: StateBox, moved: StateBox, step: TrajectoryStep): boolean {
    const { shapes } = this.model
    const { stateId, bodyHeight } = source.mode
    const reachX = step.maxAbsDx + this.cellSweeper.cornerCorrection
    const y0 = source.y0 + Math.min(0, step.minDy) - step.maxAbsDx * MAX_WALKABLE_SLOPE
    const y1 = Math.max(source.y1 + step.maxDy, source.bottom + 1, source.y1)
    if (!shapes.isNear(source.x0 - reachX, source.x1 + reachX, y0, y1, bodyHeight)) return false
    const slideX = reachX + Math.max(step.maxDy, -step.minDy)
    const reach = { x0: source.x0 - slideX, x1: source.x1 + slideX, y0, y1 }
    this.obstacles = selectTouched(shapes.list(reach, stateId, FLOOR), reach)
    if (this.obstacles.length === 0) return false

    this.step = step
    this.solids = listCertainSolids(this.obstacles)
    const slab = source.clone()
    const { x0, x1, mode } = moved
    const boundaries = this.listBoundaries(source)
    for (let index = 1; index < boundaries.length; index++) {
      slab.y0 = boundaries[index - 1]
      slab.y1 = boundaries[index]
      this.sweepSlab(slab, x0, x1, mode)
    }
    return true
  }

  private listBoundaries({ y0, y1 }: PositionBounds): number[] {
    const boundaries = listSlabBoundaries(y0, y1, this.solids, this.maxSlabHeight)
    for (const { polygon, flags } of this.obstacles)
      if (!(flags & SOLID)) insertBoundary(boundaries, polygon.minY + EPSILON)
    return boundaries
  }

  /** The free ranges within `x0` to `x1` that are connected to `slab`. */
  private selectConnected(slab: StateBox, x0: number, x1: number): Intervals {
    const free = selectOutside([Math.min(x0, slab.x0), Math.max(x1, slab.x1)], slab.y0, slab.y1, this.solids)
    const connected: Intervals = []
    for (let index = 0; index < free.length; index += 2)
      if (free[index] <= slab.x1 + EPSILON && free[index + 1] >= slab.x0 - EPSILON)
        connected.push(free[index], free[index + 1])
    return connected
  }

  /** Without shapes, `slab` would move to the range from `x0` to `x1`, in `mode`. */
  private sweepSlab(slab: StateBox, x0: number, x1: number, mode: BoxMode): void {
    const connected = this.selectConnected(slab, x0, x1)
    for (let index = 0; index < connected.length; index += 2) {
      const [from, to] = [connected[index], connected[index + 1]]
      this.moveVertically(slab, Math.max(from, x0), Math.min(to, x1), mode)
      if (mode.direction !== 0) this.stopAtWalls(slab, from, to, mode)
      this.climb(slab, from, to)
    }
  }

  /** A wall ends the limit on steering that follows a wall jump. */
  private stopAtWalls(slab: StateBox, from: number, to: number, mode: BoxMode): void {
    const freeMode = this.model.modes.deriveMode(mode, { direction: 0 })
    for (const { polygon, flags } of this.obstacles) {
      const contact = (flags & SOLID || polygon.isSloped) && findSideContact(polygon, slab.y0, slab.y1, mode.direction)
      if (contact) this.moveVertically(slab, Math.max(from, contact[0]), Math.min(to, contact[1]), freeMode)
    }
  }

  /** Raises the positions that a sloped obstacle stops between `from` and `to`. */
  private climb(slab: StateBox, from: number, to: number): void {
    const { maxAbsDx } = this.step
    const { y0, y1 } = slab
    let [minX, maxX] = [Infinity, -Infinity]
    const raise = () => {
      const x0 = Math.max(minX, Math.max(from, slab.x0) - maxAbsDx)
      const x1 = Math.min(maxX, Math.min(to, slab.x1) + maxAbsDx)
      if (x0 <= x1) this.raiseOntoTops({ x0, x1, y0: y0 - maxAbsDx * MAX_WALKABLE_SLOPE - EPSILON, y1 }, slab)
    }
    for (const { polygon } of this.obstacles)
      for (let direction = -1; polygon.isSloped && direction <= 1; direction += 2) {
        const contact = findSideContact(polygon, y0, y1, direction)
        if (!contact || contact[0] > to + EPSILON || contact[1] < from - EPSILON) continue
        if (meetsOnlySteepFace(polygon, y0, y1, direction)) continue
        const start = Math.max(from, contact[0]) - (direction < 0 ? maxAbsDx : 0)
        const end = Math.min(to, contact[1]) + (direction > 0 ? maxAbsDx : 0)
        if (start > maxX || end < minX) {
          raise()
          ;[minX, maxX] = [start, end]
        } else [minX, maxX] = [Math.min(minX, start), Math.max(maxX, end)]
      }
    raise()
  }

  /** A climb ends on a top within `window`. */
  private raiseOntoTops(window: PositionBounds, slab: StateBox): void {
    const { cells } = this.model
    const { x0, x1 } = window
    const { mode } = slab
    const moveOn = (bounds: PositionBounds) => this.moveClearPositions(bounds, mode)
    forEachClimbEnd(cells, this.obstacles, window, (top, obstacle) => {
      if (obstacle && this.step.minDy > 0 && isWalkable(top)) this.landings.add(obstacle, mode, top.x0, top.x1)
      else forEachSlice(top, this.sliceHeight, moveOn)
    })
    // A climb tests shapes only at its destination, so a move that is longer than the body can pass through one.
    if (this.step.maxAbsDx > cells.bodyWidth) moveOn({ x0, x1, y0: slab.y0, y1: slab.y1 })
  }

  private moveClearPositions(bounds: PositionBounds, mode: BoxMode): void {
    this.forEachClearSlab(bounds, mode, (slab) => this.moveVertically(slab, slab.x0, slab.x1, mode))
  }

  private forEachClearSlab(bounds: PositionBounds, mode: BoxMode, visit: (slab: StateBox) => void): void {
    this.model.forEachClearBox(bounds, mode, (box) => {
      const slab = box.clone()
      const boundaries = this.listBoundaries(box)
      for (let index = 1; index < boundaries.length; index++) {
        slab.y0 = boundaries[index - 1]
        slab.y1 = boundaries[index]
        const free = selectOutside([box.x0, box.x1], slab.y0, slab.y1, this.solids)
        for (let interval = 0; interval < free.length; interval += 2) {
          slab.x0 = free[interval]
          slab.x1 = free[interval + 1]
          visit(slab)
        }
      }
    })
  }

  /** Moves the positions from `x0` to `x1` at the heights of `slab`. */
  private moveVertically(slab: StateBox, x0: number, x1: number, mode: BoxMode): void {
    if (x0 > x1 + EPSILON) return
    const { step, steepFaces } = this
    const box = this.movingBox.copyFrom(slab)
    box.x0 = Math.min(x0, x1)
    box.x1 = Math.max(x0, x1)
    box.mode = mode
    const minFeetY = box.y0 + step.minDy
    const maxFeetY = box.y1 + step.maxDy
    if (this.cellSweeper.cornerCorrection > 0 && step.minDy < 0) this.correctCorners(box, minFeetY)
    this.moveToRange(box, minFeetY, maxFeetY)
    if (steepFaces.size === 0) return

    // Each slide begins on a face, and may lead to another.
    for (const [face, direction] of steepFaces) {
      const part =
        direction > 0
          ? clipSegmentToRows(face, slab.y0 - INTERIOR_DEPTH, maxFeetY)
          : clipSegmentToRows(face, minFeetY, slab.y1 + INTERIOR_DEPTH)
      const slide = (start: StateBox) => this.slide(start, face, direction, minFeetY, maxFeetY)
      if (part) forEachSlice(part, this.sliceHeight, (bounds) => this.forEachClearSlab(bounds, mode, slide))
    }
    steepFaces.clear()
  }

  private correctCorners(box: StateBox, minFeetY: number): void {
    const { cells } = this.model
    const reach = this.cellSweeper.cornerCorrection
    const widened = box.clone()
    this.cellSweeper.correctCorners(widened, minFeetY)
    for (const { polygon, flags } of this.obstacles) {
      const { minX, maxX, minY, maxY } = polygon
      if (!(flags & SOLID) || maxY < minFeetY || minY >= box.y1) continue
      if (minX < box.x0 && minX >= box.x0 - reach)
        widened.x0 = Math.min(widened.x0, cells.sweepLeft(box.x0, box.x0 - minX, box))
      if (maxX > box.x1 && maxX <= box.x1 + reach)
        widened.x1 = Math.max(widened.x1, cells.sweepRight(box.x1, maxX - box.x1, box))
    }
    const connected = this.selectConnected(box, widened.x0, widened.x1)
    box.x0 = connected[0] ?? box.x0
    box.x1 = connected.at(-1) ?? box.x1
  }

  /** However fast the move in the vertical `direction` is, a slide ends just past the far end of its `face`. */
  private slide(start: StateBox, face: Segment, direction: number, minFeetY: number, maxFeetY: number): void {
    const { cells } = this.model
    const isRightward = (face.y1 - face.y0) * direction > 0
    const maxDistanceY = direction > 0 ? this.step.maxDy : -this.step.minDy
    const room = Math.max(0, isRightward ? face.x1 - start.x1 : start.x0 - face.x0) + MIN_PENETRATION
    const distance = Math.min(room, (maxDistanceY * (face.x1 - face.x0)) / Math.abs(face.y1 - face.y0))
    const x0 = isRightward ? start.x0 : cells.sweepLeft(start.x0, distance, start)
    const x1 = isRightward ? cells.sweepRight(start.x1, distance, start) : start.x1
    const connected = this.selectConnected(start, x0, x1)
    const box = start.clone()
    for (let index = 0; index < connected.length; index += 2) {
      box.x0 = connected[index]
      box.x1 = connected[index + 1]
      if (direction > 0) this.moveToRange(box, Math.max(minFeetY, box.y0), Math.max(maxFeetY, box.y0))
      else this.moveToRange(box, Math.min(minFeetY, box.y1), Math.min(maxFeetY, box.y1))
    }
  }

  private moveToRange(box: StateBox, minFeetY: number, maxFeetY: number): void {
    const { x0, x1, y0, y1 } = box
    this.fromY0 = y0
    this.fromY1 = y1
    const move = { x0, x1, minFeetY, maxFeetY, floorY: Infinity }
    // A one-way floor in the same row sets `floorY` even if the move does not get to it.
    const path = { x0, x1, y0: Math.min(y0, minFeetY), y1: Math.max(y1, maxFeetY) }
    const hasOneWay = this.obstacles.length > this.solids.length
    if (hasOneWay) path.y1 = Math.floor(path.y1) + 1
    this.obstaclesInPath = selectTouched(this.obstacles, path)
    if (this.obstaclesInPath.length === 0) return this.cellSweeper.sweepWithinLimits(box, move, this.step, null)
    for (const part of divideVerticalMove(move, y0, y1, this.obstaclesInPath)) {
      this.minFeetY = part.minFeetY
      this.maxFeetY = part.maxFeetY
      this.cellSweeper.sweepWithinLimits(box, part, this.step, this)
    }
  }

  /** Records the floors and ceilings that the vertical move in progress may meet, in rows that no cell keeps it from. */
  visitRows(box: StateBox): void {
    const { x0, x1, top, bottom, mode } = box
    const isInSky = bottom <= SKY_ROW
    const rowsY0 = isInSky ? -Infinity : Math.max(bottom, top + mode.bodyHeight)
    const rowsY1 = Math.min(bottom + 1, top + 1 + mode.bodyHeight)
    const floorY0 = Math.max(rowsY0, this.fromY0) - 2 * INTERIOR_DEPTH
    const floorY1 = Math.min(rowsY1, this.maxFeetY) + EPSILON
    const ceilingY0 = Math.max(rowsY0, this.minFeetY) - EPSILON
    const ceilingY1 = Math.min(rowsY1, this.fromY1) + 2 * INTERIOR_DEPTH

    for (const obstacle of this.obstaclesInPath) {
      const { polygon, flags } = obstacle
      if (polygon.minX >= x1 || polygon.maxX <= x0) continue
      if (this.step.maxDy > 0 && floorY0 <= floorY1 && polygon.minY <= floorY1)
        for (const edge of polygon.topSegments) {
          const part = clipSegment(edge, x0, x1, floorY0, floorY1)
          if (!part) continue
          this.landings.add(obstacle, mode, part.x0, part.x1)
          if (!isWalkable(edge)) this.steepFaces.set(edge, 1)
        }
      if (this.step.minDy < 0 && flags & SOLID && ceilingY0 <= ceilingY1 && polygon.maxY >= ceilingY0)
        for (const edge of polygon.bottomSegments) {
          const part = clipSegment(edge, x0, x1, ceilingY0, ceilingY1)
          if (!part) continue
          this.stopAtCeiling(part, mode)
          if (!isWalkable(edge)) this.steepFaces.set(edge, -1)
        }
    }
  }

  private stopAtCeiling(ceiling: Segment, mode: BoxMode): void {
    forEachSlice(ceiling, this.sliceHeight, (bounds) =>
      this.model.forEachClearBox(bounds, mode, (box) => this.cellSweeper.addAtCeiling(box)),
    )
  }
}
