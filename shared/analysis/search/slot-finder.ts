import { SOLID } from '../../level/cells'
import { JUMP, LEFT, RIGHT, RUN } from '../../physics/buttons'
import { EPSILON } from '../../physics/tolerances'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { PositionBounds } from '../../state-space/position-bounds'

const MAX_JUMP_TICKS = 600
/** The ceiling is probed this far above the body and this far inside the target's ends, in tiles. */
const CEILING_PROBE_OFFSET = 10 * EPSILON
const CEILING_PROBE_INSET = 0.01
/** The cache key quantises `vx` to this many steps per profile unit. */
const SPEED_KEY_RESOLUTION = 1024
/** The buttons in the cache key's low bits. */
const KEY_BUTTONS = LEFT | RIGHT | JUMP | RUN

/**
 * A slot is an opening exactly as high as the body. An airborne player enters it only on a tick whose `y` equals
 * `slotY`. For profiles whose launch speed depends on `vx`, this finds the values of `vx` that produce such a tick.
 */
export class SlotFinder {
  /** Memoised results of `isJumpAligned`, by take-off `y` and then by quantised `vx` and buttons. */
  private readonly cache = new Map<number, Map<number, boolean>>()
  /** Each take-off `y` for which an aligned jump has been found. */
  private readonly alignedTakeOffYs = new Set<number>()

  /** `slotY` is the top of a body in the slot, in profile units. */
  private constructor(
    private readonly simulation: Simulation,
    private readonly slotY: number,
  ) {}

  /** Returns null unless `target` is a floor with a ceiling at the body's height over one of its ends. */
  static createForTarget(simulation: Simulation, target: PositionBounds): SlotFinder | null {
    if (target.y0 !== target.y1) return null
    const { tile, traits, collider } = simulation
    const slotY = target.y0 * tile - traits.height
    const probeY = slotY - CEILING_PROBE_OFFSET * tile
    const hasCeilingAt = (x: number) => collider.getBoxFlags(x * tile, probeY, traits.height) & SOLID
    const isSlot = hasCeilingAt(target.x0 + CEILING_PROBE_INSET) || hasCeilingAt(target.x1 - CEILING_PROBE_INSET)
    return isSlot ? new SlotFinder(simulation, slotY) : null
  }

  /** Whether `isJumpAligned` has returned true for some speed on a floor at the grounded `player`'s height. */
  hasAlignedSpeed(player: Player): boolean {
    return player.grounded && this.alignedTakeOffYs.has(player.y)
  }

  /** Whether a jump on this tick, with `buttons` held and no obstacles, has a tick at `slotY`. */
  isJumpAligned(player: Player, buttons: number): boolean {
    if (player.heldButtons & JUMP) return false
    let resultsBySpeed = this.cache.get(player.y)
    if (!resultsBySpeed) {
      resultsBySpeed = new Map()
      this.cache.set(player.y, resultsBySpeed)
    }
    const key = Math.round(player.vx * SPEED_KEY_RESOLUTION) * (KEY_BUTTONS + 1) + (buttons & KEY_BUTTONS)
    let isAligned = resultsBySpeed.get(key)
    if (isAligned === undefined) {
      isAligned = this.simulateJump(player.clone(), buttons | JUMP)
      resultsBySpeed.set(key, isAligned)
    }
    if (isAligned) this.alignedTakeOffYs.add(player.y)
    return isAligned
  }

  /** Integrates `player`'s vertical motion without collisions. Returns whether a tick ends at `slotY`. */
  private simulateJump(player: Player, buttons: number): boolean {
    const { motion, collider, tile } = this.simulation
    for (let tick = 0; tick < MAX_JUMP_TICKS; tick++) {
      const canReachSlot = tick === 0 || player.y < this.slotY || player.vy < 0
      if (!canReachSlot) break
      const pressedButtons = tick === 0 ? JUMP : 0
      motion.updateVelocity(player, buttons, pressedButtons, collider, false)
      player.grounded = false
      player.y += motion.dy
      if (Math.abs(player.y - this.slotY) < EPSILON * tile) return true
    }
    return false
  }
}
