import { FLOOR, MOVING } from '../level/cells'
import { MAX_WALKABLE_SLOPE } from '../physics/convex-polygon'
import type { Obstacle } from '../physics/obstacle-index'
import type { Player } from '../physics/player'
import { EPSILON, MIN_PENETRATION } from '../physics/tolerances'
import type { World } from '../physics/world'
import type { BoundNode, NodeRule } from '../state-space/bound-node'
import type { BoundContext, BoundRule, BoxVisitor, Displacer } from '../state-space/bound-rule'
import { groupConnectedParts } from '../state-space/connected-parts'
import { internNode } from '../state-space/node-index'
import {
  addBounds,
  growBounds,
  intersectBounds,
  touchesBounds,
  uniteBounds,
  type PositionBounds,
} from '../state-space/position-bounds'
import type { BoxMode, StateBox } from '../state-space/state-box'
import type { TrajectoryStep } from '../state-space/trajectory-bound'
import { getMovers } from './mover'
import { TransferTest } from './transfer-test'
import { PlatformBoosts } from './platform-boosts'
import { addPlatformFootholdEdges } from './platform-footholds'
import { convertPointToBounds } from './swept-path'
import { SweptShape } from './swept-shape'

/** A push along one axis out of a sloped side is at most this many times as long as the shape's move. */
const MAX_PUSH_FACTOR = 1.5

/** A moving floor or solid in one discrete state. */
interface Platform {
  swept: SweptShape
  /** One for each part of its swept top that walls separate from the others. */
  rideNodes: BoundNode[]
  /** By spent air moves: the same for the positions beside it, as far as they have been needed. */
  wallNodes: (BoundNode[] | undefined)[]
}

const touchesAny = (parts: readonly PositionBounds[], bounds: PositionBounds): boolean =>
  parts.some((part) => touchesBounds(part, bounds, 2 * EPSILON))

/** The bounding box of the positions of `bounds` that are in one of `parts`, grown by `up` and `down`, or null. */
function clipToParts(
  bounds: PositionBounds,
  parts: readonly PositionBounds[],
  up = 0,
  down = 0,
): PositionBounds | null {
  let clipped: PositionBounds | null = null
  for (const part of parts) {
    const isNear = touchesBounds(bounds, part, up + down)
    const common = isNear && intersectBounds(bounds, growBounds(part, 0, up, down))
    if (common) clipped = clipped ? uniteBounds(clipped, common) : common
  }
  return clipped
}

/**
 * The bound for moving floors and solids. None of them must block, since it may be elsewhere. Each may carry a player
 * who comes to its swept top to any other point of that. A solid may also push, stop a rise, or be jumped from, anywhere
 * in its swept region. Only a jump from one platform straight to another depends on the time.
 */
export class PathBoundRule implements BoundRule {
  private world: World | null = null
  /** By state, and then by shape index. */
  private platforms: Map<number, Platform>[] = []
  private readonly transfers: TransferTest
  private readonly boosts: PlatformBoosts
  private readonly candidates: Obstacle[] = []
  /** In cells. */
  private readonly cornerCorrection: number

  private readonly rideRule: NodeRule = {
    name: 'moving platform',
    getRole: () => 'stop',
    getTrajectory: () => null,
    isActingOn: (player, node) => player.carrierIndex === node.variant,
    onExpand: (node) => {
      addPlatformFootholdEdges(this.context, node)
      this.boosts.addEdges(node, this.getPlatform(node.variant, node.stateId).swept.mover)
    },
    onExpanded: (node, carryDistance) => this.removeOutOfStepEdges(node, carryDistance),
  }

  private readonly wallRule: NodeRule = {
    name: 'moving wall',
    getRole: () => 'transit',
    getTrajectory: () => null,
    mayBeWall: true,
  }

  constructor(private readonly context: BoundContext) {
    const { traits, tile } = context.simulation
    this.cornerCorrection = traits.cornerCorrection / tile
    this.transfers = new TransferTest(context)
    this.boosts = new PlatformBoosts(context)
  }

  /** Follows edits. */
  private getMovers() {
    const { world } = this.context.cells
    const movers = getMovers(world, this.context.simulation.tickRate)
    if (world === this.world) return movers
    this.world = world
    this.platforms = []
    return movers
  }

  private getPlatform(shapeIndex: number, stateId: number): Platform {
    const movers = this.getMovers()
    const known = (this.platforms[stateId] ??= new Map<number, Platform>())
    let platform = known.get(shapeIndex)
    if (platform && !platform.rideNodes.some(({ isRemoved }) => isRemoved)) return platform
    const swept = new SweptShape(movers.get(shapeIndex)!, this.context, this.context.states.getBodyHeight(stateId))
    known.set(shapeIndex, (platform = { swept, rideNodes: this.createRideNodes(swept, stateId), wallNodes: [] }))
    return platform
  }

  private createRideNodes(swept: SweptShape, stateId: number): BoundNode[] {
    const { cells, nodes } = this.context
    const { mover, maxClimb } = swept
    const tops = swept.topParts.map((part) => growBounds(part, 0, maxClimb, 0))
    const groups = groupConnectedParts(this.context, tops, stateId)
    // A climb tests only its destination, so one that is longer than the body can pass through a wall.
    const connectedGroups = maxClimb > cells.bodyWidth && groups.length > 1 ? [groups.flat()] : groups
    const locate = (player: Player, ticksAhead: number) =>
      addBounds(swept.top, convertPointToBounds(mover.getOffset(player, ticksAhead)))
    return connectedGroups.map((parts) => {
      const bounds = parts.reduce(uniteBounds)
      return internNode(nodes.getTable(this.rideRule, stateId, mover.shapeIndex), {
        kind: 'mechanic',
        rule: this.rideRule,
        bounds,
        parts,
        locate,
        periodTicks: mover.timeline.periodTicks,
        ...nodes.getNearestCell(parts[0]),
        stateId,
        variant: mover.shapeIndex,
      })
    })
  }

  /** The platforms whose swept bounds a body within `bounds` may touch. */
  private listPlatforms({ x0, x1, y0, y1 }: PositionBounds, { stateId, bodyHeight }: BoxMode): Platform[] {
    const { cells, shapes, assumptions } = this.context
    const { candidates } = this
    const margin = MIN_PENETRATION
    const [left, right] = [x0 - margin, x1 + cells.bodyWidth + margin]
    const count = cells.world.obstacles.collect(left, right, y0 - bodyHeight - margin, y1 + margin, candidates)
    const platforms: Platform[] = []
    for (let index = 0; index < count; index++) {
      const { flags, shape, shapeIndex } = candidates[index]
      if (!(flags & FLOOR) || !shape?.path) continue
      if (assumptions && shapes.getPresence(candidates[index], stateId) === 'absent') continue
      const platform = this.getPlatform(shapeIndex, stateId)
      if (!platforms.includes(platform)) platforms.push(platform)
    }
    return platforms
  }

  /** Contains every position that `box` passes in `step`, and those from which it can touch a wall or a corner. */
  private getReach(box: StateBox, { maxAbsDx, minDy, maxDy }: TrajectoryStep): PositionBounds {
    const climb = maxAbsDx * MAX_WALKABLE_SLOPE
    const slide = Math.max(maxDy, -minDy)
    const sideways = maxAbsDx + this.cornerCorrection + this.context.trajectories.wallReach + slide
    return growBounds(box, sideways, climb - Math.min(0, minDy), Math.max(climb, maxDy))
  }

  /** A quick test for whether a move may come near a swept region. */
  private isNearMover(box: StateBox, step: TrajectoryStep): boolean {
    const { cells } = this.context
    const { x0, x1, y0, y1 } = this.getReach(box, step)
    if (x1 === Infinity) return true
    const clampRow = (y: number) => Math.max(-1, Math.min(Math.floor(y), cells.world.height))
    return (cells.getOverlappedFlags(x0, x1, clampRow(y0 - box.mode.bodyHeight), clampRow(y1)) & MOVING) !== 0
  }

  /** The shapes that may push or crush a player within `bounds`, or whose slope that player may climb or slide on. */
  private listPushers(bounds: PositionBounds, mode: BoxMode): SweptShape[] {
    const pushers: SweptShape[] = []
    for (const { swept } of this.listPlatforms(bounds, mode)) {
      if (!(swept.isSolid || swept.isSloped) || !touchesAny(swept.bodyParts, bounds)) continue
      pushers.push(swept)
      if (swept.isSolid && !mode.isMuted) this.context.recorder.expansion.canDie = true
    }
    return pushers
  }

  listDisplacers(box: StateBox): Displacer[] {
    return this.listPushers(box, box.mode)
  }

  displace(box: StateBox, step: TrajectoryStep, visit: BoxVisitor): void {
    if (!this.isNearMover(box, step)) return
    const reach = this.getReach(box, step)
    const pushers = this.listPushers(reach, box.mode)
    if (pushers.length === 0) return

    // Each may push in turn, and another may have carried the player deeper into it.
    const push = { x: MIN_PENETRATION, y: MIN_PENETRATION }
    for (const { swept } of this.listPlatforms(reach, box.mode)) {
      const { x, y } = swept.mover.sweptPath.maxStep
      push.x += x
      push.y += y
    }
    if (pushers.some(({ isSolid, isSloped }) => isSolid && isSloped))
      push.x = push.y = MAX_PUSH_FACTOR * (push.x + push.y)
    const freeMode = this.context.modes.deriveMode(box.mode, { direction: 0 })
    for (const { isSolid, isSloped, bodyParts, topParts, maxClimb } of pushers) {
      const isOnSlope = isSloped && touchesAny(topParts, reach)
      const climb = isOnSlope ? step.maxAbsDx * MAX_WALKABLE_SLOPE : 0
      const slide = isOnSlope ? Math.max(0, step.maxDy) : 0
      const correction = isSolid && step.minDy < 0 ? this.cornerCorrection : 0
      // A box that is only stopped by its side moves on from flush with that.
      const sideways =
        Math.max((isSolid ? push.x : 0) + slide + correction, box.mode.direction === 0 ? 0 : step.maxAbsDx) + climb
      const moved = growBounds(box, sideways, climb + maxClimb, isSolid ? push.y : 0)
      const pushed = clipToParts(moved, bodyParts, maxClimb, correction > 0 ? -step.minDy : 0)
      if (pushed) visit(pushed, freeMode)
    }
  }

  onMove(box: StateBox, step: TrajectoryStep, stopAtCeiling: BoxVisitor): void {
    if (!this.isNearMover(box, step)) return
    const { recorder, trajectories } = this.context
    const { maxAbsDx, minDy, maxDy } = step
    for (const platform of this.listPlatforms(this.getReach(box, step), box.mode)) {
      const { swept, rideNodes } = platform
      const climb = swept.isNearSlope ? maxAbsDx * MAX_WALKABLE_SLOPE : 0
      const sideways = maxAbsDx + (swept.isNearSlope ? Math.max(0, maxDy) : 0)
      const descent = growBounds(box, sideways, climb, Math.max(climb, maxDy) + MIN_PENETRATION)
      for (const node of rideNodes)
        if (!recorder.hasEdge(node) && touchesAny(node.parts!, descent)) recorder.addEdge(node)

      const riseSlide = swept.isNearSlope ? Math.max(0, -minDy) : 0
      const rise = growBounds(box, maxAbsDx + this.cornerCorrection + riseSlide, climb - minDy, MIN_PENETRATION)
      const atCeiling = swept.isSolid && minDy < 0 && clipToParts(rise, swept.bottomParts)
      if (atCeiling) stopAtCeiling(atCeiling, box.mode)
      if (trajectories.envelope.wall && (swept.isSolid || swept.isSloped)) this.addWallEdges(platform, box)
    }
  }

  private addWallEdges({ swept, wallNodes }: Platform, box: StateBox): void {
    const { recorder, trajectories } = this.context
    const reach = trajectories.wallReach + 2 * MIN_PENETRATION
    if (!touchesAny(swept.bodyParts, growBounds(box, reach, 0, 0))) return
    const { spentAirMovesId } = box.mode
    if (wallNodes[spentAirMovesId]?.some(({ isRemoved }) => isRemoved) ?? true)
      wallNodes[spentAirMovesId] = this.createWallNodes(swept, reach, box.mode)
    for (const node of wallNodes[spentAirMovesId]!)
      if (!recorder.hasEdge(node) && touchesAny(node.parts!, box)) recorder.addEdge(node)
  }

  private createWallNodes({ mover, bodyParts }: SweptShape, reach: number, mode: BoxMode): BoundNode[] {
    const { stateId, spentAirMovesId } = mode
    const { wallRule: rule, context } = this
    const table = context.nodes.getTable(rule, stateId, mover.shapeIndex)
    const beside = bodyParts.map((part) => growBounds(part, reach, 0, 0))
    return groupConnectedParts(context, beside, stateId).map((parts) => {
      const definition = { rule, parts, column: spentAirMovesId, row: 0, stateId, spentAirMovesId, isGrounded: false }
      return internNode(table, { kind: 'mechanic', bounds: parts.reduce(uniteBounds), ...definition })
    })
  }

  findFloor(player: Player, stateId: number): BoundNode | null {
    if (player.carrierIndex < 0) return null
    const { tile } = this.context.simulation
    const position = convertPointToBounds({ x: player.x / tile, y: (player.y + player.height) / tile })
    return (
      this.getPlatform(player.carrierIndex, stateId).rideNodes.find(({ parts }) => touchesAny(parts!, position)) ?? null
    )
  }

  private removeOutOfStepEdges(node: BoundNode, carryDistance: number): void {
    const { expansion } = this.context.recorder
    const getShape = ({ variant, stateId }: BoundNode) => this.getPlatform(variant, stateId).swept
    for (const successor of [...expansion.successors]) {
      if (successor.rule !== this.rideRule || successor.variant === node.variant) continue
      if (this.transfers.mayTransfer(getShape(node), getShape(successor), expansion.dependencyBounds, carryDistance))
        continue
      expansion.successors.splice(expansion.successors.indexOf(successor), 1)
      expansion.outOfStep.push(successor)
    }
  }
}
