import { Cell, CELL_POLYGONS } from '@shared/level/cells'
import { expandRegion, getCellRegion, intersectRegions, roundRegionOutward } from '@shared/level/geometry'
import type { Region } from '@shared/level/level'
import type { Vertex } from '@shared/level/polygon'
import { findShapesInRegion, isGroundShape } from '@shared/level/shape-index'
import { getShapeBounds } from '@shared/level/shapes'
import { createOffscreenContext } from '../draw'
import {
  findExposedParts,
  getCellOutline,
  listEdges,
  listShapeOutlines,
  type Edge,
  type Terrain,
} from './ground-outline'
import type { CanvasPalette } from './palette'
import { sampleNoise } from '@shared/numbers'
import { type Context2D } from './primitives'
import { BORDER_WIDTH, drawPebbles, getPebbleDetail, GRASS_DEPTHS, GRASS_SCALLOPS, UNDERSIDE_FACTOR } from './terrain'

// Slope cells, solid shapes and the solid cells that touch them are drawn as one polygonal area, so that they join.

/** Device pixels per cell below which there are no pebbles or scallops. */
const MIN_DETAIL_DENSITY = 10
/** In cells. Makes the cells that are flush with a shape part of its area. */
const TOUCH_DISTANCE = 0.05

export interface PolygonalGround {
  outlines: (readonly Vertex[])[]
  /** Whether the solid cell is among `outlines`, and so needs no sprite. */
  includesCell(x: number, y: number): boolean
}

/** Finds the ground that can affect the drawing of `region`. Null if it is all square cells. */
export function findPolygonalGround({ getCell, shapes }: Terrain, region: Region): PolygonalGround | null {
  const area = expandRegion(region, 1)
  const groundShapes = findShapesInRegion(shapes, area).filter(isGroundShape)
  const touchedRegions = groundShapes.map((shape) => expandRegion(getShapeBounds(shape), TOUCH_DISTANCE))
  for (let y = area.y; y < area.y + area.height; y++)
    for (let x = area.x; x < area.x + area.width; x++)
      if (CELL_POLYGONS[getCell(x, y)]) touchedRegions.push(expandRegion(getCellRegion({ x, y }), 1))
  if (!touchedRegions.length) return null

  const outlines = groundShapes.flatMap(listShapeOutlines)
  const isIncluded = new Uint8Array(area.width * area.height)
  const getIndex = (x: number, y: number) => (y - area.y) * area.width + x - area.x
  for (const touchedRegion of touchedRegions) {
    const cells = intersectRegions(roundRegionOutward(touchedRegion), area)
    for (let y = cells?.y ?? 0; cells && y < cells.y + cells.height; y++)
      for (let x = cells.x; x < cells.x + cells.width; x++) {
        const value = getCell(x, y)
        if (isIncluded[getIndex(x, y)] || (value !== Cell.solid && !CELL_POLYGONS[value])) continue
        isIncluded[getIndex(x, y)] = 1
        outlines.push(getCellOutline(value, x, y)!)
      }
  }
  return { outlines, includesCell: (x, y) => isIncluded[getIndex(x, y)] === 1 }
}

export function tracePolygon(context: CanvasPath, vertices: readonly Vertex[]): void {
  context.moveTo(...vertices[0])
  for (let index = 1; index < vertices.length; index++) context.lineTo(...vertices[index])
  context.closePath()
}

/** Fills a band of vertical `depth` under each edge. Scallops are drawn only between `left` and `right`. */
export function fillBands(
  context: Context2D,
  colour: string,
  edges: readonly Edge[],
  depth: number,
  scallopRange?: { left: number; right: number },
): void {
  context.beginPath()
  for (const { from, to } of edges) {
    const getY = (x: number) => from[1] + ((x - from[0]) * (to[1] - from[1])) / (to[0] - from[0])
    context.moveTo(...from)
    context.lineTo(...to)
    context.lineTo(to[0], to[1] + depth)
    if (scallopRange) {
      const scallopCount = GRASS_SCALLOPS.length
      const firstIndex = Math.ceil(Math.max(from[0], scallopRange.left) * scallopCount - 1e-6)
      for (
        let index = Math.floor(Math.min(to[0], scallopRange.right) * scallopCount + 1e-6);
        index > firstIndex;
        index--
      ) {
        const [right, middle, left] = [index, index - 0.5, index - 1].map((position) => position / scallopCount)
        context.lineTo(right, getY(right) + depth)
        const bulge = GRASS_SCALLOPS.at(-index % scallopCount)!
        context.quadraticCurveTo(middle, getY(middle) + depth + bulge, left, getY(left) + depth)
      }
    }
    context.lineTo(from[0], from[1] + depth)
    context.closePath()
  }
  context.fillStyle = colour
  context.fill()
}

export function strokeEdges(context: Context2D, colour: string, width: number, edges: readonly Edge[]): void {
  context.beginPath()
  for (const { from, to } of edges) {
    context.moveTo(...from)
    context.lineTo(...to)
  }
  Object.assign(context, { strokeStyle: colour, lineWidth: width, lineCap: 'round' })
  context.stroke()
}

function drawGroundDetails(context: Context2D, region: Region, colours: CanvasPalette): void {
  for (let y = region.y; y < region.y + region.height; y++)
    for (let x = region.x; x < region.x + region.width; x++) {
      const detail = getPebbleDetail(sampleNoise(x, y))
      if (!detail) continue
      context.translate(x, y)
      drawPebbles(context, detail, colours)
      context.translate(-x, -y)
    }
}

/** Draws `region` of `ground`. `target` uses device pixels from the origin of the terrain. */
export function drawPolygonalGround(
  target: Context2D,
  terrain: Terrain,
  { outlines }: PolygonalGround,
  region: Region,
  density: number,
  colours: CanvasPalette,
): void {
  const toPixels = (length: number) => Math.round(length * density)
  // The sprites of square cells are aligned to device pixels in the same way.
  const alignVertex = ([x, y]: Vertex): Vertex => [toPixels(x) / density, toPixels(y) / density]
  const [left, top] = [toPixels(region.x), toPixels(region.y)]
  const [width, height] = [toPixels(region.x + region.width) - left, toPixels(region.y + region.height) - top]
  if (!width || !height) return
  const context = createOffscreenContext(width, height)
  context.setTransform(density, 0, 0, density, -left, -top)
  for (const outline of outlines) tracePolygon(context, outline.map(alignVertex))
  context.fillStyle = colours.ground
  context.fill()

  context.globalCompositeOperation = 'source-atop'
  const hasDetails = density >= MIN_DETAIL_DENSITY
  if (hasDetails) drawGroundDetails(context, region, colours)
  const area = expandRegion(region, 1)
  const edges = outlines
    .flatMap(listEdges)
    .flatMap((edge) => findExposedParts(terrain, edge, area))
    .map(({ from, to, hasGrass }) => ({ from: alignVertex(from), to: alignVertex(to), hasGrass }))
  const undersides = edges.filter(({ from, to }) => to[0] < from[0])
  strokeEdges(context, colours.groundBorder, 2 * BORDER_WIDTH, edges)
  fillBands(context, colours.groundBorder, undersides, -BORDER_WIDTH * UNDERSIDE_FACTOR)
  const grassEdges = edges.filter(({ from, to, hasGrass }) => hasGrass && to[0] > from[0])
  const scallopRange = hasDetails ? { left: area.x, right: area.x + area.width } : undefined
  fillBands(context, colours.grassShade, grassEdges, GRASS_DEPTHS.shade, scallopRange)
  fillBands(context, colours.grass, grassEdges, GRASS_DEPTHS.body, scallopRange)
  fillBands(context, colours.grassLight, grassEdges, GRASS_DEPTHS.light)
  target.drawImage(context.canvas, left, top)
}
