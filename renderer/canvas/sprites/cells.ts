import type { GridBlock } from '@shared/editing/block'
import { Cell, CELL_KINDS, CELL_POLYGONS, isSolidCell, type CellId } from '@shared/level/cells'
import type { Region } from '@shared/level/level'
import { clamp, sampleNoise } from '@shared/numbers'
import type { CellRenderer } from './cell-renderer'
import { getPalette } from './palette'
import { fillBox, fillEllipse, fillPath, SpriteCache, strokePath, type Context2D } from './primitives'
import { airRenderer, groundRenderer, slopeRenderer, waterRenderer } from './terrain'
import { conveyorLeftRenderer, conveyorRightRenderer, iceRenderer } from './surfaces'
import { getSlopeStyle } from '@shared/editing/slope-run'
import { expandRegion } from '@shared/level/geometry'
import { findShapesInRegion, isGroundShape } from '@shared/level/shape-index'
import { isStaticShape, type Shape } from '@shared/level/shapes'
import { drawPolygonalGround, findPolygonalGround } from './ground-polygons'
import { drawShape } from './shapes'

const oneWayRenderer: CellRenderer = {
  getVariant: (getNeighbour) =>
    [-1, 1].reduce((endFlags, dx, bit) => endFlags | (getNeighbour(dx, 0) === Cell.oneWay ? 0 : 1 << bit), 0),
  draw(context, endFlags, colours) {
    const [left, right] = [endFlags & 1 ? 0.09 : 0, endFlags & 2 ? 0.09 : 0]
    if (left) fillPath(context, colours.woodShade, 'M.16 .2H.44L.24 .5H.16Z')
    if (right) fillPath(context, colours.woodShade, 'M.84 .2H.56L.76 .5H.84Z')
    fillBox(context, colours.woodShade, [0, 0, 1, 0.3], [left, right, right, left])
    fillBox(context, colours.wood, [0, 0, 1, 0.23], [left, right, right, left])
    fillBox(context, colours.woodLight, [0, 0, 1, 0.07], [left, right, 0, 0])
    for (const x of [0.25, 0.75]) fillEllipse(context, colours.woodShade, x, 0.15, 0.028)
  },
}

const SUBMERGED_FLAG = 4

export const hazardRenderer: CellRenderer = {
  // The low two bits are the quarter turns that put the base of the spikes on the first solid neighbour.
  getVariant(getNeighbour) {
    const neighbours = [getNeighbour(0, 1), getNeighbour(-1, 0), getNeighbour(0, -1), getNeighbour(1, 0)]
    // The wall at the end of a row of spikes is not their base.
    const isRowEnd = (side: number) => side % 2 === 1 && neighbours[(side + 2) % 4] === Cell.hazard
    const baseSide = neighbours.findIndex((cell, side) => isSolidCell(cell) && !isRowEnd(side))
    const quarterTurns = Math.max(baseSide, 0)
    return quarterTurns | (getNeighbour(0, -1) === Cell.water ? SUBMERGED_FLAG : 0)
  },
  draw(context, variant, colours) {
    const quarterTurns = variant & ~SUBMERGED_FLAG
    if (variant & SUBMERGED_FLAG) fillBox(context, colours.water, [0, 0, 1, 1])
    context.translate(0.5, 0.5)
    context.rotate((quarterTurns * Math.PI) / 2)
    context.translate(-0.5, -0.5)
    for (const x of [0, 0.5]) {
      fillPath(context, '#f0616a', `M${x} .92l.25 -.84l.25 .84Z`)
      fillPath(context, '#c2323f', `M${x + 0.25} .92v-.84l.25 .84Z`)
    }
    fillBox(context, colours.metalShade, [0, 0.88, 1, 0.12])
  },
}

const ladderRenderer: CellRenderer = {
  draw(context, _, colours) {
    for (const y of [0.1, 0.43, 0.76]) {
      fillBox(context, colours.woodShade, [0.2, y + 0.04, 0.6, 0.1])
      fillBox(context, colours.woodLight, [0.2, y, 0.6, 0.09])
    }
    for (const x of [0.13, 0.76]) {
      fillBox(context, colours.woodShade, [x, 0, 0.11, 1])
      fillBox(context, colours.wood, [x, 0, 0.075, 1])
    }
  },
}

const springRenderer: CellRenderer = {
  draw(context, _, colours) {
    strokePath(context, colours.metal, 0.085, 'M.28 .22L.72 .36L.28 .5L.72 .64L.28 .78L.6 .88')
    fillBox(context, colours.metalShade, [0.1, 0.84, 0.8, 0.16], [0.07, 0.07, 0, 0])
    fillBox(context, '#2c9563', [0.03, 0, 0.94, 0.25], 0.11)
    fillBox(context, '#55d697', [0.03, 0, 0.94, 0.17], 0.085)
  },
}

const powerUpRenderer: CellRenderer = {
  draw(context) {
    fillEllipse(context, '#c678f030', 0.5, 0.5, 0.5)
    fillPath(context, '#a74fe0', 'M.3 .2H.7L.87 .42L.5 .87L.13 .42Z')
    fillPath(context, '#d49af7', 'M.3 .2H.7L.87 .42H.13Z')
    fillPath(context, '#c178f0', 'M.36 .42H.64L.5 .87Z')
    fillPath(context, '#f3defe', 'M.5 .2L.64 .42H.36Z')
  },
}

const hurtRenderer: CellRenderer = {
  draw(context, _, colours) {
    const points = Array.from({ length: 20 }, (_, index) => {
      const [angle, radius] = [(index * Math.PI) / 10, index % 2 ? 0.31 : 0.48]
      return `${0.5 + radius * Math.sin(angle)} ${0.5 + radius * Math.cos(angle)}`
    })
    fillPath(context, '#d5651c', `M${points.join('L')}Z`)
    fillEllipse(context, '#fb9a4b', 0.5, 0.5, 0.29)
    strokePath(context, colours.outline, 0.065, 'M.35 .43L.44 .5M.65 .43L.56 .5')
  },
}

const RENDERERS_BY_ID: Partial<Record<CellId, CellRenderer>> = {
  empty: airRenderer,
  solid: groundRenderer,
  oneWay: oneWayRenderer,
  hazard: hazardRenderer,
  water: waterRenderer,
  ladder: ladderRenderer,
  spring: springRenderer,
  powerUp: powerUpRenderer,
  hurt: hurtRenderer,
  conveyorLeft: conveyorLeftRenderer,
  conveyorRight: conveyorRightRenderer,
  ice: iceRenderer,
}

const renderersByValue = CELL_KINDS.map(
  ({ id, colour }, value): CellRenderer =>
    (CELL_POLYGONS[value] && slopeRenderer) ??
    RENDERERS_BY_ID[id] ?? { draw: (context) => fillBox(context, colour, [0, 0, 1, 1]) },
)
const VARIANTS_PER_KIND = 256
const spriteCache = new SpriteCache()

/**
 * Draws the built-in look of the cells and the static `shapes` in `region` of a block, in device pixels from the block's
 * origin. A neighbour outside the block has `outsideValue` or, if that is undefined, that of the nearest edge cell.
 */
export function drawCells(
  context: Context2D,
  { values: cells, width, height, shapes = [] }: GridBlock & { shapes?: readonly Shape[] },
  region: Region,
  density: number,
  isDark: boolean,
  outsideValue?: number,
): void {
  const colours = getPalette(isDark)
  let [x, y] = [0, 0]
  const getCell = (cellX: number, cellY: number) => {
    const column = clamp(cellX, 0, width - 1)
    const row = clamp(cellY, 0, height - 1)
    return outsideValue !== undefined && (column !== cellX || row !== cellY)
      ? outsideValue
      : cells[row * width + column]
  }
  const getNeighbour = (dx: number, dy: number) => getCell(x + dx, y + dy)
  const terrain = { getCell, shapes }
  const polygonalGround = findPolygonalGround(terrain, region)
  for (y = region.y; y < region.y + region.height; y++) {
    const top = Math.round(y * density)
    const cellHeight = Math.round((y + 1) * density) - top
    for (x = region.x; x < region.x + region.width; x++) {
      const value = cells[y * width + x]
      if (value === Cell.solid && polygonalGround?.includesCell(x, y)) continue
      const renderer = renderersByValue[value]
      const variant = renderer.getVariant ? renderer.getVariant(getNeighbour, sampleNoise(x, y)) : 0
      if (variant === null) continue
      const left = Math.round(x * density)
      const id = (value * VARIANTS_PER_KIND + variant) * 2 + Number(isDark)
      const cellWidth = Math.round((x + 1) * density) - left
      context.drawImage(
        spriteCache.getSprite(id, cellWidth, cellHeight, (spriteContext) =>
          renderer.draw(spriteContext, variant, colours),
        ),
        left,
        top,
      )
    }
  }
  const separateShapes = findShapesInRegion(shapes, expandRegion(region, 1)).filter(
    (shape) => isStaticShape(shape) && !isGroundShape(shape),
  )
  const drawSeparateShapes = (isWater: boolean) => {
    context.save()
    context.scale(density, density)
    for (const shape of separateShapes)
      if ((shape.role === 'water') === isWater) drawShape(context, shape, density, isDark, region)
    context.restore()
  }
  drawSeparateShapes(true)
  if (polygonalGround) drawPolygonalGround(context, terrain, polygonalGround, region, density, colours)
  drawSeparateShapes(false)
}

/** Device pixels per cell at which the icon of a slope is rasterised. */
const SLOPE_ICON_DENSITY = 64

/** Draws the cell `value` with empty neighbours, in a unit square. */
export function drawCellIcon(context: Context2D, value: number, isDark: boolean): void {
  if (CELL_POLYGONS[value]) {
    // A gentle slope is shown with the other half of its step, at half the size.
    const { right: step, isCeiling } = getSlopeStyle(value)!
    const width = step.length
    const ground = step.map(() => Cell.solid)
    const block = { width, height: 2, values: Uint8Array.from(isCeiling ? [...ground, ...step] : [...step, ...ground]) }
    context.scale(1 / SLOPE_ICON_DENSITY / width, 1 / SLOPE_ICON_DENSITY / width)
    // The icon is square, so it has no room for the ground beside a 45° slope.
    const region = { x: 0, y: isCeiling && width === 1 ? 1 : 0, width, height: width }
    context.translate(0, -region.y * SLOPE_ICON_DENSITY)
    return drawCells(context, block, region, SLOPE_ICON_DENSITY, isDark)
  }
  const renderer = renderersByValue[value]
  renderer.draw(context, renderer.getVariant?.(() => Cell.empty, 1) ?? 0, getPalette(isDark))
}
