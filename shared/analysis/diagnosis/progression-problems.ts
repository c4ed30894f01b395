import { getCellRegion, uniteRegions } from '../../level/geometry'
import type { Point } from '../../level/level'
import type { AllCoinsVerdict } from '../all-coins'
import type { Report } from '../report/report'
import { formatCell, formatVerdict } from './format'
import { pickRegion } from './ledges'
import type { Problem } from './problem'

const MAX_NAMED_COINS = 6

export function findSequenceBreakProblems({ sequenceBreaks }: Report): Problem[] {
  return sequenceBreaks.flatMap(({ mark, hasItem, status, reason, inputs }): Problem[] => {
    if (status === 'unreachable') return []
    const name = mark.note ? JSON.stringify(mark.note) : `the region at ${formatCell(mark)}`
    const item = `${JSON.stringify(mark.requires)}${hasItem ? '' : ', which no key or ability of the level is'}`
    const isBroken = status === 'reachable'
    const text = isBroken
      ? `A sequence break: ${name} can be entered without ${item}`
      : `A possible sequence break: entering ${name} without ${item} is ${formatVerdict({ status, reason })}`
    return [{ kind: 'mark', severity: isBroken ? 'error' : 'warning', text, region: pickRegion(mark), inputs }]
  })
}

function formatCoins(coins: readonly Point[]): string {
  const names = coins.slice(0, MAX_NAMED_COINS).map(formatCell)
  const remainder = coins.length > names.length ? ` and ${coins.length - names.length} more` : ''
  return `the ${coins.length > 1 ? 'coins' : 'coin'} at ${names.join(' and at ')}${remainder}`
}

/** As in "unreachable: the coins at 2, 5 and at 10, 5 exclude each other". */
export function formatAllCoins(verdict: AllCoinsVerdict): string {
  const { exclusiveCoins = [], unreachedCoins = [] } = verdict
  const status = formatVerdict(verdict)
  if (exclusiveCoins.length > 1) return `${status}: ${formatCoins(exclusiveCoins)} exclude each other`
  if (exclusiveCoins.length > 0) return `${status}: ${formatCoins(exclusiveCoins)} and the goal exclude each other`
  return unreachedCoins.length > 0 ? `${status}, because of ${formatCoins(unreachedCoins)}` : status
}

/** A coin that is not reached by itself already has a problem of its own. */
export function findAllCoinsProblems(verdict: AllCoinsVerdict | null): Problem[] {
  if (!verdict || verdict.status === 'reachable' || verdict.unreachedCoins) return []
  const regions = verdict.exclusiveCoins?.map(getCellRegion)
  const severity = verdict.status === 'unreachable' ? 'error' : 'warning'
  return [
    {
      kind: 'allCoins',
      severity,
      text: `One run for every coin is ${formatAllCoins(verdict)}`,
      region: regions?.reduce(uniteRegions),
    },
  ]
}
