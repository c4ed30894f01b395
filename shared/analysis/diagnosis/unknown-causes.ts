import type { Level } from '../../level/level'
import type { Report, UnknownReason, Verdict } from '../report/report'
import { listLedges } from './ledges'
import type { Problem } from './problem'

/** Something that the user can supply: the player's values, or the role of the objects called `name`. */
export interface UnknownCause {
  kind: 'player' | 'role'
  name: string
  /** The unknown verdicts that may depend on it. A verdict with several causes is divided equally among them. */
  unknownShare: number
  affectsGoal: boolean
}

function countUnknowns(report: Report, reason: UnknownReason): number {
  const hasReason = (verdict: Verdict | null) => verdict?.reason === reason
  const ledges = listLedges(report).filter(hasReason)
  return ledges.reduce((count, { width }) => count + width, [report.goal, ...report.coins].filter(hasReason).length)
}

export function listUnknownCauses(
  { unmodelled }: Pick<Level, 'unmodelled'>,
  report: Report,
  problems: readonly Problem[],
): UnknownCause[] {
  const createCauses = (kind: UnknownCause['kind'], reason: UnknownReason, names: string[]) => {
    const unknownShare = countUnknowns(report, reason) / names.length
    const affectsGoal = report.goal?.reason === reason
    return unknownShare > 0 ? names.map((name) => ({ kind, name, unknownShare, affectsGoal })) : []
  }
  const unrecognisedNames = problems.flatMap(({ kind, name }) => (kind === 'unrecognised' && name ? name : []))
  const hatchedRegions = unmodelled.filter(({ treatedAs, isPathUnknown }) => treatedAs === null && !isPathUnknown)
  return [
    ...createCauses('player', 'player', ['']),
    ...createCauses('role', 'unrecognised', unrecognisedNames),
    ...createCauses('role', 'unmodelled', [...new Set(hatchedRegions.map(({ type }) => type))]),
  ]
}
