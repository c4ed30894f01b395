import { getItemColor } from '../../level/entities'
import type { Player } from '../../physics/player'
import { BoundNode } from '../../state-space/bound-node'
import { formatProfile, type Closure, type ItemBound, type Origin, type RefinementPolicy } from './item-bound'
import { spendsKey, type CellEvent, type Gate, type ItemEvent } from './item-catalogue'
import { PossibleItems } from './possible-items'

/** At effort 1. Past this many branches, only the fixed point holds. */
const MAX_BRANCH_COUNT = 96

/** Box sweeps, at effort 1, for following the trajectories through items. Past them, whole nodes stand for those. */
const MAX_THROUGH_WORK = 600_000

interface Branch {
  origin: Origin
  items: PossibleItems
}

interface ExploredBranch extends Branch {
  nodeKeys: Set<string>
}

export const formatNode = (node: BoundNode): string =>
  [
    node.kind,
    node.rule?.name,
    node.x0,
    node.x1,
    node.y0,
    node.y1,
    node.stateId,
    node.variant,
    node.spentAirMovesId,
    node.wallSide,
    node.isGrounded,
  ].join()

/** The index may have dropped `node`, so a change of the assumptions would not discard its expansion. */
export const copyNode = (node: BoundNode): BoundNode => (node.isTarget ? node : node.clone())

/**
 * Tightens the fixed point with the order of events. It branches on an event after which something else is out of
 * reach: a spent key, a toggle that swaps shapes, or an item beyond a one-way drop. Every other event is only included.
 */
export class OrderedBound {
  private throughWork = 0
  private readonly explored: ExploredBranch[] = []
  /** The colours that can close one way as they open another: they swap shapes, or switch a floor with another shape. */
  private readonly swappingColors = new Set<string>()

  constructor(
    private readonly itemBound: ItemBound,
    /** The fixed point. It gives the additive abilities of every branch, so that these share their nodes. */
    private readonly allItems: PossibleItems,
    private readonly policy: RefinementPolicy | null,
    private readonly effort: number,
  ) {
    const firstGates = new Map<string, Gate>()
    for (const gate of itemBound.catalogue.gates) {
      if (!gate.shape.switch) continue
      const { color, presentWhen } = gate.shape.switch
      const first = firstGates.get(color)
      if (!first) firstGates.set(color, gate)
      else if (first.shape.switch!.presentWhen !== presentWhen || !first.isUpright || !gate.isUpright)
        this.swappingColors.add(color)
    }
  }

  /**
   * Passes closures that together contain every run of `player` to `visit`, and returns true. It returns false as soon
   * as `visit` does, or if there are too many.
   */
  *visitClosures(player: Player, visit: (closure: Closure) => Generator<void, boolean>): Generator<void, boolean> {
    const { itemBound } = this
    const stack: Branch[] = [
      { origin: itemBound.createOrigin(player), items: new PossibleItems(itemBound.catalogue, player) },
    ]
    for (let branch = stack.pop(); branch; branch = stack.pop()) {
      const { origin, items } = branch
      let closure = yield* itemBound.getClosure(origin, items, this.policy, this.allItems)
      if (this.isCovered(branch, closure.roots)) continue
      if (this.explored.length >= MAX_BRANCH_COUNT * this.effort) return false
      let children = yield* this.findBranches(origin, closure)
      while (!children) {
        closure = yield* itemBound.getClosure(origin, items, this.policy, this.allItems)
        children = yield* this.findBranches(origin, closure)
      }
      if (!(yield* visit(closure))) return false
      this.explored.push({ ...branch, nodeKeys: new Set([...closure.nodes].map(formatNode)) })
      stack.push(...children.reverse())
    }
    return true
  }

  private isCovered({ origin, items }: Branch, roots: BoundNode[]): boolean {
    const keys = roots.map(formatNode)
    return this.explored.some(
      (other) =>
        keys.every((key) => other.nodeKeys.has(key)) &&
        other.items.covers(items) &&
        other.origin.inheritedDx === origin.inheritedDx &&
        formatProfile(other.origin) === formatProfile(origin),
    )
  }

  /** Null if it has instead included events in `closure.items`, which outdates `closure`. */
  private *findBranches(origin: Origin, closure: Closure): Generator<void, Branch[] | null> {
    const { itemBound } = this
    const { items, bound } = closure
    const branches: Branch[] = []
    const included: ItemEvent[] = []
    for (const [event, node] of itemBound.listEvents(closure)) {
      if (itemBound.replacesProfile(event)) {
        const next = itemBound.createEventOrigin(origin, event, bound)
        if (formatProfile(next) !== formatProfile(origin)) {
          branches.push({ origin: next, items: items.getSuccessor(event) })
          continue
        }
      }
      if (!items.isChangedBy(event)) continue
      if (event.kind === 'switch') {
        if (!event.entities.some((entity) => this.swappingColors.has(getItemColor(entity)))) included.push(event)
        else
          branches.push({ origin: itemBound.createEventOrigin(origin, event, bound), items: items.getSuccessor(event) })
        continue
      }
      const roots = yield* this.findBranchRoots(event, node, closure)
      if (!roots) included.push(event)
      else
        branches.push({
          origin: { ...origin, createRoots: () => roots.map(copyNode) },
          items: items.getSuccessor(event),
        })
    }
    for (const event of included) items.include(event)
    return included.length > 0 ? null : branches
  }

  /**
   * The nodes that contain all that follows `event`, or null if it is to be included instead. That is so if nothing is
   * lost by it, or if it is on the way to a root, where its sources are not known.
   */
  private *findBranchRoots(event: ItemEvent, node: BoundNode, closure: Closure): Generator<void, BoundNode[] | null> {
    if (closure.roots.includes(node)) return null
    const sources = [...closure.predecessors.getPredecessors(node)]
    if ('gate' in event) return spendsKey(event) || !(yield* this.keepsAllTargets(sources, closure)) ? sources : null
    const roots = new Set<BoundNode>()
    for (const source of sources) {
      for (const root of (yield* this.expandThrough(event, source, closure)) ?? [source]) roots.add(root)
      if (yield* this.keepsAllTargets([...roots], closure)) return null
    }
    return [...roots]
  }

  /** Null if the rest of a trajectory through `event` may change the gates or the profile, or has no bound. */
  private *expandThrough(event: CellEvent, source: BoundNode, { bound }: Closure): Generator<void, BoundNode[] | null> {
    const { itemBound } = this
    if (this.throughWork > MAX_THROUGH_WORK * this.effort) return null
    const workBefore = bound.work
    const { successors, isUnbounded, touchesUnmodelled } = yield* bound.expandThroughRegion(source, event.region)
    this.throughWork += bound.work - workBefore
    const changesBound = (other: ItemEvent) =>
      (other.kind !== 'pickup' && other.kind !== 'coin') || itemBound.replacesProfile(other)
    const isValid =
      !isUnbounded &&
      !touchesUnmodelled &&
      !successors.some((node) => itemBound.catalogue.getEventsAt(node).some(changesBound))
    return isValid ? successors : null
  }

  /** Whether every goal and event of `closure` can also follow from `roots`. */
  private *keepsAllTargets(roots: BoundNode[], { bound, nodes }: Closure): Generator<void, boolean> {
    const following = yield* bound.getClosure(roots)
    const { catalogue } = this.itemBound
    for (const node of nodes)
      if ((node.kind === 'goal' || catalogue.getEventsAt(node).length > 0) && !following.has(node)) return false
    return true
  }
}
