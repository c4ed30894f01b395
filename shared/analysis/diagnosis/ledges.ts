import { isSamePoint } from '../../level/geometry'
import { containsPoint, type Point, type Region } from '../../level/level'
import { clamp } from '../../numbers'
import type { Segment } from '../../physics/convex-polygon'
import type { Simulation } from '../../physics/simulation'
import { getFootholdAt, type FootholdVerdict, type Report } from '../report/report'
import { listSurfaces } from '../report/surface-table'

/** In cells: the ends of two surfaces that are this near are joined. */
export const JOINT_TOLERANCE = 0.02

/** Horizontally adjacent footholds with the same verdict. `x` is the leftmost. */
export interface Ledge extends FootholdVerdict, Region {}

/** The ledges of `report` in row-major order, clipped to `bounds`, whose coordinates must be integers. */
export function listLedges(report: Report, bounds?: Region): Ledge[] {
  const { width, height, footholds } = report
  const area = bounds ?? { x: 0, y: -1, width, height: height + 1 }
  const right = Math.min(width, area.x + area.width)
  const ledges: Ledge[] = []
  for (let y = Math.max(-1, area.y); y < Math.min(height, area.y + area.height); y++) {
    const row = (y + 1) * width
    for (let x = Math.max(0, area.x); x < right; x++) {
      const packed = footholds[row + x]
      if (!packed) continue
      const ledge = getFootholdAt(report, x, y) as Ledge
      while (x + 1 < right && footholds[row + x + 1] === packed) x++
      ledge.width = x - ledge.x + 1
      ledge.height = 1
      ledges.push(ledge)
    }
  }
  return ledges
}

function areJoined(report: Report, a: Ledge, b: Ledge): boolean {
  const [surfaces, otherSurfaces] = [listSurfaces(report, a), listSurfaces(report, b)]
  const leadsTo = (left: Segment, right: Segment) =>
    Math.abs(left.x1 - right.x0) + Math.abs(left.y1 - right.y0) < JOINT_TOLERANCE
  return surfaces.some((surface) => otherSurfaces.some((other) => leadsTo(surface, other) || leadsTo(other, surface)))
}

/** The ledge of `cell`, and those with the same status that slopes join to it. */
export function listConnectedLedges(report: Report, cell: Point): Ledge[] {
  const listRow = (y: number) => listLedges(report, { x: 0, y, width: report.width, height: 1 })
  const connected = listRow(cell.y).filter((ledge) => containsPoint(ledge, cell.x, cell.y))
  for (const ledge of connected)
    for (const other of [...listRow(ledge.y - 1), ...listRow(ledge.y + 1)]) {
      if (other.status !== ledge.status || getRegionDistance(ledge, other) > 0) continue
      if (areJoined(report, ledge, other) && !connected.some((each) => isSamePoint(each, other))) connected.push(other)
    }
  return connected
}

/** The cell of `ledge` nearest to column `x`. */
export const getNearestCell = (ledge: Region, x: number): Point => ({
  x: clamp(Math.floor(x), ledge.x, ledge.x + ledge.width - 1),
  y: ledge.y,
})

/** The cell of `ledge` nearest to column `x` in which the body fits. Beside a wall, a body wider than a cell does not. */
export function findStandingCell(simulation: Simulation, ledge: Region, x: number): Point | null {
  const nearest = getNearestCell(ledge, x)
  for (let distance = 0; distance < ledge.width; distance++)
    for (const column of [nearest.x - distance, nearest.x + distance]) {
      const cell = { x: column, y: ledge.y }
      if (containsPoint(ledge, column, ledge.y) && simulation.trySpawn(cell)) return cell
    }
  return null
}

export const getMiddleCell = (ledge: Region): Point => getNearestCell(ledge, ledge.x + ledge.width / 2)

export const pickRegion = ({ x, y, width, height }: Region): Region => ({ x, y, width, height })

/** The connected components of `ledges`, in which two are adjacent if they are within `maxDistance` cells. */
export function groupIntoClusters<Item extends Region>(ledges: Item[], maxDistance: number): Item[][] {
  const rows = new Map<number, Set<Item>>()
  for (const ledge of ledges) rows.set(ledge.y, (rows.get(ledge.y) ?? new Set<Item>()).add(ledge))
  return ledges.flatMap((first) => {
    if (!rows.get(first.y)?.delete(first)) return []
    const cluster = [first]
    for (const { x, y, width } of cluster)
      for (let row = y - maxDistance; row <= y + maxDistance; row++)
        for (const other of rows.get(row) ?? []) {
          if (other.x >= x + width + maxDistance) break
          if (other.x + other.width + maxDistance <= x) continue
          rows.get(row)?.delete(other)
          cluster.push(other)
        }
    return [cluster]
  })
}

/** The distance between the nearest edges of two regions. */
export function getRegionDistance(a: Region, b: Region): number {
  const dx = Math.max(0, a.x - b.x - b.width, b.x - a.x - a.width)
  const dy = Math.max(0, a.y - b.y - b.height, b.y - a.y - a.height)
  return Math.sqrt(dx * dx + dy * dy)
}
