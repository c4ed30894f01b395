import { JUMP, RUN, getDirectionButton } from '../../physics/buttons'
import type { Player } from '../../physics/player'
import type { AnalysisContext } from '../search/analysis-context'
import { isInModelledPlay, getWalkInputs } from '../search/walking'
import { getGroundY } from './ground'
import { getJumpControls } from './jump-controls'
import type { Landing } from './landing'

const MAX_CLIMB_SECONDS = 10
/** The run toward the first wall ends at most this many tiles beyond the landing. */
const MAX_OVERSHOOT_TILES = 6
/** Take-offs are sampled from the last second of that run. */
const TAKE_OFF_SAMPLE_COUNT = 6
/** In seconds: how long the player slides before each wall jump, and when after it the player steers to the opposite wall. */
const TIMINGS = [
  { slide: 0.15, turnDelay: 0.15 },
  { slide: 0.06, turnDelay: 0.1 },
  { slide: 0, turnDelay: 0.05 },
  { slide: 0.1, turnDelay: Infinity },
  { slide: 0, turnDelay: Infinity },
]

interface WallClimb {
  /** Inputs on the ground, before the first jump. */
  runInputs: number[]
  direction: number
  slideTicks: number
  /** Infinity returns to the same wall. */
  turnDelayTicks: number
}

/** Jumps from each wall `slideTicks` after the player stops rising beside it. Returns null if that misses the landing. */
function simulateClimb(
  context: AnalysisContext,
  startState: Player,
  landing: Landing,
  climb: WallClimb,
): number[] | null {
  const { simulation, estimator, bound } = context
  const { bounds } = landing
  const { maxHoldTicks } = getJumpControls(context)
  const wallReach = bound.trajectories.envelope.wall?.reach ?? 0
  const player = startState.clone()
  const inputs = climb.runInputs.slice()
  for (const buttons of inputs) simulation.step(player, buttons)

  const maxTicks = inputs.length + MAX_CLIMB_SECONDS * simulation.tickRate
  let { direction } = climb
  let releaseTick = inputs.length + maxHoldTicks
  let turnTick = Infinity
  let previousJumpY = Infinity
  let ticksAtWall = 0
  let hasClearedLanding = false
  do {
    const tick = inputs.length
    if (tick >= turnTick) {
      direction = -direction
      turnTick = Infinity
    }
    hasClearedLanding ||= (player.y + player.height) / simulation.tile < getGroundY(bounds, player.x / simulation.tile)
    const isFallingAtWall =
      !player.grounded && player.vy >= 0 && simulation.collider.isNearWall(player, direction, wallReach)
    ticksAtWall = isFallingAtWall && !hasClearedLanding ? ticksAtWall + 1 : 0
    if (ticksAtWall > 0 && player.heldButtons & JUMP) releaseTick = tick
    else if (ticksAtWall > climb.slideTicks) {
      if (player.y >= previousJumpY) break
      previousJumpY = player.y
      releaseTick = tick + maxHoldTicks
      turnTick = tick + climb.turnDelayTicks
    }
    const steering = hasClearedLanding
      ? estimator.getSteeringButton(player, (bounds.x0 + bounds.x1) / 2)
      : getDirectionButton(direction)
    const buttons = steering | (simulation.traits.buttons & RUN) | (tick < releaseTick ? JUMP : 0)
    inputs.push(buttons)
    simulation.step(player, buttons)
  } while (isInModelledPlay(simulation, player) && !player.grounded && inputs.length < maxTicks)

  context.routeWork += inputs.length
  return landing.isReached(player) && !simulation.collider.touchesUnmodelled(player) ? inputs : null
}

/** Scripted sequences of wall jumps that reach `landing`: at most one for each direction and timing. */
export function findWallClimbs(context: AnalysisContext, startState: Player, landing: Landing): number[][] {
  const { simulation, bound } = context
  const { tickRate, tile } = simulation
  if (!bound.trajectories.envelope.wall || !startState.grounded) return []

  const climbs: number[][] = []
  const stride = Math.ceil(tickRate / TAKE_OFF_SAMPLE_COUNT)
  for (const direction of [1, -1]) {
    const endX = direction > 0 ? landing.bounds.x1 + MAX_OVERSHOOT_TILES : landing.bounds.x0 - MAX_OVERSHOOT_TILES
    if ((endX * tile - startState.x) * direction <= 0) continue
    const fullRun = getWalkInputs(simulation, startState, endX * tile)
    for (const { slide, turnDelay } of TIMINGS) {
      const slideTicks = Math.ceil(slide * tickRate)
      const turnDelayTicks = Math.ceil(turnDelay * tickRate)
      for (let runTicks = fullRun.length; runTicks >= Math.max(0, fullRun.length - tickRate); runTicks -= stride) {
        const runInputs = fullRun.slice(0, runTicks)
        const inputs = simulateClimb(context, startState, landing, { runInputs, direction, slideTicks, turnDelayTicks })
        if (!inputs) continue
        climbs.push(inputs)
        break
      }
    }
  }
  return climbs
}
