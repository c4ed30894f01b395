import { basename } from 'pathe'
import { InputError } from '../../errors'
import { TILE_ID_MASK, countSheetTiles, type TileImageRect, type Tileset } from '../../level/art'
import type { Size } from '../../level/geometry'
import { NO_TINT, parseTint, type ColourFactors } from '../../level/tint'
import type { ReferenceResolver } from '../map/references'
import { parseTileset } from './read-document'
import { readTerrains } from './read-terrains'
import type { TiledMap, TiledTile, TiledTileset } from './tiled-schema'

/** Tile count assumed for a tileset whose file is missing. */
const PLACEHOLDER_TILE_COUNT = 2 ** 16

export interface LoadedTileset {
  firstgid: number
  /** Path of an external tileset, relative to the map's directory. */
  path?: string
  data: TiledTileset
  tiles: Map<number, TiledTile>
  art: Tileset
}

/** `#rrggbb` from Tiled's `rrggbb`, `#rrggbb` or `#aarrggbb`. */
export function parseTiledColour(rawColour: string | undefined): string | undefined {
  return rawColour && /^#?([\da-f]{2}){3,4}$/i.test(rawColour) ? `#${rawColour.slice(-6).toLowerCase()}` : undefined
}

/** The factors of a `tintcolor`, which may have an alpha. */
export function parseTiledTint(rawColour = ''): ColourFactors {
  const colour = parseTiledColour(rawColour)
  if (!colour) return NO_TINT
  return [...parseTint(colour), parseInt(rawColour.replace('#', '').slice(0, -6) || 'ff', 16) / 255]
}

/** Tiled stops an animation at a frame without a duration, so such an animation is that frame alone. */
function readAnimations({ tiles }: TiledTileset): Pick<Tileset, 'animations'> {
  const entries = tiles
    .filter(({ animation }) => animation.length)
    .map(({ id, animation }) => {
      const lastFrame = animation.find(({ duration }) => duration <= 0)
      const frames = lastFrame ? [{ ...lastFrame, duration: 1 }] : animation
      return [id, frames.map(({ tileid, duration }) => ({ tile: tileid, duration }))]
    })
  return entries.length ? { animations: Object.fromEntries(entries) } : {}
}

export async function readImagePicture(
  image: string,
  declaredSize: { imagewidth?: number; imageheight?: number },
  references: ReferenceResolver,
): Promise<TileImageRect> {
  const { imagewidth: width = 0, imageheight: height = 0 } = declaredSize
  return { image, x: 0, y: 0, width, height, ...(width > 0 && height > 0 ? {} : await references.readImageSize(image)) }
}

async function createArtTileset(
  data: TiledTileset,
  firstTile: number,
  referrerPath: string | undefined,
  references: ReferenceResolver,
): Promise<Tileset> {
  const { name, tilewidth, tileheight, margin, spacing, tileoffset: offset } = data
  const transparent = parseTiledColour(data.transparentcolor)
  const terrains = readTerrains(data)
  const base = {
    name,
    firstTile,
    ...(offset && { offset }),
    ...(transparent && { transparent }),
    ...readAnimations(data),
    ...(terrains.length > 0 && { terrains }),
  }
  if (!data.image) {
    const pictures: Record<number, TileImageRect> = {}
    for (const tile of data.tiles) {
      if (!tile.image) continue
      const fullImage = await readImagePicture(references.resolvePath(tile.image, referrerPath), tile, references)
      const [width, height] = [
        tile.width || fullImage.width || tilewidth,
        tile.height || fullImage.height || tileheight,
      ]
      pictures[tile.id] = { ...fullImage, x: tile.x, y: tile.y, width, height }
    }
    return { ...base, kind: 'collection', pictures }
  }
  const [tileWidth, tileHeight] = [tilewidth || 1, tileheight || 1]
  const { image, width, height } = await readImagePicture(
    references.resolvePath(data.image, referrerPath),
    data,
    references,
  )
  const countTiles = (length: number, tile: number) => countSheetTiles(length, tile, margin, spacing)
  const columns = data.columns || countTiles(width, tileWidth) || 1
  const tileCount = data.tilecount || columns * countTiles(height, tileHeight) || PLACEHOLDER_TILE_COUNT
  return { ...base, kind: 'sheet', image, tileWidth, tileHeight, margin, spacing, columns, tileCount }
}

/** Reads the tileset file that `references` resolves paths for. Its image paths are relative to that file. */
export async function readTilesetFile(references: ReferenceResolver): Promise<Tileset> {
  const data = await references.loadDocument(basename(references.mapPath), parseTileset)
  if (!data) throw new InputError('it cannot be read', { file: references.mapPath })
  return createArtTileset(data, 1, undefined, references)
}

/** A map's tilesets, and those that only its templates use. */
export class TiledTilesets {
  readonly entries: LoadedTileset[] = []

  constructor(
    private readonly map: TiledMap,
    private readonly references: ReferenceResolver,
  ) {}

  async loadTilesets(): Promise<this> {
    for (const reference of [...this.map.tilesets].sort((a, b) => a.firstgid - b.firstgid))
      await (reference.source
        ? this.addFile(this.references.resolvePath(reference.source), reference.firstgid)
        : this.addTileset(reference, reference.firstgid))
    return this
  }

  /** A gid greater than that of every loaded tile. */
  get nextGid(): number {
    const last = this.entries.at(-1)
    if (!last) return 1
    const ids = last.art.kind === 'sheet' ? [last.art.tileCount] : [...last.tiles.keys()]
    return last.firstgid + ids.reduce((maximum, id) => Math.max(maximum, id), 0) + 1
  }

  findTile(gid: number): { tileset: LoadedTileset; index: number; tile?: TiledTile } | null {
    const id = gid & TILE_ID_MASK
    const tileset = this.entries.findLast(({ firstgid }) => firstgid <= id)
    return tileset ? { tileset, index: id - tileset.firstgid, tile: tileset.tiles.get(id - tileset.firstgid) } : null
  }

  /** The size that a tile is drawn at: the map's grid with `tilerendersize="grid"`, and otherwise `pictureSize`. */
  getRenderSize(gid: number, pictureSize: Size): Size {
    const fitsGrid = this.findTile(gid)?.tileset.data.tilerendersize === 'grid'
    return fitsGrid ? { width: this.map.tilewidth, height: this.map.tileheight } : pictureSize
  }

  /** Returns the map's `firstgid` for the tileset at `path`, loading it if only a template uses it. */
  async getFirstGid(path: string): Promise<number> {
    return (this.entries.find((tileset) => tileset.path === path) ?? (await this.addFile(path, this.nextGid))).firstgid
  }

  private async addFile(path: string, firstgid: number): Promise<LoadedTileset> {
    const data = await this.references.loadDocument(path, parseTileset)
    if (data) return this.addTileset(data, firstgid, path)
    // Use the tileset's path as its image, so that it is drawn as missing and the reference is preserved on save.
    const { tilewidth, tileheight } = this.map
    const name = basename(path).replace(/\.\w+$/, '')
    return this.addTileset(
      parseTileset(JSON.stringify({ name, tilewidth, tileheight, image: basename(path) })),
      firstgid,
      path,
    )
  }

  private async addTileset(data: TiledTileset, firstgid: number, path?: string): Promise<LoadedTileset> {
    const tiles = new Map(data.tiles.map((tile) => [tile.id, tile]))
    const tileset = { firstgid, path, data, tiles, art: await createArtTileset(data, firstgid, path, this.references) }
    this.entries.push(tileset)
    return tileset
  }
}
