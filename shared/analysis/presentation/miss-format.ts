import { roundRegionOutward } from '../../level/geometry'
import { formatCell, formatTileCount } from '../diagnosis/format'
import { DISTANCE_TOLERANCE, type Miss, type MissObstacle } from '../diagnosis/miss'
import type { UnmodelledObstacle } from '../diagnosis/unmodelled-obstacle'

const OBSTACLE_LABELS: Record<MissObstacle, string> = {
  wall: 'walled off',
  ceiling: 'the opening is too small for the body',
  hazard: 'a hazard is in the way',
  floor: 'a one-way floor is in the way',
  size: 'only Small fits',
  timing: 'the platform is not there at the right time',
  teleporter: 'the teleporter acts before the player can stand there',
  embedded: 'it is inside a solid',
}

export function formatMiss(miss: Miss): string {
  const { shortBy, tooHighBy, obstacle, path, cellsPerTile } = miss
  if (obstacle) return OBSTACLE_LABELS[obstacle]
  const parts = [
    tooHighBy >= DISTANCE_TOLERANCE && `too high by ${formatTileCount(tooHighBy, miss)}`,
    shortBy >= (tooHighBy >= DISTANCE_TOLERANCE ? cellsPerTile / 2 : DISTANCE_TOLERANCE) &&
      `short by ${formatTileCount(shortBy, miss)}`,
  ].filter(Boolean)
  return parts.join(' and ') || (path.outcome === 'dead' ? 'the jump is deadly' : 'missed by a hair')
}

export function formatUnmodelledObstacle({ patch, isOnRoute }: UnmodelledObstacle): string {
  const name = `${JSON.stringify(patch.type)} at ${formatCell(roundRegionOutward(patch))}`
  return isOnRoute
    ? `The way passes through ${name}, which is not modelled.`
    : `${name} is not modelled, and may open a way.`
}
