import { formatVerdict } from '@shared/analysis/diagnosis/format'
import type { Report } from '@shared/analysis/report/report'
import type { LevelConfirmation, ProofFailure } from '@shared/engine/confirm/confirmation'
import {
  describeCoinFailures,
  describeFailure,
  describeRouteFailure,
  getFeetCell,
  TOUCH_ONLY_TEXT,
} from '@shared/engine/confirm/describe-failure'
import { isSamePoint } from '@shared/level/geometry'
import type { Point } from '@shared/level/level'
import { formatInputs } from '@shared/physics/buttons'
import type { LoadedGameLevel } from './load-game-level'

const LABEL_COLUMN_WIDTH = 11
const COORDINATE_DIGITS = 3

export interface ConfirmedLevel {
  level: LoadedGameLevel
  report: Report
  confirmation: LevelConfirmation
}

/** A level with a goal passes by its route. One without passes if it has proved coins, and all of them are confirmed. */
export function hasPassed({ report, confirmation: { route, coins } }: ConfirmedLevel): boolean {
  if (report.goal) return route?.isConfirmed === true
  return coins.length > 0 && coins.every(({ isConfirmed }) => isConfirmed)
}

function formatGoal({ level, report: { goal }, confirmation: { route } }: ConfirmedLevel): string {
  if (!goal) return 'none in this level'
  const needsRecording = goal.reason === 'unmodelled' && !level.hasCurrentRecording
  const hint = needsRecording ? '; "foothold init --run-game" records what scripts move' : ''
  if (!route) return `${formatVerdict(goal)}, so there is no route to confirm${hint}`
  if (route.failure) return `not confirmed: ${describeRouteFailure(route, route.failure)}`
  return route.hasExited ? 'confirmed in Godot' : `confirmed in Godot: ${TOUCH_ONLY_TEXT}`
}

export function formatTextReport(result: ConfirmedLevel): string {
  const { level, report, confirmation } = result
  const { route, coins } = confirmation
  const rows = [['goal', formatGoal(result)]]
  if (route?.jumps.length) {
    const confirmedCount = route.jumps.filter(({ status }) => status === 'confirmed').length
    rows.push(['jumps', `${confirmedCount} of ${route.jumps.length} confirmed`])
  }
  if (report.coins.length > 0) {
    const confirmedCount = coins.filter(({ isConfirmed }) => isConfirmed).length
    const unprovedCount = report.coins.length - coins.length
    const suffix = unprovedCount > 0 ? `; ${unprovedCount} without a proof` : ''
    rows.push(['coins', `${confirmedCount} of ${report.coins.length} confirmed${suffix}`])
  }
  for (const text of describeCoinFailures(coins)) rows.push(['', text])
  const lines = rows.map(([label, text]) => `  ${label.padEnd(LABEL_COLUMN_WIDTH)}${text}`)
  return [`${level.path} (${level.simulation.profile.id})`, ...lines].join('\n')
}

const toCoordinates = ({ x, y }: Point) => [x, y].map((value) => Number(value.toFixed(COORDINATE_DIGITS)))

function createFailureEntry(failure: ProofFailure, text: string): object {
  const { reason, nodePath, attemptCount, divergence, expectedPath, actualPath } = failure
  return {
    reason,
    text,
    ...getFeetCell(divergence),
    node: nodePath,
    attempts: attemptCount,
    expectedPath: expectedPath.map(toCoordinates),
    actualPath: actualPath.map(toCoordinates),
  }
}

export function createJsonEntry({ level, report, confirmation }: ConfirmedLevel): object {
  const { route } = confirmation
  const goal = report.goal && {
    status: report.goal.status,
    reason: report.goal.reason,
    confirmed: route?.isConfirmed ?? false,
    levelEnded: route?.hasExited,
    inputs: route?.isConfirmed ? formatInputs(route.gameInputs) : undefined,
    jumps: route?.jumps.map(({ takeOff, pressTick, status }) => ({
      ...getFeetCell(takeOff),
      pressTick,
      status,
      confirmed: status === 'confirmed',
    })),
    failure: route?.failure && createFailureEntry(route.failure, describeRouteFailure(route, route.failure)),
  }
  const coins = report.coins.map(({ x, y, status, reason }) => {
    const { isConfirmed = false, failure } = confirmation.coins.find((coin) => isSamePoint(coin, { x, y })) ?? {}
    const failureEntry = failure && createFailureEntry(failure, describeFailure(failure))
    return { x, y, status, reason, confirmed: isConfirmed, failure: failureEntry }
  })
  return { file: level.path, profile: level.simulation.profile.id, goal, coins }
}
