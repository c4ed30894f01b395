/**
 * A running game engine, as measuring, recording and confirming see it. Positions are the engine's global pixels, with y
 * downward, and velocities are in pixels per second. Scene paths are relative to the directory of project.godot. Node
 * paths are relative to the opened scene's root, which is ".". A node outside that scene has an absolute path.
 */
import { DASH, DOWN, JUMP, LEFT, RIGHT, RUN, UP } from '../physics/buttons'
import type { Observation, ObservationRequest } from './observation'

export interface Vector {
  x: number
  y: number
}

/** `x` and `y` are the top left corner. */
export interface Box extends Vector {
  width: number
  height: number
}

export const GAME_BUTTONS = ['left', 'right', 'up', 'down', 'jump', 'run', 'dash'] as const
export type GameButton = (typeof GAME_BUTTONS)[number]
export const BUTTON_MASKS: Readonly<Record<GameButton, number>> = {
  left: LEFT,
  right: RIGHT,
  up: UP,
  down: DOWN,
  jump: JUMP,
  run: RUN,
  dash: DASH,
}
/** For each button, an input action of the project, or a key constant such as `KEY_SPACE`. Others are not pressed. */
export type InputActions = Partial<Record<GameButton, string>>

export interface EngineInfo {
  /** Such as "4.6.3". */
  version: string
  /** Physics ticks per second. */
  tickRate: number
}

export interface PlayerSample {
  /** The bounding box of the body's enabled collision shapes. */
  box: Box
  /** The body's `velocity` property. Scripts may scale it, so prefer differences of `box`. */
  velocity: Vector
  isOnFloor: boolean
  isOnWall: boolean
  isOnCeiling: boolean
}

export type GameEvent =
  /** The player was freed or left the tree. If the game adds another player, the session follows that one. */
  | { kind: 'playerFreed' }
  /** The player moved further than its velocity explains, as in a respawn or a teleport. */
  | { kind: 'playerMoved' }
  /** The game replaced the scene. `scenePath` is the new scene, or "" if the game quit. */
  | { kind: 'sceneChanged'; scenePath: string }
  | { kind: 'sceneReloaded' }
  | { kind: 'paused' | 'resumed' }
  /** A script emitted a signal, or showed a Control, whose name or text says that the level is won. */
  | { kind: 'winAnnounced' }
  /** The player ran into a CharacterBody2D or a RigidBody2D. */
  | { kind: 'bodyTouched'; nodePath: string }
  /** The player began to overlap an Area2D, which the engine reports a tick late, or an Area2D was freed. `box` bounds the area's shapes. */
  | { kind: 'areaTouched' | 'areaFreed'; nodePath: string; box: Box }

/** The state after one tick. Once the player is freed, the last known values repeat. */
export interface TickSample extends PlayerSample {
  events: GameEvent[]
}

export interface OpenedScene {
  /** The state at `elapsedTickCount`. */
  player: PlayerSample
  playerPath: string
  /** The class of the body's first collision shape, such as "CapsuleShape2D". */
  shapeClass: string
  /** The ticks that ran before the player was found and the tree was unpaused. Usually 0. */
  elapsedTickCount: number
}

export interface TerrainRequest {
  /** Static rectangles that block the player. */
  solids: Box[]
  /** Further solids, as convex polygons. */
  polygons?: Vector[][]
  /** The player's own scene, or a level, whose tiles and other collision objects are then disabled. */
  scenePath: string
  /** The bottom centre of the player's box. */
  feet: Vector
}

export interface LevelOptions {
  /** If the level has no player of its own, the game's player scene is added with its feet here. */
  fallbackFeet?: Vector
}

export interface StepOptions {
  /** Ends after the first tick that goes from the air to a floor. */
  stopOnLanding?: boolean
}

export interface ShapeSample {
  /** The path of the CollisionShape2D or CollisionPolygon2D. */
  nodePath: string
  shapeClass: string
  /** The outline in global coordinates. A round shape gives the corners of its bounding rectangle. */
  points: Vector[]
  isDisabled: boolean
  isOneWay: boolean
}

/** A CollisionObject2D that is not part of the player. */
export interface BodySample {
  nodePath: string
  /** The engine class, such as "AnimatableBody2D" or "Area2D". */
  className: string
  position: Vector
  rotation: number
  collisionLayer: number
  collisionMask: number
  shapes: ShapeSample[]
}

/**
 * Await each call before the next. A call rejects with an `InputError` for the user if the engine crashes or times out,
 * or no player appears, and with the abort reason if the run is cancelled.
 */
export interface GameSession {
  readonly engine: EngineInfo
  /** The guessed actions with `configuredActions` applied, until `setActions` replaces them. */
  readonly actions: InputActions
  /** The user's corrections, from foothold.json. "" turns a button off. */
  readonly configuredActions: InputActions
  /** Every action and key constant that the game may read, the likeliest first. */
  readonly actionNames: readonly string[]
  /** The scene in which the player is as most levels configure it. Null if the files show no player. */
  readonly playerScenePath: string | null
  /** The distinct script errors that the game has printed so far. */
  readonly scriptErrors: readonly string[]

  /** Opens the scene afresh, with fresh autoloads and no button held, and finds its player. */
  openLevel(scenePath: string, options?: LevelOptions): Promise<OpenedScene>
  /** Like `openLevel`, with the player alone on `solids`. Consecutive calls share the autoloads, and so are fast. */
  openTerrain(request: TerrainRequest): Promise<OpenedScene>
  /** Releases every button, and maps the buttons to `actions` from then on. */
  setActions(actions: InputActions): Promise<void>
  /** Moves the bottom centre of the player's box to `feet`, without a tick. `velocity` defaults to zero. */
  placePlayer(feet: Vector, velocity?: Vector): Promise<PlayerSample>
  /**
   * Runs one tick for each mask of `shared/physics/buttons`. Sample `i` is the state after the tick in which the game's
   * scripts saw `inputs[i]`, as with `Simulation.step`. Buttons stay held between calls, and no time passes between
   * them. The result ends early after `playerFreed`, `sceneChanged` or `sceneReloaded`.
   */
  step(inputs: ArrayLike<number>, options?: StepOptions): Promise<TickSample[]>
  sampleBodies(): Promise<BodySample[]>
  /** Opens a level afresh, and logs how its collision shapes and tile layers change. The level needs no player. */
  observeLevel(request: ObservationRequest): Promise<Observation>
}

export interface JobProgress {
  message: string
  /** From 0 to 1, if it is known. */
  fraction?: number
}

export type ProgressListener = (progress: JobProgress) => void
