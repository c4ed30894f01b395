import type { EntityType } from '../level/entity-types'
import type { Level, MapLink } from '../level/level'
import type { Room } from '../level/rooms'
import type { FileSource } from './common/source'
import type { GuessedMap } from './map/to-level/build-level'
import type { CellLattice } from './map/lattice'
import type { MapRules } from './map/rules'

export interface ReadOptions {
  /** Name of the level or world, in a file that contains several. */
  level?: string
  /** For a linked level file, overrides the file's `link`. */
  link?: MapLink
  /** Import rules, from `resolveMapRules`. A linked level needs the function form, which receives its map's path. */
  rules?: MapRules | ((path: string) => MapRules)
  /** The project's types. Each entity gets the current name, role and fields of its own. */
  entityTypes?: readonly EntityType[]
  /** Replaces `readMap`, to run it elsewhere. */
  readMap?: (path: string, source: FileSource, options: ReadOptions) => Promise<MapReadResult>
}

/** One line for the user. Branch on `code`, never on `text`. */
export interface ReadNote {
  text: string
  /** `staleLink`: a linked level was not updated from its map. `goalOutside`: the goal is outside the map's bounds. */
  code?: 'staleLink' | 'goalOutside'
}

export interface ReadResult {
  level: Level
  /** Lines for the user: the assigned roles, the ignored elements and the missing files. */
  notes: ReadNote[]
  /** Every requested path, starting with the given one. A change to any of them may change the level. */
  files: string[]
  /** Whether the file is in another tool's format. Such a file is never written, and may have no start. */
  isImported: boolean
  /** The map that the level was imported from or is linked to. */
  guessedMap?: GuessedMap
  /** The position of the level's cells on `guessedMap`. */
  lattice?: CellLattice
  /** Set if `level` is composed of several. */
  rooms?: Room[]
  /** For a world of level files: each of `rooms`, as it was read. */
  roomResults?: UntrackedReadResult[]
  /** Set if the linked map cannot be read. `level` is then the file's saved copy, which may be stale. */
  mapErrorMessage?: string
}

export const getNoteTexts = (notes: readonly ReadNote[]): string[] => notes.map(({ text }) => text)

export type UntrackedReadResult = Omit<ReadResult, 'files'>

export type MapReadResult = UntrackedReadResult & { guessedMap: GuessedMap }

export const getMapRules = ({ rules = {} }: ReadOptions, path: string): MapRules =>
  typeof rules === 'function' ? rules(path) : rules
