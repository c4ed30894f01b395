import { FLIP_DIAGONAL, FLIP_X, FLIP_Y } from '../../level/art'
import { translateShape } from '../../level/geometry'
import type { Point, Region } from '../../level/level'
import { clamp } from '../../numbers'
import type { MapShape } from './game-map'

const MIN_ELLIPSE_CORNERS = 16
const MAX_ELLIPSE_CORNERS = 128
/** Maximum distance between a curve and its approximating polygon, in pixels. */
const CURVE_TOLERANCE = 0.1
/** In degrees. Godot saves a right angle as 1.5708 radians. */
const ANGLE_TOLERANCE = 5e-4

export function createRectangle({ x, y, width, height }: Region): MapShape {
  const [right, bottom] = [x + width, y + height]
  // prettier-ignore
  return { points: [{ x, y }, { x: right, y }, { x: right, y: bottom }, { x, y: bottom }], closed: true, isRectangle: true }
}

export function createEllipse({ x, y, width, height }: Region): MapShape {
  const radius = Math.max(width / 2, height / 2, CURVE_TOLERANCE)
  const cornersPerQuadrant = Math.ceil(Math.PI / Math.acos(1 - CURVE_TOLERANCE / radius) / 4)
  const cornerCount = clamp(4 * cornersPerQuadrant, MIN_ELLIPSE_CORNERS, MAX_ELLIPSE_CORNERS)
  const points = Array.from({ length: cornerCount }, (_, corner) => {
    const angle = (2 * Math.PI * corner) / cornerCount
    return { x: x + (width * (1 + Math.cos(angle))) / 2, y: y + (height * (1 + Math.sin(angle))) / 2 }
  })
  return { points, closed: true }
}

/** Two semicircles joined by straight sides, along the longer axis of `box`. */
export function createCapsule({ x, y, width, height }: Region): MapShape {
  const diameter = Math.min(width, height)
  const circle = createEllipse({ x, y, width: diameter, height: diameter }).points
  const cornersPerQuadrant = circle.length / 4
  const [dx, dy] = [width - diameter, height - diameter]
  // Each quadrant of the circle moves to its corner of the box, clockwise from the bottom right.
  // prettier-ignore
  const offsets = [[dx, dy], [0, dy], [0, 0], [dx, 0]]
  const points = offsets.flatMap(([offsetX, offsetY], quadrant) =>
    Array.from({ length: cornersPerQuadrant + 1 }, (_, index) =>
      translateShape(circle[(quadrant * cornersPerQuadrant + index) % circle.length], offsetX, offsetY),
    ),
  )
  return { points, closed: true }
}

/** A rectangle that extends `margin` to each side of the segment from `a` to `b`. */
export function widenSegment(a: Point, b: Point, margin: number): MapShape {
  const scale = margin / (Math.hypot(b.x - a.x, b.y - a.y) || 1)
  const [dx, dy] = [(a.y - b.y) * scale, (b.x - a.x) * scale]
  return {
    points: [
      translateShape(a, dx, dy),
      translateShape(b, dx, dy),
      translateShape(b, -dx, -dy),
      translateShape(a, -dx, -dy),
    ],
    closed: true,
  }
}

export function transformShape(shape: MapShape, transform: (point: Point) => Point): MapShape {
  const points = shape.points.map(transform)
  if (!shape.path) return { ...shape, points }
  const origin = transform({ x: 0, y: 0 })
  const waypoints = shape.path.waypoints.map(({ x, y, ...leg }) => ({
    ...leg,
    ...translateShape(transform({ x, y }), -origin.x, -origin.y),
  }))
  return { ...shape, points, path: { waypoints } }
}

/** Returns a transform that rotates clockwise by `degrees`, then translates by `origin`. */
export function createRotation(degrees: number, origin: Point): (point: Point) => Point {
  const angle = Math.abs(degrees - Math.round(degrees)) < ANGLE_TOLERANCE ? Math.round(degrees) : degrees
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)]
  return ({ x, y }) => ({ x: origin.x + x * cos - y * sin, y: origin.y + x * sin + y * cos })
}

/** Returns the transform for the flip bits of `tile`, within a picture of `width` × `height`. */
export function createFlipTransform(tile: number, width: number, height: number): (point: Point) => Point {
  const isTransposed = tile & FLIP_DIAGONAL
  return (point) => {
    const { x, y } = isTransposed ? { x: point.y, y: point.x } : point
    return {
      x: tile & FLIP_X ? (isTransposed ? height : width) - x : x,
      y: tile & FLIP_Y ? (isTransposed ? width : height) - y : y,
    }
  }
}

export function getBoundingBox(points: readonly Point[]): Region {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
  for (const { x, y } of points) {
    left = Math.min(left, x)
    right = Math.max(right, x)
    top = Math.min(top, y)
    bottom = Math.max(bottom, y)
  }
  return { x: left, y: top, width: right - left, height: bottom - top }
}

export const getShapesBoundingBox = (shapes: readonly MapShape[]): Region =>
  getBoundingBox(shapes.flatMap((shape) => shape.points))

export function getEdges({ points, closed }: MapShape): [Point, Point][] {
  const edges = points.map((point, index): [Point, Point] => [point, points[(index + 1) % points.length]])
  return closed ? edges : edges.slice(0, -1)
}

export function getPolygonArea(points: readonly Point[]): number {
  let doubleArea = 0
  points.forEach((a, index) => {
    const b = points[(index + 1) % points.length]
    doubleArea += a.x * b.y - b.x * a.y
  })
  return Math.abs(doubleArea) / 2
}

function clipToHalfPlane(points: readonly Point[], axis: 'x' | 'y', limit: number, side: 1 | -1): Point[] {
  const clipped: Point[] = []
  points.forEach((a, index) => {
    const b = points[(index + 1) % points.length]
    const [startDistance, endDistance] = [(a[axis] - limit) * side, (b[axis] - limit) * side]
    if (startDistance >= 0) clipped.push(a)
    if (startDistance * endDistance >= 0) return
    const fraction = startDistance / (startDistance - endDistance)
    clipped.push({ x: a.x + (b.x - a.x) * fraction, y: a.y + (b.y - a.y) * fraction, [axis]: limit })
  })
  return clipped
}

/** The part of a polygon inside `region`. */
export function clipPolygon(points: readonly Point[], { x, y, width, height }: Region): Point[] {
  const columns = clipToHalfPlane(clipToHalfPlane(points, 'x', x, 1), 'x', x + width, -1)
  return clipToHalfPlane(clipToHalfPlane(columns, 'y', y, 1), 'y', y + height, -1)
}

/** Clips a polygon to the row or column `index` of unit cells. */
export function clipToStrip(points: readonly Point[], axis: 'x' | 'y', index: number): Point[] {
  return clipToHalfPlane(clipToHalfPlane(points, axis, index, 1), axis, index + 1, -1)
}
