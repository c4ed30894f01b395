import type { MAP_EXTENSIONS } from '../file-kinds'
import type { MapReader } from './map/game-map'

const loadTiledReader = async () => (await import('./tiled/read-tiled')).readTiled

/** Readers for other tools' formats, by extension. Each is loaded lazily. */
const MAP_READERS: Record<(typeof MAP_EXTENSIONS)[number], () => Promise<MapReader>> = {
  '.tmx': loadTiledReader,
  '.tmj': loadTiledReader,
  '.json': loadTiledReader,
  '.xml': loadTiledReader,
  '.world': async () => (await import('./tiled/read-world')).readTiledWorld,
  '.ldtk': async () => (await import('./ldtk/read-ldtk')).readLdtk,
  '.tscn': async () => (await import('./godot/read-scene')).readScene,
  '.csv': async () => (await import('./csv/read-csv')).readCsv,
  '.txt': async () => (await import('./text/read-custom-legend')).readCustomLegendMap,
}

/** Whether the format of `path` can contain several levels. Its reader then selects one by name. */
export const isMultiLevelFormat = (path: string): boolean => path.toLowerCase().endsWith('.ldtk')

export function loadMapReader(path: string): Promise<MapReader> | undefined {
  return Object.entries(MAP_READERS).find(([extension]) => path.toLowerCase().endsWith(extension))?.[1]()
}
