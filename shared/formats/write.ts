import { basename } from 'pathe'
import { InputError, attachFilePath } from '../errors'
import { splitFileName } from '../file-kinds'
import type { EntityType } from '../level/entity-types'
import { rebaseLevelPaths } from '../level/image-paths'
import type { Level } from '../level/level'
import type { ProfileScale } from '../physics/model'
import { ALL_FEATURES, describeLosses, type LevelFeature } from './common/losses'
import { paintCellRoles } from './common/typed-entities'
import type { LevelWriter, OutputFile } from './common/writer'

export interface LevelFormat {
  extension: string
  label: string
  supportedFeatures: readonly LevelFeature[]
  loadWriter(): Promise<LevelWriter>
}

// prettier-ignore
const ENGINE_FEATURES: LevelFeature[] = ['art', 'name', 'profile', 'scale', 'edges', 'settings', 'shapes', 'otherEntities', 'items', 'goalConditions', 'entityDetails', 'overlaps']
const GODOT_FEATURES: LevelFeature[] = [
  ...ENGINE_FEATURES,
  'spriteOpacity',
  'spriteTint',
  'fractionalCell',
  'cutPictures',
]
const TILED_FEATURES: LevelFeature[] = [...ENGINE_FEATURES, 'background', 'transparentColour', 'irregularAnimations']

const defineFormat = (
  extension: string,
  label: string,
  supportedFeatures: LevelFeature[],
  importModule: () => Promise<{ writeFiles: LevelWriter }>,
): LevelFormat => ({ extension, label, supportedFeatures, loadWriter: async () => (await importModule()).writeFiles })

export const LEVEL_FORMATS: readonly LevelFormat[] = [
  defineFormat('.level.json', 'Foothold level', ALL_FEATURES, () => import('./foothold/write-level')),
  defineFormat('.tscn', 'Godot 4 scene', GODOT_FEATURES, () => import('./godot/write-scene')),
  defineFormat('.tmx', 'Tiled map (XML)', TILED_FEATURES, () => import('./tiled/write-tmx')),
  defineFormat('.tmj', 'Tiled map (JSON)', TILED_FEATURES, () => import('./tiled/write-tmj')),
  defineFormat('.csv', 'CSV grid', [], () => import('./csv/write-csv')),
  defineFormat('.txt', 'Text level', [], () => import('./text/write-text')),
  defineFormat('.png', 'PNG picture', [], () => import('./png/write-png')),
]

export function getLevelFormat(path: string): LevelFormat {
  const match = LEVEL_FORMATS.find(({ extension }) => path.toLowerCase().endsWith(extension))
  if (match) return match
  const supportedExtensions = LEVEL_FORMATS.map(({ extension }) => extension).join(' ')
  throw new InputError(`Foothold does not write this kind of file; end its name with one of ${supportedExtensions}`, {
    file: path,
  })
}

/** Describes what the format of `path` cannot store, with phrases such as "2 art layers". Empty if nothing is lost. */
export function listExportLosses(level: Level, path: string, sourcePath = path): string[] {
  // A level name that equals the file's stem is not reported.
  const isFileName = [path, sourcePath].some((file) => splitFileName(basename(file)).stem === level.name)
  return describeLosses(isFileName ? { ...level, name: '' } : level, getLevelFormat(path).supportedFeatures)
}

/** Whether the export to `path` depends on the tile size of the level's profile, if that is in pixels. */
export function needsProfile({ cellSize, art }: Level, path: string): boolean {
  const { supportedFeatures } = getLevelFormat(path)
  // A Tiled map has one grid, which is the art's if there is any.
  return (
    cellSize === null &&
    (supportedFeatures === GODOT_FEATURES || (supportedFeatures === TILED_FEATURES && !art.layers.length))
  )
}

export interface WriteOptions {
  /** The file that the level's paths are relative to. Defaults to the output path. */
  sourcePath?: string
  /** The profile's scale, used if `level.cellSize` is null. */
  scale?: ProfileScale
  /** They give the types of the entities' fields. */
  entityTypes?: readonly EntityType[]
}

export interface WriteResult {
  /** The requested file, then any files to write in the same directory. */
  files: OutputFile[]
  losses: string[]
}

/** Serialises `level` in the format for the extension of `path`. Performs no file I/O. */
export async function writeLevel(level: Level, path: string, options: WriteOptions = {}): Promise<WriteResult> {
  const format = getLevelFormat(path)
  const writeFiles = await format.loadWriter()
  const writtenLevel = format.supportedFeatures === ALL_FEATURES ? level : paintCellRoles(level)
  const name = basename(path)
  const profileCellSize = options.scale?.isInPixels ? options.scale.tile / (level.cellsPerTile ?? 1) : null
  const target = {
    name,
    stem: splitFileName(name).stem,
    gameCellSize: level.cellSize ?? profileCellSize,
    entityTypes: options.entityTypes,
  }
  try {
    return {
      files: writeFiles(rebaseLevelPaths(writtenLevel, options.sourcePath ?? path, path), target),
      losses: listExportLosses(level, path, options.sourcePath),
    }
  } catch (error) {
    throw attachFilePath(path, error)
  }
}
