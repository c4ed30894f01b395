import { getCellRegion, intersectRegions, roundRegionOutward, uniteRegions } from '../../level/geometry'
import { containsPoint, type Point, type Region } from '../../level/level'
import { convertTilesToCells } from '../../level/tile-units'
import { formatCount } from '../../text-format'
import { getFootholdAt, type FootholdVerdict, type Verdict } from '../report/report'
import { TIGHT_WINDOW_SECONDS } from '../route/hop-finder'
import { pickRegion, groupIntoClusters, listLedges, type Ledge } from './ledges'
import { getJudgedGoals } from './feet-paths'
import type { Problem } from './problem'
import { findNewProblems } from './problem-diff'
import { listProblems, type Findings } from './problems'
import { getVerdict, isTrapped } from './verdict-lookup'
import { formatCell } from './format'

/** A verdict that differs between two profiles on one level. */
export interface VerdictChange {
  /** Inside an out-of-reach mark, becoming reachable is the loss. */
  isLoss: boolean
  text: string
  regions: Region[]
  /** The union of `regions`, if there are any. */
  bounds?: Region
}

/** Changed ledges within this distance of one another are listed as one change. */
const CLUSTER_DISTANCE_TILES = 8

const isReachable = (verdict?: Verdict | null) => verdict?.status === 'reachable'

const isMarked = ({ level }: Findings, { x, y }: Point) =>
  level.marks.some((mark) => containsPoint(roundRegionOutward(mark), x, y))

function createChange(isLoss: boolean, text: string, regions: Region[]): VerdictChange {
  return { isLoss, text, regions, bounds: regions.length ? regions.reduce(uniteRegions) : undefined }
}

/** Marks and saved runs that the new profile breaks, and jumps that it makes tighter than the project accepts. */
function listBrokenExpectations(before: Findings, after: Findings): VerdictChange[] {
  return findNewProblems(listProblems(before), listProblems(after), after.simulation.world)
    .filter(({ kind }) => kind === 'mark' || kind === 'run' || kind === 'window')
    .map(({ text, region }) => createChange(true, text, region ? [region] : []))
}

function listGoalChanges(before: Findings, after: Findings): VerdictChange[] {
  const [oldGoal, newGoal] = [before.report.goal, after.report.goal]
  if (!oldGoal || !newGoal) return []
  if (isReachable(oldGoal) !== isReachable(newGoal)) {
    const goals = getJudgedGoals(after.level, after.route ?? before.route)
    const isGoalMarked = goals.length > 0 && goals.every((goal) => isMarked(after, goal))
    const regions = goals.slice(0, 1).map(getCellRegion)
    return [createChange(isReachable(newGoal) === isGoalMarked, `The goal is now ${newGoal.status}`, regions)]
  }
  const oldTicks = oldGoal.tightestWindowTicks ?? Infinity
  const newTicks = newGoal.tightestWindowTicks ?? Infinity
  // A window is accurate to one tick.
  if (!isReachable(newGoal) || oldTicks === newTicks || Math.abs(oldTicks - newTicks) <= 1) return []
  // Wider windows are lower bounds, so two of them may differ only in the route that was found.
  const isWide = ({ simulation }: Findings, ticks: number) => ticks >= TIGHT_WINDOW_SECONDS * simulation.tickRate
  if (isWide(before, oldTicks) && isWide(after, newTicks)) return []
  const formatTicks = (ticks: number) => (ticks === Infinity ? 'no timing' : formatCount(ticks, 'tick'))
  const text = `The tightest window went from ${formatTicks(oldTicks)} to ${formatTicks(newTicks)}`
  return [createChange(newTicks < oldTicks, text, [])]
}

/** Each of several goals, while the verdict for any of them stays reachable. */
function listFurtherGoalChanges(before: Findings, after: Findings): VerdictChange[] {
  return after.report.goals.flatMap((goal) => {
    if (isReachable(goal) === isReachable(getVerdict(before.report, { kind: 'goal', cell: goal.cell }))) return []
    const subject = goal.exitSide ? `The ${goal.exitSide} exit` : `The goal at ${formatCell(goal.cell)}`
    const isLoss = isReachable(goal) === isMarked(after, goal.cell)
    return createChange(isLoss, `${subject} is now ${goal.status}`, [goal.region])
  })
}

/** Traps that no foothold shows: in a mechanic, at a checkpoint or at a coin. */
function listSiteTraps(findings: Findings): Problem[] {
  const isSiteTrap = ({ kind, target }: Problem) =>
    kind !== 'mark' && target && target.kind !== 'foothold' && isTrapped(getVerdict(findings.report, target))
  return listProblems(findings).filter(isSiteTrap)
}

function listSiteTrapChanges(before: Findings, after: Findings): VerdictChange[] {
  const [oldTraps, newTraps] = [before, after].map(listSiteTraps)
  const overlaps = (a: Problem, b: Problem) => a.kind === b.kind && intersectRegions(a.region!, b.region!)
  const added = newTraps.filter((trap) => !oldTraps.some((other) => overlaps(trap, other)))
  const removed = oldTraps.filter((trap) => !newTraps.some((other) => overlaps(trap, other)))
  return [
    ...added.map(({ text, region }) => createChange(true, text, [region!])),
    ...removed.flatMap(({ target, region }) => {
      // A trap that has become unknown, or a coin that has become unreachable, is no gain.
      const verdict = getVerdict(after.report, target!)
      if (verdict && (verdict.trap || !isReachable(verdict))) return []
      const subject = getVerdict(before.report, target!)?.name ?? target!.kind
      return createChange(false, `The ${subject} at ${formatCell(region!)} is no longer a trap`, [region!])
    }),
  ]
}

function listCoinChanges(before: Findings, after: Findings): VerdictChange[] {
  const reachableBefore = new Set(before.report.coins.filter(isReachable).map(formatCell))
  return after.report.coins
    .filter((coin) => isReachable(coin) !== reachableBefore.has(formatCell(coin)))
    .map((coin) => {
      const isLoss = isReachable(coin) === isMarked(after, coin)
      return createChange(isLoss, `The coin at ${formatCell(coin)} is now ${coin.status}`, [getCellRegion(coin)])
    })
}

/** The ledges whose verdict differs, restricted to the cells inside marks or to those outside. */
function listChangedLedges(before: Findings, after: Findings, insideMarks: boolean): Ledge[] {
  const { width } = after.report
  const footholds = after.report.footholds.map((packed, index) => {
    if (packed === before.report.footholds[index]) return 0
    const cell = { x: index % width, y: Math.floor(index / width) - 1 }
    return isMarked(after, cell) === insideMarks ? packed : 0
  })
  return listLedges({ ...after.report, footholds })
}

interface FootholdTransition {
  label: string
  isLoss: boolean
  matches: (oldVerdict: FootholdVerdict | null, newVerdict: FootholdVerdict) => boolean
}

function listFootholdChanges(before: Findings, after: Findings, insideMarks: boolean): VerdictChange[] {
  // Traps are defined only in a level that can be won.
  const hasTraps = isReachable(before.report.goal) && isReachable(after.report.goal)
  const transitions: FootholdTransition[] = [
    { label: 'no longer reached', isLoss: !insideMarks, matches: (old, now) => isReachable(old) && !isReachable(now) },
    { label: 'now a trap', isLoss: true, matches: (old, now) => hasTraps && !isTrapped(old) && isTrapped(now) },
    { label: 'now reachable', isLoss: insideMarks, matches: (old, now) => !isReachable(old) && isReachable(now) },
    {
      label: 'no longer a trap',
      isLoss: false,
      matches: (old, now) => hasTraps && isTrapped(old) && isReachable(now) && !now.trap,
    },
  ]
  const ledges = listChangedLedges(before, after, insideMarks)
  const clusterDistance = convertTilesToCells(CLUSTER_DISTANCE_TILES, after.simulation.world)
  return transitions.flatMap(({ label, isLoss, matches }) => {
    const matching = ledges.filter((ledge) => matches(getFootholdAt(before.report, ledge.x, ledge.y), ledge))
    return groupIntoClusters(matching.map(pickRegion), clusterDistance).map((regions) => {
      const footholdCount = regions.reduce((sum, { width }) => sum + width, 0)
      const footholds = formatCount(footholdCount, insideMarks ? 'marked foothold' : 'foothold')
      return createChange(isLoss, `${footholds} from ${formatCell(regions[0])}: ${label}`, regions)
    })
  })
}

/** Compares one level under two profiles. Losses come first. */
export function listVerdictChanges(before: Findings, after: Findings): VerdictChange[] {
  const canBothBeWon = isReachable(before.report.goal) && isReachable(after.report.goal)
  const changes = [
    ...listBrokenExpectations(before, after),
    ...listGoalChanges(before, after),
    ...(canBothBeWon ? [...listFurtherGoalChanges(before, after), ...listSiteTrapChanges(before, after)] : []),
    ...listCoinChanges(before, after),
    ...listFootholdChanges(before, after, true),
    ...listFootholdChanges(before, after, false),
  ]
  return changes.sort((a, b) => Number(b.isLoss) - Number(a.isLoss))
}
