import { getBoundsRegion, intersectRegions, getRowSpans } from '../../../level/geometry'
import { Cell, isSolidCell } from '../../../level/cells'
import type { Level, Region } from '../../../level/level'
import { getNearestCells, type CellLattice } from '../lattice'

/** Fills the cells outside `rooms` to match the default edges: solid at the sides, empty above, and a hazard below. */
export function fillBetweenRooms(level: Level, rooms: readonly Region[], lattice: CellLattice): void {
  const { cells, width } = level
  const roomMask = new Uint8Array(cells.length)
  for (const room of rooms) {
    const region = intersectRegions(getNearestCells(room, lattice), getBoundsRegion(level))
    for (const { x, y, length } of region ? getRowSpans(region) : [])
      roomMask.fill(1, y * width + x, y * width + x + length)
  }
  const isOpenRoom = (index: number) => roomMask[index] === 1 && !isSolidCell(cells[index])
  for (let x = 0; x < width; x++) {
    let index = x
    while (index < cells.length && !roomMask[index]) index += width
    for (index = isOpenRoom(index) ? index : x; index < cells.length; index += width)
      if (!roomMask[index]) cells[index] = isOpenRoom(index - width) ? Cell.hazard : Cell.solid
  }
}
