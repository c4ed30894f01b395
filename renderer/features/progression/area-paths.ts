import { NO_AREA } from '@shared/analysis/progression-map/area-grid'
import type { ProgressionMap } from '@shared/analysis/progression-map/progression-map'
import { getBoundsRegion, intersectRegions } from '@shared/level/geometry'
import type { Region } from '@shared/level/level'

/** Limits the cells that are traced for a view. A wider view is sampled at a larger step. */
const MAX_TRACED_CELLS = 40_000

export interface AreaPaths {
  interior: Path2D
  outline: Path2D
}

/** Traces the part of each area in `view`. The keys are the values of `map.grid`. */
export function traceAreas(map: ProgressionMap, view: Region): Map<number, AreaPaths> {
  const paths = new Map<number, AreaPaths>()
  const region = intersectRegions(view, getBoundsRegion(map))
  if (!region) return paths
  const step = Math.ceil(Math.sqrt((region.width * region.height) / MAX_TRACED_CELLS))
  const getValue = (x: number, y: number) =>
    x >= 0 && x < map.width && y >= 0 && y < map.height ? map.grid[y * map.width + x] : NO_AREA
  const [left, top] = [region.x - (region.x % step), region.y - (region.y % step)]
  for (let y = top; y < region.y + region.height; y += step) {
    let runStart = left
    for (let x = left; x < region.x + region.width; x += step) {
      const value = getValue(x, y)
      if (value !== getValue(x - step, y)) runStart = x
      if (value === NO_AREA) continue
      if (!paths.has(value)) paths.set(value, { interior: new Path2D(), outline: new Path2D() })
      const { interior, outline } = paths.get(value)!
      const [right, bottom] = [Math.min(x + step, map.width), Math.min(y + step, map.height)]
      if (value !== getValue(x + step, y) || right >= region.x + region.width)
        interior.rect(runStart, y, right - runStart, bottom - y)
      const sides = [
        [getValue(x, y - step), x, y, right, y],
        [getValue(x, y + step), x, bottom, right, bottom],
        [getValue(x - step, y), x, y, x, bottom],
        [getValue(x + step, y), right, y, right, bottom],
      ]
      for (const [neighbour, fromX, fromY, toX, toY] of sides) {
        if (neighbour === value) continue
        outline.moveTo(fromX, fromY)
        outline.lineTo(toX, toY)
      }
    }
  }
  return paths
}
