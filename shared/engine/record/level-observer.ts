import { InputError } from '../../errors'
import type { GameSession } from '../game-session'
import { PLAYER_WAIT_SECONDS, type Observation, type ObservationRequest } from '../observation'
import type { NodeEvidence } from './plan-change'
import { listDifferingPaths, SETTLE_TICK } from './tracks'

// In seconds of game time. A loop is found if it fits twice in an observation.
const OBSERVATION_SECONDS = { short: 30, long: 120 }
const MIN_OBSERVATION_SECONDS = 5
const LATE_PLAYER_SECONDS = 5
/** From the tick on which the player appears. */
const START_SECONDS = 0.5
/** Longer than the usual delay of a platform that falls. */
const VISIT_SECONDS = 3
/** For a delayed reaction to the last visit. */
const AFTERMATH_SECONDS = 5
const VISITS_PER_RUN = 8
const MAX_RUN_COUNT = 24
/** A visit counts if the player stands on the body for this fraction of it. */
const MIN_STANDING_FRACTION = 0.9

export interface PlayerEvidence {
  /** It begins with the player idle at the start. */
  firstRun: Observation
  getEvidence(nodePath: string): NodeEvidence
}

/** Runs one level without the player, and then with the player on chosen floors, to see what that changes. */
export class LevelObserver {
  constructor(
    private readonly session: GameSession,
    private readonly scenePath: string,
    private readonly onProgress: (fraction: number) => void,
  ) {}

  /** Observes for longer if the player is absent, or appears too late for the visits to be compared with a short run. */
  async observeUntilPlayer(): Promise<Observation> {
    const observation = await this.observeAlone('short')
    const isLate = (observation.playerTick ?? Infinity) > this.toTickCount(LATE_PLAYER_SECONDS)
    return isLate && !this.isLong(observation) ? this.observeAlone('long') : observation
  }

  /** Whether a long observation would show no more than `observation`. */
  isLong({ tickCount }: Observation): boolean {
    return tickCount !== this.toTickCount(OBSERVATION_SECONDS.short)
  }

  /** Repeats `baseline` with the whole level on screen. Returns undefined if no node detects the screen. */
  async observeOnScreen({ nodes, tickCount }: Observation): Promise<Observation | undefined> {
    if (!nodes.some(({ type }) => /^VisibleOnScreen\w+2D$/.test(type))) return undefined
    return this.observeLevel({
      tickCount: Math.min(tickCount, this.toTickCount(OBSERVATION_SECONDS.short)),
      startTickCount: this.toTickCount(PLAYER_WAIT_SECONDS),
      isPlayerActive: false,
      visits: [],
      isAllOnScreen: true,
    })
  }

  async observeAlone(length: keyof typeof OBSERVATION_SECONDS): Promise<Observation> {
    const observation = await this.observeLevel({
      tickCount: this.toTickCount(OBSERVATION_SECONDS[length]),
      startTickCount: this.toTickCount(PLAYER_WAIT_SECONDS),
      isPlayerActive: false,
      visits: [],
    })
    if (observation.tickCount < this.toTickCount(MIN_OBSERVATION_SECONDS))
      throw new InputError(
        `the game left or paused ${this.scenePath} after ${observation.tickCount} ticks, too soon to record it`,
      )
    return observation
  }

  /** Puts the player on each shape of `visits`, and compares every node with its track in `baseline`. */
  async observeWithPlayer(baseline: Observation, visits: string[]): Promise<PlayerEvidence> {
    const [variablePaths, visitedPaths] = [new Set<string>(), new Set<string>()]
    const startTickCount = (baseline.playerTick ?? 0) + this.toTickCount(START_SECONDS)
    const visitTickCount = this.toTickCount(VISIT_SECONDS)
    const runs: Observation[] = []
    let pendingVisits = visits
    do {
      this.onProgress((1 + visits.length - pendingVisits.length) / (2 + visits.length))
      const runVisits = pendingVisits.slice(0, VISITS_PER_RUN)
      const tickCount = startTickCount + runVisits.length * visitTickCount + this.toTickCount(AFTERMATH_SECONDS)
      const run = await this.observeLevel({
        tickCount,
        startTickCount,
        isPlayerActive: runs.length === 0,
        visits: runVisits,
      })
      runs.push(run)
      const lastTick = Math.min(run.tickCount, baseline.tickCount)
      for (const path of listDifferingPaths(baseline, run)) variablePaths.add(path)
      const standingCounts = run.standingTickCounts
      for (const [index, path] of runVisits.entries())
        if (
          standingCounts[index] >= MIN_STANDING_FRACTION * visitTickCount &&
          startTickCount + (index + 1) * visitTickCount <= lastTick
        )
          visitedPaths.add(path)
      if (runs.length > 1 && run.lastVisitIndex < 0) break
      // A visit that ends the run, as by a death, is not repeated.
      pendingVisits = pendingVisits.slice(run.lastVisitIndex + 1)
    } while (pendingVisits.length > 0 && runs.length < MAX_RUN_COUNT)
    return {
      firstRun: runs[0],
      getEvidence: (path) => ({ isVariable: variablePaths.has(path), isVisited: visitedPaths.has(path) }),
    }
  }

  private toTickCount(seconds: number): number {
    return Math.round(seconds * this.session.engine.tickRate)
  }

  private observeLevel(
    options: Omit<ObservationRequest, 'scenePath' | 'settleTick' | 'visitTickCount'>,
  ): Promise<Observation> {
    return this.session.observeLevel({
      ...options,
      scenePath: this.scenePath,
      settleTick: SETTLE_TICK,
      visitTickCount: this.toTickCount(VISIT_SECONDS),
    })
  }
}
