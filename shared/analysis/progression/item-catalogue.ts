import { GOAL, PICKUP, REMOVABLE, SWITCH } from '../../level/cells'
import { getItemColor, isConditionalGoal, type Entity } from '../../level/entities'
import { getCellRegion, roundRegionOutward, translateShape, uniteRegions } from '../../level/geometry'
import type { Point, Region } from '../../level/level'
import { getShapeBounds, type Shape } from '../../level/shapes'
import { getNextRank, resolveAbility } from '../../mechanics/abilities'
import { getCellKey, getItemIndex, type ItemIndex } from '../../mechanics/item-index'
import {
  countCoins,
  getCoinCount,
  getKeyCount,
  hasCountedCoin,
  hasItem,
  isShapeRemoved,
  isSwitchOn,
  removeShape,
  setPickupRank,
  setSwitch,
} from '../../mechanics/item-state'
import { isSwitchedIn } from '../../mechanics/switch'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { World } from '../../physics/world'
import type { BoundNode } from '../../state-space/bound-node'
import { ConsumableShapes } from '../traps/consumable-shapes'

/** A shape whose presence depends on the item state, or that a player can otherwise remove for good. */
export interface Gate {
  shapeIndex: number
  shape: Shape
  /** Whole cells that contain it at its own position. */
  region: Region
  /** It moves, crumbles or can appear around the player, so the bound may never assume that it blocks. */
  isUnreliable: boolean
  /** Solid, and at least as tall as it is wide: it is more likely an obstruction than a floor. A heuristic. */
  isUpright: boolean
}

/** Touching the entities of one kind in one cell. A `pickup` is keys and abilities. */
export interface CellEvent {
  kind: 'pickup' | 'coin' | 'switch'
  cell: Point
  /** The cells in which it can be touched. */
  region: Region
  entities: Entity[]
}

export interface ShapeEvent {
  kind: 'lock' | 'breakable'
  gate: Gate
}

/** Something that a player can do to change the item state. */
export type ItemEvent = CellEvent | ShapeEvent

const NO_EVENTS: readonly ItemEvent[] = []

/** Whether what a player can do in `world` depends on an item state. */
export function hasItemState(world: World): boolean {
  if (world.presentFlags & (PICKUP | SWITCH | REMOVABLE) || world.needsAllCoins) return true
  return (
    world.shapes.some((shape) => shape.switch) ||
    ((world.presentFlags & GOAL) !== 0 && world.entities.some(isConditionalGoal))
  )
}

function getTouchRegion(entity: Entity): Region {
  const cell = getCellRegion(entity)
  if (entity.kind !== 'coin' || !entity.hitbox) return cell
  return uniteRegions(cell, roundRegionOutward(translateShape(entity.hitbox.outer, entity.x, entity.y)))
}

/** The gates and events of one world. */
export class ItemCatalogue {
  readonly items: ItemIndex
  /** Each has `values`. */
  readonly abilities: readonly Entity[]
  consumableShapes: ConsumableShapes
  readonly gates: Gate[] = []
  readonly events: ItemEvent[] = []
  private readonly eventsByCell = new Map<number, CellEvent[]>()
  private readonly eventsByShape = new Map<number, ShapeEvent[]>()

  constructor(public simulation: Simulation) {
    const { world } = simulation
    const items = (this.items = getItemIndex(world))
    this.abilities = items.abilities.map((ability) => resolveAbility(simulation.base.profile, ability))
    this.addCellEvents('pickup', [...items.keys, ...this.abilities])
    this.addCellEvents('switch', items.switches)
    if (items.maxRequiredCoins > 0) this.addCellEvents('coin', items.coins)
    this.consumableShapes = new ConsumableShapes(simulation)
    const consumableIndices = new Set(
      this.consumableShapes.listIntact(simulation.motion.createPlayer()).map(({ shapeIndex }) => shapeIndex),
    )
    world.shapes.forEach((shape, shapeIndex) => {
      if (shape.lock || shape.switch || shape.breakable || consumableIndices.has(shapeIndex))
        this.addGate(shape, shapeIndex)
    })
  }

  get world(): World {
    return this.simulation.world
  }

  /** Takes an edited world that has the same gates and events. */
  setSimulation(simulation: Simulation): void {
    this.simulation = simulation
    this.consumableShapes = new ConsumableShapes(simulation)
  }

  private addCellEvents(kind: CellEvent['kind'], allEntities: readonly Entity[]): void {
    for (const entity of allEntities) {
      const key = getCellKey(entity)
      const events = this.eventsByCell.get(key) ?? []
      let event = events.find((other) => other.kind === kind)
      if (!event) {
        event = { kind, cell: { x: entity.x, y: entity.y }, region: getCellRegion(entity), entities: [] }
        this.eventsByCell.set(key, [...events, event])
        this.events.push(event)
      }
      event.entities.push(entity)
      event.region = uniteRegions(event.region, getTouchRegion(entity))
    }
  }

  private addGate(shape: Shape, shapeIndex: number): void {
    const bounds = getShapeBounds(shape)
    const isUnreliable = Boolean(shape.path || shape.crumble) || this.mayAppearAroundPlayer(shape, bounds)
    const isUpright = shape.role === 'solid' && bounds.height >= bounds.width
    const gate = { shapeIndex, shape, region: roundRegionOutward(bounds), isUnreliable, isUpright }
    const events = (['lock', 'breakable'] as const).filter((kind) => shape[kind]).map((kind) => ({ kind, gate }))
    this.gates.push(gate)
    this.events.push(...events)
    this.eventsByShape.set(shapeIndex, events)
  }

  /** Whether one body can overlap both `shape` and a switch of its colour. */
  private mayAppearAroundPlayer(shape: Shape, { x, y, width, height }: Region): boolean {
    if (!shape.switch) return false
    const { traits, tile } = this.simulation
    const getLargestSize = (baseSize: number, names: string[]) =>
      Math.max(
        baseSize,
        ...this.items.abilities.flatMap(({ values = {} }) => names.map((name) => Number(values[name] ?? 0))),
      ) / tile
    const bodyWidth = getLargestSize(traits.width, ['bodyWidth'])
    const bodyHeight = getLargestSize(traits.bigHeight, ['bodyHeight', 'bigHeight'])
    return this.items.switches.some(
      (entity) =>
        getItemColor(entity) === shape.switch!.color &&
        Math.max(x - entity.x - 1, entity.x - x - width) < bodyWidth &&
        Math.max(y - entity.y - 1, entity.y - y - height) < bodyHeight,
    )
  }

  /** The events that the target `node` stands for. */
  getEventsAt({ kind, variant, column: x, row: y }: BoundNode): readonly ItemEvent[] {
    if (kind !== 'item' && kind !== 'coin') return NO_EVENTS
    if (variant > 0) return this.eventsByShape.get(variant - 1) ?? NO_EVENTS
    const events = this.eventsByCell.get(getCellKey({ x, y }))
    return events?.filter((event) => (event.kind === 'coin') === (kind === 'coin')) ?? NO_EVENTS
  }

  getRemovals({ shapeIndex }: Gate): readonly ShapeEvent[] {
    return this.eventsByShape.get(shapeIndex)!
  }

  isPresent({ shape, shapeIndex }: Gate, player: Player): boolean {
    return !isShapeRemoved(player, shapeIndex) && isSwitchedIn(this.world, player, shape)
  }

  /** Whether `event`, which is no switch, has occurred. */
  hasOccurred(event: ItemEvent, player: Player): boolean {
    if ('gate' in event) return isShapeRemoved(player, event.gate.shapeIndex)
    if (event.kind === 'switch') return false
    return event.kind === 'coin' ? hasCountedCoin(player, event.cell) : hasItem(player, event.cell)
  }

  /** Whether `event` would change the item state of `player`. */
  isPending(event: ItemEvent, player: Player): boolean {
    const { world } = this
    if (this.hasOccurred(event, player)) return false
    if ('gate' in event) {
      const { gate } = event
      return (
        this.isPresent(gate, player) &&
        (event.kind === 'breakable' || getKeyCount(world, player, gate.shape.lock!.color) > 0)
      )
    }
    if (event.kind === 'coin') return getCoinCount(player) < this.items.maxRequiredCoins
    return (
      event.kind === 'pickup' ||
      event.entities.some((entity) => !entity.once || !isSwitchOn(world, player, getItemColor(entity)))
    )
  }

  /** Changes the item state of `player` as `event` does, and nothing else. */
  applyEvent(event: ItemEvent, player: Player): void {
    const { world } = this
    if (this.hasOccurred(event, player)) return
    if ('gate' in event) removeShape(player, event.gate.shapeIndex)
    else if (event.kind === 'coin') countCoins(world, player, event.cell)
    else if (event.kind === 'pickup')
      setPickupRank(player, event.cell, getNextRank(this.simulation.base, player, listAbilities(event)))
    else
      for (const entity of event.entities) {
        const color = getItemColor(entity)
        setSwitch(world, player, color, entity.once || !isSwitchOn(world, player, color))
      }
  }

  /** Whether `event` has acted between the states `before` and `after`. For a switch, `after` is the tick on which it did. */
  hasActed(event: ItemEvent, before: Player, after: Player): boolean {
    if (event.kind !== 'switch') return this.hasOccurred(event, after) && !this.hasOccurred(event, before)
    const { world } = this
    // Any other switch of the colour has the same effect.
    let isInCell = false
    this.simulation
      .getVariant(after)
      .forEachOverlappedCell(after, SWITCH, (x, y) => (isInCell ||= x === event.cell.x && y === event.cell.y))
    return (
      isInCell &&
      event.entities
        .map(getItemColor)
        .some((color) => isSwitchOn(world, before, color) !== isSwitchOn(world, after, color))
    )
  }
}

export const spendsKey = (event: ItemEvent): boolean =>
  event.kind === 'lock' && event.gate.shape.lock!.consumesKey === true

export const listAbilities = (event: ItemEvent): Entity[] =>
  event.kind === 'pickup' ? event.entities.filter(({ kind }) => kind === 'ability') : []

export const listKeyColors = (event: ItemEvent): string[] =>
  event.kind === 'pickup' ? event.entities.filter(({ kind }) => kind === 'key').map(getItemColor) : []

export const listSwitchColors = (event: ItemEvent): string[] =>
  event.kind === 'switch' ? event.entities.map(getItemColor) : []
