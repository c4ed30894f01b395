import { SOLID } from '../level/cells'
import { createLevel } from '../level/level'
import { MECHANICS } from '../mechanics'
import type { Player } from '../physics/player'
import type { Profile } from '../physics/profile'
import { Simulation } from '../physics/simulation'
import { World } from '../physics/world'

/** Valid parameters can make a jump or a run-up arbitrarily long, so every measurement stops after this many ticks. */
export const MAX_MEASUREMENT_TICKS = 12_000

/** A speed that is constant for this many ticks is final. An accumulator can take up to 60 between two increments. */
const MAX_PLATEAU_TICKS = 61

export interface MeasurementConditions {
  /** Overrides the profile's tick rate. */
  fps?: number
  /** The level's cell size in pixels. It overrides the tile size of a profile in pixels. */
  cellSize?: number | null
}

/** An infinite floor whose surface is at y = 0. */
class FlatWorld extends World {
  hasFloor = true

  override getFlags(_x: number, y: number): number {
    return this.hasFloor && y >= 0 ? SOLID : 0
  }

  override getFlagsInRect(_firstColumn: number, _lastColumn: number, _firstRow: number, lastRow: number): number {
    return this.getFlags(0, lastRow)
  }
}

/** A `Simulation` on an infinite floor without obstacles. */
export class FlatGround extends Simulation {
  declare readonly world: FlatWorld
  override readonly fatalDepth = Infinity

  constructor(profile: Profile, { fps, cellSize = null }: MeasurementConditions = {}) {
    super(new FlatWorld(createLevel(1, 1, { cellSize }), MECHANICS), profile, { fps })
  }

  /** Returns a player at rest, with its left edge at x = 0. */
  createStandingPlayer(): Player {
    const player = this.spawn({ x: 0, y: -1 })
    player.x = 0
    return player
  }

  /** The height of the feet above the floor, in the profile's unit. */
  getFeetHeight(player: Player): number {
    return 0 - (player.y + player.height)
  }

  /** Runs `action` with the floor removed. */
  runWithoutFloor<Result>(action: () => Result): Result {
    this.world.hasFloor = false
    try {
      return action()
    } finally {
      this.world.hasFloor = true
    }
  }

  /** Holds `buttons` until the speed is constant. Returns `vx` after each tick, up to the last change. */
  runToSteadySpeed(player: Player, buttons: number): number[] {
    const speeds: number[] = []
    let lastChangeTick = 0
    // Under very low gravity `grounded` alternates, and a following jump needs it to be true.
    while (
      speeds.length < MAX_MEASUREMENT_TICKS &&
      (speeds.length - lastChangeTick < MAX_PLATEAU_TICKS || !player.grounded)
    ) {
      const { vx } = player
      this.step(player, buttons)
      speeds.push(player.vx)
      if (player.vx !== vx) lastChangeTick = speeds.length
    }
    return speeds.slice(0, lastChangeTick)
  }

  /** Returns a player at the top speed for `buttons`, with its left edge at x = 0. */
  createRunningPlayer(buttons: number): Player {
    const player = this.createStandingPlayer()
    if (buttons) this.runToSteadySpeed(player, buttons)
    player.x = 0
    return player
  }
}
