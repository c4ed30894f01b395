import { TIMED_BUTTONS } from '../../analysis/route/presses'
import { GOAL } from '../../level/cells'
import type { Point } from '../../level/level'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { EnemyForecast } from './enemy-forecast'
import type { Leg, TargetCell } from './legs'

/** The last input is held for at most this long after a plan's end. */
const MAX_EXTRA_TICKS = 90
/** No enemy may arrive within this time where a leg ends. */
const ESCAPE_TICKS = 10

/** How much of a leg is done. */
export interface LegProgress {
  player: Player
  /** A jump or dash was pressed, and the player was in the air after it. */
  hasJumped: boolean
  remainingTargets: readonly TargetCell[]
  /** The ticks that the game has run. */
  runTick: number
  /** What the player has to avoid. */
  enemies?: EnemyForecast
}

/** An error of the model. Lengths are in cells. */
export interface Perturbation {
  startOffset?: number
  /** Added to the position on each tick in the air. */
  drift?: Point
  /** Added to the clock of moving shapes. */
  tickOffset?: number
}

export interface Rollout {
  /** The ticks until the leg is complete. */
  tickCount: number
  player: Player
}

export const isLegComplete = (leg: Leg, { player, hasJumped, remainingTargets }: LegProgress): boolean =>
  remainingTargets.length === 0 &&
  (leg.ground === null || ((hasJumped || leg.pressIndices.length === 0) && leg.ground.supports(player)))

export const isJumpStart = (buttons: number, heldButtons: number, { grounded }: Player): boolean =>
  (buttons & ~heldButtons & TIMED_BUTTONS) !== 0 && !grounded

export const getInputAt = (inputs: readonly number[], index: number): number =>
  inputs[Math.min(index, inputs.length - 1)] ?? 0

function isTouching(simulation: Simulation, player: Player, target: TargetCell): boolean {
  if (target.flag === GOAL) return player.outcome === 'won'
  let isFound = false
  simulation.forEachOverlappedCell(player, target.flag, (x, y) => (isFound ||= x === target.x && y === target.y))
  return isFound
}

/** Simulates `inputs` from `start`. Returns null unless they complete `leg`. */
export function simulateLeg(
  simulation: Simulation,
  leg: Leg,
  start: LegProgress,
  inputs: readonly number[],
  { startOffset, drift, tickOffset = 0 }: Perturbation = {},
): Rollout | null {
  const { tile } = simulation
  const player = start.player.clone()
  const progress = { ...start, player }
  const { collider } = simulation.getVariant(player)
  if (startOffset) collider.moveX(player, startOffset * tile)
  if (player.carrierIndex < 0) player.tick = Math.max(0, player.tick + tickOffset)
  const isRemaining = (target: TargetCell) => !isTouching(simulation, player, target)
  const isHit = (tick: number) => start.enemies?.isHit(player, start.runTick + tick + 1)

  for (let tick = 0; tick < inputs.length + MAX_EXTRA_TICKS; tick++) {
    if (drift && !player.grounded) {
      // A player at rest against a wall keeps its contact, which a wall jump needs.
      if (player.vx !== 0) collider.moveX(player, drift.x * tile)
      if (drift.y !== 0) collider.moveY(player, drift.y * tile)
    }
    const { heldButtons } = player
    const buttons = getInputAt(inputs, tick)
    simulation.step(player, buttons)
    if (player.outcome === 'dead' || isHit(tick)) return null
    progress.hasJumped ||= isJumpStart(buttons, heldButtons, player)
    if (!progress.remainingTargets.every(isRemaining))
      progress.remainingTargets = progress.remainingTargets.filter(isRemaining)
    if (isLegComplete(leg, progress))
      return leg.ground && isHit(tick + ESCAPE_TICKS) ? null : { tickCount: tick + 1, player }
    const hasEnded = tick >= inputs.length && player.grounded && progress.hasJumped && leg.ground !== null
    if (player.outcome === 'won' || hasEnded) return null
  }
  return null
}
