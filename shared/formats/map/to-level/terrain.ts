import { InputError } from '../../../errors'
import { Cell, CELL_KINDS, CELL_POLYGONS, isSolidCell } from '../../../level/cells'
import { expandRegion, getBoundsRegion, getCellRegion } from '../../../level/geometry'
import type { Level, Point, Region } from '../../../level/level'
import { isStaticShape, type ShapeComponents, type ShapeGeometry, type ShapeRole } from '../../../level/shapes'
import { LIMITS } from '../../../limits'
import { isShapeRole } from '../roles'
import { clipGeometry, translateGeometry } from './geometry'
import { matchCells } from './match-cells'
import { ShapeMerger } from './shape-merger'

const CELL_RANKS = CELL_KINDS.map(({ priority }) => priority)
/** Allows four full layers of the largest level. */
const MAX_OPERATION_COUNT = 4 * LIMITS.levelSide ** 2
/** Shapes are clipped at this distance from the level, in cells. A world boundary has no size of its own. */
const MAX_SHAPE_DISTANCE = 256

/** Whether shapes with `components` act as cells do. */
export const isPlain = (components: ShapeComponents): boolean =>
  isStaticShape({ ...components, points: [] }) && !components.springSpeed && !components.bounceSpeed

/** Whether a cell with the value `higher` lacks an effect that `lower` has in the same position. */
function isEffectLost(lower: number, higher: number): boolean {
  if (isSolidCell(higher)) return false
  return !!CELL_POLYGONS[higher] || (lower === Cell.oneWay && (higher === Cell.hazard || higher === Cell.hurt))
}

/** Writes a level's cells and shapes. */
export class TerrainBuilder {
  private readonly merger = new ShapeMerger()
  /** Cells that share their position with another, and so are shapes. */
  private readonly displacedCells = new ShapeMerger()
  /** One object for each role, which the merger compares faster. */
  private readonly plainComponents = new Map<ShapeRole, ShapeComponents>()
  private readonly bounds: Region
  private operationCount = 0

  constructor(private readonly level: Level) {
    this.bounds = getBoundsRegion(level)
  }

  private countOperations(count: number): void {
    this.operationCount += count
    if (this.operationCount > MAX_OPERATION_COUNT)
      throw new InputError(`the map's overlapping shapes cover more than ${MAX_OPERATION_COUNT} cells in total`)
  }

  fillCells(region: Region, value: number, dx = 0, dy = 0): void {
    const { cells, width, height } = this.level
    const [left, right] = [Math.max(0, region.x + dx), Math.min(width, region.x + dx + region.width)]
    const [top, bottom] = [Math.max(0, region.y + dy), Math.min(height, region.y + dy + region.height)]
    for (let y = top; y < bottom; y++)
      for (let x = left; x < right; x++) {
        const existing = cells[y * width + x]
        this.countOperations(1)
        if (existing === Cell.empty) cells[y * width + x] = value
        else if (existing !== value) cells[y * width + x] = this.combineValues(existing, value, { x, y })
      }
  }

  /** Returns the value with the higher priority. The other becomes a shape if it still has an effect. */
  private combineValues(a: number, b: number, cell: Point): number {
    const [lower, higher] = CELL_RANKS[b] > CELL_RANKS[a] ? [a, b] : [b, a]
    const points = CELL_POLYGONS[lower]
    const role = points ? 'solid' : CELL_KINDS[lower].id
    if (isEffectLost(lower, higher) && isShapeRole(role)) {
      if (!this.plainComponents.has(role)) this.plainComponents.set(role, { role })
      const geometry = points ? translateGeometry({ points }, cell.x, cell.y) : getCellRegion(cell)
      this.displacedCells.addShape(geometry, this.plainComponents.get(role)!)
    }
    return higher
  }

  /** Adds a shape of one tile. It may be merged with those of adjacent tiles. */
  addTileShape(geometry: ShapeGeometry, components: ShapeComponents): void {
    this.merger.addShape(geometry, components)
  }

  /** Adds cells if they match the part of `geometry` in the level exactly, and otherwise a shape. */
  addShape(geometry: ShapeGeometry, components: ShapeComponents): void {
    const inside = isPlain(components) && clipGeometry(geometry, this.bounds)
    const patches = inside && matchCells(inside, components.role)
    if (patches) return patches.forEach((patch) => this.fillCells(patch, patch.value))
    if (inside === null) return
    const clipped = clipGeometry(
      geometry,
      expandRegion(this.bounds, components.path ? LIMITS.levelSide : MAX_SHAPE_DISTANCE),
    )
    if (clipped) this.addExactShape(clipped, components)
  }

  addExactShape(geometry: ShapeGeometry, components: ShapeComponents): void {
    if ('points' in geometry && geometry.points.length > LIMITS.shapeVertices)
      throw new InputError(`a polygon has ${geometry.points.length} vertices; the limit is ${LIMITS.shapeVertices}`)
    if (this.level.shapes.push({ ...components, ...geometry }) > LIMITS.shapes)
      throw new InputError(`the map has more than ${LIMITS.shapes} collision shapes`)
  }

  /** Adds the merged shapes of the tiles, after those of the objects. */
  finishTerrain(): void {
    for (const { geometry, components } of this.merger.listShapes()) this.addShape(geometry, components)
    for (const { geometry, components } of this.displacedCells.listShapes()) this.addExactShape(geometry, components)
  }
}
