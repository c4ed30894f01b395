import { ref } from 'vue'
import { getBoundsRegion, intersectRegions, uniteRegions, type Size } from '@shared/level/geometry'
import {
  getCollisionGrid,
  getTileGrid,
  toCellCoordinates,
  toGridCoordinates,
  type LayerGrid,
} from '@shared/editing/grid'
import type { ArtLayer } from '@shared/level/art'
import { Cell, CELL_KINDS, CELL_POLYGONS } from '@shared/level/cells'
import type { Level, Region } from '@shared/level/level'
import { drawArtLayer } from '../art/layers'
import type { TileImageCache } from '../art/tile-images'
import { clipToRegion } from '../device-pixels'
import { createOffscreenContext } from '../draw'
import { getPalette } from '../sprites/palette'
import type { Context2D } from '../sprites/primitives'
import { drawBackdrop } from '../sprites/backdrop'
import { findShapesInRegion } from '@shared/level/shape-index'
import { drawShape } from '../sprites/shapes'

/** `cells` is the size of one update batch, and `ms` the time for batches per frame. */
const UPDATE_BUDGET = { cells: 16_000, ms: 3 }
/** Reactive dependency of an incomplete `image`. Incrementing it redraws the readers. */
const updateRevision = ref(0)

/** Returns the colour of each cell kind as a packed ImageData pixel. */
function createCellPixels(isDark: boolean): Uint32Array {
  const context = createOffscreenContext(CELL_KINDS.length, 1, { willReadFrequently: true })
  CELL_KINDS.forEach(({ colour }, value) => {
    context.fillStyle = value === Cell.solid || CELL_POLYGONS[value] ? getPalette(isDark).ground : colour
    context.fillRect(value, 0, 1, 1)
  })
  return new Uint32Array(context.getImageData(0, 0, CELL_KINDS.length, 1).data.buffer)
}

let lastScratchContext: Context2D | undefined

/** The batches of an update have one size, and creating a canvas for each takes longer than drawing it. */
function getScratchContext({ width, height }: Size): Context2D {
  const isReusable = lastScratchContext?.canvas.width === width && lastScratchContext.canvas.height === height
  if (!lastScratchContext || !isReusable) lastScratchContext = createOffscreenContext(width, height)
  return lastScratchContext
}

function drawGrid(
  context: Context2D,
  grid: LayerGrid,
  region: Region,
  opacity: number,
  getPixel: (value: number) => number,
): void {
  const gridRegion = intersectRegions(toGridCoordinates(grid, region), getBoundsRegion(grid))
  if (!gridRegion) return
  const image = new ImageData(gridRegion.width, gridRegion.height)
  const pixels = new Uint32Array(image.data.buffer)
  let [lastValue, lastPixel] = [0, 0]
  for (let row = 0, targetIndex = 0; row < gridRegion.height; row++)
    for (
      let sourceIndex = (gridRegion.y + row) * grid.width + gridRegion.x, end = sourceIndex + gridRegion.width;
      sourceIndex < end;
      sourceIndex++
    ) {
      const value = grid.values[sourceIndex]
      if (value !== lastValue) {
        lastValue = value
        lastPixel = value && getPixel(value)
      }
      pixels[targetIndex++] = lastPixel
    }
  const scratchContext = getScratchContext(gridRegion)
  scratchContext.putImageData(image, 0, 0)
  const { x, y, width, height } = toCellCoordinates(grid, gridRegion)
  context.globalAlpha = opacity
  context.imageSmoothingEnabled = width < gridRegion.width
  context.drawImage(scratchContext.canvas, x, y, width, height)
  context.globalAlpha = 1
}

/** An image of the whole level at one pixel per cell, for the minimap and for low zoom levels. */
export class LevelOverview {
  private readonly context: Context2D
  private readonly cellPixels: Uint32Array
  private dirtyRegion: Region | null = null
  private isPaused = false

  constructor(
    private readonly level: Level,
    private readonly tileImages: TileImageCache,
    private readonly isDark: boolean,
    /** Its image is shown wherever this overview has not been drawn yet. */
    previous?: LevelOverview,
  ) {
    const hasSameSize =
      previous?.context.canvas.width === level.width && previous.context.canvas.height === level.height
    this.context = hasSameSize ? previous.context : createOffscreenContext(level.width, level.height)
    if (previous && !hasSameSize) this.context.drawImage(previous.context.canvas, 0, 0)
    this.cellPixels = createCellPixels(isDark)
    this.dirtyRegion = getBoundsRegion(level)
  }

  invalidate(region: Region): void {
    this.dirtyRegion = this.dirtyRegion ? uniteRegions(this.dirtyRegion, region) : region
  }

  /** Redraws `dirtyRegion` within `UPDATE_BUDGET`, so a large change takes several frames. */
  get image(): Context2D['canvas'] {
    this.dirtyRegion &&= intersectRegions(this.dirtyRegion, getBoundsRegion(this.level))
    const deadline = performance.now() + UPDATE_BUDGET.ms
    while (this.dirtyRegion && !this.isPaused) {
      const { y, width, height } = this.dirtyRegion
      const rowCount = Math.min(Math.ceil(UPDATE_BUDGET.cells / width), height)
      this.drawRegion({ ...this.dirtyRegion, height: rowCount })
      this.dirtyRegion = rowCount < height ? { ...this.dirtyRegion, y: y + rowCount, height: height - rowCount } : null
      if (this.dirtyRegion && performance.now() > deadline) this.pauseUntilNextFrame()
    }
    if (this.dirtyRegion) void updateRevision.value
    return this.context.canvas
  }

  private pauseUntilNextFrame(): void {
    this.isPaused = true
    requestAnimationFrame(() => {
      this.isPaused = false
      updateRevision.value++
    })
  }

  private drawShapes(region: Region, opacity: number): void {
    const { context } = this
    context.globalAlpha = opacity
    for (const shape of findShapesInRegion(this.level.shapes, region)) drawShape(context, shape, 1, this.isDark)
    context.globalAlpha = 1
  }

  private drawRegion(region: Region): void {
    const { context, level, tileImages } = this
    const drawLayer = (layer: ArtLayer) =>
      layer.kind === 'tiles'
        ? drawGrid(context, getTileGrid(level, layer), region, layer.opacity, (tile) =>
            tileImages.getTintedCache(layer.tint).getMeanColour(tile),
          )
        : drawArtLayer(context, level, tileImages, layer, region, 1, 0)
    const visibleLayers = level.art.layers.filter((layer) => layer.visible)
    const { visible, opacity } = level.views.collision
    context.save()
    clipToRegion(context, region, 1)
    context.clearRect(region.x, region.y, region.width, region.height)
    drawBackdrop(context, level, region, this.isDark, { includesScenery: false })
    visibleLayers.filter((layer) => !layer.front).forEach(drawLayer)
    if (visible) drawGrid(context, getCollisionGrid(level), region, opacity, (value) => this.cellPixels[value])
    if (visible) this.drawShapes(region, opacity)
    visibleLayers.filter((layer) => layer.front).forEach(drawLayer)
    context.restore()
  }
}
