import type { Point } from '../../level/level'
import { getCellKey } from '../../mechanics/item-index'
import { isSwitchOn } from '../../mechanics/item-state'
import type { Player } from '../../physics/player'
import { copyBounds, type PositionBounds } from '../../state-space/position-bounds'
import type { Closure, ItemBound, RefinementPolicy } from './item-bound'
import { listSwitchColors, type ItemEvent } from './item-catalogue'
import { ItemProjection, type Projection } from './item-projection'
import { formatItemState } from './stage-contexts'

/** After this many rounds of a fixed point, all remaining events count as possible. */
const MAX_ROUND_COUNT = 4

/** A stretch of one span. */
export interface Ground {
  bounds: PositionBounds
  /** The label of the bound's discrete state. */
  label: string | undefined
  footholds: Point[]
}

/** An item state that is no better than any with which a player gets to one of `grounds`, after the events of `path`. */
export interface WorstState {
  /** Only its item state is meaningful. */
  player: Player
  path: readonly ItemEvent[]
  grounds: Ground[]
}

export interface WorstStateOptions {
  projection: Projection
  /** The free events for which to find out where they must have occurred. The others count as not having occurred. */
  testedEvents: readonly ItemEvent[]
  policy: RefinementPolicy | null
  maxBranchCount: number
}

/** What a player can get to while some events have not occurred. */
interface Reach {
  events: readonly ItemEvent[]
  /** By `formatGroundKey`: the cell keys of footholds. */
  footholdKeys: Map<string, Set<number>>
  touchedEvents: Set<ItemEvent>
}

const formatGroundKey = (player: Player, label: string | undefined): string => `${formatItemState(player)} ${label}`

function listGrounds({ nodes, bound }: Closure): Ground[] {
  const grounds: Ground[] = []
  for (const node of nodes) {
    if (node.kind !== 'span' || bound.states.isTransient(node.stateId)) continue
    const footholds: Point[] = []
    bound.nodes.forEachFoothold(node, node.row + 1, (x, y) => footholds.push({ x, y }))
    grounds.push({ bounds: copyBounds(node), label: bound.states.getLabel(node.stateId), footholds })
  }
  return grounds
}

/** One list for each event, except that the switches that share a colour are in one list. */
function groupByColor(events: readonly ItemEvent[]): ItemEvent[][] {
  let groups: ItemEvent[][] = []
  for (const event of events) {
    const colors = listSwitchColors(event)
    const related = groups.filter(
      (group) => colors.length > 0 && group.flatMap(listSwitchColors).some((color) => colors.includes(color)),
    )
    groups = [...groups.filter((group) => !related.includes(group)), [...related.flat(), event]]
  }
  return groups
}

/**
 * Finds the worst item states with which a player can be on each foothold. Only the tracked events are enumerated. A
 * free event is monotone, so it counts as not having occurred wherever the bound allows a way there without it.
 */
export class WorstStateFinder {
  private readonly projector: ItemProjection

  constructor(
    private readonly itemBound: ItemBound,
    /** The item states of proofs, in the order in which they were entered. The first is the start. */
    private readonly provedStates: readonly Player[],
  ) {
    this.projector = new ItemProjection(itemBound, provedStates[0])
  }

  /** Null if the tracked events have too many states. */
  *findWorstStates(options: WorstStateOptions): Generator<void, WorstState[] | null> {
    const branches: WorstState[] = []
    const isComplete = yield* this.projector.visitBranches(options.projection, options, ({ player, path }, closure) =>
      branches.push({ player, path, grounds: listGrounds(closure) }),
    )
    if (!isComplete) return null

    const reaches: Reach[] = []
    for (const events of groupByColor(options.testedEvents)) {
      const reach = yield* this.findReachWithout(events, options)
      if (reach) reaches.push(reach)
    }
    const states: WorstState[] = []
    for (const branch of branches) {
      states.push(...this.splitByRequiredEvents(branch, reaches))
      yield
    }
    return states
  }

  /**
   * The least fixed point over the free pickups and switches: one that is free from the start could lead to itself.
   * It begins with those that proofs cause before `events`.
   */
  private *findReachWithout(events: readonly ItemEvent[], options: WorstStateOptions): Generator<void, Reach | null> {
    const { catalogue } = this.itemBound
    const { tracked, free, grouped } = options.projection
    const hasActed = (event: ItemEvent, player: Player) =>
      catalogue.hasOccurred(event, player) ||
      listSwitchColors(event).some((color) => isSwitchOn(catalogue.world, player, color))
    const firstIndex = this.provedStates.findIndex((player) => events.some((event) => hasActed(event, player)))
    const lastState = this.provedStates.at(Math.max(0, firstIndex) - 1)!
    const otherEvents = [...free].filter((event) => !events.includes(event))
    let pendingEvents = otherEvents.filter(
      (event) => (event.kind === 'pickup' || event.kind === 'switch') && !hasActed(event, lastState),
    )
    for (let round = 1; ; round++) {
      const pendingSet = new Set(pendingEvents)
      const projection = {
        // A switch can be turned off again, so it is tracked instead of being omitted.
        tracked: new Set([...tracked, ...events.filter(({ kind }) => kind === 'switch')]),
        free: new Set(otherEvents.filter((event) => !pendingSet.has(event))),
        omitted: new Set(events),
        grouped,
      }
      const reach = yield* this.findReach(events, { ...options, projection })
      if (!reach || !pendingEvents.some((event) => reach.touchedEvents.has(event))) return reach
      pendingEvents = round < MAX_ROUND_COUNT ? pendingEvents.filter((event) => !reach.touchedEvents.has(event)) : []
    }
  }

  private *findReach(events: readonly ItemEvent[], options: WorstStateOptions): Generator<void, Reach | null> {
    const reach: Reach = { events, footholdKeys: new Map(), touchedEvents: new Set() }
    const isComplete = yield* this.projector.visitBranches(options.projection, options, ({ player }, closure) => {
      for (const { label, footholds } of listGrounds(closure)) {
        const groundKey = formatGroundKey(player, label)
        const keys = reach.footholdKeys.get(groundKey) ?? new Set()
        reach.footholdKeys.set(groundKey, keys)
        for (const foothold of footholds) keys.add(getCellKey(foothold))
      }
      for (const [event] of this.itemBound.listEvents(closure)) reach.touchedEvents.add(event)
    })
    return isComplete ? reach : null
  }

  private splitByRequiredEvents({ player, path, grounds }: WorstState, reaches: readonly Reach[]): WorstState[] {
    const statesByKey = new Map<string, WorstState>()
    for (const { bounds, label, footholds } of grounds) {
      const groundKey = formatGroundKey(player, label)
      const keySets = reaches.map(({ footholdKeys }) => footholdKeys.get(groundKey))
      let previousKey: string | null = null
      for (const foothold of footholds) {
        const cellKey = getCellKey(foothold)
        const key = keySets.map((keys) => (keys?.has(cellKey) ? '0' : '1')).join('')
        if (!statesByKey.has(key)) {
          const required = reaches.filter((_, index) => key[index] === '1')
          statesByKey.set(key, { player: this.applyRequiredEvents(player, required, reaches), path, grounds: [] })
        }
        const stateGrounds = statesByKey.get(key)!.grounds
        if (key !== previousKey) stateGrounds.push({ bounds, label, footholds: [] })
        stateGrounds.at(-1)!.footholds.push(foothold)
        previousKey = key
      }
    }
    return [...statesByKey.values()]
  }

  /** A copy of `player` after the events of `required`, and after those without which one of them is out of reach. */
  private applyRequiredEvents(player: Player, required: readonly Reach[], reaches: readonly Reach[]): Player {
    const { catalogue } = this.itemBound
    const allRequired = new Set(required)
    // A toggle that was needed on the way to an event may have been turned off since.
    const permanentReaches = reaches.filter(({ events }) => events[0].kind !== 'switch')
    for (const { events } of allRequired)
      for (const other of permanentReaches)
        if (!events.some((event) => other.touchedEvents.has(event))) allRequired.add(other)
    const next = player.clone()
    // The switches of a list that has several colours need not all be on.
    for (const { events } of allRequired)
      if (events[0].kind !== 'switch' || new Set(events.flatMap(listSwitchColors)).size === 1)
        catalogue.applyEvent(events[0], next)
    return next
  }
}
