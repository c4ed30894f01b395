import type { Collider } from './collider'
import type { Envelope } from './envelope'
import type { Hurtbox } from './hurtbox'
import type { TuningMetadata } from './tuning-metadata'
import type { ParameterDeclarations, ParameterValue, ParameterValues, DeclaredValues } from './parameters'
import type { Player, StateField } from './player'
import type { CornerRadii } from './rounded-corners'
import type { UphillSpeed } from './slope-speed'

/** The properties of a model that model-independent code reads. Lengths are in the profile's unit. */
export interface MotionTraits {
  width: number
  height: number
  bigHeight: number
  /** Factors that convert a displacement per tick to the model's `vx` and `vy`. */
  vxPerStep: number
  vyPerStep: number
  /** Converts a timer from the profile's own tick rate to the simulation's. */
  scaleTicks(ticks: number): number
  cornerCorrection: number
  canDropThrough: boolean
  /** Null if hazards test the body's box. */
  hurtbox: Hurtbox | null
  /** Null if the body is a box. */
  cornerRadii: CornerRadii | null
  uphillSpeed: UphillSpeed
  /** How many of each air move there are between landings. A dash can be aimed up or down if `buttons` has UP. */
  airJumpCount: number
  dashCount: number
  /** What the model does while `TickInput.isSubmerged`. */
  fluid: 'swims' | 'slows' | 'ignores'
  /** The buttons that the model reads. */
  buttons: number
  /** Whether holding jump affects the trajectory. */
  hasVariableJump: boolean
}

/** A model's velocity update, fixed to one profile and tick rate. */
export interface MotionController {
  readonly traits: MotionTraits
  /** The displacement that the last `updateVelocity` requested. */
  dx: number
  dy: number
  /** Its fields of `Player`, from `declareState`. */
  readonly stateFields: readonly StateField[]
  createPlayer(): Player
  /** Updates the velocity and sets `dx` and `dy`. `pressed` holds the buttons that went down on this tick. */
  updateVelocity(player: Player, buttons: number, pressed: number, collider: Collider, isSubmerged: boolean): void
  /**
   * Called after the move. A wall or a floor has already zeroed its velocity component; the model handles a ceiling.
   */
  onCollisionResolved(player: Player, hitWall: boolean, hitCeiling: boolean): void
  /** Called after a mechanic sets the velocity. Ends any jump or dash, and refills the air moves. */
  interruptMoves(player: Player): void
  /** Called after a move that has left a moving platform, whose velocity is `vx`, `vy`. */
  leavePlatform?(player: Player, vx: number, vy: number): void
  /** The model-specific state, as `simulate` prints it. */
  describeState(player: Player): Record<string, ParameterValue>
  /** `platformSpeed` is the highest horizontal speed of a platform, in the unit of `vx`. */
  createEnvelope(hasFluid: boolean, platformSpeed?: number): Envelope
}

export interface ProfileScale {
  /** The symbol of the unit of length. */
  unit: string
  /** The profile's own tile size. */
  tile: number
  /** Whether a level's `cellSize` overrides `tile`. */
  isInPixels: boolean
  tickRate: number
}

/** A move that a profile may lack. Enabling it, or raising its count, takes nothing away from the model's `Envelope`. */
export interface OptionalMove {
  /** They affect nothing else. */
  parameters: readonly string[]
  /** The one of `parameters` that says how often it can be made between refills. */
  count?: string
  isEnabled(values: ParameterValues): boolean
}

export interface MovementModel<Declared extends ParameterDeclarations = ParameterDeclarations> {
  label: string
  parameters: Declared
  tuning: TuningMetadata
  optionalMoves?: readonly OptionalMove[]
  getScale(values: DeclaredValues<Declared>): ProfileScale
  createMotion(values: DeclaredValues<Declared>, tickRate: number): MotionController
  /** Returns the values that must be set before `changes`, for `changes` to take effect. */
  getImpliedChanges?(values: DeclaredValues<Declared>, changes: ParameterValues): ParameterValues
}

/** Type-checks `definition` against its own parameters, and erases their names so that all models share one type. */
export const defineModel = <Declared extends ParameterDeclarations>(
  definition: MovementModel<Declared>,
): MovementModel => definition as unknown as MovementModel

/** Moves `value` toward `target` by at most `maxDelta`. */
export const moveToward = (value: number, target: number, maxDelta: number): number =>
  value < target ? Math.min(target, value + maxDelta) : Math.max(target, value - maxDelta)
