import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import { followInputs, type PerturbedPlayers } from './perturbed-players'
import type { SearchProblem, SearchResult } from './search-problem'

/** Asks a search for robust inputs. By start state, it has the copies that have followed the proof of that state. */
export type MarginRequest = ReadonlyMap<Player, PerturbedPlayers>

/** The player and its two copies. */
const STEPS_PER_FOLLOWED_TICK = 3

/** Rejects each result of one search that is not robust. */
export class MarginFilter {
  /** In the last rejected inputs, the first tick that depends on the margin. */
  criticalTick = 0
  /** The steps that the last rejection took. */
  rejectionWork = 0

  constructor(
    private readonly simulation: Simulation,
    private readonly problem: Pick<SearchProblem, 'startStates' | 'isGoalState'>,
    private readonly request: MarginRequest,
  ) {}

  accepts({ startIndex, inputs }: SearchResult): boolean {
    const { simulation, problem, request } = this
    const start = problem.startStates[startIndex]
    const { player, copies } = followInputs(simulation, start, inputs, request.get(start))
    if (copies.canFollow(simulation, player) && copies.willAllPass(simulation, player.heldButtons, problem.isGoalState))
      return true
    this.criticalTick = copies.criticalTick
    this.rejectionWork = STEPS_PER_FOLLOWED_TICK * copies.tickCount
    return false
  }
}
