import type { Cycles } from '../../mechanics/mechanic'
import { getLeastCommonMultiple } from '../../numbers'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { BoundNode, Locator } from '../../state-space/bound-node'
import type { NodeIndex } from '../../state-space/node-index'
import {
  copyBounds,
  getDistanceBetween,
  intersectBounds,
  uniteBounds,
  type PositionBounds,
} from '../../state-space/position-bounds'
import type { ReachEstimator } from './reach-estimator'
import { REFERENCE_TICK_RATE, type SearchConfig } from './search-config'
import { getPlayerBounds, type SearchProblem } from './search-problem'
import type { Timing } from './timing'
import { isInModelledPlay } from './walking'

/** The interval between the times of departure that are compared, in ticks at `REFERENCE_TICK_RATE`. */
const STRIDE_TICKS = 4
/** In cells. Shapes further than this from the start and the target are taken not to matter. */
const RELEVANCE_MARGIN = 2
/** Two loops with different periods are waited out for at most this many ticks for each step of the search's budget. */
const WAIT_TICKS_PER_STEP = 0.5
const MAX_WAIT_TICKS = 20_000
// Terms of a departure's cost, in cells.
const SUFFICIENT_MARGIN = 1.5
const COST_PER_MISSING_MARGIN = 4
const COST_PER_CELL = 0.4
const COST_PER_PERIOD = 0.3
/** Spreads any number of samples evenly over an interval. */
const GOLDEN_RATIO = 0.618034

/** One part of a search: `problem` begins `waitTicks` after the original's start state `startIndex`. */
export interface Departure {
  problem: SearchProblem
  /** Null if `problem` has the original's start states. */
  startIndex: number | null
  waitTicks: number
}

interface Candidate {
  startIndex: number
  waitTicks: number
  player: Player
  targetBounds: PositionBounds
  cost: number
}

/** The states of a player who stands still, at every stride, for as long as that is safe. */
interface Wait {
  states: Player[]
  hasEnded: boolean
}

/**
 * Waiting is free, so a search among moving shapes is divided into a few short ones. Each begins after a wait, and
 * steers for where its target will then be.
 */
export class DeparturePlanner {
  /** Simulation steps spent on waiting. */
  work = 0
  private readonly waits = new WeakMap<Player, Wait>()
  private readonly strideTicks: number

  constructor(
    private readonly simulation: Simulation,
    private readonly nodes: NodeIndex,
    private readonly estimator: ReachEstimator,
    private readonly timing: Timing,
  ) {
    this.strideTicks = Math.max(1, Math.round((STRIDE_TICKS * simulation.tickRate) / REFERENCE_TICK_RATE))
  }

  /** At most `config.departureCount` departures, the most promising first. Null if time does not matter here. */
  planDepartures(problem: SearchProblem, config: SearchConfig): Departure[] | null {
    const { startStates } = problem
    const cycles = startStates.map((player) => this.getCycles(player, problem.targetBounds))
    if (cycles.every(({ periods, recoveryTicks }) => periods.length === 0 && recoveryTicks === 0)) return null
    const floors = startStates.map((player) => this.nodes.findFloorUnder(player))
    const { locate = null } = problem.targetBounds as Partial<BoundNode>
    if (!locate && !floors.some((floor) => floor?.locate)) return this.spreadDepartures(problem, config, cycles)

    const candidates = startStates.flatMap((player, startIndex) =>
      this.listCandidates(
        problem,
        config,
        { player, startIndex, locate, floor: floors[startIndex] },
        cycles[startIndex],
      ),
    )
    const shortestPeriod = Math.min(MAX_WAIT_TICKS, ...cycles.flatMap(({ periods }) => periods))
    const spacingTicks = Math.min(shortestPeriod / (2 * config.departureCount + 2), this.simulation.tickRate / 2)
    const chosen: Candidate[] = []
    for (const candidate of candidates.sort((a, b) => a.cost - b.cost)) {
      const isNear = ({ startIndex, waitTicks }: Candidate) =>
        startIndex === candidate.startIndex && Math.abs(waitTicks - candidate.waitTicks) < spacingTicks
      if (!chosen.some(isNear) && chosen.push(candidate) === config.departureCount) break
    }
    return chosen.map(({ startIndex, waitTicks, player, targetBounds }) => ({
      problem: { ...problem, startStates: [player], targetBounds },
      startIndex,
      waitTicks,
    }))
  }

  private getCycles(player: Player, targetBounds: PositionBounds): Cycles {
    const { x0, x1, y0, y1 } = uniteBounds(getPlayerBounds(this.simulation, player), targetBounds)
    const top = y0 - this.estimator.jumpTable.apexHeight - RELEVANCE_MARGIN
    const [x, width] = [x0 - RELEVANCE_MARGIN, x1 - x0 + this.nodes.bodyWidth + 2 * RELEVANCE_MARGIN]
    return this.timing.getCycles(player, { x, y: top, width, height: y1 + RELEVANCE_MARGIN - top })
  }

  /** For a start and a target that do not move: at once, and then at unrelated phases of whatever is in between. */
  private spreadDepartures(problem: SearchProblem, config: SearchConfig, cycles: Cycles[]): Departure[] {
    const departures: Departure[] = [{ problem, startIndex: null, waitTicks: 0 }]
    const restingIndices = [...problem.startStates.keys()].filter((index) => this.canWait(problem.startStates[index]))
    for (let count = 0; count < config.departureCount - 1 && restingIndices.length > 0; count++) {
      const startIndex = restingIndices[count % restingIndices.length]
      const { periods, recoveryTicks } = cycles[startIndex]
      if (periods.length === 0 && (recoveryTicks === 0 || count >= restingIndices.length)) continue
      const fraction = ((config.steps + count) * GOLDEN_RATIO) % 1
      const strideCount = Math.ceil((recoveryTicks + fraction * Math.max(0, ...periods)) / this.strideTicks)
      const states = this.getWaitingStates(problem.startStates[startIndex], strideCount)
      const index = strideCount < states.length ? strideCount : Math.floor(fraction * states.length)
      const waitTicks = index * this.strideTicks
      if (index > 0) departures.push({ problem: { ...problem, startStates: [states[index]] }, startIndex, waitTicks })
    }
    return departures
  }

  private canWait({ grounded, vx, heldButtons }: Player): boolean {
    return grounded && vx === 0 && heldButtons === 0
  }

  /** It has more than `strideCount` states, unless the player cannot stay that long. The first is `start`. */
  private getWaitingStates(start: Player, strideCount: number): Player[] {
    const { simulation, strideTicks } = this
    const wait = this.waits.get(start) ?? { states: [start], hasEnded: !this.canWait(start) }
    this.waits.set(start, wait)
    const { states } = wait
    while (states.length <= strideCount && states.length * strideTicks < MAX_WAIT_TICKS && !wait.hasEnded) {
      const player = states[states.length - 1].clone()
      for (let tick = 0; tick < strideTicks && !wait.hasEnded; tick++) {
        simulation.step(player, 0)
        wait.hasEnded = !player.grounded || !isInModelledPlay(simulation, player)
      }
      this.work += strideTicks
      if (!wait.hasEnded) states.push(player)
    }
    return states
  }

  private listCandidates(
    { targetBounds }: SearchProblem,
    { steps }: SearchConfig,
    start: { player: Player; startIndex: number; floor: BoundNode | null; locate: Locator | null },
    { periods, recoveryTicks }: Cycles,
  ): Candidate[] {
    const longestPeriod = Math.max(1, ...periods)
    const maxTicks = Math.max(2 * longestPeriod, steps * WAIT_TICKS_PER_STEP)
    const commonPeriod = periods.reduce(
      (common, period) => Math.min(maxTicks, getLeastCommonMultiple(common, period)),
      1,
    )
    // A player who is already on its way has to be able to come round again.
    const strideCount = Math.ceil((recoveryTicks + Math.max(commonPeriod, 1)) / this.strideTicks)
    const candidates: Candidate[] = []
    let bestCost = Infinity
    for (let index = 0; index <= strideCount; index++) {
      const waitTicks = index * this.strideTicks
      const waitCost = (COST_PER_PERIOD * waitTicks) / longestPeriod
      const hasGoodCandidate = bestCost <= COST_PER_MISSING_MARGIN * SUFFICIENT_MARGIN
      if (hasGoodCandidate && waitTicks > recoveryTicks + 2 * longestPeriod) break
      const player = this.getWaitingStates(start.player, index).at(index)
      if (!player) break
      const jump = this.estimateJump(player, start.floor, targetBounds, start.locate)
      bestCost = Math.min(bestCost, jump.cost)
      const cost = jump.cost + Math.min(waitCost, 1)
      candidates.push({ startIndex: start.startIndex, waitTicks, player, targetBounds: jump.targetBounds, cost })
    }
    return candidates
  }

  /** Where the target is when a player who leaves now gets to it, and how hard that jump looks. */
  private estimateJump(player: Player, floor: BoundNode | null, hull: PositionBounds, locate: Locator | null) {
    const { topSpeed, groundAcceleration, jumpTable } = this.estimator
    const position = getPlayerBounds(this.simulation, player)
    const locateFloor = (ticksAhead: number) => floor?.locate?.(player, ticksAhead) ?? floor ?? position
    let takeOff = locateFloor(0)
    let target = locate?.(player, 0) ?? hull
    for (let round = 0; round < 2; round++) {
      const carriedX = position.x0 + takeOff.x0 - locateFloor(0).x0
      const gap = Math.max(0, target.x0 - carriedX, carriedX - target.x1)
      const flightTicks = jumpTable.getTickAtDepth(target.y1 - takeOff.y0)
      const arrivalTicks = Math.round(Math.max(flightTicks, gap / topSpeed + topSpeed / groundAcceleration / 2))
      takeOff = locateFloor(Math.round(arrivalTicks - flightTicks))
      target = locate?.(player, arrivalTicks) ?? hull
    }
    const clipped = intersectBounds(target, hull)
    const missingMargin = Math.max(0, SUFFICIENT_MARGIN - this.estimator.estimateMargin(takeOff, target))
    const distance = getDistanceBetween(takeOff, target) + getDistanceBetween(target, hull) * COST_PER_MISSING_MARGIN
    const cost = COST_PER_MISSING_MARGIN * missingMargin + COST_PER_CELL * distance
    return { targetBounds: copyBounds(clipped ?? hull), cost }
  }
}
