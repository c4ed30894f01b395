import { listActiveMechanics } from '../../mechanics'
import { clamp } from '../../numbers'
import type { Mover } from '../../mechanics/mover'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { BoundNode, Locator } from '../../state-space/bound-node'
import type { PositionBounds } from '../../state-space/position-bounds'
import { getSurfaceCentre } from '../report/surface-table'
import type { AnalysisContext } from '../search/analysis-context'
import { brakeToRest } from '../search/walking'
import { isNearShape, isStandingWithin, placeOnGround, traceGround, type Ground } from './ground'
import { getMover, getRideBounds } from './rides'
import { hasItemsOf } from './route-legs'

/** In tiles. */
const HEIGHT_TOLERANCE = 0.01
/** Longer than any run-up. */
const MAX_TRACED_TILES = 48

/** The end condition of a hop. A win satisfies every landing. */
export interface Landing {
  bounds: Ground
  /** The platform to land on, if it moves. `bounds` then covers its whole path. */
  mover?: Mover
  /** It may be reached after other landings, as a win is. */
  isGoal: boolean
  /** The discrete state that the player must be in, if any. */
  requiredStateId?: number
  isReached(player: Player): boolean
  /** The player is falling below `bounds`, and only another press could lead back up. */
  isMissed(player: Player): boolean
  /** For a landing whose `bounds` are an item's: the player has touched it, and now only has to land. */
  hasPassedAim?(player: Player): boolean
}

/**
 * The ground that `span` is part of, since the bound splits long floors and slopes. `player` supplies the body, and
 * which shapes are present.
 */
export function getPlatformBounds({ bound, simulation }: AnalysisContext, span: BoundNode, player: Player): Ground {
  const bounds = { x0: span.x0, x1: span.x1, y0: span.y0, y1: span.y1 }
  if (span.kind !== 'span') return bounds
  if (isNearShape(simulation, span)) {
    // A closed door may divide a level span, so that is traced from near the player.
    const inset = Math.min(1, (span.x1 - span.x0) / 2)
    const nearestPoint = { x: clamp(player.x / simulation.tile, span.x0 + inset, span.x1 - inset), y: span.y0 }
    const { x, y } = span.surface ? getSurfaceCentre(span.surface) : nearestPoint
    const standing = player.clone()
    if (!placeOnGround(simulation, standing, { ...bounds, y0: y, y1: y }, x)) return bounds
    return traceGround(simulation, standing, MAX_TRACED_TILES * simulation.world.cellsPerTile)
  }
  bound.nodes.forEachSpan(span, span.stateId, (adjacent) => {
    bounds.x0 = Math.min(bounds.x0, adjacent.x0)
    bounds.x1 = Math.max(bounds.x1, adjacent.x1)
  })
  return bounds
}

/** A landing within `bounds`, in any discrete state. */
export function createPlatformLanding(simulation: Simulation, bounds: Ground): Landing {
  const canBeLifted = listActiveMechanics(simulation.world).some(({ search }) => search?.liftsPlayer)
  const maxFeetY = canBeLifted ? Infinity : (bounds.y1 + HEIGHT_TOLERANCE) * simulation.tile
  return {
    bounds,
    isGoal: false,
    isReached: (player) =>
      player.outcome === 'won' || (player.carrierIndex < 0 && isStandingWithin(simulation, player, bounds)),
    isMissed: (player) => player.vy > 0 && player.y + player.height > maxFeetY,
  }
}

/** A landing on the moving floor `mover`, at any time. */
export function createRideLanding(simulation: Simulation, mover: Mover): Landing {
  const locate: Locator = (player, ticksAhead) => getRideBounds(simulation, mover, mover.getOffset(player, ticksAhead))
  const bounds = { ...getRideBounds(simulation, mover), locate }
  return {
    ...createPlatformLanding(simulation, bounds),
    mover,
    isReached: ({ outcome, grounded, carrierIndex }) =>
      outcome === 'won' || (outcome === 'playing' && grounded && carrierIndex === mover.shapeIndex),
  }
}

/** `landing`, except that on a moving platform the player must be able to stop, so as to wait for the next departure. */
export function requireStop({ simulation, estimator }: AnalysisContext, landing: Landing): Landing {
  if (!landing.mover) return landing
  const canStop = (player: Player) =>
    player.outcome === 'won' || brakeToRest(simulation, estimator, player.clone()) !== null
  return { ...landing, isReached: (player) => landing.isReached(player) && canStop(player) }
}

/** A landing on the ground under `endState` with its items, of which the last is touched at `aim`. */
export function createLegLanding(context: AnalysisContext, aim: PositionBounds, endState: Player): Landing {
  const { simulation, bound } = context
  const node = bound.getNodeAt(endState)
  const floor = createNodeLanding(context, node, getPlatformBounds(context, node, endState))
  const hasPassedAim = (player: Player) => hasItemsOf(simulation.world, player, endState)
  return {
    bounds: aim,
    isGoal: true,
    isReached: (player) => player.outcome === 'won' || (floor.isReached(player) && hasPassedAim(player)),
    isMissed: () => false,
    hasPassedAim,
  }
}

/** A landing on a node of the bound: a win for a goal, or else within `bounds` in the node's discrete state. */
export function createNodeLanding(context: AnalysisContext, target: BoundNode, bounds: Ground): Landing {
  const { simulation, bound } = context
  const hasWon = (player: Player) => player.outcome === 'won'
  if (target.kind === 'goal') return { bounds, isGoal: true, isReached: hasWon, isMissed: () => false }
  const mover = target.isPlatform && getMover(simulation, target.variant)
  const landing = mover ? createRideLanding(simulation, mover) : createPlatformLanding(simulation, bounds)
  return {
    ...landing,
    requiredStateId: target.stateId,
    isReached: (player) =>
      hasWon(player) || (landing.isReached(player) && bound.states.getStateId(player) === target.stateId),
  }
}
