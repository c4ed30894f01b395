import type { Player } from '../../physics/player'
import type { AnalysisContext } from '../search/analysis-context'
import { brakeToRest } from '../search/walking'
import type { TimingWindowEvaluator } from './timing-window-evaluator'

/** A state from which hops are tried, which is `evaluator.startState`. */
export interface HopStart {
  /** Inputs without a press that lead to that state: a run along the platform, or a stop. */
  leadIn: number[]
  evaluator: TimingWindowEvaluator
}

/** Inputs from one platform to the next. */
export interface Hop extends HopStart {
  inputs: number[]
  /** The tightest window, capped at the target with which it was measured. */
  windowTicks: number
  endState: Player
  /** The player has won, or can come to rest from `endState`. */
  canStop: boolean
  /** It lands only with less room to spare than the collision margin. */
  isMarginal?: boolean
}

/** After a hop that cannot stop, the next press must be in time as well. */
const NO_STOP_PENALTY = 0.5
/** In ticks. It only decides between equal windows. */
const MARGINAL_PENALTY = 0.25

/** Keeps the best of the hops that are submitted. */
export class BestHop {
  hop: Hop | null = null
  /** Windows are measured up to this width. */
  targetWindowTicks = 1
  /** Windows are measured on every tick. */
  isExact = false

  constructor(private readonly context: AnalysisContext) {}

  get meetsTarget(): boolean {
    const { hop } = this
    return hop !== null && hop.canStop && !hop.isMarginal && hop.windowTicks >= this.targetWindowTicks
  }

  /** A hop with a window of at most this many ticks is no improvement. */
  get rejectTicks(): number {
    return this.hop ? Math.floor(this.getScore(this.hop)) : 0
  }

  private getScore({ windowTicks, canStop, isMarginal, evaluator }: Hop): number {
    const score = Math.min(windowTicks, evaluator.maxWindowTicks) * (canStop ? 1 : NO_STOP_PENALTY)
    return isMarginal ? score - MARGINAL_PENALTY : score
  }

  canStopAfter({ evaluator }: HopStart, inputs: readonly number[]): boolean {
    return this.canStopFrom(evaluator.getStateAfter(inputs))
  }

  private canStopFrom(state: Player): boolean {
    if (state.outcome === 'won') return true
    const player = state.clone()
    return brakeToRest(this.context.simulation, this.context.estimator, player) !== null || player.outcome === 'won'
  }

  private measure({ evaluator }: HopStart, inputs: readonly number[], rejectTicks: number): number {
    const { targetWindowTicks: limitTicks, isExact } = this
    return evaluator.measureTightestWindow(inputs, { limitTicks, rejectTicks, isExact })
  }

  /** `inputs` must reach the landing. Their window is measured unless `measuredTicks` is given. */
  submit(start: HopStart, inputs: number[], measuredTicks = this.measure(start, inputs, this.rejectTicks)): void {
    const windowTicks = Math.min(this.targetWindowTicks, measuredTicks)
    if (windowTicks <= this.rejectTicks) return
    const { leadIn, evaluator } = start
    const endState = evaluator.getStateAfter(inputs)
    const hop = {
      leadIn,
      evaluator,
      inputs,
      windowTicks,
      endState,
      canStop: this.canStopFrom(endState),
      isMarginal: false,
    }
    const bestScore = this.hop ? this.getScore(this.hop) : -Infinity
    if (this.getScore(hop) <= bestScore) return
    hop.isMarginal = !evaluator.isRobust(inputs)
    if (this.getScore(hop) > bestScore) this.hop = hop
  }

  /** Changes how windows are measured, and measures the kept hop again if that can change its window. */
  configure({ targetWindowTicks, isExact }: { targetWindowTicks: number; isExact: boolean }): void {
    const { hop } = this
    const wasCapped = hop && hop.windowTicks >= this.targetWindowTicks && targetWindowTicks > hop.windowTicks
    const needsMeasuring = wasCapped || (isExact && !this.isExact)
    this.targetWindowTicks = targetWindowTicks
    this.isExact = isExact
    if (!hop) return
    const windowTicks = needsMeasuring ? this.measure(hop, hop.inputs, 0) : hop.windowTicks
    this.hop = { ...hop, windowTicks: Math.min(targetWindowTicks, windowTicks) }
  }
}
