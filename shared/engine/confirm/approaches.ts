import { TIMED_BUTTONS } from '../../analysis/route/presses'
import { getMovers } from '../../mechanics/mover'
import { getDirectionButton, getHorizontalInput, RUN } from '../../physics/buttons'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import { getGroundX } from './ground'
import type { Leg } from './legs'

const MAX_WALK_TICKS = 1800
const MAX_BRAKING_TICKS = 90
/** In cells: further lengths of a run-up, for a proof that begins its own at speed. */
const EXTRA_RUN_UPS = [0, 1, 3]
/** The number of waits that are tried within the longest period of a moving shape. */
const PHASE_COUNT = 30

/** Builds inputs by steering a simulated player along the ground. */
class Walker {
  readonly player: Player

  constructor(
    private readonly simulation: Simulation,
    start: Player,
    readonly inputs: number[] = [],
  ) {
    this.player = start.clone()
  }

  clone(): Walker {
    return new Walker(this.simulation, this.player, [...this.inputs])
  }

  step(buttons: number): void {
    this.simulation.step(this.player, buttons)
    this.inputs.push(buttons)
  }

  wait(tickCount: number): this {
    for (let tick = 0; tick < tickCount; tick++) this.step(0)
    return this
  }

  private getPositionAfter(buttons: number, isBraking: boolean): number {
    const player = this.player.clone()
    this.simulation.step(player, buttons)
    for (let tick = 0; isBraking && tick < MAX_BRAKING_TICKS && player.vx !== 0; tick++) this.simulation.step(player, 0)
    return getGroundX(this.simulation, player)
  }

  /** Comes to rest as near to `x` as it can. */
  stopAt(x: number): this {
    const { player } = this
    for (let tick = 0; tick < MAX_WALK_TICKS && player.outcome === 'playing'; tick++) {
      const error = x - this.getPositionAfter(0, true)
      const buttons = getDirectionButton(error)
      const isCloser = Math.abs(x - this.getPositionAfter(buttons, true)) < Math.abs(error)
      if (!isCloser && player.vx === 0 && player.grounded) break
      this.step(isCloser ? buttons : 0)
    }
    return this
  }

  /** Holds `buttons` until the tick on which the player is nearest to `x`, or is blocked. */
  runTo(x: number, buttons: number): this {
    const { player, simulation } = this
    const direction = getHorizontalInput(buttons)
    for (let tick = 0; tick < MAX_WALK_TICKS && player.outcome === 'playing'; tick++) {
      const current = getGroundX(simulation, player)
      const next = this.getPositionAfter(buttons, false)
      if (((current + next) / 2 - x) * direction > 0 || (next === current && player.vx === 0 && tick > 0)) break
      this.step(buttons)
    }
    return this
  }
}

/** A way to the take-off: a walk to where the player can wait, and the inputs after the wait. */
interface Approach {
  beforeWait: Walker
  finish(walker: Walker): Walker
}

/** The index of the first input of the last run before the take-off that holds one direction. */
function findRunUpIndex({ inputs, takeOffIndex }: Leg): number {
  let index = takeOffIndex
  while (index > 0 && getHorizontalInput(inputs[index - 1]) === getHorizontalInput(inputs[takeOffIndex - 1])) index--
  return index
}

function* listApproaches(simulation: Simulation, leg: Leg, start: Player, takeOffShift: number): Generator<Approach> {
  const { states, inputs, takeOffIndex } = leg
  const { tile } = simulation
  const takeOff = states[takeOffIndex]
  const heading = Math.sign(takeOff.vx) || Math.sign(states.at(-1)!.x - takeOff.x)
  const takeOffX = getGroundX(simulation, takeOff) + heading * takeOffShift * tile
  const createWalker = () => new Walker(simulation, start)
  const runButtons = getDirectionButton(heading) | (inputs[Math.max(0, takeOffIndex - 1)] & RUN)
  const runUp = (walker: Walker) => (heading === 0 ? walker : walker.runTo(takeOffX, runButtons))
  const stand = () => ({ beforeWait: createWalker().stopAt(takeOffX), finish: (walker: Walker) => walker })

  if (takeOff.vx === 0) yield stand()
  yield { beforeWait: createWalker(), finish: runUp }
  const runUpX = getGroundX(simulation, states[findRunUpIndex(leg)])
  for (const distance of EXTRA_RUN_UPS)
    yield { beforeWait: createWalker().stopAt(runUpX - heading * distance * tile), finish: runUp }
  if (takeOff.vx !== 0) yield stand()
  // The proof's own walk, for one that turns or waits on the way.
  const replayWalk = (walker: Walker) => {
    for (const buttons of inputs.slice(0, takeOffIndex)) walker.step(buttons & ~TIMED_BUTTONS)
    return walker
  }
  yield { beforeWait: createWalker().stopAt(getGroundX(simulation, states[0])), finish: replayWalk }
}

export const listPeriods = ({ world, tickRate }: Simulation): number[] => [
  ...new Set([...getMovers(world, tickRate).values()].map(({ timeline }) => Math.round(timeline.periodTicks))),
]

/**
 * Lists inputs that walk from `start` to the take-off of `leg`, and then repeat its flight. Those that wait for the
 * proof's phase of a moving shape follow those that do not wait, and every other phase comes last. `takeOffShift` moves
 * the take-off forward, in cells.
 */
export function* listApproachInputs(
  simulation: Simulation,
  leg: Leg,
  start: Player,
  takeOffShift: number,
): Generator<number[]> {
  const flight = leg.inputs.slice(leg.takeOffIndex)
  const getWalker = ({ beforeWait, finish }: Approach, waitTicks: number) => {
    const walker = finish(beforeWait.clone().wait(waitTicks))
    // A button that is still held cannot be pressed.
    if (walker.player.heldButtons & flight[0] & TIMED_BUTTONS) walker.step(flight[0] & ~TIMED_BUTTONS)
    return walker
  }
  const approaches: (Approach & { takeOffTick: number })[] = []
  for (const approach of listApproaches(simulation, leg, start, takeOffShift)) {
    const { inputs, player } = getWalker(approach, 0)
    yield [...inputs, ...flight]
    if (approach.beforeWait.player.outcome === 'playing') approaches.push({ ...approach, takeOffTick: player.tick })
  }

  const periods = listPeriods(simulation)
  for (const period of periods)
    for (const approach of approaches) {
      const delay = (leg.states[leg.takeOffIndex].tick - approach.takeOffTick) % period
      yield [...getWalker(approach, (delay + period) % period).inputs, ...flight]
    }
  const longestPeriod = Math.max(0, ...periods)
  for (let phase = 1; phase < PHASE_COUNT && longestPeriod > 0; phase++)
    for (const approach of approaches.slice(0, 3))
      yield [...getWalker(approach, Math.round((phase * longestPeriod) / PHASE_COUNT)).inputs, ...flight]
}
