import { DEADLY, SHAPE } from '../../level/cells'
import { expandRegion, getCellRegion } from '../../level/geometry'
import { SIDES, type Point, type Region } from '../../level/level'
import { convertTilesToCells } from '../../level/tile-units'
import { clamp } from '../../numbers'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { WorldSource } from '../../physics/world'
import { getFootholdAt, type Report, type Target, type Verdict } from '../report/report'
import { isStandingWithin, traceGround } from '../route/ground'
import { getAdjacentFoothold, isSafeFoothold } from './connected-ground'
import { grantProvedItems } from './item-holder'
import { findStandingCell, getRegionDistance, listLedges, getNearestCell } from './ledges'
import { findBestMiss, isInsideSolid, type Miss } from './miss'
import type { InspectedTarget } from './problem'
import { createSamplingSimulation } from './sampling-simulation'
import { isProvablyReachable, type Task } from './tasks'
import { listMarkRegions } from './verdict-lookup'

/** Asks why `target` has no proof from `start`, which is the level's start or a trapped foothold. */
export interface ReachabilityQuestion {
  terrain: WorldSource
  simulation: Simulation
  /** The result of an analysis from `start`. */
  report: Report
  start: Point
  target: Target
  /** The cell of an item that `target` needs. The miss is then of that cell, or of a ledge on the way to it. */
  aim?: Point
  /** Set if `start` is in a trap. `witnessState` is the state that `simulation` places players in. */
  trap?: { target: InspectedTarget; witnessState: Player | null }
}

export interface NearestMiss extends Miss {
  /** Has the items with which the jump was tried. */
  holder: Player
  /** No further obstacle lies between the miss and the target. */
  isLast: boolean
}

/** A region that a jump could aim for, and the reachable ledges to try it from. */
interface JumpCandidate {
  region: Region
  sources: Region[]
  isTarget: boolean
}

interface MeasuredCandidate {
  miss: Miss
  region: Region
  isTarget: boolean
}

/** Maximum distance from a reachable ledge to a candidate ledge. */
const SEARCH_RADIUS_TILES = 16
/** Maximum size of a miss of the target itself that is reported as the only obstacle. */
const MAX_DIRECT_MISS_TILES = 8
const MAX_MEASURED_CANDIDATES = 24
const MAX_LISTED_CANDIDATES = 192
const SOURCES_PER_CANDIDATE = 3
/** Weight of the remaining distance to the target, relative to the size of the miss. */
const REMAINING_DISTANCE_WEIGHT = 0.15
const SLICES_PER_PROOF_SEARCH = 150

const isReachable = ({ status }: Verdict) => status === 'reachable'

function listTargetRegions({ terrain, report, target, aim }: ReachabilityQuestion): Region[] {
  if (aim) return [getCellRegion(aim)]
  const { entities, edges, width, height } = terrain
  if (target.kind !== 'goal') return [getCellRegion(target)]
  if (target.cell) return listMarkRegions(terrain, report, target)
  const sides = {
    left: { x: -1, y: 0, width: 1, height },
    right: { x: width, y: 0, width: 1, height },
    top: { x: 0, y: -1, width, height: 1 },
    bottom: { x: 0, y: height, width, height: 1 },
  }
  const exits = SIDES.filter((side) => edges[side] === 'exit').map((side) => sides[side])
  return [...entities.filter(({ kind }) => kind === 'goal').map(getCellRegion), ...exits]
}

function sortByCost<Item>(items: Item[], getCost: (item: Item) => number): Item[] {
  return items
    .map((item) => ({ item, cost: getCost(item) }))
    .sort((a, b) => a.cost - b.cost)
    .map(({ item }) => item)
}

/** In cells. A rise costs twice as much as horizontal distance, and a drop a quarter as much. */
function estimateJumpCost(from: Region, to: Region): number {
  const rise = from.y - (to.y + to.height - 1)
  return getRegionDistance({ ...from, y: to.y }, to) + (rise > 0 ? 2 * rise : -rise / 4)
}

const selectSources = (ledges: Region[], destination: Region): Region[] =>
  sortByCost(ledges, (from) => estimateJumpCost(from, destination)).slice(0, SOURCES_PER_CANDIDATE)

const getDistanceToNearest = (region: Region, others: Region[]): number =>
  others.reduce((minimum, other) => Math.min(minimum, getRegionDistance(region, other)), Infinity)

/** The target's own regions, and the unproved ledges that have a reachable ledge nearby. */
function* listCandidates({ simulation, report }: ReachabilityQuestion, targetRegions: Region[]): Task<JumpCandidate[]> {
  const ledges = listLedges(report)
  const reachableLedges = ledges.filter(isReachable)
  const candidates = targetRegions
    .slice(0, MAX_MEASURED_CANDIDATES)
    .map((region) => ({ region, sources: selectSources(reachableLedges, region), isTarget: true }))

  const isSafe = (ledge: Region) =>
    isSafeFoothold(simulation, ledge, DEADLY) && findStandingCell(simulation, ledge, ledge.x) !== null
  const unprovedLedges = ledges.filter((ledge) => !isReachable(ledge) && isSafe(ledge))
  const searchRadius = convertTilesToCells(SEARCH_RADIUS_TILES, simulation.world)
  for (const region of sortByCost(unprovedLedges, (ledge) => getDistanceToNearest(ledge, targetRegions))) {
    const sources = selectSources(listLedges(report, expandRegion(region, searchRadius)).filter(isReachable), region)
    if (sources.length) candidates.push({ region, sources, isTarget: false })
    if (candidates.length > MAX_LISTED_CANDIDATES) break
    yield
  }
  return candidates.filter(({ sources }) => sources.length)
}

/**
 * The cell of `ledge` from which to jump to column `x`. A shape can divide a cell, of which only the near side is then
 * reachable, so one in which a player would be placed on the far side is passed over.
 */
function findTakeOffCell({ simulation, report }: ReachabilityQuestion, ledge: Region, x: number): Point | null {
  const { world } = simulation
  const cell = findStandingCell(simulation, ledge, x)
  if (!cell || !(world.getFlags(cell.x, cell.y) & SHAPE)) return cell
  const behind = getAdjacentFoothold(world, cell, Math.sign(cell.x - x) || -1)
  const player =
    behind && getFootholdAt(report, behind.x, behind.y)?.status === 'reachable' && simulation.trySpawn(behind)
  if (!player) return cell
  return isStandingWithin(simulation, simulation.spawn(cell), traceGround(simulation, player, 3)) ? cell : behind
}

function measureCandidate(question: ReachabilityQuestion, candidate: JumpCandidate): MeasuredCandidate | null {
  const { simulation, target, aim } = question
  const { region, sources, isTarget } = candidate
  const requiresLanding = !isTarget || (target.kind === 'foothold' && !aim)
  const misses = sources.flatMap((source) => {
    const y = clamp(source.y, region.y, region.y + region.height - 1)
    const { x } = getNearestCell(region, source.x)
    const takeOffCell = findTakeOffCell(question, source, x)
    return takeOffCell ? findBestMiss(simulation, takeOffCell, { x, y, requiresLanding }) : []
  })
  const miss = sortByCost(misses, ({ size }) => size).at(0)
  return miss ? { miss, region, isTarget } : null
}

/**
 * Finds the jump that comes nearest to opening the way. The target may lie far beyond the obstacle, so this is the
 * smallest miss of the target or of a ledge from which it has a proof. Failing that, it is a miss on the way to it.
 */
export function* findNearestMiss(original: ReachabilityQuestion): Task<NearestMiss | null> {
  const { terrain, report, start, target } = original
  const holder = grantProvedItems(original.simulation, report, original.simulation.spawn(start))
  const simulation = createSamplingSimulation(terrain, original.simulation, holder)
  const question = { ...original, simulation }
  const targetRegions = listTargetRegions(question)
  const getRemainingCost = (region: Region) => REMAINING_DISTANCE_WEIGHT * getDistanceToNearest(region, targetRegions)
  // No other ledge helps a target that is inside a solid.
  const isEmbedded = targetRegions.every((region) => isInsideSolid(simulation, region))
  const candidates = sortByCost(
    (yield* listCandidates(question, targetRegions)).filter(({ isTarget }) => isTarget || !isEmbedded),
    ({ region, sources }) => estimateJumpCost(sources[0], region) / 2 + getRemainingCost(region),
  )

  const measured: MeasuredCandidate[] = []
  for (const candidate of candidates.slice(0, MAX_MEASURED_CANDIDATES)) {
    const result = measureCandidate(question, candidate)
    if (result) measured.push(result)
    yield
  }

  const maxDirectMiss = convertTilesToCells(MAX_DIRECT_MISS_TILES, simulation.world)
  const isDirect = ({ miss, isTarget }: MeasuredCandidate) => isTarget && miss.size < maxDirectMiss
  // The target wins a tie with a ledge. The way to a needed item ranks before a way round its door.
  const getRank = ({ miss, region, isTarget }: MeasuredCandidate) =>
    miss.size - (isTarget ? 0.01 : 0) + (original.aim ? 2 * getRemainingCost(region) : 0)
  for (const candidate of sortByCost(measured, getRank)) {
    const { miss, region, isTarget } = candidate
    if (isDirect(candidate) && !miss.obstacle) return { ...miss, holder, isLast: true }
    const landing = !isTarget && findStandingCell(simulation, region, miss.to.x)
    if (landing && (yield* isProvablyReachable(simulation, landing, target, { slices: SLICES_PER_PROOF_SEARCH })))
      return { ...miss, holder, isLast: true }
  }
  // No ledge leads to the target, so the obstacle directly before it is the cause.
  const obstructed = measured.find((each) => isDirect(each) && each.miss.obstacle && each.miss.obstacle !== 'wall')
  if (obstructed) return { ...obstructed.miss, holder, isLast: true }
  const best = sortByCost(measured, ({ miss }) => miss.size + 2 * getRemainingCost(getCellRegion(miss.to))).at(0)
  return best ? { ...best.miss, holder, isLast: best.isTarget } : null
}
