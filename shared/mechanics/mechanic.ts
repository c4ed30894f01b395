import type { CellId } from '../level/cells'
import type { Region } from '../level/level'
import type { Obstacle } from '../physics/obstacle-index'
import type { NumberParameter } from '../physics/parameters'
import type { Player } from '../physics/player'
import type { Simulation } from '../physics/simulation'
import type { SimulatedMechanic } from '../physics/simulation-rule'
import type { BoundContext, BoundRule } from '../state-space/bound-rule'
import type { StateDimension } from '../state-space/state-table'

/** How a part of a level changes with time. */
export interface Cycles {
  /** Of the shapes that loop, in ticks. */
  periods: number[]
  /** Until all that a player has disturbed is back as it was. */
  recoveryTicks: number
}

export interface TimingHints {
  /** A hash of the phases of the mechanic's shapes near `player`, in steps of `quantumTicks`. */
  getPhaseKey(player: Player, quantumTicks: number): number
  /** Adds its shapes within `region` to `cycles`. */
  addCycles(player: Player, region: Region, cycles: Cycles): void
}

/** Heuristics for the search. No verdict depends on them. */
export interface SearchHints {
  /** Cells that a route is unlikely to cross. */
  avoidedFlags?: number
  /** One-way cells through which the player can also descend. */
  descendableFlags?: number
  /** It can bring a falling player back up without a press of jump. */
  liftsPlayer?: boolean
  /** For a mechanic whose shapes change with time. */
  createTiming?(simulation: Simulation): TimingHints
  /** Further button masks to try from a state. */
  getButtons?(player: Player, simulation: Simulation): readonly number[]
}

/** How a player removes a shape for good, which can leave a level that cannot be won. */
export interface ShapeConsumption {
  isConsumable(this: void, obstacle: Obstacle): boolean
  isIntact(obstacle: Obstacle, player: Player, tickRate: number): boolean
  remove(obstacle: Obstacle, player: Player): void
}

/** A kind of thing in a level: its exact rule, `simulate`, beside its over-approximation, `bound`. */
export interface Mechanic extends SimulatedMechanic {
  id: string
  /** Its cell kinds. The soundness tests draw random instances of them. */
  cells: readonly CellId[]
  /** Numbers that a level may set, by name. The file's schema, the inspector and the soundness tests read them. */
  settings?: Readonly<Record<string, NumberParameter>>
  /** The discrete state that the bound tracks for it. */
  stateDimension?: StateDimension
  /** Those of `flags` that kill every player whose hurtbox overlaps them. */
  deadlyFlags?: number
  /** Those of `flags` that a player uses up, which `Player.taken` records. */
  consumableFlags?: number
  shapeConsumption?: ShapeConsumption
  /** Its floors that are present for `player`, and that nothing but a landing can remove. */
  listIntactFloors?(simulation: Simulation, player: Player): Obstacle[]
  /** The highest horizontal speed of a platform that it moves, in the unit of `vx`. */
  getPlatformSpeed?(simulation: Simulation): number
  /** It sets `TickInput.isSubmerged`. */
  submerges?: boolean
  /** It never moves the player sideways or changes `vx`, so `Envelope.runUp` holds in its cells. */
  preservesRunUp?: boolean
  bound(context: BoundContext): BoundRule
  search?: SearchHints
}

export const defineMechanic = (mechanic: Mechanic): Mechanic => mechanic

/** A level's value for one of `settings`, or else its default. */
export function getSetting<Name extends string>(
  { world }: Simulation,
  settings: Readonly<Record<Name, NumberParameter>>,
  name: Name,
): number {
  return world.settings[name] ?? settings[name].default
}
