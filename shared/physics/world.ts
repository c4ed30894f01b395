import {
  FORBIDDEN,
  REMOVABLE,
  REMOVAL_REACH,
  CELL_KINDS,
  CELL_POLYGONS,
  FLOOR,
  COIN,
  HITBOX,
  MOVING,
  ONE_WAY,
  SHAPE,
  SOLID,
  type CellKind,
} from '../level/cells'
import { ENTITY_KINDS, getEntityFlags, isItemKind, type Entity } from '../level/entities'
import { getBoundsRegion, intersectRegions, roundRegionOutward, translateShape } from '../level/geometry'
import { lacksRole, type Edges, type Level, type Mark, type Point, type Region } from '../level/level'
import { getUnmodelledFlags } from '../level/region-flags'
import type { Shape } from '../level/shapes'
import type { Segment } from './convex-polygon'
import { listCornerObstacles } from './corner-cells'
import {
  createOneWayTops,
  createShapeObstacles,
  createSlopeObstacle,
  findEquivalentCells,
  getShapeFlags,
} from './create-obstacles'
import { FlagGrid } from './flag-grid'
import { findFootholdSurfaces } from './foothold-surfaces'
import { mergeRectangles } from './merge-rectangles'
import { ObstacleIndex, type Obstacle } from './obstacle-index'
import type { CornerRadii } from './rounded-corners'
import type { SimulatedMechanic } from './simulation-rule'
import { MIN_PENETRATION } from './tolerances'

const CELL_FLAGS = Int32Array.from(CELL_KINDS, (kind) => kind.flags)
const IS_SLOPE = Uint8Array.from(CELL_POLYGONS, (polygon) => Number(polygon !== undefined))
const HAS_ONE_WAY_TOP = Uint8Array.from(CELL_KINDS, (kind: CellKind) => Number(kind.hasOneWayTop ?? false))

/** Further conditions on a win, with which the analysis asks about runs of a certain kind. */
export interface Challenge {
  /** A run that would win without every coin is lost. */
  needsAllCoins?: boolean
  /** A run that overlaps one of these is lost. */
  forbiddenCells?: readonly Point[]
}

/** Whether the player's body overlaps `region`, which is in cells. */
export type OverlapTest = (region: Region) => boolean

/** The parts of a level that the physics reads. */
export type WorldSource = Challenge &
  Partial<Pick<Level, 'marks'>> &
  Pick<
    Level,
    | 'width'
    | 'height'
    | 'cells'
    | 'cellSize'
    | 'cellsPerTile'
    | 'edges'
    | 'entities'
    | 'shapes'
    | 'unmodelled'
    | 'settings'
  >

/** A snapshot of a level: the flags of every cell in and around it, and its obstacles. */
export class World extends FlagGrid {
  readonly cellSize: number | null
  readonly cellsPerTile: number
  readonly edges: Edges
  readonly start: Point | null
  /** Where a player may be put without moving there: the start, and the teleporters' destinations. */
  readonly entryCells: readonly Point[]
  readonly needsAllCoins: boolean
  /** The marks that have `requires`. */
  readonly conditionalMarks: readonly Mark[]
  /** A snapshot from which to derive a `Challenge` for each of `conditionalMarks`, or null if there are none. */
  readonly source: WorldSource | null
  readonly entities: readonly Entity[]
  readonly shapes: readonly Shape[]
  readonly obstacles: ObstacleIndex
  readonly settings: Readonly<Record<string, number>>
  /** Those of `mechanics` whose cells occur in this world. */
  readonly activeMechanics: readonly SimulatedMechanic[]
  /** The union of the flags of all cells and obstacles. */
  readonly presentFlags: number
  /** The union of the flags of all obstacles. */
  readonly obstacleFlags: number
  /** Something hatched may come to any position and carry the player to any other. */
  readonly hasUnlocatedCarrier: boolean
  /** Something hatched or unrecognised may take a player who touches it to any position. */
  readonly hasPossiblePortal: boolean
  /** By cell index, for the cells that have HITBOX. */
  private readonly hitboxEntities = new Map<number, Entity[]>()
  /** By cell index, for the cells that have SHAPE, as far as they have been needed. */
  private readonly footholdSurfaces = new Map<number, Segment[]>()
  /** For a result of `adaptToCorners`: the world that it was made from. */
  private readonly boxWorld: World | null = null

  constructor(
    source: WorldSource,
    readonly mechanics: readonly SimulatedMechanic[],
  ) {
    const { width, height, cells, edges } = source
    super(width, height, edges)
    this.cellSize = source.cellSize
    this.cellsPerTile = source.cellsPerTile ?? 1
    this.edges = { ...edges }
    this.start = source.entities.find((entity) => entity.kind === 'start') ?? null
    this.entities = [...source.entities]
    const destinations = source.entities.flatMap(({ kind, to }) => (kind === 'teleporter' && to ? [to] : []))
    this.entryCells = this.start ? [this.start, ...destinations] : destinations
    this.needsAllCoins = source.needsAllCoins ?? false
    this.settings = { ...source.settings }
    this.hasUnlocatedCarrier = source.unmodelled.some(
      ({ far, isPathUnknown, treatedAs }) => far && isPathUnknown && treatedAs === null,
    )
    this.hasPossiblePortal = source.unmodelled.some((region) => region.far || lacksRole(region))
    this.conditionalMarks = source.marks?.filter(({ requires }) => requires) ?? []
    const copySource = () => ({
      ...source,
      cells: cells.slice(),
      entities: [...source.entities],
      shapes: [...source.shapes],
    })
    this.source = this.conditionalMarks.length > 0 ? copySource() : null
    const obstacles: Obstacle[] = []
    for (let y = 0; y < height; y++) this.readRow(cells, y, obstacles)
    this.shapes = [...source.shapes]
    for (const { shape, index } of mergeRectangles(this.shapes, this.entryCells)) this.addShape(shape, index, obstacles)
    obstacles.push(...createOneWayTops(obstacles, this))
    this.obstacles = new ObstacleIndex(obstacles, this)
    for (const obstacle of obstacles) {
      const isMoving = obstacle.shape?.path ?? obstacle.shape?.bounceSpeed
      this.addFlagsAround(obstacle, isMoving ? SHAPE | MOVING : SHAPE, MIN_PENETRATION)
      if (obstacle.shape?.lock || obstacle.shape?.breakable) this.addFlagsAround(obstacle, REMOVABLE, REMOVAL_REACH)
    }
    for (const { x, y } of source.forbiddenCells ?? []) this.addFlags(x, y, FORBIDDEN)
    for (const entity of source.entities) this.addEntity(entity)
    for (const region of source.unmodelled) {
      const flags = getUnmodelledFlags(region)
      if (!flags) continue
      for (let y = Math.max(0, Math.floor(region.y)); y < Math.min(height, region.y + region.height); y++)
        for (let x = Math.max(0, Math.floor(region.x)); x < Math.min(width, region.x + region.width); x++)
          this.addFlags(x, y, flags)
    }
    this.obstacleFlags = obstacles.reduce((union, { flags }) => union | flags, 0)
    this.presentFlags = this.obstacleFlags | this.getFlagsInRect(-1, width, -1, height)
    this.activeMechanics = mechanics.filter(
      (mechanic) => mechanic.flags & this.presentFlags || mechanic.isUsedIn?.(this),
    )
  }

  private readRow(cells: Uint8Array, y: number, obstacles: Obstacle[]): void {
    const { grid, stride, width } = this
    for (let x = 0, index = (y + 1) * stride + 1; x < width; x++, index++) {
      const kind = cells[y * width + x]
      const flags = CELL_FLAGS[kind]
      const isOneWayTop = HAS_ONE_WAY_TOP[kind] && !(grid[index - stride] & (flags | SOLID))
      grid[index] = isOneWayTop ? flags | ONE_WAY : flags
      if (IS_SLOPE[kind]) obstacles.push(createSlopeObstacle({ x, y }, kind))
    }
  }

  private addShape(shape: Shape, shapeIndex: number, obstacles: Obstacle[]): void {
    const region = findEquivalentCells(shape, this, this.entryCells)
    if (!region) return void obstacles.push(...createShapeObstacles(shape, shapeIndex))
    const flags = getShapeFlags(shape)
    for (let y = region.y; y < region.y + region.height; y++)
      for (let x = region.x; x < region.x + region.width; x++) this.addFlags(x, y, flags)
  }

  private addEntity(entity: Entity): void {
    const { flags } = ENTITY_KINDS[entity.kind]
    this.addFlags(entity.x, entity.y, getEntityFlags(entity))
    if (!flags || !entity.hitbox || isItemKind(entity.kind)) return
    const addHitbox = (x: number, y: number) => {
      this.hitboxEntities.set(y * this.width + x, [...this.getHitboxEntities(x, y), entity])
      this.addFlags(x, y, HITBOX)
    }
    if (this.containsCell(entity.x, entity.y)) addHitbox(entity.x, entity.y)
    const outerBounds = roundRegionOutward(translateShape(entity.hitbox.outer, entity.x, entity.y))
    const cells = intersectRegions(outerBounds, getBoundsRegion(this))
    if (!cells) return
    for (let y = cells.y; y < cells.y + cells.height; y++)
      for (let x = cells.x; x < cells.x + cells.width; x++) if (x !== entity.x || y !== entity.y) addHitbox(x, y)
  }

  /** The goals and coins with a hitbox that are in the cell, or whose outer hitbox overlaps it. */
  getHitboxEntities(x: number, y: number): readonly Entity[] {
    return (this.containsCell(x, y) && this.hitboxEntities.get(y * this.width + x)) || []
  }

  /** Whether a body triggers the `flags` of a cell that it overlaps. Coins that share a cell are collected together. */
  isTriggeredBy(x: number, y: number, flags: number, overlapsBody: OverlapTest): boolean {
    const entities = this.getHitboxEntities(x, y).filter(
      (entity) => entity.x === x && entity.y === y && ENTITY_KINDS[entity.kind].flags & flags,
    )
    const isTouched = ({ hitbox }: Entity) => overlapsBody(translateShape(hitbox!.inner, x, y))
    return entities.every(isTouched) || (flags !== COIN && entities.some(isTouched))
  }

  /** Visits the cell of each coin that is listed in another cell than `x`, `y`, and whose hitbox a body overlaps here. */
  forEachAliasedCoin(x: number, y: number, overlapsBody: OverlapTest, visit: (x: number, y: number) => void): void {
    for (const entity of this.getHitboxEntities(x, y)) {
      if (entity.kind !== 'coin' || (entity.x === x && entity.y === y)) continue
      const inner = intersectRegions(translateShape(entity.hitbox!.inner, entity.x, entity.y), {
        x,
        y,
        width: 1,
        height: 1,
      })
      if (inner && overlapsBody(inner)) visit(entity.x, entity.y)
    }
  }

  /** Visits each cell of the level that has one of `flags`, in row-major order. */
  forEachCellWithFlags(flags: number, visit: (x: number, y: number) => void): void {
    const { grid, stride, width, height } = this
    for (let y = 0; y < height && this.presentFlags & flags; y++)
      for (let x = 0, index = (y + 1) * stride + 1; x < width; x++, index++) if (grid[index] & flags) visit(x, y)
  }

  /** Visits each foothold in row-major order. */
  forEachFoothold(visit: (x: number, y: number) => void): void {
    const { grid, stride, width, height } = this
    for (let y = -1; y < height; y++)
      for (let x = 0, index = (y + 1) * stride + 1; x < width; x++, index++)
        if (grid[index] & SHAPE ? this.isFoothold(x, y) : grid[index + stride] & FLOOR && !(grid[index] & SOLID))
          visit(x, y)
  }

  /** A copy in which `cells` lack the flags of `mask`. The active mechanics stay the same. */
  removeFlags(cells: readonly Point[], mask: number): World {
    const grid = this.grid.slice()
    for (const { x, y } of cells) grid[(y + 1) * this.stride + x + 1] &= ~mask
    return this.createCopy({ grid, boxWorld: this.boxWorld && this.boxWorld.removeFlags(cells, mask) })
  }

  private createCopy(fields: object): World {
    return Object.assign(Object.create(World.prototype) as World, this, fields)
  }

  /** The same level with its corner cells as obstacles, for a body with `radii` in cells. Null stands for a box. */
  adaptToCorners(radii: CornerRadii | null): World {
    if (this.boxWorld) return this.boxWorld.adaptToCorners(radii)
    const corners = radii ? listCornerObstacles(this, radii) : []
    if (corners.length === 0) return this
    const world = this.createCopy({
      boxWorld: this,
      grid: this.grid.slice(),
      obstacles: new ObstacleIndex([...this.obstacles.all, ...corners], this),
      obstacleFlags: corners.reduce((union, { flags }) => union | flags, this.obstacleFlags),
      presentFlags: this.presentFlags | SHAPE,
      footholdSurfaces: new Map(),
    })
    for (const corner of corners) {
      const rowStart = (corner.minY + 1) * this.stride + 1
      for (let x = corner.minX; x < corner.maxX; x++) world.grid[rowStart + x] &= ~corner.flags
      world.addFlagsAround(corner, SHAPE, MIN_PENETRATION)
    }
    return world
  }

  isFoothold(x: number, y: number): boolean {
    if (x < 0 || x >= this.width || y < -1 || y >= this.height) return false
    const flags = this.getFlags(x, y)
    if (flags & SOLID) return false
    return flags & SHAPE ? this.getFootholdSurfaces(x, y).length > 0 : (this.getFlags(x, y + 1) & FLOOR) !== 0
  }

  /** The ground in a cell of the level, or of the row above it. It is empty if the cell is no foothold. */
  getFootholdSurfaces(x: number, y: number): readonly Segment[] {
    const key = (y + 1) * this.width + x
    let surfaces = this.footholdSurfaces.get(key)
    if (!surfaces) this.footholdSurfaces.set(key, (surfaces = findFootholdSurfaces(this, x, y)))
    return surfaces
  }
}
