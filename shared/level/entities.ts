import { Cell, CELL_KINDS, COIN, GOAL, PICKUP, SWITCH, TELEPORTER } from './cells'
import type { Point, Region } from './level'

/** `char` is the kind's character in a text level, if it has one. `object` is any other entity, which the analysis ignores unless it has a `cellRole`. */
export const ENTITY_KINDS = {
  start: { label: 'Start', char: 'P', flags: 0, isAnalysed: true, colour: '#f2f4f8' },
  goal: { label: 'Goal', char: 'G', flags: GOAL, isAnalysed: true, colour: '#3ddc97' },
  coin: { label: 'Coin', char: 'o', flags: COIN, isAnalysed: true, colour: '#ffc53d' },
  checkpoint: { label: 'Checkpoint', char: null, flags: 0, isAnalysed: true, colour: '#5eb1ef' },
  note: { label: 'Note', char: null, flags: 0, isAnalysed: false, colour: '#ffe9a3' },
  object: { label: 'Object', char: null, flags: 0, isAnalysed: false, colour: '#a0a8b8' },
  key: { label: 'Key', char: null, flags: PICKUP, isAnalysed: true, colour: '#f0b429' },
  switch: { label: 'Switch', char: null, flags: SWITCH, isAnalysed: true, colour: '#4cc38a' },
  ability: { label: 'Ability', char: null, flags: PICKUP, isAnalysed: true, colour: '#c678f0' },
  teleporter: { label: 'Teleporter', char: null, flags: TELEPORTER, isAnalysed: true, colour: '#3bc9db' },
} as const

export type EntityKind = keyof typeof ENTITY_KINDS

export const ITEM_KINDS = ['key', 'switch', 'ability', 'teleporter'] as const satisfies readonly EntityKind[]
export type ItemKind = (typeof ITEM_KINDS)[number]
export const isItemKind = (kind: unknown): kind is ItemKind => ITEM_KINDS.some((itemKind) => itemKind === kind)

/** The kinds of cell that an `object` can act as. */
export const CELL_ROLES = ['hazard', 'hurt', 'spring'] as const

/** Parameters of the player's movement model, by name. */
export type AbilityValues = Readonly<Record<string, string | number | boolean>>

export interface TeleporterTarget extends Point {
  /** Another level of the same world. The default is the teleporter's own. */
  level?: string
}

/** Bounds on the shape of a goal or coin that does not match its cell. In cells, relative to that cell's top left. */
export interface Hitbox {
  /** Contained in the shape. The simulation triggers on overlap with it, and for a goal also with the goal's cell. */
  inner: Region
  /** Contains the shape. The bound triggers in every cell that it overlaps. */
  outer: Region
}

/**
 * Occupies the cell at `x`, `y`. Entities are immutable: an edit replaces them. On a kind other than the one that its
 * comment names, a field is a custom field of any type.
 */
export interface Entity {
  readonly kind: EntityKind
  readonly x: number
  readonly y: number
  /** The text of a note, or the name of any other entity. */
  readonly text?: string
  readonly hitbox?: Readonly<Hitbox>
  readonly properties?: Readonly<Record<string, string | number | boolean>>
  /** Of an object: it acts as a cell of this kind does. */
  readonly cellRole?: (typeof CELL_ROLES)[number]
  /** Of a key or a switch. Read it with `getItemColor`. */
  readonly color?: string
  /** Of a switch: it only turns its colour on. */
  readonly once?: boolean
  /** Of an ability: they replace the profile's. */
  readonly values?: AbilityValues
  /** Of a teleporter, which does nothing without it. */
  readonly to?: Readonly<TeleporterTarget>
  /** Of a goal. */
  readonly requiredCoins?: number | 'all'
  /** Of a goal: the colour of a key that must be held. */
  readonly requiredKey?: string
  /** Of a goal: other game state that it needs. It counts as open, and its verdict says so. */
  readonly condition?: string
}

/** The flags that `entity` adds to its cell. */
export const getEntityFlags = ({ kind, cellRole }: Entity): number =>
  kind === 'object' && cellRole ? CELL_KINDS[Cell[cellRole]].flags : ENTITY_KINDS[kind].flags

export const DEFAULT_ITEM_COLOR = 'red'
export const getItemColor = (entity: Pick<Entity, 'color'>): string => entity.color ?? DEFAULT_ITEM_COLOR

/** The name that a mark's `requires` refers to. */
export const getAbilityName = (ability: Entity): string => ability.text || ENTITY_KINDS.ability.label

export const isConditionalGoal = ({ kind, requiredCoins, requiredKey }: Entity): boolean =>
  kind === 'goal' && (Boolean(requiredCoins) || requiredKey !== undefined)

export const hasAbilities = ({ entities }: { entities: readonly Entity[] }): boolean =>
  entities.some(({ kind }) => kind === 'ability')
