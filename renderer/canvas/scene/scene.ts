import { dequal } from 'dequal'
import type { LevelChange, LevelDocument } from '@shared/editing/document'
import {
  getBoundsRegion,
  expandRegion,
  intersectRegions,
  getCellRegion,
  roundRegionOutward,
} from '@shared/level/geometry'
import { getCollisionGrid } from '@shared/editing/grid'
import type { ArtLayer } from '@shared/level/art'
import { Cell } from '@shared/level/cells'
import { containsPoint, type Level, type Point } from '@shared/level/level'
import { getStaticLayer, type OwnedSprite } from '@shared/level/sprite-owners'
import { AnimationTracker } from '../art/animation-tracker'
import { drawOwnedSprites, type OwnerState } from '../art/owned-sprites'
import { useImages } from '../art/image-store'
import { drawArtLayer, computeTileOverhang } from '../art/layers'
import { TileImageCache } from '../art/tile-images'
import { applyParallax } from '../art/parallax-view'
import { useViewport } from '../viewport-store'
import { AnimationClock } from './animation-clock'
import { listPasses, type SceneItem, type ScenePass } from './passes'
import { clipToRegion, setDevicePixelUnits, toDevicePixels } from '../device-pixels'
import { ChunkCache, type RegionRenderer } from './chunks'
import { drawCells } from '../sprites/cells'
import { drawBackdrop } from '../sprites/backdrop'
import { LevelOverview } from './overview'
import type { PaintFrame } from '../painter'
import { getSymmetricDifference } from '@shared/editing/edits'
import { getPolygonBounds } from '@shared/level/polygon'
import type { Shape } from '@shared/level/shapes'
import { getDrawnOutline } from '../sprites/shapes'

/** Device pixels per cell below which the overview is drawn instead of chunks. */
const MIN_CHUNK_DENSITY = 3
const MIN_SCENERY_DENSITY = 6
/** Below this density, animation would redraw too many tiles, each too small to make out. */
const MIN_ANIMATION_DENSITY = 10
const MAX_SEPARATE_SHAPES = 16
const DRAWN_FIELDS: readonly (keyof Level)[] = ['cells', 'shapes', 'art', 'views', 'width', 'height']

type CachedPass = ScenePass & { cache: ChunkCache }

/** Render caches for the collision cells and art of one document in one theme. */
class LevelScene {
  tileImages!: TileImageCache
  overview!: LevelOverview
  private readonly unsubscribe: () => void
  private readonly clock = new AnimationClock()
  private overhang = 0
  private drawnShapes: Shape[]
  private hiddenCells: readonly Point[] = []
  private pinnedLayers: readonly ArtLayer[] = []
  private passes: CachedPass[] = []

  constructor(
    readonly document: LevelDocument,
    readonly isDark: boolean,
    private imageRevision: number,
  ) {
    this.drawnShapes = document.level.shapes
    this.reset()
    this.unsubscribe = document.onChange((change) => this.onEdit(change))
  }

  dispose(): void {
    this.unsubscribe()
    this.clock.stop()
  }

  /** Invalidates all caches, reusing their canvases, if an image in use has changed in the image store's `revision`. */
  syncImages(revision: number): void {
    if (revision === this.imageRevision) return
    this.imageRevision = revision
    if (!this.tileImages.isOutdated) return
    this.tileImages = new TileImageCache(this.document.level.art.tilesets)
    this.onDocumentChange({ region: null, fields: ['art'] })
  }

  /** Whether `density` is so low that only the overview is drawn. */
  usesOverview({ density }: PaintFrame): boolean {
    return density < MIN_CHUNK_DENSITY
  }

  /** Draws `cells` as empty from now on, replacing the previous list. */
  hideCells(cells: readonly Point[]): void {
    if (cells === this.hiddenCells) return
    const collisionPass = this.passes.find(({ items }) => items.includes('collision'))
    for (const cell of [...this.hiddenCells, ...cells]) collisionPass?.cache.invalidate(getCellRegion(cell))
    this.hiddenCells = cells
  }

  /** Draws `layers` without parallax from now on, replacing the previous list. */
  pinLayers(layers: readonly ArtLayer[]): void {
    if (layers.length === this.pinnedLayers.length && layers.every((layer) => this.pinnedLayers.includes(layer))) return
    this.pinnedLayers = layers
    this.updatePasses()
    for (const { cache } of this.passes) cache.invalidate(null)
  }

  /**
   * Paints the backdrop, the art behind the player and the collision cells. Returns false if another frame is needed.
   */
  paintBack(frame: PaintFrame, { isAnimated }: { isAnimated: boolean }): boolean {
    this.clock.beginFrame(isAnimated && frame.density >= MIN_ANIMATION_DENSITY)
    setDevicePixelUnits(frame)
    if (!this.usesOverview(frame)) return this.paintPasses(frame, 'back')
    const clippedRegion = intersectRegions(frame.visibleRegion, getBoundsRegion(frame.level))
    frame.context.imageSmoothingEnabled = frame.density < 1
    if (clippedRegion) this.drawOverview(frame.context, clippedRegion, frame.density)
    return true
  }

  paintFront(frame: PaintFrame): boolean {
    setDevicePixelUnits(frame)
    return this.usesOverview(frame) || this.paintPasses(frame, 'front')
  }

  /** Paints the dynamic `sprites` of an entity or a shape, which the cached chunks leave out. */
  paintOwnedSprites(frame: PaintFrame, sprites: readonly OwnedSprite[], state: OwnerState): void {
    const { context, level, density } = frame
    const tracker = this.clock.time === null ? undefined : new AnimationTracker(this.clock.time)
    context.save()
    setDevicePixelUnits(frame)
    drawOwnedSprites(context, { art: level.art, tileImages: this.tileImages, density }, sprites, state, tracker)
    context.restore()
    if (tracker) this.clock.requestRedrawAt(tracker.endTime)
  }

  private paintPasses(frame: PaintFrame, depth: 'front' | 'back'): boolean {
    const passes = this.passes.filter(({ isFront }) => isFront === (depth === 'front'))
    // The overview is opaque and shows every layer, so it stands in for the pass that holds the terrain.
    const terrainPass = passes.findLast(({ isFront, parallax }) => !isFront && !parallax)
    const isComplete = passes.map((pass) => this.paintPass(frame, pass, pass === terrainPass)).every(Boolean)
    if (!isComplete) this.clock.holdTime()
    return isComplete
  }

  private paintPass(frame: PaintFrame, { items, parallax, cache }: CachedPass, hasFallback: boolean): boolean {
    const { context, level, density } = frame
    const region = intersectRegions(frame.visibleRegion, getBoundsRegion(level))
    if (!region) return true
    context.save()
    if (parallax) clipToRegion(context, region, density)
    const viewport = applyParallax(context, level, parallax, { region, density }, useViewport().visible)
    const { isComplete, endTime } = cache.paint(context, viewport, {
      draw: (...args) => items.forEach((item) => this.drawItem(item, ...args)),
      drawFallback: hasFallback ? this.drawOverview : undefined,
      time: this.clock.time,
      memoryShare: Math.min(2 / this.passes.length, 1),
    })
    context.restore()
    this.clock.requestRedrawAt(endTime)
    return isComplete
  }

  private readonly drawOverview: RegionRenderer = (context, region, density) => {
    const { x, y, width, height } = region
    context.drawImage(this.overview.image, x, y, width, height, ...toDevicePixels(region, density))
  }

  private drawItem(item: SceneItem, ...[context, region, density, tracker]: Parameters<RegionRenderer>): void {
    if (item === 'backdrop') this.drawBackdrop(context, region, density)
    else if (item === 'collision') this.drawCollision(context, region, density)
    else {
      const layer = item.kind === 'sprites' ? getStaticLayer(item) : item
      drawArtLayer(context, this.document.level, this.tileImages, layer, region, density, this.overhang, tracker)
    }
  }

  private readonly drawBackdrop: RegionRenderer = (context, region, density) => {
    const { level } = this.document
    context.save()
    context.scale(density, density)
    drawBackdrop(context, level, expandRegion(region, 1), this.isDark, {
      includesScenery: density > MIN_SCENERY_DENSITY,
    })
    context.restore()
  }

  private readonly drawCollision: RegionRenderer = (context, region, density) => {
    const { level } = this.document
    context.globalAlpha = level.views.collision.opacity
    const hiddenInRegion = this.hiddenCells.filter(({ x, y }) => containsPoint(region, x, y))
    const values = hiddenInRegion.length ? level.cells.slice() : level.cells
    for (const { x, y } of hiddenInRegion) values[y * level.width + x] = Cell.empty
    drawCells(context, { ...getCollisionGrid(level), values, shapes: level.shapes }, region, density, this.isDark)
    context.globalAlpha = 1
  }

  /** A pass keeps the cache of an equivalent one, whose chunks are shown until they are rendered again. */
  private updatePasses(): void {
    const unusedPasses = new Set(this.passes)
    const getKey = ({ bounds, isFront, parallax }: ScenePass) => [bounds, isFront, parallax]
    this.passes = listPasses(this.document.level, this.overhang, this.pinnedLayers).map((pass) => {
      const previous = [...unusedPasses].find((other) => dequal(getKey(other), getKey(pass)))
      if (previous) unusedPasses.delete(previous)
      return { ...pass, cache: previous?.cache ?? new ChunkCache(pass.bounds) }
    })
  }

  private reset(): void {
    const { level } = this.document
    if (this.tileImages?.tilesets !== level.art.tilesets) this.tileImages = new TileImageCache(level.art.tilesets)
    this.overview = new LevelOverview(level, this.tileImages, this.isDark, this.overview)
    this.overhang = computeTileOverhang(level.art)
    this.updatePasses()
  }

  /** The region of a drag also spans the shape's first position and its path, so only the shapes are invalidated. */
  private onEdit(change: LevelChange): void {
    const { shapes } = this.document.level
    const isShapeEdit = change.fields.length === 1 && change.fields[0] === 'shapes'
    const changedShapes = isShapeEdit ? getSymmetricDifference(this.drawnShapes, shapes) : []
    this.drawnShapes = shapes
    if (!changedShapes.length || changedShapes.length > MAX_SEPARATE_SHAPES) return this.onDocumentChange(change)
    for (const shape of changedShapes)
      this.onDocumentChange({ ...change, region: roundRegionOutward(getPolygonBounds(getDrawnOutline(shape))) })
  }

  private onDocumentChange({ region, fields }: Pick<LevelChange, 'region' | 'fields'>): void {
    if (!fields.some((field) => DRAWN_FIELDS.includes(field))) return
    if (region) this.overview.invalidate(region)
    else this.reset()
    const overhang = region && fields.includes('art') ? computeTileOverhang(this.document.level.art, region) : 0
    if (overhang > this.overhang) {
      this.overhang = overhang
      this.updatePasses()
    }
    // A cell's sprite depends on its neighbours, so expand the region by one cell.
    const dirtyRegion = region && expandRegion(region, 1 + this.overhang)
    for (const { items, cache } of this.passes)
      if (!region || fields.includes('art') || items.includes('collision')) cache.invalidate(dirtyRegion)
  }
}

let activeScene: LevelScene | undefined

/** Returns the scene for `document`. Only the most recent scene is cached. */
export function getScene({ document, isDark }: Pick<PaintFrame, 'document' | 'isDark'>): LevelScene {
  const { revision } = useImages()
  if (activeScene?.document !== document || activeScene.isDark !== isDark) {
    activeScene?.dispose()
    activeScene = new LevelScene(document, isDark, revision)
  }
  activeScene.syncImages(revision)
  return activeScene
}
