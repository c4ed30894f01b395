import type { Segment } from '../physics/convex-polygon'
import type { Player } from '../physics/player'
import { copyBounds, type PositionBounds } from './position-bounds'
import type { TrajectoryBound } from './trajectory-bound'

/** Terminal nodes: single cells that a trajectory can touch. */
export type TargetKind = 'foothold' | 'coin' | 'goal' | 'item'

/**
 * A `span` is connected ground on which the feet are in one row, a `wall` is the positions beside one face of a wall, and a `fallBoundary`
 * continues every deep fall through a row. An `item` is a terminal node for touching something that may change the item
 * state: a cell, or the shape whose index is `variant` − 1. A `mechanic` node behaves as its `rule` says.
 */
export type NodeKind = 'start' | 'span' | 'wall' | 'fallBoundary' | 'mechanic' | TargetKind

/**
 * How the search treats a node that is not a target. It proves arrival at a `stop` and continues from that state, looks
 * through a `transit` node to its successors, and never enters an `unmodelled` one.
 */
export type NodeRole = 'stop' | 'transit' | 'unmodelled'

/** The behaviour of a family of nodes that a mechanic creates. */
export interface NodeRule {
  /** A noun for messages, such as "spring". */
  name: string
  getRole(node: BoundNode): NodeRole
  /** What follows every position in the node. Null if the player may fall or jump from each, as from a floor. */
  getTrajectory(node: BoundNode): TrajectoryBound | null
  /** The vertical move, in cells, that the positions in the node have just made. The default is 0. */
  entryDy?: number
  /** The player can launch again and again while in the node, so distance says little about what is in reach. */
  allowsRelaunch?: boolean
  /** Where a player must go to arrive in the node, if that is not the node's own bounds. */
  getEntryBounds?(node: BoundNode): PositionBounds
  /** Adds the edges that do not depend on a trajectory. */
  onExpand?(node: BoundNode): void
  /** May remove edges from the finished expansion. The mechanics may carry a player in the node by `carryDistance`. */
  onExpanded?(node: BoundNode, carryDistance: number): void
  /** Whether a player whose position is in the node is also under its control. The default is true. */
  isActingOn?(player: Player, node: BoundNode): boolean
  /** A wall jump or a wall slide, on either side, may begin in such a node. */
  readonly mayBeWall?: boolean
}

/** All that can follow from a node before the player is in another one. */
export class Expansion {
  readonly successors: BoundNode[] = []
  /** Moving platforms whose swept top is in reach, but never at the right time. They are not successors. */
  readonly outOfStep: BoundNode[] = []
  canDie = false
  /** A trajectory overlaps a cell whose effect is not modelled. */
  touchesUnmodelled = false
  /** Anything may follow: a trajectory was too long to bound, or the node may move the player anywhere. */
  isUnbounded = false
  /** With `isUnbounded`: the node is a cell of an unrecognised object. */
  isUnrecognised = false
  /** The highest level at which `Bound.refine` has been applied to it. */
  refinementLevel = 0
  /** It holds only for the node's present predecessors. */
  dependsOnPredecessors = false
  /** Contains every position that the expansion visited. An edit near it invalidates the expansion. */
  readonly dependencyBounds: PositionBounds

  constructor(source: PositionBounds) {
    this.dependencyBounds = copyBounds(source)
  }

  /** A copy that has only the successors for which `isKept` holds. */
  selectSuccessors(isKept: (node: BoundNode) => boolean): Expansion {
    return Object.assign(new Expansion(this.dependencyBounds), this, { successors: this.successors.filter(isKept) })
  }
}

/** Where the positions of a node that moves are, `ticksAhead` of the time of `player`. */
export type Locator = (player: Player, ticksAhead: number) => PositionBounds

export interface NodeDefinition {
  kind: NodeKind
  bounds: PositionBounds
  column: number
  row: number
  stateId?: number
  rule?: NodeRule
  variant?: number
  spentAirMovesId?: number
  wallSide?: number
  isGrounded?: boolean
  surface?: readonly Segment[]
  parts?: readonly PositionBounds[]
  locate?: Locator
  periodTicks?: number
}

/** A node of the over-approximate reachability graph: a box of positions in one discrete state. */
export class BoundNode implements PositionBounds {
  readonly kind: NodeKind
  readonly x0: number
  readonly x1: number
  readonly y0: number
  readonly y1: number
  /** A target's cell, or the first cell of a run. Index rows by this integer: `y0` is a double. */
  readonly column: number
  readonly row: number
  readonly stateId: number
  readonly rule: NodeRule | null
  /** Distinguishes a rule's nodes that have the same cell and state. For a span on a shape that may be absent: 1 + its index. */
  readonly variant: number
  /** The air moves that every player in the node has spent, as `AirMoveTable` encodes them. */
  readonly spentAirMovesId: number
  /** For a wall: −1 if it is left of the player, and 1 if it is right. */
  readonly wallSide: number
  /** False for a start in mid-air. */
  readonly isGrounded: boolean
  /** For a span that is not level: its positions, which are a small part of the bounds. */
  readonly surface: readonly Segment[] | null
  /** For a node on a shape that moves: its positions over all time, which are a part of the bounds. */
  readonly parts: readonly PositionBounds[] | null
  readonly locate: Locator | null
  /** For a platform, the length of its loop. It is 0 for any other node. */
  readonly periodTicks: number
  /** Null until the node is expanded, and again after an edit nearby. */
  expansion: Expansion | null = null
  /** An edit has taken it out of the index. */
  isRemoved = false
  /** The last expansion that added an edge to it, so that each adds one at most. */
  lastEdgeStamp = -1

  constructor(definition: NodeDefinition) {
    this.kind = definition.kind
    this.x0 = definition.bounds.x0
    this.x1 = definition.bounds.x1
    this.y0 = definition.bounds.y0
    this.y1 = definition.bounds.y1
    this.column = definition.column
    this.row = definition.row
    this.stateId = definition.stateId ?? 0
    this.rule = definition.rule ?? null
    this.variant = definition.variant ?? 0
    this.spentAirMovesId = definition.spentAirMovesId ?? 0
    this.wallSide = definition.wallSide ?? 0
    this.isGrounded = definition.isGrounded ?? true
    this.surface = definition.surface ?? null
    this.parts = definition.parts ?? null
    this.locate = definition.locate ?? null
    this.periodTicks = definition.periodTicks ?? 0
  }

  /** It is the top of the moving shape whose index is `variant`. */
  get isPlatform(): boolean {
    return this.periodTicks > 0
  }

  /** A player can come to rest in it. */
  get isFloor(): boolean {
    return this.kind === 'span' || this.isPlatform
  }

  /** A copy that is in no index and has no expansion. */
  clone(): BoundNode {
    const copy = new BoundNode({ kind: this.kind, bounds: this, column: this.column, row: this.row })
    return Object.assign(copy, this, { expansion: null, isRemoved: false, lastEdgeStamp: -1 })
  }

  get isTarget(): boolean {
    return this.kind === 'foothold' || this.kind === 'coin' || this.kind === 'goal' || this.kind === 'item'
  }

  get entryBounds(): PositionBounds {
    return this.rule?.getEntryBounds?.(this) ?? this
  }

  get role(): NodeRole {
    if (this.rule) return this.rule.getRole(this)
    return this.kind === 'wall' || this.kind === 'fallBoundary' ? 'transit' : 'stop'
  }
}

/** Whether the edge from `source` to `target` needs a change of discrete state. */
export function changesState(source: BoundNode, target: BoundNode): boolean {
  return !target.isTarget && source.stateId !== target.stateId
}
