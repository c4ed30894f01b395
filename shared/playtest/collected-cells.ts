import type { Point } from '../level/level'
import type { CollectedCellList } from '../physics/player'

export function listCollectedCells(list: CollectedCellList | null): Point[] {
  const cells: Point[] = []
  for (; list; list = list.previous) cells.push({ x: list.x, y: list.y })
  return cells
}

export type CollectedCellMapper = (list: CollectedCellList | null) => CollectedCellList | null

/** Applies `mapCell` to a list. Results are memoised, because thousands of frames share each list. */
export function createCollectedCellMapper(mapCell: (cell: Point) => Point): CollectedCellMapper {
  const cache = new Map<CollectedCellList | null, CollectedCellList | null>()
  const mapList: CollectedCellMapper = (list) =>
    listCollectedCells(list).reduceRight<CollectedCellList | null>(
      (previous, cell) => ({ ...mapCell(cell), previous }),
      null,
    )
  return (list) => {
    if (!cache.has(list)) cache.set(list, mapList(list))
    return cache.get(list) ?? null
  }
}
