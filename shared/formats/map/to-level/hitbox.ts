import type { Hitbox } from '../../../level/entities'
import { containsRegion, expandRegion, intersectRegions, getCellRegion, translateShape } from '../../../level/geometry'
import type { Point, Region } from '../../../level/level'
import { COORDINATE_EPSILON, type CellLattice } from '../lattice'
import type { MapShape } from '../game-map'
import { findMaxBy, type MapElement } from '../elements'
import {
  getPolygonArea,
  getBoundingBox,
  getShapesBoundingBox,
  clipPolygon,
  transformShape,
  createRectangle,
} from '../shapes'

const UNIT_CELL: Region = { x: 0, y: 0, width: 1, height: 1 }
const BISECTION_STEPS = 8
/** Hitboxes are stored in multiples of this, in cells, which is exact in binary and short in JSON. */
const HITBOX_RESOLUTION = 1 / 256

/** A goal or coin on the map, in map pixels. `sweep` is set if it moves. */
export interface EntityOutline {
  box: Region
  shapes: MapShape[]
  sweep?: Region
}

/** The outline of an object, or of the tile whose cell is `box`. */
export function getOutline({ object, elementType }: MapElement, box: Region): EntityOutline {
  const shapes = object
    ? object.shapes
    : elementType.shapes.map((shape) => transformShape(shape, (point) => translateShape(point, box.x, box.y)))
  if (!shapes.length) return { box, shapes: [createRectangle(box)] }
  return { box: getShapesBoundingBox(shapes), shapes, sweep: object?.motion?.sweep }
}

/** A large box inside a polygon: its bounding box, scaled about the mean of its vertices until it fits. */
function findInnerBox(polygon: Point[]): Region {
  const box = getBoundingBox(polygon)
  const getMean = (axis: 'x' | 'y') => polygon.reduce((sum, point) => sum + point[axis], 0) / polygon.length
  const centre = { x: getMean('x'), y: getMean('y') }
  const scaleBox = (scale: number) => ({
    x: centre.x + (box.x - centre.x) * scale,
    y: centre.y + (box.y - centre.y) * scale,
    width: box.width * scale,
    height: box.height * scale,
  })
  const isInside = (region: Region) =>
    getPolygonArea(clipPolygon(polygon, region)) >= region.width * region.height * (1 - 1e-9)
  if (isInside(box)) return box
  let scale = 0
  for (let step = 1; step <= BISECTION_STEPS; step++) if (isInside(scaleBox(scale + 2 ** -step))) scale += 2 ** -step
  return scaleBox(scale)
}

function quantiseBox({ x, y, width, height }: Region, direction: 'inward' | 'outward'): Region {
  const roundDown = (value: number) =>
    Math.floor((value + COORDINATE_EPSILON) / HITBOX_RESOLUTION) * HITBOX_RESOLUTION + 0
  const roundUp = (value: number) => Math.ceil((value - COORDINATE_EPSILON) / HITBOX_RESOLUTION) * HITBOX_RESOLUTION + 0
  const [roundStart, roundEnd] = direction === 'inward' ? [roundUp, roundDown] : [roundDown, roundUp]
  const [left, top] = [roundStart(x), roundStart(y)]
  return {
    x: left,
    y: top,
    width: Math.max(0, roundEnd(x + width) - left),
    height: Math.max(0, roundEnd(y + height) - top),
  }
}

/**
 * Returns the hitbox of the entity in `cell`, one of the cells in `area` that represent `outline`. Undefined if the
 * cell is exact, or if `outline` is a point or a line, which has a position but no size.
 */
export function getHitbox(outline: EntityOutline, cell: Point, area: Region, lattice: CellLattice): Hitbox | undefined {
  if (!outline.box.width || !outline.box.height) return undefined
  const toLocalPoint = ({ x, y }: Point) => ({
    x: (x - lattice.x) / lattice.cellSize - cell.x,
    y: (y - lattice.y) / lattice.cellSize - cell.y,
  })
  const polygons = outline.shapes.map((shape) => clipPolygon(transformShape(shape, toLocalPoint).points, UNIT_CELL))
  const polygon = findMaxBy(polygons, getPolygonArea) ?? []
  const inner = quantiseBox(polygon.length ? findInnerBox(polygon) : { ...UNIT_CELL, width: 0, height: 0 }, 'inward')
  const fullBox = quantiseBox(
    getBoundingBox(transformShape(createRectangle(outline.sweep ?? outline.box), toLocalPoint).points),
    'outward',
  )
  // Each cell of a large goal accounts for its own surroundings, and the first also for any motion.
  const isFirst = cell.x === area.x && cell.y === area.y
  const isSingleCell = containsRegion(getCellRegion(cell), area)
  const outer =
    (isSingleCell || (isFirst && outline.sweep) ? fullBox : intersectRegions(fullBox, expandRegion(UNIT_CELL, 1))) ??
    fullBox
  const isExact = containsRegion(inner, UNIT_CELL) && containsRegion(translateShape(area, -cell.x, -cell.y), outer)
  return isExact ? undefined : { inner, outer }
}
