import { FLOOR } from '../../level/cells'
import { MAX_WALKABLE_SLOPE } from '../../physics/convex-polygon'
import { MAX_SNAP_DISTANCE } from '../../physics/shape-collider'
import { MIN_PENETRATION } from '../../physics/tolerances'
import { runToCompletion } from '../../slices'
import type { BoundNode, Expansion } from '../../state-space/bound-node'
import { createRowRange } from '../../state-space/cell-flag-index'
import { forEachSlice } from '../../state-space/clear-boxes'
import type { PositionBounds } from '../../state-space/position-bounds'
import { StateBox, StateBoxSet, type BoxMode } from '../../state-space/state-box'
import { MAX_TRAJECTORY_TICKS, type TrajectoryBound, type TrajectoryStep } from '../../state-space/trajectory-bound'
import type { BoundModel } from './bound-model'
import { BoxSweeper } from './box-sweeper'
import { AIRBORNE, GROUNDED, SPAWNED, type ContactResolver } from './contact-resolver'
import type { PropagationOptions } from './propagation-options'
import { RuleSweeper } from './rule-sweeper'
import { VisitedBoxSet } from './visited-box-set'

/** Box sweeps after which an expansion is given no bound. */
const MAX_WORK = 3_000_000
/** In cells above the level. Only an extreme climbing speed puts a node higher. */
const MAX_LAUNCH_HEIGHT = 2
const DEFAULT_BAND_HEIGHT = 1 / 4
/** In cells. */
const MIN_SLAB_HEIGHT = 1 / 16
/** Box sweeps between yields: a few milliseconds. */
export const BOXES_PER_YIELD = 8000

/**
 * Computes a node's successors by moving boxes along every trajectory that can begin in it, tick by tick.
 *
 * It is sound by induction on the tick: a real player's position is in a box of the trajectory that it is on. When it
 * changes trajectory, at a ceiling, in coyote time or by an air move, that position is among the seeds of the new one.
 * Every other change of trajectory puts the player in a successor node.
 */
export class IntervalPropagator {
  /** Box sweeps so far. */
  work = 0
  private workLimit = 0
  private nextYieldWork = 0
  private readonly sweeper: BoxSweeper
  /** Null unless a mechanic acts during a move. */
  private readonly ruleSweeper: RuleSweeper | null
  private readonly seeds = new StateBoxSet()
  /** The positions from which an air move can start. */
  private airMoveSeeds = new StateBoxSet()
  private spareAirMoveSeeds = new StateBoxSet()
  private readonly tickSets = [new StateBoxSet(), new StateBoxSet()]
  private readonly visited = new VisitedBoxSet()
  private readonly narrowingTicks = new WeakMap<TrajectoryBound, number>()
  /** The boxes whose wall jump a ceiling has ended, by tick. */
  private readonly directedAtCeilings: StateBox[][] = []
  private readonly scratch = new StateBox()
  /** Air moves can have raised the seeds above any node. */
  private isAfterAirMove = false
  private carryDistance = 0
  private options: PropagationOptions = {}

  constructor(
    private readonly model: BoundModel,
    private readonly resolver: ContactResolver,
  ) {
    this.sweeper = new BoxSweeper(model, resolver)
    const hasMoveRules = model.rules.some((rule) => rule.onMove)
    this.ruleSweeper = hasMoveRules ? new RuleSweeper(model, this.sweeper) : null
  }

  expandNode(node: BoundNode): Expansion {
    return runToCompletion(this.expandInSlices(node, {}))
  }

  /** No other node may be expanded until it has finished, unless it is abandoned. */
  *expandInSlices(node: BoundNode, options: PropagationOptions): Generator<void, Expansion> {
    const { model, resolver } = this
    const isWatching = options.watchedRegion !== undefined
    const expansion = model.recorder.begin(node, { keepsSelfEdge: isWatching })
    node.rule?.onExpand?.(node)
    if (node.isTarget || expansion.isUnbounded) return expansion

    this.resetState(node, options)
    yield* this.launchFromNode(node, model.getNodeMode(node, isWatching))
    yield* this.fallFromCeilings()
    while (this.airMoveSeeds.size > 0 && !expansion.isUnbounded) yield* this.launchAirMoves()
    this.resolveLandings()
    resolver.walls?.flushEdges({ tracksHeight: true })
    node.rule?.onExpanded?.(node, this.carryDistance)
    return expansion
  }

  private resetState(node: BoundNode, options: PropagationOptions): void {
    const { model, sweeper, resolver } = this
    this.options = options
    this.workLimit = this.work + (options.maxWork ?? MAX_WORK)
    this.nextYieldWork = this.work + BOXES_PER_YIELD
    this.isAfterAirMove = false
    this.carryDistance = model.recorder.maxGroundDx = model.getCarryDistance(node)
    this.directedAtCeilings.length = 0
    resolver.watchedRegion = options.watchedRegion ?? null
    resolver.walls?.clear()
    sweeper.runUpLimit = options.runUpLimit ?? null
    sweeper.keepsDirectionAtCeilings = options.keepsDirectionAtCeilings ?? false
    sweeper.sweptBounds = model.recorder.expansion.dependencyBounds
    sweeper.atFloors.clear()
    resolver.maxSlabHeight = Math.max(options.bandHeight ?? Infinity, MIN_SLAB_HEIGHT)
    if (sweeper.shapeSweeper) {
      sweeper.shapeSweeper.landings.clear()
      sweeper.shapeSweeper.sliceHeight = options.bandHeight ?? DEFAULT_BAND_HEIGHT
      sweeper.shapeSweeper.maxSlabHeight = resolver.maxSlabHeight
    }
    const seedSets = [this.seeds, this.airMoveSeeds, this.spareAirMoveSeeds]
    for (const set of [
      ...seedSets,
      ...this.tickSets,
      sweeper.airborne,
      sweeper.atCeilings,
      sweeper.directedAtCeilings,
    ]) {
      set.clear()
      set.bandHeight = options.bandHeight ?? DEFAULT_BAND_HEIGHT
      set.maxLowering = options.maxLowering ?? Infinity
    }
  }

  private *launchFromNode(node: BoundNode, mode: BoxMode): Generator<void> {
    const { model, seeds } = this
    const { trajectories, recorder } = model
    this.beginResolving(seeds.clear(), node.rule?.entryDy ?? 0)
    recorder.isResolvingSource = true
    if (node.kind !== 'fallBoundary')
      this.forEachPart(node, (part) =>
        this.resolver.resolveBounds(part, mode, node.kind === 'start' ? SPAWNED : AIRBORNE),
      )
    if (node.kind === 'fallBoundary' || node.kind === 'start') this.seedUnresolved(node, mode)
    recorder.isResolvingSource = false
    this.carrySeeds()
    this.collectAirMoveSeeds(seeds)
    if (node.isGrounded && node.role !== 'transit') this.snapSeeds()

    if (node.rule?.mayBeWall)
      for (const trajectory of [trajectories.wallSlide, trajectories.wallJump])
        if (trajectory) yield* this.followLaunch(trajectory)

    const ownTrajectory = node.rule?.getTrajectory(node)
    if (ownTrajectory) yield* this.followTrajectory(ownTrajectory)
    else if (node.kind === 'wall') yield* this.launchFromWall(node)
    else if (node.kind === 'fallBoundary')
      yield* this.followTrajectory(trajectories.terminalFall, { firstFallBoundaryRow: node.row + 1 })
    else yield* this.launchFromFloor(node, mode)
  }

  /** Covers the positions of `node` with bounds. */
  private forEachPart(node: BoundNode, visit: (part: PositionBounds) => void): void {
    if (!node.surface) return (node.parts ?? [node]).forEach(visit)
    for (const segment of node.surface) forEachSlice(segment, this.options.bandHeight ?? DEFAULT_BAND_HEIGHT, visit)
  }

  /** Adds the landings of a first tick that is snapped to a floor. Those that find none are on another trajectory. */
  private snapSeeds(): void {
    const { sweeper, seeds } = this
    const { shapes, trajectories } = this.model
    if (shapes.isEmpty) return
    const launches = [trajectories.fall, ...trajectories.airMoves.kinds.flatMap((kind) => kind.trajectories)]
    const maxAbsDx = Math.max(...launches.map((launch) => launch.getStep(0).maxAbsDx))
    const dy = Math.min(maxAbsDx, MAX_SNAP_DISTANCE) * MAX_WALKABLE_SLOPE + MIN_PENETRATION
    const step = { ...trajectories.fall.getStep(0), maxAbsDx, minDy: dy, maxDy: dy }
    sweeper.firstFallBoundaryRow = Infinity
    for (let index = 0; index < seeds.size; index++) {
      const box = seeds.boxes[index]
      if (shapes.isNear(box.x0 - maxAbsDx, box.x1 + maxAbsDx, box.y0, box.y1 + dy, box.mode.bodyHeight))
        (this.ruleSweeper ?? sweeper).sweep(box, step)
    }
    this.ruleSweeper?.sweepDisplaced()
  }

  private *launchFromFloor(node: BoundNode, mode: BoxMode): Generator<void> {
    const { trajectories, simulation } = this.model
    yield* this.followTrajectory(trajectories.fall, {
      coyoteTicks: node.isGrounded ? trajectories.envelope.coyoteTicks : 0,
    })
    if (!node.isGrounded) return
    yield* this.followLaunch(this.getJump(node))
    if (!simulation.traits.canDropThrough || (node.y0 !== node.y1 && !node.surface && !node.isPlatform)) return

    this.beginResolving(this.seeds.clear(), 0)
    this.forEachPart(node, ({ x0, x1, y0, y1 }) => {
      const dropped = { x0, x1, y0: y0 + MIN_PENETRATION, y1: y1 + MIN_PENETRATION }
      this.resolver.resolveBounds(dropped, mode)
      this.seedUnresolved(dropped, mode)
    })
    this.collectAirMoveSeeds(this.seeds)
    yield* this.followTrajectory(trajectories.fall)
  }

  /** With a limited run-up, a jump whose height depends on the speed is lower too. */
  private getJump(node: BoundNode): TrajectoryBound {
    const { trajectories, simulation } = this.model
    const { runUpLimit } = this.sweeper
    const { runUp, coyoteTicks } = trajectories.envelope
    if (!runUpLimit || !runUp || coyoteTicks > 0) return trajectories.jump
    const maxDx = Math.max(runUpLimit.getMaxRightwardDx(node.x1), runUpLimit.getMaxLeftwardDx(node.x0))
    return trajectories.createBound(runUp.createJump(maxDx * simulation.tile))
  }

  private *launchFromWall({ wallSide }: BoundNode): Generator<void> {
    const { trajectories, modes } = this.model
    const { seeds } = this
    if (trajectories.wallSlide) yield* this.followTrajectory(trajectories.wallSlide)
    if (!trajectories.wallJump) return
    for (let index = 0; index < seeds.size; index++)
      seeds.boxes[index].mode = modes.deriveMode(seeds.boxes[index].mode, { direction: -wallSide })
    yield* this.followLaunch(trajectories.wallJump)

    const { directedAtCeilings } = this
    for (const [tick, boxes = []] of directedAtCeilings.entries()) {
      if (boxes.length === 0) continue
      this.beginResolving(seeds.clear(), 0)
      for (const box of boxes) this.resolver.resolveBox(box, AIRBORNE)
      this.collectAirMoveSeeds(seeds)
      yield* this.followTrajectory(trajectories.getFallAfterWallJump(tick))
    }
  }

  /** Starts one more air move of each kind from every position that has one left. */
  private *launchAirMoves(): Generator<void> {
    const { modes, trajectories } = this.model
    const { airMoves } = trajectories
    const { seeds, scratch } = this
    const origins = this.airMoveSeeds
    this.airMoveSeeds = this.spareAirMoveSeeds.clear()
    this.spareAirMoveSeeds = origins
    this.isAfterAirMove = true

    for (const [kindIndex, kind] of airMoves.kinds.entries()) {
      seeds.clear()
      for (let index = 0; index < origins.size; index++) {
        const { mode } = scratch.copyFrom(origins.boxes[index])
        if (airMoves.getCountLeft(mode.spentAirMovesId, kindIndex) === 0) continue
        const spentAirMovesId = airMoves.spendMove(mode.spentAirMovesId, kindIndex)
        scratch.mode = modes.deriveMode(mode, { spentAirMovesId, direction: 0 })
        seeds.add(scratch)
      }
      for (const trajectory of kind.trajectories) yield* this.followLaunch(trajectory)
    }
    yield* this.fallFromCeilings()
  }

  private collectAirMoveSeeds({ boxes, size }: StateBoxSet): void {
    const { airMoves } = this.model.trajectories
    if (airMoves.idCount === 1) return
    for (let index = 0; index < size; index++)
      if (airMoves.hasMovesLeft(boxes[index].mode.spentAirMovesId)) this.airMoveSeeds.add(boxes[index])
  }

  /** Seeds positions at which no tick ends. They move once before anything that they overlap can act on them. */
  private seedUnresolved(bounds: PositionBounds, mode: BoxMode): void {
    this.model.forEachClearBox(bounds, mode, (box) => this.seeds.add(box))
  }

  private carrySeeds(): void {
    const { cells, shapes } = this.model
    const distance = this.carryDistance
    for (let index = 0; index < this.seeds.size && distance > 0; index++) {
      const box = this.seeds.boxes[index]
      box.x0 = cells.sweepLeft(box.x0, distance, box)
      box.x1 = cells.sweepRight(box.x1, distance, box)
    }
    if (distance > 0 && !shapes.isEmpty) this.carryOnSlopes(distance)
  }

  /** A carry follows a slope up or down, and so also passes cells that block a level one. */
  private carryOnSlopes(distance: number): void {
    const { model, seeds } = this
    const rise = distance * MAX_WALKABLE_SLOPE + MIN_PENETRATION
    const node = model.recorder.source
    const outset = ({ x0, x1, y0, y1 }: PositionBounds) => ({
      x0: x0 - distance,
      x1: x1 + distance,
      y0: y0 - rise,
      y1: y1 + rise,
    })
    const mode = model.getNodeMode(node, this.resolver.watchedRegion !== null)
    this.forEachPart(node, (part) => {
      const window = outset(part)
      if (model.shapes.list(window, node.stateId, FLOOR).some(({ polygon }) => polygon.isSloped))
        model.forEachClearBox(window, mode, (box) => seeds.add(box))
    })
  }

  private *fallFromCeilings(): Generator<void> {
    const { atCeilings } = this.sweeper
    this.beginResolving(this.seeds.clear(), 0)
    for (let index = 0; index < atCeilings.size; index++) this.resolver.resolveBox(atCeilings.boxes[index], AIRBORNE)
    atCeilings.clear()
    this.collectAirMoveSeeds(this.seeds)
    yield* this.followTrajectory(this.model.trajectories.fall)
  }

  /** A landing has the same successors on whichever tick it occurs, so each floor is resolved once. */
  private resolveLandings(): void {
    const { atFloors } = this.sweeper
    const { scratch } = this
    this.beginResolving(this.seeds.clear(), 0, Infinity)
    for (let index = 0; index < atFloors.size; index++) {
      const { x0, x1, bottom } = scratch.copyFrom(atFloors.boxes[index])
      const landed = this.model.cells.selectOverlapping([x0, x1], createRowRange(bottom + 1), FLOOR)
      for (let interval = 0; interval < landed.length; interval += 2) {
        scratch.x0 = landed[interval]
        scratch.x1 = landed[interval + 1]
        this.resolver.resolveBox(scratch, GROUNDED)
      }
    }
    atFloors.clear()
    const { shapeSweeper } = this.sweeper
    shapeSweeper?.landings.forEachSlice(shapeSweeper.sliceHeight, (bounds, mode) =>
      this.resolver.resolveBounds(bounds, mode, GROUNDED),
    )
  }

  private beginResolving(output: StateBoxSet, minDy: number, maxDy = minDy): void {
    this.resolver.output = output
    this.model.recorder.minDy = minDy
    this.model.recorder.maxDy = maxDy
  }

  /** The tick from which a box within an earlier one can be dropped. */
  private getNarrowingTick(trajectory: TrajectoryBound): number {
    const { cells, states, recorder } = this.model
    const highestY = this.isAfterAirMove ? recorder.expansion.dependencyBounds.y0 : recorder.source.y0
    if (highestY < -MAX_LAUNCH_HEIGHT) return Infinity
    let tick = this.narrowingTicks.get(trajectory)
    if (tick === undefined) {
      tick = trajectory.findNarrowingTick(MAX_LAUNCH_HEIGHT + cells.world.height + states.maxBodyHeight)
      this.narrowingTicks.set(trajectory, tick)
    }
    return tick
  }

  private collectDirectedAtCeilings(tick: number): void {
    const { boxes, size } = this.sweeper.directedAtCeilings
    const collected = (this.directedAtCeilings[tick] ??= [])
    for (let index = 0; index < size; index++) collected.push(boxes[index].clone())
    this.sweeper.directedAtCeilings.clear()
  }

  private *followLaunch(trajectory: TrajectoryBound): Generator<void> {
    const releases = this.options.splitsByRelease ? trajectory.getReleases() : []
    for (const part of releases.length > 0 ? releases : [trajectory]) yield* this.followTrajectory(part)
  }

  /** Moves `seeds` along a trajectory until no box is in the air. Positions in the first `coyoteTicks` join `seeds`. */
  private *followTrajectory(
    trajectory: TrajectoryBound,
    { coyoteTicks = 0, firstFallBoundaryRow = Infinity } = {},
  ): Generator<void> {
    const { model, sweeper } = this
    const { source, expansion } = model.recorder
    const { minFallDistance, maxFeetY } = this.options
    const narrowingTick = this.getNarrowingTick(trajectory)
    sweeper.firstFallBoundaryRow = firstFallBoundaryRow
    this.visited.clear()
    let drift = 0
    for (let tick = 0, current = this.seeds; current.size > 0; tick++) {
      if (tick > MAX_TRAJECTORY_TICKS || this.work > this.workLimit) {
        expansion.isUnbounded = true
        return
      }
      const step = trajectory.getStep(tick)
      if (sweeper.firstFallBoundaryRow === Infinity && model.trajectories.isTerminalFall(step))
        sweeper.firstFallBoundaryRow = minFallDistance ? source.y1 + minFallDistance : 0
      drift += step.minDy
      const canDropBoxes = maxFeetY !== undefined && step.minFallDistance > 0 && tick > coyoteTicks
      this.sweepBoxes(current, step, drift, canDropBoxes ? maxFeetY : Infinity)
      if (sweeper.directedAtCeilings.size > 0) this.collectDirectedAtCeilings(tick)

      current = this.tickSets[tick & 1].clear(drift)
      this.resolveAirborne(current, step, tick >= narrowingTick)
      if (tick < coyoteTicks) this.seeds.addAll(current)
      this.collectAirMoveSeeds(current)
      if (this.work < this.nextYieldWork) continue
      yield
      this.nextYieldWork = this.work + BOXES_PER_YIELD
    }
  }

  /** Skips the boxes that their air moves cannot lift to `maxFeetY`. */
  private sweepBoxes({ boxes, size }: StateBoxSet, step: TrajectoryStep, drift: number, maxFeetY: number): void {
    const { sweeper, ruleSweeper } = this
    const { airMoves } = this.model.trajectories
    sweeper.airborne.clear(drift)
    for (let index = 0; index < size; index++) {
      const box = boxes[index]
      if (box.y0 <= maxFeetY || box.y0 - airMoves.getMaxRise(box.mode.spentAirMovesId) <= maxFeetY)
        (ruleSweeper ?? sweeper).sweep(box, step)
    }
    this.work += size + (ruleSweeper?.sweepDisplaced() ?? 0)
  }

  /** Contacts are resolved after merging, since neighbouring boxes move into the same rows. */
  private resolveAirborne(output: StateBoxSet, step: TrajectoryStep, skipsVisited: boolean): void {
    const { boxes, size } = this.sweeper.airborne
    this.beginResolving(output, step.minDy, step.maxDy)
    this.model.recorder.maxGroundDx = step.maxAbsDx + this.carryDistance
    for (let index = 0; index < size; index++)
      if (!skipsVisited || this.visited.addIfNew(boxes[index])) this.resolver.resolveBox(boxes[index], AIRBORNE)
  }
}
