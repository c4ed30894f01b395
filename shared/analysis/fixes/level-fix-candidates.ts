import { Cell, CELL_KINDS, CELL_POLYGONS, DEADLY, HURT, ONE_WAY, SHAPE, SOLID } from '../../level/cells'
import { expandRegion, getRegionBetween, isSamePoint, translateShape } from '../../level/geometry'
import type { Point } from '../../level/level'
import { convertTilesToCells, formatLength } from '../../level/tile-units'
import type { World } from '../../physics/world'
import type { TerrainEdit } from './fix-trial'
import { getSurfaceEnd, isSafeFoothold, listFootholdsFrom } from '../diagnosis/connected-ground'
import { isInsideSolid, type Miss, type JumpDestination } from '../diagnosis/miss'
import type { ReachabilityQuestion } from '../diagnosis/nearest-miss'
import { formatCell } from '../diagnosis/format'

export interface LevelFixCandidate {
  fix: TerrainEdit & { text: string }
  /** The number of changed cells, or its equivalent. Smaller edits are tried first. */
  size: number
  /** It opens another way to the target, and does not affect the missed jump. */
  bypassesMiss: boolean
}

const MAX_EDIT_TILES = 12
const MAX_SINGLE_TILE_CANDIDATES = 60
/** Single tiles are tried within this distance of the missed jump. */
const SINGLE_TILE_MARGIN_TILES = 2
const UP = { x: 0, y: -1 }
const DOWN = { x: 0, y: 1 }
const RIGHT = { x: 1, y: 0 }

const listLineCells = (from: Point, step: Point, count: number): Point[] =>
  Array.from({ length: count }, (_, index) => ({ x: from.x + step.x * index, y: from.y + step.y * index }))

class CandidateGenerator {
  readonly candidates: LevelFixCandidate[] = []
  private readonly world: World
  private readonly to: JumpDestination
  /** The last foothold of the take-off ledge in `direction`. */
  private readonly edge: Point
  /** 1 if the missed jump goes right, and −1 if it goes left. */
  private readonly direction: number
  private readonly maxEditCells: number

  constructor(
    private readonly question: ReachabilityQuestion,
    { from, to }: Miss,
  ) {
    const { world } = question.simulation
    const direction = Math.sign(to.x - from.x) || 1
    this.world = world
    const isWalkable = (cell: Point) =>
      (to.x - cell.x) * direction >= 1 &&
      isSafeFoothold(question.simulation, cell) &&
      (world.getFlags(cell.x, cell.y) & SHAPE
        ? question.simulation.trySpawn(cell) !== null
        : this.getHeadroomObstacles([cell]).length === 0)
    const edge = listFootholdsFrom(world, from, direction, isWalkable).at(-1) ?? from
    this.to = to
    this.edge = edge
    this.direction = direction
    this.maxEditCells = convertTilesToCells(MAX_EDIT_TILES, world)
  }

  addTargetExcavation(): void {
    const { to } = this
    if (this.world.getFlags(to.x, to.y) & SOLID)
      this.addCandidate(`Clear the solid cell at ${formatCell(to)}`, [to], Cell.empty)
  }

  addLedgeEdits(): void {
    const { edge, to, direction } = this
    for (let size = 1; size <= this.maxEditCells; size++) {
      const length = formatLength(size, this.world)
      const takeOffCells = listLineCells(this.getFloorCellBeside(edge, direction), { x: direction, y: 0 }, size)
      this.addCandidate(`Extend the take-off by ${length}`, takeOffCells, this.getFloorValue(edge))
      if (to.requiresLanding) {
        const landingCells = listLineCells(this.getFloorCellBeside(to, -direction), { x: -direction, y: 0 }, size)
        this.addCandidate(`Extend the landing by ${length}`, landingCells, this.getFloorValue(to))
      }
      if (to.requiresLanding && this.isObstacle(translateShape(to, 0, size + 1))) {
        const topCells = this.widenToTile(listLineCells(translateShape(to, 0, 1), DOWN, size), direction)
        const text = `Lower the ledge at ${formatCell(to)} by ${length}`
        this.addCandidate(text, this.filterObstacles(topCells), Cell.empty)
      }
      if (to.y < edge.y) {
        const stepCells = this.widenToTile(listLineCells(edge, UP, size), -direction)
        this.addCandidate(`Add a step ${length} high at ${formatCell(edge)}`, stepCells, Cell.solid)
      }
    }
  }

  addSingleTileEdits(): void {
    const { edge, to, world } = this
    const { cellsPerTile } = world
    const bounds = expandRegion(getRegionBetween(edge, to), convertTilesToCells(SINGLE_TILE_MARGIN_TILES, world))
    const centre = { x: (edge.x + to.x) / 2, y: (edge.y + to.y) / 2 + 1 }
    const getDistance = ({ x, y }: Point) => Math.abs(x - centre.x) + Math.abs(y - centre.y)
    const cells = listLineCells(bounds, DOWN, bounds.height)
      .flatMap((first) => listLineCells(first, RIGHT, bounds.width))
      .filter(({ x, y }) => x % cellsPerTile === 0 && y % cellsPerTile === 0)
      .sort((a, b) => getDistance(a) - getDistance(b))

    const platformValue = to.y < edge.y ? Cell.oneWay : Cell.solid
    for (const cell of cells.filter((each) => this.isEmpty(each)).slice(0, MAX_SINGLE_TILE_CANDIDATES))
      this.addCandidate(`Add a platform at ${formatCell(cell)}`, this.widenToTile([cell], 1), platformValue)

    const getTileObstacles = (cell: Point) =>
      this.filterObstacles(this.widenToTile(listLineCells(cell, DOWN, cellsPerTile), 1))
    const obstacleTiles = cells.map(getTileObstacles).filter((tileCells) => tileCells.length)
    for (const tileCells of obstacleTiles.slice(0, MAX_SINGLE_TILE_CANDIDATES)) {
      const label = CELL_KINDS[this.getCellValue(tileCells[0])].label.toLowerCase()
      this.addCandidate(`Clear the ${label} tile at ${formatCell(tileCells[0])}`, tileCells, Cell.empty)
    }
  }

  addPlatformChains(): void {
    const { edge, to } = this
    for (let count = 2; count <= MAX_EDIT_TILES; count++) {
      const step = { x: (to.x - edge.x) / (count + 1), y: (to.y - edge.y) / (count + 1) }
      if (Math.max(Math.abs(step.x), Math.abs(step.y)) < this.world.cellsPerTile) continue
      const cells = listLineCells(edge, step, count + 1)
        .slice(1)
        .map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) + 1 }))
      this.addCandidate(`Add ${count} platforms on the way`, this.widenToTile(cells, -this.direction), Cell.oneWay)
    }
  }

  addLadders(): void {
    const { edge, to, direction } = this
    const rise = edge.y - to.y
    if (rise <= 1 || rise > this.maxEditCells) return
    for (const foot of [edge, translateShape(edge, -direction * this.world.cellsPerTile, 0)]) {
      const cells = this.widenToTile(listLineCells(foot, UP, rise), -direction)
      this.addCandidate(`Add a ladder at ${formatCell(foot)}`, cells, Cell.ladder)
    }
  }

  addPassages(): void {
    const { edge, to, direction, world } = this
    const getCorridor = (y: number) =>
      this.getHeadroomObstacles(listLineCells({ x: edge.x, y }, { x: direction, y: 0 }, Math.abs(to.x - edge.x) + 1))
    const shaftStep = { x: 0, y: Math.sign(to.y - edge.y) }
    const shaftCells = listLineCells({ x: to.x, y: edge.y }, shaftStep, Math.abs(to.y - edge.y) + 1)
    const getShaft = (cells: Point[]) => this.filterObstacles(this.widenToTile(cells, -direction))
    const passages = [
      getCorridor(edge.y),
      getCorridor(to.y),
      getShaft(shaftCells),
      [...getCorridor(edge.y), ...getShaft(shaftCells.slice(1))],
    ]
    for (const cells of passages) if (cells.length > 1) this.addPassage(cells, false)

    const tunnel: Point[] = []
    const maxTunnelCells = this.maxEditCells * world.cellsPerTile
    for (let x = edge.x + direction; world.containsCell(x, edge.y) && tunnel.length < maxTunnelCells; x += direction) {
      const obstacles = this.getHeadroomObstacles([{ x, y: edge.y }])
      if (!obstacles.length && tunnel.length) break
      tunnel.push(...obstacles)
    }
    if (tunnel.length) this.addPassage(tunnel, true)
  }

  private addPassage(cells: Point[], bypassesMiss: boolean): void {
    const area = formatLength(cells.length / this.world.cellsPerTile, this.world)
    this.addCandidate(`Open a passage of ${area} at ${formatCell(cells[0])}`, cells, Cell.empty, bypassesMiss)
  }

  /** Ignores a candidate that would fill a cell that is not empty, or clear one that is no obstacle. */
  private addCandidate(text: string, cells: Point[], value: number, bypassesMiss = false): void {
    const isEditable = (cell: Point) => (value === Cell.empty ? this.isObstacle(cell) : this.isEmpty(cell))
    if (!cells.length || !cells.every(isEditable)) return
    const changes = cells.map(({ x, y }) => ({ x, y, value }))
    this.candidates.push({ fix: { text, changes }, size: changes.length, bypassesMiss })
  }

  /** Extends each cell to the width of one tile in `direction`. */
  private widenToTile(cells: Point[], direction: number): Point[] {
    return cells.flatMap((cell) => listLineCells(cell, { x: direction, y: 0 }, this.world.cellsPerTile))
  }

  /** The obstacles that the body, or for a hazard the hurtbox, would overlap with the feet in any of `cells`. */
  private getHeadroomObstacles(cells: Point[]): Point[] {
    const { simulation, trap } = this.question
    const bodyHeight = trap?.witnessState?.height ?? simulation.traits.height
    const countRows = (height: number) => Math.ceil(height / simulation.tile - 1e-6)
    const bodyRowCount = countRows(bodyHeight)
    const hurtboxRowCount = countRows(bodyHeight - (simulation.traits.hurtbox?.insetTop ?? 0))
    const isOverlapped = ({ x, y }: Point, rowIndex: number) =>
      rowIndex < (this.world.getFlags(x, y) & (DEADLY | HURT) ? hurtboxRowCount : bodyRowCount)
    const rowCount = Math.max(bodyRowCount, hurtboxRowCount)
    return this.filterObstacles(cells.flatMap((cell) => listLineCells(cell, UP, rowCount).filter(isOverlapped)))
  }

  private filterObstacles(cells: Point[]): Point[] {
    return cells.filter((cell) => this.isObstacle(cell))
  }

  /** Returns −1 outside the level. */
  private getCellValue({ x, y }: Point): number {
    const { cells, width } = this.question.terrain
    return this.world.containsCell(x, y) ? cells[y * width + x] : -1
  }

  /** The cell beside `foothold` whose top is nearest to the height at which its ground ends. */
  private getFloorCellBeside(foothold: Point, direction: number): Point {
    const end = getSurfaceEnd(this.world, foothold, direction)
    return { x: foothold.x + direction, y: end ? Math.round(end.y) : foothold.y + 1 }
  }

  private getFloorValue(foothold: Point): number {
    return this.getCellValue(translateShape(foothold, 0, 1)) === Cell.oneWay ? Cell.oneWay : Cell.solid
  }

  private isEmpty(cell: Point): boolean {
    const { start, terrain } = this.question
    if (this.getCellValue(cell) !== Cell.empty || isSamePoint(start, cell) || isSamePoint(this.to, cell)) return false
    if (isInsideSolid(this.question.simulation, cell)) return false
    return !terrain.entities.some((entity) => isSamePoint(entity, cell))
  }

  private isObstacle(cell: Point): boolean {
    const value = this.getCellValue(cell)
    if (value <= 0) return false
    return (
      CELL_POLYGONS[value] !== undefined ||
      (this.world.getFlags(cell.x, cell.y) & (SOLID | ONE_WAY | DEADLY | HURT)) !== 0
    )
  }
}

/** Edits of cells that might resolve `miss`, in the order in which a designer would try those of one size. */
export function listLevelFixCandidates(question: ReachabilityQuestion, miss: Miss): LevelFixCandidate[] {
  const generator = new CandidateGenerator(question, miss)
  generator.addTargetExcavation()
  generator.addLedgeEdits()
  generator.addSingleTileEdits()
  generator.addPlatformChains()
  generator.addLadders()
  generator.addPassages()
  return generator.candidates
}
