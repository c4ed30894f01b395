import { isSamePoint } from '../../level/geometry'
import {
  packFoothold,
  type CoinVerdict,
  type GoalGroupVerdict,
  type GoalVerdict,
  type Report,
  type TrapSite,
} from '../report/report'

/** A report in which each pending target has its previous verdict, flagged as stale. */
export interface MergedReport extends Report {
  goal: (GoalVerdict & { stale?: boolean }) | null
  goals: (GoalGroupVerdict & { stale?: boolean })[]
  coins: (CoinVerdict & { stale?: boolean })[]
  trapSites: (TrapSite & { stale?: boolean })[]
}

/** A bit that `packFoothold` does not use. */
const STALE_BIT = 128
const PENDING = packFoothold({ status: 'unknown', reason: 'pending' }, null, false)
const REACHABLE = packFoothold({ status: 'reachable' }, null, false)
/** It also maps a foothold that is reachable within the margin to REACHABLE. Margins, like traps, are judged late. */
const VERDICT_MASK = 7

export const isStaleAt = ({ footholds, width }: MergedReport, x: number, y: number): boolean =>
  (footholds[(y + 1) * width + x] & STALE_BIT) !== 0

export function mergeStaleVerdicts(previousReport: MergedReport | null, report: Report): MergedReport {
  if (report.settled) return report
  const previous =
    previousReport?.width === report.width && previousReport.height === report.height ? previousReport : null
  const footholds = report.footholds.slice()
  for (let index = 0; index < footholds.length; index++) {
    const current = footholds[index]
    if (!current) continue
    const old = (previous?.footholds[index] ?? 0) & ~STALE_BIT
    const verdict = current & VERDICT_MASK
    if (verdict === PENDING && old && old !== PENDING) footholds[index] = old | STALE_BIT
    // Traps are judged last, so a reachable foothold keeps its previous trap until the report settles.
    else if (verdict === REACHABLE)
      footholds[index] = old > REACHABLE && (old & VERDICT_MASK) === REACHABLE ? old | STALE_BIT : REACHABLE
  }
  const getCellIndex = ({ x, y }: CoinVerdict) => y * report.width + x
  const oldCoins = new Map(previous?.coins.map((coin) => [getCellIndex(coin), coin]))
  const mergeVerdict = <TargetVerdict extends GoalVerdict | CoinVerdict>(
    current: TargetVerdict,
    old?: TargetVerdict | null,
  ) => (current.reason === 'pending' && old && old.reason !== 'pending' ? { ...old, stale: true } : current)
  return {
    ...report,
    footholds,
    goal: report.goal && mergeVerdict(report.goal, previous?.goal),
    goals: report.goals.map((goal) =>
      mergeVerdict(
        goal,
        previous?.goals.find(({ cell }) => isSamePoint(cell, goal.cell)),
      ),
    ),
    coins: report.coins.map((coin) => {
      const old = oldCoins.get(getCellIndex(coin))
      return coin.status === 'reachable' && !coin.trap && old?.trap ? { ...old, stale: true } : mergeVerdict(coin, old)
    }),
    trapSites:
      report.trapSites.length > 0
        ? report.trapSites
        : (previous?.trapSites ?? []).map((site) => ({ ...site, stale: true })),
  }
}
