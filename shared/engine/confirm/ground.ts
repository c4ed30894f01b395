import type { Point } from '../../level/level'
import { getMovers } from '../../mechanics/mover'
import { LEFT, RIGHT } from '../../physics/buttons'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'

const MAX_WALK_TICKS = 180
/** In cells: how far from a sampled position a player still stands on the same ground. */
const TOLERANCE = { x: 0.3, y: 0.45 }

/** The horizontal position of `player` in the profile's unit, relative to the platform that carries it, if any. */
export function getGroundX({ world, tickRate, tile }: Simulation, player: Player): number {
  if (player.carrierIndex < 0) return player.x
  return player.x - getMovers(world, tickRate).get(player.carrierIndex)!.getOffset(player).x * tile
}

/** The moving platform that a player stands on, or else the positions that it can walk to. */
export class Ground {
  private readonly carrierIndex: number
  private readonly points: Point[] = []

  constructor(
    private readonly simulation: Simulation,
    standingPlayer: Player,
    maxWalkTicks = MAX_WALK_TICKS,
  ) {
    this.carrierIndex = standingPlayer.carrierIndex
    if (this.carrierIndex >= 0) return
    for (const button of [LEFT, RIGHT]) {
      const player = standingPlayer.clone()
      player.vx = 0
      for (let tick = 0; tick < maxWalkTicks && player.grounded && player.outcome === 'playing'; tick++) {
        this.points.push({ x: player.x, y: player.y })
        simulation.step(player, button)
      }
    }
  }

  supports(player: Player): boolean {
    if (!player.grounded) return false
    if (this.carrierIndex >= 0) return player.carrierIndex === this.carrierIndex
    const { tile } = this.simulation
    return this.points.some(
      ({ x, y }) => Math.abs(x - player.x) <= TOLERANCE.x * tile && Math.abs(y - player.y) <= TOLERANCE.y * tile,
    )
  }
}
