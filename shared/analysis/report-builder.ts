import { COIN, GOAL, PICKUP } from '../level/cells'
import type { TargetKind } from '../state-space/bound-node'
import type { Bound } from './bound/bound'
import { IS_POSSIBLE, MAY_RETURN, PASSES_UNMODELLED, type BoundResult } from './bound/bound-result'
import {
  packFoothold,
  type CoinVerdict,
  type GoalGroupVerdict,
  type GoalVerdict,
  type ItemVerdict,
  type Report,
  type SequenceBreak,
  type Verdict,
} from './report/report'
import { EMPTY_SURFACE_TABLE, getSurfaceTable } from './report/surface-table'
import type { TimedRoute } from './route/find-widest-route'
import type { ProofScheduler } from './search/proof-scheduler'
import type { TrapFinder } from './traps/trap-finder'

const REACHABLE: Verdict = { status: 'reachable' }
const WITHIN_MARGIN: Verdict = { status: 'reachable', withinMargin: true }
const UNREACHABLE: Verdict = { status: 'unreachable' }
const UNKNOWN = {
  pending: { status: 'unknown', reason: 'pending' },
  marginal: { status: 'unknown', reason: 'marginal' },
  budget: { status: 'unknown', reason: 'budget' },
  unmodelled: { status: 'unknown', reason: 'unmodelled' },
  unrecognised: { status: 'unknown', reason: 'unrecognised' },
  player: { status: 'unknown', reason: 'player' },
} as const

/** What an analysis has found so far. Each nullable field is null until its stage has finished. */
export interface AnalysisProgress {
  bound: Bound
  scheduler: Pick<ProofScheduler, 'proofs' | 'isBudgetExhausted'>
  boundResult: BoundResult | null
  traps: Pick<TrapFinder, 'sites' | 'getFootholdTrap' | 'getCoinTrap' | 'getTrapInputs'> | null
  route: TimedRoute | null
  sequenceBreaks: SequenceBreak[]
  isSearchFinished: boolean
  /** The search for robust proofs has finished. */
  areMarginsJudged: boolean
  isSettled: boolean
  isPlayerAssumed: boolean
}

const getRuledOutVerdict = ({ isPlayerAssumed }: AnalysisProgress): Verdict =>
  isPlayerAssumed ? UNKNOWN.player : UNREACHABLE

/** Null if the target has no proof. */
function getProvedVerdict(progress: AnalysisProgress, kind: TargetKind, x: number, y: number): Verdict | null {
  const { proofs } = progress.scheduler
  if (!proofs.hasProof(kind, x, y)) return null
  return progress.areMarginsJudged && proofs.isWithinMargin(kind, x, y) ? WITHIN_MARGIN : REACHABLE
}

function getVerdict(progress: AnalysisProgress, provedVerdict: Verdict | null, boundFlags = 0): Verdict {
  const { boundResult, scheduler } = progress
  if (provedVerdict) return provedVerdict
  if (!boundResult) return UNKNOWN.pending
  if (!(boundFlags & IS_POSSIBLE) && !boundResult.unboundedReason) return getRuledOutVerdict(progress)
  if (!progress.isSearchFinished) return UNKNOWN.pending
  if (progress.isPlayerAssumed) return UNKNOWN.player
  if (boundFlags & PASSES_UNMODELLED) return UNKNOWN.unmodelled
  return UNKNOWN[boundResult.unboundedReason ?? (scheduler.isBudgetExhausted ? 'budget' : 'marginal')]
}

export function getFootholdVerdict(progress: AnalysisProgress, x: number, y: number): Verdict {
  const provedVerdict = getProvedVerdict(progress, 'foothold', x, y)
  // An ability may change the body, and then only the closures rule a foothold out.
  const hasFixedBody = !(progress.bound.model.cells.world.presentFlags & PICKUP)
  if (!provedVerdict && hasFixedBody && !progress.bound.hasStandingRoom(x, y)) return getRuledOutVerdict(progress)
  if (!provedVerdict && progress.boundResult?.isWalledOff(x, y)) return getRuledOutVerdict(progress)
  return getVerdict(progress, provedVerdict, progress.boundResult?.getFootholdFlags(x, y))
}

function packFootholds(progress: AnalysisProgress, footholds: Uint8Array): void {
  const { boundResult, traps, bound } = progress
  const { world } = bound.model.cells
  const knowsReturns = boundResult !== null && !boundResult.unboundedReason && !progress.isPlayerAssumed
  world.forEachFoothold((x, y) => {
    const verdict = getFootholdVerdict(progress, x, y)
    const isProved = verdict.status === 'reachable'
    const noWayBack = isProved && knowsReturns && !(boundResult.getFootholdFlags(x, y) & MAY_RETURN)
    const trap = isProved && traps ? traps.getFootholdTrap(x, y) : null
    footholds[(y + 1) * world.width + x] = packFoothold(verdict, trap, noWayBack)
  })
}

function listCoinVerdicts(progress: AnalysisProgress): CoinVerdict[] {
  const { boundResult, traps, bound } = progress
  const coins: CoinVerdict[] = []
  bound.model.cells.world.forEachCellWithFlags(COIN, (x, y) => {
    const { status, reason, withinMargin } = getVerdict(
      progress,
      getProvedVerdict(progress, 'coin', x, y),
      boundResult?.getCoinFlags(x, y),
    )
    const coin: CoinVerdict = { x, y, status }
    const trap = traps?.getCoinTrap(x, y)
    if (reason) coin.reason = reason
    if (withinMargin) coin.withinMargin = true
    if (trap) coin.trap = trap
    coins.push(coin)
  })
  return coins
}

function listItemVerdicts(progress: AnalysisProgress): ItemVerdict[] {
  const { boundResult, bound } = progress
  return bound.model.cells.world.entities.flatMap(({ kind, x, y }) => {
    if (kind !== 'key' && kind !== 'ability' && kind !== 'switch') return []
    return {
      kind,
      x,
      y,
      ...getVerdict(progress, getProvedVerdict(progress, 'item', x, y), boundResult?.getItemFlags(x, y)),
    }
  })
}

function listGoalVerdicts(progress: AnalysisProgress): GoalGroupVerdict[] {
  const { proofs } = progress.scheduler
  const { goalGroups } = proofs
  const flagsByGroup = new Map<unknown, number>()
  for (const { x, y, flags } of progress.boundResult?.goalCells ?? []) {
    const group = goalGroups.findGroupAt(x, y)
    flagsByGroup.set(group, flags | (flagsByGroup.get(group) ?? 0))
  }
  return goalGroups.groups.map((group) => {
    const provedVerdict = getProvedVerdict(progress, 'goal', group.cell.x, group.cell.y)
    return { ...group, ...getVerdict(progress, provedVerdict, flagsByGroup.get(group)) }
  })
}

/** The `condition` of a goal that is proved reachable, unless one without a condition is too. */
function findGoalCondition({ scheduler: { proofs }, bound }: AnalysisProgress): string | undefined {
  const conditionsByGroup = new Map<unknown, string>()
  for (const { kind, x, y, condition } of bound.model.cells.world.entities)
    if (kind === 'goal' && condition) conditionsByGroup.set(proofs.goalGroups.findGroupAt(x, y), condition)
  if (!conditionsByGroup.size) return undefined
  const provedGroups = proofs.goalGroups.groups.filter(({ cell }) => proofs.hasProof('goal', cell.x, cell.y))
  return provedGroups.every((group) => conditionsByGroup.has(group))
    ? conditionsByGroup.get(provedGroups[0])
    : undefined
}

/** With `goalOnly`, everything but `goal` is left empty. */
export function buildReport(progress: AnalysisProgress, { goalOnly = false }): Report {
  const { scheduler, boundResult, route, traps, bound } = progress
  const { width, height, presentFlags } = bound.model.cells.world
  const inputs = route?.inputs ?? scheduler.proofs.getWinningProof()
  const provedVerdict = progress.areMarginsJudged && scheduler.proofs.isWinWithinMargin ? WITHIN_MARGIN : REACHABLE
  const goalVerdict: GoalVerdict = { ...getVerdict(progress, inputs && provedVerdict, boundResult?.anyGoalFlags) }
  const condition = inputs && findGoalCondition(progress)
  if (condition) goalVerdict.condition = condition
  const footholds = new Uint8Array(width * (height + 1))
  if (!goalOnly) packFootholds(progress, footholds)
  return {
    width,
    height,
    goal: presentFlags & GOAL ? { ...goalVerdict, ...(inputs && { inputs }), ...route } : null,
    goals: goalOnly ? [] : listGoalVerdicts(progress),
    footholds,
    surfaces: goalOnly ? EMPTY_SURFACE_TABLE : getSurfaceTable(bound.model.cells.world),
    coins: goalOnly ? [] : listCoinVerdicts(progress),
    items: goalOnly ? [] : listItemVerdicts(progress),
    trapSites: traps?.sites ?? [],
    sequenceBreaks: progress.sequenceBreaks,
    ...(boundResult?.unrecognisedCells.length && { unrecognisedCells: boundResult.unrecognisedCells }),
    settled: progress.isSettled,
  }
}
