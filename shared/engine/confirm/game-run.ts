import type { Point } from '../../level/level'
import { countCoins } from '../../mechanics/item-state'
import type { GameSession, StepOptions, TickSample } from '../game-session'
import type { GameLevel } from './confirmation'
import { ContactTracker } from './contact-tracker'
import { ExitDetector, type ExitResult } from './detect-exit'
import type { Leg } from './legs'
import { PlayerMirror } from './player-mirror'
import { isJumpStart, type LegProgress } from './rollout'

/** In cells: a sudden move that ends this near to the simulated one is a teleporter of the level. */
const TELEPORT_TOLERANCE = 2
/** A game may play an animation for this long between a deadly contact and its effect. */
const DEATH_DELAY_SECONDS = 2
/** In cells: a larger deviation from the simulation within one tick is a collision or a knockback. */
const IMPACT_DEVIATION = 0.15

export interface RunEnd {
  /** Whether the level has the cause: a hazard, a fall or the goal. */
  isModelled: boolean
  /** The area that probably caused it. */
  nodePath?: string
  /** Where the player was first hit, if that preceded the end. */
  impact?: Point
}

/** One life of the game's player, from the start of the level. Only inputs move the player. */
export class GameRun {
  readonly inputs: number[] = []
  /** The feet in cells: initially, and after each input. */
  readonly path: Point[]
  /** The indices of the inputs that pressed a jump or a dash, and after which the player was in the air. */
  readonly jumpIndices: number[] = []
  /** Set once the player is dead, or the game has left the level. */
  end: RunEnd | null = null
  /** Whether the game ended the level as a win. Set by `waitForExit`. */
  hasExited = false
  isPaused = false
  /** The contacts with actors, and with areas that are no goal, coin or hazard of the level. `tick` is an index into `path`. */
  readonly unknownContacts: { nodePath: string; tick: number }[] = []

  private readonly impactTicks: number[] = []
  private readonly exitDetector: ExitDetector

  private constructor(
    private readonly session: GameSession,
    readonly level: GameLevel,
    readonly mirror: PlayerMirror,
    readonly contacts: ContactTracker,
  ) {
    this.path = [mirror.feet]
    this.exitDetector = new ExitDetector(session)
  }

  static async start(session: GameSession, level: GameLevel): Promise<GameRun> {
    const { player, elapsedTickCount } = await session.openLevel(level.scenePath)
    const contacts = new ContactTracker(level, await session.sampleBodies())
    return new GameRun(session, level, new PlayerMirror(level, player, elapsedTickCount), contacts)
  }

  /** Plays `inputs` until they end, the run ends or the goal is touched. Returns the number that were played. */
  async play(inputs: readonly number[], options?: StepOptions): Promise<number> {
    if (inputs.length === 0 || this.end) return 0
    const samples = await this.session.step(inputs, options)
    for (const [index, sample] of samples.entries()) {
      this.recordTick(inputs[index], sample)
      if (this.end) return index + 1
    }
    return samples.length
  }

  /** How much of `leg` is done, if it began at the input `startIndex`. */
  getProgress(leg: Leg, startIndex: number): LegProgress {
    return {
      player: this.mirror.player,
      hasJumped: this.jumpIndices.some((index) => index >= startIndex),
      remainingTargets: leg.targets.filter((target) => !this.contacts.hasTouched(target)),
      runTick: this.inputs.length,
    }
  }

  private get deathDelayTicks(): number {
    return DEATH_DELAY_SECONDS * this.session.engine.tickRate
  }

  get recentUnknownContact(): string | undefined {
    const contact = this.unknownContacts.at(-1)
    return contact && this.inputs.length - contact.tick <= this.deathDelayTicks ? contact.nodePath : undefined
  }

  private recordTick(buttons: number, sample: TickSample): void {
    const { mirror, contacts } = this
    const { player } = mirror
    const { heldButtons } = player
    const wasNearHazard = sample.events.length > 0 && contacts.isNearHazard(player)
    const deviation = mirror.advance(buttons, sample)
    if (isJumpStart(buttons, heldButtons, player)) this.jumpIndices.push(this.inputs.length)
    if (deviation > IMPACT_DEVIATION) this.impactTicks.push(this.inputs.length)
    this.inputs.push(buttons)
    const isMoved = sample.events.some(({ kind }) => kind === 'playerMoved') && deviation > TELEPORT_TOLERANCE
    this.path.push(isMoved ? this.path.at(-1)! : mirror.feet)

    for (const event of sample.events) {
      if (event.kind === 'paused' || event.kind === 'resumed') this.isPaused = event.kind === 'paused'
      if (event.kind === 'bodyTouched')
        this.unknownContacts.push({ nodePath: event.nodePath, tick: this.inputs.length })
      if (event.kind !== 'areaTouched' || isMoved) continue
      const role = contacts.touchArea(event.nodePath, event.box, player)
      if (role === 'hazard') this.end = { isModelled: true }
      if (role === 'other') this.unknownContacts.push({ nodePath: event.nodePath, tick: this.inputs.length })
    }
    if (!isMoved) contacts.touchCells(sample.box)
    // The game may take a coin that the simulated player narrowly misses.
    for (const coin of contacts.touchedCoins) countCoins(this.level.simulation.world, player, coin)
    if (contacts.isGoalTouched) this.exitDetector.recordEvents(sample.events, this.recentUnknownContact !== undefined)
    const hasFallen = player.y >= this.level.simulation.fatalDepth
    const hasEnded = sample.events.some(({ kind }) => ['playerFreed', 'sceneChanged', 'sceneReloaded'].includes(kind))
    const impactTick = this.impactTicks.find((tick) => this.inputs.length - tick <= this.deathDelayTicks)
    if (isMoved || hasFallen || hasEnded)
      this.end ??= {
        isModelled: hasFallen || wasNearHazard || contacts.isGoalTouched,
        nodePath: this.recentUnknownContact,
        impact: impactTick === undefined ? undefined : this.path[impactTick],
      }
  }

  /** Waits for the game to end the level after the touch of a goal. */
  async waitForExit(): Promise<ExitResult> {
    const { mirror, contacts, level, exitDetector } = this
    let mayBeDead = this.recentUnknownContact !== undefined
    const result = await exitDetector.waitForExit((sample) => {
      mirror.advance(0, sample)
      mayBeDead ||= mirror.player.y >= level.simulation.fatalDepth
      for (const event of sample.events)
        if (event.kind === 'areaTouched')
          mayBeDead ||= contacts.touchArea(event.nodePath, event.box, mirror.player) !== 'target'
      exitDetector.recordEvents(sample.events, mayBeDead)
    })
    this.hasExited = result === 'exited'
    return result
  }
}
