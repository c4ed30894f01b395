import { TIMED_BUTTONS } from '../../analysis/route/presses'
import { clamp } from '../../numbers'
import type { Simulation } from '../../physics/simulation'
import { listApproachInputs, listPeriods } from './approaches'
import type { EnemyForecast } from './enemy-forecast'
import { listAddedJumps, listInputEdits } from './input-edits'
import type { Leg } from './legs'
import { getInputAt, simulateLeg, type LegProgress, type Perturbation } from './rollout'

/** In cells. */
const START_OFFSET = 0.1
/** In cells per tick. */
const DRIFT = { x: 0.004, y: 0.003 }
const TICK_OFFSET = 3
/** The approaches that are edited if none of them tolerates every perturbation. */
const EDITED_APPROACH_COUNT = 3
/** Limits the time of one search. */
const MAX_SIMULATED_TICKS = 200_000
/** A plan that tolerates this fraction of the perturbations is not replaced while it is being played. */
const SUFFICIENT_MARGIN_FRACTION = 2 / 3

export interface PlanOptions {
  /** Multiplies the model errors that a plan should tolerate. */
  marginFactor?: number
  /** In cells: takes off this much further forward than the proof, whatever the simulation prefers. */
  takeOffShift?: number
  enemies?: EnemyForecast
}

export interface Plan {
  /** They end on the tick that completes the leg in the simulation. */
  inputs: number[]
  /** The number of perturbations with which they still complete it, or −1 if they do not complete it at all. */
  margin: number
}

function listPerturbations(simulation: Simulation, marginFactor: number): Perturbation[] {
  const hasMovers = listPeriods(simulation).length > 0
  return [1, -1, 1 / 3, -1 / 3].flatMap((sign) => {
    const factor = sign * marginFactor
    return [
      { startOffset: factor * START_OFFSET },
      { drift: { x: factor * DRIFT.x, y: 0 } },
      { drift: { x: 0, y: factor * DRIFT.y } },
      ...(hasMovers ? [{ tickOffset: Math.round(factor * TICK_OFFSET) }] : []),
    ]
  })
}

/** Finds inputs that complete a leg from the state that the game's player is really in. */
export class LegPlanner {
  private readonly perturbations: Perturbation[]
  private simulatedTickCount = 0

  constructor(
    private readonly simulation: Simulation,
    private readonly leg: Leg,
    private readonly options: PlanOptions,
  ) {
    this.perturbations = listPerturbations(simulation, options.marginFactor ?? 1)
  }

  /** Returns `inputs` as a plan. Its margin is exact only if it exceeds `minMargin`. */
  private evaluate(progress: LegProgress, inputs: number[], minMargin: number): Plan {
    const { simulation, leg, perturbations } = this
    const rollout = simulateLeg(simulation, leg, progress, inputs)
    this.simulatedTickCount += inputs.length
    if (!rollout) return { inputs, margin: -1 }
    let margin = perturbations.length
    for (const perturbation of perturbations) {
      if (margin <= minMargin) break
      this.simulatedTickCount += inputs.length
      if (!simulateLeg(simulation, leg, progress, inputs, perturbation)) margin--
    }
    return { inputs: Array.from({ length: rollout.tickCount }, (_, index) => getInputAt(inputs, index)), margin }
  }

  /** Returns the plan with the largest margin among `best` and `candidates`. It stops at one of `requiredMargin`. */
  private selectBest(progress: LegProgress, best: Plan, candidates: Iterable<number[]>, requiredMargin: number): Plan {
    if (best.margin >= requiredMargin) return best
    for (const inputs of candidates) {
      const plan = this.evaluate(progress, inputs, best.margin)
      if (plan.margin > best.margin) best = plan
      if (best.margin >= requiredMargin || this.simulatedTickCount > MAX_SIMULATED_TICKS) break
    }
    return best
  }

  /** Edits begin at the first press, or at the flight of a plan that has none. */
  private *listEdits({ player, hasJumped }: LegProgress, inputs: number[]): Generator<number[]> {
    const { leg, options } = this
    if (hasJumped || !player.grounded) return yield* listInputEdits(inputs, player.heldButtons, 0)
    const pressIndex = inputs.findIndex(
      (buttons, index) => buttons & ~(inputs[index - 1] ?? player.heldButtons) & TIMED_BUTTONS,
    )
    const flightTicks = leg.inputs.length - leg.takeOffIndex
    const takeOffIndex = pressIndex < 0 ? Math.max(0, inputs.length - flightTicks) : pressIndex
    yield* listInputEdits(inputs, player.heldButtons, takeOffIndex + (options.takeOffShift ? 1 : 0))
    if (pressIndex < 0 && flightTicks > 0) yield* listAddedJumps(inputs, takeOffIndex)
  }

  /**
   * Returns the plan from `progress`. It keeps `previous` if that is as safe as it was. If nothing completes the leg in
   * the simulation, the result has a margin of −1, and is still worth trying in the game.
   */
  plan(progress: LegProgress, previous?: Plan): Plan {
    const { simulation, leg, options } = this
    this.simulatedTickCount = 0
    const fullMargin = this.perturbations.length
    const requiredMargin = previous ? clamp(previous.margin, 0, SUFFICIENT_MARGIN_FRACTION * fullMargin) : fullMargin
    // If the previous search found no approach, a small drift does not make one.
    const needsApproach = !progress.hasJumped && previous?.margin !== -1
    const listApproaches = () =>
      needsApproach ? listApproachInputs(simulation, leg, progress.player, options.takeOffShift ?? 0) : []
    const [nearestApproach] = previous ? [] : listApproaches()
    const initialInputs = previous?.inputs ?? (options.takeOffShift ? nearestApproach : leg.inputs)
    let best = this.evaluate(progress, initialInputs, -1)
    best = this.selectBest(progress, best, listApproaches(), requiredMargin)
    best = this.selectBest(progress, best, this.listEdits(progress, best.inputs), requiredMargin)
    let approachCount = 0
    for (const inputs of best.margin < 0 ? listApproaches() : []) {
      best = this.selectBest(progress, best, this.listEdits(progress, inputs), requiredMargin)
      if (++approachCount === EDITED_APPROACH_COUNT) break
    }
    if (best.margin < 0) return { inputs: nearestApproach ?? initialInputs, margin: -1 }
    return this.selectBest(progress, best, this.listEdits(progress, best.inputs), requiredMargin)
  }
}
