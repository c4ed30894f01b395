import type { Size } from '../level/geometry'
import { getShapeBounds, type Shape } from '../level/shapes'
import { getShapeCentre, mapShapeAxis, omitSourceId, roundCoordinate } from './shape-geometry'
import { shiftCoordinate, type Splice } from './splice'

/**
 * Maps shapes through `splice`, in a level that had `size`. One within the deleted lines is removed, and one within the
 * duplicated lines is copied. One that crosses the lines is stretched, unless they are at the level's edge. A moving
 * shape keeps its size and timing, and its path is stretched instead.
 */
export function spliceShapes(shapes: Shape[], splice: Splice, size: Size): Shape[] {
  if (!shapes.length) return shapes
  const { axis, position, count, duplicatesLines } = splice
  const extent = axis === 'x' ? 'width' : 'height'
  const end = position + Math.abs(count)
  const isAtEdge = !duplicatesLines && (position === 0 || (count < 0 ? end : position) >= size[extent])
  // The copies are inserted after the original lines.
  const insertion = { position: duplicatesLines ? end : position, count }
  const moveBy = (shape: Shape, distance: number) =>
    distance ? mapShapeAxis(shape, axis, (value) => value + distance) : shape

  return shapes.flatMap((shape) => {
    const { [axis]: min, [extent]: length } = getShapeBounds(shape)
    const max = roundCoordinate(min + length)
    const isWithinLines = min >= position && max <= end && min < end
    if (isWithinLines && count < 0) return []
    if (isWithinLines && duplicatesLines) return [shape, omitSourceId(moveBy(shape, count))]
    if (isAtEdge) return [moveBy(shape, position === 0 ? count : 0)]
    if (shape.path) return [spliceMovingShape(shape, axis, insertion)]
    if (min < position && max <= position) return [shape]
    return [mapShapeAxis(shape, axis, (value) => shiftCoordinate(roundCoordinate(value), insertion))]
  })
}

function spliceMovingShape(shape: Shape, axis: Splice['axis'], insertion: Pick<Splice, 'position' | 'count'>): Shape {
  const centre = getShapeCentre(shape)[axis]
  const shiftedCentre = shiftCoordinate(centre, insertion)
  const moved = mapShapeAxis(shape, axis, (value) => value + shiftedCentre - centre)
  // Stretching one axis would change the radius of an arc.
  if (shape.path!.some(({ arcDegrees }) => arcDegrees)) return moved
  const path = shape.path!.map((waypoint) => ({
    ...waypoint,
    [axis]: roundCoordinate(shiftCoordinate(centre + waypoint[axis], insertion) - shiftedCentre),
  }))
  return { ...moved, path }
}
