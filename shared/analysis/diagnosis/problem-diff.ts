import { containsRegion, expandRegion } from '../../level/geometry'
import { convertTilesToCells, type GridScale } from '../../level/tile-units'
import type { Problem } from './problem'

/** A new route may take off this far from the old one and still make the same jump. */
const TAKE_OFF_TOLERANCE_TILES = 2

/** Whether `later` is `earlier` again, and is neither larger nor more severe. */
function isSameProblem(earlier: Problem, later: Problem, scale: GridScale): boolean {
  if (earlier.kind !== later.kind) return false
  if (earlier.severity !== 'error' && earlier.severity !== later.severity) return false
  if (later.name !== undefined) return earlier.name === later.name
  if (!earlier.region || !later.region) return earlier.region === later.region
  const tolerance = later.kind === 'window' ? convertTilesToCells(TAKE_OFF_TOLERANCE_TILES, scale) : 0
  return containsRegion(expandRegion(earlier.region, tolerance), later.region)
}

/** The errors and warnings in `after` that `before` does not have. */
export function findNewProblems(before: Problem[], after: Problem[], scale: GridScale): Problem[] {
  return after.filter(
    (later) => later.severity !== 'note' && !before.some((earlier) => isSameProblem(earlier, later, scale)),
  )
}
