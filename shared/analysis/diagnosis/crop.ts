import { expandRegion, getBoundsRegion, intersectRegions, translateShape } from '../../level/geometry'
import { containsPoint, type Region } from '../../level/level'
import { getShapeBounds, isStaticShape, moveShape, type Shape } from '../../level/shapes'
import type { WorldSource } from '../../physics/world'

/** A region of a level, for queries whose cost must not depend on the level's size. */
export interface Crop {
  terrain: WorldSource
  /** In the coordinates of the whole level. */
  region: Region
}

/** Takes the index of a shape that is left out. It has no obstacle. */
export const PLACEHOLDER_SHAPE: Shape = { role: 'solid', points: [] }
/** In cells. A body can be this far beyond an open edge. */
const SHAPE_MARGIN_CELLS = 8

/** A player's state refers to shapes that are not static, by their index, so all of those are kept where they are. */
function cropShapes(shapes: readonly Shape[], region: Region): Shape[] {
  const bounds = expandRegion(region, SHAPE_MARGIN_CELLS)
  // The bounds of a line may have no area.
  const isKept = (shape: Shape) =>
    !isStaticShape(shape) || intersectRegions(expandRegion(getShapeBounds(shape), 1), bounds) !== null
  return shapes.map((shape) => (isKept(shape) ? moveShape(shape, -region.x, -region.y) : PLACEHOLDER_SHAPE))
}

/** A cut side becomes a wall, and a cut top or bottom open. Returns null if `bounds` is outside the level. */
export function cropTerrain(terrain: WorldSource, bounds: Region): Crop | null {
  const region = intersectRegions(bounds, getBoundsRegion(terrain))
  if (!region) return null
  const { x, y, width, height } = region
  const cells = new Uint8Array(width * height)
  for (let row = 0; row < height; row++) {
    const offset = (y + row) * terrain.width + x
    cells.set(terrain.cells.subarray(offset, offset + width), row * width)
  }
  const edges = { ...terrain.edges }
  if (x > 0) edges.left = 'wall'
  if (x + width < terrain.width) edges.right = 'wall'
  if (y > 0) edges.top = 'open'
  if (y + height < terrain.height) edges.bottom = 'open'
  const entities = terrain.entities.filter((each) => containsPoint(region, each.x, each.y))
  const unmodelled = terrain.unmodelled.filter((each) => intersectRegions(each, region))
  return {
    region,
    terrain: {
      ...{ width, height, cells, edges, cellSize: terrain.cellSize, cellsPerTile: terrain.cellsPerTile },
      settings: terrain.settings,
      shapes: cropShapes(terrain.shapes, region),
      entities: entities.map((each) => ({
        ...translateShape(each, -x, -y),
        to: each.to && translateShape(each.to, -x, -y),
      })),
      unmodelled: unmodelled.map((each) => translateShape(each, -x, -y)),
    },
  }
}
