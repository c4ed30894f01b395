import type { GameData } from '../model/game-data'
import { ACTION_SEPARATOR } from '../model/input-model'
import { Tracer, type Speed, type TickSample, type Trace } from '../model/trace'

/** The game's actions, identified by what they do to the velocity. */
export interface Controls {
  right?: string
  left?: string
  jump?: string
}

const SHORT_IDLE_SECONDS = 0.1
/** Longer than a usual countdown or opening animation. */
const LONG_IDLE_SECONDS = 4
/** A jump may start this long after its press. */
const MAX_JUMP_DELAY_SECONDS = 0.25
const MAX_ACTION_COUNT = 24
const MAX_FLAG_COUNT = 48

export interface Launch {
  /** The speed that the script assigns. It is negative. */
  assignedSpeed: Speed
  /** The first tick that moves up. */
  sample: TickSample
  /** The ticks from the press to `sample`. */
  latencyTicks: number
}

/** Holds `actions` until the body moves up, or returns null if it does not within `tickCount` ticks. */
export function holdUntilLaunch(trace: Trace, actions: readonly string[], tickCount: number): Launch | null {
  const samples = trace.holdActions(actions, tickCount, ({ y }) => y.value < 0)
  const sample = samples.at(-1)!
  if (!(sample.y.value < 0)) return null
  const speeds = [...samples.slice(-2).map(({ lowestAssignedY }) => lowestAssignedY), sample.y]
  return {
    sample,
    latencyTicks: samples.length - 1,
    assignedSpeed: speeds.reduce((a, b) => (b.value < a.value ? b : a)),
  }
}

export const jumpFromFloor = (tracer: Tracer, trace: Trace, actions: readonly string[]): Launch | null =>
  holdUntilLaunch(trace, actions, tracer.toTicks(MAX_JUMP_DELAY_SECONDS))

export const listActions = (tracer: Tracer): string[] => [...tracer.queriedActions].slice(0, MAX_ACTION_COUNT)

function findControls(tracer: Tracer): Controls {
  tracer.startTrace()
  const traceAction = (action: string) => {
    const trace = tracer.startTrace()
    const samples = trace.holdActions([action], tracer.toTicks(0.5))
    // A roll or a dash has ended by then.
    if (samples.at(-1)!.x.value) samples.push(trace.holdActions([action], tracer.toTicks(1)).at(-1)!)
    return { action, vx: samples.at(-1)!.x.value, rises: samples.some(({ y }) => y.value < 0) }
  }
  const outcomes = listActions(tracer).map(traceAction)
  // A script may need two actions of one key, such as `ui_right` to leave its idle state and `move_right` to run.
  for (const pattern of outcomes.some(({ vx }) => vx) ? [] : [/right/i, /left/i])
    outcomes.push(
      traceAction(
        listActions(tracer)
          .filter((action) => pattern.test(action))
          .join(ACTION_SEPARATOR),
      ),
    )
  // The name decides only between actions that have the same effect.
  const selectAction = (pattern: RegExp, hasEffect: (outcome: (typeof outcomes)[number]) => boolean) => {
    const actions = outcomes.filter(hasEffect).map(({ action }) => action)
    return actions.find((action) => pattern.test(action)) ?? actions.at(0)
  }
  return {
    right: selectAction(/right/i, ({ vx }) => vx > 0),
    left: selectAction(/left/i, ({ vx }) => vx < 0),
    jump: selectAction(/jump|accept|space/i, ({ rises }) => rises),
  }
}

function* listTracers(data: GameData): Generator<Tracer> {
  const assumptions = { unknownConditionResult: false, flags: new Map<string, boolean>() }
  const firstTracer = new Tracer(data, assumptions, SHORT_IDLE_SECONDS)
  yield firstTracer
  yield new Tracer(data, { ...assumptions, unknownConditionResult: true }, SHORT_IDLE_SECONDS)
  yield new Tracer(data, assumptions, LONG_IDLE_SECONDS)
  // The level may give the player control by setting a variable.
  for (const [name, value] of firstTracer.startTrace().model.listFlags().slice(0, MAX_FLAG_COUNT))
    yield new Tracer(
      data,
      { ...assumptions, flags: new Map([[name, value === 0 ? undefined : !value]]) },
      SHORT_IDLE_SECONDS,
    )
}

/** Finds the weakest assumptions under which the player runs and jumps, or else those under which it does most. */
export function findControllablePlayer(data: GameData): { tracer: Tracer; controls: Controls } {
  const countControls = ({ right, jump }: Controls) => Number(right !== undefined) + Number(jump !== undefined)
  let best: { tracer: Tracer; controls: Controls } | undefined
  for (const tracer of listTracers(data)) {
    const controls = findControls(tracer)
    if (!best || countControls(controls) > countControls(best.controls)) best = { tracer, controls }
    if (countControls(controls) === 2) break
  }
  return best!
}
