import { SOLID } from '../../level/cells'
import type { Point, Region } from '../../level/level'
import type { Player } from '../../physics/player'
import type { Box, PlayerSample } from '../game-session'
import type { GameLevel } from './confirmation'

/** In cells: how far a position is adjusted to rest on a floor, to touch a wall, or to leave a solid. */
const MAX_ADJUSTMENT = 1 / 4
const OVERLAP_OFFSETS = [1 / 16, 1 / 4, 1].flatMap((factor) =>
  [
    [0, -1],
    [-1, 0],
    [1, 0],
    [0, 1],
  ].map(([x, y]) => ({ x: x * factor * MAX_ADJUSTMENT, y: y * factor * MAX_ADJUSTMENT })),
)
/** In pixels: a larger difference between the simulated and the real displacement replaces the simulated velocity. */
const DISPLACEMENT_TOLERANCE = 0.05

export function convertToCells({ lattice }: GameLevel, { x, y, width, height }: Box): Region {
  const { cellSize } = lattice
  return {
    x: (x - lattice.x) / cellSize,
    y: (y - lattice.y) / cellSize,
    width: width / cellSize,
    height: height / cellSize,
  }
}

export const getFeet = ({ x, y, width, height }: Region): Point => ({ x: x + width / 2, y: y + height })

/**
 * A simulated player that follows the game's. Its position and velocity come from the engine. What the engine does not
 * report, such as air jumps, timers and items, comes from simulating the same inputs.
 */
export class PlayerMirror {
  readonly player: Player
  /** The position of the game's player, in cells. */
  feet: Point

  constructor(
    private readonly level: GameLevel,
    sample: PlayerSample,
    elapsedTickCount: number,
  ) {
    this.player = level.simulation.spawn()
    this.player.tick = elapsedTickCount
    this.feet = getFeet(convertToCells(level, sample.box))
    this.copyPosition(sample)
  }

  /** Takes the result of a tick of the game. Returns the distance in cells from where the simulation went. */
  advance(buttons: number, sample: PlayerSample): number {
    const { player } = this
    const { simulation, lattice } = this.level
    const simulatedBefore = simulation.getFeetPosition(player)
    const actualBefore = this.feet
    simulation.step(player, buttons)
    player.outcome = 'playing'
    const simulated = simulation.getFeetPosition(player)
    this.feet = getFeet(convertToCells(this.level, sample.box))

    const getError = (axis: 'x' | 'y') =>
      Math.abs(simulated[axis] - simulatedBefore[axis] - (this.feet[axis] - actualBefore[axis])) * lattice.cellSize
    const { vxPerStep, vyPerStep } = simulation.getVariant(player).traits
    const stepPerVelocity = simulation.tile / lattice.cellSize / simulation.tickRate
    if (getError('x') > DISPLACEMENT_TOLERANCE) player.vx = sample.velocity.x * stepPerVelocity * vxPerStep
    if (getError('y') > DISPLACEMENT_TOLERANCE || player.grounded !== sample.isOnFloor)
      player.vy = sample.velocity.y * stepPerVelocity * vyPerStep
    this.copyPosition(sample)
    return Math.hypot(simulated.x - this.feet.x, simulated.y - this.feet.y)
  }

  private copyPosition({ isOnFloor, isOnWall }: PlayerSample): void {
    const { player, feet } = this
    const simulation = this.level.simulation.getVariant(player)
    const { collider, tile } = simulation
    player.x = feet.x * tile - simulation.traits.width / 2
    player.y = feet.y * tile - player.height
    this.resolveOverlap()
    // The engine keeps a margin between the body and what it touches, and the simulation needs contact.
    const reach = MAX_ADJUSTMENT * tile
    const { x, y } = player
    if (isOnWall)
      for (const direction of [-1, 1]) {
        if (collider.moveX(player, (direction * reach) / 4)) break
        Object.assign(player, { x, y })
      }
    if (isOnFloor) {
      collider.moveY(player, -reach)
      if (!collider.moveY(player, 2 * reach)) player.y = y
      player.vy = Math.min(player.vy, 0)
    }
    player.grounded = isOnFloor
    simulation.finishPlacement(player)
  }

  private resolveOverlap(): void {
    const { player } = this
    const { collider, tile } = this.level.simulation.getVariant(player)
    const isClear = ({ x, y }: Point) =>
      !(collider.getBoxFlags(player.x + x * tile, player.y + y * tile, player.height, player) & SOLID)
    const offset = [{ x: 0, y: 0 }, ...OVERLAP_OFFSETS].find(isClear)
    if (!offset) return
    player.x += offset.x * tile
    player.y += offset.y * tile
  }
}
