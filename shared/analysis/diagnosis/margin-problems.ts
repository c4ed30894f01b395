import { getCellRegion } from '../../level/geometry'
import { capitaliseFirstLetter, formatCount } from '../../text-format'
import type { Report, Target } from '../report/report'
import { COLLISION_MARGIN_PIXELS } from '../search/perturbed-players'
import { formatCell, formatTarget } from './format'
import { getMiddleCell, listLedges, pickRegion } from './ledges'
import type { Problem } from './problem'

const EXPLANATION = `within an engine's collision margin: no way with ${COLLISION_MARGIN_PIXELS} px to spare was found`

/** Warns of each goal and coin that has no robust proof, and of all such footholds together. */
export function findMarginProblems(report: Report): Problem[] {
  const createProblem = (subject: string, fields: Pick<Problem, 'region' | 'target'>): Problem => ({
    kind: 'margin',
    severity: 'warning',
    text: `${capitaliseFirstLetter(subject)} ${EXPLANATION}`,
    ...fields,
  })
  const targets = [
    ...report.goals.flatMap(({ cell, withinMargin }) => (withinMargin ? { kind: 'goal' as const, cell } : [])),
    ...report.coins.flatMap(({ x, y, withinMargin }) => (withinMargin ? { kind: 'coin' as const, x, y } : [])),
  ]
  const problems = targets.map((target) => {
    const region = getCellRegion(target.kind === 'goal' ? target.cell : target)
    return createProblem(`${formatTarget(target)} is reached only`, { region, target })
  })
  const ledges = listLedges(report).filter(({ withinMargin }) => withinMargin)
  if (ledges.length === 0) return problems
  const footholdCount = ledges.reduce((sum, { width }) => sum + width, 0)
  const target: Target = { kind: 'foothold', ...getMiddleCell(ledges[0]) }
  const subject =
    footholdCount === 1
      ? `${formatTarget(target)} is reached only`
      : `${formatCount(footholdCount, 'foothold')}, as at ${formatCell(target)}, are reached only`
  return [...problems, createProblem(subject, { region: pickRegion(ledges[0]), target })]
}
