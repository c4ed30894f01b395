import { capitaliseFirstLetter } from '../../text-format'
import { formatCell, formatTarget, TRAP_LABELS } from '../diagnosis/format'
import type { InspectedTarget } from '../diagnosis/problem'
import { COIN_TRAP_LABELS } from '../diagnosis/trap-problems'
import type { TargetVerdict } from '../diagnosis/verdict-lookup'

type Verdict = TargetVerdict['verdict']

const formatState = ({ state }: Verdict) => (state ? `, ${state}` : '')

/** As in "A trap (stuck), when Big". */
export const formatTrapName = (verdict: Verdict): string =>
  `${verdict.trap === 'unknown' ? 'A possible trap' : `A trap (${verdict.trap})`}${formatState(verdict)}`

/** The title of the "Why not" card. Null if `verdict` has no trap. */
export function formatTrapTitle(target: InspectedTarget, verdict: Verdict): string | null {
  const { trap } = verdict
  if (!trap) return null
  if (verdict.cause) return verdict.cause
  if (target.kind === 'coin') return `${capitaliseFirstLetter(formatTarget(target))} ${COIN_TRAP_LABELS[trap]}`
  if (target.kind === 'checkpoint') return `After a respawn at ${formatTarget(target)}, ${TRAP_LABELS[trap]}`
  return `${trap === 'unknown' ? 'A possible' : 'A'} trap${formatState(verdict)}: ${TRAP_LABELS[trap]}`
}

/** The label of a replay that ends at `target`. */
export function formatReplayLabel(target: InspectedTarget, verdict: Verdict | null): string {
  if (!verdict?.trap || target.kind === 'goal' || target.kind === 'coin') return `The way to ${formatTarget(target)}`
  if (verdict.cause) return verdict.cause
  const subject = verdict.trap === 'unknown' ? 'possible trap' : 'trap'
  return `The way into the ${subject} at ${formatCell(target)}${formatState(verdict)}`
}
