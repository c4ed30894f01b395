import { InputError } from '../../errors'
import type { PathPoint } from '../../feel/model-error'
import { getMaximum } from '../../feel/trace/statistics'
import type { GameEvent, GameSession, PlayerSample, StepOptions, Vector } from '../game-session'

/** A trial is checked for its end condition after this many ticks. */
const POLL_TICKS = 4
/** Without a floor, the player is moved up often enough that it never lands. */
const LIFT = { intervalSeconds: 0.25, minAltitude: 600 }
const INTERRUPTIONS: Partial<Record<GameEvent['kind'], string>> = {
  playerFreed: 'freed the player',
  playerMoved: 'moved the player',
  sceneChanged: 'changed the scene',
  sceneReloaded: 'reloaded the scene',
  paused: 'paused',
}

export class TrialInterruptedError extends InputError {
  constructor(readonly kind: GameEvent['kind']) {
    super(`the game ${INTERRUPTIONS[kind]} during a measurement`)
  }
}

export const getFeet = ({ box }: PlayerSample): Vector => ({ x: box.x + box.width / 2, y: box.y + box.height })
export const getApex = (points: readonly PathPoint[]): number => getMaximum(points.map(({ height }) => height))

/** One sequence of inputs to the game's player, and the path that results. Tick `i` leads to `points[i + 1]`. */
export class Trial {
  readonly inputs: number[] = []
  readonly points: PathPoint[] = [{ x: 0, height: 0 }]
  /** Parallel to `points`. */
  readonly samples: PlayerSample[]
  /** The first tick without a floor. See `removeFloor`. */
  floorRemovalTick = Infinity
  readonly tickRate: number
  private readonly floorY: number
  /** The engine's position of `points[0]`. It moves with each `movePlayer`, so that `points` stay continuous. */
  private readonly origin: Vector
  private lastSample: PlayerSample

  constructor(
    private readonly session: GameSession,
    start: PlayerSample,
  ) {
    this.tickRate = session.engine.tickRate
    this.samples = [start]
    this.lastSample = start
    this.origin = getFeet(start)
    this.floorY = this.origin.y
  }

  get tickCount(): number {
    return this.inputs.length
  }

  get isOnFloor(): boolean {
    return this.lastSample.isOnFloor
  }

  toTicks(seconds: number): number {
    return Math.ceil(seconds * this.tickRate)
  }

  /** The mean speed along `axis` over `tickCount` ticks that end with `tick`, in pixels per second. */
  getSpeed(axis: keyof PathPoint, tick = this.tickCount - 1, tickCount = 1): number {
    return ((this.points[tick + 1][axis] - this.points[tick + 1 - tickCount][axis]) * this.tickRate) / tickCount
  }

  /** The speed along `axis` on each tick from `fromTick`, up to `toTick` exclusive. */
  listSpeeds(axis: keyof PathPoint, fromTick = 0, toTick = this.tickCount): number[] {
    return Array.from({ length: Math.min(toTick, this.tickCount) - fromTick }, (_, index) =>
      this.getSpeed(axis, fromTick + index),
    )
  }

  /** Postpones the change of `inputs` on `tick` by the game's latency, so that a replay acts when the game did. */
  delayInputChange(tick: number, latencyTicks: number): void {
    this.inputs.fill(this.inputs[tick - 1] ?? 0, tick, tick + latencyTicks)
  }

  /** From now on, the player falls without landing. */
  removeFloor(): void {
    this.floorRemovalTick = Math.min(this.floorRemovalTick, this.tickCount)
  }

  /** Puts the feet at `altitude` above the floor, with a floor below again. */
  async dropFrom(altitude: number): Promise<void> {
    this.floorRemovalTick = Infinity
    await this.movePlayer({ x: getFeet(this.lastSample).x, y: this.floorY - altitude }, { x: 0, y: 0 })
  }

  async moveToX(x: number): Promise<void> {
    await this.movePlayer({ x, y: getFeet(this.lastSample).y }, { x: 0, y: 0 })
  }

  private async movePlayer(feet: Vector, velocity: Vector): Promise<void> {
    const before = getFeet(this.lastSample)
    this.lastSample = await this.session.placePlayer(feet, velocity)
    const after = getFeet(this.lastSample)
    this.origin.x += after.x - before.x
    this.origin.y += after.y - before.y
  }

  private async keepAloft(): Promise<void> {
    const feet = getFeet(this.lastSample)
    const fallSpeed = this.tickCount > 0 ? Math.max(0, -this.getSpeed('height')) : 0
    const altitude = LIFT.minAltitude + 2 * LIFT.intervalSeconds * fallSpeed
    if (this.floorY - feet.y < altitude)
      await this.movePlayer({ x: feet.x, y: this.floorY - 2 * altitude }, this.lastSample.velocity)
  }

  private async runTicks(buttons: number, tickCount: number, options?: StepOptions): Promise<void> {
    for (const sample of await this.session.step(new Uint8Array(tickCount).fill(buttons), options)) {
      const interruption = sample.events.find(({ kind }) => kind in INTERRUPTIONS)
      if (interruption) throw new TrialInterruptedError(interruption.kind)
      const feet = getFeet(sample)
      this.inputs.push(buttons)
      this.points.push({ x: feet.x - this.origin.x, height: this.origin.y - feet.y })
      this.samples.push(sample)
      this.lastSample = sample
    }
  }

  async hold(buttons: number, tickCount: number): Promise<void> {
    const endTick = this.tickCount + tickCount
    const hasFloor = this.floorRemovalTick > this.tickCount
    while (this.tickCount < endTick) {
      if (!hasFloor) await this.keepAloft()
      const maxTickCount = hasFloor ? Infinity : this.toTicks(LIFT.intervalSeconds)
      await this.runTicks(buttons, Math.min(endTick - this.tickCount, maxTickCount))
    }
  }

  /** Returns whether `isDone` became true within `timeoutSeconds`. It is polled every `pollTicks`. */
  async holdUntil(buttons: number, timeoutSeconds: number, isDone: () => boolean, pollTicks = POLL_TICKS) {
    const endTick = this.tickCount + this.toTicks(timeoutSeconds)
    while (this.tickCount < endTick) {
      await this.hold(buttons, pollTicks)
      if (isDone()) return true
    }
    return false
  }

  holdUntilLanding(buttons: number, timeoutSeconds: number): Promise<void> {
    return this.runTicks(buttons, this.toTicks(timeoutSeconds), { stopOnLanding: true })
  }
}
