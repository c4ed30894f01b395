import { SWITCH } from '../../level/cells'
import { getDirectionButton, JUMP, RUN } from '../../physics/buttons'
import type { Player } from '../../physics/player'
import type { BoundNode } from '../../state-space/bound-node'
import type { AnalysisContext } from '../search/analysis-context'
import type { ProofTree, Segment } from '../search/proof-tree'
import { brakeToRest, isInModelledPlay } from '../search/walking'
import type { ItemCatalogue, ItemEvent } from './item-catalogue'
import type { StageView } from './stage-view'

const MAX_LANDING_SECONDS = 4

export interface EventSearchOptions {
  tierCount: number
  /** Accepts only an arrival after which holding one direction lands safely, or wins. */
  needsLanding: boolean
  /** Accepts a lock only if it is touched from the ground. */
  opensFromGround?: boolean
}

export interface EventResult {
  event: ItemEvent
  /** It ends on the tick of the event. */
  arrival: Segment
  /** Continuations of `arrival` that end on a floor, at rest if that is possible. */
  landings: Segment[]
}

/** Holds `direction` until a landing, and then stops. Null if the player does not survive that. */
function findLandingInputs(
  { simulation, estimator }: AnalysisContext,
  state: Player,
  direction: number,
): number[] | null {
  const player = state.clone()
  const buttons = getDirectionButton(direction) | (state.heldButtons & (JUMP | RUN))
  const inputs: number[] = []
  while (!player.grounded && player.outcome === 'playing') {
    simulation.step(player, buttons)
    inputs.push(buttons)
    if (simulation.collider.touchesUnmodelled(player) || inputs.length > MAX_LANDING_SECONDS * simulation.tickRate)
      return null
  }
  if (!isInModelledPlay(simulation, player)) return player.outcome === 'won' ? inputs : null
  const braking = brakeToRest(simulation, estimator, player)
  return braking && [...inputs, ...braking]
}

function isInSwitch({ simulation }: AnalysisContext, player: Player): boolean {
  let isInside = false
  simulation.forEachOverlappedCell(player, SWITCH, () => (isInside = true))
  return isInside
}

/** A stage has no span in a switch, so a player who is in one moves out of it, to each side that allows that. */
export function listWaysOutOfSwitch(context: AnalysisContext, state: Player): number[][] {
  const { simulation } = context
  if (!isInSwitch(context, state)) return []
  return [-1, 1].flatMap((direction) => {
    const player = state.clone()
    const inputs: number[] = []
    while (isInSwitch(context, player)) {
      simulation.step(player, getDirectionButton(direction))
      inputs.push(getDirectionButton(direction))
      if (!isInModelledPlay(simulation, player) || inputs.length > MAX_LANDING_SECONDS * simulation.tickRate) return []
    }
    const landing = findLandingInputs(context, player, 0)
    return landing ? [[...inputs, ...landing]] : []
  })
}

function listDirections({ grounded, vx }: Player): number[] {
  const forward = Math.sign(vx) || 1
  return grounded ? [0] : [0, -forward, forward]
}

/** Searches from the states of a stage for a run that causes one of `candidates`, the nearest first. */
export function* searchForEvent(
  view: StageView,
  { catalogue, proofs }: { catalogue: ItemCatalogue; proofs: ProofTree },
  candidates: ReadonlySet<ItemEvent>,
  { tierCount, needsLanding, opensFromGround }: EventSearchOptions,
): Generator<void, EventResult | null> {
  const { context, stage, graph } = view
  const isCandidate = (node: BoundNode) => catalogue.getEventsAt(node).some((event) => candidates.has(event))
  const targets = [...graph.nodes].filter(isCandidate)
  if (targets.length === 0) return null

  const isAccepted = (event: ItemEvent, player: Player) => !opensFromGround || event.kind !== 'lock' || player.grounded
  const findEvent = (player: Player) =>
    [...candidates].find((event) => isAccepted(event, player) && catalogue.hasActed(event, stage.player, player))
  const canLand = (player: Player) =>
    listDirections(player).some((direction) => findLandingInputs(context, player, direction))
  const hasArrived = (player: Player) =>
    !context.scope!.contains(player) && findEvent(player) !== undefined && (!needsLanding || canLand(player))
  let arrival = null as Segment | null
  yield* view.runScheduler(
    { provesAllTargets: false, getPriority: view.createPriorities(targets, view.startNodes[0]), mayWin: () => true },
    {
      failedSearches: null,
      needsProof: isCandidate,
      getArrivalTest: () => hasArrived,
      onExit: (segment) => (arrival = segment),
      isFinished: () => arrival !== null,
    },
    (scheduler) => scheduler.runTiers(tierCount),
  )
  if (!arrival) return null
  const { endState } = arrival
  const landings = listDirections(endState).flatMap((direction) => {
    const inputs = findLandingInputs(context, endState, direction)
    return inputs ? proofs.addSegment(arrival!, inputs) : []
  })
  return { event: findEvent(endState)!, arrival, landings }
}
