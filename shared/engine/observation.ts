import type { AddedNode, ShapeGeometry } from '../formats/godot/recording/recording-file'
import type { Point } from '../level/level'

/** How long a level may stay paused or take to add its player, in game time. Longer than a usual cutscene. */
export const PLAYER_WAIT_SECONDS = 90

/** The unit of `NodeTrack.moves`. */
export const POSITION_UNITS_PER_PIXEL = 1000

/** Tick 0 is the state before the first tick in which the tree is not paused. */
export interface ObservationRequest {
  scenePath: string
  tickCount: number
  /** The tick by which the scene has been built. */
  settleTick: number
  /** The player is awaited and sampled for this many ticks. The visits follow. */
  startTickCount: number
  /** Whether the player runs during `startTickCount`. Apart from that and the visits, it is out of the physics. */
  isPlayerActive: boolean
  /** The collision shapes on which the player is placed in turn, each for `visitTickCount` ticks. */
  visits: string[]
  visitTickCount: number
  /** Whether every VisibleOnScreenNotifier2D is on screen, wherever the camera is. */
  isAllOnScreen?: boolean
}

/** Everything about a collision shape or a tile layer apart from its position. The pose is global. */
export interface NodeState {
  tick: number
  isDisabled: boolean
  rotation: number
  scale: [number, number]
  skew: number
  isOneWay?: boolean
  collisionLayer?: number
  geometry?: ShapeGeometry
  /** For each layer of a tile node, its cell bytes in base64. */
  cells?: string[]
}

export interface NodeTrack {
  nodePath: string
  /** The class of the shape's parent, or of the tile node. */
  bodyClass: string
  /** The tick, x and y of each change of its global position. */
  moves: number[]
  /** Its first few changes. */
  states: NodeState[]
  removalTick?: number
}

export interface ObservedNode extends AddedNode {
  /** The scenes that its tile set instantiates as tiles. */
  sceneTiles?: string[]
}

export interface Observation {
  /** Less than requested if the game left or paused the scene. */
  tickCount: number
  tracks: NodeTrack[]
  /** Every node under the scene's root at `settleTick`, in tree order, and then a later player with its ancestors. */
  nodes: ObservedNode[]
  playerPath?: string
  /** The tick on which the level's own player appeared. */
  playerTick?: number
  /** From `playerTick` on. */
  playerStates: { position: Point; velocity: Point }[]
  /** For each visit, the ticks in which the player stood on the shape's body. */
  standingTickCounts: number[]
  /** The last visit that began, or -1. */
  lastVisitIndex: number
}
