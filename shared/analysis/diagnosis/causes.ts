import { getItemColor, isConditionalGoal, type Entity } from '../../level/entities'
import { expandRegion } from '../../level/geometry'
import type { Point } from '../../level/level'
import { getSweptBounds } from '../../level/shape-index'
import type { Shape } from '../../level/shapes'
import { createWorld } from '../../mechanics'
import { grantItems } from '../../mechanics/grant-items'
import { getItemIndex } from '../../mechanics/item-index'
import { hasItem } from '../../mechanics/item-state'
import type { WorldSource } from '../../physics/world'
import type { Status } from '../report/report'
import { PLACEHOLDER_SHAPE } from './crop'
import { findFirstContact } from './first-contact'
import { getItemVerdict } from './item-holder'
import type { ReachabilityQuestion } from './nearest-miss'
import type { OutOfStep } from './out-of-step'
import { PlacingSimulation } from './placing-simulation'
import { isMovingHazard } from './sampling-simulation'
import { findProof, type Task } from './tasks'

/** A key, switch, ability or coin, and whether the player can get to it. One that is held counts as reachable. */
export interface NeededItem extends Point {
  status: Status
}

/** What stands in the way, other than a jump. Each but `outOfStep` rests on a proof for the level without it. */
export type Cause =
  | { kind: 'shape'; shape: Shape; items: NeededItem[] }
  | { kind: 'ability'; ability: Entity; items: NeededItem[] }
  | { kind: 'goalKey'; color: string; items: NeededItem[] }
  | { kind: 'goalCoins'; requiredCount: number; items: NeededItem[] }
  | OutOfStep

const PROOF_OPTIONS = { slices: 400 }
const MAX_TRIED_ABILITIES = 4
/** In cells, so that standing on a shape touches it. */
const CONTACT_MARGIN = 0.01

function listNeededItems({ report, trap }: ReachabilityQuestion, entities: readonly Entity[]): NeededItem[] {
  return entities.map((entity) => {
    const isHeld = trap?.witnessState && hasItem(trap.witnessState, entity)
    const status = isHeld ? 'reachable' : (getItemVerdict(report, entity)?.status ?? 'unknown')
    return { x: entity.x, y: entity.y, status }
  })
}

function createSimulation({ simulation, trap }: ReachabilityQuestion, terrain: WorldSource): PlacingSimulation {
  return new PlacingSimulation(createWorld(terrain), simulation.profile, trap?.witnessState)
}

/** The goal can be touched, and only its condition is not met. */
function* findGoalCondition(question: ReachabilityQuestion): Task<Cause | null> {
  const { terrain, simulation, report, start, target } = question
  const items = getItemIndex(simulation.world)
  if (target.kind !== 'goal' || items.conditionalGoals.length === 0) return null
  const entities = terrain.entities.map((entity) =>
    isConditionalGoal(entity) ? { ...entity, requiredCoins: undefined, requiredKey: undefined } : entity,
  )
  const relaxed = createSimulation(question, { ...terrain, entities })
  const inputs = yield* findProof(relaxed, start, target, PROOF_OPTIONS)
  const regions = items.conditionalGoals.map((item) => ({
    item,
    region: { x: item.x, y: item.y, width: 1, height: 1 },
  }))
  const goal = inputs && findFirstContact(question, relaxed, inputs, regions)?.item
  if (!goal) return null

  const color = goal.requiredKey
  const keys = listNeededItems(
    question,
    items.keys.filter((key) => getItemColor(key) === color),
  )
  const requiredCount = items.getRequiredCoins(goal)
  if (color !== undefined && (requiredCount === 0 || !keys.some(({ status }) => status === 'reachable')))
    return { kind: 'goalKey', color, items: keys }
  return { kind: 'goalCoins', requiredCount, items: report.coins.map(({ x, y, status }) => ({ x, y, status })) }
}

const isGate = (shape: Shape): boolean =>
  Boolean(shape.lock ?? shape.switch ?? shape.breakable) || shape.pathTrigger?.kind === 'switch'

/** Which shapes are made as helpful as they can be. */
interface Relaxation {
  gates: boolean
  hazards: boolean
  /** A switched floor may be needed, or may be in the way. */
  keepsFloors: boolean
}

/** A hazard is the cause only if no gate has to be opened too, since it may be passable. */
const RELAXATIONS: readonly Relaxation[] = [
  { gates: true, hazards: false, keepsFloors: false },
  { gates: true, hazards: false, keepsFloors: true },
  { gates: false, hazards: true, keepsFloors: false },
  { gates: true, hazards: true, keepsFloors: false },
]

function relaxShape(shape: Shape, { gates, hazards, keepsFloors }: Relaxation): Shape {
  if (hazards && isMovingHazard(shape)) return PLACEHOLDER_SHAPE
  if (!gates || !isGate(shape)) return shape
  if (shape.lock || shape.breakable) return PLACEHOLDER_SHAPE
  if (!shape.switch) return { ...shape, pathTrigger: undefined }
  const isFloor = shape.role === 'solid' || shape.role === 'oneWay'
  return keepsFloors && isFloor ? { ...shape, role: 'oneWay', switch: undefined } : PLACEHOLDER_SHAPE
}

function isApplicable({ gates, hazards, keepsFloors }: Relaxation, shapes: readonly Shape[]): boolean {
  if ((gates && !shapes.some(isGate)) || (hazards && !shapes.some(isMovingHazard))) return false
  return !keepsFloors || shapes.some((shape) => shape.switch)
}

/** The keys or the switches that act on `shape`. */
function listControllingItems(
  { simulation }: ReachabilityQuestion,
  { lock, switch: block, pathTrigger }: Shape,
): Entity[] {
  const { keys, switches } = getItemIndex(simulation.world)
  const color = lock?.color ?? block?.color ?? (pathTrigger?.kind === 'switch' ? pathTrigger.color : undefined)
  return (lock ? keys : switches).filter((item) => getItemColor(item) === color)
}

/** A door, a block or a moving hazard without which the target has a proof. */
function* findBlockingShape(question: ReachabilityQuestion): Task<Cause | null> {
  const { terrain, start, target } = question
  for (const relaxation of RELAXATIONS.filter((each) => isApplicable(each, terrain.shapes))) {
    const regions = terrain.shapes
      .filter(relaxation.gates ? isGate : isMovingHazard)
      .map((item) => ({ item, region: expandRegion(getSweptBounds(item), CONTACT_MARGIN) }))
    const shapes = terrain.shapes.map((shape) => relaxShape(shape, relaxation))
    const relaxed = createSimulation(question, { ...terrain, shapes })
    const inputs = yield* findProof(relaxed, start, target, PROOF_OPTIONS)
    const contact = inputs && findFirstContact(question, relaxed, inputs, regions)
    if (!contact || contact.isPassable) continue
    const items = listNeededItems(question, listControllingItems(question, contact.item))
    return { kind: 'shape', shape: contact.item, items }
  }
  return null
}

/** An ability that has no proof, and with which the target has one. */
function* findMissingAbility(question: ReachabilityQuestion): Task<Cause | null> {
  const { simulation, start, target } = question
  const { world, profile } = simulation
  const isMissing = (ability: Entity) => listNeededItems(question, [ability])[0].status !== 'reachable'
  for (const ability of getItemIndex(world).abilities.filter(isMissing).slice(0, MAX_TRIED_ABILITIES)) {
    const holder = simulation.spawn(start)
    grantItems(simulation, holder, [ability])
    if (yield* findProof(new PlacingSimulation(world, profile, holder), start, target, PROOF_OPTIONS))
      return { kind: 'ability', ability, items: listNeededItems(question, [ability]) }
  }
  return null
}

export function* findCause(question: ReachabilityQuestion): Task<Cause | null> {
  return (
    (yield* findGoalCondition(question)) ??
    (yield* findBlockingShape(question)) ??
    (yield* findMissingAbility(question))
  )
}

/** The item to get to next, if `cause` needs one that has no proof. */
export function findMissingItem(cause: Cause | null): NeededItem | undefined {
  if (!cause || cause.kind === 'outOfStep') return undefined
  const reachableCount = cause.items.filter(({ status }) => status === 'reachable').length
  const requiredCount = cause.kind === 'goalCoins' ? cause.requiredCount : 1
  return reachableCount < requiredCount ? cause.items.find(({ status }) => status !== 'reachable') : undefined
}
