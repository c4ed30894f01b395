import type { ArtLayer } from '../../level/art'
import { FIRST_BLOB_SLOT } from '../../level/auto-tile-slots'
import { Cell, CELL_KINDS } from '../../level/cells'
import { isItemKind } from '../../level/entities'
import type { Level } from '../../level/level'
import { MODELS } from '../../physics/models'
import type { Profile } from '../../physics/profile'
import { isComponentRole } from '../map/roles'
import type { ImportRules } from '../map/rules'

// A file is written with the lowest version that describes it, so a reader of version 1 refuses only what it would
// misread. Tint, parallax, tile animations, attached sprites and a profile's `solved` do not affect play and survive its
// saves, so they need no version.

export type FileVersion = 1 | 2

const VERSION_2_CELL_KINDS = CELL_KINDS.slice(Cell.conveyorLeft)

const VERSION_2_PARAMETERS: Partial<Record<Profile['model'], readonly string[]>> = {
  kinematic: [
    ...['releaseSpeed', 'airJumpFactor', 'hurtboxWidth', 'hurtboxHeight', 'uphillSpeed', 'bodyShape'],
    ...['platformVelocity', 'landingTicks', 'releaseRiseGravity', 'releaseFallGravity', 'apexNeedsHold'],
    ...['groundLerp', 'airLerp', 'groundStoppingLerp', 'airStoppingLerp', 'hurtboxShape'],
    ...['wallJumpSpeedX', 'wallJumpSpeedY', 'wallJumpLockTicks', 'wallSlideSpeed'],
    ...['dashes', 'dashSpeed', 'dashTicks', 'dashDirections'],
  ],
}
const VERSION_2_REGION_FIELDS = ['kind', 'isPathUnknown']
const VERSION_2_CHOICES = { variableHeight: 'clamp', integration: 'launchAfterGravity' }

/** Whether `text` contains the character of a cell kind that version 1 lacks. */
export const hasVersion2Cell = (text: string): boolean => VERSION_2_CELL_KINDS.some(({ char }) => text.includes(char))

const isVersion2CellId = (cellId: unknown) => VERSION_2_CELL_KINDS.some(({ id }) => id === cellId)

/** `items` is unvalidated in a stamp. */
const someItemHasField = (items: unknown, field: string) =>
  Array.isArray(items) && items.some((item) => item?.[field] !== undefined)

export const VERSION_2_GOAL_FIELDS = ['requiredCoins', 'requiredKey', 'condition']

const hasVersion2Entity = (entities: unknown) =>
  Array.isArray(entities) &&
  entities.some(
    (entity) =>
      isItemKind(entity?.kind) ||
      (entity?.kind === 'goal' && VERSION_2_GOAL_FIELDS.some((field) => entity[field] !== undefined)),
  )

/** What a level and a stamp have in common. */
interface TerrainContent {
  rows: string[]
  entities?: unknown
  shapes?: unknown
  marks?: unknown
  unmodelled?: unknown
}

const hasVersion2Terrain = ({ rows, entities, shapes, marks, unmodelled }: TerrainContent) =>
  someItemHasField(shapes, 'role') ||
  rows.some(hasVersion2Cell) ||
  someItemHasField(entities, 'hitbox') ||
  someItemHasField(entities, 'cellRole') ||
  hasVersion2Entity(entities) ||
  someItemHasField(marks, 'requires') ||
  VERSION_2_REGION_FIELDS.some((field) => someItemHasField(unmodelled, field))

function hasVersion2AutoTiling(layer: ArtLayer): boolean {
  if (layer.kind !== 'tiles' || !layer.auto) return false
  const { cell, tiles } = layer.auto
  return isVersion2CellId(cell) || tiles.some(Array.isArray) || tiles.slice(FIRST_BLOB_SLOT).some(Boolean)
}

/** `rows` are the level's cells as text. */
export function getLevelVersion(
  { entities, marks, shapes, unmodelled, settings, art, playerOverrides }: Level,
  rows: string[],
): FileVersion {
  const needsVersion2 =
    hasVersion2Terrain({ rows, entities, shapes, marks, unmodelled }) ||
    Object.keys(settings).length > 0 ||
    playerOverrides !== undefined ||
    art.layers.some(hasVersion2AutoTiling)
  return needsVersion2 ? 2 : 1
}

export function getProjectVersion(imports: ImportRules, stamps: TerrainContent[]): FileVersion {
  const roles = Object.values(imports).flatMap((rules) => Object.values(rules.roles ?? {}))
  const isVersion2Role = (role: string) => isVersion2CellId(role) || isComponentRole(role) || isItemKind(role)
  return roles.some(isVersion2Role) || stamps.some(hasVersion2Terrain) ? 2 : 1
}

/** The version of a profile's file, and the values that this version has names for. */
export function getVersionedValues({ model, values }: Profile): { version: FileVersion; values: Profile['values'] } {
  const addedNames = ['hitPoints', ...(VERSION_2_PARAMETERS[model] ?? [])]
  const needsVersion2 =
    addedNames.some((name) => values[name] !== MODELS[model].parameters[name].default) ||
    Object.entries(VERSION_2_CHOICES).some(([name, choice]) => values[name] === choice)
  if (needsVersion2) return { version: 2, values }
  return {
    version: 1,
    values: Object.fromEntries(Object.entries(values).filter(([name]) => !addedNames.includes(name))),
  }
}
