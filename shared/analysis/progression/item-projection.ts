import { getKeyCount, isShapeRemoved } from '../../mechanics/item-state'
import { isSwitchedIn } from '../../mechanics/switch'
import type { Player } from '../../physics/player'
import type { BoundNode } from '../../state-space/bound-node'
import type { Presence } from '../../state-space/bound-rule'
import { convertRegionToBounds, getDistanceBetween } from '../../state-space/position-bounds'
import type { Closure, ItemBound, Origin, RefinementPolicy } from './item-bound'
import {
  listAbilities,
  listKeyColors,
  listSwitchColors,
  type Gate,
  type ItemCatalogue,
  type ItemEvent,
} from './item-catalogue'
import { copyNode, formatNode } from './ordered-bound'
import { PossibleItems } from './possible-items'
import { formatItemState } from './stage-contexts'

/** In cells. A gate this near to a trajectory may affect it. */
const GATE_MARGIN = 2

/** An event that is in none of the sets has no effect. */
export interface Projection {
  /** Their state is exact. */
  tracked: ReadonlySet<ItemEvent>
  /** They may have occurred at any time. */
  free: ReadonlySet<ItemEvent>
  /** A run that causes one of them is left out. */
  omitted: ReadonlySet<ItemEvent>
  /** Those of `tracked` that count as one event, which causes them all. */
  grouped: ReadonlySet<ItemEvent>
}

/** Where the player may be with one state of the tracked events. */
export interface ProjectedBranch {
  /** Only its item state is meaningful. */
  player: Player
  /** The tracked events that led here, in order. */
  path: readonly ItemEvent[]
  origin: Origin
}

/** The item states that agree with `player` on the tracked events. */
class ProjectedItems extends PossibleItems {
  private readonly freeSwitchColors = new Set<string>()
  private readonly freeKeyColors = new Set<string>()

  constructor(
    catalogue: ItemCatalogue,
    private readonly player: Player,
    private readonly projection: Projection,
  ) {
    super(catalogue, player)
    for (const event of projection.free) {
      for (const color of listSwitchColors(event)) this.freeSwitchColors.add(color)
      for (const color of listKeyColors(event)) this.freeKeyColors.add(color)
    }
  }

  override mayHaveOccurred(event: ItemEvent): boolean {
    if (super.mayHaveOccurred(event)) return true
    if (!this.projection.free.has(event)) return false
    if (event.kind !== 'lock') return true
    const { color } = event.gate.shape.lock!
    return this.freeKeyColors.has(color) || getKeyCount(this.catalogue.world, this.player, color) > 0
  }

  override getPresence(gate: Gate): Presence {
    const { catalogue, player } = this
    const { shape } = gate
    const removals = catalogue.getRemovals(gate)
    if (isShapeRemoved(player, gate.shapeIndex))
      return removals.some((event) => this.projection.grouped.has(event)) ? 'possible' : 'absent'
    if (shape.switch && this.freeSwitchColors.has(shape.switch.color)) return 'possible'
    if (!isSwitchedIn(catalogue.world, player, shape)) return 'absent'
    return gate.isUnreliable || removals.some((event) => this.mayHaveOccurred(event)) ? 'possible' : 'certain'
  }

  /** A player who has just pressed a toggle is still in its cell, so a toggle stops nothing. */
  isStopping(event: ItemEvent): boolean {
    if (event.kind === 'switch' && !event.entities.every(({ once }) => once)) return false
    const { tracked, omitted } = this.projection
    return (tracked.has(event) || omitted.has(event)) && this.catalogue.isPending(event, this.player)
  }
}

/** Bounds the pairs of a position and a state of some events that a player can get to. */
export class ItemProjection {
  constructor(
    private readonly itemBound: ItemBound,
    private readonly start: Player,
  ) {}

  /** Visits closures that together contain every run from the start. False if that takes more than `maxBranchCount`. */
  *visitBranches(
    projection: Projection,
    { policy, maxBranchCount }: { policy: RefinementPolicy | null; maxBranchCount: number },
    visit: (branch: ProjectedBranch, closure: Closure) => void,
  ): Generator<void, boolean> {
    const { itemBound, start } = this
    const { catalogue } = itemBound
    const stack: ProjectedBranch[] = [{ player: start, path: [], origin: itemBound.createOrigin(start) }]
    const nodeKeysByState = new Map<string, Set<string>>()
    let branchCount = 0
    for (let branch = stack.pop(); branch; branch = stack.pop()) {
      const { player, origin } = branch
      const items = new ProjectedItems(catalogue, player, projection)
      const stateKey = `${formatItemState(player)} ${origin.inheritedDx}`
      const nodeKeys = nodeKeysByState.get(stateKey) ?? new Set()
      nodeKeysByState.set(stateKey, nodeKeys)
      const roots = origin.createRoots(itemBound.getBound(origin, items))
      if (roots.every((root) => nodeKeys.has(formatNode(root)))) continue
      if (branchCount++ >= maxBranchCount) return false

      const closure = yield* itemBound.getClosure(origin, items, policy)
      for (const node of closure.nodes) if (!node.isTarget) nodeKeys.add(formatNode(node))
      visit(branch, closure)
      for (const [event, node] of itemBound.listEvents(closure))
        if (projection.tracked.has(event) && catalogue.isPending(event, player))
          stack.push(this.createSuccessor(branch, { event, node, closure }, projection))
      yield
    }
    return true
  }

  private createSuccessor(
    { player, path, origin }: ProjectedBranch,
    { event, node, closure }: { event: ItemEvent; node: BoundNode; closure: Closure },
    { grouped }: Projection,
  ): ProjectedBranch {
    const { itemBound } = this
    const { catalogue } = itemBound
    const next = player.clone()
    for (const each of grouped.has(event) ? grouped : [event]) catalogue.applyEvent(each, next)
    const sources = [...closure.predecessors.getPredecessors(node)]
    const isNearSource = ({ region }: Gate) =>
      sources.some(
        ({ expansion }) => getDistanceBetween(expansion!.dependencyBounds, convertRegionToBounds(region)) < GATE_MARGIN,
      )
    const isSwitched = (gate: Gate) => catalogue.isPresent(gate, player) !== catalogue.isPresent(gate, next)
    // A trajectory from a source lies within that source's expansion only if the profile and the gates beside it stay.
    const changesSources =
      'cell' in event &&
      (listAbilities(event).length > 0 || catalogue.gates.some((gate) => isSwitched(gate) && isNearSource(gate)))
    return {
      player: next,
      path: [...path, event],
      origin: changesSources
        ? itemBound.createEventOrigin(origin, event, closure.bound)
        : { ...origin, createRoots: () => sources.map(copyNode) },
    }
  }
}
