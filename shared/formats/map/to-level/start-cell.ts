import { Cell, CELL_KINDS, CELL_POLYGONS, DEADLY, FLOOR, HURT, SOLID } from '../../../level/cells'
import { expandRegion, intersectRegions, uniteRegions } from '../../../level/geometry'
import { containsPoint, type Level, type Point, type Region } from '../../../level/level'
import { getShapeBounds, type Shape } from '../../../level/shapes'
import { clamp } from '../../../numbers'
import { getOverlappedCells, toMarkerCoordinates, type CellLattice } from '../lattice'
import { overlapsGeometry } from './geometry'

/** Maximum distance by which a start is moved out of a wall. */
const MAX_START_OFFSET_TILES = 2
/** Cost per cell of moving a start in each direction. */
const MOVE_COSTS = { up: 1, horizontal: 1.1, down: 2 }
/** In cells. */
const PROBE_SIZE = 1 / 64

/** Returns the union of the flags of the cells and shapes that overlap a region. */
type FlagReader = (region: Region) => number

/** `neighbourhood` contains every region that the reader is given. */
export function createFlagReader(level: Level, neighbourhood: Region): FlagReader {
  const isNear = (shape: Shape) => intersectRegions(expandRegion(getShapeBounds(shape), 1), neighbourhood)
  const shapes = level.shapes.filter((shape) => !shape.path && isNear(shape))
  return (region) => {
    let flags = 0
    const right = Math.min(region.x + region.width, level.width)
    const bottom = Math.min(region.y + region.height, level.height)
    for (let y = Math.max(0, Math.floor(region.y)); y < bottom; y++)
      for (let x = Math.max(0, Math.floor(region.x)); x < right; x++) {
        const value = level.cells[y * level.width + x]
        const points = CELL_POLYGONS[value]
        if (!points) flags |= CELL_KINDS[value].flags
        else if (overlapsGeometry({ ...region, x: region.x - x, y: region.y - y }, { points })) flags |= SOLID
      }
    for (const shape of shapes) if (overlapsGeometry(region, shape)) flags |= CELL_KINDS[Cell[shape.role]].flags
    return flags
  }
}

/**
 * Returns the cell at `feet`, or the one above if a floor lies between them and that cell's bottom. On the edge of a
 * ledge it is the nearest of `columns` that has a floor, since the player is centred in the cell and would fall.
 */
function findFeetCell(feet: Point, columns: number[], getFlags: FlagReader): Point {
  const row = Math.ceil(feet.y) - 1
  const cells = columns.map((x) => {
    const belowFeet = { x, y: feet.y - PROBE_SIZE, width: 1, height: row + 1 - feet.y + PROBE_SIZE }
    return { x, y: feet.y < row + 1 && getFlags(belowFeet) & FLOOR ? row - 1 : row }
  })
  const isSafe = (cell: Point) => !(getFlags({ ...cell, width: 1, height: 1 }) & (SOLID | DEADLY | HURT))
  const isSupported = ({ x, y }: Point) => isSafe({ x, y }) && getFlags({ x, y: y + 1, width: 1, height: 1 }) & FLOOR
  return cells.find(isSupported) ?? cells.find(isSafe) ?? cells[0]
}

/**
 * Returns the cell for a start that occupies `box`: the nearest one in which a body of one tile overlaps no solid, and
 * by preference neither does one of `bodySize`, in map pixels.
 */
export function findStartCell(
  level: Level,
  box: Region,
  lattice: CellLattice,
  bodySize = { width: 0, height: 0 },
): Point {
  const { width, height, cellsPerTile = 1 } = level
  const maxOffset = MAX_START_OFFSET_TILES * cellsPerTile
  const feet = toMarkerCoordinates(lattice, { x: box.x + box.width / 2, y: box.y + box.height })
  const overlapped = getOverlappedCells(box, lattice)
  const getFlags = createFlagReader(level, expandRegion(overlapped, 2 * maxOffset))
  const columns = Array.from({ length: Math.min(overlapped.width, width) }, (_, index) => overlapped.x + index)
  columns.sort((a, b) => Math.abs(a + 0.5 - feet.x) - Math.abs(b + 0.5 - feet.x))
  const feetCell = findFeetCell(feet, [Math.floor(feet.x), ...columns], getFlags)
  const from = { x: clamp(feetCell.x, 0, width - 1), y: clamp(feetCell.y, 0, height - 1) }

  const halfWidth = Math.floor(cellsPerTile / 2)
  const isClear = ({ x, y }: Point) =>
    containsPoint({ x: halfWidth, y: 0, width: width - 2 * halfWidth, height }, x, y) &&
    !(getFlags({ x: x - halfWidth, y: y - cellsPerTile + 1, width: 2 * halfWidth + 1, height: cellsPerTile }) & SOLID)
  const getProbe = ({ x, y }: Point) => ({ x: x + 0.5, y: y + 1 - PROBE_SIZE, width: PROBE_SIZE, height: PROBE_SIZE })
  // A start whose feet are not in a wall is never moved through one.
  const isInWall = getFlags(getProbe(from)) & SOLID
  const isAllowed = (cell: Point) =>
    isClear(cell) && (isInWall || !(getFlags(uniteRegions(getProbe(from), getProbe(cell))) & SOLID))
  const hasRoomForBody = ({ x, y }: Point) => {
    const [bodyWidth, bodyHeight] = [bodySize.width / lattice.cellSize, bodySize.height / lattice.cellSize]
    const body = { x: x + 0.5 - bodyWidth / 2, y: y + 1 - bodyHeight, width: bodyWidth, height: bodyHeight }
    return !bodyWidth || !(getFlags(body) & SOLID)
  }
  const offsets = Array.from({ length: 2 * maxOffset + 1 }, (_, index) => index - maxOffset)
  const getCost = ({ x, y }: Point) =>
    MOVE_COSTS.horizontal * Math.abs(x - from.x) + (y > from.y ? MOVE_COSTS.down : MOVE_COSTS.up) * Math.abs(y - from.y)
  const candidates = offsets.flatMap((dy) => offsets.map((dx) => ({ x: from.x + dx, y: from.y + dy })))
  const allowedCells = candidates.sort((a, b) => getCost(a) - getCost(b)).filter(isAllowed)
  return allowedCells.find(hasRoomForBody) ?? allowedCells.at(0) ?? from
}
