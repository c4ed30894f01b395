import { checkLevelSize } from '../limits'
import type { Art, LayerView } from './art'
import type { Entity } from './entities'
import type { Shape } from './shapes'

/** In cells, with y downward. */
export interface Point {
  x: number
  y: number
}

export interface Region extends Point {
  width: number
  height: number
}

export const SIDES = ['left', 'right', 'top', 'bottom'] as const
export type Side = (typeof SIDES)[number]
export const EDGE_KINDS = ['wall', 'open', 'deadly', 'exit'] as const
export type EdgeKind = (typeof EDGE_KINDS)[number]
export type Edges = Record<Side, EdgeKind>
export const DEFAULT_EDGES: Readonly<Edges> = { left: 'wall', right: 'wall', top: 'open', bottom: 'open' }

/** A region that is intended to be unreachable. */
export interface Mark extends Region {
  note?: string
  /** The name of an ability, or the colour of a key, with which the region may be entered. */
  requires?: string
}

/** Begins the `type` of an `unrecognised` region that stands for a script, and so for no object. */
export const SCRIPT_TYPE_PREFIX = 'Script of '
/** The `type` of the `unrecognised` region that stands for a recording of the game that is out of date. */
export const STALE_RECORDING_TYPE = 'Stale recording'

export const UNMODELLED_KINDS = ['hazard', 'interior', 'unrecognised'] as const
export type UnmodelledKind = (typeof UNMODELLED_KINDS)[number]

/** An element of an imported map that Foothold does not model. It is drawn hatched while `treatedAs` is null. */
export interface UnmodelledRegion extends Region {
  type: string
  /** The approximation that the user chose for it, such as "steps" or "open", or null. */
  treatedAs: string | null
  /** It may move the player to any position, as a teleporter does. */
  far?: boolean
  /**
   * It moves, and the region is only its saved position. With `far`, it may fetch the player from anywhere. Otherwise
   * the verdicts leave it out elsewhere, and say so.
   */
  isPathUnknown?: boolean
  /**
   * Restricts what it may do. A `hazard` may kill or hurt, and neither blocks nor moves the player. An `interior` has no
   * effect on a player who is only flush with the region. Proofs pass through an `unrecognised` object, and nothing is
   * ruled out if the bound touches it.
   */
  kind?: UnmodelledKind
}

/** Whether the role of `region` is known, and `treatedAs` names a guessed value on which no negative verdict may rest. */
export const hasGuessedValue = ({ kind, treatedAs }: UnmodelledRegion): boolean =>
  kind === 'unrecognised' && treatedAs !== 'unrecognised'

/** Whether `region` is an object whose role is not known. */
export const lacksRole = (region: UnmodelledRegion): boolean =>
  region.kind === 'unrecognised' && !hasGuessedValue(region)

/** Inputs from the start that `check` replays, and their expected result. */
export interface SavedRun {
  name: string
  inputs: string
  outcome: 'playing' | 'dead' | 'won'
  /** The cell of the player's feet after the last tick. */
  end: Point
}

/** The external map file that a level is synchronised with. */
export interface MapLink {
  /** Relative to the level's own file. */
  path: string
  /** The level or world to use, if the file contains several. */
  level?: string
}

/** A parameter of a game's player that one level sets differently. `note` gives its source. */
export interface PlayerOverride {
  value: string | number | boolean
  grade: 'recovered' | 'inferred' | 'undecoded'
  note: string
}

export interface Level {
  name: string
  width: number
  height: number
  /** Indices into CELL_KINDS, row by row. */
  cells: Uint8Array
  /** The size of a collision cell in the level's own game, in pixels, where it is known. */
  cellSize: number | null
  /** The number of cells across one tile of the profile: 2 or 4 on a finer collision grid. The default is 1. */
  cellsPerTile?: number
  /** The id of a preset or of a project profile. */
  profile: string | null
  /** It was converted from a map for which no player was chosen. It has no effect once `profile` is set. */
  needsPlayer?: boolean
  /** By parameter name. They apply to a profile that was read from a game, unless `gameScene` is set. */
  playerOverrides?: Record<string, PlayerOverride>
  edges: Edges
  /** The settings of mechanics that differ from their defaults, by name. */
  settings: Record<string, number>
  entities: Entity[]
  shapes: Shape[]
  marks: Mark[]
  unmodelled: UnmodelledRegion[]
  runs: SavedRun[]
  art: Art
  views: { collision: LayerView; entities: LayerView }
  link: MapLink | null
  /** Its terrain was read from another tool's map. Never saved. */
  isImported?: boolean
  /** The Godot scene that it was read from, relative to project.godot. It may override the player. Never saved. */
  gameScene?: string
  /** Unrecognised top-level fields of the file. They are preserved on saving. */
  unknownFields: Record<string, unknown>
}

export function createLevel(width: number, height: number, fields: Partial<Level> = {}): Level {
  checkLevelSize(width, height)
  const createLayerView = (): LayerView => ({ visible: true, locked: false, opacity: 1 })
  return {
    name: '',
    width,
    height,
    cells: new Uint8Array(width * height),
    cellSize: null,
    profile: null,
    edges: { ...DEFAULT_EDGES },
    settings: {},
    entities: [],
    shapes: [],
    marks: [],
    unmodelled: [],
    runs: [],
    art: { pixelsPerCell: 16, background: null, tilesets: [], layers: [] },
    views: { collision: createLayerView(), entities: createLayerView() },
    link: null,
    unknownFields: {},
    ...fields,
  }
}

export function containsPoint(region: Region, x: number, y: number): boolean {
  return x >= region.x && x < region.x + region.width && y >= region.y && y < region.y + region.height
}

/** Whether `level` comes from another tool's map, and has no profile. */
export const lacksPlayer = (level: Pick<Level, 'profile' | 'isImported' | 'needsPlayer'>): boolean =>
  level.profile === null && (level.isImported === true || level.needsPlayer === true)
