import {
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  findTileImage,
  TILE_ID_MASK,
  type AnimationFrame,
  type Tileset,
} from '@shared/level/art'
import type { Region } from '@shared/level/level'
import { findAnimation } from '@shared/level/tile-animation'
import { useImages, type LoadedImage } from './image-store'
import { createOffscreenContext } from '../draw'
import { fillBox, strokePath, type Context2D } from '../sprites/primitives'

/** A tile's rectangle within `source`, in art pixels. If `source` is null, a placeholder is drawn. */
export interface TileImage extends Region {
  source: CanvasImageSource | null
  tileset: Tileset | null
  /** Mean colour as a packed ImageData pixel. Computed lazily by `getMeanColour`. */
  meanColour?: number
}

const PLACEHOLDER = { fill: '#d6409f55', line: '#d6409fb0', pixel: 0x809f40d6 }
let samplingContext: Context2D | undefined

/** Returns a copy of `tileImage` with its colours multiplied by `tint`. */
function applyTint(tileImage: TileImage, tint: string): TileImage {
  const { source, x, y, width, height } = tileImage
  if (!source || width < 1 || height < 1) return tileImage
  const context = createOffscreenContext(width, height)
  const drawSource = () => context.drawImage(source, x, y, width, height, 0, 0, width, height)
  drawSource()
  context.globalCompositeOperation = 'multiply'
  fillBox(context, tint, [0, 0, width, height])
  // The fill is opaque, so restore the tile's alpha.
  context.globalCompositeOperation = 'destination-in'
  drawSource()
  return { source: context.canvas, tileset: tileImage.tileset, x: 0, y: 0, width, height }
}

/** Memoises the `TileImage` of each tile id in `tilesets`. Create a new cache when it `isOutdated`. */
export class TileImageCache {
  private readonly imagesById: (TileImage | null | undefined)[] = []
  private readonly animationsById: (AnimationFrame[] | null | undefined)[] = []
  private readonly cachesByTint = new Map<string, TileImageCache>()
  /** For each image that has been used: a function that tells whether it has loaded or changed since. */
  private readonly changeChecks = new Map<LoadedImage, () => boolean>()
  private tinting?: { parent: TileImageCache; tint: string }

  /** Image paths are relative to the file `levelPath`, which defaults to that of the active level. */
  constructor(
    readonly tilesets: readonly Tileset[],
    private readonly levelPath?: string,
  ) {}

  get isOutdated(): boolean {
    return [...this.changeChecks.values()].some((hasChanged) => hasChanged())
  }

  /** Returns the cache of these tiles multiplied by `tint`. */
  getTintedCache(tint?: string): TileImageCache {
    if (!tint) return this
    if (!this.cachesByTint.has(tint)) {
      const cache = new TileImageCache(this.tilesets)
      cache.tinting = { parent: this, tint }
      this.cachesByTint.set(tint, cache)
    }
    return this.cachesByTint.get(tint)!
  }

  getAnimation(tile: number): AnimationFrame[] | null {
    const id = tile & TILE_ID_MASK
    const frames = this.animationsById[id]
    return frames === undefined ? (this.animationsById[id] = findAnimation(this.tilesets, id)) : frames
  }

  /** Returns null while the image of `tile` is loading. */
  getImage(tile: number): TileImage | null {
    const id = tile & TILE_ID_MASK
    const tileImage = this.imagesById[id]
    return tileImage === undefined ? (this.imagesById[id] = this.resolveImage(id)) : tileImage
  }

  getMeanColour(tile: number): number {
    const tileImage = this.getImage(tile)
    if (!tileImage?.source) return tileImage ? PLACEHOLDER.pixel : 0
    if (tileImage.meanColour === undefined) {
      samplingContext ??= createOffscreenContext(1, 1, { willReadFrequently: true })
      samplingContext.imageSmoothingQuality = 'high'
      samplingContext.clearRect(0, 0, 1, 1)
      samplingContext.drawImage(
        tileImage.source,
        tileImage.x,
        tileImage.y,
        tileImage.width,
        tileImage.height,
        0,
        0,
        1,
        1,
      )
      tileImage.meanColour = new Uint32Array(samplingContext.getImageData(0, 0, 1, 1).data.buffer)[0]
    }
    return tileImage.meanColour
  }

  private resolveImage(id: number): TileImage | null {
    if (this.tinting) {
      const tileImage = this.tinting.parent.getImage(id)
      return tileImage && applyTint(tileImage, this.tinting.tint)
    }
    const tileDefinition = findTileImage(this.tilesets, id)
    if (!tileDefinition) return { source: null, tileset: null, x: 0, y: 0, width: 0, height: 0 }
    const { picture, tileset } = tileDefinition
    const getImage = () => useImages().getImage(picture.image, tileset.transparent, this.levelPath)
    const image = getImage()
    const { state } = image
    if (!this.changeChecks.has(image)) this.changeChecks.set(image, () => getImage() !== image || image.state !== state)
    return state === 'loading' ? null : { ...picture, source: image.source, tileset }
  }
}

/** Draws `tileImage` into the given region, in the units of `context`, with the flip flags of `tile` applied. */
export function drawTile(
  context: Context2D,
  tileImage: TileImage,
  tile: number,
  { x, y, width, height }: Region,
): void {
  if (!tileImage.source) {
    fillBox(context, PLACEHOLDER.fill, [x, y, width, height])
    return strokePath(
      context,
      PLACEHOLDER.line,
      Math.min(width, height) / 16,
      `M${x} ${y + height}l${width} ${-height}`,
    )
  }
  if (!(tile & (FLIP_X | FLIP_Y | FLIP_DIAGONAL)))
    return context.drawImage(
      tileImage.source,
      tileImage.x,
      tileImage.y,
      tileImage.width,
      tileImage.height,
      x,
      y,
      width,
      height,
    )
  const [scaleX, scaleY] = [tile & FLIP_X ? -width : width, tile & FLIP_Y ? -height : height]
  context.save()
  if (tile & FLIP_DIAGONAL) context.transform(0, scaleY, scaleX, 0, x + width / 2, y + height / 2)
  else context.transform(scaleX, 0, 0, scaleY, x + width / 2, y + height / 2)
  context.drawImage(tileImage.source, tileImage.x, tileImage.y, tileImage.width, tileImage.height, -0.5, -0.5, 1, 1)
  context.restore()
}
