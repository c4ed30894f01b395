import FlatQueue from 'flatqueue'
import type { BoundNode } from '../../state-space/bound-node'
import { isFarWall } from '../search/successor-enumerator'
import type { AnalysisContext } from '../search/analysis-context'
import type { FloorSplitter } from './floor-splitter'

/** `air` passes through no other node, `walls` through walls, and `carried` through a mechanic's node. */
export type LinkKind = 'air' | 'walls' | 'carried'

/** The bound allows one hop from a span to `target`, which is another span or a goal. The numbers are estimates. */
export interface RouteLink {
  target: BoundNode
  kind: LinkKind
  /** The tiles by which a running jump without air moves falls short. */
  shortfallTiles: number
  /** The tiles to spare, air moves included. */
  marginTiles: number
  maxWindowTicks: number
}

/** A node between two spans, and how it was reached. */
interface TransitNode {
  node: BoundNode
  kind: LinkKind
  hasSwum: boolean
}

const MAX_TRANSIT_NODES = 400
/** Added to each window estimate, to cover its error. */
const WINDOW_PADDING_TICKS = 3
const CORNER_CORRECTION_TICKS = 2
/** Of a goal with many cells, only this many with the largest margins are linked. */
const MAX_GOAL_LINKS = 2
/** The strokes of a swim this long depend on each other, so their windows seldom exceed the given seconds. */
const LONG_SWIM_TILES = 8
const LONG_SWIM_WINDOW_SECONDS = 1 / 3
/** In tiles. The bound has no node for the end of a leg, so it is linked by its estimated margin. */
const MIN_LEG_GOAL_MARGIN = -1
const NODES_PER_YIELD = 256

/** Descent is not counted, since sinking takes no strokes. */
function getSwimDistance(source: BoundNode, target: BoundNode): number {
  return Math.max(0, target.x0 - source.x1, source.x0 - target.x1) + Math.max(0, source.y0 - target.y1)
}

function getKindThrough(node: BoundNode, kindBefore: LinkKind): LinkKind {
  if (node.kind === 'fallBoundary') return kindBefore
  return node.kind === 'wall' && kindBefore !== 'carried' ? 'walls' : 'carried'
}

/** The bound's graph, contracted to floors and goals. */
export class RouteLinks {
  private readonly linksBySource = new Map<BoundNode, RouteLink[]>()

  /** `legGoal` replaces the level's goals. */
  constructor(
    private readonly context: AnalysisContext,
    private readonly floors: FloorSplitter,
    private readonly legGoal?: BoundNode,
  ) {}

  getLinks(source: BoundNode): RouteLink[] {
    let links = this.linksBySource.get(source)
    if (!links) {
      links = this.findLinks(source)
      this.linksBySource.set(source, links)
    }
    return links
  }

  private findLinks(source: BoundNode): RouteLink[] {
    const { bound, estimator } = this.context
    const canSwim = bound.trajectories.envelope.fluid?.swims ?? false
    const goalLinks: RouteLink[] = []
    const floor = this.floors.getFloor(source)
    const visited = new Set([floor])
    const queue: TransitNode[] = [{ node: floor, kind: 'air', hasSwum: false }]
    const otherParts = this.floors.getParts(floor).filter((part) => part !== source && this.floors.isSafe(part))
    const spanLinks = otherParts.map((part) => this.createLink(source, part, queue[0], true))
    for (const transit of queue)
      for (const node of bound.getSuccessors(transit.node)) {
        if (visited.has(node)) continue
        visited.add(node)
        const hasAlternatives = queue.length > 1
        if (node.isFloor)
          spanLinks.push(
            ...this.floors.getParts(node).map((part) => this.createLink(source, part, transit, hasAlternatives)),
          )
        else if (node.kind === 'goal') goalLinks.push(this.createLink(source, node, transit, hasAlternatives))
        else if (node.isTarget || node.role === 'unmodelled' || isFarWall(node, source)) continue
        else if (queue.length < MAX_TRANSIT_NODES) {
          const hasSwum = transit.hasSwum || (canSwim && node.rule?.allowsRelaunch === true)
          queue.push({ node, kind: getKindThrough(node, transit.kind), hasSwum })
        }
      }
    if (this.legGoal) {
      const transit = queue.find(({ node }) => estimator.estimateMargin(node, this.legGoal!) > MIN_LEG_GOAL_MARGIN)
      return transit ? [...spanLinks, this.createLink(source, this.legGoal, transit, true)] : spanLinks
    }
    goalLinks.sort((a, b) => b.marginTiles - a.marginTiles)
    return spanLinks.concat(goalLinks.slice(0, MAX_GOAL_LINKS))
  }

  /** `hasAlternatives`: a transit node may offer an easier way than the direct jump, whose window is then no limit. */
  private createLink(source: BoundNode, target: BoundNode, transit: TransitNode, hasAlternatives: boolean): RouteLink {
    const { estimator, simulation } = this.context
    const { kind, hasSwum } = transit
    let maxWindowTicks =
      kind === 'air' && !hasAlternatives && !source.isPlatform && !target.isPlatform
        ? this.estimateJumpWindow(source, target)
        : Infinity
    if (hasSwum && getSwimDistance(source, target) > LONG_SWIM_TILES)
      maxWindowTicks = LONG_SWIM_WINDOW_SECONDS * simulation.tickRate
    const marginTiles = estimator.estimateMargin(source, target)
    const shortfallTiles = Math.max(0, estimator.airMoveReach - marginTiles)
    return { target, kind, shortfallTiles, marginTiles: kind === 'air' ? marginTiles : 0, maxWindowTicks }
  }

  private estimateJumpWindow(source: BoundNode, target: BoundNode): number {
    const { estimator, bound, simulation } = this.context
    const hasGap = target.x0 > source.x1 + 0.5 || target.x1 < source.x0 - 0.5
    const spareTiles = estimator.estimateHorizontalMargin(source, target)
    const needsJump = spareTiles < estimator.jumpTable.getTickAtDepth(0) * estimator.topSpeed
    if (!hasGap || !needsJump || bound.trajectories.envelope.airMoves.count > 0) return Infinity
    const cornerTicks = simulation.traits.cornerCorrection ? CORNER_CORRECTION_TICKS : 0
    const extraTicks = bound.trajectories.envelope.coyoteTicks + cornerTicks + WINDOW_PADDING_TICKS
    return Math.max(1, spareTiles / estimator.topSpeed + extraTicks)
  }

  /** The tightest window of the widest route from `start`, if every link had its `maxWindowTicks`. */
  *estimateRouteWindow(start: BoundNode): Generator<void, number> {
    const queue = new FlatQueue<BoundNode>()
    const visited = new Set<BoundNode>()
    queue.push(start, -Infinity)
    while (queue.length > 0) {
      const windowTicks = -queue.peekValue()!
      const node = queue.pop()!
      if (node.kind === 'goal') return windowTicks
      if (visited.has(node)) continue
      visited.add(node)
      if (visited.size % NODES_PER_YIELD === 0) yield
      for (const { target, maxWindowTicks } of this.getLinks(node))
        if (!visited.has(target)) queue.push(target, -Math.min(windowTicks, maxWindowTicks))
    }
    return Infinity
  }
}
