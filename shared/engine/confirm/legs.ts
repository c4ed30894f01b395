import { findPressTicks } from '../../analysis/route/presses'
import { COIN, GOAL, PICKUP, SWITCH } from '../../level/cells'
import { isSamePoint } from '../../level/geometry'
import type { Point } from '../../level/level'
import { getItemIndex } from '../../mechanics/item-index'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import { Ground } from './ground'

/** A cell that the player has to touch. `flag` is `COIN`, `GOAL`, or the flags of an item. */
export interface TargetCell extends Point {
  flag: number
}

/** A part of a proof: a walk, and then at most one flight. */
export interface Leg {
  /** The index in the proof of `inputs[0]`. */
  startTick: number
  inputs: number[]
  /** The state before each input, and the one after the last. */
  states: Player[]
  /** The index of the input that leaves the ground, or the length of `inputs` if none does. */
  takeOffIndex: number
  /** Indices into `inputs`. */
  pressIndices: number[]
  targets: TargetCell[]
  /** Where it ends. Null for the last leg, which ends on touching its targets. */
  ground: Ground | null
}

function createLeg(
  simulation: Simulation,
  proof: { inputs: number[]; states: Player[]; pressTicks: number[] },
  { startTick, endTick, targets }: { startTick: number; endTick: number; targets: TargetCell[] },
): Leg {
  const states = proof.states.slice(startTick, endTick + 1)
  const inputs = proof.inputs.slice(startTick, endTick)
  const airborneIndex = states.findIndex(({ grounded }) => !grounded)
  const pressIndices = proof.pressTicks
    .filter((tick) => tick >= startTick && tick < endTick)
    .map((tick) => tick - startTick)
  const takeOffIndex = airborneIndex < 0 ? inputs.length : Math.max(0, airborneIndex - 1)
  return {
    startTick,
    inputs,
    states,
    takeOffIndex: Math.min(takeOffIndex, ...pressIndices),
    pressIndices,
    targets,
    ground: endTick === proof.inputs.length ? null : new Ground(simulation, proof.states[endTick]),
  }
}

/** Splits a proof of the goal, or of `coin`, at each landing and at each item that it takes on the ground. */
export function splitIntoLegs(simulation: Simulation, proofInputs: Uint8Array, coin?: Point): Leg[] {
  const inputs = [...proofInputs]
  const player = simulation.spawn()
  const proof = { inputs, states: [player.clone()], pressTicks: findPressTicks(inputs) }
  const needsCoins = !coin && getItemIndex(simulation.world).maxRequiredCoins > 0
  const takenCells: Point[] = []
  const legs: Leg[] = []
  let part = { startTick: 0, targets: [] as TargetCell[] }
  const addTargets = (flag: number) =>
    simulation.forEachOverlappedCell(player, flag, (x, y) => {
      if (takenCells.some((cell) => isSamePoint(cell, { x, y }))) return
      takenCells.push({ x, y })
      part.targets.push({ x, y, flag })
    })

  for (const [tick, buttons] of inputs.entries()) {
    const wasGrounded = player.grounded
    simulation.step(player, buttons)
    proof.states.push(player.clone())
    addTargets(PICKUP | SWITCH)
    if (needsCoins) addTargets(COIN)
    const endTick = tick + 1
    // A buffered press starts the next jump by itself, so both jumps belong to one leg.
    const canEnd = player.grounded && player.bufferTicks === 0 && endTick < inputs.length
    if (!canEnd || (wasGrounded && part.targets.length === 0)) continue
    legs.push(createLeg(simulation, proof, { ...part, endTick }))
    part = { startTick: endTick, targets: [] }
  }
  const feet = simulation.getFeetPosition(player)
  part.targets.push(coin ? { x: coin.x, y: coin.y, flag: COIN } : { ...feet, flag: GOAL })
  return [...legs, createLeg(simulation, proof, { ...part, endTick: inputs.length })]
}
