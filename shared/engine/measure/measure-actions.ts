import { MAX_MODEL_ERROR } from '../../feel/model-error'
import { getMaximum } from '../../feel/trace/statistics'
import { DASH, JUMP, RIGHT, RUN, UP } from '../../physics/buttons'
import type { GameButton, InputActions } from '../game-session'
import type { Estimate } from './estimate'
import { finishFlight, MAX_LATENCY_SECONDS, MIN_RISE_SPEED, pressJump, spendJumps } from './launches'
import { describeFall } from './measure-jump'
import { recordFlight, runToSteadySpeed } from './measure-running'
import { fallAgainstWall, getSlideSpeed } from './measure-walls'
import type { TestCourse } from './test-course'
import { getApex, TrialInterruptedError, type Trial } from './trial'

// Finds what the actions other than left, right and jump do. Each is pressed as the dash button.

/** Actions that are not pressed, since they may end the game or change its settings. */
const SYSTEM_ACTION_PATTERN =
  /quit|exit|pause|menu|esc|cancel|restart|reset|reload|retry|screen|debug|save|load|cheat|console|mute/i
const MAX_ACTION_COUNT = 8
/** The kinematic model's limit. */
const MAX_DASHES = 3
/** A speed above this multiple of the top speed is a dash or a run. */
const MIN_BOOST = 1.05
const MIN_BOOST_TICKS = 2
/** Longer than a dash and its usual cooldown. */
const DASH_WINDOW_SECONDS = 1.25
const RESPONSE_SECONDS = 0.3

class ActionProbe {
  constructor(
    private readonly course: TestCourse,
    private readonly estimate: Estimate,
    private readonly action: string,
    private readonly groundSpeed: number,
  ) {}

  /** Holds right and the action, and returns the horizontal speeds that exceed the top speed. */
  private async recordBoost(trial: Trial): Promise<number[]> {
    await trial.hold(RIGHT, 2)
    const pressTick = trial.tickCount
    await trial.hold(RIGHT | DASH, trial.toTicks(DASH_WINDOW_SECONDS))
    const minSpeed = MIN_BOOST * Math.max(this.groundSpeed, this.estimate.values.topSpeed)
    const speeds = trial.listSpeeds('x', pressTick).filter((speed) => speed > minSpeed)
    return speeds.length >= MIN_BOOST_TICKS ? speeds : []
  }

  private runInAir<Result>(run: (trial: Trial) => Promise<Result>): Promise<Result> {
    return this.course.runTrial('flat', async (trial) => {
      await spendJumps(trial, 0, this.estimate.values.airJumps + 1)
      return run(trial)
    })
  }

  private risesInAir(buttons: number): Promise<boolean> {
    return this.runInAir(async (trial) => {
      const pressTick = trial.tickCount
      await trial.hold(buttons, trial.toTicks(RESPONSE_SECONDS))
      return getMaximum(trial.listSpeeds('height', pressTick)) > MIN_RISE_SPEED
    })
  }

  private async measureRun(runSpeed: number): Promise<void> {
    const { estimate } = this
    estimate.setValues({ runSpeed: estimate.simplifyNumber('runSpeed', runSpeed, 0.001 * runSpeed) })
    const flight = await recordFlight(this.course, RIGHT | DASH)
    if (!flight) return
    const { trial, launch } = flight
    trial.inputs.forEach((buttons, tick) => (trial.inputs[tick] = (buttons & ~DASH) | RUN))
    estimate.checkPath('runSpeed', `a jump with "${this.action}" held`, trial, launch)
  }

  private async measureDash(standingHeight: number): Promise<boolean> {
    const { estimate, course } = this
    const boosts = await this.runInAir(async (trial) => {
      const results: number[][] = []
      while (results.length <= MAX_DASHES && results.at(-1)?.length !== 0) results.push(await this.recordBoost(trial))
      return results.filter((speeds) => speeds.length > 0)
    })
    if (boosts.length === 0) return false
    const [speeds] = boosts
    const meanSpeed = speeds.reduce((sum, speed) => sum + speed) / speeds.length
    const isEightWay = course.session.actions.up !== undefined && (await this.risesInAir(UP | DASH))
    const hasDash = estimate.values.dashes > 0
    estimate.setValues({
      dashes: boosts.length,
      dashSpeed: estimate.simplifyNumber('dashSpeed', meanSpeed, 0.001 * meanSpeed),
      dashTicks: speeds.length,
      dashDirections: isEightWay ? 'eightWay' : 'horizontal',
    })
    if (boosts.length > MAX_DASHES) estimate.markUnmodelled('dashes', 'only a cooldown limits the dashes')
    if (hasDash) estimate.markUnmodelled('dashes', `"${this.action}" is a second kind of dash`)
    const height = await course.runTrial('flat', async (trial) => {
      await trial.holdUntil(JUMP, MAX_LATENCY_SECONDS, () => trial.getSpeed('height') > MIN_RISE_SPEED, 1)
      await trial.hold(JUMP | RIGHT | DASH, trial.toTicks(DASH_WINDOW_SECONDS))
      return getApex(trial.points)
    })
    if (height > standingHeight + MAX_MODEL_ERROR)
      estimate.markUnmodelled('dashes', `a dash adds ${Math.round(height - standingHeight)} px to the height of a jump`)
    await course.runTrial('flat', async (trial) => {
      await runToSteadySpeed(trial, RIGHT)
      const launch = await pressJump(trial, RIGHT)
      await finishFlight(trial, RIGHT | JUMP | DASH)
      if (launch) estimate.checkPath('dashes', 'a dash', trial, launch)
    })
    return true
  }

  private async measureFall(): Promise<void> {
    const { estimate } = this
    const recordFall = (buttons: number) =>
      this.runInAir(async (trial) => {
        await trial.hold(buttons, trial.toTicks(1))
        return describeFall(trial)
      })
    const [freeFall, fall] = [await recordFall(0), await recordFall(DASH)]
    if (fall.finalSpeed < 0.9 * freeFall.finalSpeed && fall.finalSpeed > 0)
      estimate.markUnmodelled('terminalVelocity', `"${this.action}" slows the fall`)
    const fastFall = fall.gravity / freeFall.gravity
    const isFastFall = this.action === this.course.session.actions.down && fastFall > MIN_BOOST
    if (isFastFall) estimate.setValues({ fastFall: estimate.simplifyNumber('fastFall', fastFall, 0.01) })
  }

  private climbsWall(): Promise<boolean> {
    return this.course.runTrial('wall', async (trial) => {
      await fallAgainstWall(trial, this.estimate)
      await trial.hold(RIGHT | DASH, 2)
      await trial.hold(RIGHT | DASH | UP, trial.toTicks(2 * RESPONSE_SECONDS))
      return getSlideSpeed(trial) < -MIN_RISE_SPEED
    })
  }

  /** Records the action's effect in the estimate, and returns the button that has that effect, if any. */
  async identifyButton(standingHeight: number): Promise<GameButton | undefined> {
    const { course, estimate, action } = this
    const ground = await course.runTrial('flat', async (trial) => {
      const hasBoost = (await this.recordBoost(trial)).length > 0
      const speed = hasBoost ? await runToSteadySpeed(trial, RIGHT | DASH) : 0
      return { hasBoost, speed, height: getApex(trial.points) }
    })
    if (ground.speed > MIN_BOOST * this.groundSpeed) return this.measureRun(ground.speed).then(() => 'run')
    if (await this.measureDash(standingHeight)) return 'dash'
    // A second button for the jump is no further move.
    if (ground.height > standingHeight + MAX_MODEL_ERROR || (await this.risesInAir(DASH)))
      estimate.markUnmodelled('dashes', `"${action}" lifts the player`)
    else if (ground.hasBoost) estimate.markUnmodelled('dashes', `"${action}" dashes only from the ground`)
    else await this.measureFall()
    return undefined
  }

  async checkClimbing(): Promise<void> {
    if (await this.climbsWall()) this.estimate.markUnmodelled('wallJumpSpeedY', `"${this.action}" climbs walls`)
  }
}

/** Presses each of `actionNames` and of the session's further actions. Corrects the session's run and dash actions. */
export async function measureActions(
  course: TestCourse,
  estimate: Estimate,
  { actionNames, groundSpeed, standingHeight }: { actionNames: string[]; groundSpeed: number; standingHeight: number },
): Promise<void> {
  const { session } = course
  const { left, right, jump, up, down, run, dash } = session.actions
  const actions: InputActions = { ...session.actions }
  const candidates = [
    ...new Set([dash, run, down, up, ...actionNames.filter((name) => !SYSTEM_ACTION_PATTERN.test(name))]),
  ]
    .flatMap((name) => (!name || [left, right, jump].includes(name) ? [] : [name]))
    .slice(0, MAX_ACTION_COUNT)
  estimate.setValues({ runSpeed: 0, dashes: 0 })
  for (const action of candidates) {
    await session.setActions({ left, right, jump, down, up: up === action ? undefined : up, dash: action })
    const probe = new ActionProbe(course, estimate, action, groundSpeed)
    try {
      const button = await probe.identifyButton(standingHeight)
      if (button && !(button in session.configuredActions)) actions[button] = action
      await probe.checkClimbing()
    } catch (error) {
      if (!(error instanceof TrialInterruptedError)) throw error
      if (error.kind === 'playerMoved') estimate.markUnmodelled('dashes', `"${action}" teleports the player`)
    }
    course.reset()
  }
  // One action cannot be both, and the guess may have taken a dash for a run or the reverse.
  const unusedButton = estimate.values.dashes > 0 ? 'run' : 'dash'
  if (actions.run === actions.dash && !(unusedButton in session.configuredActions)) delete actions[unusedButton]
  await session.setActions(actions)
}
