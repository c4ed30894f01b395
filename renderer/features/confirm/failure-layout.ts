import type { ProofFailure } from '@shared/engine/confirm/confirmation'
import { getBoundingBox } from '@shared/formats/map/shapes'
import { expandRegion } from '@shared/level/geometry'
import type { Point, Region } from '@shared/level/level'

/** In cells. A path may end far from the failure, as after a fall or a respawn. */
const MAX_LABEL_DISTANCE = 6

/** The point at which each path gets its label: its last one near the divergence. */
export function getLabelPoints({ expectedPath, actualPath, divergence }: ProofFailure) {
  const isNear = ({ x, y }: Point) => Math.hypot(x - divergence.x, y - divergence.y) <= MAX_LABEL_DISTANCE
  return { expected: expectedPath.findLast(isNear) ?? divergence, actual: actualPath.findLast(isNear) ?? divergence }
}

/** The region that has to be in view to show the divergence and both labels. */
export function getFailureRegion(failure: ProofFailure): Region {
  const { expected, actual } = getLabelPoints(failure)
  return expandRegion(getBoundingBox([failure.divergence, expected, actual]), 1)
}
