import { expandRegion } from '../level/geometry'
import { containsPoint, type Point, type Region } from '../level/level'
import { getSegmentDistance, type Vertex } from '../level/polygon'
import { isPointInPolygon } from '../level/shape-index'
import { getShapeBounds, getShapeVertices, type Shape, type ShapeComponents } from '../level/shapes'
import type { Axis } from './block'

/** Removes floating-point noise, which would otherwise accumulate over edits and appear in the file. */
export const roundCoordinate = (value: number): number => Math.round(value * 1e9) / 1e9 || 0

export const snapCoordinate = (value: number, step: number): number => roundCoordinate(Math.round(value / step) * step)

export const snapPoint = ({ x, y }: Point, step: number): Point => ({
  x: snapCoordinate(x, step),
  y: snapCoordinate(y, step),
})

export function getShapeCentre(shape: Shape): Point {
  const { x, y, width, height } = getShapeBounds(shape)
  return { x: x + width / 2, y: y + height / 2 }
}

/** Every field of `shape` except its geometry. */
export function getShapeComponents(shape: Shape): ShapeComponents {
  const isComponent = ([name]: [string, unknown]) => !['x', 'y', 'width', 'height', 'points'].includes(name)
  return Object.fromEntries(Object.entries(shape).filter(isComponent)) as unknown as ShapeComponents
}

/** Applies `changes` to `shape`. An undefined value removes the field. */
export const updateShapeFields = (shape: Shape, changes: object): Shape =>
  Object.fromEntries(Object.entries({ ...shape, ...changes }).filter(([, value]) => value !== undefined)) as Shape

export const convertToPolygon = (shape: Shape, points = getShapeVertices(shape)): Shape => ({
  ...getShapeComponents(shape),
  points: points.map(([x, y]) => [roundCoordinate(x), roundCoordinate(y)]),
})

/** Maps every coordinate of the outline along `axis`. */
export function mapShapeAxis(shape: Shape, axis: Axis, mapCoordinate: (value: number) => number): Shape {
  const mapRounded = (value: number) => roundCoordinate(mapCoordinate(value))
  if ('points' in shape) {
    const mapVertex = ([x, y]: Vertex): Vertex => (axis === 'x' ? [mapRounded(x), y] : [x, mapRounded(y)])
    return { ...shape, points: shape.points.map(mapVertex) }
  }
  const extent = axis === 'x' ? 'width' : 'height'
  const [from, to] = [shape[axis], shape[axis] + shape[extent]].map(mapCoordinate)
  return { ...shape, [axis]: roundCoordinate(Math.min(from, to)), [extent]: roundCoordinate(Math.abs(to - from)) }
}

export function offsetShape(shape: Shape, dx: number, dy: number): Shape {
  const movedInX = dx ? mapShapeAxis(shape, 'x', (x) => x + dx) : shape
  return dy ? mapShapeAxis(movedInX, 'y', (y) => y + dy) : movedInX
}

/** Scales `shape` and its path about the origin. */
export function scaleShape(shape: Shape, factor: number): Shape {
  const scale = (value: number) => value * factor
  const path = shape.path?.map((waypoint) => ({ ...waypoint, x: scale(waypoint.x), y: scale(waypoint.y) }))
  return updateShapeFields(mapShapeAxis(mapShapeAxis(shape, 'x', scale), 'y', scale), { path })
}

/** A copy is not the body of a linked map that `sourceId` names. */
export const omitSourceId = (shape: Shape): Shape => updateShapeFields(shape, { sourceId: undefined })

/** Moves and scales `shape` so that its bounding box is `bounds`. */
export function fitShapeToBounds(shape: Shape, bounds: Region): Shape {
  const { x, y, width, height } = getShapeBounds(shape)
  if (!('points' in shape)) return { ...shape, ...bounds }
  const scaledInX = mapShapeAxis(shape, 'x', (value) => bounds.x + (width && ((value - x) * bounds.width) / width))
  return mapShapeAxis(scaledInX, 'y', (value) => bounds.y + (height && ((value - y) * bounds.height) / height))
}

const MIRRORED_ROLES: Partial<Record<Shape['role'], Shape['role']>> = {
  conveyorLeft: 'conveyorRight',
  conveyorRight: 'conveyorLeft',
}

/** Mirrors `shape` and its path about the coordinate `centre`. A horizontal flip also reverses a conveyor. */
export function flipShape(shape: Shape, axis: Axis, centre = getShapeCentre(shape)[axis]): Shape {
  return updateShapeFields(
    mapShapeAxis(shape, axis, (value) => 2 * centre - value),
    {
      role: (axis === 'x' && MIRRORED_ROLES[shape.role]) || shape.role,
      path: shape.path?.map((waypoint) => ({
        ...waypoint,
        [axis]: -waypoint[axis] || 0,
        ...(waypoint.arcDegrees && { arcDegrees: -waypoint.arcDegrees }),
      })),
    },
  )
}

const MIN_ROUND_VERTICES = 8
const ROUNDNESS_TOLERANCE = 0.05

/** Whether the outline approximates the ellipse that fills its bounds. */
export function isRoundShape(shape: Shape): boolean {
  if (!('points' in shape) || shape.points.length < MIN_ROUND_VERTICES) return false
  const { width, height } = getShapeBounds(shape)
  const centre = getShapeCentre(shape)
  const radii = shape.points.map(([x, y]) => 2 * Math.hypot((x - centre.x) / width, (y - centre.y) / height))
  return radii.every((radius) => Math.abs(radius - radii[0]) < ROUNDNESS_TOLERANCE)
}

/** Whether `point` is inside `shape`, or within `tolerance` of its outline. */
export function isPointOnShape(shape: Shape, point: Point, tolerance: number): boolean {
  if (!containsPoint(expandRegion(getShapeBounds(shape), tolerance), point.x, point.y)) return false
  const vertices = getShapeVertices(shape)
  return (
    isPointInPolygon(vertices, point) ||
    vertices.some((vertex, index) => getSegmentDistance(vertices.at(index - 1)!, vertex, point) <= tolerance)
  )
}
