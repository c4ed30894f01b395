import { expandRegion, getBoundsRegion, intersectRegions, roundRegionOutward } from '@shared/level/geometry'
import type { CellLattice } from '@shared/formats/map/lattice'
import { iterateElementBounds, type MapElement } from '@shared/formats/map/elements'
import { ROLE_STYLES } from '@shared/formats/map/roles'
import { renderLevelImage } from '@shared/formats/common/picture'
import { Cell, CELL_KINDS, CELL_POLYGONS } from '@shared/level/cells'
import type { Vertex } from '@shared/level/polygon'
import { getShapeBounds, getShapeVertices } from '@shared/level/shapes'
import { ENTITY_KINDS } from '@shared/level/entities'
import { containsPoint, type Level, type Point, type Region } from '@shared/level/level'
import { drawArtLayer, computeTileOverhang } from '@renderer/canvas/art/layers'
import { TileImageCache } from '@renderer/canvas/art/tile-images'
import { createOffscreenContext } from '@renderer/canvas/draw'
import { getEntitySprite } from '@renderer/canvas/sprites/entities'
import type { Context2D } from '@renderer/canvas/sprites/primitives'
import type { PlayerScale } from './player-scale'

/** Visible tile count above which the art is omitted and only the collision cells are drawn. */
const MAX_ART_TILES = 40_000
const MAX_OUTLINES = 20_000
/** Device pixels per cell from which cell outlines are drawn. */
const MIN_OUTLINE_DENSITY = 4
/** Device pixels per cell from which entities are drawn as sprites. */
const MIN_SPRITE_DENSITY = 6
const HATCH_SPACING_PIXELS = 7
const BACKDROP_COLOUR = '#1b2030'
const HIGHLIGHT_COLOUR = '#ffe066'

/** `x` and `y` are the cell at the canvas's top left corner. `density` is device pixels per cell. */
export interface ImportPreviewView extends Point {
  density: number
}

export interface ImportPreview {
  level: Level
  lattice: CellLattice
  /** One pixel per cell, from `createCellsImage`. */
  cellsImage: OffscreenCanvas
  highlightedElements: readonly MapElement[]
  player: PlayerScale | null
  cursor: Region | null
}

/** Slope cells and shapes are left to `drawShapes`. */
export function createCellsImage(level: Level): OffscreenCanvas {
  const cells = level.cells.map((value) => (CELL_POLYGONS[value] ? Cell.empty : value))
  const { data, width, height } = renderLevelImage(
    { width: level.width, height: level.height, cells, entities: [] },
    1,
    '#00000000',
  )
  const context = createOffscreenContext(width, height)
  context.putImageData(new ImageData(data, width, height), 0, 0)
  return context.canvas
}

function drawArt(context: Context2D, level: Level, visibleRegion: Region, density: number): boolean {
  const layers = level.art.layers.filter((layer) => layer.visible)
  if (!layers.length || (visibleRegion.width * visibleRegion.height) / (level.cellsPerTile ?? 1) ** 2 > MAX_ART_TILES)
    return false
  const tileImages = new TileImageCache(level.art.tilesets)
  for (const layer of layers)
    drawArtLayer(context, level, tileImages, layer, visibleRegion, density, computeTileOverhang(level.art))
  return true
}

/** Strokes the boundaries between cells of different values. */
function drawCellOutlines(context: Context2D, { cells, width }: Level, visibleRegion: Region): void {
  const getValue = (index: number) => (CELL_POLYGONS[cells[index]] ? Cell.empty : cells[index])
  context.beginPath()
  for (let y = visibleRegion.y; y < visibleRegion.y + visibleRegion.height; y++)
    for (let x = visibleRegion.x, index = y * width + x; x < visibleRegion.x + visibleRegion.width; x++, index++) {
      if (y > 0 && getValue(index) !== getValue(index - width)) context.rect(x, y, 1, 0)
      if (x > 0 && getValue(index) !== getValue(index - 1)) context.rect(x, y, 0, 1)
    }
  context.stroke()
}

/** Draws the slope cells and shapes in `visibleRegion`, and the path of each shape that moves. */
function drawShapes(context: Context2D, level: Level, visibleRegion: Region, opacity: number, density: number): void {
  const tracePolygon = (vertices: readonly Vertex[], dx: number, dy: number) => {
    context.beginPath()
    for (const [x, y] of vertices) context.lineTo(x + dx, y + dy)
    context.closePath()
  }
  const drawPolygon = (vertices: readonly Vertex[], value: number, dx = 0, dy = 0) => {
    tracePolygon(vertices, dx, dy)
    Object.assign(context, { fillStyle: CELL_KINDS[value].colour, globalAlpha: opacity })
    context.fill('evenodd')
    context.globalAlpha = 1
    if (density >= MIN_OUTLINE_DENSITY || vertices.length === 2) context.stroke()
  }
  if (density >= 1)
    for (let y = visibleRegion.y; y < visibleRegion.y + visibleRegion.height; y++)
      for (let x = visibleRegion.x; x < visibleRegion.x + visibleRegion.width; x++) {
        const polygon = CELL_POLYGONS[level.cells[y * level.width + x]]
        if (polygon) drawPolygon(polygon, Cell.solid, x, y)
      }
  for (const shape of level.shapes) {
    const { x, y, width, height } = getShapeBounds(shape)
    if (shape.path) {
      const offsets = shape.path.map((waypoint): Vertex => [waypoint.x, waypoint.y])
      tracePolygon(offsets, x + width / 2, y + height / 2)
      context.stroke()
    }
    if (intersectRegions(expandRegion({ x, y, width, height }, 1), visibleRegion))
      drawPolygon(getShapeVertices(shape), Cell[shape.role])
  }
}

function drawHatching(context: Context2D, regions: readonly Region[], visibleRegion: Region, pixelSize: number): void {
  context.save()
  context.beginPath()
  for (const { x, y, width, height } of regions) context.rect(x, y, width, height)
  context.strokeStyle = ROLE_STYLES.hatched.colour
  context.stroke()
  context.clip()
  context.beginPath()
  for (
    let x = visibleRegion.x - visibleRegion.height;
    x < visibleRegion.x + visibleRegion.width;
    x += HATCH_SPACING_PIXELS * pixelSize
  ) {
    context.moveTo(x, visibleRegion.y + visibleRegion.height)
    context.lineTo(x + visibleRegion.height, visibleRegion.y)
  }
  context.stroke()
  context.restore()
}

function drawPlayer(context: Context2D, { width, height, path }: PlayerScale, start: Point, pixelSize: number): void {
  const feet = { x: start.x + 0.5, y: start.y + 1 }
  context.beginPath()
  for (const { x, y } of path) context.lineTo(feet.x + x, feet.y - y)
  context.rect(feet.x - width / 2, feet.y - height, width, height)
  for (const [colour, pixels] of [
    ['#000a', 4.5],
    ['#fff', 2],
  ] as const) {
    Object.assign(context, { strokeStyle: colour, lineWidth: pixels * pixelSize })
    context.stroke()
  }
  context.fillStyle = '#ffffff80'
  context.fillRect(feet.x - width / 2, feet.y - height, width, height)
}

function drawHighlight(context: Context2D, { highlightedElements, lattice }: ImportPreview, pixelSize: number): void {
  let outlineCount = 0
  context.beginPath()
  for (const [, box] of iterateElementBounds(highlightedElements)) {
    if (++outlineCount > MAX_OUTLINES) break
    const padding = box.width && box.height ? 0 : 4 * pixelSize
    const [x, y] = [(box.x - lattice.x) / lattice.cellSize, (box.y - lattice.y) / lattice.cellSize]
    context.rect(
      x - padding,
      y - padding,
      box.width / lattice.cellSize + 2 * padding,
      box.height / lattice.cellSize + 2 * padding,
    )
  }
  Object.assign(context, {
    strokeStyle: HIGHLIGHT_COLOUR,
    fillStyle: `${HIGHLIGHT_COLOUR}50`,
    lineWidth: 1.5 * pixelSize,
  })
  context.fill()
  context.stroke()
}

/** Draws the map's dimmed art, overlaid with the cells, shapes, entities and unmodelled regions that it is imported as. */
export function drawImportPreview(context: Context2D, preview: ImportPreview, view: ImportPreviewView): void {
  const { level, cellsImage, player, cursor } = preview
  const { width, height } = context.canvas
  const { density } = view
  const pixelSize = devicePixelRatio / density
  context.resetTransform()
  context.clearRect(0, 0, width, height)
  const visibleRegion = intersectRegions(
    roundRegionOutward({ ...view, width: width / density, height: height / density }),
    getBoundsRegion(level),
  )
  if (!visibleRegion) return
  context.translate(Math.round(-view.x * density), Math.round(-view.y * density))
  context.save()
  context.beginPath()
  context.rect(0, 0, level.width * density, level.height * density)
  context.clip()
  context.fillStyle = level.art.background ?? BACKDROP_COLOUR
  context.fill()
  const hasArt = drawArt(context, level, visibleRegion, density)
  context.fillStyle = `${BACKDROP_COLOUR}70`
  context.fillRect(0, 0, level.width * density, level.height * density)
  context.restore()

  const opacity = hasArt ? 0.7 : 1
  context.scale(density, density)
  Object.assign(context, { imageSmoothingEnabled: density < 1, globalAlpha: opacity })
  context.drawImage(cellsImage, 0, 0)
  Object.assign(context, { globalAlpha: 1, lineWidth: pixelSize, strokeStyle: '#dfe6f5c0' })
  if (density >= MIN_OUTLINE_DENSITY) drawCellOutlines(context, level, visibleRegion)
  drawShapes(context, level, visibleRegion, opacity, density)
  drawHatching(
    context,
    level.unmodelled.filter(({ treatedAs }) => treatedAs === null),
    visibleRegion,
    pixelSize,
  )
  const start = level.entities.find(({ kind }) => kind === 'start')
  for (const entity of level.entities.slice(0, MAX_OUTLINES)) {
    const { kind, x, y } = entity
    if (kind === 'start' || !containsPoint(visibleRegion, x, y)) continue
    context.fillStyle = ENTITY_KINDS[kind].colour
    if (density >= MIN_SPRITE_DENSITY) context.drawImage(getEntitySprite(entity, Math.round(density), true), x, y, 1, 1)
    else context.fillRect(x, y, Math.max(1, 3 * pixelSize), Math.max(1, 3 * pixelSize))
  }
  drawHighlight(context, preview, pixelSize)
  if (player)
    drawPlayer(context, player, start ?? { x: Math.floor(level.width / 2), y: Math.floor(level.height / 2) }, pixelSize)
  Object.assign(context, { strokeStyle: '#fff', lineWidth: 2 * pixelSize })
  if (cursor) context.strokeRect(cursor.x, cursor.y, cursor.width, cursor.height)
}
