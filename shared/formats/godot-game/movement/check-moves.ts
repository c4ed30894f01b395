import { getPathError, type PathPoint, type RecordedMove } from '../../../feel/model-error'
import { DASH, JUMP, RIGHT, RUN } from '../../../physics/buttons'
import { createGameProfile } from '../game-profile'
import type { TickSample, Trace, Tracer } from '../model/trace'
import type { Controls } from './controls'
import { checkModelError, createRecovered, isClose, type Findings } from './findings'

// Each value is read from a few ticks. This compares whole moves of the script with those of the resulting profile.

const MAX_RUN_UP_SECONDS = 20
const MAX_RESPONSE_SECONDS = 0.25
const MAX_RISE_SECONDS = 5
const FALL_SECONDS = 1
/** A tap is held for these fractions of the rise. */
const TAP_FRACTIONS = [0.1, 0.55]
/** Longer than a state machine's response, so that the next press is a new one. */
const RELEASE_TICKS = 3

class MoveTrace implements RecordedMove {
  readonly inputs: number[] = []
  readonly points: PathPoint[] = [{ x: 0, height: 0 }]
  floorRemovalTick = Infinity
  /** The first tick that is compared. */
  takeOffTick = 0
  latencyTicks = 0
  private readonly trace: Trace

  /** Runs up with `heldButtons`, which stay held. */
  constructor(
    private readonly tracer: Tracer,
    private readonly actionsByButton: ReadonlyMap<number, string | undefined>,
    private readonly heldButtons: number,
  ) {
    this.trace = tracer.startTrace()
    let previousSpeed = NaN
    this.hold(0, tracer.toTicks(MAX_RUN_UP_SECONDS), ({ x: { value } }) => {
      const isSteady = value !== 0 && isClose(value, previousSpeed, 1e-6)
      previousSpeed = value
      return isSteady || Number.isNaN(value)
    })
  }

  /** Holds `buttons` for `tickCount` ticks, or until `isDone` accepts a sample. Returns the number of ticks. */
  hold(buttons: number, tickCount: number, isDone?: (sample: TickSample) => boolean): number {
    const { trace, tracer, points } = this
    const mask = buttons | this.heldButtons
    const actions = [...this.actionsByButton].flatMap(([button, action]) => (mask & button && action) || [])
    return trace.holdActions(actions, tickCount, (sample) => {
      const { x, height } = points.at(-1)!
      const rise = trace.body.isOnFloor ? 0 : -sample.y.value / tracer.tickRate
      this.inputs.push(mask)
      points.push({ x: x + sample.x.value / tracer.tickRate, height: height + rise })
      return isDone?.(sample) ?? false
    }).length
  }

  /** Holds jump up to the first tick that moves up, and returns the number of ticks. */
  pressJump(): number {
    return this.hold(JUMP, this.tracer.toTicks(MAX_RESPONSE_SECONDS), ({ y }) => y.value < 0)
  }

  takeOff(): this {
    this.latencyTicks = this.pressJump() - 1
    this.takeOffTick = this.inputs.length - 1
    return this.removeFloor()
  }

  removeFloor(): this {
    this.trace.removeFloor()
    this.floorRemovalTick = this.inputs.length
    return this
  }

  riseToApex(buttons: number): number {
    return this.hold(buttons, this.tracer.toTicks(MAX_RISE_SECONDS), ({ y }) => !(y.value <= 0))
  }

  fall(buttons: number): void {
    this.hold(buttons, this.tracer.toTicks(FALL_SECONDS))
  }
}

/** Grades as `undecoded` a value of each move in which the profile of `findings` does not follow the script. */
export function checkMoves(tracer: Tracer, { right, jump }: Controls, findings: Findings): void {
  const profile = createGameProfile({ ...findings, tickRate: createRecovered(tracer.tickRate) })
  const actionsByButton = new Map([
    [RIGHT, right],
    [JUMP, jump],
    [RUN, findings.runSpeed?.action],
    [DASH, findings.dashes?.action],
  ])
  const startRun = (heldButtons = RIGHT) => new MoveTrace(tracer, actionsByButton, heldButtons)
  const getError = (move: RecordedMove & Pick<MoveTrace, 'takeOffTick' | 'latencyTicks'>) =>
    getPathError(profile, move, move.takeOffTick, move.latencyTicks + 1)
  /** Completes `move` with `buttons` held, and checks it. */
  function checkMove(name: string, description: string, move: MoveTrace, buttons: number): void {
    move.riseToApex(buttons)
    move.fall(buttons)
    checkModelError(findings, name, description, getError(move))
  }

  const fullJump = startRun().takeOff()
  const riseTicks = fullJump.riseToApex(JUMP)
  // A value that is already undecoded explains any error here, and in the moves that include this jump.
  if (['topSpeed', 'terminalVelocity'].some((name) => findings[name]?.grade === 'undecoded')) return
  checkMove('gravity', 'a running jump', fullJump, JUMP)

  for (const fraction of TAP_FRACTIONS) {
    const tap = startRun().takeOff()
    tap.hold(JUMP, Math.floor(fraction * riseTicks))
    checkMove('variableHeight', 'a short jump', tap, 0)
  }

  if (findings.airJumps.value) {
    const move = startRun().takeOff()
    for (let count = 0; count < Number(findings.airJumps.value); count++) {
      move.riseToApex(JUMP)
      move.hold(0, RELEASE_TICKS)
      move.pressJump()
    }
    checkMove('airJumps', 'a running air jump', move, JUMP)
  }

  if (findings.runSpeed) checkMove('runSpeed', 'a jump with run held', startRun(RIGHT | RUN).takeOff(), JUMP)

  if (findings.dashes.action) {
    const move = startRun().takeOff()
    move.riseToApex(JUMP)
    checkMove('dashes', 'a dash', move, JUMP | DASH)
  }

  if (findings.coyoteTicks) {
    const fall = startRun().removeFloor()
    fall.takeOffTick = fall.floorRemovalTick - 1
    fall.fall(0)
    // A script that adds gravity on the floor too starts to fall one tick sooner.
    const errors = [0, 1].map((ticks) => getError({ ...fall, floorRemovalTick: fall.floorRemovalTick - ticks }))
    checkModelError(findings, 'coyoteTicks', 'a fall from a ledge', Math.min(...errors))
  }
}
