import { listAirMoveSequences } from '../physics/air-moves'
import { DASH, JUMP, RIGHT, UP } from '../physics/buttons'
import { EPSILON } from '../physics/tolerances'
import type { Player } from '../physics/player'
import { LEDGE_INSET_FACTOR } from '../physics/rounded-corners'
import { MAX_MEASUREMENT_TICKS, type FlatGround } from './flat-ground'
import { JUMP_KINDS, simulateJump } from './jumps'

/** In whole tiles. A gap has equal heights on both sides, and its take-off is at the ledge's edge or in coyote time. */
export interface JumpReach {
  widestGapTiles: number
  highestLedgeTiles: number
}

interface JumpPlan {
  buttons: number
  /** The number of ticks from the ledge's edge to the jump press. */
  delayTicks: number
  /** The button mask of each air move. Each starts on falling to `heightFraction` of the maximum height so far. */
  airMoves?: { sequence: number[]; heightFraction: number }
}

const MAX_TAKE_OFF_SAMPLES = 8
/** Air moves need dozens of simulations, which is too slow for a drag if one jump is longer than this. */
const MAX_TICKS_FOR_AIR_MOVES = 600
const AIR_MOVE_HEIGHT_FRACTIONS = [1, 0.5, 0, -0.25, -0.5]

/** Returns the maximum height of the feet, and `x` after the last tick that starts at or above floor height. */
function simulatePlan(ground: FlatGround, startPlayer: Player, { buttons, delayTicks, airMoves }: JumpPlan) {
  const remainingMoves = [...(airMoves?.sequence ?? [])]
  const player = startPlayer.clone()
  const extent = { maxHeight: 0, maxDistance: 0 }
  let isFalling = false
  for (let tick = 0; tick < MAX_MEASUREMENT_TICKS; tick++) {
    const heightBefore = ground.getFeetHeight(player)
    let heldButtons = tick < delayTicks ? buttons : buttons | JUMP
    const isAirMoveDue = airMoves && isFalling && heightBefore <= airMoves.heightFraction * extent.maxHeight
    if (isAirMoveDue && remainingMoves.length > 0) {
      // A held button must be released for one tick before it can be pressed again.
      const isReady = !(player.heldButtons & remainingMoves[0] & (JUMP | DASH))
      heldButtons = isReady ? remainingMoves.shift()! : buttons
    }
    ground.step(player, heldButtons)
    const heightAfter = ground.getFeetHeight(player)
    isFalling = tick >= delayTicks && heightAfter < heightBefore
    extent.maxHeight = Math.max(extent.maxHeight, heightAfter)
    if (heightBefore >= -EPSILON * ground.tile) extent.maxDistance = player.x
    if (isFalling && heightAfter < 0 && remainingMoves.length === 0) break
  }
  return extent
}

function measurePlans(ground: FlatGround, plans: JumpPlan[]): JumpReach {
  const buttonMasks = [...new Set(plans.map((plan) => plan.buttons))]
  const playersByButtons = new Map(buttonMasks.map((buttons) => [buttons, ground.createRunningPlayer(buttons)]))
  const extents = ground.runWithoutFloor(() =>
    plans.map((plan) => simulatePlan(ground, playersByButtons.get(plan.buttons)!, plan)),
  )
  const maxHeightTiles = Math.max(...extents.map(({ maxHeight }) => maxHeight)) / ground.tile
  const maxDistanceTiles = Math.max(...extents.map(({ maxDistance }) => maxDistance)) / ground.tile
  // A rounded body is supported until a corner is at 45°, and it climbs onto a ledge from there.
  const radii = ground.corners?.radii ?? { x: 0, y: 0 }
  const supportWidthTiles = ground.traits.width / ground.tile - 2 * LEDGE_INSET_FACTOR * radii.x
  return {
    widestGapTiles: Math.max(0, Math.floor(maxDistanceTiles + supportWidthTiles - 2 * EPSILON)),
    highestLedgeTiles: Math.floor(maxHeightTiles + LEDGE_INSET_FACTOR * radii.y + EPSILON),
  }
}

/**
 * Measures the reach of a single jump, and with air jumps and dashes if the profile has any. Wall jumps are excluded.
 */
export function measureReach(ground: FlatGround): JumpReach & { withAirMoves: JumpReach | null } {
  const { coyoteTicks } = ground.motion.createEnvelope(/* hasFluid */ false)
  // The tick that leaves the ledge does not count against the coyote time.
  const maxDelayTicks = coyoteTicks ? coyoteTicks + 1 : 0
  const delays = Array.from({ length: MAX_TAKE_OFF_SAMPLES + 1 }, (_, index) =>
    Math.round((maxDelayTicks * index) / MAX_TAKE_OFF_SAMPLES),
  )
  const createPlans = (ticks: number[]): JumpPlan[] =>
    [JUMP_KINDS.standing, JUMP_KINDS.walking, JUMP_KINDS.running].flatMap(({ buttons }) =>
      [...new Set(buttons ? ticks : [0])].map((delayTicks) => ({ buttons, delayTicks })),
    )
  const singleJumpReach = measurePlans(ground, createPlans(delays))
  const sequences = listAirMoveSequences(ground.traits, [UP, RIGHT, RIGHT | UP])
  if (sequences.length === 0 || simulateJump(ground, JUMP_KINDS.running).airTicks > MAX_TICKS_FOR_AIR_MOVES)
    return { ...singleJumpReach, withAirMoves: null }

  const plans = createPlans([0, maxDelayTicks]).flatMap((plan) =>
    sequences.flatMap((moves) => {
      const sequence = moves.map((move) => (move === JUMP ? plan.buttons | JUMP : move))
      return AIR_MOVE_HEIGHT_FRACTIONS.map((heightFraction) => ({ ...plan, airMoves: { sequence, heightFraction } }))
    }),
  )
  return { ...singleJumpReach, withAirMoves: measurePlans(ground, plans) }
}
