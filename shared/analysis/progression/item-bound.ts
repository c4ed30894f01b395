import type { Entity } from '../../level/entities'
import type { Region } from '../../level/level'
import { isGoalOpen, meetsChallenge } from '../../mechanics/goal'
import { MODELS } from '../../physics/models'
import type { Player } from '../../physics/player'
import type { Profile } from '../../physics/profile'
import { Simulation } from '../../physics/simulation'
import { BoundAssumptions } from '../../state-space/bound-assumptions'
import type { BoundNode } from '../../state-space/bound-node'
import { Bound } from '../bound/bound'
import { BoundRefiner, type ReachableGraph } from '../bound/bound-refiner'
import { applyAbilityToBound, findAdditiveAbilities } from './additive-abilities'
import { assumeItems } from './assume-items'
import { createEventNodes, getSpeedLimits } from './event-nodes'
import { listAbilities, type CellEvent, type ItemCatalogue, type ItemEvent } from './item-catalogue'
import { PossibleItems } from './possible-items'

/** Box sweeps that refinement may take in one analysis at effort 1, besides those for each cell of the level. */
const BASE_REFINEMENT_WORK = 6_000_000
const REFINEMENT_WORK_PER_CELL = 100
/** Past this many origins, abilities that replace parameters leave the level without a bound. */
const MAX_ORIGIN_COUNT = 48

/** Where some players are, and the profile that moves them, without its additive abilities. */
export interface Origin {
  profile: Profile
  /** See `BoundAssumptions`. */
  inheritedDx: number
  /** `bound` is for `profile` with any additive abilities. Nodes that no index holds must be new on each call. */
  createRoots(bound: Bound): BoundNode[]
}

/** All that can follow from one origin while the item state stays within `items`. It is valid until the next one. */
export interface Closure extends ReachableGraph {
  bound: Bound
  refiner: BoundRefiner
  roots: BoundNode[]
  items: PossibleItems
}

/** Which edges of a closure are worth the cost of refining. It has no effect on soundness. */
export interface RefinementPolicy {
  /** A real player is known to get here, so paths need to be refined only from here on. */
  isProved(node: BoundNode, bound: Bound): boolean
  /** Whether ruling out `node` would decide something. */
  isInQuestion(node: BoundNode, closure: Closure): boolean
  level: number
}

/**
 * Bounds a level that has an item state. The bound's nodes have no item state: it is told which gates may be present,
 * and reports which items may be touched. Keys and abilities only add to what is possible, so repeating that until
 * nothing is new gives a fixed point that contains every run.
 */
export class ItemBound {
  readonly additiveAbilities: ReadonlySet<Entity>
  private readonly bounds = new Map<string, Bound>()
  private remainingWork = 0

  constructor(
    readonly catalogue: ItemCatalogue,
    private readonly effort: number,
  ) {
    this.additiveAbilities = findAdditiveAbilities(catalogue.simulation.profile, catalogue.abilities)
    this.refillBudget()
  }

  refillBudget(): void {
    const { width, height } = this.catalogue.world
    this.remainingWork = (BASE_REFINEMENT_WORK + REFINEMENT_WORK_PER_CELL * width * height) * this.effort
  }

  /** Applies an edit within `region`, after the catalogue has. */
  update(region: Region): void {
    for (const bound of this.bounds.values())
      bound.update(this.createSimulation(bound.model.simulation.profile), region)
    this.refillBudget()
  }

  private createSimulation(profile: Profile): Simulation {
    const { world, tickRate } = this.catalogue.simulation
    return new Simulation(world, profile, { fps: tickRate })
  }

  /** `player` is at rest, or at a start. */
  createOrigin(player: Player): Origin {
    const { profile } = this.catalogue.simulation.getVariant(player)
    return { profile, inheritedDx: 0, createRoots: (bound) => [bound.getNodeAt(player)] }
  }

  /** Where a player from `origin`, whose closure is in `previous`, is on touching the cell of `event`. */
  createEventOrigin(origin: Origin, event: CellEvent, previous: Bound): Origin {
    const abilities = listAbilities(event).filter((ability) => !this.additiveAbilities.has(ability))
    const profile = abilities.reduce(applyAbilityToBound, origin.profile)
    const inheritedDx = abilities.length > 0 ? this.getInheritedDx(profile, previous) : origin.inheritedDx
    return { profile, inheritedDx, createRoots: (bound) => createEventNodes(bound, event.cell, previous) }
  }

  private getInheritedDx(profile: Profile, previous: Bound): number {
    const getFallDx = ({ trajectories }: Bound) => trajectories.fall.getStep(0).maxAbsDx
    const fresh = this.getCachedBound(profile, 0)
    const isSlower =
      getFallDx(fresh) < getFallDx(previous) || getSpeedLimits(fresh).maxAbsDx < getSpeedLimits(previous).maxAbsDx
    // Rounding up makes the padding of each step converge.
    return isSlower ? Math.ceil(getSpeedLimits(previous).maxAbsDx * 1024 - 0.01) / 1024 : 0
  }

  /** Whether a player with `ability` can do all that one without it can. */
  isGain(ability: Entity): boolean {
    const { profile } = this.catalogue.simulation
    const counts = (MODELS[profile.model].optionalMoves ?? []).flatMap(({ count }) => count ?? [])
    const mayLower = (count: string) =>
      [profile, ...this.catalogue.abilities].some(
        ({ values }) => Number(values?.[count]) > Number(ability.values?.[count]),
      )
    return this.additiveAbilities.has(ability) && !counts.some(mayLower)
  }

  /** Whether `event` replaces parameters, and so continues in an origin of its own. */
  replacesProfile(event: ItemEvent): event is CellEvent {
    return listAbilities(event).some((ability) => !this.additiveAbilities.has(ability))
  }

  private getCachedBound(profile: Profile, inheritedDx: number): Bound {
    const key = JSON.stringify([profile.values, inheritedDx])
    let bound = this.bounds.get(key)
    if (!bound) {
      bound = new Bound(this.createSimulation(profile), new BoundAssumptions(inheritedDx))
      this.bounds.set(key, bound)
    }
    return bound
  }

  /** The bound for the profile of `origin` with the additive abilities of `items`. */
  getBound(origin: Origin, items: PossibleItems): Bound {
    const profile = this.catalogue.events
      .filter((event) => event.kind === 'pickup' && items.mayHaveOccurred(event))
      .flatMap(listAbilities)
      .filter((ability) => this.additiveAbilities.has(ability))
      .reduce(applyAbilityToBound, origin.profile)
    return this.getCachedBound(profile, origin.inheritedDx)
  }

  /** `abilityItems` gives the additive abilities, and `items` all the rest. */
  *getClosure(
    origin: Origin,
    items: PossibleItems,
    policy: RefinementPolicy | null,
    abilityItems = items,
  ): Generator<void, Closure> {
    const bound = this.getBound(origin, abilityItems)
    assumeItems(bound, this.catalogue, items)
    const roots = origin.createRoots(bound)
    const refiner = new BoundRefiner(bound)
    refiner.reset(roots, { limitsRunUp: false, workBudget: this.remainingWork })
    const closure = { ...(yield* refiner.getGraph()), bound, refiner, roots, items }
    if (!policy || this.remainingWork <= 0) return closure

    const workBefore = bound.work
    const sources = new Set([...roots, ...[...closure.nodes].filter((node) => policy.isProved(node, bound))])
    const isSource = (node: BoundNode) => sources.has(node)
    for (const node of [...closure.nodes])
      if (!isSource(node) && policy.isInQuestion(node, closure))
        yield* refiner.hasRefinedPath({ targets: [node], isSource, level: policy.level })
    this.remainingWork -= bound.work - workBefore
    return { ...closure, ...(yield* refiner.getGraph()) }
  }

  /** The events in `closure`, each with its node. */
  listEvents({ nodes }: Closure): [ItemEvent, BoundNode][] {
    const events: [ItemEvent, BoundNode][] = []
    for (const node of nodes) for (const event of this.catalogue.getEventsAt(node)) events.push([event, node])
    return events
  }

  /** Whether a player who gets to `node` with some of `items` may win there. */
  mayWinAt(node: BoundNode, items: PossibleItems): boolean {
    const { world } = this.catalogue
    if (node.kind !== 'goal') return node.expansion?.isUnbounded ?? false
    return isGoalOpen(world, { x: node.column, y: node.row }, items) && meetsChallenge(world, items)
  }

  /**
   * Grows `items` to the fixed point, ignoring the order of events. Returns the origins whose closures then contain
   * every run of `player`, or null if there are too many. The abilities of `givenEvents` apply from the start.
   */
  *findFixedPoint(
    player: Player,
    items: PossibleItems,
    policy: RefinementPolicy | null,
    givenEvents: readonly ItemEvent[] = [],
  ): Generator<void, Origin[] | null> {
    const start = this.createOrigin(player)
    const origins = [
      { ...start, profile: givenEvents.flatMap(listAbilities).reduce(applyAbilityToBound, start.profile) },
    ]
    const originKeys = new Set<string>()
    const eventPolicy: RefinementPolicy | null = policy && {
      ...policy,
      isInQuestion: (node, closure) =>
        this.catalogue.getEventsAt(node).some((event) => items.isChangedBy(event)) &&
        policy.isInQuestion(node, closure),
    }
    for (let hasGrown = true; hasGrown;) {
      hasGrown = false
      for (const origin of origins) {
        const closure = yield* this.getClosure(origin, items, eventPolicy)
        for (const [event] of this.listEvents(closure)) {
          if (items.isChangedBy(event)) {
            items.include(event)
            hasGrown = true
          }
          if (!this.replacesProfile(event)) continue
          const next = this.createEventOrigin(origin, event, closure.bound)
          if (formatProfile(next) === formatProfile(origin)) continue
          const key = JSON.stringify([
            event.cell,
            formatProfile(origin),
            closure.bound.model.simulation.profile.values,
            closure.bound.states.size > 1,
          ])
          if (originKeys.has(key)) continue
          originKeys.add(key)
          origins.push(next)
        }
        if (origins.length > MAX_ORIGIN_COUNT * this.effort) return null
      }
    }
    return origins
  }
}

export const formatProfile = ({ profile }: Origin): string => JSON.stringify(profile.values)
