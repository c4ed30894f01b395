import { GOAL } from '../../level/cells'
import type { Point, Region } from '../../level/level'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { BoundNode } from '../../state-space/bound-node'
import { convertRegionToBounds } from '../../state-space/position-bounds'
import { MAX_REFINEMENT_LEVEL, type Bound } from '../bound/bound'
import { BoundResult } from '../bound/bound-result'
import type { AnalysisProgress } from '../report-builder'
import type { Checkpoint } from '../traps/trap-finder'
import { ProofTree } from '../search/proof-tree'
import { ItemBound, type Closure, type RefinementPolicy } from './item-bound'
import { ItemCatalogue } from './item-catalogue'
import { MonotoneEvents } from './monotone-events'
import { OrderedBound } from './ordered-bound'
import type { PossibleItems } from './possible-items'
import { SoftLockFinder } from './soft-lock-finder'
import { StageContexts } from './stage-contexts'
import { EXHAUSTIVE_PASS, LONG_PASSES, QUICK_PASS, StageSearch } from './stage-search'
import type { Stage } from './stage-view'

export interface ProgressionOptions {
  goalOnly?: boolean
  skipTraps?: boolean
  effort?: number
}

/** The search, the bound and the traps of a level whose item state matters. */
export class ProgressionAnalysis {
  readonly search: StageSearch
  private readonly contexts: StageContexts
  private readonly itemBound: ItemBound
  private result: BoundResult | null = null
  /** The last bound allows a target that has no proof. */
  private hasOpenTarget = true
  /** The stages when the search had finished. Those that the soft-locks add are not kept across an edit. */
  private searchedStages: Stage[] | null = null
  /** The events that were proved before the last edit, or null if there was none. */
  private previousItems: PossibleItems | null = null

  constructor(
    private simulation: Simulation,
    private readonly startState: Player,
    private readonly options: ProgressionOptions,
  ) {
    const { goalOnly, effort = 1 } = options
    const catalogue = new ItemCatalogue(simulation)
    this.contexts = new StageContexts(catalogue, effort)
    this.itemBound = new ItemBound(catalogue, effort)
    this.search = new StageSearch(this.contexts, startState, {
      provesAllTargets: !goalOnly,
      proofs: ProofTree.create(catalogue.simulation, startState, !goalOnly),
      isPossible: (target) => this.result?.allows(target, this.contexts.getContext(startState).context.bound) ?? true,
    })
  }

  private get isGoalUndecided(): boolean {
    const { result } = this
    const hasGoal = (this.simulation.world.presentFlags & GOAL) !== 0
    return (
      hasGoal && !this.search.proofs.hasWin && (!result || result.anyGoalFlags !== 0 || result.unboundedReason !== null)
    )
  }

  private get isDecided(): boolean {
    return this.options.goalOnly ? !this.isGoalUndecided : !this.hasOpenTarget
  }

  /** Applies an edit within `region`, for which `diffSimulations` gave the scope `local`. `run` follows. */
  update(simulation: Simulation, region: Region): void {
    const { contexts, itemBound, search } = this
    const { catalogue } = contexts
    this.simulation = simulation
    catalogue.setSimulation(simulation)
    contexts.update(region)
    itemBound.update(region)
    this.previousItems = search.createProvedItems()
    // The test is for the initial body, which an ability that is not additive may enlarge.
    const hasFixedBody = catalogue.abilities.every((ability) => itemBound.additiveAbilities.has(ability))
    const { nodes } = contexts.getContext(this.startState).context.bound
    search.proofs.update(simulation, hasFixedBody ? nodes.createEditTest(region) : () => true)
    search.resumeAfterEdit(this.searchedStages ?? [...search.stages.values()], convertRegionToBounds(region))
    this.searchedStages = null
    this.result = null
    this.hasOpenTarget = true
  }

  /** After an edit, the two sides alternate, so that the first verdicts of either kind come early. */
  private *runQuickPass(progress: AnalysisProgress): Generator<void> {
    yield* this.search.proveTargetsNearEdit()
    const bounding = this.previousItems && this.reportCoarseResult(progress, this.previousItems)
    for (const quickPass = this.search.runPass(QUICK_PASS); !quickPass.next().done; yield) bounding?.next()
  }

  /** Any `items` are a sound start for the fixed point, and the previous ones leave most expansions as they are. */
  private *reportCoarseResult(progress: AnalysisProgress, items: PossibleItems): Generator<void> {
    const { itemBound } = this
    const origins = yield* itemBound.findFixedPoint(this.startState, items, null)
    if (!origins) return
    const result = new BoundResult(this.simulation.world)
    for (const origin of origins)
      yield* this.addClosure(result, yield* itemBound.getClosure(origin, items, null), origins.length === 1)
    progress.boundResult = result
  }

  private addClosure(result: BoundResult, closure: Closure, knowsReturns = false): Generator<void> {
    const isOpenGoal = (node: BoundNode) => this.itemBound.mayWinAt(node, closure.items)
    return result.addClosure(closure, { knowsReturns, isOpenGoal })
  }

  /** Fills in all of `progress` but the route. */
  *run(progress: AnalysisProgress, checkpoints: readonly Checkpoint[]): Generator<void> {
    const { search } = this
    if (!this.isDecided) yield* this.runQuickPass(progress)
    if (!this.isDecided)
      progress.boundResult = yield* this.updateResult({ level: 1, ordersEvents: this.isGoalUndecided })
    for (const pass of LONG_PASSES) {
      if (!this.isDecided) yield* search.runPass(pass)
      if (!this.isDecided && !this.options.goalOnly) yield* search.proveRemainingTargets()
    }
    if (this.isGoalUndecided) yield* search.runPass(EXHAUSTIVE_PASS)
    if (!this.isDecided)
      progress.boundResult = yield* this.updateResult({ level: MAX_REFINEMENT_LEVEL, ordersEvents: true })
    progress.isSearchFinished = true
    this.searchedStages = [...search.stages.values()].map((stage) => stage.cloneValidPart())

    if (this.options.goalOnly || this.options.skipTraps || !search.proofs.hasWin) return
    const mayStandAt = ({ x, y }: Point) =>
      this.simulation.world.isFoothold(x, y) &&
      (search.proofs.hasProof('foothold', x, y) || this.result!.getFootholdFlags(x, y) !== 0)
    const { contexts, itemBound } = this
    const traps = new SoftLockFinder(contexts, itemBound, search, new MonotoneEvents(itemBound, mayStandAt))
    yield* traps.findSoftLocks(checkpoints)
    progress.traps = traps
  }

  private isUnproved(node: BoundNode, { bound, items }: Closure): boolean {
    const { proofs } = this.search
    const { kind, column, row } = node
    if (kind === 'goal') return this.itemBound.mayWinAt(node, items) && !proofs.hasProof(kind, column, row)
    const events = this.itemBound.catalogue.getEventsAt(node)
    if (kind === 'item' && node.variant > 0)
      return events.some(
        (event) => (items.isChangedBy(event) || items.mayHaveOccurred(event)) && !this.search.hasCaused(event),
      )
    if (this.options.goalOnly && events.length === 0) return false
    if (kind === 'coin' || kind === 'item' || kind === 'foothold') return !proofs.hasProof(kind, column, row)
    return kind === 'span' && !this.isSpanProved(node, bound)
  }

  private isSpanProved(span: BoundNode, bound: Bound): boolean {
    let isProved = true
    bound.nodes.forEachFoothold(
      span,
      span.row + 1,
      (x, y) => (isProved &&= this.search.proofs.hasProof('foothold', x, y)),
    )
    return isProved
  }

  private *updateResult({
    level,
    ordersEvents,
  }: {
    level: number
    ordersEvents: boolean
  }): Generator<void, BoundResult> {
    const { itemBound, startState } = this
    const { world } = this.simulation
    const policy: RefinementPolicy = {
      level,
      isProved: (node, bound) => node.kind === 'span' && this.isSpanProved(node, bound),
      isInQuestion: (node, closure) => this.isUnproved(node, closure),
    }
    const items = this.search.createProvedItems()
    const origins = yield* itemBound.findFixedPoint(startState, items, policy)
    const result = (this.result = new BoundResult(world))
    if (!origins) return Object.assign(result, { unboundedReason: 'budget' as const })

    const isUnproved = (closure: Closure) => [...closure.nodes].some((node) => this.isUnproved(node, closure))
    const addClosure = this.addClosure.bind(this)
    this.hasOpenTarget = false
    for (const origin of origins) {
      const closure = yield* itemBound.getClosure(origin, items, policy)
      this.hasOpenTarget ||= isUnproved(closure)
      yield* addClosure(result, closure, origins.length === 1)
    }
    this.hasOpenTarget ||= result.unboundedReason !== null
    if (!ordersEvents || !this.hasOpenTarget || result.unboundedReason) return result

    const ordered = new BoundResult(world)
    let hasOpenTarget = false
    const isComplete = yield* new OrderedBound(itemBound, items, policy, this.contexts.effort).visitClosures(
      startState,
      function* (closure) {
        hasOpenTarget ||= isUnproved(closure)
        yield* addClosure(ordered, closure)
        return !ordered.unboundedReason
      },
    )
    if (!isComplete) return result
    result.intersect(ordered)
    this.hasOpenTarget = hasOpenTarget
    return result
  }
}
