import type { RoomSummary } from '../diagnosis/room-summaries'
import type { Problem } from '../diagnosis/problem'
import { countProblems } from '../diagnosis/problems'
import type { Status } from '../report/report'
import { formatCount } from '../../text-format'
import type { VerdictStyle } from './verdict-style'

export interface RoomVerdict {
  /** Whether the player can stand or take a coin in the room. Undefined if it has neither a foothold nor a coin. */
  status?: Status
  errorCount: number
  /** As in "reachable, 2 problems". */
  text: string
}

export function getRoomVerdict({ footholds, coins, problems }: RoomSummary): RoomVerdict {
  const status = (['reachable', 'unknown', 'unreachable'] as const).find((each) => footholds[each] + coins[each] > 0)
  const errorCount = countProblems(problems, 'error')
  const statusText = status ?? 'no footholds'
  return { status, errorCount, text: errorCount ? `${statusText}, ${formatCount(errorCount, 'problem')}` : statusText }
}

/** Undefined for a note. */
export function getWorldProblemStyle({ severity, kind }: Problem): VerdictStyle | undefined {
  if (severity === 'error') return kind === 'trap' ? 'trap' : 'unreachable'
  return severity === 'warning' ? 'unknown' : undefined
}
