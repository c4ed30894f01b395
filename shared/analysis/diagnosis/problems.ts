import { getCellRegion, isSamePoint, roundRegionOutward } from '../../level/geometry'
import { checkFixtures } from '../../feel/fixtures'
import {
  containsPoint,
  lacksRole,
  type Level,
  type Mark,
  type Point,
  type Region,
  type UnmodelledRegion,
} from '../../level/level'
import { listCaveats } from '../../physics/caveats'
import type { Simulation } from '../../physics/simulation'
import { capitaliseFirstLetter, formatCount } from '../../text-format'
import type { Report, RouteJump, Target, Verdict } from '../report/report'
import { pickRegion, listLedges, getMiddleCell } from './ledges'
import { getPointAt, isShownByJump, type ReplayedRoute } from './feet-paths'
import { formatCell, formatTarget, formatVerdict, formatWindow } from './format'
import {
  findConditionProblems,
  findPlayerProblems,
  findRecordingProblems,
  findUncheckedProblems,
  findUnrecognisedProblems,
} from './import-problems'
import { listItemNotes } from './item-notes'
import { findMarginProblems } from './margin-problems'
import { DISTANCE_TOLERANCE } from './miss'
import { SEVERITIES, type Problem, type Severity } from './problem'
import { findSequenceBreakProblems } from './progression-problems'
import { findRunProblems } from './run-problems'
import { findCheckpointProblems, findCoinTrapProblems, findTrapProblems } from './trap-problems'

export interface Findings {
  level: Pick<Level, 'entities' | 'marks' | 'unmodelled' | 'runs' | 'isImported'>
  simulation: Simulation
  report: Report
  route: ReplayedRoute | null
  smallestWindowTicks: number
  /** `Analysis.getTrapInputs` of the analysis that produced `report`. */
  getTrapInputs?: (cell: Point) => Uint8Array | null
}

const isMarked = (marks: Mark[], { x, y }: Point) => marks.some((mark) => !mark.requires && containsPoint(mark, x, y))
const isUnproved = ({ status, reason }: Verdict) => status !== 'reachable' && reason !== 'pending'

export function findGoalProblems({ level, report: { goal } }: Pick<Findings, 'level' | 'report'>): Problem[] {
  if (!goal || !isUnproved(goal)) return []
  const goals = level.entities.filter(({ kind }) => kind === 'goal')
  const unmarkedGoal = goals.find((each) => !isMarked(level.marks, each))
  if (goals.length && !unmarkedGoal) return []
  const text = `The goal is ${formatVerdict(goal)}`
  return [
    {
      kind: 'goal',
      severity: 'error',
      text,
      region: unmarkedGoal && getCellRegion(unmarkedGoal),
      target: { kind: 'goal' },
    },
  ]
}

function findCoinProblems({ level, report }: Findings): Problem[] {
  return report.coins
    .filter((coin) => isUnproved(coin) && !isMarked(level.marks, coin))
    .map((coin) => {
      const target: Target = { kind: 'coin', x: coin.x, y: coin.y }
      const severity = coin.status === 'unreachable' ? 'error' : 'warning'
      const text = `${capitaliseFirstLetter(formatTarget(target))} is ${formatVerdict(coin)}`
      return { kind: 'coin', severity, text, region: getCellRegion(coin), target }
    })
}

/** Once one goal is reachable, each other one must be too. An exit edge need not be. */
function findFurtherGoalProblems({ level, report }: Findings): Problem[] {
  if (report.goal?.status !== 'reachable') return []
  // Where the last coin wins, each coin is also a goal, and need not be the last.
  const isCoin = (cell: Point) => report.coins.some((coin) => isSamePoint(coin, cell))
  return report.goals
    .filter((goal) => !goal.exitSide && !isCoin(goal.cell) && isUnproved(goal) && !isMarked(level.marks, goal.cell))
    .map((goal) => {
      const target: Target = { kind: 'goal', cell: goal.cell }
      const severity = goal.status === 'unreachable' ? 'error' : 'warning'
      const text = `${capitaliseFirstLetter(formatTarget(target))} is ${formatVerdict(goal)}`
      return { kind: 'goal', severity, text, region: goal.region, target }
    })
}

function findWindowProblems({ report, route, simulation, smallestWindowTicks }: Findings): Problem[] {
  const tightest = report.goal?.tightestWindowTicks ?? Infinity
  if (!route || tightest >= smallestWindowTicks) return []
  const createProblem = (subject: string, ticks: number, region?: Region): Problem => ({
    kind: 'window',
    severity: 'error',
    text: `${subject} has a window of ${formatWindow(ticks, simulation.tickRate)}, the widest found; the project asks for ${smallestWindowTicks}`,
    region,
    target: { kind: 'goal' },
  })
  const isTooTight = ({ windowTicks }: { windowTicks: number | null }) =>
    (windowTicks ?? Infinity) < smallestWindowTicks
  const createProblemAt = (noun: string, tick: number, windowTicks: number) => {
    const feet = getPointAt(route, tick)
    const cell = { x: Math.floor(feet.x), y: Math.ceil(feet.y - DISTANCE_TOLERANCE) - 1 }
    return createProblem(`The ${noun} at ${formatCell(cell)}`, windowTicks, getCellRegion(cell))
  }
  const createJumpProblem = ({ pressTick, windowTicks, isApproximate }: RouteJump): Problem => {
    const problem = createProblemAt('jump', pressTick, windowTicks!)
    if (!isApproximate) return problem
    return { ...problem, severity: 'warning', text: `${problem.text}. Other strokes or air moves may give a wider one` }
  }
  const problems = [
    ...route.jumps.filter(isTooTight).map(createJumpProblem),
    ...route.waits
      .filter((wait) => isTooTight(wait) && !isShownByJump(route, wait))
      .map((wait) => createProblemAt('departure', wait.endTick, wait.windowTicks!)),
  ]
  return problems.length ? problems : [createProblem('The route', tightest)]
}

function listVerdictsInMark(mark: Mark, { report }: Findings): [Target, Verdict][] {
  const isInside = ({ x, y }: Point) => containsPoint(mark, x, y)
  const verdicts = [
    ...report.coins.filter(isInside).map((coin): [Target, Verdict] => [{ kind: 'coin', x: coin.x, y: coin.y }, coin]),
    ...listLedges(report, roundRegionOutward(mark)).map((ledge): [Target, Verdict] => [
      { kind: 'foothold', ...getMiddleCell(ledge) },
      ledge,
    ]),
  ]
  const goals = report.goals.filter(({ cell, exitSide }) => !exitSide && isInside(cell))
  const hasSeveralGoals = report.goals.length > 1
  const goalVerdicts = goals.map((goal): [Target, Verdict] => [
    hasSeveralGoals ? { kind: 'goal', cell: goal.cell } : { kind: 'goal' },
    goal,
  ])
  return [...goalVerdicts, ...verdicts]
}

function findMarkProblems(findings: Findings): Problem[] {
  return findings.level.marks.flatMap((mark): Problem[] => {
    if (mark.requires) return []
    const verdicts = listVerdictsInMark(mark, findings)
    const [target, verdict] =
      verdicts.find(([, { status }]) => status === 'reachable') ??
      verdicts.find(([, each]) => each.status === 'unknown' && isUnproved(each)) ??
      []
    const name = mark.note ? JSON.stringify(mark.note) : `The region at ${formatCell(mark)}`
    if (!target || !verdict) return []
    const text = `${name} is meant to be out of reach, but ${formatTarget(target)} is ${formatVerdict(verdict)}`
    const severity = verdict.status === 'reachable' ? 'error' : 'warning'
    return [{ kind: 'mark', severity, text, region: pickRegion(mark), target }]
  })
}

function findFixtureProblems({ simulation: { profile } }: Findings): Problem[] {
  return checkFixtures(profile)
    .filter(({ holds }) => !holds)
    .map(({ fixture, problem }) => ({
      kind: 'fixture',
      name: fixture.name,
      severity: 'error',
      text: `The fixture ${JSON.stringify(fixture.name)} of ${profile.name} is broken: ${problem}`,
    }))
}

function formatAssumption(subject: string, { treatedAs, isPathUnknown, far }: UnmodelledRegion): string {
  if (treatedAs !== null && isPathUnknown) return `The behaviour of ${subject} is not known: verdicts leave it out`
  if (treatedAs !== null) return `These verdicts rest on treating ${subject} as ${treatedAs}`
  if (!isPathUnknown) return `${subject} is not modelled: what depends on it is unknown`
  const consequence = far
    ? 'it may be anywhere, so nothing is ruled out'
    : 'verdicts leave it out, except where it is saved'
  return `${subject} moves on a path that the map does not give: ${consequence}`
}

/** Notes on the assumptions that every verdict depends on. */
export function listAssumptions({ level, simulation }: Pick<Findings, 'level' | 'simulation'>): Problem[] {
  const groups = new Map<string, Level['unmodelled']>()
  for (const patch of level.unmodelled.filter((region) => !lacksRole(region))) {
    const key = JSON.stringify([patch.type, patch.treatedAs, patch.isPathUnknown])
    if (!groups.get(key)?.push(patch)) groups.set(key, [patch])
  }
  const unmodelled = [...groups.values()].map((patches): Problem => {
    const subject = `${JSON.stringify(patches[0].type)} (${formatCount(patches.length, 'place')})`
    const text = formatAssumption(subject, patches[0])
    return { kind: 'unmodelled', severity: 'note', text, region: pickRegion(patches[0]) }
  })
  const caveats = listCaveats(simulation).map((text): Problem => ({ kind: 'caveat', severity: 'note', text }))
  return [...caveats, ...listItemNotes(simulation), ...unmodelled]
}

export const findImportProblems = ({ level, simulation, report }: Findings): Problem[] => [
  ...findUncheckedProblems(level, report),
  ...findConditionProblems(level, report),
  ...findPlayerProblems(simulation),
  ...findUnrecognisedProblems(level, report),
  ...findRecordingProblems(level),
]

const PROBLEM_FINDERS = [
  findGoalProblems,
  findImportProblems,
  findFurtherGoalProblems,
  findMarkProblems,
  ({ report }: Findings) => findSequenceBreakProblems(report),
  ({ report, simulation }: Findings) => findTrapProblems(report, simulation.world.cellsPerTile),
  ({ report }: Findings) => findCheckpointProblems(report),
  findWindowProblems,
  findFixtureProblems,
  ({ level, simulation }: Findings) => findRunProblems(simulation, level.runs),
  findCoinProblems,
  ({ report }: Findings) => findCoinTrapProblems(report),
  ({ report }: Findings) => findMarginProblems(report),
  listAssumptions,
]

/** The list for both the Problems panel and `foothold check`, in descending severity. */
export function listProblems(findings: Findings): Problem[] {
  const problems = PROBLEM_FINDERS.flatMap((find) => find(findings))
  return SEVERITIES.flatMap((severity) => problems.filter((problem) => problem.severity === severity))
}

export const countProblems = (problems: Problem[], severity: Severity): number =>
  problems.filter((problem) => problem.severity === severity).length
