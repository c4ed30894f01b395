import type { Obstacle } from '../physics/obstacle-index'
import type { Player } from '../physics/player'
import type { Simulation } from '../physics/simulation'
import type { BoundAssumptions } from './bound-assumptions'
import type { BoundNode } from './bound-node'
import type { BoxModeTable } from './box-mode-table'
import type { CellFlagIndex, Intervals } from './cell-flag-index'
import type { ExpansionRecorder } from './expansion-recorder'
import type { HurtboxBounds } from './hurtbox-bounds'
import type { NodeIndex } from './node-index'
import type { PositionBounds } from './position-bounds'
import type { ShapeIndex } from './shape-index'
import type { BoxMode, StateBox, StateBoxSet } from './state-box'
import type { StateTable } from './state-table'
import type { TrajectoryStep } from './trajectory-bound'
import type { TrajectoryBounds } from './trajectory-bounds'

/** What a mechanic's bound rule works with. `cells.world` follows edits, and `simulation.world` does not. */
export interface BoundContext {
  readonly simulation: Simulation
  readonly cells: CellFlagIndex
  readonly shapes: ShapeIndex
  readonly hurtbox: HurtboxBounds
  readonly nodes: NodeIndex
  readonly states: StateTable
  readonly modes: BoxModeTable
  readonly trajectories: TrajectoryBounds
  readonly recorder: ExpansionRecorder
  /** The sum of every rule's `getCarryDistance`. */
  getCarryDistance(node: BoundNode): number
  /** Null if the bound is to hold in every item state. */
  readonly assumptions: BoundAssumptions | null
}

/** A `possible` obstacle may support and may block. A `certain` one must block, and no player is ever inside it. */
export type Presence = 'absent' | 'possible' | 'certain'

/** It may push a player anywhere within `region`, and if it is sloped also raise one. */
export interface Displacer {
  readonly region: PositionBounds
  readonly isSloped: boolean
  /** How much higher a push can end, on a slope nearby. */
  readonly maxClimb: number
}

export type BoxVisitor = (bounds: PositionBounds, mode: BoxMode) => void

/** A box of positions at the end of a tick, on its way through the rules. */
export interface BoxContact {
  readonly box: StateBox
  /** The positions of `box` that are still in its state and in play. A rule replaces it to remove some. */
  intervals: Intervals
  /** A superset of the flags that `box` overlaps. */
  readonly flags: number
  readonly isGrounded: boolean
  /** The box results from `changeState` on this tick, and not directly from a move. */
  readonly hasChangedState: boolean
  /** Visits each cell with one of `mask` that the body overlaps in `intervals`. */
  forEachCell(mask: number, visit: (x: number, y: number) => void): void
  /** The same, including the cells that the feet may be flush with. */
  forEachCellOrFloor(mask: number, visit: (x: number, y: number) => void): void
  /** Also resolves `intervals` of this box in the state `stateId`. */
  changeState(stateId: number, intervals: Intervals): void
}

/**
 * A mechanic's over-approximation of its `SimulationRule`. It is sound if it adds an edge or a state for everything
 * that the exact rule *may* do to a position in a box, and removes only positions to which it *must* do something.
 */
export interface BoundRule {
  /** The flags for which `onContact` and `onAirborne` are called. The default is the mechanic's `flags`. */
  contactFlags?: number
  /** Flags for which `onContact` is also called when the feet are flush with the top of the cell. */
  floorFlags?: number
  /** How many cells away from a position the rule may read a cell. */
  dependencyMargin?: number
  /** Returns the flags that the bound sees in a cell. */
  maskFlags?(flags: number, x: number, y: number): number
  /** For an obstacle that is not static, or null if the mechanic does not act on it. The least certain answer applies. */
  getPresence?(obstacle: Obstacle, stateId: number): Presence | null
  /** Called before `box` makes `step`. It visits the positions to which the mechanic may first push it. They make the step too. */
  displace?(box: StateBox, step: TrajectoryStep, visit: BoxVisitor): void
  /** For the flood fill, which has no steps: what may displace a position of `box`. */
  listDisplacers?(box: StateBox): readonly Displacer[]
  /** Called when `box` makes `step`, for what it may meet on the way. */
  onMove?(box: StateBox, step: TrajectoryStep, stopAtCeiling: BoxVisitor): void
  /** The mechanic's node that a real player stands in, if there is one. */
  findFloor?(player: Player, stateId: number): BoundNode | null
  /** The flags of the shapes that kill in this state, besides `Mechanic.deadlyFlags`. */
  getDeadlyFlags?(stateId: number): number
  /** Called for a box that may overlap a cell or a shape with one of `contactFlags`. */
  onContact?(contact: BoxContact): void
  /** Called after every `onContact`, for a box that touched a mechanic's cell or whose state is transient. */
  afterContact?(contact: BoxContact): void
  /** Called for a surviving, airborne box that may do so. Returns true if it has passed it on to `output`. */
  onAirborne?(box: StateBox, output: StateBoxSet): boolean
  /** Returns the `intervals` of a box on a floor in which a player may stay in its state. */
  restrictSpan?(intervals: Intervals, box: StateBox): Intervals
  /** True if no player can stand in the foothold `x, y`, whatever the state. */
  excludesFoothold?(x: number, y: number): boolean
  /** The node that stands for a jump from a cell that may be a wall, if the mechanic has one for it. */
  getWallNode?(x: number, y: number, stateId: number): BoundNode | null
  /** How far, in cells, the mechanic may move a player in `node` sideways before the model's own move. */
  getCarryDistance?(node: BoundNode): number
}
