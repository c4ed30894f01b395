import type { Report, Status } from '../report/report'
import { listLedges } from './ledges'

export type VerdictCounts = Record<Status, number>

export function countVerdicts(report: Report): { footholds: VerdictCounts; coins: VerdictCounts } {
  const [footholds, coins] = [0, 0].map((): VerdictCounts => ({ reachable: 0, unreachable: 0, unknown: 0 }))
  for (const { status, width } of listLedges(report)) footholds[status] += width
  for (const { status } of report.coins) coins[status]++
  return { footholds, coins }
}

export function formatVerdictCounts({ reachable, unreachable, unknown }: VerdictCounts): string {
  const total = reachable + unreachable + unknown
  if (reachable === total) return total ? `${total > 2 ? 'all ' : ''}${total} reachable` : 'none'
  const parts = Object.entries({ reachable, unreachable, unknown }).filter(([, count]) => count)
  return parts.map(([status, count]) => `${count} ${status}`).join(', ')
}
