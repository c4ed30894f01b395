import type { Point } from '../level/level'
import type { Obstacle } from './obstacle-index'
import type { ParameterValue } from './parameters'
import type { Player, StateField } from './player'
import type { Profile } from './profile'
import type { Simulation } from './simulation'
import type { World } from './world'

/** The inputs of the tick that is being simulated. */
export interface TickInput {
  buttons: number
  /** The buttons that went down on this tick. */
  pressed: number
  /** Set by a rule before the move. The model then applies its rules for a fluid. */
  isSubmerged: boolean
}

/** A mechanic's exact behaviour in one simulation. The hooks are listed in the order in which a tick calls them. */
export interface SimulationRule {
  /** Called when a player is put at rest, at a start or otherwise outside a move. */
  onPlaced?(player: Player): void
  /** Returns true if it has moved the player. The model and all later hooks before `afterMove` are then skipped. */
  onTickStart?(player: Player, input: TickInput): boolean
  beforeMove?(player: Player, input: TickInput): void
  /** Follows the model's velocity update, and may change the velocity and `move`. */
  adjustMove?(player: Player, move: { dx: number; dy: number }): void
  /** Called for a living player. `dy` is the vertical move of the whole tick so far. */
  afterMove?(player: Player, dy: number): void
  /** Called if a living player ends the move overlapping the mechanic's cells. `flags` has all that it overlaps. */
  onContact?(player: Player, flags: number, isDescending: boolean): void
  /** Returns true if it has changed the player's box, whose contacts are then resolved again. */
  afterContact?(player: Player): boolean
  /** Whether `onTickStart` goes on moving the player until a button ends that. */
  isControlling?(player: Player): boolean
  /** Whether the mechanic holds the player up, so that a jump is possible without a floor. */
  isSupporting?(player: Player): boolean
  /** The profile that moves `player`, if the mechanic replaces it. Equal states should give the same object. */
  getProfile?(player: Player): Profile
  /** Returns false if the mechanic has removed `obstacle`, which is not static. */
  isPresent?(obstacle: Obstacle, player: Player): boolean
  /** How far the mechanic has moved `obstacle`, in cells. Null if it does not move it. */
  getOffset?(obstacle: Obstacle, player: Player): Point | null
}

/** The part of a mechanic that the physics uses. */
export interface SimulatedMechanic {
  /** The cell flags that it acts on. It is inactive, and costs nothing, in a world that has none of them. */
  flags: number
  /** Makes it active in a world that has none of `flags`, such as one with a component on a shape. */
  isUsedIn?(world: World): boolean
  /** Those of `flags` that test the hurtbox instead of the body. */
  hurtboxFlags?: number
  /** Its fields of `Player`, from `declareState`. */
  stateFields?: readonly StateField[]
  simulate?(simulation: Simulation): SimulationRule
  /** Its state as `simulate` prints it. */
  describe?(player: Player): Record<string, ParameterValue>
  /** Clears the state that only its hooks would end, when a player is carried over to a world where it is inactive. */
  deactivate?(player: Player): void
  /** A sentence for the user if the profile limits what the mechanic does, and otherwise null. */
  getCaveat?(simulation: Simulation): string | null
  /** The profile's parameters that the mechanic reads in `world`. */
  listUsedParameters?(world: World): string[]
}
