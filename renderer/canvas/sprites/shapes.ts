import { isRoundShape } from '@shared/editing/shape-geometry'
import { Cell, CELL_KINDS } from '@shared/level/cells'
import { intersectRegions } from '@shared/level/geometry'
import type { Region } from '@shared/level/level'
import { getPolygonBounds, type Vertex } from '@shared/level/polygon'
import { getShapeVertices, isStaticShape, type Shape } from '@shared/level/shapes'
import { orientClockwise } from './ground-outline'
import { tracePolygon } from './ground-polygons'
import { drawItemComponents, getShapeItemStyle } from './item-shapes'
import { getPalette, type CanvasPalette } from './palette'
import { getAccentColour } from '../draw'
import { strokePath, type Context2D } from './primitives'
import {
  createEnemyRenderer,
  drawCrumblingBlock,
  drawGroundBlock,
  drawSaw,
  RENDERERS_BY_ROLE,
  type ShapeRenderer,
} from './shape-roles'
import { isLine } from '@shared/level/shape-index'

/** Draws over the look of a shape's role, in cells and clipped to its outline. */
export type ShapeDecorator = (context: Context2D, shape: Shape, bounds: Region, colours: CanvasPalette) => void

const SHAPE_DECORATORS: ShapeDecorator[] = [drawItemComponents]

/** In cells: the thickness with which a line is drawn. */
const LINE_THICKNESS = 0.2
/** Device pixels per cell below which a shape is a flat colour. */
const MIN_DETAIL_DENSITY = 6

/** The clockwise outline that is drawn. A line is thickened downward, or to both sides if it is steep. */
export function getDrawnOutline(shape: Shape): readonly Vertex[] {
  const vertices = getShapeVertices(shape)
  if (!isLine(shape)) return orientClockwise(vertices)
  const { x, y, width, height } = getPolygonBounds(vertices)
  const [from, to] = vertices.length === 2 ? vertices : [[x, y] as const, [x + width, y + height] as const]
  const offsetVertex = ([vertexX, vertexY]: Vertex, side: number): Vertex =>
    width >= height ? [vertexX, vertexY + side * LINE_THICKNESS] : [vertexX + (side - 0.5) * LINE_THICKNESS, vertexY]
  return orientClockwise([offsetVertex(from, 0), offsetVertex(to, 0), offsetVertex(to, 1), offsetVertex(from, 1)])
}

export function getShapeColour(shape: Shape, isDark: boolean): string {
  if (shape.role !== 'solid') return CELL_KINDS[Cell[shape.role]].colour
  return getShapeItemStyle(shape)?.fill ?? getPalette(isDark).ground
}

function selectRenderer(shape: Shape): ShapeRenderer {
  const { role } = shape
  if (role === 'hazard' || role === 'hurt') {
    if (shape.bounceSpeed) return createEnemyRenderer(role)
    if (isRoundShape(shape)) return drawSaw
  }
  if (shape.crumble && (role === 'solid' || role === 'oneWay')) return drawCrumblingBlock
  return role === 'solid' && isStaticShape(shape) ? drawGroundBlock : RENDERERS_BY_ROLE[role]
}

/** Draws `shape` by itself at its own position, in cells. Details outside `visibleRegion` are omitted. */
export function drawShape(
  context: Context2D,
  shape: Shape,
  density: number,
  isDark: boolean,
  visibleRegion?: Region,
): void {
  const outline = getDrawnOutline(shape)
  const bounds = getPolygonBounds(outline)
  const detailRegion = visibleRegion ? intersectRegions(bounds, visibleRegion) : bounds
  if (!detailRegion) return
  context.beginPath()
  tracePolygon(context, outline)
  if (density < MIN_DETAIL_DENSITY) {
    context.fillStyle = getShapeColour(shape, isDark)
    return context.fill('evenodd')
  }
  const colours = getPalette(isDark)
  context.save()
  context.clip('evenodd')
  context.save()
  selectRenderer(shape)({ context, outline, bounds, detailRegion, colours })
  context.restore()
  for (const decorateShape of SHAPE_DECORATORS) decorateShape(context, shape, bounds, colours)
  context.restore()
}

const ICON_DENSITY = 32

/** Draws `shape` centred in a unit square. A flat moving shape gets an arrow below it. */
export function drawShapeIcon(context: Context2D, shape: Shape, isDark: boolean): void {
  const { x, y, width, height } = getPolygonBounds(getDrawnOutline(shape))
  const scale = 1 / Math.max(width, height)
  const hasArrow = shape.path && height < width / 2
  if (hasArrow)
    strokePath(context, getAccentColour(isDark), 0.08, 'M.12 .7H.88M.28 .54L.12 .7L.28 .86M.72 .54L.88 .7L.72 .86')
  context.save()
  context.translate(0.5, hasArrow ? 0.3 : 0.5)
  if (hasArrow) context.scale(1, 2)
  context.scale(scale, scale)
  context.translate(-x - width / 2, -y - height / 2)
  drawShape(context, shape, ICON_DENSITY, isDark)
  context.restore()
}
