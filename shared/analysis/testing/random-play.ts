import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import { generateInputs } from '../../testing/long-run'
import type { Target } from '../report/report'
import type { SeededRandom } from '../../testing/seeded-random'

const TICKS_PER_ROUND = 60
const REPLACE_STATE_PROBABILITY = 0.05

/** Runs `roundCount` random rollouts, each from an archived state of an earlier one, and lists the targets reached. */
export function runRandomRollouts(
  simulation: Simulation,
  random: SeededRandom,
  roundCount: number,
  startState = simulation.spawn(),
) {
  const reachedTargets = new Map<string, Target>()
  const recordFoothold = (x: number, y: number) => reachedTargets.set(`foothold ${x},${y}`, { kind: 'foothold', x, y })
  const recordCoin = (x: number, y: number) => reachedTargets.set(`coin ${x},${y}`, { kind: 'coin', x, y })
  const states: Player[] = [startState]
  const statesByKey = new Map<number, Player>()
  let hasDied = false
  for (let round = 0; round < roundCount; round++) {
    const player = states[random.nextInteger(states.length)].clone()
    for (const buttons of generateInputs(random, TICKS_PER_ROUND)) {
      simulation.step(player, buttons)
      simulation.forEachOccupiedFoothold(player, recordFoothold)
      simulation.forEachCoin(player, recordCoin)
      if (player.outcome === 'won') reachedTargets.set('goal', { kind: 'goal' })
      hasDied ||= player.outcome === 'dead'
      if (player.outcome !== 'playing') break

      const key = getArchiveKey(simulation, player)
      const archivedState = statesByKey.get(key)
      if (!archivedState) {
        const copy = player.clone()
        states.push(copy)
        statesByKey.set(key, copy)
      } else if (random.nextFraction() < REPLACE_STATE_PROBABILITY) archivedState.copyFrom(player)
    }
  }
  return { reachedTargets: [...reachedTargets.values()], hasDied, states }
}

const KEY_ROW_STRIDE = 4096
const POWER_COUNT = 3

/** Equal for states with the same cell, items, power, groundedness and vertical direction. */
function getArchiveKey(simulation: Simulation, player: Player): number {
  const { x, y } = simulation.getFeetPosition(player)
  const cellKey = Math.round(y) * KEY_ROW_STRIDE + Math.round(x)
  const motionBits = (player.grounded ? 2 : 0) + (player.vy < 0 ? 1 : 0)
  return ((cellKey * POWER_COUNT + player.power) * 4 + motionBits) ^ player.tables.searchKey
}

/** Whether `inputs` reach `target` without touching an unmodelled cell. It uses the simulation and no analysis code. */
export function isValidProof(simulation: Simulation, inputs: Uint8Array | null | undefined, target: Target): boolean {
  if (!inputs) return false
  const player = simulation.spawn()
  let isReached = false
  const visitCell = (x: number, y: number) => {
    isReached ||= target.kind !== 'goal' && x === target.x && y === target.y
  }
  for (let tick = 0; !simulation.collider.touchesUnmodelled(player); tick++) {
    if (target.kind === 'foothold') simulation.forEachOccupiedFoothold(player, visitCell)
    else if (target.kind === 'coin') simulation.forEachCoin(player, visitCell)
    else isReached = player.outcome === 'won'
    if (isReached || tick === inputs.length) break
    simulation.step(player, inputs[tick])
  }
  return isReached
}
