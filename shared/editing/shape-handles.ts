import { isSamePoint } from '../level/geometry'
import type { Point } from '../level/level'
import type { Vertex } from '../level/polygon'
import { getShapeBounds, type Shape } from '../level/shapes'
import {
  convertPathToStops,
  getEditableStops,
  getPathMode,
  insertStop,
  removeStop,
  updateShapeStops,
  updateStop,
} from './path-stops'
import {
  convertToPolygon,
  fitShapeToBounds,
  getShapeCentre,
  isRoundShape,
  roundCoordinate,
  snapCoordinate,
  snapPoint,
} from './shape-geometry'

export interface ShapeHandle {
  kind: 'resize' | 'vertex' | 'newVertex' | 'waypoint' | 'newWaypoint'
  position: Point
  /** For `resize`: the sides that it moves, as -1, 0 or 1 on each axis. */
  direction?: Point
  /** The shape after a drag by `delta`, snapped to multiples of `step`. */
  drag(delta: Point, step: number): Shape
  /** The shape without this vertex or waypoint. Absent if too few would remain. */
  remove?(): Shape
}

const addPoints = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y })
const getMidpoint = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 })
const toPoint = ([x, y]: Vertex): Point => ({ x, y })

/** Moves one end of an interval, which keeps a positive length. Returns its start and length. */
function resizeInterval(start: number, length: number, side: number, delta: number, step: number): number[] {
  // A side that is off the grid does not snap until it is dragged along this axis.
  if (!side || Math.abs(delta) < step / 2) return [start, length]
  const fixedEnd = side > 0 ? start : start + length
  const movedEnd = snapCoordinate((side > 0 ? start + length : start) + delta, step)
  const draggedLength = roundCoordinate((movedEnd - fixedEnd) * side)
  const newLength = draggedLength > 0 ? draggedLength : Math.min(step, length)
  return [roundCoordinate(side > 0 ? fixedEnd : fixedEnd - newLength), newLength]
}

/** `margin` is the handle's distance outside the bounds. */
function createResizeHandle(shape: Shape, direction: Point, margin = 0): ShapeHandle {
  const bounds = getShapeBounds(shape)
  const centre = getShapeCentre(shape)
  return {
    kind: 'resize',
    direction,
    position: {
      x: centre.x + direction.x * (bounds.width / 2 + margin),
      y: centre.y + direction.y * (bounds.height / 2 + margin),
    },
    drag(delta, step) {
      const [x, width] = resizeInterval(bounds.x, bounds.width, direction.x, delta.x, step)
      const [y, height] = resizeInterval(bounds.y, bounds.height, direction.y, delta.y, step)
      return fitShapeToBounds(shape, { x, y, width, height })
    },
  }
}

/** A vertex that is dragged onto a neighbour merges with it. */
function createVertexHandle(shape: Shape, points: readonly Vertex[], index: number): Omit<ShapeHandle, 'kind'> {
  const position = toPoint(points[index])
  const canRemove = points.length > 2
  const removeVertex = () => convertToPolygon(shape, points.toSpliced(index, 1))
  return {
    position,
    drag(delta, step) {
      const target = snapPoint(addPoints(position, delta), step)
      const neighbours = [points.at(index - 1)!, points[(index + 1) % points.length]]
      if (neighbours.some((vertex) => isSamePoint(toPoint(vertex), target))) return canRemove ? removeVertex() : shape
      return convertToPolygon(shape, points.with(index, [target.x, target.y]))
    },
    ...(canRemove && { remove: removeVertex }),
  }
}

/** In CSS pixels: the shortest side with a handle at its midpoint, and the margin of a polygon's resize handle. */
const MIN_SIDE_PIXELS = 28
const RESIZE_MARGIN_PIXELS = 13

const DIRECTIONS = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => ({ x, y }))).filter(({ x, y }) => x || y)

/** Omits the handles that would cover a box of this size, in CSS pixels. A thin box has one at each end. */
function listResizeDirections(width: number, height: number): Point[] {
  if (Math.min(width, height) < MIN_SIDE_PIXELS / 2) return DIRECTIONS.filter(({ x, y }) => (width >= height ? !y : !x))
  return DIRECTIONS.filter(({ x, y }) => (x && y) || (x ? height : width) >= MIN_SIDE_PIXELS)
}

function listOutlineHandles(shape: Shape, pixelSize: number): ShapeHandle[] {
  const minLength = MIN_SIDE_PIXELS * pixelSize
  if (!('points' in shape) || isRoundShape(shape)) {
    const { width, height } = getShapeBounds(shape)
    return listResizeDirections(width / pixelSize, height / pixelSize).map((direction) =>
      createResizeHandle(shape, direction),
    )
  }
  const { points } = shape
  const edgeCount = points.length === 2 ? 1 : points.length
  const newVertexHandles = points.slice(0, edgeCount).flatMap((vertex, index): ShapeHandle[] => {
    const [from, to] = [vertex, points[(index + 1) % points.length]].map(toPoint)
    if (Math.hypot(to.x - from.x, to.y - from.y) < minLength) return []
    const position = getMidpoint(from, to)
    const drag: ShapeHandle['drag'] = (delta, step) =>
      createVertexHandle(shape, points.toSpliced(index + 1, 0, [position.x, position.y]), index + 1).drag(delta, step)
    return [{ kind: 'newVertex', position, drag }]
  })
  return [
    ...points.map((_, index): ShapeHandle => ({ kind: 'vertex', ...createVertexHandle(shape, points, index) })),
    ...newVertexHandles,
    createResizeHandle(shape, { x: 1, y: 1 }, RESIZE_MARGIN_PIXELS * pixelSize),
  ]
}

/** Waypoints are shown at the shape's centre. One at the shape's own position has no handle: the shape is dragged. */
function listPathHandles(shape: Shape, pixelSize: number): ShapeHandle[] {
  if (!shape.path) return []
  const centre = getShapeCentre(shape)
  const stops = convertPathToStops(shape.path)
  const points = getEditableStops(stops)
  const waypointHandles = points.flatMap((point, index): ShapeHandle[] => {
    if (!point.x && !point.y) return []
    const drag: ShapeHandle['drag'] = (delta, step) =>
      updateShapeStops(shape, () => updateStop(stops, index, snapPoint(addPoints(point, delta), step)))
    const remove = () => updateShapeStops(shape, () => removeStop(stops, index))
    return [{ kind: 'waypoint', position: addPoints(centre, point), drag, ...(points.length > 2 && { remove }) }]
  })
  const legs = getPathMode(stops) === 'backAndForth' ? points.slice(0, -1) : points
  const newWaypointHandles = legs.flatMap((from, index): ShapeHandle[] => {
    const to = points[(index + 1) % points.length]
    if (from.arcDegrees || Math.hypot(to.x - from.x, to.y - from.y) < MIN_SIDE_PIXELS * pixelSize) return []
    const midpoint = getMidpoint(from, to)
    const drag: ShapeHandle['drag'] = (delta, step) => {
      const target = snapPoint(addPoints(midpoint, delta), step)
      if (isSamePoint(target, from) || isSamePoint(target, to)) return shape
      return updateShapeStops(shape, () => insertStop(stops, index + 1, target))
    }
    return [{ kind: 'newWaypoint', position: addPoints(centre, midpoint), drag }]
  })
  return [...waypointHandles, ...newWaypointHandles]
}

/** `pixelSize` is the size of a CSS pixel in cells. */
export const listShapeHandles = (shape: Shape, pixelSize: number): ShapeHandle[] => [
  ...listPathHandles(shape, pixelSize),
  ...listOutlineHandles(shape, pixelSize),
]
