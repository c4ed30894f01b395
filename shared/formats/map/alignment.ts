import { Cell } from '../../level/cells'
import type { Level, Point } from '../../level/level'

/** Maps a coordinate of one version of a map to the next: `coordinate * scale + offset`, in cells. */
export interface MapAlignment {
  scale: number
  offset: Point
}

/** A terrain corner or an entity. Two landmarks can be the same one only if they have the same `key`. */
export interface Landmark extends Point {
  key: number | string
}

/** Bounds the landmark pairs that one alignment compares. */
const MAX_PAIR_COUNT = 1_000_000
const MIN_SAMPLE_COUNT = 16
/** Bounds the memory for a map that is all corners. The rows after this count is reached are not compared. */
const MAX_CORNER_COUNT = 200_000
/** Minimum fraction of landmarks that must agree on an offset. Below it, the two versions are unrelated. */
const MIN_MATCH_RATIO = 1 / 3
/** How many times the votes of the zero offset another offset needs, since most maps grow right and down. */
const ZERO_OFFSET_BIAS = 1.5

/** Corners are independent of the grid's resolution, unlike cells and straight edges. */
export function listLandmarks({ cells, width, height, entities }: Level): Landmark[] {
  const getCell = (x: number, y: number) =>
    x >= 0 && x < width && y >= 0 && y < height ? cells[y * width + x] : Cell.empty
  const landmarks: Landmark[] = []
  for (let y = 0; y <= height && landmarks.length < MAX_CORNER_COUNT; y++)
    for (let x = 0; x <= width; x++) {
      const topLeft = getCell(x - 1, y - 1)
      const topRight = getCell(x, y - 1)
      const bottomLeft = getCell(x - 1, y)
      const bottomRight = getCell(x, y)
      if (topLeft === topRight && bottomLeft === bottomRight) continue
      if (topLeft === bottomLeft && topRight === bottomRight) continue
      landmarks.push({ key: (topLeft << 24) | (topRight << 16) | (bottomLeft << 8) | bottomRight, x, y })
    }
  for (const { kind, x, y } of entities) if (kind !== 'note') landmarks.push({ key: kind, x, y })
  return landmarks
}

/** Each pair of landmarks with one key votes for the offset between them. `voteCount` is that of the chosen offset. */
export function findOffset(
  previous: Landmark[],
  next: Landmark[],
  scale: number,
): { offset: Point; voteCount: number } {
  const nextByKey = new Map<Landmark['key'], Landmark[]>()
  for (const landmark of next) {
    if (!nextByKey.has(landmark.key)) nextByKey.set(landmark.key, [])
    nextByKey.get(landmark.key)!.push(landmark)
  }
  const stride = Math.ceil(previous.length / Math.max(MAX_PAIR_COUNT / next.length, MIN_SAMPLE_COUNT)) || 1
  const voteCounts = new Map<number, number>()
  const zeroCandidate = { offset: { x: 0, y: 0 }, voteCount: 0 }
  let best = zeroCandidate
  const getLength = ({ x, y }: Point) => Math.abs(x) + Math.abs(y)
  for (let index = 0; index < previous.length; index += stride) {
    const from = previous[index]
    for (const to of nextByKey.get(from.key) ?? []) {
      const offset = { x: to.x - from.x * scale, y: to.y - from.y * scale }
      if (!Number.isInteger(offset.x) || !Number.isInteger(offset.y)) continue
      const offsetKey = offset.y * 2 ** 16 + offset.x
      const voteCount = (voteCounts.get(offsetKey) ?? 0) + 1
      voteCounts.set(offsetKey, voteCount)
      if (voteCount > best.voteCount || (voteCount === best.voteCount && getLength(offset) < getLength(best.offset)))
        best = { offset, voteCount }
    }
  }
  zeroCandidate.voteCount = voteCounts.get(0) ?? 0
  const possibleVoteCount = Math.min(previous.length, next.length) / stride
  const isConclusive =
    best.voteCount >= Math.max(MIN_MATCH_RATIO * possibleVoteCount, ZERO_OFFSET_BIAS * zeroCandidate.voteCount)
  return isConclusive ? best : zeroCandidate
}

/**
 * Finds where the content of `previous` lies in `next`, two versions of one map. It compares their content, because a
 * finite Tiled map or a CSV file that grows on the left keeps its origin, and records nothing of the move.
 */
export function findAlignment(previous: Level, next: Level): MapAlignment {
  const tileScale = (next.cellsPerTile ?? 1) / (previous.cellsPerTile ?? 1)
  if (previous.width * tileScale === next.width && previous.height * tileScale === next.height)
    return { scale: tileScale, offset: { x: 0, y: 0 } }
  // A new tile size keeps either the count of tiles or the size in pixels.
  const pixelScale = previous.art.pixelsPerCell / next.art.pixelsPerCell
  const previousLandmarks = listLandmarks(previous)
  const nextLandmarks = listLandmarks(next)
  const candidates = [...new Set([tileScale, pixelScale])].map((scale) => ({
    scale,
    ...findOffset(previousLandmarks, nextLandmarks, scale),
  }))
  const { scale, offset } = candidates.reduce((best, other) => (other.voteCount > best.voteCount ? other : best))
  return { scale, offset }
}
