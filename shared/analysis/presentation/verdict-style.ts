import type { Status, TrapSite } from '../report/report'
import { isTrapped, type TargetVerdict } from '../diagnosis/verdict-lookup'

/** How a verdict is drawn. */
export type VerdictStyle = Status | 'trap' | 'withinMargin'

export function getVerdictStyle(verdict: TargetVerdict['verdict']): VerdictStyle {
  if (verdict.trap) return isTrapped(verdict) ? 'trap' : 'unknown'
  return verdict.withinMargin ? 'withinMargin' : verdict.status
}

/** The sites that are drawn as a badge, because no foothold shows them. */
export const listBadgedSites = <Site extends TrapSite>(sites: Site[]): Site[] =>
  sites.filter(({ kind }) => kind !== 'floor')

export const getSiteStyle = ({ trap }: TrapSite): VerdictStyle => (trap === 'unknown' ? 'unknown' : 'trap')
