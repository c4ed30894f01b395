import { HITBOX, UNMODELLED, SHAPE, SOLID } from '../../level/cells'
import type { Region } from '../../level/level'
import { MIN_PENETRATION } from '../../physics/tolerances'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { BoundAssumptions } from '../../state-space/bound-assumptions'
import { BoundNode, type Expansion } from '../../state-space/bound-node'
import { MAX_OUTSIDE_DISTANCE } from '../../state-space/cell-flag-index'
import type { NodeIndex } from '../../state-space/node-index'
import { convertToCells, type StateTable } from '../../state-space/state-table'
import type { TrajectoryBounds } from '../../state-space/trajectory-bounds'
import { BoundModel } from './bound-model'
import { ContactResolver } from './contact-resolver'
import { FloodFillPropagator } from './flood-fill-propagator'
import { BOXES_PER_YIELD, IntervalPropagator } from './interval-propagator'
import type { PropagationOptions } from './propagation-options'
import type { RunUpLimit } from './run-up-limit'

/** What visiting an expanded node counts as, in box sweeps. */
const WORK_PER_VISIT = 4
/** Box sweeps after which a refinement is abandoned, and the node keeps the expansion that it has. */
const MAX_REFINEMENT_WORK = 300_000

/** A fall boundary is two cells wide, so this follows a fall for much longer before it hands over to one. */
const FINE_OPTIONS: PropagationOptions = { bandHeight: 1 / 32, minFallDistance: 48, keepsDirectionAtCeilings: true }
const RELEASE_OPTIONS: PropagationOptions = {
  ...FINE_OPTIONS,
  minFallDistance: Infinity,
  maxLowering: 1 / 64,
  splitsByRelease: true,
}

/** The levels of `Bound.refine`. Each costs several times as much as the one before. */
export const MAX_REFINEMENT_LEVEL = 3

export interface RefinementOptions {
  /** It must hold for every player that enters the node. */
  runUpLimit?: RunUpLimit
  /** The successor in question. The last level ignores what is below it. */
  successor?: BoundNode
}

/**
 * The over-approximate reachability graph. For any inputs, a player in node n is next in a node of
 * `getSuccessors(n)`, so no player gets to what has no path from the start.
 */
export class Bound {
  readonly model: BoundModel
  readonly nodes: NodeIndex
  readonly states: StateTable
  readonly trajectories: TrajectoryBounds
  readonly resolver: ContactResolver
  private readonly propagator: IntervalPropagator
  private readonly floodFill: FloodFillPropagator | null
  /** The nodes that `getNodeAt` has made for positions in no span. */
  private readonly startNodes = new Map<string, BoundNode>()

  constructor(simulation: Simulation, assumptions?: BoundAssumptions) {
    const model = (this.model = new BoundModel(simulation, assumptions))
    this.nodes = model.nodes
    this.states = model.states
    this.trajectories = model.trajectories
    this.resolver = new ContactResolver(model)
    this.propagator = new IntervalPropagator(model, this.resolver)
    this.floodFill = model.trajectories.allowsMidAirLaunch ? new FloodFillPropagator(model, this.resolver) : null
  }

  /** Box sweeps so far. */
  get work(): number {
    return this.propagator.work + (this.floodFill?.work ?? 0)
  }

  /** The node of a player at rest: the span or platform underfoot, or else one for exactly that position. */
  getNodeAt(player: Player): BoundNode {
    const floor = this.nodes.findFloorUnder(player)
    if (floor) return floor
    const { tile } = this.model.simulation
    const x = player.x / tile
    const feetY = convertToCells(player.y + player.height, tile)
    const stateId = this.states.getStateId(player)
    const key = `${x} ${feetY} ${stateId} ${player.grounded}`
    let node = this.startNodes.get(key)
    if (!node) {
      const bounds = { x0: x, x1: x, y0: feetY, y1: feetY }
      const cell = { column: Math.floor(x), row: Math.ceil(feetY) - 1 }
      node = new BoundNode({ kind: 'start', bounds, ...cell, stateId, isGrounded: player.grounded })
      this.startNodes.set(key, node)
    }
    return node
  }

  getExpansion(node: BoundNode): Expansion {
    return (node.expansion ??= this.markUnbounded((this.floodFill ?? this.propagator).expandNode(node)))
  }

  /** The expansion keeps its edges, which guide the search. */
  private markUnbounded(expansion: Expansion): Expansion {
    const { world } = this.model.cells
    const { x0, x1 } = expansion.dependencyBounds
    const mayBeFarOutside =
      x0 <= -MAX_OUTSIDE_DISTANCE - this.nodes.bodyWidth - 1 || x1 >= world.width + MAX_OUTSIDE_DISTANCE + 1
    expansion.isUnbounded ||= world.hasUnlocatedCarrier || mayBeFarOutside
    return expansion
  }

  getSuccessors(node: BoundNode): BoundNode[] {
    return this.getExpansion(node).successors
  }

  /**
   * Tightens a node's expansion by one level. Level 1 follows each trajectory tick by tick, with any limit on the
   * run-up. Level 2 merges boxes less. Level 3 follows each release of a jump separately.
   */
  *refine(node: BoundNode, { runUpLimit, successor }: RefinementOptions = {}): Generator<void> {
    const coarse = this.getExpansion(node)
    const level = coarse.refinementLevel + 1
    const limits = { runUpLimit, maxWork: MAX_REFINEMENT_WORK }
    let refined = coarse
    if (level === 2) refined = yield* this.propagator.expandInSlices(node, { ...FINE_OPTIONS, ...limits })
    else if (level === 1 && (this.floodFill || runUpLimit))
      refined = yield* this.propagator.expandInSlices(node, limits)
    else if (level === 3 && this.trajectories.hasReleases && successor?.role !== 'transit')
      refined = yield* this.filterByRelease(node, limits, successor)

    if (this.markUnbounded(refined).isUnbounded) coarse.refinementLevel = MAX_REFINEMENT_LEVEL
    else {
      refined.refinementLevel = Math.min(level, MAX_REFINEMENT_LEVEL)
      refined.dependsOnPredecessors ||= runUpLimit !== undefined
      node.expansion = refined
    }
  }

  /**
   * Removes the edges, down to `successor`, that no single release of a jump has. Edges to transit nodes stay, since
   * the expansion may rely on them for what lies lower.
   */
  private *filterByRelease(
    node: BoundNode,
    limits: PropagationOptions,
    successor?: BoundNode,
  ): Generator<void, Expansion> {
    const { states, model } = this
    const coarse = this.getExpansion(node)
    // A hitbox can be touched from below its target's node, and so can any target by a taller body.
    const lowestY = !successor || model.cells.world.presentFlags & HITBOX ? Infinity : successor.y1
    const maxFeetY = lowestY + states.maxBodyHeight - states.minBodyHeight + 1
    const exact = yield* this.propagator.expandInSlices(node, { ...RELEASE_OPTIONS, ...limits, maxFeetY })
    if (exact.isUnbounded) return exact
    const exactSuccessors = new Set(exact.successors)
    const mayFollow = (other: BoundNode) =>
      other.y1 > lowestY || other.role === 'transit' || other.rule !== null || exactSuccessors.has(other)
    return coarse.selectSuccessors(mayFollow)
  }

  /** What can follow from `node` once the player has overlapped the cells of `region`. It is not cached. */
  *expandThroughRegion(node: BoundNode, region: Region): Generator<void, Expansion> {
    const options = { watchedRegion: region, maxWork: MAX_REFINEMENT_WORK }
    return this.markUnbounded(yield* this.propagator.expandInSlices(node, options))
  }

  /** Every node that can follow from `roots`. Nodes for which `isTerminal` holds are included, but not expanded. */
  *getClosure(roots: Iterable<BoundNode>, isTerminal?: (node: BoundNode) => boolean): Generator<void, Set<BoundNode>> {
    const closure = new Set(roots)
    let visitWork = 0
    let nextYieldWork = this.work + BOXES_PER_YIELD
    for (const node of closure) {
      if (!isTerminal?.(node)) for (const successor of this.getSuccessors(node)) closure.add(successor)
      visitWork += WORK_PER_VISIT
      if (this.work + visitWork < nextYieldWork) continue
      yield
      nextYieldWork = this.work + visitWork + BOXES_PER_YIELD
    }
    return closure
  }

  /** False where a roof or a mechanic leaves no room for the shortest body. That rules a foothold out without a node. */
  hasStandingRoom(x: number, y: number): boolean {
    const { cells, rules, states } = this.model
    const flags = cells.world.getFlagsInRect(x, x, Math.floor(y + 1 - states.minBodyHeight + MIN_PENETRATION), y)
    if (flags === 0 || flags & (UNMODELLED | SHAPE)) return true
    return !(flags & SOLID) && !rules.some((rule) => rule.excludesFoothold?.(x, y))
  }

  /** Applies an edit within `region`, for which `diffSimulations` gave the scope `local`. */
  update(simulation: Simulation, region: Region): void {
    this.model.setWorld(simulation.world)
    this.invalidateNear(region)
  }

  /** Applies a change of the `BoundAssumptions` within `regions`. */
  updateAssumptions(regions: readonly Region[]): void {
    if (regions.length > 0) this.model.shapes.resetPresences()
    for (const region of regions) this.invalidateNear(region)
  }

  private invalidateNear(region: Region): void {
    const { nodes } = this
    const isAffected = nodes.createEditTest(region)
    this.startNodes.clear()
    for (const node of nodes.update(region)) {
      const { expansion } = node
      if (!expansion) continue
      const hasRemovedSuccessor = expansion.successors.some((successor) => successor.isRemoved)
      if (expansion.dependsOnPredecessors || hasRemovedSuccessor || isAffected(expansion.dependencyBounds))
        node.expansion = null
    }
  }
}
