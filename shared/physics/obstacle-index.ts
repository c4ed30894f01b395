import { FLOOR } from '../level/cells'
import type { Size } from '../level/geometry'
import type { Point, Region } from '../level/level'
import { getPathBounds } from '../level/path'
import type { Shape } from '../level/shapes'
import type { ConvexPolygon } from './convex-polygon'
import type { ContactOutline, RoundedCorners } from './rounded-corners'

/** In cells. A power of two. */
const BUCKET_SIZE = 4
const BUCKET_SHIFT = 2

/** Shared, because an obstacle can be in several indexes. */
let queryStamp = 0

/** A convex piece of a shape, or a slope cell. */
export class Obstacle {
  /** Contains it at every time, in cells. */
  readonly minX: number
  readonly maxX: number
  readonly minY: number
  readonly maxY: number
  readonly isSloped: boolean
  /** The last query that listed it, so that each lists it once. */
  lastQueryStamp = -1
  private readonly outline: ContactOutline

  constructor(
    /** Relative to `origin`. Slope cells of one kind share it. */
    readonly polygon: ConvexPolygon,
    readonly origin: Point,
    /** The cell flags of its role. */
    readonly flags: number,
    /** Null for a slope cell. */
    readonly shape: Shape | null,
    /** An index into `Level.shapes`, or −1. */
    readonly shapeIndex: number,
    /** It is always present, and never moves. */
    readonly isStatic: boolean,
  ) {
    const travel: Region = shape?.path ? getPathBounds(shape.path) : { x: 0, y: 0, width: 0, height: 0 }
    this.minX = origin.x + polygon.minX + travel.x
    this.maxX = origin.x + polygon.maxX + travel.x + travel.width
    this.minY = origin.y + polygon.minY + travel.y
    this.maxY = origin.y + polygon.maxY + travel.y + travel.height
    this.isSloped = polygon.isSloped
    this.outline = { polygon, insetX: 0, insetTop: 0, isSloped: this.isSloped }
  }

  /** What a body with `corners` collides with. `corners` is null for a box. */
  getOutline(corners: RoundedCorners | null): ContactOutline {
    return corners && this.flags & FLOOR ? corners.getOutline(this.polygon) : this.outline
  }
}

/** A uniform grid of obstacles. Its outer buckets also hold all that lies beyond the level. */
export class ObstacleIndex {
  private readonly buckets: (Obstacle[] | null)[]
  private readonly columnCount: number
  private readonly rowCount: number

  constructor(
    readonly all: readonly Obstacle[],
    { width, height }: Size,
  ) {
    this.columnCount = all.length > 0 ? Math.ceil(width / BUCKET_SIZE) : 1
    this.rowCount = all.length > 0 ? Math.ceil(height / BUCKET_SIZE) : 1
    this.buckets = Array<Obstacle[] | null>(this.columnCount * this.rowCount).fill(null)
    for (const obstacle of all)
      for (let row = this.getRow(obstacle.minY); row <= this.getRow(obstacle.maxY); row++)
        for (let column = this.getColumn(obstacle.minX); column <= this.getColumn(obstacle.maxX); column++)
          (this.buckets[row * this.columnCount + column] ??= []).push(obstacle)
  }

  private getColumn(x: number): number {
    return x <= 0 ? 0 : x >= this.columnCount * BUCKET_SIZE ? this.columnCount - 1 : x >> BUCKET_SHIFT
  }

  private getRow(y: number): number {
    return y <= 0 ? 0 : y >= this.rowCount * BUCKET_SIZE ? this.rowCount - 1 : y >> BUCKET_SHIFT
  }

  /** Writes the obstacles that may touch a rectangle to the start of `output`, and returns their count. */
  collect(minX: number, maxX: number, minY: number, maxY: number, output: Obstacle[]): number {
    const stamp = ++queryStamp
    const firstColumn = this.getColumn(minX)
    const lastColumn = this.getColumn(maxX)
    let count = 0
    for (let row = this.getRow(minY), lastRow = this.getRow(maxY); row <= lastRow; row++)
      for (let column = firstColumn; column <= lastColumn; column++) {
        const bucket = this.buckets[row * this.columnCount + column]
        if (!bucket) continue
        for (let index = 0; index < bucket.length; index++) {
          const obstacle = bucket[index]
          if (obstacle.minX > maxX || obstacle.maxX < minX || obstacle.minY > maxY || obstacle.maxY < minY) continue
          if (obstacle.lastQueryStamp === stamp) continue
          obstacle.lastQueryStamp = stamp
          output[count++] = obstacle
        }
      }
    return count
  }

  list(minX: number, maxX: number, minY: number, maxY: number): Obstacle[] {
    const output: Obstacle[] = []
    this.collect(minX, maxX, minY, maxY, output)
    return output
  }
}
