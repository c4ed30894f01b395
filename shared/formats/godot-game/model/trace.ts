import { selectOrigin, type Scalar, type ValueOrigin, type Vector } from '../../gdscript/values'
import type { BodyModel } from './body-model'
import type { GameData } from './game-data'
import { GameModel, type Assumptions } from './game-model'

/** One component of the velocity. `value` is NaN if it is unknown. */
export interface Speed {
  value: number
  origin?: ValueOrigin
}

/** The velocity with which the body moves on one tick. */
export interface TickSample {
  x: Speed
  y: Speed
  /** The most upward speed that was assigned on the tick, which precedes any gravity that was added to it. */
  lowestAssignedY: Speed
}

function sumComponents(moves: Vector[], axis: 'x' | 'y'): Speed {
  const components = moves.map((move) => move[axis])
  return { value: components.reduce((sum, item) => sum + (item?.value ?? NaN), 0), origin: selectOrigin(components) }
}

/** The velocities that the player's scripts compute under one sequence of inputs. */
export class Trace {
  readonly body: BodyModel

  constructor(readonly model: GameModel) {
    this.body = model.body
  }

  advanceTick(actions: readonly string[] = []): TickSample {
    const { body } = this
    this.model.advanceTick(actions)
    const lowestAssignedY = body.assignedVelocities.reduce<Scalar | undefined>(
      (lowest, { y }) => (y && (!lowest || y.value < lowest.value) ? y : lowest),
      undefined,
    )
    const [x, y] = [sumComponents(body.moves, 'x'), sumComponents(body.moves, 'y')]
    return { x, y, lowestAssignedY: lowestAssignedY ?? y }
  }

  /** Holds `actions` for `tickCount` ticks, or until `isDone` accepts a sample. */
  holdActions(actions: readonly string[], tickCount: number, isDone?: (sample: TickSample) => boolean): TickSample[] {
    const samples: TickSample[] = []
    while (samples.length < tickCount) {
      samples.push(this.advanceTick(actions))
      if (isDone?.(samples.at(-1)!)) break
    }
    return samples
  }

  removeFloor(): this {
    this.body.floorDistance = Infinity
    return this
  }
}

/** Starts traces in which the player stands on a floor. */
export class Tracer {
  /** Every action that a script has asked about, in any trace. */
  readonly queriedActions = new Set<string>()
  readonly tickRate: number
  private readonly models: GameModel[] = []

  /** `idleSeconds` pass before each trace, so that a script's opening delay has ended. */
  constructor(
    readonly data: GameData,
    readonly assumptions: Assumptions,
    readonly idleSeconds: number,
  ) {
    this.tickRate = data.tickRate
  }

  get hasSkippedCode(): boolean {
    return this.models.some((model) => model.hasSkippedCode)
  }

  get hasUnknownCondition(): boolean {
    return this.models.some((model) => model.hasUnknownCondition)
  }

  toTicks(seconds: number): number {
    return Math.ceil(seconds * this.tickRate)
  }

  startTrace(): Trace {
    const trace = new Trace(new GameModel(this.data, this.assumptions, this.queriedActions))
    this.models.push(trace.model)
    // An event of no action reveals the actions that an input callback asks about.
    trace.advanceTick([''])
    trace.holdActions([], this.toTicks(this.idleSeconds))
    trace.model.applyFlags()
    return trace
  }
}
