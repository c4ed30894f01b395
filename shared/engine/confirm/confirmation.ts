import type { RouteJump } from '../../analysis/report/report'
import type { CellLattice } from '../../formats/map/lattice'
import type { Point } from '../../level/level'
import type { Simulation } from '../../physics/simulation'

/** A level as both Foothold and the engine know it. */
export interface GameLevel {
  /** Relative to the directory of project.godot. */
  scenePath: string
  simulation: Simulation
  /** The position of the level's cells in the scene. */
  lattice: CellLattice
  /** The node paths of the areas whose scripts can end the level. */
  exitPaths: readonly string[]
}

export interface LevelProofs {
  route: { inputs: Uint8Array; jumps: readonly RouteJump[] } | null
  coins: (Point & { inputs: Uint8Array })[]
}

/**
 * `missed`: the player landed elsewhere, fell, or touched a hazard of the level. `killed`: something that the level does
 * not have killed or moved the player. `blocked`: something stopped or pushed the player on the ground. `untouched`: the player
 * arrived, and the goal or coin did not detect it. `start`: the game starts the player elsewhere. `closed`: the player
 * reached a goal that has a `condition` or one of `exitPaths`, and the game did not end the level.
 */
export type FailureReason = 'missed' | 'killed' | 'blocked' | 'untouched' | 'start' | 'closed'

/** The first attempt at the part of a proof that did not hold. Points are positions of the feet, in cells. */
export interface ProofFailure {
  reason: FailureReason
  /** The tick of the proof's jump or dash press that failed. Undefined if the failure precedes the next press. */
  pressTick?: number
  /** The area that killed or pushed the player, if one is known. */
  nodePath?: string
  /** What a `closed` goal depends on. */
  condition?: string
  attemptCount: number
  /** Both paths have one point for each tick, and begin at the same point. */
  expectedPath: Point[]
  actualPath: Point[]
  /** Where `actualPath` leaves `expectedPath`, or else its end. */
  divergence: Point
}

/**
 * A jump has `failed` only if the game's player missed it undisturbed. It is `interrupted` if something that the level does
 * not have, such as an enemy, interfered, and `untested` beyond a failure.
 */
export interface JumpConfirmation extends RouteJump {
  /** The position of the feet at the press, in Foothold's route. */
  takeOff: Point
  status: 'confirmed' | 'failed' | 'interrupted' | 'untested'
}

export interface RouteConfirmation {
  isConfirmed: boolean
  /** Whether the game ended the level at the goal. If no script can end it there, the touch alone confirms the route. */
  hasExited: boolean
  jumps: JumpConfirmation[]
  /** The inputs that the game received in its last run, with every correction. */
  gameInputs: Uint8Array
  failure?: ProofFailure
}

export interface CoinConfirmation extends Point {
  isConfirmed: boolean
  failure?: ProofFailure
}

export interface LevelConfirmation {
  /** Null if the level has no proved route. */
  route: RouteConfirmation | null
  /** The coins that have a proof. */
  coins: CoinConfirmation[]
}
