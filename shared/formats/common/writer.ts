import type { EntityType } from '../../level/entity-types'
import type { Level } from '../../level/level'

/** `name` has no directory: all files of one export go in the same directory. */
export interface OutputFile {
  name: string
  content: string | Uint8Array
}

export interface WriteTarget {
  /** The file name. `stem` is the same without its extension. */
  name: string
  stem: string
  /** In-game cell size in pixels, or null if neither the level nor its profile defines it. */
  gameCellSize: number | null
  entityTypes?: readonly EntityType[]
}

/** Returns the level file first, then any files that it references. */
export type LevelWriter = (level: Level, target: WriteTarget) => OutputFile[]
