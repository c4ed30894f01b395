import type { Point } from '../../level/level'
import { formatInputs } from '../../physics/buttons'
import type { GameSession } from '../game-session'
import type { GameLevel, ProofFailure } from './confirmation'
import { isInterference } from './describe-failure'
import { EnemyForecast } from './enemy-forecast'
import { GameRun } from './game-run'
import { planHop } from './hop'
import { splitIntoLegs, type Leg } from './legs'
import { planEvasion } from './plan-evasion'
import { playLeg, type LegFailure } from './play-leg'
import { listRetries, type Retry } from './retries'

/** The longest fall from where the game creates the player to a floor. */
const MAX_INITIAL_FALL_TICKS = 240
/** In cells: a player who starts further from the level's start explains a failure of the first leg. */
const START_TOLERANCE = 2

export interface FollowedProof {
  /** The ticks of the proof up to its last landing that the game reproduced. */
  confirmedTickCount: number
  gameInputs: number[]
  hasExited?: boolean
  failure?: ProofFailure
}

/** The result of a proof up to the end of one of its legs. */
type LegResult = { gameInputs: number[]; isGoalTouched: boolean; hasExited: boolean } | { failure: ProofFailure }

/** Follows the proofs of one level in the game. Proofs that begin alike share the work for their common legs. */
export class ProofFollower {
  /** The coins that the game's player has touched in any run. */
  readonly touchedCoins = new Set<Point>()
  private readonly resultsByPrefix = new Map<string, LegResult>()
  private run!: GameRun
  /** Observed once an enemy has interfered. */
  private enemies?: EnemyForecast
  /** The proof in progress. */
  private proof = { isRoute: false, tickCount: 0 }

  constructor(
    private readonly session: GameSession,
    private readonly level: GameLevel,
  ) {}

  /** Starts the level again, and plays `gameInputs`. */
  private async restart(gameInputs: readonly number[]): Promise<void> {
    this.run = await GameRun.start(this.session, this.level)
    await this.run.play(gameInputs)
  }

  private async playAttempt(leg: Leg, retry: Retry, obstacle?: Point): Promise<LegFailure | null> {
    const { run } = this
    const { player } = run.mirror
    if (run.inputs.length === 0 && leg.states[0].grounded && !player.grounded)
      await run.play(Array<number>(MAX_INITIAL_FALL_TICKS).fill(0), { stopOnLanding: true })
    const { feet } = run.mirror
    await run.play(Array<number>(retry.delayTicks ?? 0).fill(0))
    if (obstacle && retry.hopFraction)
      await run.play(planHop(this.level.simulation, player, obstacle, retry.hopFraction))
    // The forecast may be wrong, as for an enemy that reacts to the player, so retries with a fixed timing ignore it.
    const hasFixedTiming = (retry.hopFraction ?? retry.delayTicks) !== undefined && !retry.rewindLegCount
    const enemies = hasFixedTiming ? undefined : this.enemies
    const progress = { ...run.getProgress(leg, run.inputs.length), enemies }
    const evasion = enemies && !run.end && player.grounded ? planEvasion(this.level.simulation, leg, progress) : null
    await run.play(evasion ?? [])
    const failure = await playLeg(run, leg, { ...retry, enemies: evasion ? enemies : undefined }, this.proof.isRoute)
    for (const coin of run.contacts.touchedCoins) this.touchedCoins.add(coin)
    const start = this.level.simulation.getFeetPosition(leg.states[0])
    const isStartElsewhere = leg.startTick === 0 && Math.hypot(feet.x - start.x, feet.y - start.y) > START_TOLERANCE
    return failure && isStartElsewhere
      ? { ...failure, reason: 'start', pressTick: undefined, divergence: feet }
      : failure
  }

  private getSuccess(): LegResult {
    const { inputs, contacts, hasExited } = this.run
    return { gameInputs: [...inputs], isGoalTouched: contacts.isGoalTouched, hasExited }
  }

  /** Adds the cause of `failure` to the forecast, if it is an enemy. Returns whether that is new. */
  private async addEnemy(failure: LegFailure): Promise<boolean> {
    if (!isInterference(failure) || failure.nodePath === undefined) return false
    this.enemies ??= await EnemyForecast.observe(this.session, this.level, this.proof.tickCount)
    return this.enemies.addEnemy(failure.nodePath)
  }

  /**
   * Plays the last of `legs`, and retries it from the start of the level if it fails. `gameInputsByLeg` has the inputs
   * that lead to the start of each leg.
   */
  private async followLastLeg(legs: readonly Leg[], gameInputsByLeg: readonly number[][]): Promise<LegResult> {
    const firstFailure = await this.playAttempt(legs.at(-1)!, {})
    if (!firstFailure) return this.getSuccess()
    const retries = [...listRetries(firstFailure.reason)]
    let failure: LegFailure | null = firstFailure
    for (let index = 0; index < retries.length; index++) {
      if (await this.addEnemy(failure)) retries.splice(index, 0, {})
      const retry = retries[index]
      const firstIndex = Math.max(0, legs.length - 1 - (retry.rewindLegCount ?? 0))
      await this.restart(gameInputsByLeg[firstIndex])
      failure = await this.playAttempt(legs[firstIndex], retry, firstFailure.divergence)
      for (const leg of legs.slice(firstIndex + 1))
        if (!this.proof.isRoute || !this.run.contacts.isGoalTouched) failure ??= await this.playAttempt(leg, {})
      if (!failure) return this.getSuccess()
    }
    return { failure: { ...firstFailure, attemptCount: 1 + retries.length } }
  }

  /** Follows a proof of the goal, or of `coin`. `onLeg` receives the fraction of the proof that is done. */
  async follow(inputs: Uint8Array, coin?: Point, onLeg?: (fraction: number) => void): Promise<FollowedProof> {
    const legs = splitIntoLegs(this.level.simulation, inputs, coin)
    this.proof = { isRoute: !coin, tickCount: inputs.length }
    const gameInputsByLeg: number[][] = [[]]
    let isRunCurrent = false
    for (const [index, leg] of legs.entries()) {
      onLeg?.(leg.startTick / inputs.length)
      const prefix = leg.ground && formatInputs(inputs.subarray(0, leg.startTick + leg.inputs.length))
      let result = prefix === null ? undefined : this.resultsByPrefix.get(prefix)
      if (result) isRunCurrent = false
      else {
        if (!isRunCurrent) await this.restart(gameInputsByLeg[index])
        result = await this.followLastLeg(legs.slice(0, index + 1), gameInputsByLeg)
        isRunCurrent = true
        if (prefix !== null && !this.run.contacts.isGoalTouched) this.resultsByPrefix.set(prefix, result)
      }
      if ('failure' in result)
        return { confirmedTickCount: leg.startTick, gameInputs: this.run.inputs, failure: result.failure }
      const { gameInputs, isGoalTouched, hasExited } = result
      // The game's goal may be larger than Foothold's, and so be touched on an earlier leg.
      if (!coin && isGoalTouched)
        return { confirmedTickCount: leg.startTick + leg.inputs.length, gameInputs, hasExited }
      gameInputsByLeg.push(gameInputs)
    }
    return { confirmedTickCount: inputs.length, gameInputs: gameInputsByLeg.at(-1)! }
  }
}
