import Flatbush from 'flatbush'
import type { Point, Region } from './level'
import { getPathBounds } from './path'
import type { Vertex } from './polygon'
import { getShapeBounds, getShapeVertices, isStaticShape, type Shape } from './shapes'

/** Each list has one index, because an edit replaces the list. */
const indices = new WeakMap<readonly Shape[], Flatbush>()

/** An edit keeps most shapes, so their bounds are computed once. */
const boundsByShape = new WeakMap<Shape, Region>()

function getCachedBounds(shape: Shape): Region {
  if (!('points' in shape)) return shape
  let bounds = boundsByShape.get(shape)
  if (!bounds) boundsByShape.set(shape, (bounds = getShapeBounds(shape)))
  return bounds
}

function createIndex(shapes: readonly Shape[]): Flatbush {
  const index = new Flatbush(shapes.length)
  for (const shape of shapes) {
    const { x, y, width, height } = getCachedBounds(shape)
    index.add(x, y, x + width, y + height)
  }
  index.finish()
  indices.set(shapes, index)
  return index
}

/** The shapes whose bounds at their own position overlap or touch `region`, in file order. */
export function findShapesInRegion(shapes: readonly Shape[], { x, y, width, height }: Region): Shape[] {
  if (!shapes.length) return []
  return (indices.get(shapes) ?? createIndex(shapes))
    .search(x, y, x + width, y + height)
    .sort((a, b) => a - b)
    .map((index) => shapes[index])
}

const sweptBounds = new WeakMap<Shape, Region>()

/** The smallest rectangle that contains `shape` at every point of its path. */
export function getSweptBounds(shape: Shape): Region {
  if (!shape.path) return getShapeBounds(shape)
  if (!sweptBounds.has(shape)) {
    const { x, y, width, height } = getShapeBounds(shape)
    const travel = getPathBounds(shape.path)
    sweptBounds.set(shape, {
      x: x + travel.x,
      y: y + travel.y,
      width: width + travel.width,
      height: height + travel.height,
    })
  }
  return sweptBounds.get(shape)!
}

/** By the even-odd rule. */
export function isPointInPolygon(vertices: readonly Vertex[], { x, y }: Point): boolean {
  let isInside = false
  for (let index = 0, previous = vertices.length - 1; index < vertices.length; previous = index++) {
    const [fromX, fromY] = vertices[previous]
    const [toX, toY] = vertices[index]
    if (fromY > y !== toY > y && x < fromX + ((y - fromY) * (toX - fromX)) / (toY - fromY)) isInside = !isInside
  }
  return isInside
}

export function isLine(shape: Shape): boolean {
  const { width, height } = getCachedBounds(shape)
  return !width || !height || ('points' in shape && shape.points.length === 2)
}

/** Whether the shape is drawn and auto-tiled as part of the ground. */
export const isGroundShape = (shape: Shape): boolean => shape.role === 'solid' && isStaticShape(shape) && !isLine(shape)

export const isPointInGroundShape = (shapes: readonly Shape[], point: Point): boolean =>
  findShapesInRegion(shapes, { ...point, width: 0, height: 0 }).some(
    (shape) => isGroundShape(shape) && isPointInPolygon(getShapeVertices(shape), point),
  )
