import type { ArtLayer, Sprite, Tileset } from '../../level/art'
import type { Point, Region } from '../../level/level'
import type { Waypoint } from '../../level/shapes'
import type { ReferenceResolver } from './references'
import type { ImportRole } from './roles'

export type MapProperties = Record<string, string | number | boolean>

/** A loop of offsets from a shape's position, in pixels. */
export interface MapPath {
  waypoints: Waypoint[]
}

/** A polygon, or a polyline if `closed` is false. */
export interface MapShape {
  points: Point[]
  closed: boolean
  oneWay?: boolean
  /** The file gives it as a rectangle, which may be rotated. */
  isRectangle?: boolean
  /** The engine moves it along this path. */
  path?: MapPath
}

/** How something may carry the player: `onContact` from its saved position, or by `moving` to where the player is. */
export type Transport = 'onContact' | 'moving'

/** How the engine moves something, or switches its collision. */
export interface MapMotion {
  reason: string
  /** Why the path is unknown, for the user. */
  cause?: string
  /** Contains every position of it that the file gives, in the coordinates of its shapes. */
  sweep: Region
  /**
   * `exact` if each shape that moves has a `path`, `known` if the file gives only the `sweep`, `unknown` if it gives only
   * the saved position, and `none` if it stays there.
   */
  path: 'exact' | 'known' | 'unknown' | 'none'
}

/** A tile type, a grid value or an object, with its metadata from the file. */
export interface MapElementType {
  /** Unique within its layer, and stable across saves. */
  id: string
  name: string
  /** Classes, tags and groups, the most specific first. */
  types: string[]
  properties: MapProperties
  /** Base name of its own image file, if it has one. */
  imageName?: string
  /**
   * In map coordinates for an object, and relative to the cell's top-left corner for a tile. May be empty for a tile.
   */
  shapes: MapShape[]
  /** Name of the collision layer of its shapes, if that layer may not block the player. */
  separateCollisionLayer?: string
  /** No sensor detects its `separateCollisionLayer`, so it has no effect on the player. */
  isUndetected?: boolean
  /** Pixels per second at which the engine carries a body that stands on it, if that motion is purely horizontal. */
  surfaceVelocityX?: number
  /** Set if the format determines the role. With `isUnreadable`, its size and behaviour are unknown. */
  knownRole?: { role: ImportRole; reason: string; isUnreadable?: boolean; transport?: Transport }
  motion?: MapMotion
  /** The format shows that nothing moves it, whatever its name implies. */
  isStill?: boolean
}

/** What a game's script requires before it ends the level. */
export interface GoalRequirement {
  /** `coins` and `score` have a `count`. A score need not count coins. */
  kind: 'allCoins' | 'coins' | 'score' | 'key' | 'other'
  count?: number
  /** The variable or group that the script tests. */
  subject: string
}

export interface MapObject extends MapElementType {
  box: Region
  /** The one-based line of its node, in a Godot scene. */
  sourceLine?: number
  /** Whether an art layer renders it. */
  isDrawn: boolean
  /** The sprites of the art layers that move and disappear with it. */
  sprites?: Sprite[]
  /** The points that its fields name, as positions of the centre of `box`. */
  waypoints?: Point[]
  /** The objects that its properties refer to, by the name of the property. */
  references?: { name: string; target: MapObject }[]
  /** Whether the game acts on contact with it. Undefined if the format does not show that. */
  hasBehaviour?: boolean
  /** The upward speed that the game gives a player who touches it, in pixels per second. */
  launchSpeed?: number
  /** Its script hurts a player who touches it from any side. */
  alwaysHurts?: boolean
  /** The engine gives it a body, which may block the player. */
  hasBody?: boolean
  /** Where the game puts a player who touches it. */
  destination?: Point
  /** The time for which its script waits after contact. */
  delaySeconds?: number
  /** Of an exit. */
  requirements?: GoalRequirement[]
}

/** Row-major `values`, with 0 for an empty cell. `x, y` is the top-left corner. */
export interface MapGrid extends Point {
  cellWidth: number
  cellHeight: number
  columns: number
  rows: number
  values: Uint32Array
}

interface LayerBase {
  name: string
  /** The one-based line of its node, in a Godot scene. */
  sourceLine?: number
  /** Its class, then the names of its ancestor groups, innermost first. */
  types: string[]
  properties: MapProperties
  /** It has its own scroll speed, so it cannot be terrain. */
  parallax?: boolean
}

export interface GridLayer extends LayerBase {
  /**
   * A `values` layer is data only, with no art. In a `physics` layer, the engine collides with exactly the tiles'
   * shapes.
   */
  kind: 'tiles' | 'values' | 'physics'
  grids: MapGrid[]
  getElementType(value: number): MapElementType
}

export interface ObjectLayer extends LayerBase {
  kind: 'objects'
  objects: MapObject[]
}

export type MapLayer = GridLayer | ObjectLayer

/** `mapLayerName` is set on a layer with parallax, and names the `MapLayer` that it draws. */
export type MapArtLayer = ArtLayer & { mapLayerName?: string }

/** Format-independent map, before role classification. Lengths are in map pixels, with y downward. */
export interface GameMap {
  name: string
  tileWidth: number
  tileHeight: number
  /** False if the format has no pixel sizes, so that `tileWidth` and `tileHeight` are nominal. */
  hasPixelSize: boolean
  bounds: Region
  /** The map has no edges of its own, so `bounds` grows to contain its objects. */
  isUnbounded?: boolean
  properties: MapProperties
  layers: MapLayer[]
  art: { background: string | null; tilesets: Tileset[]; layers: MapArtLayer[] }
  /** The art layers do not show the terrain. */
  artLacksTerrain?: boolean
  /** Room rectangles, if the map consists of rooms that may not fill `bounds`. */
  rooms?: (Region & { name: string })[]
  /** Set if the file has several levels: the selected `level` and the names of all `levels`. */
  levelSelection?: {
    level: string
    levels: string[]
    /** The levels that share no room with this one or each other. */
    disjointLevels: string[]
  }
  /** For each statement that ends the level, what it requires, if that is anything. */
  winRequirements?: GoalRequirement[][]
  notes: string[]
}

export type MapReader = (text: string, references: ReferenceResolver, level?: string) => Promise<GameMap> | GameMap
