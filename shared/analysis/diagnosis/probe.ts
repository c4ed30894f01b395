import { getAbilityName } from '../../level/entities'
import { SIDES } from '../../level/level'
import { listHeldItems } from '../../mechanics/item-state'
import type { Player } from '../../physics/player'
import type { Profile } from '../../physics/profile'
import { Simulation } from '../../physics/simulation'
import { createWorld } from '../../mechanics'
import { type WorldSource } from '../../physics/world'
import { Analysis } from '../analysis'
import { probeHop, type ProbedHop } from '../hop-probe'
import { getFootholdAt, type Report, type Status, type Verdict } from '../report/report'
import { getTightestWindow } from '../route/find-widest-route'
import { canWalkTo } from '../route/platform'
import type { TakeOff } from '../route/take-off'
import { findStandingCellOnLedge, listLedgeCells, sortByColumnDistance } from './connected-ground'
import { grantProvedItems } from './item-holder'
import { PlacingSimulation } from './placing-simulation'
import { findBestMiss, type Miss } from './miss'
import { replayRoute, type ReplayedRoute } from './feet-paths'
import { findArrivalState, listStartStates, type GapEnds } from './probe-ends'
import type { Task } from './tasks'

export interface GapCrossing {
  route: ReplayedRoute
  /** Null if no press needs timing. */
  windowTicks: number | null
  takeOff: TakeOff | null
}

/** The answer to "can I make this gap?". */
export interface Probe extends GapEnds {
  hop: GapCrossing | null
  miss: Miss | null
  /** The answer is for a player who is Big or Fire, because the overlay's proofs arrive so. */
  isBig: boolean
  /** The abilities with which the jump was tried. */
  abilityNames: string[]
  /** There is a hop only if the goals are left out. */
  isBlockedByGoal: boolean
  cellsPerTile: number
  /** Without a hop: the verdict on `to` for a player at `from`. `judgeGap` supplies it where it is missing. */
  verdict?: Verdict
}

export interface ProbeContext {
  /** From `createGoallessSimulation`. */
  simulation: Simulation
  /** The overlay's analysis and its latest report, with which the probe must agree. */
  analysis: Pick<Analysis, 'simulation' | 'getProof'>
  report: Report | null
}

/** A win ends a hop wherever it happens, so a goal on the way would be mistaken for the far ledge. */
export function createGoallessSimulation(terrain: WorldSource, profile: Profile): Simulation {
  const edges = { ...terrain.edges }
  for (const side of SIDES) if (edges[side] === 'exit') edges[side] = 'deadly'
  const entities = terrain.entities.filter(({ kind }) => kind !== 'goal')
  return new Simulation(createWorld({ ...terrain, edges, entities }), profile)
}

/** `leadsOn`: the overlay's proof of `to` passes over the platform of `from`. */
function findStartStates({ simulation, analysis }: ProbeContext, { from, to }: GapEnds) {
  const arrivalStates = [to, from].map((cell) =>
    findArrivalState(simulation, analysis.getProof({ kind: 'foothold', ...cell }), from),
  )
  return { startStates: listStartStates(simulation, from, arrivalStates), leadsOn: arrivalStates[0] !== null }
}

/** The overlay's verdict on `to`, if it reaches `from` but not `to`. That verdict then holds for the gap too. */
function getOverlayVerdict({ report }: ProbeContext, { from, to }: GapEnds): Verdict | undefined {
  const verdict = report && getFootholdAt(report, to.x, to.y)
  if (!report || !verdict || getFootholdAt(report, from.x, from.y)?.status !== 'reachable') return undefined
  const { status, reason } = verdict
  return status === 'reachable' || reason === 'pending' ? undefined : { status, reason }
}

function isInterruptedByGoal({ analysis: { simulation } }: ProbeContext, hop: ProbedHop, { to }: GapEnds): boolean {
  const player: Player = hop.startState.clone()
  for (const buttons of hop.inputs) simulation.step(player, buttons)
  return !canWalkTo(simulation, player, to)
}

function listAbilityNames({ world }: Simulation, player: Player): string[] {
  return listHeldItems(world, player)
    .filter(({ kind }) => kind === 'ability')
    .map(getAbilityName)
}

/** The nearest miss, for a Small player with every item that the overlay proves. */
function measureGapMiss(
  { simulation, report }: ProbeContext,
  { from, to }: GapEnds,
): Pick<Probe, 'miss' | 'abilityNames'> {
  const { world } = simulation
  const holder = report ? grantProvedItems(simulation, report, simulation.spawn()) : simulation.spawn()
  const placing = new PlacingSimulation(world, simulation.getVariant(holder).profile, holder)
  const [landingCell] = sortByColumnDistance(listLedgeCells(placing, to), from.x)
  const takeOffCell = findStandingCellOnLedge(placing, from, landingCell.x)
  const miss = takeOffCell && findBestMiss(placing, takeOffCell, { ...landingCell, requiresLanding: true })
  return { miss, abilityNames: listAbilityNames(simulation, holder) }
}

/** Searches for a direct hop between the ends of a gap, and describes the nearest miss if there is none. */
export function* probeGap(context: ProbeContext, ends: GapEnds): Task<Probe> {
  const { simulation, report } = context
  const { world } = simulation
  const { from, to } = ends
  const { startStates, leadsOn } = findStartStates(context, ends)
  const hop = yield* probeHop(simulation, { fromCell: from, toCell: to, startStates, route: report?.goal })
  const overlayVerdict = getOverlayVerdict(context, ends)
  const probe: Probe = {
    from,
    to,
    hop: null,
    miss: null,
    isBig: ((hop?.startState ?? startStates.at(0))?.power ?? 0) > 0,
    abilityNames: hop ? listAbilityNames(simulation, hop.startState) : [],
    isBlockedByGoal: false,
    cellsPerTile: world.cellsPerTile,
  }

  if (!hop) {
    const verdict: Verdict | undefined = leadsOn ? { status: 'reachable' } : overlayVerdict
    return { ...probe, ...measureGapMiss(context, ends), verdict }
  }
  if (overlayVerdict && isInterruptedByGoal(context, hop, ends))
    return { ...probe, isBlockedByGoal: true, verdict: overlayVerdict }
  const route = replayRoute(simulation, hop, hop.startState)!
  return {
    ...probe,
    hop: { route, windowTicks: getTightestWindow([...hop.jumps, ...hop.waits]), takeOff: hop.takeOff },
  }
}

/** Judges `to` by every way from `from`, since a failed search for a hop rules nothing out. */
export function* judgeGap(context: ProbeContext, ends: GapEnds): Task<Verdict | null> {
  const { to } = ends
  const startState = findStartStates(context, ends).startStates.at(0)
  if (!startState) return null
  const analysis = new Analysis(context.simulation, { startState })
  const slices = analysis.runUntilSettled()
  const isProved = () => analysis.getProof({ kind: 'foothold', ...to })
  while (!slices.next().done && !isProved()) yield
  return getFootholdAt(analysis.getReport(), to.x, to.y)
}

export function getProbeStatus({ hop, verdict }: Probe): Status {
  if (hop) return 'reachable'
  return verdict?.status === 'unreachable' ? 'unreachable' : 'unknown'
}
