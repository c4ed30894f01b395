import { FLOOR, SOLID } from '../../level/cells'
import { MAX_WALKABLE_SLOPE } from '../../physics/convex-polygon'
import { EPSILON, MIN_PENETRATION } from '../../physics/tolerances'
import type { BoundNode, Expansion } from '../../state-space/bound-node'
import type { BoundRule, Displacer } from '../../state-space/bound-rule'
import { createRowRange, SKY_ROW, type Intervals } from '../../state-space/cell-flag-index'
import { forEachSlice } from '../../state-space/clear-boxes'
import { isFallBoundaryRow } from '../../state-space/node-index'
import type { PositionBounds } from '../../state-space/position-bounds'
import { StateBoxSet, type BoxMode, type StateBox } from '../../state-space/state-box'
import type { TrajectoryBound, TrajectoryStep } from '../../state-space/trajectory-bound'
import { DEEP_FALL_DISTANCE } from '../../state-space/trajectory-bounds'
import type { BoundModel } from './bound-model'
import { AIRBORNE, GROUNDED, SPAWNED, type ContactResolver } from './contact-resolver'
import { FloodFillShapes, type ShapeContactVisitor } from './flood-fill-shapes'
import { ReachTable } from './reach-table'

/** What filling one box adds to `work`, in box sweeps of the interval propagator. */
const WORK_PER_BOX = 4
const CONTAINMENT_TOLERANCE = 1e-9
/** In cells. What shapes add to the reach is rounded up to a multiple of this, so that few fills are repeated. */
const ALLOWANCE_QUANTUM = 1
const SLICE_HEIGHT = 0.25
const NO_MOVE: TrajectoryStep = {
  maxAbsDx: 0,
  minAwayDx: 0,
  minDy: 0,
  maxDy: 0,
  keepsVelocityAtCeiling: false,
  minFallDistance: 0,
}

const roundUp = (length: number): number => Math.ceil(length / ALLOWANCE_QUANTUM) * ALLOWANCE_QUANTUM

/**
 * A first estimate of a node's successors for a profile that can launch again in mid-air, at a small fraction of the
 * interval propagator's cost. `Bound.refine` replaces it wherever the search cannot confirm it.
 *
 * It fills the free space that is connected to the node and within the `ReachTable`. That is sound because a player
 * moves continuously through free space, and never beyond the reach that it would have in open air, plus what
 * climbing slopes and sliding down faces can add.
 */
export class FloodFillPropagator {
  work = 0
  private readonly reachTables = new Map<TrajectoryBound | null, ReachTable[]>()
  /** In cells. */
  private readonly cornerCorrection: number
  /** The tick of a corner correction ends beside that corner, whose wall node covers the rest of a jump. */
  private readonly correctionsEndAtWalls: boolean
  private readonly survivors = new StateBoxSet()
  /** By mode, and then by rows. */
  private readonly filled = new Map<number, Map<number, Intervals>>()
  /** The rows of the ceiling corners that have been met. */
  private readonly cornerRows = new Set<number>()
  private readonly stack: StateBox[] = []
  private reachTable!: ReachTable
  /** The distance that carrying and corner corrections may add. */
  private extraDistance = 0
  private carryDistance = 0
  /** The height that climbs may add to a trajectory, and the highest feet. */
  private climbHeight = 0
  private highestY = 0
  private readonly shapes: FloodFillShapes | null
  private readonly moveRules: readonly BoundRule[]
  private readonly displacers = new Set<Displacer>()

  constructor(
    private readonly model: BoundModel,
    private readonly resolver: ContactResolver,
  ) {
    this.shapes = model.shapes.isEmpty
      ? null
      : new FloodFillShapes(model, () => Math.max(this.reachTable.maxDx, this.carryDistance))
    this.moveRules = model.rules.filter((rule) => rule.onMove)
    const { jump, airMoves, envelope } = model.trajectories
    const launches = [jump, ...airMoves.kinds.flatMap((kind) => kind.trajectories)]
    const risesAtMostOneRow = launches.every((launch) => launch.getStep(0).minDy >= -1)
    this.correctionsEndAtWalls = (envelope.wall?.equalsGroundJump ?? false) && risesAtMostOneRow
    this.cornerCorrection = model.simulation.traits.cornerCorrection / model.simulation.tile
  }

  expandNode(node: BoundNode): Expansion {
    const { model, resolver, cornerRows } = this
    const { recorder } = model
    const expansion = recorder.begin(node)
    node.rule?.onExpand?.(node)
    if (node.isTarget) return expansion

    const launch = node.rule?.getTrajectory(node) ?? null
    this.reachTable = this.getReachTable(launch, node.spentAirMovesId)
    expansion.isUnbounded ||= this.reachTable.apexY === -Infinity
    resolver.output = this.survivors
    recorder.minDy = 0
    recorder.maxDy = recorder.maxGroundDx = Infinity
    cornerRows.clear()
    resolver.walls?.clear()

    this.shapes?.clear()
    this.displacers.clear()

    // Iterate to a fixed point: each corner, slope and steep face adds to the reach, which can expose more of them.
    const isCorrectedOnce = this.correctionsEndAtWalls && !launch
    for (let isFirst = true; !expansion.isUnbounded; isFirst = false) {
      const hasGrown = this.updateAllowances(node, isCorrectedOnce)
      if (!isFirst && !hasGrown) break
      this.fillFromNode(node)
    }
    resolver.walls?.flushEdges({ tracksHeight: false })
    node.rule?.onExpanded?.(node, model.getCarryDistance(node))
    return expansion
  }

  /** Sets the allowances for what the fills so far have met, and returns whether one has changed. */
  private updateAllowances(node: BoundNode, isCorrectedOnce: boolean): boolean {
    const { model, shapes, reachTable } = this
    const before = [this.extraDistance, this.climbHeight, this.highestY]
    const riseCount = model.trajectories.envelope.airMoves.count + 1
    const correctionCount = isCorrectedOnce ? 1 : this.cornerRows.size * riseCount
    this.carryDistance = model.getCarryDistance(node)
    this.extraDistance = this.carryDistance + this.cornerCorrection * correctionCount
    this.climbHeight = 0
    this.highestY = node.y0 + reachTable.apexY
    if (shapes) this.extraDistance += roundUp(shapes.maxSlideDistance * riseCount)
    if (shapes && shapes.minClimbY !== Infinity) {
      // One rise climbs each height once at most, and no more than it moves sideways.
      this.climbHeight = Math.min(
        roundUp((shapes.maxClimbY - shapes.minClimbY) * riseCount),
        reachTable.maxClimbHeight + this.carryDistance * MAX_WALKABLE_SLOPE,
      )
      this.highestY -= Math.min(this.climbHeight, roundUp(Math.max(0, node.y0 - shapes.minClimbY)))
    }
    for (const { region, isSloped, maxClimb } of this.displacers) {
      const height = maxClimb + (isSloped ? region.y1 - region.y0 : 0)
      this.extraDistance += region.x1 - region.x0 + this.cornerCorrection
      this.climbHeight += height * riseCount
      if (height > 0)
        this.highestY = Math.min(
          this.highestY,
          Math.max(this.highestY - height * riseCount, region.y0 - maxClimb + reachTable.apexY),
        )
    }
    return this.extraDistance !== before[0] || this.climbHeight !== before[1] || this.highestY !== before[2]
  }

  private getReachTable(launch: TrajectoryBound | null, spentAirMovesId: number): ReachTable {
    let tables = this.reachTables.get(launch)
    if (!tables) this.reachTables.set(launch, (tables = []))
    return (tables[spentAirMovesId] ??= new ReachTable(this.model.trajectories, launch, spentAirMovesId))
  }

  private fillFromNode(node: BoundNode): void {
    const { model, stack } = this
    this.filled.clear()
    if (node.kind === 'start') this.resolver.resolveBounds(node, model.getNodeMode(node), SPAWNED)
    const mode = model.getNodeMode(node)
    if (!node.surface) for (const part of node.parts ?? [node]) this.pushBounds(part, mode)
    for (const segment of node.surface ?? [])
      forEachSlice(segment, SLICE_HEIGHT, (slice) => this.pushBounds(slice, mode))
    for (let box = stack.pop(); box; box = stack.pop()) {
      const { x0, x1 } = box
      if (!this.widenBox(box)) continue
      if (this.shapes) this.fillAmongShapes(box, x0, x1, this.shapes)
      else this.fillBox(box)
    }
  }

  private pushBounds(bounds: PositionBounds, mode: BoxMode): void {
    this.model.forEachClearBox(bounds, mode, (box) => this.stack.push(box.clone()))
  }

  private fillBox(box: StateBox): void {
    this.getFilledIntervals(box).push(box.x0, box.x1)
    const bounds = this.model.recorder.expansion.dependencyBounds
    bounds.x0 = Math.min(bounds.x0, box.x0)
    bounds.x1 = Math.max(bounds.x1, box.x1)
    bounds.y0 = Math.min(bounds.y0, box.y0)
    bounds.y1 = Math.max(bounds.y1, box.y1)
    this.work += WORK_PER_BOX
    this.resolveBox(box, AIRBORNE)
    if (this.moveRules.length > 0) this.applyMoveRules(box)
    this.fillUp(box)
    this.fillDown(box)
  }

  /** The fill contains every position that a move passes, so each box counts as a move of no length. */
  private applyMoveRules(box: StateBox): void {
    for (const rule of this.moveRules) {
      rule.onMove!(box, NO_MOVE, () => {})
      for (const displacer of rule.listDisplacers?.(box) ?? []) this.displacers.add(displacer)
    }
  }

  /** Fills the parts of `box` that no shape separates from the positions `fromX` to `toX`. */
  private fillAmongShapes(box: StateBox, fromX: number, toX: number, shapes: FloodFillShapes): void {
    const { mode } = box
    const visitor: ShapeContactVisitor = {
      onLanding: (bounds) => this.model.forEachClearBox(bounds, mode, (landing) => this.resolveBox(landing, GROUNDED)),
      onClimb: (bounds) => this.pushBounds(bounds, mode),
      onCeilingCorner: (y) => this.cornerRows.add(y - mode.bodyHeight - 1),
    }
    shapes.select(box)
    const free = shapes.selectOutside([box.x0, box.x1], box.y0, box.y1)
    for (let index = 0; index < free.length; index += 2) {
      box.x0 = free[index]
      box.x1 = free[index + 1]
      if (box.x0 > toX + EPSILON || box.x1 < fromX - EPSILON || this.isFilled(box, box.x0, box.x1)) continue
      this.fillBox(box)
      shapes.visitContacts(box, visitor)
    }
  }

  /** Boxes are widened as far as they go, so two in the same rows are equal or disjoint. */
  private isFilled(box: StateBox, left: number, right: number): boolean {
    const known = this.getFilledIntervals(box)
    for (let index = 0; index < known.length; index += 2)
      if (known[index] <= left + CONTAINMENT_TOLERANCE && known[index + 1] >= right - CONTAINMENT_TOLERANCE) return true
    return false
  }

  /** Makes `box` all the free positions in its rows that it connects to within reach. Returns false if none is new. */
  private widenBox(box: StateBox): boolean {
    const { cells, recorder } = this.model
    const { source } = recorder
    const { top, bottom, mode } = box
    const { highestY } = this
    box.y0 = bottom <= SKY_ROW ? highestY : Math.max(bottom, top + mode.bodyHeight, highestY)
    box.y1 = Math.min(bottom + 1, top + 1 + mode.bodyHeight)
    const distance = this.reachTable.getMaxDistance(box.y1 - source.y0 + this.climbHeight) + this.extraDistance
    const left = Math.max(box.x0, source.x0 - distance)
    const right = Math.min(box.x1, source.x1 + distance)
    if (box.y0 > box.y1 || left > right || this.isFilled(box, left, right)) return false
    box.x0 = cells.sweepLeft(left, left - source.x0 + distance, box)
    box.x1 = cells.sweepRight(right, source.x1 + distance - right, box)
    return true
  }

  private fillUp(box: StateBox): void {
    const { cells } = this.model
    const { x0, x1, top, bottom } = box
    if (bottom <= SKY_ROW || box.y0 <= this.highestY) return
    if (bottom >= top + box.mode.bodyHeight) return this.pushIntervals(box, [x0, x1], top, bottom - 1)

    const ceiling = createRowRange(top - 1)
    const clear = cells.selectClear([x0, x1], ceiling, SOLID)
    const isPartlyBlocked = clear.length > 2 || clear[0] > x0 || clear[1] < x1
    // A corner just beyond the end of a blocked box can be slipped round too.
    const widened = [x0 - this.cornerCorrection, x1 + this.cornerCorrection]
    const hasCorner = clear.length > 0 ? isPartlyBlocked : cells.selectClear(widened, ceiling, SOLID).length > 0
    if (hasCorner) this.cornerRows.add(top - 1)
    this.pushIntervals(box, clear, top - 1, bottom)
  }

  private fillDown(box: StateBox): void {
    const { cells, recorder, simulation } = this.model
    const { x0, x1, top, bottom } = box
    const floorRow = bottom + 1
    if (top + box.mode.bodyHeight <= bottom) {
      if (top + 1 < cells.world.height) this.pushIntervals(box, [x0, x1], top + 1, bottom)
      else this.resolver.resolveFallOut(box)
      return
    }
    if (isFallBoundaryRow(floorRow) && floorRow > recorder.source.y1 + DEEP_FALL_DISTANCE)
      return this.resolver.resolveFallBoundary(box)

    const floor = createRowRange(floorRow)
    const landed = cells.selectOverlapping([x0, x1], floor, FLOOR)
    for (let index = 0; index < landed.length; index += 2) {
      const landing = box.clone()
      landing.x0 = landed[index]
      landing.x1 = landed[index + 1]
      landing.y0 = landing.y1 = floorRow
      this.resolveBox(landing, GROUNDED)
    }
    const dropsThrough = simulation.traits.canDropThrough && Math.abs(floorRow - recorder.source.y0) < MIN_PENETRATION
    this.pushIntervals(box, cells.selectClear([x0, x1], floor, dropsThrough ? SOLID : FLOOR), top, floorRow)
  }

  /** Continues the fill from `box` into the next rows, through those of `openings` that no shape closes. */
  private pushIntervals(box: StateBox, openings: Intervals, top: number, bottom: number): void {
    const boundaryY = top + bottom < box.top + box.bottom ? box.y0 : box.y1
    const intervals = this.shapes?.selectOutside(openings, boundaryY, boundaryY) ?? openings
    for (let index = 0; index < intervals.length; index += 2) {
      const next = box.clone()
      next.x0 = intervals[index]
      next.x1 = intervals[index + 1]
      next.top = top
      next.bottom = bottom
      this.stack.push(next)
    }
  }

  /** Adds the edges of `box`. Only walls and floors stop the fill, but positions that change state are filled from too. */
  private resolveBox(box: StateBox, options: typeof AIRBORNE): void {
    const survivors = this.survivors.clear()
    this.resolver.resolveBox(box, options)
    for (let index = 0; index < survivors.size; index++)
      if (survivors.boxes[index].mode !== box.mode) this.stack.push(survivors.boxes[index].clone())
  }

  private getFilledIntervals({ top, bottom, mode }: StateBox): Intervals {
    let byRows = this.filled.get(mode.id)
    if (!byRows) this.filled.set(mode.id, (byRows = new Map()))
    let intervals = byRows.get(top + bottom)
    if (!intervals) byRows.set(top + bottom, (intervals = []))
    return intervals
  }
}
