import type { Player } from '../../physics/player'
import type { BoundNode } from '../../state-space/bound-node'
import { MAX_REFINEMENT_LEVEL } from '../bound/bound'
import { canDieWithin } from '../traps/exact-state-bound'
import type { Closure, ItemBound, RefinementPolicy } from './item-bound'
import type { ItemEvent } from './item-catalogue'
import { OrderedBound } from './ordered-bound'
import { PossibleItems } from './possible-items'

export type DefiniteTrap = 'stuck' | 'doomed'

const hasWin = (itemBound: ItemBound, { nodes, items }: Closure): boolean =>
  [...nodes].some((node) => itemBound.mayWinAt(node, items))

/** Bounds whether one real state at rest can still win. */
export class WinBound {
  private readonly policy: RefinementPolicy

  constructor(
    private readonly itemBound: ItemBound,
    private readonly effort: number,
  ) {
    const isInQuestion = (node: BoundNode, { items }: Closure) =>
      node.kind === 'goal'
        ? itemBound.mayWinAt(node, items)
        : itemBound.catalogue.getEventsAt(node).some((event) => items.isChangedBy(event))
    this.policy = { isProved: () => false, isInQuestion, level: MAX_REFINEMENT_LEVEL }
  }

  /** Null unless the bound shows that `player` cannot win. `isThorough` refines it, and then orders the events. */
  *findTrap(player: Player, { isThorough }: { isThorough: boolean }): Generator<void, DefiniteTrap | null> {
    const { itemBound } = this
    const policy = isThorough ? this.policy : null
    const items = new PossibleItems(itemBound.catalogue, player)
    const origins = yield* itemBound.findFixedPoint(player, items, policy)
    if (!origins) return null

    let canDie = false
    function* cannotWin(closure: Closure): Generator<void, boolean> {
      if (hasWin(itemBound, closure)) return false
      for (const root of closure.roots) canDie ||= yield* canDieWithin(root, closure.bound, closure.refiner)
      return true
    }
    let isTrap = true
    for (const origin of origins) isTrap &&= yield* cannotWin(yield* itemBound.getClosure(origin, items, policy))
    if (!isTrap && isThorough) {
      canDie = false
      isTrap = yield* new OrderedBound(itemBound, items, policy, this.effort).visitClosures(player, cannotWin)
    }
    return isTrap ? (canDie ? 'doomed' : 'stuck') : null
  }

  /** Whether the fixed point allows a win if `player` is given `events`, and the items that it then has. */
  *mayWinWith(
    player: Player,
    events: readonly ItemEvent[],
  ): Generator<void, { mayWin: boolean; items: PossibleItems }> {
    const { itemBound } = this
    const items = new PossibleItems(itemBound.catalogue, player)
    for (const event of events) items.include(event)
    const origins = yield* itemBound.findFixedPoint(player, items, null, events)
    let mayWin = !origins
    for (const origin of origins ?? []) mayWin ||= hasWin(itemBound, yield* itemBound.getClosure(origin, items, null))
    return { mayWin, items }
  }
}
