import type { Trap } from '../report/report'
import type { ConsumableShapes } from '../traps/consumable-shapes'
import { ExhaustionSearch } from '../traps/exhaustion-search'
import type { TrapWitness } from '../traps/trap-witness'
import type { StageView } from './stage-view'
import type { WinBound } from './win-bound'

/** Calls of `ExhaustionSearch.findDetour` in one analysis at effort 1. */
const MAX_DETOURS = 12

/** Judges spans from which one state wins, for a run that has also removed shapes for good, such as crumbling stairs. */
export class ExhaustionJudge {
  private detourCount = 0
  private lastTrappedWitness: TrapWitness | null = null

  constructor(
    private readonly shapes: ConsumableShapes,
    private readonly winBound: WinBound,
  ) {}

  /** Null if the bound allows a win from the span of `initialWitness` even with all such shapes gone. */
  *judgeWitness(
    view: StageView,
    initialWitness: TrapWitness,
  ): Generator<void, { trap: Trap; witness: TrapWitness } | null> {
    const findTrap = ({ player }: Pick<TrapWitness, 'player'>) => this.winBound.findTrap(player, { isThorough: false })
    const exhausted = initialWitness.player.clone()
    this.shapes.removeAll(exhausted)
    if (!(yield* findTrap({ player: exhausted }))) return null

    const search = new ExhaustionSearch(view.context, view.refiner, view.graph)
    const { lastTrappedWitness } = this
    let witness =
      (lastTrappedWitness && (yield* search.findWalk(lastTrappedWitness, initialWitness.reached.node))) ??
      initialWitness
    for (;;) {
      const trap = yield* findTrap(witness)
      if (trap) return { trap, witness: (this.lastTrappedWitness = witness) }
      const next = this.detourCount++ < MAX_DETOURS * view.context.effort ? yield* search.findDetour(witness) : null
      if (!next) return { trap: 'unknown', witness: initialWitness }
      witness = next
    }
  }
}
