import type { Point, Region } from './level'

/** A part of a level that is composed of several. */
export interface Room {
  name: string
  /** In the cells of the composed level. */
  region: Region
  /** Its file, if it is a Foothold level. */
  path?: string
}

function getDistanceToRegion({ x, y }: Point, region: Region): number {
  const dx = Math.max(region.x - x, 0, x - (region.x + region.width - 1))
  return dx + Math.max(region.y - y, 0, y - (region.y + region.height - 1))
}

/** The room that contains `cell`, or else the nearest. It is undefined only if there are no rooms. */
export function findRoom(rooms: readonly Room[], cell: Point): Room | undefined {
  const distances = rooms.map(({ region }) => getDistanceToRegion(cell, region))
  return rooms[distances.indexOf(Math.min(...distances))]
}
