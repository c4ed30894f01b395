import { Cell, CELL_KINDS, CELL_POLYGONS } from '../../level/cells'
import { ENTITY_KINDS } from '../../level/entities'
import { getBoundsRegion } from '../../level/geometry'
import { containsPoint, type Level, type Region } from '../../level/level'
import { getPolygonBounds, type Vertex } from '../../level/polygon'
import { getShapeVertices } from '../../level/shapes'

/** Row-major RGBA pixels, as accepted by `ImageData` and the PNG encoder. */
export interface RgbaImage {
  width: number
  height: number
  data: Uint8ClampedArray<ArrayBuffer>
}

export type DrawableLevel = Pick<Level, 'width' | 'height' | 'cells' | 'entities'> & Partial<Pick<Level, 'shapes'>>

const DEFAULT_BACKGROUND = '#161a22'

export function createRgbaImage(width: number, height: number): RgbaImage {
  return { width, height, data: new Uint8ClampedArray(width * height * 4) }
}

const pixelCache = new Map<string, number>()

/** Converts `#rrggbb` or `#rrggbbaa` to one element of a Uint32Array. */
function parsePixelColour(colour: string): number {
  const cached = pixelCache.get(colour)
  if (cached !== undefined) return cached
  const bytes = [1, 3, 5, 7].map((offset) => parseInt(colour.slice(offset, offset + 2) || 'ff', 16))
  const [pixel] = new Uint32Array(Uint8Array.from(bytes).buffer)
  pixelCache.set(colour, pixel)
  return pixel
}

/** Fills `box`, at least one pixel, clipped to `image`. */
export function fillBox(image: RgbaImage, box: Region, colour: string): void {
  const pixels = new Uint32Array(image.data.buffer)
  const pixel = parsePixelColour(colour)
  const [left, top] = [box.x, box.y].map(box.width < 1 ? Math.floor : Math.round)
  const right = Math.min(image.width, Math.max(left + 1, Math.round(box.x + box.width)))
  const bottom = Math.min(image.height, Math.max(top + 1, Math.round(box.y + box.height)))
  if (right <= 0) return
  for (let y = Math.max(0, top); y < bottom; y++)
    pixels.fill(pixel, y * image.width + Math.max(0, left), y * image.width + right)
}

/** The x at which each edge of `polygon` crosses the line at `y`, in ascending order. */
function listCrossings(polygon: readonly Vertex[], y: number): number[] {
  const crossings = polygon.flatMap(([toX, toY], index) => {
    const [fromX, fromY] = polygon.at(index - 1)!
    return fromY <= y === toY <= y ? [] : fromX + ((toX - fromX) * (y - fromY)) / (toY - fromY)
  })
  return crossings.sort((a, b) => a - b)
}

/** Fills `polygon`, which is in pixels, clipped to `image`. A line is one pixel thick. */
function fillPolygon(image: RgbaImage, polygon: readonly Vertex[], colour: string): void {
  const bounds = getPolygonBounds(polygon)
  if (bounds.height < 1) return fillBox(image, bounds, colour)
  const bottom = Math.min(image.height, Math.round(bounds.y + bounds.height))
  for (let y = Math.max(0, Math.round(bounds.y)); y < bottom; y++) {
    const crossings = listCrossings(polygon, y + 0.5)
    for (let index = 0; index < crossings.length && crossings[index] < image.width; index += 2)
      fillBox(image, { x: crossings[index], y, width: crossings[index + 1] - crossings[index], height: 1 }, colour)
  }
}

/**
 * Returns the largest pixels-per-cell scale, up to `maxScale`, at which `level` fits `width` × `height`. Integral
 * unless below 1.
 */
export function getScaleToFit(
  level: Pick<Level, 'width' | 'height'>,
  width: number,
  height: number,
  maxScale = 16,
): number {
  const scale = Math.min(maxScale, width / level.width, height / level.height)
  return scale >= 1 ? Math.floor(scale) : scale
}

/** Below this many pixels per cell, every cell is drawn as a square. */
const MIN_SHAPE_SCALE = 4
/** Margins between an entity's square and its cell, in cells. */
const COIN_INSET = 0.28
const ENTITY_INSET = 0.12

const isInRightArrow = (u: number, v: number) => u > 0.3 && Math.abs(v - 0.5) < 0.6 * (0.75 - u)

function createPolygonMask(polygon: readonly Vertex[]) {
  return (u: number, v: number) => listCrossings(polygon, v).filter((x) => x <= u).length % 2 === 1
}

/** Coverage predicate by cell value, with `u` and `v` from 0 to 1. Other values cover the whole cell. */
const CELL_MASKS: Record<number, (u: number, v: number) => boolean> = {
  ...Object.fromEntries(
    CELL_POLYGONS.flatMap((polygon, value) => (polygon ? [[value, createPolygonMask(polygon)]] : [])),
  ),
  [Cell.oneWay]: (_, v) => v < 0.3,
  [Cell.hazard]: (u, v) => v > 0.2 + 1.6 * Math.abs(((u * 2) % 1) - 0.5),
  [Cell.ladder]: (u, v) => Math.abs(u - 0.5) < 0.4 && (Math.abs(u - 0.5) > 0.25 || (v * 2) % 1 < 0.3),
  [Cell.spring]: (_, v) => v > 0.5,
  [Cell.conveyorLeft]: (u, v) => !isInRightArrow(1 - u, v),
  [Cell.conveyorRight]: (u, v) => !isInRightArrow(u, v),
}

/**
 * Renders `region` in flat colours at `scale` pixels per cell. The cost depends on the image size, not the level size.
 */
export function renderLevelImage(
  level: DrawableLevel,
  scale: number,
  background = DEFAULT_BACKGROUND,
  region = getBoundsRegion(level),
): RgbaImage {
  const toPixelLength = (cells: number) => Math.max(1, Math.round(cells * scale))
  const image = createRgbaImage(toPixelLength(region.width), toPixelLength(region.height))
  const pixels = new Uint32Array(image.data.buffer)
  const palette = CELL_KINDS.map(({ colour }, value) => parsePixelColour(value === Cell.empty ? background : colour))
  const masks = CELL_KINDS.map((_, value) => (scale >= MIN_SHAPE_SCALE ? CELL_MASKS[value] : undefined))
  for (let y = 0, pixelIndex = 0; y < image.height; y++) {
    const v = region.y + ((y + 0.5) * region.height) / image.height
    const row = Math.floor(v) * level.width
    for (let x = 0; x < image.width; x++) {
      const u = region.x + ((x + 0.5) * region.width) / image.width
      const value = level.cells[row + Math.floor(u)]
      pixels[pixelIndex++] = palette[masks[value]?.(u % 1, v % 1) === false ? Cell.empty : value]
    }
  }
  for (const shape of level.shapes ?? []) {
    const polygon = getShapeVertices(shape).map(([x, y]): Vertex => [(x - region.x) * scale, (y - region.y) * scale])
    fillPolygon(image, polygon, CELL_KINDS[Cell[shape.role]].colour)
  }
  for (const { kind, cellRole, x, y } of level.entities) {
    if (kind === 'note' || (kind === 'object' && !cellRole) || !containsPoint(region, x, y)) continue
    const kindInset = kind === 'coin' ? COIN_INSET : ENTITY_INSET
    const inset = scale < MIN_SHAPE_SCALE ? 0 : kindInset
    const size = (1 - 2 * inset) * scale
    const box = { x: (x - region.x + inset) * scale, y: (y - region.y + inset) * scale, width: size, height: size }
    fillBox(image, box, (cellRole ? CELL_KINDS[Cell[cellRole]] : ENTITY_KINDS[kind]).colour)
  }
  return image
}
