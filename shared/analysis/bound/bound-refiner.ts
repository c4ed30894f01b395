import type { BoundNode } from '../../state-space/bound-node'
import { MAX_REFINEMENT_LEVEL, type Bound } from './bound'
import { PredecessorGraph } from './predecessor-graph'
import { getFullRunUp, RunUpLimit } from './run-up-limit'

/** Box sweeps that refinement may take in one analysis at effort 1, besides those for each cell of the level. */
const BASE_WORK_BUDGET = 4_000_000
const WORK_BUDGET_PER_CELL = 100
/** A run-up is not limited if more nodes than this lie within it. */
const MAX_RUN_UP_NODES = 64

export const getRefinementLevel = ({ expansion }: BoundNode): number => expansion?.refinementLevel ?? 0

/** Asks for a path from a node for which `isSource` holds to one of `targets`, through nodes for which `canPass` does. */
export interface PathQuery {
  targets: readonly BoundNode[]
  isSource(node: BoundNode): boolean
  canPass?(node: BoundNode): boolean
  /** The level to which the nodes of a surviving path are refined. The default is the highest. */
  level?: number
}

export interface RefinerOptions {
  /** Such nodes are in the graph, but their successors need not be. */
  isTerminal?(node: BoundNode): boolean
  /** False if a player may start with speed, or if the bound is also used for other roots. The default is true. */
  limitsRunUp?: boolean
  /** Multiplies the default `workBudget`. */
  effort?: number
  /** In box sweeps. */
  workBudget?: number
}

/** The nodes that can follow from some roots, and their reverse edges. */
export interface ReachableGraph {
  nodes: Set<BoundNode>
  predecessors: PredecessorGraph
}

/**
 * Tightens the bound where it allows something that the search has not found: it refines the nodes of one path at a
 * time, until a path consists of refined nodes or none is left. Each refined expansion is sound by itself.
 */
export class BoundRefiner {
  /** How many expansions have been replaced. */
  revision = 0
  /** A superset of the closure of the roots: nodes that a refinement cuts off stay until `getGraph`. */
  private graph: ReachableGraph | null = null
  private graphRevision = 0
  private remainingWork = 0
  private roots: readonly BoundNode[] = []
  private options: RefinerOptions = {}

  constructor(private readonly bound: Bound) {}

  /** Every player that the refined bound is used for must start in one of `roots`. */
  reset(roots: readonly BoundNode[], options: RefinerOptions = {}): void {
    const { width, height } = this.bound.model.cells.world
    const defaultBudget = (BASE_WORK_BUDGET + WORK_BUDGET_PER_CELL * width * height) * (options.effort ?? 1)
    this.roots = roots
    this.options = options
    this.graph = null
    this.remainingWork = options.workBudget ?? defaultBudget
  }

  /** The closure of the roots under the present expansions. */
  *getGraph(): Generator<void, ReachableGraph> {
    if (this.graph && this.graphRevision === this.revision) return this.graph
    const nodes = yield* this.bound.getClosure(this.roots, this.options.isTerminal)
    this.graphRevision = this.revision
    this.graph = { nodes, predecessors: new PredecessorGraph(nodes) }
    return this.graph
  }

  *hasRefinedPath(query: PathQuery): Generator<void, boolean> {
    return (yield* this.findRefinedPath(query)) !== null
  }

  /**
   * A path that survives refinement, from its source to the node before its target, or null if none does. Once the
   * budget is spent, it is any path that is left.
   */
  *findRefinedPath(query: PathQuery): Generator<void, BoundNode[] | null> {
    if (!this.graph) yield* this.getGraph()
    const maxLevel = query.level ?? MAX_REFINEMENT_LEVEL
    for (let level = 1; ;) {
      const path = this.findPath(query, level)
      if (!path) return null
      const index = path.findLastIndex((node, each) => each < path.length - 1 && getRefinementLevel(node) < level)
      if (index < 0 && level === maxLevel) return path.slice(0, -1)
      if (index < 0) level++
      // A refinement may remove the path that survived the level before, so each node still goes one level at a time.
      else if (!(yield* this.refineNode(path[index], path[index + 1]))) return path.slice(0, -1)
    }
  }

  /** The sources that have a path in the present graph. It follows `getGraph` or `hasRefinedPath`. */
  findSources({ targets, isSource, canPass }: PathQuery): BoundNode[] {
    const sources = new Set<BoundNode>()
    const visited = new Set(targets)
    for (const node of visited)
      for (const predecessor of this.graph!.predecessors.getPredecessors(node))
        if (isSource(predecessor)) sources.add(predecessor)
        else if (canPass?.(predecessor) ?? true) visited.add(predecessor)
    return [...sources]
  }

  /** The path with the fewest unrefined nodes, from its source to its target: a backward 0-1 BFS. */
  private findPath({ targets, isSource, canPass }: PathQuery, level: number): BoundNode[] | null {
    const { predecessors } = this.graph!
    const nextNodes = new Map<BoundNode, BoundNode | null>(targets.map((target) => [target, null]))
    let frontier = [...targets]
    while (frontier.length > 0) {
      const nextFrontier: BoundNode[] = []
      for (const node of frontier) {
        if (nextNodes.get(node) && isSource(node)) {
          const path: BoundNode[] = []
          for (let step: BoundNode | null = node; step; step = nextNodes.get(step) ?? null) path.push(step)
          return path
        }
        for (const predecessor of predecessors.getPredecessors(node)) {
          if (nextNodes.has(predecessor) || !(isSource(predecessor) || (canPass?.(predecessor) ?? true))) continue
          nextNodes.set(predecessor, node)
          if (getRefinementLevel(predecessor) >= level) frontier.push(predecessor)
          else nextFrontier.push(predecessor)
        }
      }
      frontier = nextFrontier
    }
    return null
  }

  /**
   * Refines one node of the graph by one level, and adds the nodes that only its refined expansion leads to. Returns false if the
   * budget is spent, or the node is not in the graph.
   */
  *refineNode(node: BoundNode, successor?: BoundNode): Generator<void, boolean> {
    const { bound } = this
    const { isTerminal } = this.options
    const { nodes, predecessors } = this.graph!
    if (this.remainingWork <= 0 || !nodes.has(node)) return false
    const workBefore = bound.work
    const coarse = node.expansion
    const runUpLimit = this.findRunUpLimit(node)
    predecessors.removeEdges(node)
    yield* bound.refine(node, { runUpLimit, successor })
    predecessors.addEdges(node)
    if (node.expansion === coarse) {
      this.remainingWork -= bound.work - workBefore
      return true
    }

    this.revision++
    const isKnownOrTerminal = (other: BoundNode) => nodes.has(other) || (isTerminal?.(other) ?? false)
    for (const added of yield* bound.getClosure(bound.getSuccessors(node), isKnownOrTerminal)) {
      if (nodes.has(added)) continue
      nodes.add(added)
      predecessors.addEdges(added)
    }
    this.remainingWork -= bound.work - workBefore
    yield
    return true
  }

  /**
   * A run that is still speeding up in `node` began within one run-up of it, in `node` or in an ancestor. If all of
   * those stop short of that distance on one side, so does the run.
   */
  private findRunUpLimit(node: BoundNode): RunUpLimit | undefined {
    const { model, trajectories } = this.bound
    const { runUp } = trajectories.envelope
    if (!runUp || node.rule || node.role === 'transit' || this.options.limitsRunUp === false) return undefined
    const { cells, shapes, states, simulation } = model
    const maxDx = trajectories.jump.getStep(0).maxAbsDx
    const fullRunUp = getFullRunUp(runUp, simulation.tile, maxDx)
    const disruptingFlags = model.combineFlags(({ flags, preservesRunUp }) => (preservesRunUp ? 0 : flags))

    let [minX, maxX] = [node.x0, node.x1]
    const ancestors = new Set([node])
    for (const ancestor of ancestors) {
      const { x0, x1, y0, y1 } = this.bound.getExpansion(ancestor).dependencyBounds
      const top = Math.max(-1, Math.floor(y0 - states.maxBodyHeight))
      if (cells.getOverlappedFlags(x0, x1, top, Math.ceil(y1)) & disruptingFlags) return undefined
      if (shapes.getNearbyFlags({ x0, x1, y0, y1 }, ancestor.stateId, disruptingFlags)) return undefined
      // A slide can undo part of a run-up.
      if (shapes.hasSteepFace({ x0, x1, y0, y1 }, ancestor.stateId)) return undefined
      // On a slope that slows the player, a run-up of the same duration is shorter.
      if (simulation.traits.uphillSpeed !== 'full' && shapes.isNear(x0, x1, y0, y1, states.maxBodyHeight))
        return undefined
      // Beyond an open edge the bound does not track positions.
      minX = x0 <= cells.minX ? -Infinity : Math.min(minX, x0)
      maxX = x1 >= cells.maxX ? Infinity : Math.max(maxX, x1)
      const allowsTopSpeed = minX <= node.x0 - fullRunUp && maxX >= node.x1 + fullRunUp
      if (allowsTopSpeed || ancestors.size > MAX_RUN_UP_NODES) return undefined
      for (const predecessor of this.graph!.predecessors.getPredecessors(ancestor)) ancestors.add(predecessor)
    }
    return new RunUpLimit(runUp, simulation.tile, minX, maxX)
  }
}
