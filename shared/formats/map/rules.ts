import { dequal } from 'dequal/lite'
import { dirname } from 'pathe'
import type { Edges, Point } from '../../level/level'
import type { ShapeComponents } from '../../level/shapes'
import type { ImportRole } from './roles'

/** The motion that the user drew for an element whose path the map does not give, in tiles. */
export type DrawnPath = Required<Pick<ShapeComponents, 'path'>> & Pick<ShapeComponents, 'offsetSeconds' | 'pathTrigger'>

/** The terrain around a marker when it was placed, by which it is found again in a resized map. */
export interface MarkerAnchor {
  /** The marker's `x` and `y` then. The anchor does not apply to another position. */
  position: number[]
  /** The map's width and height then, in pixels. */
  mapSize: number[]
  /** Space-separated `key,x,y` of the nearest terrain corners, in cells from the marker. */
  corners: string
}

/** In map tiles. */
export interface PlacedMarker extends Point {
  anchor?: MarkerAnchor
}

export const WIN_CONDITIONS = ['goal', 'allCoins'] as const

/** The user's overrides for the import of one map. rules-schema.ts validates them. */
export interface MapRules {
  /** By rule key, such as `layer:Ground`, `tile:Ground/terrain/12`, `object:door`, `value:Collisions/2` or `char:X`. */
  roles?: Record<string, ImportRole>
  /** What `foothold init` wrote in `roles`. A role that still equals its entry here is a guess, and not a rule. */
  guessedRoles?: Record<string, ImportRole>
  /** In-game size of one map tile, in pixels. Null uses the profile's. */
  tileSize?: number | null
  profile?: string
  /** The level or world to open, in a file that contains several. */
  level?: string
  /** Manual start and goal positions, in map tiles, by level name (`''` in a single-level file). */
  places?: Record<string, { start?: PlacedMarker; goal?: PlacedMarker }>
  edges?: Partial<Edges>
  /** With `allCoins`, each goal needs every coin. In a map without a goal, the last coin wins. */
  win?: (typeof WIN_CONDITIONS)[number]
  /** By `Shape.sourceId`. */
  paths?: Record<string, DrawnPath>
  /** Replacement paths by referenced path, both relative to the map. */
  relinked?: Record<string, string>
}

/** A project's rules, by the project-relative path of a map or a directory (`.` is the project directory). */
export type ImportRules = Record<string, MapRules>

export function omitGuessedRoles({ guessedRoles, ...rules }: MapRules): MapRules {
  if (!guessedRoles) return rules
  const roles = Object.entries(rules.roles ?? {}).filter(([key, role]) => guessedRoles[key] !== role)
  return { ...rules, roles: Object.fromEntries(roles) }
}

/** Merges the rules for the project-relative `path` over those of its ancestor directories. */
export function resolveMapRules(rules: ImportRules | undefined, path: string): MapRules {
  const pathSegments = path.split('/')
  const keys = ['.', ...pathSegments.map((_, depth) => pathSegments.slice(0, depth + 1).join('/'))]
  return keys
    .flatMap((key) => (rules && Object.hasOwn(rules, key) ? [omitGuessedRoles(rules[key])] : []))
    .reduce<MapRules>(
      (inherited, overriding) => ({
        ...inherited,
        ...overriding,
        roles: { ...inherited.roles, ...overriding.roles },
        ...(overriding.edges && { edges: { ...inherited.edges, ...overriding.edges } }),
      }),
      {},
    )
}

/** Returns the merged rules of the ancestor directories of `path`. */
export const getInheritedRules = (rules: ImportRules, path: string): MapRules => resolveMapRules(rules, dirname(path))

/**
 * Returns `importRules` with `mapRules` stored for `path`, omitting inherited values. With `sharesWithDirectory`,
 * `roles`, `tileSize` and `profile` are stored for the map's directory.
 */
export function storeMapRules(
  importRules: ImportRules,
  path: string,
  mapRules: MapRules,
  { sharesWithDirectory = false } = {},
): ImportRules {
  const updatedRules = { ...importRules }
  const storeEntry = (key: string, rules: MapRules) => {
    const inherited = key === '.' ? {} : getInheritedRules(updatedRules, key)
    const getDifferingEntries = (values: object = {}, defaults: object = {}) =>
      Object.entries(values).filter(
        ([name, value]) => !dequal(value, (defaults as Record<string, unknown>)[name]) && value !== undefined,
      )
    const roles = getDifferingEntries(rules.roles, inherited.roles)
    const entries = getDifferingEntries(
      { ...rules, roles: roles.length ? Object.fromEntries(roles) : undefined },
      inherited,
    )
    if (entries.length) updatedRules[key] = Object.fromEntries(entries)
    else delete updatedRules[key]
  }
  const { roles, tileSize, profile } = mapRules
  if (sharesWithDirectory) storeEntry(dirname(path), { ...updatedRules[dirname(path)], roles, tileSize, profile })
  storeEntry(path, mapRules)
  return updatedRules
}
