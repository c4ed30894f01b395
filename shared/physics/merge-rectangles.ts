import { expandRegion, getCellRegion, intersectRegions } from '../level/geometry'
import type { Point, Region } from '../level/level'
import { getShapeBounds, isStaticShape, type Shape, type ShapeRole } from '../level/shapes'

/** In cells. Sides that differ by less than this differ only by rounding. */
const ROUNDING_TOLERANCE = 1e-9
/** In cells: more than the size of a body. */
const ENTRY_MARGIN = 8
/** The roles that depend only on the area that is covered, or for `oneWay` on its top. */
const MERGED_ROLES: readonly ShapeRole[] = ['solid', 'oneWay', 'hazard']

/** A shape with its index in `Level.shapes`. A merged one has the index of its first part. */
export interface IndexedShape {
  shape: Shape
  index: number
}

interface Rectangle extends Region {
  role: ShapeRole
  index: number
}

const compare = (a: number, b: number): number => (Math.abs(a - b) <= ROUNDING_TOLERANCE ? 0 : a - b)

function isRectangle(shape: Shape): boolean {
  if (!('points' in shape)) return true
  const { points } = shape
  const { x, y, width, height } = getShapeBounds(shape)
  const isCorner = ([pointX, pointY]: readonly number[]) =>
    !(compare(pointX, x) && compare(pointX, x + width)) && !(compare(pointY, y) && compare(pointY, y + height))
  const changesOneAxis = (index: number) =>
    (points[index][0] === points.at(index - 1)![0]) !== (points[index][1] === points.at(index - 1)![1])
  const isOpposite = points.length === 4 && points[0][0] !== points[2][0] && points[0][1] !== points[2][1]
  return isOpposite && points.every((point, index) => isCorner(point) && changesOneAxis(index))
}

/** Joins the rectangles that touch along `axis` and are equal across it. */
function mergeAlong(rectangles: Rectangle[], axis: 'x' | 'y'): Rectangle[] {
  const [size, across, acrossSize] =
    axis === 'x' ? (['width', 'y', 'height'] as const) : (['height', 'x', 'width'] as const)
  const compareLanes = (a: Rectangle, b: Rectangle) =>
    MERGED_ROLES.indexOf(a.role) - MERGED_ROLES.indexOf(b.role) ||
    compare(a[across], b[across]) ||
    compare(a[acrossSize], b[acrossSize])
  const merged: Rectangle[] = []
  for (const next of rectangles.sort((a, b) => compareLanes(a, b) || a[axis] - b[axis])) {
    const last = merged.at(-1)
    const isJoined = last && compareLanes(last, next) === 0 && compare(next[axis], last[axis] + last[size]) <= 0
    if (!isJoined || (axis === 'y' && next.role === 'oneWay')) merged.push(next)
    else last[size] = Math.max(last[size], next[axis] + next[size] - last[axis])
  }
  return merged
}

/**
 * Shapes that collide as `shapes` do, with adjacent still rectangles joined, since every query pays for each one near
 * it. A player who is put inside a shape passes through all of it, so those near `entryCells` stay apart.
 */
export function mergeRectangles(shapes: readonly Shape[], entryCells: readonly Point[]): IndexedShape[] {
  const entryRegions = entryCells.map((cell) => expandRegion(getCellRegion(cell), ENTRY_MARGIN))
  const kept: IndexedShape[] = []
  const rectangles: Rectangle[] = []
  shapes.forEach((shape, index) => {
    const { role } = shape
    const isPlain = MERGED_ROLES.includes(role) && isStaticShape(shape) && !shape.bounceSpeed && isRectangle(shape)
    if (!isPlain) return void kept.push({ shape, index })
    const { x, y, width, height } = getShapeBounds(shape)
    const rectangle = { role, x, y, width, height, index }
    const mayContainEntry = entryRegions.some(
      (region, entry) => y < entryCells[entry].y + 1 && intersectRegions(region, rectangle),
    )
    if (mayContainEntry) kept.push({ shape, index })
    else rectangles.push(rectangle)
  })
  for (const { index, ...shape } of mergeAlong(mergeAlong(rectangles, 'x'), 'y')) kept.push({ shape, index })
  return kept
}
