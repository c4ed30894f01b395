import { dirname, isAbsolute, join, relative } from '../paths'
import type { Art, Tileset } from './art'
import type { Level } from './level'

export function mapTilesetImages(tileset: Tileset, mapPath: (path: string) => string): Tileset {
  const mapImage = <Source extends { image: string }>(source: Source) => ({ ...source, image: mapPath(source.image) })
  if (tileset.kind === 'sheet') return mapImage(tileset)
  const pictures = Object.entries(tileset.pictures).map(([index, picture]) => [index, mapImage(picture)])
  return { ...tileset, pictures: Object.fromEntries(pictures) }
}

export function mapImagePaths<Owner extends { art: Art }>(owner: Owner, mapPath: (path: string) => string): Owner {
  const tilesets = owner.art.tilesets.map((tileset) => mapTilesetImages(tileset, mapPath))
  return { ...owner, art: { ...owner.art, tilesets } }
}

const rebasePath = (path: string, fromPath: string, toPath: string): string =>
  !path || isAbsolute(path) ? path : relative(dirname(toPath), join(dirname(fromPath), path))

/**
 * Rewrites the relative image paths of a file that moves from `fromPath` to `toPath`, so that they name the same
 * images.
 */
export const rebaseArtPaths = <Owner extends { art: Art }>(owner: Owner, fromPath: string, toPath: string): Owner =>
  dirname(fromPath) === dirname(toPath) ? owner : mapImagePaths(owner, (path) => rebasePath(path, fromPath, toPath))

/** Like `rebaseArtPaths`, and also rewrites the path of the level's linked map. */
export function rebaseLevelPaths(level: Level, fromPath: string, toPath: string): Level {
  if (dirname(fromPath) === dirname(toPath)) return level
  const link = level.link && { ...level.link, path: rebasePath(level.link.path, fromPath, toPath) }
  return { ...rebaseArtPaths(level, fromPath, toPath), link }
}
