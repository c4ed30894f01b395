import { getBoundsRegion } from '../../level/geometry'
import type { Point } from '../../level/level'
import type { Player } from '../../physics/player'
import type { AnalysisContext } from '../search/analysis-context'
import { concatenateInputs } from '../search/proof-tree'
import type { ReachedNode } from '../search/reached-node-map'
import { Timing } from '../search/timing'
import { brakeToRest, isInModelledPlay, getWalkInputs } from '../search/walking'
import { ConsumableShapes } from './consumable-shapes'

/** A real state at a node, and the inputs that lead to it from the end of the node's proof. */
export interface TrapWitness {
  reached: ReachedNode
  /** Set if the proof of `reached` does not begin at the level's start: the inputs that lead to where it does. */
  precedingInputs?: readonly number[]
  waitTicks: number
  player: Player
}

/** The state at `reached` once its timers have run out, and shapes have come back. If the player cannot wait there, it is the state on arrival. */
export function createWitness({ simulation, bound }: AnalysisContext, reached: ReachedNode): TrapWitness {
  const { endState } = reached.rest ?? reached.arrival
  const player = endState.clone()
  let waitTicks = 0
  const shapes = new ConsumableShapes(simulation)
  const recoveryTicks =
    Timing.create(simulation)?.getCycles(player, getBoundsRegion(simulation.world)).recoveryTicks ?? 0
  const isChanging = () =>
    waitTicks < recoveryTicks || bound.states.hasRunningTimer(player) || shapes.hasPendingRemoval(player)
  for (; reached.rest && isChanging(); waitTicks++) {
    simulation.step(player, 0)
    if (!isInModelledPlay(simulation, player) || bound.nodes.findSpanUnder(player) !== reached.node)
      return { reached, waitTicks: 0, player: endState }
  }
  return { reached, waitTicks, player }
}

/** Walks along the span until the player is at rest in `foothold`. Returns no inputs if that is not possible. */
function walkToFoothold(context: AnalysisContext, witness: TrapWitness, foothold: Point): number[] {
  const { simulation, bound, estimator } = context
  const isInFoothold = (player: Player) => {
    let isIn = false
    simulation.forEachOccupiedFoothold(player, (x) => (isIn ||= x === foothold.x))
    return isIn && bound.nodes.findSpanUnder(player) === witness.reached.node
  }
  if (isInFoothold(witness.player)) return []

  const player = witness.player.clone()
  const walk = getWalkInputs(simulation, player, (foothold.x + 0.5 - bound.nodes.bodyWidth / 2) * simulation.tile)
  for (const [tick, buttons] of walk.entries()) {
    simulation.step(player, buttons)
    const speed = estimator.getDx(player)
    const stoppingX = player.x / simulation.tile + (speed * Math.abs(speed)) / estimator.groundAcceleration
    const mayStopThere = speed > 0 ? stoppingX + bound.nodes.bodyWidth > foothold.x : stoppingX < foothold.x + 1
    if (!mayStopThere) continue
    const stopped = player.clone()
    const braking = brakeToRest(simulation, estimator, stopped)
    if (braking && isInFoothold(stopped)) return [...walk.slice(0, tick + 1), ...braking]
  }
  return []
}

/** The inputs from the start to the witness's state, continued to `foothold` if one is given. */
export function getWitnessInputs(context: AnalysisContext, witness: TrapWitness, foothold?: Point): Uint8Array {
  const { reached, waitTicks, precedingInputs = [] } = witness
  const proof = [...precedingInputs, ...concatenateInputs(reached.rest ?? reached.arrival)]
  const walk = foothold ? walkToFoothold(context, witness, foothold) : []
  const inputs = new Uint8Array(proof.length + waitTicks + walk.length)
  inputs.set(proof)
  inputs.set(walk, proof.length + waitTicks)
  return inputs
}
