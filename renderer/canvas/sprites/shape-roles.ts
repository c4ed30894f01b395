import type { Region } from '@shared/level/level'
import type { Vertex } from '@shared/level/polygon'
import type { ShapeRole } from '@shared/level/shapes'
import { isFloorEdge, listEdges, type Edge } from './ground-outline'
import { fillBands, strokeEdges, tracePolygon } from './ground-polygons'
import type { CanvasPalette } from './palette'
import { sampleNoise } from '@shared/numbers'
import { fillBox, fillEllipse, fillPath, strokePath, type Context2D } from './primitives'

export interface ShapeDrawing {
  /** In cells, and clipped to `outline`. */
  context: Context2D
  /** Clockwise. */
  outline: readonly Vertex[]
  bounds: Region
  /** The part of `bounds` that needs its repeated details drawn. */
  detailRegion: Region
  colours: CanvasPalette
}

export type ShapeRenderer = (drawing: ShapeDrawing) => void

const getFloorEdges = ({ outline }: ShapeDrawing): Edge[] => listEdges(outline).filter(isFloorEdge)

function fillOutline({ context, outline }: ShapeDrawing, colour: string): void {
  context.beginPath()
  tracePolygon(context, outline)
  context.fillStyle = colour
  context.fill()
}

/** `width` is that of the part inside the outline. */
const drawBorder = ({ context, outline }: ShapeDrawing, colour: string, width: number) =>
  strokeEdges(context, colour, 2 * width, listEdges(outline))

/** The centres of equal divisions of about `spacing` along `axis` of the bounds, near `detailRegion`. */
function listPositions({ bounds, detailRegion }: ShapeDrawing, axis: 'x' | 'y', spacing: number): number[] {
  const extent = axis === 'x' ? 'width' : 'height'
  if (!detailRegion[extent]) return []
  const count = Math.max(Math.round(bounds[extent] / spacing), 1)
  const step = bounds[extent] / count
  const offset = detailRegion[axis] - bounds[axis]
  const first = Math.max(Math.floor(offset / step) - 1, 0)
  const end = Math.min(Math.ceil((offset + detailRegion[extent]) / step) + 1, count)
  return Array.from({ length: end - first }, (_, index) => bounds[axis] + (first + index + 0.5) * step)
}

function forEachPosition(drawing: ShapeDrawing, spacing: number, draw: (x: number, y: number) => void): void {
  for (const y of listPositions(drawing, 'y', spacing)) for (const x of listPositions(drawing, 'x', spacing)) draw(x, y)
}

/** Calls `draw` for points `spacing` apart in x along each floor edge. */
function forEachFloorPoint(drawing: ShapeDrawing, spacing: number, draw: (x: number, y: number) => void): void {
  const edges = getFloorEdges(drawing)
  for (const x of listPositions(drawing, 'x', spacing))
    for (const { from, to } of edges)
      if (x >= from[0] && x < to[0]) draw(x, from[1] + ((x - from[0]) * (to[1] - from[1])) / (to[0] - from[0]))
}

/** A solid that is not part of the ground, because it moves or can be absent. */
const drawMetalBlock: ShapeRenderer = (drawing) => {
  const { context, colours } = drawing
  fillOutline(drawing, colours.metal)
  drawBorder(drawing, colours.metalShade, 0.07)
  fillBands(context, colours.foam, getFloorEdges(drawing), 0.07)
  const rivetDepth = Math.min(drawing.bounds.height / 2, 0.26)
  forEachFloorPoint(drawing, 0.5, (x, y) => fillEllipse(context, colours.metalShade, x, y + rivetDepth, 0.04))
}

export const drawCrumblingBlock: ShapeRenderer = (drawing) => {
  const { context, colours } = drawing
  fillOutline(drawing, colours.sandstone)
  fillBands(context, colours.woodLight, getFloorEdges(drawing), 0.15)
  forEachPosition(drawing, 1, (x, y) => {
    const crack = `M${x - 0.08} ${y - 0.5}l.12 .26l-.16 .2l.2 .22l-.08 .32M${x - 0.12} ${y - 0.04}l-.2 .08l-.18 -.06`
    strokePath(context, colours.woodShade, 0.05, `${crack}M${x + 0.08} ${y + 0.18}l.22 -.1l.2 .06`)
  })
  drawBorder(drawing, colours.woodShade, 0.06)
}

const drawOneWay: ShapeRenderer = (drawing) => {
  const { context, colours } = drawing
  const edges = listEdges(drawing.outline).filter(({ from, to }) => to[0] > from[0])
  fillOutline(drawing, `${colours.wood}40`)
  fillBands(context, colours.woodShade, edges, 0.3)
  fillBands(context, colours.wood, edges, Math.min(0.23, 0.77 * drawing.bounds.height))
  fillBands(context, colours.woodLight, edges, 0.07)
  forEachFloorPoint(drawing, 0.5, (x, y) => fillEllipse(context, colours.woodShade, x, y + 0.14, 0.028))
}

/** Spikes over a tint, which shows the exact area. */
const drawHazard: ShapeRenderer = (drawing) => {
  const { context, bounds } = drawing
  fillOutline(drawing, '#e5484d50')
  const rowHeight = bounds.height / Math.max(Math.round(bounds.height), 1)
  const halfWidth = bounds.width / Math.max(Math.round(bounds.width / 0.5), 1) / 2
  for (const y of listPositions(drawing, 'y', 1))
    for (const x of listPositions(drawing, 'x', 0.5)) {
      const tip = `M${x} ${y - rowHeight / 2}`
      fillPath(context, '#f0616a', `${tip}l${-halfWidth} ${rowHeight}h${2 * halfWidth}Z`)
      fillPath(context, '#c2323f', `${tip}v${rowHeight}h${halfWidth}Z`)
    }
  drawBorder(drawing, '#c2323f', 0.035)
}

const drawHurt: ShapeRenderer = (drawing) => {
  fillOutline(drawing, '#fb9a4b')
  forEachPosition(drawing, 0.5, (x, y) => fillPath(drawing.context, '#d5651c', `M${x} ${y - 0.14}l.12 .24h-.24Z`))
  drawBorder(drawing, '#d5651c', 0.07)
}

const drawWater: ShapeRenderer = (drawing) => {
  const { context, colours } = drawing
  fillOutline(drawing, colours.water)
  fillBands(context, colours.foam, getFloorEdges(drawing), 0.055)
  forEachPosition(drawing, 1, (x, y) => {
    if (sampleNoise(Math.floor(x), Math.floor(y)) >= 0.15) return
    fillEllipse(context, '#ffffff38', x - 0.15, y + 0.1, 0.07)
    fillEllipse(context, '#ffffff38', x + 0.05, y - 0.15, 0.04)
  })
}

const drawLadder: ShapeRenderer = (drawing) => {
  const { context, bounds, colours } = drawing
  fillOutline(drawing, `${colours.wood}20`)
  const inset = Math.min(0.13, bounds.width / 8)
  for (const y of listPositions(drawing, 'y', 1 / 3)) {
    fillBox(context, colours.woodShade, [bounds.x + inset, y - 0.02, bounds.width - 2 * inset, 0.1])
    fillBox(context, colours.woodLight, [bounds.x + inset, y - 0.06, bounds.width - 2 * inset, 0.09])
  }
  for (const x of [bounds.x + inset, bounds.x + bounds.width - inset - 0.11]) {
    fillBox(context, colours.woodShade, [x, bounds.y, 0.11, bounds.height])
    fillBox(context, colours.wood, [x, bounds.y, 0.075, bounds.height])
  }
}

const drawSpring: ShapeRenderer = (drawing) => {
  const { context, bounds, colours } = drawing
  fillOutline(drawing, '#55d69720')
  const padDepth = Math.min(0.25, bounds.height * 0.4)
  forEachFloorPoint(drawing, 1, (x, y) => {
    const turn = (bounds.y + bounds.height - y - padDepth) / 4
    strokePath(context, colours.metal, 0.085, `M${x - 0.22} ${y + padDepth}${`l.44 ${turn}l-.44 ${turn}`.repeat(2)}`)
  })
  const baseDepth = padDepth * 0.6
  fillBox(context, colours.metalShade, [bounds.x, bounds.y + bounds.height - baseDepth, bounds.width, baseDepth])
  fillBands(context, '#2c9563', getFloorEdges(drawing), padDepth)
  fillBands(context, '#55d697', getFloorEdges(drawing), padDepth * 0.68)
}

/** `direction` is -1 for left and 1 for right. */
const createConveyorRenderer =
  (direction: number): ShapeRenderer =>
  (drawing) => {
    const { context, colours } = drawing
    const size = Math.min(drawing.bounds.height, 1)
    fillOutline(drawing, colours.beltFrame)
    drawBorder(drawing, colours.belt, 0.17 * size)
    forEachFloorPoint(drawing, Math.max(size, 0.25), (x, y) => {
      const [dx, dy] = [direction * 0.23 * size, 0.18 * size]
      strokePath(
        context,
        colours.beltArrow,
        0.13 * size,
        `M${x - dx / 2} ${y + size / 2 - dy}l${dx} ${dy}l${-dx} ${dy}`,
      )
    })
  }

const drawIce: ShapeRenderer = (drawing) => {
  const { context, colours } = drawing
  fillOutline(drawing, colours.ice)
  forEachPosition(drawing, 1, (x, y) => {
    if (sampleNoise(Math.floor(x), Math.floor(y)) > 0.45)
      strokePath(context, colours.iceLight, 0.06, `M${x - 0.24} ${y + 0.18}l.28 -.3m-.02 .34l.16 -.17`)
  })
  fillBands(context, colours.iceLight, getFloorEdges(drawing), 0.19)
  drawBorder(drawing, colours.iceShade, 0.055)
}

export const RENDERERS_BY_ROLE: Record<ShapeRole, ShapeRenderer> = {
  solid: drawMetalBlock,
  oneWay: drawOneWay,
  hazard: drawHazard,
  hurt: drawHurt,
  water: drawWater,
  ladder: drawLadder,
  spring: drawSpring,
  conveyorLeft: createConveyorRenderer(-1),
  conveyorRight: createConveyorRenderer(1),
  ice: drawIce,
}

/** A still solid that is a line, or that is outside the level. */
export const drawGroundBlock: ShapeRenderer = (drawing) => {
  const { context, colours } = drawing
  fillOutline(drawing, colours.ground)
  drawBorder(drawing, colours.groundBorder, 0.07)
  fillBands(context, colours.grass, getFloorEdges(drawing), 0.14)
  fillBands(context, colours.grassLight, getFloorEdges(drawing), 0.07)
}

/** Maps the unit square to the bounds. */
function scaleToBounds({ context, bounds }: ShapeDrawing): void {
  context.translate(bounds.x, bounds.y)
  context.scale(bounds.width, bounds.height)
}

const SAW_TOOTH_COUNT = 12

export const drawSaw: ShapeRenderer = (drawing) => {
  const { context, colours } = drawing
  scaleToBounds(drawing)
  const points = Array.from({ length: 2 * SAW_TOOTH_COUNT }, (_, index) => {
    const angle = (Math.ceil(index / 2) * 2 * Math.PI) / SAW_TOOTH_COUNT
    const radius = index % 2 ? 0.52 : 0.36
    return `${0.5 + radius * Math.cos(angle)} ${0.5 + radius * Math.sin(angle)}`
  })
  fillPath(context, '#e5484d', `M${points.join('L')}Z`)
  fillEllipse(context, colours.metalShade, 0.5, 0.5, 0.34)
  fillEllipse(context, '#c9d0dd', 0.5, 0.5, 0.3)
  strokePath(context, '#ffffff', 0.04, 'M.29 .45A.22 .22 0 0 1 .45 .29')
  fillEllipse(context, colours.metalShade, 0.5, 0.5, 0.11)
  fillEllipse(context, colours.outline, 0.5, 0.5, 0.05)
}

/** An enemy that hurts is orange, and one that kills is red, like the cells of those roles. */
export const createEnemyRenderer =
  (role: ShapeRole): ShapeRenderer =>
  (drawing) => {
    const { context, colours } = drawing
    const [colour, shade] = role === 'hurt' ? ['#fb9a4b', '#d5651c'] : ['#f0616a', '#c2323f']
    scaleToBounds(drawing)
    for (const x of [0.27, 0.73]) fillEllipse(context, colours.outline, x, 0.9, 0.19, 0.1)
    fillBox(context, shade, [0, 0, 1, 0.88], [0.42, 0.42, 0.16, 0.16])
    fillBox(context, colour, [0.05, 0.04, 0.9, 0.72], [0.38, 0.38, 0.14, 0.14])
    for (const x of [0.33, 0.67]) {
      fillEllipse(context, '#ffffff', x, 0.47, 0.12, 0.14)
      fillEllipse(context, colours.outline, 0.5 + (x - 0.5) * 0.85, 0.5, 0.055, 0.075)
    }
    strokePath(context, colours.outline, 0.07, 'M.2 .27L.44 .37M.8 .27L.56 .37')
  }
