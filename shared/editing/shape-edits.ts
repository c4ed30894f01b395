import { dequal } from 'dequal'
import { InputError } from '../errors'
import { CELL_POLYGONS } from '../level/cells'
import { containsRegion, expandRegion, getCellRegion, uniteRegions } from '../level/geometry'
import type { Level, Point, Region } from '../level/level'
import type { Vertex } from '../level/polygon'
import { findShapesInRegion, isGroundShape, isPointInPolygon } from '../level/shape-index'
import { getShapeBounds, getShapeVertices, type Shape } from '../level/shapes'
import { LIMITS } from '../limits'
import { clamp } from '../numbers'
import { COLLISION_LOCKED_MESSAGE } from './art'
import type { LevelDocument } from './document'
import { replaceEntity } from './entities'

/** Throws if the level file could not store `shape`. */
function checkShapeLimits(shape: Shape): void {
  const { x, y, width, height } = getShapeBounds(shape)
  const { path = [] } = shape
  const lengths = [x, y, x + width, y + height, width, height, ...path.flatMap((waypoint) => [waypoint.x, waypoint.y])]
  if (!lengths.every((length) => Math.abs(length) <= LIMITS.shapeCoordinate))
    throw new InputError(`A shape's coordinates are at most ${LIMITS.shapeCoordinate} cells from the origin.`)
  if (Math.max(getShapeVertices(shape).length, path.length) > LIMITS.shapeVertices)
    throw new InputError(`A shape has at most ${LIMITS.shapeVertices} vertices, and as many waypoints.`)
  if (!path.every(({ seconds }) => seconds <= LIMITS.seconds))
    throw new InputError(`A leg of a path takes at most ${LIMITS.seconds} seconds. Raise the speed.`)
}

/**
 * Shapes belong to the collision layer. `changedShapes` are those that are added or removed. A start that a solid now
 * covers is moved above it.
 */
function setShapes(document: LevelDocument, shapes: Shape[], changedShapes: Shape[], label: string): void {
  if (!changedShapes.length) return
  if (document.level.views.collision.locked) throw new InputError(COLLISION_LOCKED_MESSAGE)
  if (shapes.length > LIMITS.shapes) throw new InputError(`A level has at most ${LIMITS.shapes} shapes.`)
  document.transact(label, () => {
    const { level } = document
    const start = level.entities.find(({ kind }) => kind === 'start')
    const wasStartFree = start && !isObstructed(level, start)
    document.setFields({ shapes }, label)
    if (wasStartFree && isObstructed(level, start))
      replaceEntity(document, start, { ...start, ...findFreeCellAbove(level, start) })
    const groundBounds = changedShapes.filter(isGroundShape).map(getShapeBounds)
    if (groundBounds.length) document.updateAutoTiles(expandRegion(groundBounds.reduce(uniteRegions), 1))
  })
}

/** Adds each of `candidates` that does not equal a shape of the level. */
export function addShapes(document: LevelDocument, candidates: Shape[], label = 'Add shape'): void {
  const { shapes } = document.level
  candidates.forEach(checkShapeLimits)
  const isDuplicate = (shape: Shape) =>
    findShapesInRegion(shapes, getShapeBounds(shape)).some((other) => dequal(other, shape))
  const added = candidates.filter((shape) => !isDuplicate(shape))
  setShapes(document, [...shapes, ...added], added, label)
}

export function replaceShape(document: LevelDocument, previous: Shape, shape: Shape, label = 'Edit shape'): void {
  if (dequal(previous, shape)) return
  checkShapeLimits(shape)
  const shapes = document.level.shapes.map((other) => (other === previous ? shape : other))
  setShapes(document, shapes, [previous, shape], label)
}

export function removeShapes(document: LevelDocument, removed: Shape[]): void {
  const removedSet = new Set(removed)
  const kept = document.level.shapes.filter((shape) => !removedSet.has(shape))
  setShapes(document, kept, removed, 'Delete')
}

/** Allows for rounding errors in a shape's bounds. */
const CONTAINMENT_TOLERANCE = 1e-6

/** The shapes that `region` contains entirely. A part outside the level counts as being on the level's edge. */
export function findContainedShapes(level: Level, region: Region): Shape[] {
  return level.shapes.filter((shape) => {
    const { x, y, width, height } = getShapeBounds(shape)
    const [left, right] = [x, x + width].map((value) => clamp(value, 0, level.width))
    const [top, bottom] = [y, y + height].map((value) => clamp(value, 0, level.height))
    const clampedBounds = { x: left, y: top, width: right - left, height: bottom - top }
    return containsRegion(expandRegion(region, CONTAINMENT_TOLERANCE), clampedBounds)
  })
}

/** Whether a part of the segment is in `box`, by Liang–Barsky clipping. */
function isSegmentInBox(from: Vertex, to: Vertex, box: Region): boolean {
  let [entry, exit] = [0, 1]
  const axisRanges = [
    [box.x, box.x + box.width],
    [box.y, box.y + box.height],
  ]
  for (const [axis, [min, max]] of axisRanges.entries()) {
    const delta = to[axis] - from[axis]
    if (!delta && (from[axis] < min || from[axis] > max)) return false
    if (!delta) continue
    const fractions = [(min - from[axis]) / delta, (max - from[axis]) / delta]
    entry = Math.max(entry, Math.min(...fractions))
    exit = Math.min(exit, Math.max(...fractions))
  }
  return entry <= exit
}

/** The shapes that overlap the interior of `region`. */
export function findOverlappingShapes({ shapes }: Pick<Level, 'shapes'>, region: Region): Shape[] {
  const interior = expandRegion(region, -CONTAINMENT_TOLERANCE)
  return findShapesInRegion(shapes, interior).filter((shape) => {
    const vertices = getShapeVertices(shape)
    return (
      isPointInPolygon(vertices, interior) ||
      vertices.some((vertex, index) => isSegmentInBox(vertices.at(index - 1)!, vertex, interior))
    )
  })
}

const SOLID_ROLES: Shape['role'][] = ['solid', 'ice', 'conveyorLeft', 'conveyorRight']

const isObstructed = (level: Level, cell: Point): boolean =>
  CELL_POLYGONS[level.cells[cell.y * level.width + cell.x]] !== undefined ||
  findOverlappingShapes(level, getCellRegion(cell)).some(({ role }) => SOLID_ROLES.includes(role))

/** The first cell from `cell` upward that overlaps no slope cell or solid shape. A start in one would be inside it. */
export function findFreeCellAbove(level: Level, { x, y }: Point): Point {
  const cell = { x, y }
  while (cell.y >= 0 && isObstructed(level, cell)) cell.y--
  return cell
}
