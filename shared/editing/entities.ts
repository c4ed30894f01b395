import { isSolidCell, isSolidOrSlopeCell } from '../level/cells'
import { ENTITY_KINDS, getAbilityName, getItemColor, isItemKind, type Entity, type EntityKind } from '../level/entities'
import { containsPoint, type Level, type Mark, type Point } from '../level/level'
import { LIMITS } from '../limits'
import type { LevelDocument } from './document'
import { getBoundsRegion, isSamePoint } from '../level/geometry'
import { mapDestination } from './teleporters'

/** Kinds that do not affect play. They may be in a solid cell, or share a cell with another entity. */
const ANNOTATION_KINDS: readonly EntityKind[] = ['note', 'object']

/** Two entities with the same key conflict. */
const getOccupancyKey = ({ kind, x, y }: Entity) =>
  (y * LIMITS.levelSide + x) * (ANNOTATION_KINDS.length + 1) + ANNOTATION_KINDS.indexOf(kind)

/** Returns the topmost entity in `cell`. */
export const findEntityAt = ({ entities }: Level, cell: Point): Entity | undefined =>
  entities.findLast((entity) => isSamePoint(entity, cell))

export function canPlaceEntity(level: Level, entity: Entity): boolean {
  if (!containsPoint(getBoundsRegion(level), entity.x, entity.y)) return false
  const value = level.cells[entity.y * level.width + entity.x]
  if (entity.kind === 'start') return !isSolidOrSlopeCell(value)
  return ANNOTATION_KINDS.includes(entity.kind) || !isSolidCell(value)
}

/**
 * Adds `candidates`, replacing entities with the same occupancy key. Only a start replaces the start, and a coin
 * replaces only a coin.
 */
export function addEntities(document: LevelDocument, candidates: Entity[]): void {
  const { level } = document
  const isStart = ({ kind }: Entity) => kind === 'start'
  const inBounds = candidates.filter(({ x, y }) => containsPoint(getBoundsRegion(level), x, y))
  const start =
    inBounds.find((entity) => isStart(entity) && canPlaceEntity(level, entity)) ?? level.entities.find(isStart)
  const nonCoinKeys = new Set(
    level.entities.filter((entity) => !isStart(entity) && entity.kind !== 'coin').map(getOccupancyKey),
  )
  const isSuperseded = (entity: Entity) =>
    isStart(entity) ||
    getOccupancyKey(entity) === (start && getOccupancyKey(start)) ||
    (entity.kind === 'coin' && nonCoinKeys.has(getOccupancyKey(entity)))
  const added = inBounds.filter((entity) => entity === start || !isSuperseded(entity))
  if (!added.length) return
  const occupiedKeys = new Set(added.map(getOccupancyKey))
  const kept = level.entities.filter((entity) =>
    isStart(entity) ? entity === start : !occupiedKeys.has(getOccupancyKey(entity)),
  )
  document.setFields({ entities: [...kept, ...added] }, 'Place')
}

/** Entities with the same key have the same effect on play. */
function getDuplicateKey(entity: Entity): string {
  const { kind, x, y, color, once, values, to, requiredCoins, requiredKey } = entity
  if (kind === 'start') return kind
  if (kind !== 'goal' && !isItemKind(kind)) return `${kind} ${x} ${y}`
  return JSON.stringify([kind, x, y, color, once, values, to, requiredCoins, requiredKey])
}

/** Adds `candidates` over existing entities. It replaces only the start, and duplicates without text or properties. */
export function overlayEntities(document: LevelDocument, candidates: Entity[]): void {
  const { level } = document
  const added = candidates.filter((entity) =>
    entity.kind === 'start' ? canPlaceEntity(level, entity) : containsPoint(getBoundsRegion(level), entity.x, entity.y),
  )
  if (!added.length) return
  const duplicateKeys = new Set(added.map(getDuplicateKey))
  const isSuperseded = (entity: Entity) =>
    (entity.kind === 'start' || (!entity.text && !entity.properties)) && duplicateKeys.has(getDuplicateKey(entity))
  document.setFields({ entities: [...level.entities.filter((entity) => !isSuperseded(entity)), ...added] }, 'Place')
}

/** Removes the entities that match `shouldRemove`, except the start. */
export function removeEntities(document: LevelDocument, shouldRemove: (entity: Entity) => boolean): void {
  const { entities } = document.level
  const kept = entities.filter((entity) => entity.kind === 'start' || !shouldRemove(entity))
  if (kept.length < entities.length) document.setFields({ entities: kept }, 'Delete')
}

/** The name by which shapes, goals and marks refer to `item`. */
export const getReferenceName = (item: Entity): string =>
  item.kind === 'ability' ? getAbilityName(item) : getItemColor(item)

/** The marks after `previous` is renamed to `entity`. Null if none required it, or another item still has its name. */
function renameRequirements({ entities, marks }: Level, previous: Entity, entity: Entity): Mark[] | null {
  if (previous.kind !== 'ability') return null
  const [previousName, name] = [previous, entity].map(getAbilityName)
  if (name === previousName || !marks.some(({ requires }) => requires === previousName)) return null
  const otherItems = entities.filter(
    (other) => other !== previous && (other.kind === 'ability' || other.kind === 'key'),
  )
  if (otherItems.some((other) => getReferenceName(other) === previousName)) return null
  return marks.map((mark) => (mark.requires === previousName ? { ...mark, requires: name } : mark))
}

/**
 * Replaces `previous` with `entity`. Returns false for a move into a solid cell, out of the level or onto a conflict.
 * Teleporters that lead to a moved teleporter follow it, and so do marks that require a renamed ability.
 */
export function replaceEntity(document: LevelDocument, previous: Entity, entity: Entity): boolean {
  const { level } = document
  const hasMoved = !isSamePoint(previous, entity)
  const isBlocking = (other: Entity) => isSamePoint(other, entity) && getOccupancyKey(other) === getOccupancyKey(entity)
  if (hasMoved && (!canPlaceEntity(level, entity) || level.entities.some(isBlocking))) return false
  const label = `${hasMoved ? 'Move' : 'Edit'} ${ENTITY_KINDS[entity.kind].label.toLowerCase()}`
  const moveDestination = (cell: Point) => (entity.kind === 'teleporter' && isSamePoint(cell, previous) ? entity : cell)
  const entities = level.entities.map((other) => (other === previous ? entity : mapDestination(other, moveDestination)))
  const marks = renameRequirements(level, previous, entity)
  document.setFields({ entities, ...(marks && { marks }) }, label)
  return true
}
