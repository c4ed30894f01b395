import { Cell } from '../../level/cells'
import type { Entity } from '../../level/entities'
import {
  findEntityType,
  readFieldValue,
  type EntityField,
  type EntityType,
  type FieldValue,
} from '../../level/entity-types'
import { getBoundsRegion, getCellRegion } from '../../level/geometry'
import { containsPoint, type Level } from '../../level/level'

/** The property that holds the kind of a Tiled object whose class is the name of an entity type. */
export const ENTITY_KIND_PROPERTY = 'entityKind'

/** Adds a cell for each entity that has a `cellRole`, or a shape if its cell is not empty. */
export function paintCellRoles(level: Level): Level {
  const entities = level.entities.filter(
    ({ x, y, cellRole }) => cellRole && containsPoint(getBoundsRegion(level), x, y),
  )
  if (!entities.length) return level
  const [cells, shapes] = [level.cells.slice(), [...level.shapes]]
  for (const entity of entities) {
    const [cellIndex, role] = [entity.y * level.width + entity.x, entity.cellRole!]
    if (cells[cellIndex] === Cell.empty) cells[cellIndex] = Cell[role]
    else if (cells[cellIndex] !== Cell[role]) shapes.push({ role, ...getCellRegion(entity) })
  }
  return { ...level, cells, shapes }
}

/** The fields of the type of `entity` for which it has a valid value. */
export function listFieldValues(entity: Entity, types: readonly EntityType[]): [EntityField, FieldValue][] {
  return (findEntityType(types, entity)?.fields ?? []).flatMap((field): [EntityField, FieldValue][] => {
    const value = readFieldValue(field, entity.properties)
    return value === undefined ? [] : [[field, value]]
  })
}
