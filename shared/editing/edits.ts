import { getEntityFlags, type Entity } from '../level/entities'
import type { Level, Region } from '../level/level'
import { getCellRegion, roundRegionOutward, uniteRegions } from '../level/geometry'
import { listGrids } from './grid'
import type { Splice } from './splice'
import { getSweptBounds } from '../level/shape-index'
import { getShapeBounds, type Shape } from '../level/shapes'

export interface LevelChange {
  /** The bounding box of the changed cells, or null if the change is not local. */
  region: Region | null
  /** Whether the change can affect a simulation of the level. */
  affectsPhysics: boolean
  /** The changed fields. Empty if only the history or the saved version changed. */
  fields: readonly (keyof Level)[]
  /** The row and column insertions and deletions, in order, for listeners that store positions. */
  splices?: readonly Splice[]
}

/** An applied change that can be reverted and reapplied. */
export interface LevelEdit {
  change: LevelChange
  /** The approximate memory that the edit retains. */
  bytes: number
  undo(): void
  redo(): void
}

export const NO_CHANGE: LevelChange = { region: null, affectsPhysics: false, fields: [] }

/** The memory that a replaced entity or shape list retains for each of its references. */
const BYTES_PER_REFERENCE = 8

const PHYSICS_FIELDS: readonly (keyof Level)[] = [
  'width',
  'height',
  'cells',
  'cellSize',
  'cellsPerTile',
  'profile',
  'edges',
  'settings',
  'shapes',
  'unmodelled',
]

export function mergeChanges(a: LevelChange, b: LevelChange): LevelChange {
  if (!a.fields.length) return b
  if (!b.fields.length) return a
  return {
    region: a.region && b.region && uniteRegions(a.region, b.region),
    affectsPhysics: a.affectsPhysics || b.affectsPhysics,
    fields: [...new Set([...a.fields, ...b.fields])],
    splices: a.splices && b.splices ? [...a.splices, ...b.splices] : (a.splices ?? b.splices),
  }
}

/** Returns the change that results from undoing `change`. */
export const invertChange = (change: LevelChange): LevelChange =>
  change.splices
    ? { ...change, splices: change.splices.map((splice) => ({ ...splice, count: -splice.count })).reverse() }
    : change

/** The lengths of the common prefix and suffix of two lists, by identity. They do not overlap. */
export function measureCommonEnds<Item>(before: readonly Item[], after: readonly Item[]): [number, number] {
  const commonLength = Math.min(before.length, after.length)
  let [prefixLength, suffixLength] = [0, 0]
  while (prefixLength < commonLength && before[prefixLength] === after[prefixLength]) prefixLength++
  while (
    prefixLength + suffixLength < commonLength &&
    before[before.length - 1 - suffixLength] === after[after.length - 1 - suffixLength]
  )
    suffixLength++
  return [prefixLength, suffixLength]
}

/** The items that are in only one of the lists, by identity. */
export function getSymmetricDifference<Item>(before: Item[], after: Item[]): Item[] {
  const [prefixLength, suffixLength] = measureCommonEnds(before, after)
  const differing = new Set(before.slice(prefixLength, before.length - suffixLength))
  for (const item of after.slice(prefixLength, after.length - suffixLength))
    if (!differing.delete(item)) differing.add(item)
  return [...differing]
}

function createEntityChange(before: Entity[], after: Entity[]): LevelChange {
  const changedEntities = getSymmetricDifference(before, after)
  return {
    region: changedEntities.length ? changedEntities.map(getCellRegion).reduce(uniteRegions) : null,
    affectsPhysics: changedEntities.some((entity) => entity.kind === 'start' || getEntityFlags(entity) !== 0),
    fields: ['entities'],
  }
}

function createShapeChange(before: Shape[], after: Shape[]): LevelChange {
  const regions = getSymmetricDifference(before, after).map((shape) => {
    const region = roundRegionOutward(uniteRegions(getShapeBounds(shape), getSweptBounds(shape)))
    // A line on a grid line covers no cell.
    return uniteRegions(region, getCellRegion(region))
  })
  return { region: regions.length ? regions.reduce(uniteRegions) : null, affectsPhysics: true, fields: ['shapes'] }
}

const listGridValues = (level: Level) => listGrids(level).map(({ values }) => values)

/** Assigns `newFields` to `level`. Returns null if no value differs. */
export function editFields(
  level: Level,
  newFields: Partial<Level>,
  changeDetails?: Pick<LevelChange, 'splices'>,
): LevelEdit | null {
  const fields = (Object.keys(newFields) as (keyof Level)[]).filter((field) => newFields[field] !== level[field])
  if (!fields.length) return null
  const pickFields = (source: Partial<Level>) => Object.fromEntries(fields.map((field) => [field, source[field]]))
  const [before, after] = [pickFields(level), pickFields(newFields)]
  const createFieldChange = (field: keyof Level): LevelChange => {
    if (field === 'entities' && newFields.entities) return createEntityChange(level.entities, newFields.entities)
    if (field === 'shapes' && newFields.shapes) return createShapeChange(level.shapes, newFields.shapes)
    return { region: null, affectsPhysics: PHYSICS_FIELDS.includes(field), fields: [field] }
  }
  const change = { ...fields.map(createFieldChange).reduce(mergeChanges), ...changeDetails }
  const oldGrids = listGridValues(level)
  Object.assign(level, after)
  const replacedGrids = oldGrids.filter((grid) => !listGridValues(level).includes(grid))
  const listBytes = BYTES_PER_REFERENCE * ((newFields.entities?.length ?? 0) + (newFields.shapes?.length ?? 0))
  const bytes = replacedGrids.reduce((sum, grid) => sum + grid.byteLength, listBytes)
  return { change, bytes, undo: () => Object.assign(level, before), redo: () => Object.assign(level, after) }
}
