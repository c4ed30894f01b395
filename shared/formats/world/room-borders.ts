// A level's edges have no thickness. In a composed level they become cells between the rooms, or lines where there is
// no space for a cell.
import { InputError } from '../../errors'
import { Cell, isSolidCell } from '../../level/cells'
import { intersectRegions } from '../../level/geometry'
import { SIDES, type EdgeKind, type Level, type Point, type Region, type Side } from '../../level/level'
import type { Room } from '../../level/rooms'

export interface PlacedRoom extends Room {
  level: Level
}

const OPPOSITE_SIDES: Record<Side, Side> = { left: 'right', right: 'left', top: 'bottom', bottom: 'top' }
const OUTWARD_STEPS: Record<Side, Point> = {
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
  top: { x: 0, y: -1 },
  bottom: { x: 0, y: 1 },
}

/** The row or column of cells just beyond one side of `region`. */
function getOuterStrip({ x, y, width, height }: Region, side: Side): Region {
  if (side === 'left' || side === 'right') return { x: side === 'left' ? x - 1 : x + width, y, width: 1, height }
  return { x, y: side === 'top' ? y - 1 : y + height, width, height: 1 }
}

function listCells({ x, y, width, height }: Region): Point[] {
  return Array.from({ length: width * height }, (_, index) => ({
    x: x + (index % width),
    y: y + Math.floor(index / width),
  }))
}

/** Draws what lies around `rooms` into `world`, which has at least one cell beyond each of them. */
export class RoomBorders {
  /** By cell index. */
  private readonly roomsByCell: (PlacedRoom | undefined)[]
  /** By cell index: the room whose open top is below. */
  private readonly skyOwners = new Map<number, PlacedRoom>()

  constructor(
    private readonly world: Level,
    private readonly rooms: readonly PlacedRoom[],
  ) {
    this.roomsByCell = Array<PlacedRoom | undefined>(world.cells.length)
    for (const room of rooms) {
      const { x, y, width, height } = room.region
      for (let row = y; row < y + height; row++)
        this.roomsByCell.fill(room, row * world.width + x, row * world.width + x + width)
    }
  }

  drawBorders(): void {
    const { world, rooms, roomsByCell } = this
    for (let index = 0; index < world.cells.length; index++) if (!roomsByCell[index]) world.cells[index] = Cell.solid
    for (const room of rooms) this.drawSky(room)
    for (const room of rooms) for (const side of SIDES) this.drawOuterCells(room, side)
    for (const room of rooms) for (const side of SIDES) this.drawWallLines(room, side)
  }

  private getIndex({ x, y }: Point): number {
    return y * this.world.width + x
  }

  private listNeighbours({ region }: PlacedRoom, side: Side): PlacedRoom[] {
    const strip = getOuterStrip(region, side)
    return this.rooms.filter((other) => intersectRegions(strip, other.region))
  }

  /** What a side is where no room adjoins it. An exit wins only if it leads to no room at all. */
  private getOuterKind(room: PlacedRoom, side: Side): EdgeKind {
    const kind = room.level.edges[side]
    if (kind !== 'exit' || this.listNeighbours(room, side).length === 0) return kind
    return side === 'bottom' ? 'deadly' : 'wall'
  }

  private drawSky(room: PlacedRoom): void {
    if (room.level.edges.top !== 'open') return
    for (const cell of listCells(getOuterStrip(room.region, 'top')))
      for (let index = this.getIndex(cell); index >= 0 && !this.roomsByCell[index]; index -= this.world.width) {
        this.world.cells[index] = Cell.empty
        this.skyOwners.set(index, room)
      }
  }

  private drawOuterCells(room: PlacedRoom, side: Side): void {
    const { world } = this
    const kind = this.getOuterKind(room, side)
    const [neighbour] = this.listNeighbours(room, side)
    if (neighbour && room.level.edges[side] === 'deadly')
      throw new InputError(
        `the ${side} edge of ${room.name} is deadly, and ${neighbour.name} adjoins it; make it an exit or a wall`,
      )
    if (kind === 'wall' || (kind === 'open' && side === 'top')) return
    const step = OUTWARD_STEPS[side]
    for (const cell of listCells(getOuterStrip(room.region, side))) {
      const index = this.getIndex(cell)
      const innerIndex = this.getIndex({ x: cell.x - step.x, y: cell.y - step.y })
      if (this.roomsByCell[index] || isSolidCell(world.cells[innerIndex])) continue
      world.cells[index] = kind === 'exit' ? Cell.empty : Cell.hazard
      this.skyOwners.delete(index)
      if (kind === 'exit') world.entities.push({ kind: 'goal', ...cell })
    }
  }

  /** Whether a player may go from `room`, or from its sky, into the cell `outerIndex` beyond `side`. */
  private isPassable(room: PlacedRoom, side: Side, innerIndex: number, outerIndex: number): boolean {
    const isInSky = !this.roomsByCell[innerIndex]
    const other = isInSky ? this.skyOwners.get(outerIndex) : this.roomsByCell[outerIndex]
    if (!other) return !isInSky && this.getOuterKind(room, side) !== 'wall'
    const hasWall = room.level.edges[side] === 'wall' || other.level.edges[OPPOSITE_SIDES[side]] === 'wall'
    return !hasWall && this.listNeighbours(room, side).includes(other)
  }

  private drawWallLines(room: PlacedRoom, side: Side): void {
    const { world } = this
    const step = OUTWARD_STEPS[side]
    const isVertical = step.x !== 0
    const strip = getOuterStrip(room.region, side)
    // The sides of a room continue upward through its sky.
    while (isVertical && this.skyOwners.get(this.getIndex({ x: strip.x - step.x, y: strip.y - 1 })) === room) {
      strip.y--
      strip.height++
    }
    const needsLine = (cell: Point) => {
      const [outerIndex, innerIndex] = [cell, { x: cell.x - step.x, y: cell.y - step.y }].map((each) =>
        this.getIndex(each),
      )
      const hasSolid = isSolidCell(world.cells[outerIndex]) || isSolidCell(world.cells[innerIndex])
      return !hasSolid && !this.isPassable(room, side, innerIndex, outerIndex)
    }
    const cells = listCells(strip)
    for (let first = 0; first < cells.length; first++) {
      if (!needsLine(cells[first])) continue
      let end = first + 1
      while (end < cells.length && needsLine(cells[end])) end++
      const [x, y] = [cells[first].x + Math.max(0, -step.x), cells[first].y + Math.max(0, -step.y)]
      const length = end - first
      world.shapes.push({ role: 'solid', points: [[x, y], isVertical ? [x, y + length] : [x + length, y]] })
      first = end
    }
  }
}
