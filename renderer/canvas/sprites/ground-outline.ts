import { Cell, CELL_POLYGONS, isSolidCell } from '@shared/level/cells'
import { expandRegion, intersectRegions, roundRegionOutward } from '@shared/level/geometry'
import type { Point, Region } from '@shared/level/level'
import { getPolygonBounds, splitIntoConvex, type Vertex } from '@shared/level/polygon'
import { findShapesInRegion, isGroundShape, isPointInPolygon } from '@shared/level/shape-index'
import { getShapeVertices, type Shape } from '@shared/level/shapes'

export interface Terrain {
  /** The grid value at any coordinates, including those outside the grid. */
  getCell(x: number, y: number): number
  shapes: readonly Shape[]
}

/** A part of a clockwise outline: its interior is on the right of the way from `from` to `to`. */
export interface Edge {
  from: Vertex
  to: Vertex
}

export interface ExposedEdge extends Edge {
  hasGrass: boolean
}

/** In cells. An edge is hidden where ground lies at this distance outside it. */
const GAP_TOLERANCE = 0.02
/** The greatest rise over run of a face that is ground. */
const MAX_GROUND_GRADIENT = 1.001
const UNIT_SQUARE = getShapeVertices({ x: 0, y: 0, width: 1, height: 1 })
/** In square cells. A smaller difference is floating-point error. */
const AREA_TOLERANCE = 1e-4

const outlinesByShape = new WeakMap<Shape, (readonly Vertex[])[]>()

/** Positive for a clockwise outline. */
function getSignedArea(vertices: readonly Vertex[]): number {
  return vertices.reduce((sum, [x, y], index) => {
    const [previousX, previousY] = vertices.at(index - 1)!
    return sum + (previousX * y - x * previousY) / 2
  }, 0)
}

export const orientClockwise = (vertices: readonly Vertex[]): readonly Vertex[] =>
  getSignedArea(vertices) < 0 ? vertices.toReversed() : vertices

/** Clockwise outlines of the interior of `shape`. One that crosses itself has no orientation, so it is split. */
export function listShapeOutlines(shape: Shape): (readonly Vertex[])[] {
  if (!outlinesByShape.has(shape)) {
    const outline = orientClockwise(getShapeVertices(shape))
    const pieces = splitIntoConvex(outline)
    const interiorArea = pieces.reduce((sum, piece) => sum + getSignedArea(piece), 0)
    const isSimple = Math.abs(interiorArea - getSignedArea(outline)) < AREA_TOLERANCE
    outlinesByShape.set(shape, isSimple ? [outline] : pieces)
  }
  return outlinesByShape.get(shape)!
}

export const listEdges = (vertices: readonly Vertex[]): Edge[] =>
  vertices.map((to, index) => ({ from: vertices.at(index - 1)!, to }))

/** Whether the edge faces upward, and is gentle enough to stand on. */
export const isFloorEdge = ({ from, to }: Edge): boolean =>
  to[0] > from[0] && Math.abs(to[1] - from[1]) <= MAX_GROUND_GRADIENT * (to[0] - from[0])

/** The solid part of the cell at `x`, `y`, clockwise, or undefined if it has none. */
export function getCellOutline(value: number, x: number, y: number): readonly Vertex[] | undefined {
  const polygon = isSolidCell(value) ? UNIT_SQUARE : CELL_POLYGONS[value]
  return polygon && orientClockwise(polygon.map(([u, v]) => [x + u, y + v]))
}

function listOutlines({ getCell, shapes }: Terrain, region: Region): (readonly Vertex[])[] {
  const outlines = findShapesInRegion(shapes, region).filter(isGroundShape).map(getShapeVertices)
  const cells = roundRegionOutward(region)
  for (let y = cells.y; y < cells.y + cells.height; y++)
    for (let x = cells.x; x < cells.x + cells.width; x++) {
      const outline = getCellOutline(getCell(x, y), x, y)
      if (outline) outlines.push(outline)
    }
  return outlines
}

/** The fractions of the segment from `origin` by `delta` at which it crosses `outline`. */
function findCrossings(origin: Point, delta: Point, outline: readonly Vertex[]): number[] {
  const fractions: number[] = []
  for (let index = 0, previous = outline.length - 1; index < outline.length; previous = index++) {
    const [x, y] = outline[previous]
    const [dx, dy] = [outline[index][0] - x, outline[index][1] - y]
    const determinant = delta.x * dy - delta.y * dx
    const fraction = ((x - origin.x) * dy - (y - origin.y) * dx) / determinant
    const outlineFraction = ((x - origin.x) * delta.y - (y - origin.y) * delta.x) / determinant
    if (fraction > 0 && fraction < 1 && outlineFraction >= 0 && outlineFraction <= 1) fractions.push(fraction)
  }
  return fractions
}

/** The parts of `edge` that no other ground covers. The result is correct only within `region`. */
export function findExposedParts(terrain: Terrain, edge: Edge, region: Region): ExposedEdge[] {
  const { from, to } = edge
  const delta = { x: to[0] - from[0], y: to[1] - from[1] }
  const length = Math.hypot(delta.x, delta.y)
  if (!length) return []
  // The test segment is parallel to the edge, and just outside it.
  const origin = { x: from[0] + (GAP_TOLERANCE * delta.y) / length, y: from[1] - (GAP_TOLERANCE * delta.x) / length }
  const bounds = getPolygonBounds([
    [origin.x, origin.y],
    [origin.x + delta.x, origin.y + delta.y],
  ])
  const searchRegion = intersectRegions(expandRegion(bounds, 1e-6), region)
  if (!searchRegion) return []

  const outlines = listOutlines(terrain, searchRegion)
  const cuts = [0, 1, ...outlines.flatMap((outline) => findCrossings(origin, delta, outline))].sort((a, b) => a - b)
  const getVertex = (fraction: number): Vertex => [from[0] + fraction * delta.x, from[1] + fraction * delta.y]
  const parts: ExposedEdge[] = []
  for (let index = 1; index < cuts.length; index++) {
    const [start, end] = [cuts[index - 1], cuts[index]]
    if ((end - start) * length < 2 * GAP_TOLERANCE) continue
    const sample = { x: origin.x + (delta.x * (start + end)) / 2, y: origin.y + (delta.y * (start + end)) / 2 }
    if (outlines.some((outline) => isPointInPolygon(outline, sample))) continue
    // A longer edge passes several cells, so one sample would not describe it.
    const isBare = length <= 2 && preventsGrass(terrain, Math.floor(sample.x), Math.floor(sample.y))
    parts.push({ from: getVertex(start), to: getVertex(end), hasGrass: isFloorEdge(edge) && !isBare })
  }
  return parts
}

/** Whether the open part of the cell holds water or spikes. */
function preventsGrass({ getCell }: Terrain, x: number, y: number): boolean {
  if (!CELL_POLYGONS[getCell(x, y)]) return [Cell.water, Cell.hazard].includes(getCell(x, y))
  return [getCell(x - 1, y), getCell(x + 1, y), getCell(x, y - 1)].includes(Cell.water)
}
