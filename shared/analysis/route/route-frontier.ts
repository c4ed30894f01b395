import FlatQueue from 'flatqueue'
import type { Player } from '../../physics/player'
import { getDistanceBetween } from '../../state-space/position-bounds'
import type { BoundNode } from '../../state-space/bound-node'
import type { Hop } from './best-hop'
import type { HopFinder } from './hop-finder'
import type { RouteLink } from './route-links'

/** A concrete state on a node of the bound. `hop` leads from `parent.player` to `player`. */
export interface RouteNode {
  node: BoundNode
  player: Player
  hop: Hop | null
  parent: RouteNode | null
}

/** A link from `source` that is yet to be evaluated, or whose hop is waiting to be accepted. */
export interface HopCandidate extends RouteLink {
  source: RouteNode
  /** The next step: scripted manoeuvres, a short search, a full search, or accepting `finder.hop`. */
  phase: 'manoeuvres' | 'shortSearch' | 'fullSearch' | 'found'
  finder?: HopFinder
}

interface Entry {
  candidate: HopCandidate
  windowTicks: number
}

/** In tiles, like the distance to the goal to which it is added. */
function estimateSearchCost({ source, target, marginTiles, shortfallTiles, kind, phase }: HopCandidate): number {
  if (phase === 'found') return 0
  const distanceCost = 0.8 * getDistanceBetween(source.node, target)
  const marginCost = 3 * Math.max(0, 3 - marginTiles)
  return distanceCost + marginCost + shortfallTiles + (kind === 'air' ? 0 : 10)
}

/** The order in which the route search takes its candidates. */
export class RouteFrontier {
  /** Candidates whose window is, or may be, at least `targetWindowTicks`: nearest to the goal first. */
  private readonly eligible = new FlatQueue<Entry>()
  /** The other candidates, widest first. */
  private readonly narrower = new FlatQueue<Entry>()
  /** Expensive and unlikely candidates, for when the route would otherwise be tight. */
  private readonly deferred: HopCandidate[] = []

  constructor(
    /** No route with a wider window is known to be possible. */
    public targetWindowTicks: number,
    private readonly getGoalDistance: (target: BoundNode) => number,
  ) {}

  get eligibleCount(): number {
    return this.eligible.length
  }

  get hasEligible(): boolean {
    return this.eligible.length > 0
  }

  /** The widest of the candidates that are under the target. */
  peekNarrower(): Entry | undefined {
    return this.narrower.peek()
  }

  popNarrower(): HopCandidate | undefined {
    return this.narrower.pop()?.candidate
  }

  popEligible(): HopCandidate | undefined {
    return this.eligible.pop()?.candidate
  }

  addCandidate(candidate: HopCandidate, windowTicks = Infinity): void {
    const entry = { candidate, windowTicks }
    if (windowTicks < this.targetWindowTicks) this.narrower.push(entry, -windowTicks)
    else this.eligible.push(entry, this.getGoalDistance(candidate.target) + estimateSearchCost(candidate))
  }

  deferCandidate(candidate: HopCandidate): void {
    this.deferred.push(candidate)
  }

  /** Makes all deferred candidates eligible, and returns whether there were any. */
  resumeDeferred(): boolean {
    const candidates = this.deferred.splice(0)
    for (const candidate of candidates) this.addCandidate(candidate)
    return candidates.length > 0
  }

  /** Lowers the target to the next narrower window, and makes the candidates with that window eligible. */
  lowerTarget(): void {
    this.targetWindowTicks = this.narrower.peek()?.windowTicks ?? this.targetWindowTicks
    while (this.narrower.peek()?.windowTicks === this.targetWindowTicks) {
      const { candidate, windowTicks } = this.narrower.pop()!
      this.addCandidate(candidate, windowTicks)
    }
  }

  /** Raises the target to at least `windowTicks`. Candidates under it stop being eligible. */
  raiseTarget(windowTicks: number): void {
    if (windowTicks <= this.targetWindowTicks) return
    this.targetWindowTicks = windowTicks
    const entries: Entry[] = []
    while (this.eligible.length > 0) entries.push(this.eligible.pop()!)
    for (const entry of entries) this.addCandidate(entry.candidate, entry.windowTicks)
  }
}
