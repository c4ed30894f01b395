import { GOAL } from '../level/cells'
import type { Point, Region } from '../level/level'
import { isPlayerAssumed } from '../physics/assumed-player'
import type { Player } from '../physics/player'
import type { Simulation } from '../physics/simulation'
import { diffSimulations, type SimulationDiff } from '../physics/simulation-diff'
import { spawnBodyNear } from '../playtest/body'
import type { BoundNode } from '../state-space/bound-node'
import { convertRegionToBounds, getDistanceBetween, type PositionBounds } from '../state-space/position-bounds'
import { MAX_REFINEMENT_LEVEL } from './bound/bound'
import { BoundRefiner } from './bound/bound-refiner'
import { BoundResult } from './bound/bound-result'
import { hasItemState } from './progression/item-catalogue'
import { ProgressionAnalysis } from './progression/progression-analysis'
import { findSequenceBreaks } from './progression/sequence-breaks'
import type { Report, Target } from './report/report'
import { buildReport, getFootholdVerdict, type AnalysisProgress } from './report-builder'
import { findWidestRoute } from './route/find-widest-route'
import { AnalysisContext } from './search/analysis-context'
import type { DistanceField } from './search/distance-field'
import { createGoalField } from './search/goal-field'
import { ProofScheduler } from './search/proof-scheduler'
import { findRobustProofs } from './search/robust-search'
import { QUICK_TIER_COUNT } from './search/search-config'
import { TrapFinder, type Checkpoint } from './traps/trap-finder'

export interface AnalysisOptions {
  /** Where the player begins, if not at the level's start. */
  start?: Point
  /** The player's exact initial state. It takes precedence over `start`. */
  startState?: Player
  /** Stops as soon as the goal is decided, and judges nothing else. */
  goalOnly?: boolean
  /** Also skips the second search for robust proofs, and with it `withinMargin`. */
  skipWindows?: boolean
  skipTraps?: boolean
  /** A route with a tighter window than this gets a second, larger search. */
  smallestWindowTicks?: number
  /** Multiplies the search's larger budgets. */
  effort?: number
}

/** Slices that the search runs alone in a new level. It decides most of one before the bound can rule anything out. */
const SEARCH_HEAD_START_SLICES = 30
/** Caps the priority of a node from which the distance field knows no way to a goal. */
const MAX_GOAL_DISTANCE = 1e5

/** Analyses one level from both sides: proofs under-approximate what is reachable, and the bound over-approximates it. */
export class Analysis {
  private context!: AnalysisContext
  private refiner!: BoundRefiner
  private scheduler!: ProofScheduler
  /** Only in a level with an item state, where it replaces `scheduler`. */
  private progression: ProgressionAnalysis | null = null
  private startState!: Player
  /** The search works outward from here. */
  private focus!: PositionBounds
  /** Only with `goalOnly`. */
  private goalField: DistanceField | null = null
  private checkpoints: Checkpoint[] = []
  /** The refiner's revision that `progress.boundResult` was computed at. */
  private resultRevision = 0
  private progress!: AnalysisProgress
  private steps!: Generator<void>

  constructor(
    simulation: Simulation,
    private readonly options: AnalysisOptions = {},
  ) {
    this.createParts(simulation)
    this.restartStages()
  }

  get simulation(): Simulation {
    return this.context.simulation
  }

  private get hasGoal(): boolean {
    return (this.simulation.world.presentFlags & GOAL) !== 0
  }

  private get skipsTraps(): boolean {
    return this.options.skipTraps === true || this.progress.isPlayerAssumed
  }

  private get mayWin(): boolean {
    const { boundResult } = this.progress
    return (
      this.hasGoal && boundResult !== null && (boundResult.anyGoalFlags !== 0 || boundResult.unboundedReason !== null)
    )
  }

  private createParts(simulation: Simulation): void {
    const { startState, start, effort, goalOnly } = this.options
    this.startState = startState ?? simulation.spawn(start)
    this.context = new AnalysisContext(simulation, effort)
    this.refiner = new BoundRefiner(this.context.bound)
    this.focus = this.context.bound.getNodeAt(this.startState)
    this.goalField = goalOnly ? createGoalField(simulation) : null
    this.scheduler = new ProofScheduler(this.context, this.startState, {
      provesAllTargets: !goalOnly,
      tracksMargins: !goalOnly,
      refiner: this.refiner,
      mayWin: () => this.mayWin,
      getPriority: (target) => this.getPriority(target),
    })
    const progressionOptions = { ...this.options, skipTraps: this.options.skipTraps || isPlayerAssumed(simulation) }
    this.progression = hasItemState(simulation.world)
      ? new ProgressionAnalysis(simulation, this.startState, progressionOptions)
      : null
  }

  private getPriority(target: BoundNode): number {
    if (!this.goalField) return getDistanceBetween(this.focus, target) / 4
    return target.kind === 'goal' ? 0 : Math.min(this.goalField.getDistanceFrom(target), MAX_GOAL_DISTANCE)
  }

  private restartStages(): void {
    const { context, scheduler, startState, simulation } = this
    const { bound, effort } = context
    context.scope = null
    const checkpointCells = this.options.goalOnly
      ? []
      : simulation.world.entities.filter(({ kind }) => kind === 'checkpoint')
    this.checkpoints = checkpointCells.flatMap((cell) => {
      const body = spawnBodyNear(simulation, cell)
      return body ? { cell, player: body.state } : []
    })
    const roots = [scheduler.reachedNodes.root.node, ...this.checkpoints.map(({ player }) => bound.getNodeAt(player))]
    this.refiner.reset(roots, { effort, limitsRunUp: startState.vx === 0 })
    this.progress = {
      bound,
      scheduler: this.progression?.search ?? scheduler,
      boundResult: null,
      traps: null,
      route: null,
      sequenceBreaks: [],
      isSearchFinished: false,
      areMarginsJudged: false,
      isSettled: false,
      isPlayerAssumed: isPlayerAssumed(simulation),
    }
    if (this.progression) this.steps = this.decideWithItems(this.progression)
    else this.steps = this.options.goalOnly ? this.decideGoal() : this.decideAll()
  }

  /** Takes the level or the profile after an edit, keeps all that the edit cannot have affected, and returns its scope. */
  update(simulation: Simulation): SimulationDiff {
    const { context, options } = this
    const diff = diffSimulations(this.simulation, simulation)
    if (diff.scope === 'none') return diff
    const hasSameStart = () => (options.startState ?? simulation.spawn(options.start)).equals(this.startState)
    const hasSameKind = hasItemState(simulation.world) === (this.progression !== null)
    if (diff.scope === 'local' && !options.goalOnly && hasSameKind && hasSameStart()) {
      context.setSimulation(simulation)
      context.bound.update(simulation, diff.region)
      this.scheduler.update(diff.region)
      this.progression?.update(simulation, diff.region)
    } else this.createParts(simulation)
    if (diff.scope === 'local') this.focus = convertRegionToBounds(diff.region)
    this.restartStages()
    return diff
  }

  /** Yields every millisecond or so until the analysis has settled. It may be abandoned and run again. */
  *runUntilSettled(): Generator<void> {
    while (!this.steps.next().done) yield
  }

  private *updateBoundResult(): Generator<void> {
    const graph = yield* this.refiner.getGraph()
    this.resultRevision = this.refiner.revision
    this.progress.boundResult = yield* BoundResult.create(
      this.context.bound,
      this.scheduler.reachedNodes.root.node,
      graph,
    )
  }

  private *decideGoal(): Generator<void> {
    const { scheduler, progress } = this
    if (this.hasGoal) yield* scheduler.searchGoalDirectly(this.goalField!)
    if (this.hasGoal) yield* scheduler.runTiers(1)
    if (this.hasGoal && !scheduler.isFinished) yield* this.updateBoundResult()
    if (this.mayWin) yield* this.runQuickThenLongSearches()
    progress.isSearchFinished = true
    progress.isSettled = true
  }

  private *decideAll(): Generator<void> {
    const { context, scheduler, progress } = this
    const { proofs } = scheduler

    // The two sides alternate, so that the first verdicts of either kind come early.
    const quickSearches = scheduler.runTiers(QUICK_TIER_COUNT)
    const bounding = this.updateBoundResult()
    let headStart = context.bound.work === 0 ? SEARCH_HEAD_START_SLICES : 0
    for (let isQuickDone = false; !isQuickDone || !progress.boundResult; yield) {
      if (isQuickDone || headStart-- <= 0) bounding.next()
      isQuickDone ||= quickSearches.next().done === true
    }
    yield* this.runQuickThenLongSearches()
    progress.isSearchFinished = true

    if (proofs.hasWin && !this.skipsTraps) {
      const traps = new TrapFinder(context, scheduler, this.refiner)
      yield* traps.findTraps(this.checkpoints)
      progress.traps = traps
    }
    yield* this.judgeMargins(findRobustProofs(context, scheduler, this.refiner))
    yield* this.measureRoute()
    yield* this.judgeMarks()
    progress.isSettled = true
  }

  private *decideWithItems(progression: ProgressionAnalysis): Generator<void> {
    const { progress, options } = this
    yield* progression.run(progress, this.checkpoints)
    if (!options.goalOnly) {
      yield* this.judgeMargins(progression.search.findRobustProofs())
      yield* this.measureRoute()
      yield* this.judgeMarks()
    }
    progress.isSettled = true
  }

  private *judgeMargins(robustSearch: Generator<void>): Generator<void> {
    if (this.options.skipWindows) return
    yield* robustSearch
    this.progress.areMarginsJudged = true
  }

  /** A sequence break is a run from the level's own start. */
  private *judgeMarks(): Generator<void> {
    const { start, startState, effort } = this.options
    if (start || startState) return
    this.progress.sequenceBreaks = yield* findSequenceBreaks(this.simulation, function* (challenge) {
      const analysis = new Analysis(challenge, { goalOnly: true, effort })
      yield* analysis.runUntilSettled()
      return analysis.getReport().goal
    })
  }

  private *measureRoute(): Generator<void> {
    const { context, progress, options } = this
    const proof = progress.scheduler.proofs.getWinningProof()
    if (proof && !options.skipWindows)
      progress.route = yield* findWidestRoute(context, this.startState, proof, options.smallestWindowTicks)
  }

  /** Refines the bound wherever it still disagrees with the proofs, both before the long searches and after them. */
  private *runQuickThenLongSearches(): Generator<void> {
    const { scheduler, options } = this
    yield* scheduler.runTiers(QUICK_TIER_COUNT)
    yield* this.refineUnprovedTargets(1)
    // What the search for the goal alone would find must not be missed here.
    if (!options.goalOnly && this.mayWin && !scheduler.proofs.hasWin)
      yield* scheduler.searchGoalDirectly(createGoalField(this.simulation))
    if (!options.goalOnly || this.mayWin) yield* scheduler.runTiers()
    yield* this.refineUnprovedTargets(MAX_REFINEMENT_LEVEL)
  }

  private *refineUnprovedTargets(level: number): Generator<void> {
    const { refiner, scheduler, progress } = this
    if (scheduler.isFinished || progress.boundResult?.unboundedReason) return
    const isSource = (node: BoundNode) => scheduler.reachedNodes.get(node) !== undefined
    const needsVerdict = (node: BoundNode) =>
      this.options.goalOnly ? node.kind === 'goal' : scheduler.hasUnprovedTarget(node)
    const { nodes } = yield* refiner.getGraph()
    for (const node of [...nodes])
      if (!isSource(node) && needsVerdict(node)) yield* refiner.hasRefinedPath({ targets: [node], isSource, level })
    if (refiner.revision !== this.resultRevision) yield* this.updateBoundResult()
  }

  /** Inputs that get to `target` from the start, if any have been found. */
  getProof(target: Target): Uint8Array | null {
    const { proofs } = this.progress.scheduler
    if (target.kind !== 'goal') return proofs.getProof(target.kind, target)
    return target.cell
      ? proofs.getProof('goal', target.cell)
      : (this.progress.route?.inputs ?? proofs.getWinningProof())
  }

  /** Inputs from the start that end in the trap at `cell`, which is a foothold or the cell of a mechanic's `TrapSite`. */
  getTrapInputs(cell: Point): Uint8Array | null {
    return this.progress.traps?.getTrapInputs(cell) ?? null
  }

  /** Whether a foothold in the region still waits for its verdict. */
  isPendingIn({ x: left, y: top, width, height }: Region): boolean {
    const { world } = this.simulation
    const isPending = (x: number, y: number) => getFootholdVerdict(this.progress, x, y).reason === 'pending'
    for (let y = top; y < top + height; y++)
      for (let x = left; x < left + width; x++) if (world.isFoothold(x, y) && isPending(x, y)) return true
    return false
  }

  getReport(): Report {
    return buildReport(this.progress, this.options)
  }
}
