import { DASH, DOWN, getHorizontalInput, UP, getVerticalInput } from '../buttons'
import type { DisplacementBounds, SpeedRange } from '../envelope'
import type { Player } from '../player'

export interface DashSettings {
  speed: number
  /** The speed that the player keeps when the dash ends. */
  endSpeed: number
  ticks: number
  isEightWay: boolean
  tickRate: number
}

/** The limits of the dashes in some directions: each tick's move, and the velocity that they end with. */
export interface DashBound {
  steps: DisplacementBounds[]
  endSpeedX: number
  endSpeedsY: SpeedRange
}

/** A straight move at a constant speed, without gravity or steering. */
export class Dash {
  constructor(private readonly settings: DashSettings) {}

  /** The buttons that start and aim a dash, besides left and right. */
  get buttons(): number {
    return this.settings.isEightWay ? DASH | UP | DOWN : DASH
  }

  canStart(player: Player, pressed: number): boolean {
    return (pressed & DASH) !== 0 && player.dashesLeft > 0 && player.dashTicks === 0
  }

  /** With no direction in `buttons`, the dash goes the way that the player faces. */
  start(player: Player, buttons: number): void {
    const y = this.settings.isEightWay ? getVerticalInput(buttons) : 0
    const x = getHorizontalInput(buttons) || (y === 0 ? player.facing : 0)
    const length = x !== 0 && y !== 0 ? Math.SQRT1_2 : 1
    player.dashX = x * length
    player.dashY = y * length
    player.facing = x || player.facing
    player.dashTicks = this.settings.ticks
    player.dashesLeft--
    player.airMoves--
    player.coyoteTicks = player.sustainTicks = player.steeringLockTicks = 0
    player.sliding = false
  }

  /** Writes one tick of the dash to `move`. The last tick still moves at `speed`, and leaves `endSpeed` behind. */
  advance(player: Player, move: { dx: number; dy: number }): void {
    const { speed, endSpeed, tickRate } = this.settings
    move.dx = (player.dashX * speed) / tickRate
    move.dy = (player.dashY * speed) / tickRate
    player.dashTicks--
    const nextSpeed = player.dashTicks > 0 ? speed : endSpeed
    player.vx = player.dashX * nextSpeed
    player.vy = player.dashY * nextSpeed
  }

  cancel(player: Player): void {
    const { endSpeed } = this.settings
    if (player.dashTicks > 0) player.vx = Math.max(-endSpeed, Math.min(endSpeed, player.vx))
    player.dashTicks = 0
  }

  /** Every direction is within one of these bounds. */
  getBounds(): DashBound[] {
    if (!this.settings.isEightWay) return [this.createBound({ maxX: 1, minY: 0, maxY: 0 })]
    const diagonal = Math.SQRT1_2
    return [
      this.createBound({ maxX: 0, minY: -1, maxY: -1 }),
      this.createBound({ maxX: diagonal, minY: -diagonal, maxY: -diagonal }),
      this.createBound({ maxX: 1, minY: 0, maxY: 1 }),
    ]
  }

  /** Bounds the unit vectors with |x| ≤ `maxX` and `minY` ≤ y ≤ `maxY`. */
  private createBound({ maxX, minY, maxY }: Record<'maxX' | 'minY' | 'maxY', number>): DashBound {
    const { speed, endSpeed, ticks, tickRate } = this.settings
    const step = speed / tickRate
    return {
      steps: Array<DisplacementBounds>(ticks).fill({
        maxAbsDx: maxX * step,
        minDy: minY * step,
        maxDy: maxY * step,
        keepsVelocityAtCeiling: true,
      }),
      endSpeedX: maxX * endSpeed,
      endSpeedsY: { min: minY * endSpeed, max: maxY * endSpeed },
    }
  }
}
