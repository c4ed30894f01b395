import type { Player } from '../../physics/player'
import type { BoundNode } from '../../state-space/bound-node'
import type { Trap } from '../report/report'
import { concatenateInputs, ProofTree } from '../search/proof-tree'
import { QUICK_TIER_COUNT } from '../search/search-config'
import type { StageContexts } from './stage-contexts'
import { EXHAUSTIVE_PASS, LONG_PASSES, QUICK_PASS, StageSearch, type Pass } from './stage-search'
import type { StageView } from './stage-view'
import type { WinBound } from './win-bound'
import type { WinningState, WinningStates } from './winning-states'

/** States that get the long searches and the ordered bound, at effort 1. The others get only the quick ones. */
const MAX_THOROUGH_COUNT = 12

/** Decides whether one real state at rest can still win: by a proof that leads to a winning state, or by the bound. */
export class SoftLockJudge {
  private undecidedCount = 0

  constructor(
    private readonly contexts: StageContexts,
    private readonly winBound: WinBound,
    private readonly winningStates: WinningStates,
  ) {}

  findWinningState(span: BoundNode, player: Player): WinningState | undefined {
    return this.winningStates.find(span, this.getLabel(span, player), player)
  }

  private getLabel({ stateId }: BoundNode, player: Player): string | undefined {
    return this.contexts.getContext(player).context.bound.states.getLabel(stateId)
  }

  addWinningSpan(span: BoundNode, player: Player, removedGates: WinningState['removedGates']): void {
    this.winningStates.add({ bounds: span, label: this.getLabel(span, player), player, removedGates })
  }

  /** Searches for a way from `span` to a winning state that takes no event. `distances` lead to those. */
  *escapeWithinStage(
    view: StageView,
    span: BoundNode,
    player: Player,
    distances: Map<BoundNode, number>,
  ): Generator<void, boolean> {
    const proofs = ProofTree.create(view.context.simulation, player)
    const isWinningSpan = (node: BoundNode) => this.findWinningState(node, player) !== undefined
    const getPriority = view.createPriorities([], span, distances)
    const scheduler = yield* view.runScheduler(
      {
        provesAllTargets: false,
        isWinningSpan,
        getPriority: (node) => (node.kind === 'span' && isWinningSpan(node) ? 0 : getPriority(node)),
      },
      { proofs, starts: [{ node: span, segment: proofs.root }], failedSearches: null },
      (each) => each.runTiers(QUICK_TIER_COUNT + 1),
    )
    if (!scheduler.isFinished) return false
    const ends = [...scheduler.reachedNodes.values()].flatMap(
      ({ node, rest }) => (rest && this.findWinningState(node, player)) || [],
    )
    this.addWinningSpan(span, player, this.winningStates.listRemovedGates(player, ends[0]))
    return true
  }

  /** Null if `player`, who is on `span`, is proved to win. With `expectsTrap`, the bound is asked first. `isQuick` limits it to one quick search. */
  *judgeState(
    span: BoundNode,
    player: Player,
    { expectsTrap, isQuick = false }: { expectsTrap: boolean; isQuick?: boolean },
  ): Generator<void, Trap | null> {
    const { winBound } = this
    if (this.findWinningState(span, player)) return null
    const earlyTrap = expectsTrap ? yield* winBound.findTrap(player, { isThorough: false }) : null
    if (earlyTrap) return earlyTrap

    const search = new StageSearch(this.contexts, player, {
      provesAllTargets: false,
      isWinningSpan: (node, state) => this.findWinningState(node, state) !== undefined,
    })
    if (yield* this.searchForWin(search, [QUICK_PASS], span)) return null
    if (isQuick) return 'unknown'
    const isThorough = this.undecidedCount < MAX_THOROUGH_COUNT * this.contexts.effort
    const trap =
      (expectsTrap ? null : yield* winBound.findTrap(player, { isThorough: false })) ??
      (isThorough ? yield* winBound.findTrap(player, { isThorough }) : null)
    if (trap) return trap
    if (isThorough && (yield* this.searchForWin(search, [...LONG_PASSES, EXHAUSTIVE_PASS], span))) return null
    this.undecidedCount++
    return 'unknown'
  }

  private *searchForWin(search: StageSearch, passes: readonly Pass[], span: BoundNode): Generator<void, boolean> {
    for (const pass of passes) yield* search.runPass(pass)
    if (!search.isFinished) return false
    const { proofs, end } = search
    const player = proofs.root.endState
    const removedGates = end
      ? this.winningStates.addRun(
          player,
          concatenateInputs(end.segment),
          this.findWinningState(end.span, end.segment.endState),
        )
      : this.winningStates.addRun(player, proofs.getWinningProof()!)
    this.addWinningSpan(span, player, removedGates)
    return true
  }
}
