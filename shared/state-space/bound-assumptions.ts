import type { Presence } from './bound-rule'

/**
 * What a caller that tracks the item state outside the bound tells it about that state. After a change, the caller
 * calls `Bound.updateAssumptions`.
 */
export class BoundAssumptions {
  /** By shape index. The default for a shape that is not static is `possible`. */
  readonly presences = new Map<number, Presence>()
  /** By `getCellKey`: the items that would change the state. Trajectories and spans end at them. */
  readonly stoppingCells = new Set<number>()

  constructor(
    /** A horizontal move per tick, in cells, that a player may have kept from an earlier profile. */
    readonly inheritedDx = 0,
  ) {}
}
