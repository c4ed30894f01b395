import { CELL_KINDS, CELL_POLYGONS, FLOOR } from '@shared/level/cells'
import { intersectRegions } from '@shared/level/geometry'
import type { Level, Region } from '@shared/level/level'
import { findShapesInRegion, getSweptBounds } from '@shared/level/shape-index'
import type { Ledge } from '@shared/analysis/diagnosis/ledges'

/** Returns a predicate for the ledges in `visibleRegion` whose only ground is a moving shape. */
export function createCarriedLedgeTest(level: Level, visibleRegion: Region): (ledge: Ledge) => boolean {
  const sweeps = level.shapes
    .filter(({ path }) => path)
    .map(getSweptBounds)
    .filter((sweep) => intersectRegions(sweep, visibleRegion))
  const getCell = (x: number, y: number) => level.cells[y * level.width + x] ?? 0
  const hasGroundCell = (x: number, y: number) =>
    CELL_KINDS[getCell(x, y + 1)].flags & FLOOR || CELL_POLYGONS[getCell(x, y)]

  return ({ x, y, width }) => {
    const region = { x, y, width, height: 2 }
    if (!sweeps.some((sweep) => intersectRegions(sweep, region))) return false
    for (let column = x; column < x + width; column++) if (hasGroundCell(column, y)) return false
    return findShapesInRegion(level.shapes, region).every(({ path }) => path)
  }
}
