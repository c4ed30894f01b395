import type { CellId } from './cells'
import type { Point, Region } from './level'
import { getPolygonBounds, type Vertex } from './polygon'

/** A shape acts as a cell of the kind that its role names. */
export const SHAPE_ROLES = [
  'solid',
  'oneWay',
  'hazard',
  'hurt',
  'water',
  'ladder',
  'spring',
  'conveyorLeft',
  'conveyorRight',
  'ice',
] as const satisfies readonly CellId[]
export type ShapeRole = (typeof SHAPE_ROLES)[number]

export const EASINGS = ['linear', 'easeIn', 'easeOut', 'easeInOut'] as const
export type Easing = (typeof EASINGS)[number]

/** An offset from the shape's own position, and the leg from it to the next. A wait is a leg to an equal offset. */
export interface Waypoint extends Point {
  seconds: number
  /** The default is `linear`. */
  easing?: Easing
  /** Makes the leg a circular arc that turns by this angle, clockwise on the screen if it is positive. */
  arcDegrees?: number
}

/** What starts a path that does not run from the first tick. */
export type PathTrigger = { kind: 'stoodOn' } | { kind: 'switch'; color: string }

export interface ShapeComponents {
  role: ShapeRole
  name?: string
  /** For a spring, in tiles per second. The default is the profile's `springSpeed`. */
  springSpeed?: number
  /** A closed loop. */
  path?: readonly Waypoint[]
  /** How far into its loop the shape is on tick 0. */
  offsetSeconds?: number
  pathTrigger?: PathTrigger
  /** Makes a `hazard` or `hurt` shape an enemy that bounces a player who comes down on it, in tiles per second. */
  bounceSpeed?: number
  /** A null `respawnSeconds` is never. */
  crumble?: { delaySeconds: number; respawnSeconds: number | null }
  lock?: { color: string; consumesKey?: boolean }
  switch?: { color: string; presentWhen: 'on' | 'off' }
  /** A Big player breaks it from below. */
  breakable?: boolean
  /** In a linked map: the element for which the user drew this shape's path, which the import rules store. */
  sourceId?: string
}

/** A rectangle, or a polygon that may be concave. Two points make a line. In cells. */
export type ShapeGeometry = Region | { points: readonly Vertex[] }

/** Shapes are immutable: an edit replaces them. */
export type Shape = Readonly<ShapeComponents & ShapeGeometry>

/** The outline at the shape's own position. A rectangle's runs clockwise from its top left corner. */
export function getShapeVertices(shape: Readonly<ShapeGeometry>): readonly Vertex[] {
  if ('points' in shape) return shape.points
  const { x, y, width, height } = shape
  return [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ]
}

/** The bounding box at the shape's own position. */
export function getShapeBounds(shape: Readonly<ShapeGeometry>): Region {
  if ('points' in shape) return getPolygonBounds(shape.points)
  const { x, y, width, height } = shape
  return { x, y, width, height }
}

/** Whether the shape is always present, and always at its own position. */
export const isStaticShape = (shape: Shape): boolean =>
  !shape.path && !shape.crumble && !shape.lock && !shape.switch && !shape.breakable

export function moveShape(shape: Shape, dx: number, dy: number): Shape {
  if ('points' in shape) return { ...shape, points: shape.points.map(([x, y]) => [x + dx, y + dy]) }
  return { ...shape, x: shape.x + dx, y: shape.y + dy }
}
