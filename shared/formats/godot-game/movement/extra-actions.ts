import type { Speed, Trace, Tracer } from '../model/trace'
import { jumpFromFloor, listActions, type Controls } from './controls'
import { createInferred, createRecovered, createUndecoded, type Findings } from './findings'
import { getFinalSpeed, traceRamp } from './running'

// Finds what the actions other than left, right and jump do.

const MAX_DASHES = 3
/** A speed above this multiple of the top speed is a dash or a run. */
const MIN_BOOST = 1.05
const MIN_BOOST_TICKS = 3
const DASH_WINDOW_SECONDS = 1.25

class ActionAnalysis {
  constructor(
    private readonly tracer: Tracer,
    private readonly controls: Required<Pick<Controls, 'right' | 'jump'>>,
    private readonly topSpeed: number,
  ) {}

  /** Holds `action` and right, and returns the horizontal speeds that exceed the top speed. */
  private traceBoost(trace: Trace, action: string): Speed[] {
    trace.holdActions([this.controls.right], 2)
    const samples = trace.holdActions([this.controls.right, action], this.tracer.toTicks(DASH_WINDOW_SECONDS))
    const speeds = samples.map(({ x }) => x).filter(({ value }) => value > MIN_BOOST * this.topSpeed)
    return speeds.length >= MIN_BOOST_TICKS ? speeds : []
  }

  private startFall(): Trace {
    const trace = this.tracer.startTrace()
    jumpFromFloor(this.tracer, trace, [this.controls.jump])
    trace.removeFloor().holdActions([this.controls.jump], this.tracer.toTicks(2), ({ y }) => !(y.value <= 0))
    return trace
  }

  private movesUp(actions: string[]): Speed | undefined {
    const samples = this.startFall().holdActions(actions, this.tracer.toTicks(0.2))
    return samples.find(({ y }) => y.value < 0)?.y
  }

  analyseAction(action: string): Findings {
    const { tracer, controls } = this
    const groundTrace = tracer.startTrace()
    const groundBoost = this.traceBoost(groundTrace, action)
    const ramp = groundBoost.length ? traceRamp(tracer, groundTrace, [controls.right, action]) : null
    if (ramp && getFinalSpeed(ramp) > MIN_BOOST * this.topSpeed)
      return { runSpeed: { ...createRecovered(getFinalSpeed(ramp), ramp.at(-1)!.origin), action } }

    const airTrace = this.startFall()
    const boost = this.traceBoost(airTrace, action)
    if (boost.length) return this.analyseDash(action, airTrace, boost)
    if (groundBoost.length)
      return { dashes: createUndecoded(0, `"${action}" dashes only from the ground`, groundBoost[0].origin) }
    const lift = this.movesUp([action])
    // A second button for the jump is no further move.
    if (lift && !jumpFromFloor(tracer, tracer.startTrace(), [action]))
      return { dashes: createUndecoded(0, `"${action}" lifts the player, which no parameter describes`, lift.origin) }
    const climb = this.climbsWall(action)
    if (climb)
      return {
        wallJumpSpeedY: createUndecoded(0, 'the player climbs walls, which no parameter describes', climb.origin),
      }
    return /down|drop|crouch/i.test(action) && this.dropsThrough(action) ? { dropThrough: createRecovered(true) } : {}
  }

  private findUpAction(): string | undefined {
    return listActions(this.tracer).find((name) => /up/i.test(name) && name !== this.controls.jump)
  }

  private climbsWall(action: string): Speed | undefined {
    const trace = this.startFall()
    trace.body.wallDistance = 0
    const actions = [this.controls.right, action]
    trace.holdActions(actions, MIN_BOOST_TICKS)
    const samples = trace.holdActions([...actions, this.findUpAction() ?? action], this.tracer.toTicks(0.5))
    const [previous, last] = samples.slice(-2).map(({ y }) => y)
    return last.value < 0 && last.value <= previous.value ? last : undefined
  }

  private dropsThrough(action: string): boolean {
    const trace = this.tracer.startTrace()
    trace.body.hasBypassedCollision = false
    trace.holdActions([action], 2)
    trace.holdActions([action, this.controls.jump], 2)
    return trace.body.hasBypassedCollision
  }

  private analyseDash(action: string, trace: Trace, boost: Speed[]): Findings {
    let dashCount = 1
    while (dashCount <= MAX_DASHES && this.traceBoost(trace, action).length) dashCount++
    const { origin } = boost[0]
    const upAction = this.findUpAction()
    const isEightWay = upAction !== undefined && this.movesUp([upAction, action]) !== undefined
    const meanSpeed = boost.reduce((sum, { value }) => sum + value, 0) / boost.length
    return {
      dashes:
        dashCount > MAX_DASHES
          ? createUndecoded(MAX_DASHES, 'only a cooldown limits the dashes, which no parameter describes', origin)
          : { ...createRecovered(dashCount, origin), action },
      dashSpeed: createInferred(meanSpeed, 'the mean speed of the dash', origin),
      dashTicks: createInferred(boost.length, 'the time above the top speed', origin),
      dashDirections: createRecovered(isEightWay ? 'eightWay' : 'horizontal', origin),
    }
  }
}

export function findExtraActions(tracer: Tracer, { left, right, jump }: Controls, topSpeed: number): Findings {
  if (right === undefined || jump === undefined) return {}
  const analysis = new ActionAnalysis(tracer, { right, jump }, topSpeed)
  const actions = listActions(tracer).filter((action) => ![left, right, jump].includes(action))
  return Object.assign({ dashes: createRecovered(0) }, ...actions.map((action) => analysis.analyseAction(action)))
}
