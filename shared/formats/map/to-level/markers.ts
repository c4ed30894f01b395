import { getBoundsRegion, intersectRegions, getCellRegion, getRowSpans, translateShape } from '../../../level/geometry'
import { InputError } from '../../../errors'
import { Cell, isSolidCell, SOLID } from '../../../level/cells'
import type { Entity } from '../../../level/entities'
import { containsPoint, type Level, type Point, type Region } from '../../../level/level'
import { getDeclaredRole } from '../guess/classify-layer'
import { getNearestCells, getOverlappedCells, toMarkerCoordinates, type CellLattice } from '../lattice'
import type { MapElementGroup } from '../element-groups'
import { iterateElementBounds, type MapElement } from '../elements'
import { isMarkerRole, isNonTerrainRole } from '../roles'
import { createRectangle } from '../shapes'
import { CoinPlacer } from './coin-cells'
import { readEntityFields } from './entity-fields'
import { getHitbox, getOutline, type EntityOutline } from './hitbox'
import type { SpriteOwnerCollector } from './sprite-owners'
import { createFlagReader, findStartCell } from './start-cell'

const MAX_ENTITY_COUNT = 200_000

/**
 * Returns the cell at the centre of `box`. If the centre is on a grid line, prefers the adjacent cell that is not
 * solid.
 */
function findCentreCell(level: Level, box: Region, lattice: CellLattice): Point {
  const centre = { x: box.x + box.width / 2, y: box.y + box.height / 2, width: 0, height: 0 }
  const { x, y } = toMarkerCoordinates(lattice, centre)
  const nearestCell = getNearestCells(centre, lattice)
  const getAdjacentIndices = (coordinate: number) => [Math.floor(coordinate), Math.ceil(coordinate) - 1]
  const adjacentCells = getAdjacentIndices(x).flatMap((column) =>
    getAdjacentIndices(y).map((row) => ({ x: column, y: row })),
  )
  const isOpen = (cell: Point) =>
    containsPoint(getBoundsRegion(level), cell.x, cell.y) && !isSolidCell(level.cells[cell.y * level.width + cell.x])
  const openCell = [nearestCell, ...adjacentCells].find(isOpen) ?? nearestCell
  return { x: openCell.x, y: openCell.y }
}

/** The nearest cells to `box`. If a solid overlaps each, the player may touch only its rim, so all that it overlaps. */
function findGoalCells(level: Level, box: Region, lattice: CellLattice): Region {
  if (!box.width && !box.height) return getCellRegion(findCentreCell(level, box, lattice))
  const nearestCells = getNearestCells(box, lattice)
  const cells = intersectRegions(nearestCells, getBoundsRegion(level))
  if (!cells || !box.width || !box.height) return nearestCells
  const getFlags = createFlagReader(level, cells)
  const hasOpenCell = getRowSpans(cells).some(({ x, y, length }) =>
    Array.from({ length }).some((_, offset) => !(getFlags(getCellRegion({ x: x + offset, y })) & SOLID)),
  )
  return hasOpenCell ? nearestCells : getOverlappedCells(box, lattice)
}

/** Moves `box` by whole multiples of its size, by preference upward, until it covers a cell that is not floor. */
function moveOutOfFloor(level: Level, box: Region, lattice: CellLattice): Region {
  const getCells = (region: Region) => intersectRegions(getNearestCells(region, lattice), getBoundsRegion(level))
  const isOpen = (region: Region) => {
    const area = getCells(region)
    return (area ? getRowSpans(area) : []).some(({ x, y, length }) =>
      level.cells
        .subarray(y * level.width + x, y * level.width + x + length)
        .some((cell) => !isSolidCell(cell) && cell !== Cell.oneWay),
    )
  }
  if (!getCells(box)) return box
  for (let distance = 0; distance < 2 * Math.max(level.width, level.height); distance++) {
    const candidates = [
      translateShape(box, 0, -distance * box.height),
      translateShape(box, -distance * box.width, 0),
      translateShape(box, distance * box.width, 0),
      translateShape(box, 0, Math.floor(distance / 2) * box.height),
    ]
    const open = candidates.find(isOpen)
    if (open) return open
  }
  return box
}

/**
 * Sets `level.entities`: starts, goals, coins and other markers, and an `object` for each ignored object without art.
 */
export function placeMarkers(
  level: Level,
  groups: readonly MapElementGroup[],
  lattice: CellLattice,
  manualMarkers: { start?: Region; goal?: Region },
  spriteOwners: SpriteOwnerCollector,
): void {
  const bounds = getBoundsRegion(level)
  const entities: Entity[] = []
  const addEntity = (entity: Entity) => {
    if (containsPoint(bounds, entity.x, entity.y)) entities.push(entity)
    if (entities.length > MAX_ENTITY_COUNT)
      throw new InputError(`the map has more than ${MAX_ENTITY_COUNT} coins, goals and other objects`)
  }
  const addGoal = (outline: EntityOutline, details = {}) => {
    const { box } = outline
    const area = findGoalCells(level, box, lattice)
    // An exit is often placed just outside the map, so the adjacent cells are tried too.
    const [wider, taller] = [
      { ...area, x: area.x - 1, width: area.width + 2 },
      { ...area, y: area.y - 1, height: area.height + 2 },
    ]
    const cells = intersectRegions(area, bounds) ?? intersectRegions(wider, bounds) ?? intersectRegions(taller, bounds)
    if (!cells) return
    const isInside = intersectRegions(area, bounds) !== null
    for (const { x, y, length } of getRowSpans(cells))
      for (let column = x; column < x + length; column++) {
        const hitbox = isInside && getHitbox(outline, { x: column, y }, area, lattice)
        addEntity({ kind: 'goal', x: column, y, ...details, ...(hitbox && { hitbox }) })
      }
  }
  const coinPlacer = new CoinPlacer(level, lattice)
  const addCoin = (outline: EntityOutline, details: object) => {
    const cell = findCentreCell(level, outline.box, lattice)
    if (containsPoint(bounds, cell.x, cell.y)) addEntity({ ...details, ...coinPlacer.placeCoin(outline, cell) })
  }
  const addTeleporter = ({ destination, isDestination }: MapElement, box: Region, details: object) => {
    if (!destination) return
    const to = findStartCell(level, destination, lattice)
    // A player who arrives in one cell of a teleporter would be sent back by its others.
    const area = isDestination ? getCellRegion(findStartCell(level, box, lattice)) : getNearestCells(box, lattice)
    const cells = intersectRegions(area, bounds)
    for (const { x, y, length } of cells ? getRowSpans(cells) : [])
      for (let column = x; column < x + length; column++)
        addEntity({ kind: 'teleporter', x: column, y, ...details, to })
  }
  let start: { box: Region; details: object; bodySize?: Region } | undefined = manualMarkers.start && {
    box: manualMarkers.start,
    details: {},
  }
  const sortedGroups = [...groups].sort((a, b) => Number(b.isOverridden) - Number(a.isOverridden))
  for (const { role, elements } of sortedGroups) {
    const kind = isMarkerRole(role) ? role : 'object'
    if (!isMarkerRole(role) && !isNonTerrainRole(role)) continue
    const markedElements = isMarkerRole(role)
      ? elements
      : elements.filter(({ object, path }) => object && !object.isDrawn && !path && !getDeclaredRole(object.properties))
    for (const [element, box] of iterateElementBounds(markedElements)) {
      const details = readEntityFields(kind, element)
      const entityCount = entities.length
      if (kind === 'start') start ??= { box, details, ...(element.object?.hasBody && { bodySize: box }) }
      else if (kind === 'coin') addCoin(getOutline(element, box), details)
      else if (kind === 'teleporter' && !details.to && !element.isExportedItem) addTeleporter(element, box, details)
      else if (kind !== 'goal') addEntity({ kind, ...findCentreCell(level, box, lattice), ...details })
      else if (!manualMarkers.goal) addGoal(getOutline(element, box), details)
      if (kind === 'start') spriteOwners.addStart(element.object)
      else spriteOwners.addEntities(element.object, entities.slice(entityCount))
    }
  }
  if (manualMarkers.goal) {
    const box = moveOutOfFloor(level, manualMarkers.goal, lattice)
    addGoal({ box, shapes: [createRectangle(box)] })
  }
  // In a level that Foothold exported, the start is where its author put it among the shapes.
  const isExport = groups.some(({ elements }) => elements.some(({ object }) => object?.properties.isShape === true))
  const player = start && {
    kind: 'start' as const,
    ...findStartCell(isExport ? { ...level, shapes: [] } : level, start.box, lattice, start.bodySize),
    ...start.details,
  }
  level.entities = player ? [player, ...entities] : entities
}
