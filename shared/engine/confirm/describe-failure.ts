import { formatCell } from '../../analysis/diagnosis/format'
import type { Point } from '../../level/level'
import { formatCount } from '../../text-format'
import type { CoinConfirmation, FailureReason, ProofFailure, RouteConfirmation } from './confirmation'

export const TOUCH_ONLY_TEXT = 'the player touches the goal, but Foothold found no script that ends the level there'

/** The cell that contains the feet. */
export const getFeetCell = ({ x, y }: Point): Point => ({ x: Math.floor(x), y: Math.ceil(y - 1 / 16) - 1 })

const formatFeetCell = (feet: Point): string => formatCell(getFeetCell(feet))

/** Whether something that proofs leave out, such as an enemy, ended the attempt. That refutes no jump. */
export const isInterference = ({ reason }: Pick<ProofFailure, 'reason'>): boolean =>
  reason === 'killed' || reason === 'blocked'

/** Says what happened in Godot, as a clause. */
export function describeFailure({ reason, divergence, nodePath, condition, attemptCount }: ProofFailure): string {
  const cell = formatFeetCell(divergence)
  const cause = nodePath
    ? `"${nodePath}", which Foothold does not model,`
    : 'something that Foothold does not model, such as an enemy,'
  const requirement = condition ? `the goal depends on "${condition}"` : "check what the goal's script requires"
  const clauses = {
    missed: `the game's player leaves Foothold's path at ${cell}`,
    killed: `${cause} kills the player at ${cell}`,
    blocked: `${cause} blocks or pushes the player at ${cell}`,
    untouched: `the game does not detect the player's touch at ${cell}`,
    closed: `the player reaches the goal at ${cell}, but the level does not end; ${requirement}`,
    start: `the game starts the player at ${cell}, not at the level's start; record the level to take its start from the game`,
  }
  return `${clauses[reason]} (${formatCount(attemptCount, 'attempt')})`
}

/** Names the jump that failed, if one did, and says what happened. */
export function describeRouteFailure({ jumps }: RouteConfirmation, failure: ProofFailure): string {
  const index = jumps.findIndex(({ status }) => status === 'failed')
  const jumpName = index < 0 ? '' : `jump ${index + 1}, from ${formatFeetCell(jumps[index].takeOff)}, fails: `
  return jumpName + describeFailure(failure) + (isInterference(failure) ? '; this refutes no jump' : '')
}

const FAILURE_SUMMARIES: Record<FailureReason, string> = {
  missed: 'route fails',
  killed: 'player killed',
  blocked: 'player blocked',
  untouched: 'no contact',
  closed: 'goal closed',
  start: 'start differs',
}

/** A few words, for the toolbar. */
export function summariseRouteFailure({ jumps }: RouteConfirmation, { reason }: ProofFailure): string {
  const index = jumps.findIndex(({ status }) => status === 'failed')
  return index < 0 ? FAILURE_SUMMARIES[reason] : `jump ${index + 1} fails`
}

export const describeCoinFailures = (coins: readonly CoinConfirmation[]): string[] =>
  coins.flatMap(({ x, y, failure }) =>
    failure ? `The coin at ${x}, ${y} is not confirmed: ${describeFailure(failure)}` : [],
  )
