import type { Region } from '../../level/level'
import { itemTable } from '../../mechanics/item-state'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import { BoundAssumptions } from '../../state-space/bound-assumptions'
import { AnalysisContext } from '../search/analysis-context'
import { FailedSearchCache } from '../search/failed-search-cache'
import { assumeItems } from './assume-items'
import type { ItemCatalogue } from './item-catalogue'

/** Equal for players who have the same item state. */
export const formatItemState = (player: Player): string => itemTable.getEntries(player).join()

/** Returns a test for whether a player has the item state of `reference`. It is called on every tick of a search. */
export function createItemStateTest(reference: Player): (player: Player) => boolean {
  let equalEntries = itemTable.getEntries(reference)
  return (player) => {
    const entries = itemTable.getEntries(player)
    if (entries === equalEntries) return true
    const isEqual =
      entries.length === equalEntries.length && entries.every((value, index) => value === equalEntries[index])
    if (isEqual) equalEntries = entries
    return isEqual
  }
}

export interface StageContext {
  context: AnalysisContext
  failedSearches: FailedSearchCache
  /** A player who has the context's profile. */
  player: Player
}

/**
 * One search context for each profile. Its bound shows what can be done in one item state without changing that
 * state, so it only guides searches: no verdict rests on it.
 */
export class StageContexts {
  private contexts = new Map<Simulation, StageContext>()

  constructor(
    readonly catalogue: ItemCatalogue,
    readonly effort: number,
  ) {}

  /** The context for the profile of `player`, in whichever item state it is. */
  getContext(player: Player): StageContext {
    const simulation = this.catalogue.simulation.getVariant(player)
    let entry = this.contexts.get(simulation)
    if (!entry) {
      const context = new AnalysisContext(simulation, this.effort, new BoundAssumptions())
      entry = { context, failedSearches: new FailedSearchCache(context.bound.states), player: player.clone() }
      this.contexts.set(simulation, entry)
    }
    return entry
  }

  /** Returns the context, set to the item state of `player`. It stays so until the next call. */
  activate(player: Player): StageContext {
    const { catalogue } = this
    const entry = this.getContext(player)
    const regions = assumeItems(entry.context.bound, catalogue, {
      getPresence: (gate) =>
        !catalogue.isPresent(gate, player) ? 'absent' : gate.isUnreliable ? 'possible' : 'certain',
      isStopping: (event) => catalogue.isPending(event, player),
    })
    for (const region of regions) entry.failedSearches.invalidateNear(region)
    return entry
  }

  /** Applies an edit within `region`, after the catalogue has. */
  update(region: Region): void {
    const entries = [...this.contexts.values()]
    this.contexts = new Map(entries.map((entry) => [this.catalogue.simulation.getVariant(entry.player), entry]))
    for (const [simulation, { context, failedSearches }] of this.contexts) {
      context.scope = null
      context.setSimulation(simulation)
      context.bound.update(simulation, region)
      failedSearches.invalidateNear(region)
    }
  }

  refillBudgets(share: number): void {
    for (const { context } of this.contexts.values()) context.refillBudgets(share)
  }
}
