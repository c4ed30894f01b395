import type { ConvexPolygon } from '../physics/convex-polygon'
import type { PositionBounds } from './position-bounds'
import { mayOverlap } from './position-obstacle'

/** In cells. */
export interface PartSize {
  width: number
  height: number
}

export function outsetBounds({ x0, x1, y0, y1 }: PositionBounds, margin: number): PositionBounds {
  return { x0: x0 - margin, x1: x1 + margin, y0: y0 - margin, y1: y1 + margin }
}

/** The bounding box of what `polygon` has within `tile`, or null. */
function clipPolygon(polygon: ConvexPolygon, tile: PositionBounds): PositionBounds | null {
  if (!mayOverlap(polygon, tile)) return null
  return {
    x0: Math.max(tile.x0, polygon.left.getMinIn(tile.y0, tile.y1)),
    x1: Math.min(tile.x1, -polygon.right.getMinIn(tile.y0, tile.y1)),
    y0: Math.max(tile.y0, polygon.top.getMinIn(tile.x0, tile.x1)),
    y1: Math.min(tile.y1, -polygon.bottom.getMinIn(tile.x0, tile.x1)),
  }
}

/**
 * Divides `polygon` by a grid of `size` from its own top left corner, and visits the bounding box of each part that may
 * contain a position of `bounds`. A part does not depend on `bounds`, so it can be a node.
 */
export function forEachPolygonPart(
  polygon: ConvexPolygon,
  { width, height }: PartSize,
  bounds: PositionBounds,
  visit: (part: PositionBounds) => void,
): void {
  const { minX, maxX, minY, maxY } = polygon
  const firstColumn = Math.max(0, Math.floor((bounds.x0 - minX) / width))
  const lastColumn = Math.floor((Math.min(bounds.x1, maxX) - minX) / width)
  const lastRow = Math.floor((Math.min(bounds.y1, maxY) - minY) / height)
  for (let row = Math.max(0, Math.floor((bounds.y0 - minY) / height)); row <= lastRow; row++)
    for (let column = firstColumn; column <= lastColumn; column++) {
      const [x0, y0] = [minX + column * width, minY + row * height]
      const part = clipPolygon(polygon, { x0, x1: x0 + width, y0, y1: y0 + height })
      if (part && part.x0 <= bounds.x1 && part.x1 >= bounds.x0 && part.y0 <= bounds.y1 && part.y1 >= bounds.y0)
        visit(part)
    }
}
