import type { Entity } from '../level/entities'
import { getBoundsRegion, isSamePoint, translateShape, type Size } from '../level/geometry'
import { containsPoint, type Point, type Region } from '../level/level'
import { clamp } from '../numbers'
import type { Axis } from './block'

/** The destination of `entity`, if it is a teleporter to a cell of its own level. */
export const getLocalDestination = ({ kind, to }: Entity): Point | undefined =>
  kind === 'teleporter' && to?.level === undefined ? to : undefined

/** Applies `mapCell` to the local destination of `entity`. Returns `entity` itself if that changes nothing. */
export function mapDestination(entity: Entity, mapCell: (cell: Point) => Point): Entity {
  const destination = getLocalDestination(entity)
  if (!destination) return entity
  const { x, y } = mapCell(destination)
  return isSamePoint(destination, { x, y }) ? entity : { ...entity, to: { x, y } }
}

export const clampCell = ({ x, y }: Point, { width, height }: Size): Point => ({
  x: clamp(x, 0, width - 1),
  y: clamp(y, 0, height - 1),
})

/** Mirrors `cell`, which is relative to a clip of `size`, if it is inside that clip. */
export const flipClipCell = (cell: Point, size: Size, axis: Axis): Point =>
  containsPoint(getBoundsRegion(size), cell.x, cell.y)
    ? { ...cell, [axis]: (axis === 'x' ? size.width : size.height) - 1 - cell[axis] }
    : cell

/** Makes the position and the local destination of `entity` relative to `origin`. */
export const toClipEntity = (entity: Entity, origin: Point): Entity =>
  mapDestination(translateShape(entity, -origin.x, -origin.y), (cell) => translateShape(cell, -origin.x, -origin.y))

/**
 * Places a clip's `entity` in `region` of a level of `levelSize`. A destination inside the clip moves with it. Any
 * other stays the cell that it was at `sourceOrigin`, or keeps its offset if the clip has no `sourceOrigin`.
 */
export function fromClipEntity(entity: Entity, region: Region, levelSize: Size, sourceOrigin: Point = region): Entity {
  return mapDestination(translateShape(entity, region.x, region.y), (cell) => {
    const origin = containsPoint(getBoundsRegion(region), cell.x, cell.y) ? region : sourceOrigin
    return clampCell(translateShape(cell, origin.x, origin.y), levelSize)
  })
}
