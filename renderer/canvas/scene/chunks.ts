import { intersectRegions, roundRegionOutward, translateShape, uniteRegions } from '@shared/level/geometry'
import type { Region } from '@shared/level/level'
import { clamp } from '@shared/numbers'
import { AnimationTracker } from '../art/animation-tracker'
import type { LayerViewport } from '../art/parallax-view'
import { clipToRegion, toDevicePixels } from '../device-pixels'
import { createOffscreenContext } from '../draw'
import type { Context2D } from '../sprites/primitives'

/** Time per frame for rendering one cache's chunks. The remaining chunks are deferred to the next frame. */
const FRAME_BUDGET_MS = 3
/** Time without a density change after which chunks are rendered at the exact density. */
const ZOOM_DEBOUNCE_MS = 110
/** During a zoom, existing chunks are scaled by up to this factor before a new grid is created. */
const MAX_SCALE_FACTOR = 1.8
/** During a zoom, chunks below this density are not rendered: they are numerous and are soon discarded. */
const MIN_ZOOMING_DENSITY = 12
const MAX_CACHED_PIXELS = 16_000_000
const MAX_CACHED_CHUNKS = 600
const TARGET_CHUNK_PIXELS = 256
const MAX_CHUNK_CELLS = 24
/** Row stride of a chunk key. */
const MAX_CHUNK_COLUMNS = 2 ** 24

interface Chunk {
  context: Context2D
  /** The covered region, in cells. */
  region: Region
  /** The region that has changed since the last render. */
  dirtyRegion: Region | null
  /** The part that holds animated tiles. It is valid from `renderTime` until `endTime`. */
  animatedRegion: Region | null
  /** The animation time of the last render, or null if animation was off. */
  renderTime: number | null
  endTime: number
}

export interface ChunkPaintOptions {
  draw: RegionRenderer
  /** Draws what stands in for a chunk that is not rendered yet. */
  drawFallback?: RegionRenderer
  /** The animation time in milliseconds, or null to show first frames. */
  time: number | null
  /** The fraction of the memory limit that this cache may use. */
  memoryShare: number
}

export interface ChunkPaintResult {
  /** False if some chunks are missing, dirty or scaled, in which case another frame is needed. */
  isComplete: boolean
  /** When a visible animated tile next changes, or Infinity. */
  endTime: number
}

/** The chunks for one `density`. `chunks` is in least-recently-used order. */
interface ChunkGrid {
  density: number
  /** Side length of a chunk, in cells. */
  chunkSize: number
  chunks: Map<number, Chunk>
}

const createChunkGrid = (density: number): ChunkGrid => ({
  density,
  chunkSize: clamp(Math.round(TARGET_CHUNK_PIXELS / density), 1, MAX_CHUNK_CELLS),
  chunks: new Map(),
})

const getChunkKey = (column: number, row: number) => row * MAX_CHUNK_COLUMNS + column

function getChunksInRegion({ chunkSize, chunks }: ChunkGrid, { x, y, width, height }: Region): Chunk[] {
  const matches: Chunk[] = []
  for (let row = Math.floor(y / chunkSize); row * chunkSize < y + height; row++)
    for (let column = Math.floor(x / chunkSize); column * chunkSize < x + width; column++) {
      const chunk = chunks.get(getChunkKey(column, row))
      if (chunk) matches.push(chunk)
    }
  return matches
}

/** Draws `region` (in cells). `context` uses device pixels from the level origin. */
export type RegionRenderer = (context: Context2D, region: Region, density: number, tracker?: AnimationTracker) => void

/** Caches square chunks of the level at the display density, so that a frame needs only a few image copies. */
export class ChunkCache {
  private grid = createChunkGrid(1)
  /** Supplies placeholders until the visible chunks of `grid` are rendered. */
  private previousGrid: ChunkGrid | null = null
  private lastDensity: number | null = null
  private lastZoomTime = -Infinity

  /** `bounds` is the area that has chunks, in whole cells. */
  constructor(readonly bounds: Region) {}

  invalidate(region: Region | null): void {
    this.previousGrid = null
    for (const chunk of this.grid.chunks.values()) {
      const overlap = region ? intersectRegions(chunk.region, region) : chunk.region
      if (overlap) chunk.dirtyRegion = uniteRegions(overlap, chunk.dirtyRegion ?? overlap)
    }
  }

  /** `context` uses device pixels from the level origin. */
  paint(context: Context2D, viewport: LayerViewport, options: ChunkPaintOptions): ChunkPaintResult {
    const { density } = viewport
    const { draw, drawFallback, time, memoryShare } = options
    const clippedRegion = intersectRegions(viewport.region, this.bounds)
    let endTime = Infinity
    if (!clippedRegion) return { isComplete: true, endTime }
    const startTime = performance.now()
    const grid = this.selectGrid(density, startTime)
    const { chunkSize, chunks } = grid
    let isComplete = grid.density === density
    let renderedCount = 0
    const isDeferred = startTime - this.lastZoomTime < ZOOM_DEBOUNCE_MS && grid.density < MIN_ZOOMING_DENSITY
    context.imageSmoothingEnabled = false
    for (
      let row = Math.floor(clippedRegion.y / chunkSize);
      row * chunkSize < clippedRegion.y + clippedRegion.height;
      row++
    )
      for (
        let column = Math.floor(clippedRegion.x / chunkSize);
        column * chunkSize < clippedRegion.x + clippedRegion.width;
        column++
      ) {
        const key = getChunkKey(column, row)
        const [x, y] = [column * chunkSize, row * chunkSize]
        const region = intersectRegions({ x, y, width: chunkSize, height: chunkSize }, this.bounds)!
        let chunk = chunks.get(key)
        if (!chunk || chunk.dirtyRegion || hasOutdatedFrames(chunk, time)) {
          if (!isDeferred && (renderedCount++ === 0 || performance.now() - startTime < FRAME_BUDGET_MS))
            chunk = renderChunk(chunk, region, grid.density, draw, time)
          else isComplete = false
        }
        if (!chunk) {
          this.drawPlaceholder(context, region, density, drawFallback)
          continue
        }
        if (time !== null && chunk.animatedRegion && intersectRegions(chunk.animatedRegion, clippedRegion))
          endTime = Math.min(endTime, chunk.endTime)
        chunks.delete(key)
        chunks.set(key, chunk)
        context.drawImage(chunk.context.canvas, ...toDevicePixels(region, density))
      }
    if (isComplete) this.previousGrid = null
    const visibleChunkCount = (clippedRegion.width / chunkSize + 2) * (clippedRegion.height / chunkSize + 2)
    const maxChunkCount = Math.max(
      memoryShare * Math.min(MAX_CACHED_PIXELS / (chunkSize * grid.density) ** 2, MAX_CACHED_CHUNKS),
      visibleChunkCount,
    )
    for (const key of chunks.keys()) if (chunks.size > maxChunkCount) chunks.delete(key)
    return { isComplete, endTime }
  }

  private selectGrid(density: number, now: number): ChunkGrid {
    if (density !== (this.lastDensity ?? density)) this.lastZoomTime = now
    this.lastDensity = density
    const scaleFactor = Math.max(density / this.grid.density, this.grid.density / density)
    if (scaleFactor > MAX_SCALE_FACTOR || (scaleFactor > 1 && now - this.lastZoomTime > ZOOM_DEBOUNCE_MS)) {
      if (this.grid.chunks.size) this.previousGrid = this.grid
      this.grid = createChunkGrid(density)
    }
    return this.grid
  }

  /** Draws `region` from `previousGrid`, over `drawFallback` if its clean chunks do not cover the region. */
  private drawPlaceholder(context: Context2D, region: Region, density: number, drawFallback?: RegionRenderer): void {
    const overlaps = (this.previousGrid ? getChunksInRegion(this.previousGrid, region) : []).flatMap((chunk) => {
      const overlap = !chunk.dirtyRegion && intersectRegions(chunk.region, region)
      return overlap ? [{ chunk, overlap }] : []
    })
    const coveredCellCount = overlaps.reduce((cells, { overlap }) => cells + overlap.width * overlap.height, 0)
    if (coveredCellCount < region.width * region.height) drawFallback?.(context, region, density)
    for (const { chunk, overlap } of overlaps) {
      const source = toDevicePixels(
        translateShape(overlap, -chunk.region.x, -chunk.region.y),
        chunk.context.canvas.width / chunk.region.width,
      )
      context.drawImage(chunk.context.canvas, ...source, ...toDevicePixels(overlap, density))
    }
  }
}

function hasOutdatedFrames({ animatedRegion, renderTime, endTime }: Chunk, time: number | null): boolean {
  if (!animatedRegion) return false
  return time === null ? renderTime !== null : time >= endTime
}

/** Renders a new chunk, or the dirty and the animated part of `existingChunk`. */
function renderChunk(
  existingChunk: Chunk | undefined,
  region: Region,
  density: number,
  draw: RegionRenderer,
  time: number | null,
): Chunk {
  const [left, top, width, height] = toDevicePixels(region, density)
  const context = existingChunk?.context ?? createOffscreenContext(Math.max(width, 1), Math.max(height, 1))
  const staleRegions = existingChunk ? [existingChunk.dirtyRegion, existingChunk.animatedRegion] : [region]
  const drawnRegion = staleRegions.filter((staleRegion) => staleRegion !== null).reduce(uniteRegions)
  const tracker = new AnimationTracker(time ?? 0)
  context.save()
  context.translate(-left, -top)
  if (existingChunk) {
    context.clearRect(...toDevicePixels(drawnRegion, density))
    clipToRegion(context, drawnRegion, density)
  }
  draw(context, drawnRegion, density, tracker)
  context.restore()
  const animatedRegion = tracker.region && intersectRegions(roundRegionOutward(tracker.region), drawnRegion)
  return { context, region, dirtyRegion: null, animatedRegion, renderTime: time, endTime: tracker.endTime }
}
