import { getDirectionButton, RUN } from '../../physics/buttons'
import type { Player } from '../../physics/player'
import type { PositionBounds } from '../../state-space/position-bounds'
import type { AnalysisContext } from '../search/analysis-context'
import { brakeToRest, getWalkInputs } from '../search/walking'
import { getMover, getRideBounds } from './rides'

/**
 * `constant` holds one direction. `brake` stops over the landing. `around` stays beside the landing until the feet are
 * above it. `wait` jumps from rest and steers later.
 */
export type SteeringStyle = 'constant' | 'brake' | 'around' | 'wait'

/** How the player gets to the take-off. */
export interface Approach {
  /** The position of the box's left edge, in tiles, to which the player first backs up. */
  backUpX: number | null
  direction: number
  /** RUN or 0. */
  runButton: number
  /** Tried only while the best window is tight. */
  isFallback: boolean
}

/** A scripted attempt at a hop. The press tick and the hold length are searched separately. */
export interface Manoeuvre extends Approach {
  style: SteeringStyle
}

/** In tiles: distances from the platform's end at which backing up stops. The second is a fallback. */
const BACK_UP_MARGINS = [0.4, 0.05]
const MIN_BACK_UP_TILES = 0.2
const MAX_RIDE_WALK_SECONDS = 3
const RUN_UP_PADDING_TILES = 0.5

export const areSideBySide = (a: PositionBounds, b: PositionBounds): boolean => a.x0 > b.x1 || a.x1 < b.x0

/** The tiles that a full run-up and a full jump from `platform` to the height of `target` cover. */
function estimateApproachLength(
  { estimator }: AnalysisContext,
  platform: PositionBounds,
  target: PositionBounds,
): number {
  const runUpTiles = estimator.topSpeed ** 2 / (2 * estimator.groundAcceleration) + RUN_UP_PADDING_TILES
  return estimator.jumpTable.getTickAtDepth(target.y1 - platform.y0) * estimator.topSpeed + runUpTiles
}

/** Inputs that run a distant player along `platform` to where the approach begins, so that no attempt repeats them. */
export function createLeadIn(
  context: AnalysisContext,
  startState: Player,
  platform: PositionBounds,
  target: PositionBounds,
): number[] {
  const { simulation } = context
  const direction = startState.x / simulation.tile < target.x0 ? 1 : -1
  const edgeX = direction > 0 ? Math.min(target.x0, platform.x1) : Math.max(target.x1, platform.x0)
  const endX = (edgeX - direction * estimateApproachLength(context, platform, target)) * simulation.tile
  if (!startState.grounded || (endX - startState.x) * direction <= simulation.tile) return []

  const inputs = getWalkInputs(simulation, startState, endX)
  const player = startState.clone()
  for (const buttons of inputs) simulation.step(player, buttons)
  const hasArrived = player.outcome === 'playing' && (endX - player.x) * direction <= 0
  return hasArrived ? inputs : []
}

/** Inputs that walk a rider to the end of the platform that is further from `target`. Empty if that fails. */
export function createRideLeadIn(
  { simulation, estimator }: AnalysisContext,
  startState: Player,
  target: PositionBounds,
): number[] {
  const carrier = getMover(simulation, startState.carrierIndex)!
  const swept = getRideBounds(simulation, carrier)
  const direction = Math.sign(target.x0 + target.x1 - swept.x0 - swept.x1) || 1
  const backward = getDirectionButton(-direction)
  const player = startState.clone()
  const getRearX = () => {
    const { x0, x1 } = getRideBounds(simulation, carrier, carrier.getOffset(player))
    return direction > 0 ? x0 + BACK_UP_MARGINS[0] : x1 - BACK_UP_MARGINS[0]
  }
  const inputs = brakeToRest(simulation, estimator, player)
  if (!inputs) return []
  while (estimator.getSteeringButton(player, getRearX()) === backward) {
    simulation.step(player, backward)
    inputs.push(backward)
    const isRiding = player.carrierIndex === carrier.shapeIndex && player.outcome === 'playing'
    if (!isRiding || inputs.length > MAX_RIDE_WALK_SECONDS * simulation.tickRate) return []
  }
  return inputs
}

/** The approaches from `platform` to `target`, the most likely first. */
export function listApproaches(
  context: AnalysisContext,
  startState: Player,
  platform: PositionBounds,
  target: PositionBounds,
): Approach[] {
  const { tile, traits } = context.simulation
  const startX = startState.x / tile
  const forward = startX < (target.x0 + target.x1) / 2 ? 1 : -1
  const directions = areSideBySide(platform, target) ? [forward] : [forward, -forward]
  const runButtons = traits.buttons & RUN ? [RUN, 0] : [0]
  const approachLength = estimateApproachLength(context, platform, target)

  const approaches: Approach[] = []
  for (const runButton of runButtons)
    for (const direction of directions) {
      approaches.push({ backUpX: null, direction, runButton, isFallback: false })
      const idealX = (direction > 0 ? target.x0 : target.x1) - direction * approachLength
      const positions = BACK_UP_MARGINS.map((margin) =>
        Math.max(platform.x0 + margin, Math.min(platform.x1 - margin, idealX)),
      )
      const positionsBehind = [...new Set(positions)].filter((x) => (startX - x) * direction > MIN_BACK_UP_TILES)
      for (const [index, backUpX] of positionsBehind.entries())
        approaches.push({ backUpX, direction, runButton, isFallback: index > 0 || runButton !== runButtons[0] })
    }
  return approaches
}
