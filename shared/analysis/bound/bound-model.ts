import { listActiveMechanics } from '../../mechanics'
import type { Mechanic } from '../../mechanics/mechanic'
import type { Simulation } from '../../physics/simulation'
import type { World } from '../../physics/world'
import type { BoundAssumptions } from '../../state-space/bound-assumptions'
import type { BoundNode } from '../../state-space/bound-node'
import type { BoundContext, BoundRule } from '../../state-space/bound-rule'
import { BoxModeTable } from '../../state-space/box-mode-table'
import { CellFlagIndex } from '../../state-space/cell-flag-index'
import { forEachClearBox } from '../../state-space/clear-boxes'
import { ExpansionRecorder } from '../../state-space/expansion-recorder'
import { HurtboxBounds } from '../../state-space/hurtbox-bounds'
import { NodeIndex } from '../../state-space/node-index'
import type { PositionBounds } from '../../state-space/position-bounds'
import { ShapeIndex } from '../../state-space/shape-index'
import type { BoxMode, StateBox } from '../../state-space/state-box'
import { convertToCells, StateTable } from '../../state-space/state-table'
import { TrajectoryBounds } from '../../state-space/trajectory-bounds'

/** One profile and the active mechanics of one world, in the form that the propagators use. */
export class BoundModel implements BoundContext {
  readonly mechanics: readonly Mechanic[]
  readonly cells: CellFlagIndex
  readonly shapes: ShapeIndex
  readonly hurtbox: HurtboxBounds
  readonly states: StateTable
  readonly modes: BoxModeTable
  readonly trajectories: TrajectoryBounds
  readonly nodes: NodeIndex
  readonly recorder: ExpansionRecorder
  /** One for each of `mechanics`. */
  readonly rules: readonly BoundRule[]

  constructor(
    readonly simulation: Simulation,
    readonly assumptions: BoundAssumptions | null = null,
  ) {
    const { world, traits, tile, motion } = simulation
    const mechanics = (this.mechanics = listActiveMechanics(world))
    const dimensions = mechanics.flatMap(({ stateDimension }) => stateDimension ?? [])
    const cells = (this.cells = new CellFlagIndex(world, convertToCells(traits.width, tile)))
    const states = (this.states = new StateTable(dimensions, traits, tile))
    this.hurtbox = new HurtboxBounds(simulation, cells)
    const platformSpeed = Math.max(0, ...mechanics.map((mechanic) => mechanic.getPlatformSpeed?.(simulation) ?? 0))
    this.trajectories = new TrajectoryBounds(
      motion.createEnvelope(
        mechanics.some(({ submerges }) => submerges),
        platformSpeed,
      ),
      tile,
      assumptions?.inheritedDx,
    )
    const modes = (this.modes = new BoxModeTable(states, this.trajectories.airMoves.idCount))
    const deadlyFlags = this.combineFlags((mechanic) => mechanic.deadlyFlags)
    const shapes = (this.shapes = new ShapeIndex({ simulation, cells, hurtbox: this.hurtbox, states, deadlyFlags }))
    this.nodes = new NodeIndex({
      cells,
      shapes,
      states,
      modes,
      tile,
      wallReach: this.trajectories.wallReach,
      deadlyFlags,
    })
    this.recorder = new ExpansionRecorder(this.nodes)
    this.rules = this.nodes.rules = mechanics.map((mechanic) => mechanic.bound(this))
    this.setWorld(world)
  }

  setWorld(world: World): void {
    this.cells.reset(world, this.rules)
    this.shapes.reset(this.rules)
  }

  /** The OR of `select` over the active mechanics. */
  combineFlags(select: (mechanic: Mechanic, index: number) => number | undefined): number {
    return this.mechanics.reduce((flags, mechanic, index) => flags | (select(mechanic, index) ?? 0), 0)
  }

  getNodeMode({ stateId, spentAirMovesId }: BoundNode, isMuted = false): BoxMode {
    return this.modes.getMode({ stateId, spentAirMovesId, direction: 0, isMuted })
  }

  /** How far the mechanics may move a player in `node` sideways before the model's own move. */
  getCarryDistance(node: BoundNode): number {
    return this.rules.reduce((distance, rule) => distance + (rule.getCarryDistance?.(node) ?? 0), 0)
  }

  /** Splits `bounds` into boxes that each overlap fixed rows, and visits those that are clear of walls. */
  forEachClearBox(bounds: PositionBounds, mode: BoxMode, visit: (box: StateBox) => void): void {
    forEachClearBox(this.cells, bounds, mode, visit)
  }
}
