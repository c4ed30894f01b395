import type { ParameterValues } from './parameters'
import { areTablesEqual, EMPTY_TABLES, type TableStorage } from './state-tables'

export type Outcome = 'playing' | 'dead' | 'won'

/** A persistent list of the cells that a player has collected. It is immutable, so copies of a player share it. */
export interface CollectedCellList {
  readonly x: number
  readonly y: number
  readonly previous: CollectedCellList | null
}

function areListsEqual(a: CollectedCellList | null, b: CollectedCellList | null): boolean {
  while (a && b && a !== b && a.x === b.x && a.y === b.y) [a, b] = [a.previous, b.previous]
  return a === b
}

/** The initial value of each slot of `Player.slots`. `declareState` appends to it while modules load. */
const initialSlots: number[] = []

/**
 * The complete mutable state of a simulation. The fields below are those that every tick uses. A model or a mechanic
 * adds its own with `declareState` or `declareTable`, and copying, equality and search keys then include them.
 */
export class Player {
  /** The box's top-left corner, in the profile's unit, with y downward. */
  x = 0
  y = 0
  height = 0
  vx = 0
  vy = 0
  grounded = false
  /** The button mask of the last tick. */
  heldButtons = 0
  outcome: Outcome = 'playing'
  /** Ticks for which `Simulation.step` does nothing else. */
  frozenTicks = 0
  collectedCells: CollectedCellList | null = null
  /** The storage of the tables from `declareTable`. */
  tables: TableStorage = EMPTY_TABLES
  /** The storage of the declared fields. */
  readonly slots: number[]

  constructor(slots: readonly number[] = initialSlots) {
    this.slots = slots.slice()
  }

  copyFrom(other: Player): this {
    const target = this.slots
    const source = other.slots
    for (let slot = 0; slot < target.length; slot++) target[slot] = source[slot]
    return this.copyFieldsFrom(other)
  }

  clone(): Player {
    return new Player(this.slots).copyFieldsFrom(this)
  }

  private copyFieldsFrom(other: Player): this {
    this.x = other.x
    this.y = other.y
    this.height = other.height
    this.vx = other.vx
    this.vy = other.vy
    this.grounded = other.grounded
    this.heldButtons = other.heldButtons
    this.outcome = other.outcome
    this.frozenTicks = other.frozenTicks
    this.collectedCells = other.collectedCells
    this.tables = other.tables
    return this
  }

  /** Whether every field equals that of `other`. */
  equals(other: Player): boolean {
    if (this.x !== other.x) return false
    for (const field in this)
      if (typeof this[field] !== 'object' && this[field] !== (other as this)[field]) return false
    return (
      this.slots.every((value, slot) => value === other.slots[slot]) &&
      areListsEqual(this.collectedCells, other.collectedCells) &&
      areTablesEqual(this.tables, other.tables)
    )
  }

  hasCollected(x: number, y: number): boolean {
    for (let entry = this.collectedCells; entry; entry = entry.previous) if (entry.x === x && entry.y === y) return true
    return false
  }
}

/**
 * How a field distinguishes search states that have the same position and velocity: by its integer value, by whether
 * it is positive, or by a function of the player and the profile's values.
 */
type SearchKey = 'value' | 'isPositive' | ((player: Player, values: ParameterValues) => number)

export interface StateField {
  readonly slot: number
  readonly searchKey?: SearchKey
}

type StateDeclaration = { [Name in keyof Player]?: { initial: Player[Name]; searchKey?: SearchKey } }

function createAccessors(slot: number, isBoolean: boolean): PropertyDescriptor & ThisType<Player> {
  if (isBoolean)
    return {
      get() {
        return this.slots[slot] !== 0
      },
      set(value: boolean) {
        this.slots[slot] = value ? 1 : 0
      },
    }
  return {
    get() {
      return this.slots[slot]
    },
    set(value: number) {
      this.slots[slot] = value
    },
  }
}

/** Adds numeric or boolean fields to `Player`. The caller declares their types by augmenting that interface. */
export function declareState(declaration: StateDeclaration): StateField[] {
  return Object.entries(declaration).map(([name, { initial, searchKey }]) => {
    const slot = initialSlots.push(Number(initial)) - 1
    Object.defineProperty(Player.prototype, name, createAccessors(slot, typeof initial === 'boolean'))
    return { slot, searchKey }
  })
}

/** Hashes the search keys of `fields` into an integer, which is 0 if all of them are 0. */
export function hashStateFields(player: Player, fields: readonly StateField[], values: ParameterValues): number {
  let hash = 0
  for (let index = 0; index < fields.length; index++) {
    const { slot, searchKey } = fields[index]
    let key = player.slots[slot]
    if (searchKey === 'isPositive') key = key > 0 ? 1 : 0
    else if (typeof searchKey === 'function') key = searchKey(player, values)
    hash = (Math.imul(hash, 31) + key) | 0
  }
  return hash
}
