import { EPSILON } from '../physics/tolerances'
import type { MotionTraits } from '../physics/model'
import type { Player } from '../physics/player'

/** One value of a `StateDimension`. */
export interface StateValue {
  /** The body's height in the profile's unit, if this value changes it. */
  getBodyHeight?(traits: MotionTraits): number
  /** It can change on a tick that touches none of the mechanic's cells. */
  isTransient?: boolean
  /** The flags of the cells that end it. The search steers for one of them when it needs another value. */
  exitFlags: number
  /** No player who has left it can return to it. */
  isIrrecoverable?: boolean
  /** Values in one class allow the same moves, so a search that fails in one is not repeated in another. */
  movementClass: number
  /** It allows a move that the initial value does not, so what failed without it may succeed. */
  addsMoves?: boolean
  /** For messages, as in "when Big". */
  label?: string
}

/** A mechanic's abstraction of its discrete state. A player starts with the first of `values`. */
export interface StateDimension {
  values: readonly StateValue[]
  /** An index into `values`. */
  getValue(player: Player): number
  /** Whether a timer is still running, so that the state at rest is not yet final. */
  hasRunningTimer?(player: Player): boolean
}

/** One combination of every dimension's value. */
interface DiscreteState {
  valueIndices: number[]
  values: StateValue[]
  /** In cells. */
  bodyHeight: number
  isTransient: boolean
}

export const INITIAL_STATE_ID = 0

/** Converts a length to cells. One within the collision tolerance of a whole number behaves as that number. */
export function convertToCells(length: number, tile: number): number {
  const cells = length / tile
  return Math.abs(cells - Math.round(cells)) < 2 * EPSILON ? Math.round(cells) : cells
}

/** Interns combinations of the active mechanics' discrete states as small integers. */
export class StateTable {
  /** Over all states, in cells. */
  readonly minBodyHeight: number
  readonly maxBodyHeight: number
  private readonly states: DiscreteState[] = []
  private readonly idsByKey = new Map<number, number>()

  constructor(
    readonly dimensions: readonly StateDimension[],
    private readonly traits: MotionTraits,
    private readonly tile: number,
  ) {
    const heights = dimensions.flatMap(({ values }) => values.flatMap((value) => value.getBodyHeight?.(traits) ?? []))
    this.minBodyHeight = convertToCells(Math.min(traits.height, ...heights), tile)
    this.maxBodyHeight = convertToCells(Math.max(traits.height, ...heights), tile)
    this.internState(dimensions.map(() => 0))
  }

  private internState(valueIndices: number[]): number {
    const { dimensions, traits } = this
    const key = valueIndices.reduce((sum, value, index) => sum * dimensions[index].values.length + value, 0)
    const knownId = this.idsByKey.get(key)
    if (knownId !== undefined) return knownId

    const values = valueIndices.map((value, index) => dimensions[index].values[value])
    const height = values.findLast((value) => value.getBodyHeight)?.getBodyHeight?.(traits) ?? traits.height
    const isTransient = values.some((value) => value.isTransient)
    this.idsByKey.set(key, this.states.length)
    return this.states.push({ valueIndices, values, bodyHeight: convertToCells(height, this.tile), isTransient }) - 1
  }

  getStateId(player: Player): number {
    const { dimensions } = this
    let key = 0
    for (let index = 0; index < dimensions.length; index++)
      key = key * dimensions[index].values.length + dimensions[index].getValue(player)
    if (key === 0) return INITIAL_STATE_ID
    return this.idsByKey.get(key) ?? this.internState(dimensions.map((dimension) => dimension.getValue(player)))
  }

  /** How many states have been needed so far. */
  get size(): number {
    return this.states.length
  }

  listAllStateIds(): number[] {
    return this.dimensions.reduce(
      (ids, dimension) =>
        ids.flatMap((id) => dimension.values.map((_, value) => this.replaceValue(id, dimension, value))),
      [INITIAL_STATE_ID],
    )
  }

  getValue(stateId: number, dimension: StateDimension): number {
    return this.states[stateId].valueIndices[this.dimensions.indexOf(dimension)]
  }

  /** The id of the state that differs from `stateId` only in having `value` for `dimension`. */
  replaceValue(stateId: number, dimension: StateDimension, value: number): number {
    return this.internState(this.states[stateId].valueIndices.with(this.dimensions.indexOf(dimension), value))
  }

  getBodyHeight(stateId: number): number {
    return this.states[stateId].bodyHeight
  }

  isTransient(stateId: number): boolean {
    return this.states[stateId].isTransient
  }

  /** The flags of the cells that can take a player from one state toward another. */
  getExitFlags(fromStateId: number, toStateId: number): number {
    const target = this.states[toStateId].values
    return this.states[fromStateId].values.reduce(
      (flags, value, index) => (value === target[index] ? flags : flags | value.exitFlags),
      0,
    )
  }

  /** False if `player` has left a value of `stateId` for good. */
  canReach(player: Player, stateId: number): boolean {
    const { values, valueIndices } = this.states[stateId]
    for (let index = 0; index < values.length; index++)
      if (values[index].isIrrecoverable && this.dimensions[index].getValue(player) !== valueIndices[index]) return false
    return true
  }

  /** Equal for states that allow the same moves. */
  getMovementKey(stateId: number): string {
    return this.states[stateId].values.map(({ movementClass }) => movementClass).join()
  }

  addsMoves(stateId: number): boolean {
    return this.states[stateId].values.some((value) => value.addsMoves)
  }

  /** Undefined for the initial state. */
  getLabel(stateId: number): string | undefined {
    return this.states[stateId].values.flatMap(({ label }) => label ?? []).join(' and ') || undefined
  }

  hasRunningTimer(player: Player): boolean {
    return player.frozenTicks > 0 || this.dimensions.some((dimension) => dimension.hasRunningTimer?.(player))
  }
}
