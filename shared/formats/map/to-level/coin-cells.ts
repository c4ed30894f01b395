import { isSolidCell } from '../../../level/cells'
import type { Entity } from '../../../level/entities'
import {
  expandRegion,
  getBoundsRegion,
  getCellRegion,
  getRowSpans,
  intersectRegions,
  translateShape,
} from '../../../level/geometry'
import type { Level, Point, Region } from '../../../level/level'
import { getOverlappedCells, type CellLattice } from '../lattice'
import { getHitbox, type EntityOutline } from './hitbox'

/** The shapes of larger coins are not searched for another cell. */
const MAX_OVERLAPPED_CELL_COUNT = 64

/** Assigns a cell to each coin, which identifies it in verdicts. Its hitbox stays where the map has it. */
export class CoinPlacer {
  private readonly occupiedIndices = new Set<number>()

  constructor(
    private readonly level: Level,
    private readonly lattice: CellLattice,
  ) {}

  /** A coin in `centreCell`. If another is there, it is listed in the free cell that `outline` overlaps most, or beside it. */
  placeCoin(outline: EntityOutline, centreCell: Point): Entity {
    let coin = this.createCoin(outline, centreCell)
    if (this.isOccupied(centreCell)) coin = this.findAlternative(outline) ?? this.listInNeighbour(coin)
    this.occupiedIndices.add(coin.y * this.level.width + coin.x)
    return coin
  }

  private isOccupied({ x, y }: Point): boolean {
    return this.occupiedIndices.has(y * this.level.width + x)
  }

  private listFreeCells(region: Region): Point[] {
    const { level } = this
    const cells = intersectRegions(region, getBoundsRegion(level))
    if (!cells || cells.width * cells.height > MAX_OVERLAPPED_CELL_COUNT) return []
    return getRowSpans(cells)
      .flatMap(({ x, y, length }) => Array.from({ length }, (_, offset) => ({ x: x + offset, y })))
      .filter((cell) => !this.isOccupied(cell) && !isSolidCell(level.cells[cell.y * level.width + cell.x]))
  }

  private listInNeighbour(coin: Entity): Entity {
    if (!coin.hitbox) return coin
    const { inner, outer } = coin.hitbox
    const getDistance = ({ x, y }: Point) =>
      Math.hypot(x + 0.5 - coin.x - inner.x - inner.width / 2, y + 0.5 - coin.y - inner.y - inner.height / 2)
    const cells = this.listFreeCells(expandRegion(getCellRegion(coin), 1))
    const cell = cells.sort((a, b) => getDistance(a) - getDistance(b)).at(0) ?? coin
    const translateBox = (box: Region) => translateShape(box, coin.x - cell.x, coin.y - cell.y)
    return { ...coin, x: cell.x, y: cell.y, hitbox: { inner: translateBox(inner), outer: translateBox(outer) } }
  }

  private createCoin(outline: EntityOutline, cell: Point): Entity {
    const hitbox = getHitbox(outline, cell, getCellRegion(cell), this.lattice)
    return { kind: 'coin', ...cell, ...(hitbox && { hitbox }) }
  }

  private findAlternative(outline: EntityOutline): Entity | undefined {
    const getArea = ({ hitbox }: Entity) => (hitbox ? hitbox.inner.width * hitbox.inner.height : 0)
    return this.listFreeCells(getOverlappedCells(outline.box, this.lattice))
      .map((cell) => this.createCoin(outline, cell))
      .filter((coin) => getArea(coin) > 0)
      .sort((a, b) => getArea(b) - getArea(a))
      .at(0)
  }
}
