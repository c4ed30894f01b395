// Per-player state whose size depends on the level: which keys are held, which locks are open, and so on.

/** The entries of every declared table. It is immutable plain data, so copies of a player share it. */
export interface TableStorage {
  /** By table: key, value, key, value and so on, in ascending order of key. No value is 0. */
  readonly entries: readonly (readonly number[] | undefined)[]
  /** Of the entries of the tables that are search keys. It is 0 if there are none. */
  readonly searchKey: number
}

export const EMPTY_TABLES: TableStorage = { entries: [], searchKey: 0 }
const NO_ENTRIES: readonly number[] = []

interface TableOwner {
  tables: TableStorage
}

export function areTablesEqual(a: TableStorage, b: TableStorage): boolean {
  if (a === b) return true
  if (a.searchKey !== b.searchKey) return false
  for (let id = Math.max(a.entries.length, b.entries.length) - 1; id >= 0; id--) {
    const first = a.entries[id] ?? NO_ENTRIES
    const second = b.entries[id] ?? NO_ENTRIES
    if (first === second) continue
    if (first.length !== second.length || first.some((number, index) => number !== second[index])) return false
  }
  return true
}

/** The index in `entries` of the first key that is at least `key`. */
function findLowerBound(entries: readonly number[], key: number): number {
  let low = 0
  let high = entries.length >> 1
  while (low < high) {
    const middle = (low + high) >> 1
    if (entries[2 * middle] < key) low = middle + 1
    else high = middle
  }
  return 2 * low
}

function hashEntry(tableId: number, key: number, value: number): number {
  if (value === 0) return 0
  const hash = Math.imul(Math.imul(key + 1, 0x9e3779b1) ^ Math.imul(tableId + 1, 0x85ebca6b), 2 * value + 1)
  return Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35)
}

/** A sparse map from integer keys to numbers in each player. A missing key has the value 0. */
export class PlayerTable {
  constructor(
    private readonly id: number,
    private readonly isSearchKey: boolean,
  ) {}

  get({ tables }: TableOwner, key: number): number {
    const entries = tables.entries[this.id]
    if (!entries) return 0
    const index = findLowerBound(entries, key)
    return index < entries.length && entries[index] === key ? entries[index + 1] : 0
  }

  /** Replaces `player.tables` if the value differs. It allocates, so do not change a value on every tick. */
  set(player: TableOwner, key: number, value: number): void {
    const previousValue = this.get(player, key)
    if (previousValue === value) return
    const { id } = this
    const { tables } = player
    const changed = [...this.getEntries(player)]
    changed.splice(findLowerBound(changed, key), previousValue === 0 ? 0 : 2, ...(value === 0 ? [] : [key, value]))
    const entries = [...tables.entries]
    entries[id] = changed.length > 0 ? changed : undefined
    const hashChange = this.isSearchKey ? hashEntry(id, key, previousValue) ^ hashEntry(id, key, value) : 0
    player.tables = { entries, searchKey: tables.searchKey ^ hashChange }
  }

  /** Key, value, key, value and so on. The array is the same object for as long as this table is unchanged. */
  getEntries({ tables }: TableOwner): readonly number[] {
    return tables.entries[this.id] ?? NO_ENTRIES
  }

  getSize(player: TableOwner): number {
    return this.getEntries(player).length >> 1
  }

  /** `visit` may change the table. */
  forEach(player: TableOwner, visit: (key: number, value: number) => void): void {
    const entries = this.getEntries(player)
    for (let index = 0; index < entries.length; index += 2) visit(entries[index], entries[index + 1])
  }

  /** Replaces each entry. One whose key maps to −1 is dropped. */
  remap(player: TableOwner, mapKey: (key: number) => number, mapValue: (value: number) => number): void {
    const entries = this.getEntries(player)
    this.clear(player)
    for (let index = 0; index < entries.length; index += 2) {
      const key = mapKey(entries[index])
      if (key >= 0) this.set(player, key, mapValue(entries[index + 1]))
    }
  }

  clear(player: TableOwner): void {
    this.forEach(player, (key) => this.set(player, key, 0))
  }
}

let tableCount = 0

/**
 * Adds a table to every `Player`. Copying and equality include it, and so does `Simulation.getStateKey` if
 * `isSearchKey`.
 */
export function declareTable({ isSearchKey }: { isSearchKey: boolean }): PlayerTable {
  return new PlayerTable(tableCount++, isSearchKey)
}
