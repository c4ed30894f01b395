import { getCellRegion, isSamePoint } from '../../level/geometry'
import { containsPoint, type Level, type Point, type Region } from '../../level/level'
import { clamp } from '../../numbers'
import { getSegmentY } from '../../physics/convex-polygon'
import {
  getFootholdAt,
  type FootholdVerdict,
  type GoalGroupVerdict,
  type Report,
  type TrapSite,
  type Verdict,
} from '../report/report'
import { listSurfaces } from '../report/surface-table'
import { pickRegion, listConnectedLedges } from './ledges'
import type { InspectedTarget } from './problem'

export interface TargetVerdict {
  target: InspectedTarget
  cell: Point
  verdict: Verdict & Partial<Pick<FootholdVerdict, 'trap' | 'noWayBack'>> & Pick<TrapSite, 'name' | 'state' | 'cause'>
}

/**
 * The foothold in the cell, or else above it, or else below it if its ground rises to the upper half of its cell. So
 * pointing just inside or just over a floor selects its surface.
 */
export function findFootholdNear(report: Report, { x, y }: Point): FootholdVerdict | null {
  const foothold = getFootholdAt(report, x, y) ?? getFootholdAt(report, x, y - 1)
  if (foothold) return foothold
  const below = getFootholdAt(report, x, y + 1)
  return below && listSurfaces(report, below).some(({ y0, y1 }) => Math.min(y0, y1) < below.y + 0.5) ? below : null
}

/** The squared distance from `point` to the ground in the foothold `cell`, measured at the nearest x. */
function getSquaredSurfaceDistance(report: Report, cell: Point, point: Point): number {
  const distances = listSurfaces(report, cell).map((surface) => {
    const x = clamp(point.x, surface.x0, surface.x1)
    const [dx, dy] = [x - point.x, getSegmentY(surface, x) - point.y]
    return dx * dx + dy * dy
  })
  return Math.min(...distances)
}

/** The foothold whose ground is nearest to `point`, within `radius` cells. */
export function findNearestFoothold(report: Report, point: Point, radius = 3): Point | null {
  let [best, minDistanceSquared]: [Point | null, number] = [null, Infinity]
  for (let y = Math.floor(point.y) - radius; y <= point.y + radius; y++)
    for (let x = Math.floor(point.x) - radius; x <= point.x + radius; x++) {
      const distanceSquared = getFootholdAt(report, x, y)
        ? getSquaredSurfaceDistance(report, { x, y }, point)
        : Infinity
      if (distanceSquared < minDistanceSquared) [best, minDistanceSquared] = [{ x, y }, distanceSquared]
    }
  return best
}

const listGoalCells = ({ entities }: Pick<Level, 'entities'>): Point[] => entities.filter(({ kind }) => kind === 'goal')

/** The goal that contains `cell`. One goal's bounding region can enclose another's, so the smallest is selected. */
export function findGoalAt(report: Report, cell: Point): GoalGroupVerdict | undefined {
  const getArea = ({ region }: GoalGroupVerdict) => region.width * region.height
  const goals = report.goals.filter(({ region }) => containsPoint(region, cell.x, cell.y))
  return goals.find((goal) => isSamePoint(goal.cell, cell)) ?? goals.sort((a, b) => getArea(a) - getArea(b)).at(0)
}

const findTrapSite = (report: Report, kind: TrapSite['kind'], { x, y }: Point) =>
  report.trapSites.find((site) => site.kind === kind && containsPoint(site, x, y))

export function getVerdict(report: Report, target: InspectedTarget): TargetVerdict['verdict'] | null {
  if (target.kind === 'goal') return target.cell ? (findGoalAt(report, target.cell) ?? null) : report.goal
  if (target.kind === 'coin') return report.coins.find((coin) => isSamePoint(coin, target)) ?? null
  if (target.kind === 'foothold') {
    const foothold = getFootholdAt(report, target.x, target.y)
    if (!foothold?.trap) return foothold
    const { state, cause } = findTrapSite(report, 'floor', target) ?? {}
    return { ...foothold, state, cause }
  }
  const site = findTrapSite(report, target.kind, target)
  return site ? { status: 'reachable', trap: site.trap, name: site.name, state: site.state, cause: site.cause } : null
}

/** The target that a click on `cell` selects: a goal, a coin, a trap site or a foothold, in descending priority. */
export function findVerdictAt(level: Pick<Level, 'entities'>, report: Report, cell: Point): TargetVerdict | null {
  const { x, y } = cell
  const candidates: InspectedTarget[] = []
  const goal = listGoalCells(level).some((goalCell) => isSamePoint(goalCell, cell)) && findGoalAt(report, cell)
  if (goal) candidates.push(report.goals.length > 1 ? { kind: 'goal', cell: goal.cell } : { kind: 'goal' })
  for (const kind of ['coin', 'checkpoint', 'mechanic'] as const) candidates.push({ kind, x, y })
  const foothold = findFootholdNear(report, cell)
  if (foothold) candidates.push({ kind: 'foothold', x: foothold.x, y: foothold.y })

  for (const target of candidates) {
    const verdict = getVerdict(report, target)
    if (verdict) return { target, cell: target.kind === 'goal' ? cell : { x: target.x, y: target.y }, verdict }
  }
  return null
}

/** The regions that mark `target` as out of reach: its cell, its whole ledge, or its goal cells. */
export function listMarkRegions(level: Pick<Level, 'entities'>, report: Report, target: InspectedTarget): Region[] {
  if (target.kind === 'goal') {
    const goal = target.cell && findGoalAt(report, target.cell)
    const cells = listGoalCells(level).filter((cell) => !goal || findGoalAt(report, cell) === goal)
    return cells.map(getCellRegion)
  }
  if (target.kind !== 'foothold') return [getCellRegion(target)]
  return listConnectedLedges(report, target).map(pickRegion)
}

export const isTrapped = (verdict?: Partial<Pick<FootholdVerdict, 'trap'>> | null): boolean =>
  verdict?.trap === 'stuck' || verdict?.trap === 'doomed'
