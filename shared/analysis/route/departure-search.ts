import { expandRegion } from '../../level/geometry'
import { getPolygonBounds } from '../../level/polygon'
import type { Mover } from '../../mechanics/mover'
import { clamp, getLeastCommonMultiple } from '../../numbers'
import type { Player } from '../../physics/player'
import type { PositionBounds } from '../../state-space/position-bounds'
import type { AnalysisContext } from '../search/analysis-context'
import { isInModelledPlay } from '../search/walking'
import type { BestHop, HopStart } from './best-hop'
import type { Landing } from './landing'
import { getMover, getRideBounds, listMoversIn } from './rides'
import { getCentreTick } from './simplify-inputs'

/** Movers this far from the straight line of a hop may affect it. */
const NEARBY_TILES = 3
const MAX_WAIT_SECONDS = 60
const SAMPLE_SECONDS = 1 / 15
const MAX_ATTEMPT_COUNT = 10
/** After a hop is found, this many more departures are tried for a wider one. */
const MAX_RETRY_COUNT = 2
/** Attempts are at least this fraction of the shortest period apart. */
const ATTEMPT_SPACING = 1 / 12
/** A departure whose estimated margin, in tiles, is under this is not tried. */
const MIN_MARGIN_TILES = -1

/** Finds the inputs of a hop that leaves at once from `startState`, in which `platform` and `landing` stand still. */
export type StillHopSearch = (
  startState: Player,
  platform: PositionBounds,
  landing: Landing,
) => Generator<void, number[] | null>

/** The shapes with a path that come near the way from `player` to the nearest part of `target`. */
export function listMoversOnWay({ simulation }: AnalysisContext, player: Player, target: PositionBounds): Mover[] {
  const { x, y } = simulation.getFeetPosition(player)
  const way = getPolygonBounds([
    [x, y],
    [clamp(x, target.x0, target.x1), clamp(y, target.y0, target.y1)],
  ])
  return listMoversIn(simulation, expandRegion(way, NEARBY_TILES * simulation.world.cellsPerTile))
}

/** Searches for how long to wait, at rest in `start`, before a hop that depends on the time. */
export class DepartureSearch {
  /** The state after each number of idle ticks, for as long as waiting is safe. */
  private readonly idleStates: Player[] = []
  private readonly commonPeriodTicks: number
  private readonly shortestPeriodTicks: number

  constructor(
    private readonly context: AnalysisContext,
    private readonly best: BestHop,
    private readonly start: HopStart,
    /** The still ground under `start`. It is ignored on a moving platform. */
    private readonly ground: PositionBounds,
    movers: readonly Mover[],
  ) {
    const { simulation } = context
    const periods = movers.map(({ timeline }) => timeline.periodTicks)
    const maxTicks = Math.max(MAX_WAIT_SECONDS * simulation.tickRate, ...periods)
    this.commonPeriodTicks = periods.reduce((a, b) => Math.min(maxTicks, getLeastCommonMultiple(a, b)))
    this.shortestPeriodTicks = Math.min(...periods)

    const { startState, landing } = start.evaluator
    const player = startState.clone()
    while (
      this.idleStates.length <= this.commonPeriodTicks &&
      player.grounded &&
      isInModelledPlay(simulation, player)
    ) {
      this.idleStates.push(player.clone())
      simulation.step(player, 0)
      if (!landing.isReached(player)) continue
      best.submit(start, Array<number>(this.idleStates.length).fill(0), Infinity)
      break
    }
    context.routeWork += this.idleStates.length
  }

  /** Where the ground is when a player who leaves now takes off, and where the landing is on arrival. */
  private predictBounds(player: Player): { platform: PositionBounds; target: PositionBounds } {
    const { simulation, estimator } = this.context
    const { mover, bounds } = this.start.evaluator.landing
    const carrier = getMover(simulation, player.carrierIndex)
    const locate = (each: Mover, ticksAhead: number) =>
      getRideBounds(simulation, each, each.getOffset(player, Math.round(ticksAhead)))
    const ground = carrier ? locate(carrier, 0) : this.ground
    const target = mover ? locate(mover, 0) : bounds
    const x = player.x / simulation.tile
    const runTiles = Math.abs(clamp(clamp(x, target.x0, target.x1), ground.x0, ground.x1) - x)
    const runTicks =
      runTiles / estimator.topSpeed + (runTiles > 0 ? estimator.topSpeed / estimator.groundAcceleration / 2 : 0)
    const flightTicks = estimator.jumpTable.getTickAtDepth(target.y1 - ground.y0)
    return {
      platform: carrier ? locate(carrier, runTicks) : ground,
      target: mover ? locate(mover, runTicks + flightTicks) : bounds,
    }
  }

  /** The waits to try, in ticks, the most promising first. */
  private listWaitTicks(): number[] {
    const { estimator, simulation } = this.context
    const samples: { tick: number; score: number }[] = []
    const stride = Math.ceil(SAMPLE_SECONDS * simulation.tickRate)
    for (let tick = 0; tick < this.idleStates.length; tick += stride) {
      const { platform, target } = this.predictBounds(this.idleStates[tick])
      const margin = estimator.estimateMargin(platform, target)
      const gap = Math.max(0, target.x0 - platform.x1, platform.x0 - target.x1)
      if (margin >= MIN_MARGIN_TILES)
        samples.push({ tick, score: Math.min(margin, 1) - gap - Math.abs(target.y1 - platform.y0) })
    }
    const spacing = this.shortestPeriodTicks * ATTEMPT_SPACING
    const ticks: number[] = []
    for (const { tick } of samples.sort((a, b) => b.score - a.score))
      if (ticks.length < MAX_ATTEMPT_COUNT && ticks.every((other) => Math.abs(other - tick) >= spacing))
        ticks.push(tick)
    return ticks
  }

  /** Submits `action` after the wait that is in the middle of the window around `waitTicks`. */
  private submitAction(action: number[], waitTicks: number): void {
    const { best, start } = this
    const { evaluator } = start
    const prependWait = (tickCount: number) => [...Array<number>(tickCount).fill(0), ...action]
    const measureWindow = (endTick: number) =>
      evaluator.measureDepartureWindow(prependWait(endTick), { startTick: 0, endTick })
    let window = measureWindow(waitTicks)
    // The part of the window that had passed on arrival comes round again.
    const laterTicks = waitTicks + this.commonPeriodTicks
    if (
      window.firstTick === 0 &&
      window.tickCount < best.targetWindowTicks &&
      evaluator.fitInputs(prependWait(laterTicks))
    )
      window = measureWindow(laterTicks)
    const centreTick = window.tickCount === Infinity ? waitTicks : getCentreTick(window)
    const inputs = evaluator.fitInputs(prependWait(centreTick)) ?? evaluator.fitInputs(prependWait(waitTicks))
    if (inputs) best.submit(start, inputs)
  }

  *run(searchStillHop: StillHopSearch): Generator<void> {
    const { landing } = this.start.evaluator
    let retryCount = 0
    for (const waitTicks of this.listWaitTicks()) {
      if (this.best.meetsTarget || (this.best.hop && retryCount++ >= MAX_RETRY_COUNT)) return
      const player = this.idleStates[waitTicks]
      const { platform, target } = this.predictBounds(player)
      const action = yield* searchStillHop(player, platform, { ...landing, bounds: target })
      if (action) this.submitAction(action, waitTicks)
    }
  }
}
