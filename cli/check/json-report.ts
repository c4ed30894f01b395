import { listLedges } from '@shared/analysis/diagnosis/ledges'
import { convertTicksToMs } from '@shared/analysis/diagnosis/format'
import { findProblemRoom, localiseText, summariseRooms } from '@shared/analysis/diagnosis/room-summaries'
import type { Target } from '@shared/analysis/report/report'
import { formatInputs } from '@shared/physics/buttons'
import type { CheckedLevel } from './check-result'
import type { CheckOptions } from './job'

const MAX_CHUNK_LENGTH = 1 << 20

/** Serialises `object` as JSON without the enclosing braces. */
const serialiseFields = (object: object) => JSON.stringify(object).slice(1, -1)

function createGoalEntry(
  { report: { goal }, simulation }: CheckedLevel,
  { proofs, goalOnly }: CheckOptions,
): object | null {
  if (!goal) return null
  const { status, reason, condition, withinMargin, tightestWindowTicks = null, jumps, waits } = goal
  const inputs = (proofs || goalOnly) && goal.inputs ? formatInputs(goal.inputs) : undefined
  if (goalOnly) return { status, reason, condition, inputs }
  const tightestWindowMs = tightestWindowTicks && convertTicksToMs(tightestWindowTicks, simulation.tickRate)
  return {
    status,
    reason,
    condition,
    withinMargin,
    inputs,
    tightestWindowTicks,
    tightestWindowMs,
    jumps: proofs ? jumps : undefined,
    waits: proofs && waits?.length ? waits : undefined,
  }
}

/** Formats one entry of the `levels` array, as chunks of about `MAX_CHUNK_LENGTH` characters. */
export function formatJsonReport(checkedLevel: CheckedLevel, options: CheckOptions): string[] {
  const { path, levelName, simulation, report, analysis, problems, rooms = [] } = checkedLevel
  const headerFields = serialiseFields({
    file: path,
    level: levelName,
    profile: simulation.profile.id,
    goal: createGoalEntry(checkedLevel, options),
  })
  if (options.goalOnly) return [`{${headerFields}}`]

  const formatInputsField = (target: Target) => {
    const proof = options.proofs && analysis.getProof(target)
    return proof ? `,"inputs":"${formatInputs(proof)}"` : ''
  }
  const formatIfRequested = (getInputs: () => Uint8Array | null | undefined) => {
    const inputs = options.proofs ? getInputs() : null
    return inputs ? formatInputs(inputs) : undefined
  }
  const problemEntries = problems.map((problem) => {
    const { kind, severity, text, region, trapCell, inputs: run } = problem
    const inputs = formatIfRequested(() => run ?? (trapCell && analysis.getTrapInputs(trapCell)))
    return {
      kind,
      severity,
      text: localiseText(text, rooms),
      region,
      room: findProblemRoom(problem, rooms)?.name,
      inputs,
    }
  })
  const goals = report.goals.map(({ region, cell, exitSide, status, reason, withinMargin }) => {
    const inputs = formatIfRequested(() => analysis.getProof({ kind: 'goal', cell }))
    return { ...region, exit: exitSide, status, reason, withinMargin, inputs }
  })
  const allCoins = checkedLevel.allCoins && {
    ...checkedLevel.allCoins,
    inputs: formatIfRequested(() => checkedLevel.allCoins?.inputs),
  }
  const items = report.items.length > 0 ? report.items : undefined
  const roomEntries =
    checkedLevel.rooms &&
    summariseRooms(rooms, report, problems).map(({ room, footholds, coins }) => ({
      name: room.name,
      file: room.path,
      ...room.region,
      footholds,
      coins,
    }))
  const chunks = [
    `{${headerFields},${serialiseFields({ goals, allCoins, items, rooms: roomEntries, problems: problemEntries })},"footholds":[`,
  ]
  let separator = ''
  const appendText = (text: string) => {
    if (chunks[chunks.length - 1].length > MAX_CHUNK_LENGTH) chunks.push(text)
    else chunks[chunks.length - 1] += text
  }
  const appendTarget = (
    kind: 'foothold' | 'coin',
    x: number,
    y: number,
    verdictFields: string,
    isReachable: boolean,
  ) => {
    appendText(
      `${separator}{"x":${x},"y":${y},${verdictFields}${isReachable ? formatInputsField({ kind, x, y }) : ''}}`,
    )
    separator = ','
  }

  for (const { x: left, y, width, status, reason, withinMargin, trap, noWayBack } of listLedges(report)) {
    const verdictFields = serialiseFields({ status, reason, withinMargin, trap, noWayBack: noWayBack || undefined })
    for (let x = left; x < left + width; x++) {
      const trapInputs = trap && formatIfRequested(() => analysis.getTrapInputs({ x, y }))
      appendTarget(
        'foothold',
        x,
        y,
        trapInputs ? `${verdictFields},${serialiseFields({ trapInputs })}` : verdictFields,
        status === 'reachable',
      )
    }
  }
  appendText('],"coins":[')
  separator = ''
  for (const { x, y, status, reason, withinMargin, trap } of report.coins)
    appendTarget('coin', x, y, serialiseFields({ status, reason, withinMargin, trap }), status === 'reachable')
  appendText(']}')
  return chunks
}
