import { containsPoint, type Point } from '../level/level'
import { getBoundsRegion, type Size, type RowSpan } from '../level/geometry'
import type { LayerGrid } from './grid'

/** Returns the 8-connected points from `from` to `to`, inclusive. */
export function rasteriseLine(from: Point, to: Point): Point[] {
  const [dx, dy] = [to.x - from.x, to.y - from.y]
  const stepCount = Math.max(Math.abs(dx), Math.abs(dy))
  return Array.from({ length: stepCount + 1 }, (_, step) => ({
    x: from.x + Math.round((dx * step) / (stepCount || 1)),
    y: from.y + Math.round((dy * step) / (stepCount || 1)),
  }))
}

/** Returns the area that a box covers as its top-left corner moves from `from` to `to`, as one span per row. */
export function sweepBox(from: Point, to: Point, { width, height }: Size): RowSpan[] {
  const rows = new Map<number, RowSpan>()
  for (const { x, y: top } of rasteriseLine(from, to))
    for (let y = top; y < top + height; y++) {
      const span = rows.get(y) ?? { x, y, length: 0 }
      const left = Math.min(span.x, x)
      rows.set(y, { x: left, y, length: Math.max(span.x + span.length, x + width) - left })
    }
  return [...rows.values()]
}

/** Returns the 4-connected area around `from` that has the same value, by scanline flood fill. */
export function findConnectedSpans(grid: LayerGrid, from: Point): RowSpan[] {
  if (!containsPoint(getBoundsRegion(grid), from.x, from.y)) return []
  const { values, width } = grid
  const seeds = [from.y * width + from.x]
  const targetValue = values[seeds[0]]
  const visited = new Uint8Array(values.length)
  const spans: RowSpan[] = []
  for (let seed = seeds.pop(); seed !== undefined; seed = seeds.pop()) {
    if (visited[seed]) continue
    const rowOffset = seed - (seed % width)
    let [start, end] = [seed, seed + 1]
    while (start > rowOffset && values[start - 1] === targetValue) start--
    while (end < rowOffset + width && values[end] === targetValue) end++
    visited.fill(1, start, end)
    spans.push({ x: start - rowOffset, y: rowOffset / width, length: end - start })
    for (const rowStep of [-width, width]) {
      if (rowOffset + rowStep < 0 || rowOffset + rowStep >= values.length) continue
      for (let index = start + rowStep, isInRun = false; index < end + rowStep; index++) {
        const isFillable: boolean = values[index] === targetValue && !visited[index]
        if (isFillable && !isInRun) seeds.push(index)
        isInRun = isFillable
      }
    }
  }
  return spans
}

const isPointInSpan = (span: RowSpan, { x, y }: Point) => span.y === y && x >= span.x && x < span.x + span.length

export const isPointInSpans = (spans: readonly RowSpan[], point: Point): boolean =>
  spans.some((span) => isPointInSpan(span, point))

/** Returns `spans` without `point`. */
export function excludePoint(spans: readonly RowSpan[], point: Point): RowSpan[] {
  const splitSpans = spans
    .filter((span) => isPointInSpan(span, point))
    .flatMap((span) => {
      const leftLength = point.x - span.x
      return [
        { ...span, length: leftLength },
        { ...span, x: point.x + 1, length: span.length - leftLength - 1 },
      ]
    })
  return spans.filter((span) => !isPointInSpan(span, point)).concat(splitSpans)
}
