import { InputError } from '../../errors'
import type { ArtLayer, CollectionTileset, Parallax, Sprite, TileLayer, TileImageRect } from '../../level/art'
import { translateShape, uniteRegions } from '../../level/geometry'
import type { Point, Region } from '../../level/level'
import { getParallaxOffset } from '../../level/parallax'
import { checkLevelSize, LIMITS } from '../../limits'
import { clamp } from '../../numbers'

export interface LayerStyle {
  name: string
  visible: boolean
  opacity: number
  tint?: string
  parallax?: Parallax
  /** Of a tile layer. */
  tileScale?: Point
  /** The name of the `MapLayer` that it draws, if that is not `name`. */
  mapLayerName?: string
}

export interface PictureFrame {
  picture: TileImageRect
  /** In milliseconds. */
  duration: number
}

const MAX_REPEATED_SPRITES = 8192

const createLayerView = ({ name, visible, opacity, tint, parallax, mapLayerName = name }: LayerStyle) => ({
  name,
  visible,
  opacity: clamp(opacity, 0, 1),
  locked: false,
  front: false,
  ...(tint && { tint }),
  ...(parallax && { parallax, mapLayerName }),
})

/** The style of a further layer that holds a part of the art of `layerStyle`. */
export const createPartStyle = (layerStyle: LayerStyle, partName: string): LayerStyle => ({
  ...layerStyle,
  name: `${layerStyle.name} (${partName})`,
  mapLayerName: layerStyle.name,
})

/** The part of a layer that can be seen within `bounds`, for any view that is centred within them. */
function getScrolledBounds(bounds: Region, parallax?: Parallax): Region {
  if (!parallax) return bounds
  return [bounds, { x: bounds.x + bounds.width, y: bounds.y + bounds.height }]
    .map((viewCentre) => getParallaxOffset(parallax, viewCentre))
    .map(({ x, y }) => translateShape(bounds, -x, -y))
    .reduce(uniteRegions, bounds)
}

/** Copies `sprites` at intervals of `period` until they cover `bounds`. An axis whose period is 0 has no copies. */
export function repeatSprites(sprites: Sprite[], period: Point, bounds: Region, parallax?: Parallax): Sprite[] {
  if (!sprites.length) return []
  const area = getScrolledBounds(bounds, parallax)
  const content = sprites.reduce<Region>(uniteRegions, sprites[0])
  const listOffsets = (axis: 'x' | 'y', extent: 'width' | 'height', maxCount: number) => {
    const step = Math.abs(period[axis])
    if (!step) return [0]
    const first = Math.floor((area[axis] - content[axis] - content[extent]) / step) + 1
    const count = Math.ceil((area[axis] + area[extent] - content[axis]) / step) - first
    return Array.from({ length: clamp(count, 1, Math.max(1, maxCount)) }, (_, index) => (first + index) * step)
  }
  const maxCopyCount = MAX_REPEATED_SPRITES / sprites.length
  const offsetsX = listOffsets('x', 'width', maxCopyCount)
  return listOffsets('y', 'height', maxCopyCount / offsetsX.length).flatMap((y) =>
    offsetsX.flatMap((x) => sprites.map((sprite) => translateShape(sprite, x, y))),
  )
}

export function createSpriteLayers(layerStyle: LayerStyle, sprites: Sprite[]): ArtLayer[] {
  const visibleSprites = sprites.filter(
    ({ x, y, width, height }) => width > 0 && height > 0 && Number.isFinite(x + y + width + height),
  )
  return visibleSprites.length ? [{ ...createLayerView(layerStyle), kind: 'sprites', sprites: visibleSprites }] : []
}

export function createTileLayer(
  layerStyle: LayerStyle,
  grid: {
    x: number
    y: number
    cellWidth: number
    cellHeight: number
    columns: number
    rows: number
    values: Uint32Array
  },
): TileLayer {
  const { x: offsetX, y: offsetY, cellWidth: tileWidth, cellHeight: tileHeight, columns, rows, values: tiles } = grid
  const { tileScale } = layerStyle
  return {
    ...createLayerView(layerStyle),
    kind: 'tiles',
    tileWidth,
    tileHeight,
    ...(tileScale && { tileScale }),
    offsetX,
    offsetY,
    columns,
    rows,
    tiles,
  }
}

/** Allocates the grids of one map, and throws before their total size exceeds the limit. */
export class GridAllocator {
  private allocatedBytes = 0

  allocateGrid(columns: number, rows: number): Uint32Array<ArrayBuffer> {
    checkLevelSize(columns, rows)
    this.allocatedBytes += columns * rows * Uint32Array.BYTES_PER_ELEMENT
    const maxBytes = 2 * LIMITS.decompressedBytes
    if (this.allocatedBytes > maxBytes) throw new InputError(`its layers add up to more than ${maxBytes / 2 ** 20} MB`)
    return new Uint32Array(columns * rows)
  }
}

/** Assigns tile ids to individual pictures in one collection tileset. */
export class PictureCollection {
  readonly tileset: CollectionTileset
  private readonly indices = new Map<string, number>()

  constructor(name: string, firstTile: number) {
    this.tileset = { kind: 'collection', name, firstTile, pictures: {} }
  }

  /** With `frames`, the tile is animated, and distinct from that of the still `picture`. */
  registerPicture(picture: TileImageRect, frames: readonly PictureFrame[] = []): number {
    const { firstTile } = this.tileset
    const key = Object.values(picture).join() + (frames.length ? JSON.stringify(frames) : '')
    const index = this.indices.get(key) ?? this.indices.size
    this.indices.set(key, index)
    this.tileset.pictures[index] = picture
    if (frames.length) {
      this.tileset.animations ??= {}
      this.tileset.animations[index] = frames.map((frame) => ({
        tile: this.registerPicture(frame.picture) - firstTile,
        duration: frame.duration,
      }))
    }
    return firstTile + index
  }

  get tilesets(): CollectionTileset[] {
    return this.indices.size ? [this.tileset] : []
  }
}

/** A fractional scale leaves an error in the last digits of a grid position. */
const removeRoundingError = (position: number) => Math.round(position * 1e6) / 1e6

/**
 * Packs the grid-aligned `sprites` into a tile layer, which renders faster. The rest form a sprite layer above it, in
 * order.
 */
export function packSpritesIntoLayers(
  layerStyle: LayerStyle,
  sprites: Sprite[],
  area: Region,
  cellWidth: number,
  cellHeight: number,
  allocator: GridAllocator,
): ArtLayer[] {
  if (!sprites.length) return []
  const [columns, rows] = [Math.ceil(area.width / cellWidth), Math.ceil(area.height / cellHeight)]
  const values = allocator.allocateGrid(columns, rows)
  const coveredIndices = new Set<number>()
  const unalignedSprites = sprites.filter(({ tile, x, y, width, height, opacity = 1, tint }) => {
    const [column, row] = [(x - area.x) / cellWidth, (y - area.y) / cellHeight].map(removeRoundingError)
    const index = row * columns + column
    const isAligned =
      Number.isInteger(column) && Number.isInteger(row) && column >= 0 && column < columns && values[index] === 0
    const isPlainTile = width === cellWidth && height === cellHeight && opacity === 1 && !tint
    if (isAligned && isPlainTile && !coveredIndices.has(index)) {
      values[index] = tile
      return false
    }
    for (const coveredRow of [Math.floor(row), Math.ceil(row)])
      for (const coveredColumn of [Math.floor(column), Math.ceil(column)])
        coveredIndices.add(coveredRow * columns + coveredColumn)
    return true
  })
  const grid = createTileLayer(layerStyle, { x: area.x, y: area.y, cellWidth, cellHeight, columns, rows, values })
  const overlayLayers = createSpriteLayers(createPartStyle(layerStyle, 'loose'), unalignedSprites)
  return unalignedSprites.length < sprites.length
    ? [grid, ...overlayLayers]
    : createSpriteLayers(layerStyle, unalignedSprites)
}
