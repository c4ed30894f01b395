import { recordPath, getPointAt, getTickCount } from '../../analysis/diagnosis/feet-paths'
import { TIMED_BUTTONS } from '../../analysis/route/presses'
import type { Point } from '../../level/level'
import { getDirectionButton, getHorizontalInput } from '../../physics/buttons'
import type { Player } from '../../physics/player'
import { listPeriods } from './approaches'
import type { FailureReason, ProofFailure } from './confirmation'
import type { GameRun } from './game-run'
import { LegPlanner, type Plan, type PlanOptions } from './leg-planner'
import type { Leg } from './legs'
import { isLegComplete, type LegProgress } from './rollout'

/** The game's state is compared with the plan at least this often. */
const MAX_CHUNK_TICKS = 8
/** In cells: a larger difference from the planned position needs a new plan. */
const REPLAN_DISTANCE = 0.02
/** In cells: paths that are further apart have diverged. */
const DIVERGENCE_DISTANCE = 0.25
/** An area reports a contact a few ticks after it begins. */
const CONTACT_DELAY_TICKS = 4
/** A contact explains a divergence that follows within this time. */
const MAX_CONTACT_EFFECT_TICKS = 15
const CORNER_STEP_TICKS = 2
const TIMEOUT_TICKS = 600
/** A player who is held up on the ground for this long is blocked. */
const MAX_STALLED_TICKS = 40

export type LegFailure = Omit<ProofFailure, 'attemptCount'>

const getDistance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y)

/** The number of inputs that can be played at once: the state before each press is always checked. */
function getChunkLength(inputs: readonly number[]): number {
  const length = Math.min(inputs.length, MAX_CHUNK_TICKS)
  for (let index = 1; index < length; index++) if (inputs[index] & ~inputs[index - 1] & TIMED_BUTTONS) return index
  return length
}

/** Plays one leg in the game, and plans again whenever the game's player deviates from the plan. */
class LegPlayback {
  private readonly planner: LegPlanner
  private readonly startIndex: number
  private plan!: Plan
  /** The last plan from before the jump, which the failure report compares the game with. */
  private expectation!: { runIndex: number; player: Player; inputs: number[] }
  private stalledTickCount = 0
  /** In cells: how far the player has moved while standing on still ground with no input. */
  private pushedDistance = 0

  constructor(
    private readonly run: GameRun,
    private readonly leg: Leg,
    private readonly options: PlanOptions,
    /** Whether a touch of the goal completes any leg. */
    private readonly isRoute: boolean,
  ) {
    this.planner = new LegPlanner(run.level.simulation, leg, options)
    this.startIndex = run.inputs.length
  }

  private getProgress(): LegProgress {
    return { ...this.run.getProgress(this.leg, this.startIndex), enemies: this.options.enemies }
  }

  private updatePlan(previous?: Plan): void {
    const progress = this.getProgress()
    this.plan = this.planner.plan(progress, previous)
    const isBeforeFlight = !progress.hasJumped && progress.player.grounded && this.plan.margin >= 0
    if (!previous || isBeforeFlight)
      this.expectation = { runIndex: this.run.inputs.length, player: progress.player.clone(), inputs: this.plan.inputs }
  }

  /** Plays the next inputs of the plan. Returns whether the game's player is where the simulation expected. */
  private async playChunk(): Promise<boolean> {
    const { run, plan } = this
    const { simulation } = run.level
    const { player } = run.mirror
    const expected = player.clone()
    const start = { x: player.x, y: player.y }
    const isStanding = player.grounded && player.vx === 0 && player.carrierIndex < 0
    const chunk = plan.inputs.slice(0, getChunkLength(plan.inputs))
    const playedCount = await run.play(chunk, { stopOnLanding: true })
    for (const buttons of chunk.slice(0, playedCount)) simulation.step(expected, buttons)
    this.plan = { ...plan, inputs: plan.inputs.slice(playedCount) }
    if (isStanding && chunk.every((buttons) => buttons === 0))
      this.pushedDistance += Math.abs(player.x - expected.x) / simulation.tile
    const isStalled = player.grounded && getDistance(player, start) < getDistance(expected, start) / 4
    this.stalledTickCount = isStalled ? this.stalledTickCount + playedCount : 0
    return expected.grounded === player.grounded && getDistance(expected, player) <= REPLAN_DISTANCE * simulation.tile
  }

  /** A round body may rest on a corner from which the simulation expects it to fall. */
  private async stepOffCorner(): Promise<void> {
    const { player } = this.run.mirror
    if (getHorizontalInput(player.heldButtons) !== 0) return
    const { states, takeOffIndex } = this.leg
    const heading = states[takeOffIndex].vx || states.at(-1)!.x - player.x
    await this.run.play(Array<number>(CORNER_STEP_TICKS).fill(getDirectionButton(heading)))
  }

  private isComplete(): boolean {
    const { end, contacts } = this.run
    return (this.isRoute && contacts.isGoalTouched) || (end === null && isLegComplete(this.leg, this.getProgress()))
  }

  private async findFailureReason(): Promise<FailureReason | null> {
    const { run, leg } = this
    const { player } = run.mirror
    const periods = listPeriods(run.level.simulation)
    const lastIndex = this.startIndex + leg.inputs.length + 2 * Math.max(0, ...periods) + TIMEOUT_TICKS
    let overrunTickCount = 0
    this.updatePlan()
    while (!this.isComplete()) {
      if (run.end) return run.end.isModelled ? 'missed' : 'killed'
      if (this.stalledTickCount > MAX_STALLED_TICKS) return 'blocked'
      if (run.inputs.length > lastIndex) return 'missed'
      const isOverrun = this.plan.inputs.length === 0
      if (isOverrun) {
        if (player.grounded && overrunTickCount >= CONTACT_DELAY_TICKS) return 'missed'
        const hasLandedElsewhere = player.grounded && this.plan.margin < 0
        this.plan.inputs = Array<number>(CONTACT_DELAY_TICKS / 2).fill(hasLandedElsewhere ? 0 : player.heldButtons)
        overrunTickCount += this.plan.inputs.length
      }
      const isAsPlanned = (await this.playChunk()) && this.stalledTickCount === 0
      if (this.stalledTickCount > MAX_CHUNK_TICKS) await this.stepOffCorner()
      if (run.end || this.isComplete()) continue
      if (!isAsPlanned && this.plan.inputs.length === 0) this.plan.inputs = [player.heldButtons]
      if (!isAsPlanned) this.updatePlan(this.plan)
      if (this.plan.margin < 0 && player.grounded && this.getProgress().hasJumped) return 'missed'
    }
    return null
  }

  /** The failure of a leg in which the player overlapped each remaining target, and the game did not react. */
  private findUndetectedTouch(): LegFailure | null {
    const cells = this.getProgress().remainingTargets.map((target) => this.run.contacts.findOverlappedCell(target))
    if (!cells[0] || cells.includes(undefined)) return null
    const condition = this.run.contacts.findGoalCondition(cells[0])
    return {
      ...this.createFailure(condition ? 'closed' : 'untouched'),
      condition,
      pressTick: undefined,
      divergence: { x: cells[0].x + 0.5, y: cells[0].y + 1 },
    }
  }

  private createFailure(observedReason: FailureReason): LegFailure {
    const { run, leg, expectation } = this
    const { runIndex, player, inputs } = expectation
    const simulatedPath = recordPath(run.level.simulation, player.clone(), (tick) => inputs[tick])
    const expectedPath = Array.from({ length: getTickCount(simulatedPath) + 1 }, (_, tick) =>
      getPointAt(simulatedPath, tick),
    )
    const actualPath = run.path.slice(runIndex)
    const apartIndex = actualPath.findIndex(
      (point, index) => index < expectedPath.length && getDistance(point, expectedPath[index]) > DIVERGENCE_DISTANCE,
    )
    // An unknown area that the player touched just before leaving the path is the cause, whatever followed.
    const contact = run.unknownContacts.findLast(({ tick }) => {
      const delay = runIndex + apartIndex - tick
      return apartIndex >= 0 && delay >= 0 && delay <= MAX_CONTACT_EFFECT_TICKS
    })
    const isDeadOnPath = run.end !== null && apartIndex < 0 && actualPath.length < expectedPath.length
    const isUnmodelled = observedReason === 'missed' && (contact !== undefined || isDeadOnPath || run.isPaused)
    const reason = isUnmodelled ? (run.end ? 'killed' : 'blocked') : observedReason
    const endIndex = apartIndex < 0 || observedReason === 'killed' ? actualPath.length - 1 : apartIndex
    const divergenceIndex = contact ? Math.max(0, contact.tick - runIndex) : endIndex
    const jumpCount = run.jumpIndices.filter(
      (index) => index >= this.startIndex && index < runIndex + divergenceIndex,
    ).length
    // A jump that the game's player never started is the one that failed, unless something stopped it on the way.
    const pressNumber = reason === 'missed' ? Math.max(1, jumpCount) : jumpCount
    const pressIndex = leg.pressIndices[Math.min(pressNumber, leg.pressIndices.length) - 1] as number | undefined
    return {
      reason,
      pressTick: pressIndex === undefined ? undefined : leg.startTick + pressIndex,
      nodePath: contact?.nodePath ?? (reason === 'killed' ? run.end?.nodePath : undefined),
      expectedPath,
      actualPath,
      divergence: (observedReason === 'killed' && !contact && run.end?.impact) || actualPath[divergenceIndex],
    }
  }

  async play(): Promise<LegFailure | null> {
    const reason = await this.findFailureReason()
    if (reason === 'missed')
      return (
        this.findUndetectedTouch() ?? this.createFailure(this.pushedDistance > DIVERGENCE_DISTANCE ? 'blocked' : reason)
      )
    if (reason) return this.createFailure(reason)
    const { run } = this
    if (!this.isRoute || !run.contacts.isGoalTouched) return null
    const { goalCondition: condition, isExitTouched } = run.contacts
    const result = await run.waitForExit()
    const needsExit = condition !== undefined || isExitTouched
    // Without an exit, a death counts only if its cause preceded the touch of the goal.
    const isDead = result === 'died' && (needsExit || run.recentUnknownContact !== undefined)
    if (result === 'exited' || (!needsExit && !isDead)) return null
    if (isDead) return { ...this.createFailure('killed'), nodePath: run.recentUnknownContact }
    return { ...this.createFailure('closed'), condition, pressTick: undefined, divergence: run.path.at(-1)! }
  }
}

/** Plays `leg` from the current state of `run`. Returns null if the game's player completes it. */
export const playLeg = (run: GameRun, leg: Leg, options: PlanOptions, isRoute: boolean): Promise<LegFailure | null> =>
  new LegPlayback(run, leg, options, isRoute).play()
