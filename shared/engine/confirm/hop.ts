import type { Point } from '../../level/level'
import { getDirectionButton, JUMP } from '../../physics/buttons'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import { Ground } from './ground'

const MAX_TICKS = 1200
/** In cells: assumed until a jump ends in a landing, and not in a goal or a hazard. */
const MIN_JUMP_LENGTH = 3

/** Jumps with `buttons` held for `steeringTicks`, until a landing. Returns the inputs. */
function simulateJump(simulation: Simulation, player: Player, buttons: number, steeringTicks: number): number[] {
  const inputs: number[] = []
  do {
    inputs.push(JUMP | (inputs.length < steeringTicks ? buttons : 0))
    simulation.step(player, inputs.at(-1)!)
  } while (!player.grounded && player.outcome === 'playing' && inputs.length < MAX_TICKS)
  return inputs
}

/**
 * Returns inputs that walk towards `obstacle`, which is in cells, and jump over it onto the same ground. The take-off is
 * `fraction` of a jump's length before it. Returns no inputs if the simulation finds no such jump.
 */
export function planHop(simulation: Simulation, start: Player, obstacle: Point, fraction: number): number[] {
  const player = start.clone()
  const direction = Math.sign(obstacle.x - simulation.getFeetPosition(player).x)
  const buttons = getDirectionButton(direction)
  const walk: number[] = []
  let lastJumpLength = MIN_JUMP_LENGTH
  const getGap = (other: Player) => (obstacle.x - simulation.getFeetPosition(other).x) * direction
  while (walk.length < MAX_TICKS && getGap(player) > 0) {
    simulation.step(player, buttons)
    walk.push(buttons)
    if (!player.grounded || player.outcome !== 'playing') break
    const landing = player.clone()
    const flightTicks = simulateJump(simulation, landing, buttons, Infinity).length
    const jumpLength = landing.outcome === 'playing' ? getGap(player) - getGap(landing) : lastJumpLength
    lastJumpLength = jumpLength
    if (getGap(player) > fraction * jumpLength) continue
    const ground = new Ground(simulation, player)
    for (let steeringTicks = flightTicks; steeringTicks > 0; steeringTicks -= 3) {
      const flight = simulateJump(simulation, landing.copyFrom(player), buttons, steeringTicks)
      const isPast = landing.outcome === 'playing' && ground.supports(landing) && getGap(landing) < 0
      if (isPast || landing.outcome === 'won') return [...walk, ...flight]
    }
  }
  return []
}
