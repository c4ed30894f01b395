import { FLOOR, SOLID } from '../../level/cells'
import { DASH, DOWN, JUMP, LEFT, RIGHT, RUN, UP } from '../../physics/buttons'
import { listActiveMechanics } from '../../mechanics'
import type { SearchHints } from '../../mechanics/mechanic'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { Envelope } from '../../physics/envelope'

const STEERING_BUTTONS = [RIGHT, LEFT, 0]
const ALL_DASH_DIRECTIONS = [UP | RIGHT, UP | LEFT, UP, RIGHT, LEFT, DOWN | RIGHT, DOWN | LEFT]
const HORIZONTAL_DASH_DIRECTIONS = [RIGHT, LEFT]
const MAX_ACTION_COUNT = 32
/** In tiles per tick. In a faster fall, holding jump is not offered as an action. */
const MAX_JUMP_HOLD_FALL_SPEED = 0.1

/** Generates the candidate button masks for a state, without allocating. */
export class ActionGenerator {
  /** The first `actionCount` elements are the result of the last `generateActions` call. */
  readonly buttonMasks = new Uint8Array(MAX_ACTION_COUNT)
  actionCount = 0
  /** Buttons that an action holds only on its first tick. */
  readonly firstTickButtons: number
  /** `RUN`, or 0 if the profile has no run button. */
  private readonly runButton: number
  private readonly buttonHints: NonNullable<SearchHints['getButtons']>[]

  constructor(
    private readonly simulation: Simulation,
    private readonly envelope: Envelope,
  ) {
    const { traits } = simulation
    this.firstTickButtons = DASH | (traits.hasVariableJump ? 0 : JUMP)
    this.buttonHints = listActiveMechanics(simulation.world).flatMap(({ search }) => search?.getButtons ?? [])
    this.runButton = traits.buttons & RUN
  }

  /** Overwrites `buttonMasks` and `actionCount` with the actions for `player`. */
  generateActions(player: Player): void {
    const { simulation } = this
    const { collider, traits } = simulation
    const isJumpHeld = (player.heldButtons & JUMP) !== 0
    const isAirborne = !player.grounded && !simulation.isSupported(player)
    this.actionCount = 0

    if (isJumpHeld && isAirborne && this.canExtendJump(player)) this.addSteeredActions(JUMP)
    this.addSteeredActions(0)
    if (!isJumpHeld && (!isAirborne || this.canJumpInAir(player))) this.addSteeredActions(JUMP)

    if (player.dashesLeft > 0 && !(player.heldButtons & DASH)) {
      const directions = traits.buttons & UP ? ALL_DASH_DIRECTIONS : HORIZONTAL_DASH_DIRECTIONS
      // Jump stays held during a dash, to keep the reduced gravity at the following apex.
      for (const direction of directions) this.addAction(direction | DASH | (player.heldButtons & JUMP))
    }
    for (const getButtons of this.buttonHints)
      for (const buttons of getButtons(player, simulation)) this.addAction(buttons)

    const canDropThrough = traits.canDropThrough && !isJumpHeld && player.grounded
    if (canDropThrough && collider.getFloorFlags(player) & FLOOR & ~SOLID) this.addAction(DOWN | JUMP)
  }

  /** Whether a wall on either side is within the profile's wall-jump reach. */
  isNearWall(player: Player): boolean {
    const { wall } = this.envelope
    const { collider } = this.simulation
    return wall !== null && (collider.isNearWall(player, 1, wall.reach) || collider.isNearWall(player, -1, wall.reach))
  }

  private addAction(buttons: number): void {
    this.buttonMasks[this.actionCount++] = buttons
  }

  /** Adds `buttons` with right, with left and with no direction. */
  private addSteeredActions(buttons: number): void {
    for (const direction of STEERING_BUTTONS) this.addAction(direction | buttons | this.runButton)
  }

  private canExtendJump(player: Player): boolean {
    const { traits, tile } = this.simulation
    return traits.hasVariableJump && player.vy < traits.vyPerStep * tile * MAX_JUMP_HOLD_FALL_SPEED
  }

  private canJumpInAir(player: Player): boolean {
    return player.coyoteTicks > 0 || player.airMoves > player.dashesLeft || this.isNearWall(player)
  }
}
