import FlatQueue from 'flatqueue'
import { JUMP, LEFT, RIGHT } from '../../physics/buttons'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import { listApproachInputs } from './approaches'
import { Ground } from './ground'
import type { Leg } from './legs'
import { simulateLeg, type LegProgress } from './rollout'

const STEP_TICKS = 10
const MAX_FLIGHT_TICKS = 180
const MAX_EXPANDED_COUNT = 300
/** The approaches that are tried from each state. */
const APPROACH_COUNT = 4
/** A cell nearer to the take-off is worth this many ticks of delay. */
const TICKS_PER_CELL = 20

const createMove = (buttons: number, tickCount: number) => Array<number>(tickCount).fill(buttons)
/** Each is played until the player stands again, with no button after its last. */
const MOVES = [0, LEFT, RIGHT].flatMap((direction) => [
  createMove(direction, STEP_TICKS),
  ...[2 * STEP_TICKS, MAX_FLIGHT_TICKS].map((steeringTicks) => [
    ...createMove(JUMP | direction, steeringTicks),
    ...createMove(JUMP, MAX_FLIGHT_TICKS - steeringTicks),
  ]),
])

interface SearchNode {
  player: Player
  inputs: number[]
}

/** Returns the state after `move`, or null if the player dies or meets an enemy. */
function simulateMove(simulation: Simulation, start: LegProgress, node: SearchNode, move: number[]): SearchNode | null {
  const player = node.player.clone()
  const inputs = [...node.inputs]
  const playTick = (buttons: number) => {
    simulation.step(player, buttons)
    inputs.push(buttons)
    return player.outcome === 'playing' && !start.enemies?.isHit(player, start.runTick + inputs.length)
  }
  for (const buttons of move) {
    if (!playTick(buttons)) return null
    // The release allows the next press.
    if (buttons & JUMP && player.grounded) return playTick(buttons & ~JUMP) ? { player, inputs } : null
  }
  return { player, inputs }
}

/**
 * Returns inputs that wait, walk and jump on the player's present ground, up to a state from which `leg` is clear of
 * `start.enemies`. They are empty if it is clear already. Returns null if the search finds none.
 */
export function planEvasion(simulation: Simulation, leg: Leg, start: LegProgress): number[] | null {
  const { tile } = simulation
  const ground = new Ground(simulation, start.player, leg.takeOffIndex + MAX_FLIGHT_TICKS)
  const isClear = ({ player, inputs }: SearchNode) => {
    const progress = { ...start, player, runTick: start.runTick + inputs.length }
    let count = 0
    if (inputs.length === 0 && simulateLeg(simulation, leg, progress, leg.inputs)) return true
    for (const approach of listApproachInputs(simulation, leg, player, 0)) {
      if (simulateLeg(simulation, leg, progress, approach)) return true
      if (++count === APPROACH_COUNT) break
    }
    return false
  }
  const queue = new FlatQueue<SearchNode>()
  const visitedKeys = new Set<string>()
  queue.push({ player: start.player, inputs: [] }, 0)
  for (let count = 0; count < MAX_EXPANDED_COUNT && queue.length > 0; count++) {
    const node = queue.pop()!
    if (isClear(node)) return node.inputs
    for (const move of MOVES) {
      const next = simulateMove(simulation, start, node, move)
      if (!next || !ground.supports(next.player)) continue
      const key = `${Math.round((2 * next.player.x) / tile)} ${Math.round(next.inputs.length / STEP_TICKS)}`
      if (visitedKeys.has(key)) continue
      visitedKeys.add(key)
      const distance = Math.abs(leg.states[leg.takeOffIndex].x - next.player.x) / tile
      queue.push(next, next.inputs.length + TICKS_PER_CELL * distance)
    }
  }
  return null
}
