import type { Point } from '../../level/level'
import { getShapeBounds, type Shape } from '../../level/shapes'
import { convertCellsToTiles, type GridScale } from '../../level/tile-units'
import { formatCount } from '../../text-format'
import type { GoalVerdict, Trap, UnknownReason, Verdict } from '../report/report'
import type { InspectedTarget } from './problem'

export const UNKNOWN_REASON_LABELS: Record<UnknownReason, string> = {
  pending: 'still being checked',
  marginal: 'too close to call',
  budget: 'the search ran out of budget',
  unmodelled: 'near something that is not modelled',
  unrecognised: 'it may depend on an unrecognised object',
  player: 'the player is not chosen or not complete',
}

export const TRAP_LABELS: Record<Trap, string> = {
  stuck: 'the player can neither win nor die',
  doomed: 'the player can only die',
  unknown: 'no way on to the goal was found',
}

export function formatVerdict({ status, reason, condition, withinMargin }: Verdict & { condition?: string }): string {
  if (withinMargin) return `reachable only within the collision margin${condition ? ', if it is open' : ''}`
  if (condition) return `${status} if it is open`
  return status === 'unknown' && reason ? `unknown (${UNKNOWN_REASON_LABELS[reason]})` : status
}

export const formatCell = ({ x, y }: Point): string => `${x}, ${y}`

function getShapeNoun({ name, role, path, lock, switch: switchState, crumble, breakable, bounceSpeed }: Shape): string {
  if (name) return JSON.stringify(name)
  if (lock) return `the ${lock.color} door`
  if (switchState) return `the ${switchState.color} block`
  if (bounceSpeed) return 'the enemy'
  if (role === 'hazard' || role === 'hurt') return path ? 'the moving hazard' : 'the hazard'
  if (crumble) return 'the crumbling block'
  if (breakable) return 'the breakable block'
  return path || role === 'oneWay' ? 'the platform' : 'the shape'
}

/** As in "the red door at 20, 5". */
export function formatShape(shape: Shape): string {
  const { x, y } = getShapeBounds(shape)
  return `${getShapeNoun(shape)} at ${formatCell({ x: Math.floor(x), y: Math.floor(y) })}`
}

export function formatTarget(target: InspectedTarget): string {
  if (target.kind !== 'goal') return `the ${target.kind} at ${formatCell(target)}`
  return target.cell ? `the goal at ${formatCell(target.cell)}` : 'the goal'
}

/** Formats a distance given in cells to a tenth of a tile. It never rounds to zero. */
export function formatTileCount(cellCount: number, scale: GridScale): string {
  const rounded = Number(convertCellsToTiles(cellCount, scale).toFixed(1))
  return rounded === 0 ? 'under 0.1 tiles' : formatCount(rounded, 'tile')
}

export const convertTicksToMs = (ticks: number, tickRate: number): number => Math.round((1000 * ticks) / tickRate)

export const formatWindow = (ticks: number, tickRate: number): string =>
  `${formatCount(ticks, 'tick')} (${convertTicksToMs(ticks, tickRate)} ms)`

/** As in "12.4 s, 9 jumps, tightest window 5 ticks (83 ms) or more". Empty without a route. */
export function formatRoute({ inputs, jumps, tightestWindowTicks }: GoalVerdict, tickRate: number): string {
  if (!inputs) return ''
  const parts = [`${(inputs.length / tickRate).toFixed(1)} s`]
  if (jumps) parts.push(formatCount(jumps.length, 'jump'))
  if (tightestWindowTicks) parts.push(`tightest window ${formatWindow(tightestWindowTicks, tickRate)} or more`)
  else if (tightestWindowTicks === null) parts.push('no timing needed')
  return parts.join(', ')
}
