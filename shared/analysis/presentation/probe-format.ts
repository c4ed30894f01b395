import { capitaliseFirstLetter, formatCount } from '../../text-format'
import { isZeroDistanceMiss } from '../diagnosis/miss'
import { formatMiss } from './miss-format'
import type { GapCrossing, Probe } from '../diagnosis/probe'
import { UNKNOWN_REASON_LABELS, formatTileCount, formatWindow } from '../diagnosis/format'

function formatCause({ miss, isBlockedByGoal }: Probe): string {
  if (isBlockedByGoal) return 'The goal ends the run first'
  return miss ? capitaliseFirstLetter(formatMiss(miss)) : 'The body does not fit there'
}

function formatWithoutHop(probe: Probe): string[] {
  const { miss, verdict } = probe
  // A sample jump that appears to arrive does not show the cause.
  const hasCause = !miss || !isZeroDistanceMiss(miss)
  const causes = hasCause ? [formatCause(probe)] : []
  if (verdict?.status === 'unreachable') return ['No', ...causes]
  if (verdict?.status === 'reachable') return ['No direct jump found', ...causes, 'There is another way there']
  if (!hasCause && verdict?.reason !== 'unmodelled')
    return ['Too close to call', 'No jump was found, but none is ruled out']
  const reasons = verdict?.reason ? [`Not ruled out: ${UNKNOWN_REASON_LABELS[verdict.reason]}`] : []
  return ['No jump found', ...causes, ...reasons]
}

function formatHop(probe: Probe, { route, windowTicks, takeOff }: GapCrossing, tickRate: number): string[] {
  const phrases = route.waits.length > 0 ? ['Yes', 'After a wait'] : ['Yes']
  if (route.jumps.length === 0) {
    const timing = windowTicks === null ? [] : [`Window ${formatWindow(windowTicks, tickRate)} or more`]
    return [...phrases, 'No jump is needed', ...timing]
  }
  if (route.jumps.length > 1) phrases.push(`In ${formatCount(route.jumps.length, 'jump')}`)
  phrases.push(windowTicks === null ? 'No timing is needed' : `Window ${formatWindow(windowTicks, tickRate)} or more`)
  // No run-up is measured on a platform that moves.
  if (takeOff?.runUpLength) phrases.push(`Run-up ${formatTileCount(takeOff.runUpLength, probe)}`)
  else if (!route.platforms.some(({ moment }) => moment === 'leaving')) phrases.push('No run-up')
  if (takeOff) phrases.push(`Take off within ${formatTileCount(takeOff.maxX - takeOff.minX, probe)}`)
  return phrases
}

/** The answer, followed by its details. */
export function formatProbe(probe: Probe, tickRate: number): string[] {
  const phrases = probe.hop ? formatHop(probe, probe.hop, tickRate) : formatWithoutHop(probe)
  if (probe.isBig) phrases.push('For a Big player')
  if (probe.abilityNames.length > 0) phrases.push(`With ${probe.abilityNames.join(', ')}`)
  return phrases
}
