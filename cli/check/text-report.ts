import { countVerdicts, formatVerdictCounts } from '@shared/analysis/diagnosis/verdict-counts'
import { formatRoute, formatVerdict } from '@shared/analysis/diagnosis/format'
import { formatAllCoins } from '@shared/analysis/diagnosis/progression-problems'
import { countProblems } from '@shared/analysis/diagnosis/problems'
import { localiseText, summariseRooms, type RoomSummary } from '@shared/analysis/diagnosis/room-summaries'
import { formatInputs } from '@shared/physics/buttons'
import { formatCount } from '@shared/text-format'
import type { CheckedLevel } from './check-result'
import type { CheckOptions } from './job'

const MAX_PROBLEM_COUNT = 12
const LABEL_COLUMN_WIDTH = 11
const SEVERITY_LABELS = { error: 'problem', warning: 'unsure' }

type Row = [label: string, text: string]

function formatRoom({ room, footholds, problems }: RoomSummary): string {
  const errorCount = countProblems(problems, 'error')
  const suffix = errorCount > 0 ? `; ${formatCount(errorCount, 'problem')}` : ''
  return `${room.name}: footholds ${formatVerdictCounts(footholds)}${suffix}`
}

export function listVerdictRows({ simulation, report, allCoins }: CheckedLevel, options: CheckOptions): Row[] {
  const { goal } = report
  const rows: Row[] = []
  const routeText = goal && !options.goalOnly && formatRoute(goal, simulation.tickRate)
  rows.push(['goal', goal ? `${formatVerdict(goal)}${routeText ? `: ${routeText}` : ''}` : 'none in this level'])
  if (options.proofs && goal?.inputs) rows.push(['inputs', formatInputs(goal.inputs)])

  if (!options.goalOnly) {
    const { footholds, coins } = countVerdicts(report)
    rows.push(['footholds', formatVerdictCounts(footholds)])
    if (report.coins.length) rows.push(['coins', formatVerdictCounts(coins)])
    if (allCoins) rows.push(['all coins', formatAllCoins(allCoins)])
    if (options.proofs && allCoins?.inputs) rows.push(['inputs', formatInputs(allCoins.inputs)])
  }
  return rows
}

export function formatTextReport(checkedLevel: CheckedLevel, options: CheckOptions): string[] {
  const { path, levelName, simulation, report, problems, rooms = [] } = checkedLevel
  const rows = listVerdictRows(checkedLevel, options)
  if (!options.goalOnly) {
    const problemRows = problems.flatMap(({ severity, text }): typeof rows =>
      severity === 'note' ? [] : [[SEVERITY_LABELS[severity], localiseText(text, rooms)]],
    )
    rows.push(...problemRows.slice(0, MAX_PROBLEM_COUNT))
    if (problemRows.length > MAX_PROBLEM_COUNT)
      rows.push(['', `and ${problemRows.length - MAX_PROBLEM_COUNT} more; --json lists all`])
    rows.push(...summariseRooms(rooms, report, problems).map((summary): Row => ['room', formatRoom(summary)]))
  }
  const lines = rows.map(([label, text]) => `  ${label.padEnd(LABEL_COLUMN_WIDTH)}${text}\n`)
  return [`${path}${levelName ? `, ${levelName}` : ''} (${simulation.profile.id})\n${lines.join('')}`]
}
