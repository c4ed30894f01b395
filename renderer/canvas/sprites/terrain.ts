import { Neighbour } from '@shared/level/auto-tile-slots'
import { Cell, isSolidCell, isSolidOrSlopeCell } from '@shared/level/cells'
import type { CellRenderer } from './cell-renderer'
import type { CanvasPalette } from './palette'
import { fillBox, fillEllipse, fillPath, strokePath, type Context2D } from './primitives'

const { up, right, down, left } = Neighbour
const WATER_NEIGHBOUR_FLAG = 16
const GRASS_FLAG = 32
const DETAIL_MULTIPLIER = 64
export const BORDER_WIDTH = 0.07
/** The border of an underside is thicker by this factor. */
export const UNDERSIDE_FACTOR = 1.7
export const GRASS_DEPTHS = { shade: 0.28, body: 0.21, light: 0.07 }
/** The control point depths of the scallops of one cell's grass, from right to left. */
export const GRASS_SCALLOPS = [0.16, 0.1, 0.18, 0.1]

export const getPebbleDetail = (noise: number): number => (noise < 0.36 ? 1 + Math.floor(noise / 0.12) : 0)

export function drawPebbles(context: Context2D, detail: number, colours: CanvasPalette): void {
  if (detail === 1) {
    fillBox(context, colours.groundShade, [0.2, 0.56, 0.32, 0.18], 0.08)
    fillBox(context, colours.groundLight, [0.64, 0.44, 0.13, 0.09], 0.04)
  }
  if (detail === 2) fillBox(context, colours.groundShade, [0.52, 0.62, 0.2, 0.13], 0.06)
  if (detail === 3) {
    fillBox(context, colours.groundLight, [0.26, 0.48, 0.22, 0.13], 0.06)
    fillEllipse(context, colours.groundShade, 0.68, 0.76, 0.05)
  }
}

function drawGrass(context: Context2D, colours: CanvasPalette): void {
  const scallops = GRASS_SCALLOPS.map((bulge) => `q-.125 ${bulge} -.25 0`).join('')
  const createGrassPath = (depth: number) => `M0 0H1V${depth}${scallops}Z`
  fillPath(context, colours.grassShade, createGrassPath(GRASS_DEPTHS.shade))
  fillPath(context, colours.grass, createGrassPath(GRASS_DEPTHS.body))
  fillBox(context, colours.grassLight, [0, 0, 1, GRASS_DEPTHS.light])
}

export const groundRenderer: CellRenderer = {
  getVariant(getNeighbour, noise) {
    const sides = [getNeighbour(0, -1), getNeighbour(1, 0), getNeighbour(0, 1), getNeighbour(-1, 0)]
    const solidSideMask = sides.reduce((bits, cell, side) => bits | (isSolidCell(cell) ? 1 << side : 0), 0)
    const hasGrass = !isSolidCell(sides[0]) && ![Cell.water, Cell.hazard].includes(sides[0])
    return (
      solidSideMask |
      (sides.includes(Cell.water) ? WATER_NEIGHBOUR_FLAG : 0) |
      (hasGrass ? GRASS_FLAG : 0) |
      (getPebbleDetail(noise) * DETAIL_MULTIPLIER)
    )
  },
  draw(context, variant, colours) {
    const getExposure = (side: number) => (variant & side ? 0 : 1)
    const corners = [up | left, up | right, down | right, down | left]
    // Corners stay square next to water, where a rounded corner would expose the backdrop.
    const getCornerRadii = (radius: number) =>
      corners.map((sides) => (variant & (sides | WATER_NEIGHBOUR_FLAG) ? 0 : radius))
    fillBox(context, colours.groundBorder, [0, 0, 1, 1], getCornerRadii(0.18))
    context.globalCompositeOperation = 'source-atop'
    const [x, y] = [getExposure(left) * BORDER_WIDTH, getExposure(up) * BORDER_WIDTH]
    fillBox(
      context,
      colours.ground,
      [x, y, 1 - x - getExposure(right) * BORDER_WIDTH, 1 - y - getExposure(down) * BORDER_WIDTH * UNDERSIDE_FACTOR],
      getCornerRadii(0.12),
    )
    drawPebbles(context, Math.floor(variant / DETAIL_MULTIPLIER), colours)
    if (variant & GRASS_FLAG) drawGrass(context, colours)
  },
}

/** Empty cells. About 30% of those directly above a solid cell get a grass or flower decoration. */
export const airRenderer: CellRenderer = {
  getVariant: (getNeighbour, noise) =>
    noise < 0.3 && getNeighbour(0, 1) === Cell.solid ? Math.floor(noise * 10) : null,
  draw(context, variant, colours) {
    if (variant === 0) strokePath(context, colours.grass, 0.05, 'M.3 1Q.29 .9 .22 .85M.37 1V.8M.44 1Q.45 .92 .52 .88')
    if (variant === 1) strokePath(context, colours.grass, 0.05, 'M.64 1Q.64 .9 .59 .86M.72 1Q.72 .88 .79 .82')
    if (variant === 2) {
      strokePath(context, colours.grassShade, 0.04, 'M.5 1Q.47 .88 .52 .8')
      fillEllipse(context, colours.foam, 0.52, 0.78, 0.06)
    }
  },
}

const WaterVariant = { plain: 0, surface: 1, bubbles: 2 }

export const waterRenderer: CellRenderer = {
  getVariant(getNeighbour, noise) {
    const cellAbove = getNeighbour(0, -1)
    if (cellAbove !== Cell.water && !isSolidOrSlopeCell(cellAbove)) return WaterVariant.surface
    return noise < 0.15 ? WaterVariant.bubbles : WaterVariant.plain
  },
  draw(context, variant, colours) {
    const wavePath = 'M0 .08Q.25 -.01 .5 .08T1 .08'
    if (variant !== WaterVariant.surface) fillBox(context, colours.water, [0, 0, 1, 1])
    else {
      fillPath(context, colours.water, `${wavePath}V1H0Z`)
      strokePath(context, colours.foam, 0.055, wavePath)
    }
    if (variant === WaterVariant.bubbles) {
      fillEllipse(context, '#ffffff38', 0.35, 0.6, 0.07)
      fillEllipse(context, '#ffffff38', 0.55, 0.35, 0.04)
    }
  },
}

/** Draws only the water around a submerged slope cell. Its ground is drawn as a polygon. */
export const slopeRenderer: CellRenderer = {
  getVariant(getNeighbour) {
    const isSubmerged = [getNeighbour(-1, 0), getNeighbour(1, 0), getNeighbour(0, -1)].includes(Cell.water)
    return isSubmerged ? waterRenderer.getVariant!(getNeighbour, 1) : null
  },
  draw: waterRenderer.draw,
}
