import { POWER_UP } from '../../level/cells'
import { getItemColor } from '../../level/entities'
import type { Holdings } from '../../mechanics/goal'
import { getCoinCount, isSwitchOn } from '../../mechanics/item-state'
import type { Player } from '../../physics/player'
import type { Presence } from '../../state-space/bound-rule'
import { spendsKey, type CellEvent, type Gate, type ItemCatalogue, type ItemEvent } from './item-catalogue'

const OFF = 1
const ON = 2

const isSubset = <Item>(a: ReadonlySet<Item>, b: ReadonlySet<Item>): boolean => [...a].every((item) => b.has(item))

/** A set of item states: those that can follow from one real state by some of the events that have been added. */
export class PossibleItems implements Holdings {
  /** The most coins that a player may have. */
  coinCount: number
  /** The events, other than switches, that may have occurred. */
  private occurred: Set<ItemEvent>
  /** By colour: the most keys that a player may hold. */
  private keyCounts = new Map<string, number>()
  /** By colour: OFF, ON or both. The default is OFF. */
  private switchValues = new Map<string, number>()
  /** The gates that are gone in the real state. */
  private readonly removedGates = new Set<Gate>()
  private readonly mayBreak: boolean

  constructor(
    protected readonly catalogue: ItemCatalogue,
    player: Player,
  ) {
    const { world, items, events } = catalogue
    this.coinCount = getCoinCount(player)
    this.mayBreak = player.power > 0 || player.pendingGrowth > 0 || (world.presentFlags & POWER_UP) !== 0
    this.occurred = new Set(events.filter((event) => catalogue.hasOccurred(event, player)))
    for (const event of this.occurred) {
      if ('gate' in event) this.removedGates.add(event.gate)
      this.addKeys(event)
      this.spendKey(event)
    }
    const consumedIndices = new Set(catalogue.consumableShapes.listRemoved(player).map(({ shapeIndex }) => shapeIndex))
    // A block that is only switched off can come back.
    for (const gate of catalogue.gates)
      if (consumedIndices.has(gate.shapeIndex) && !gate.shape.switch) this.removedGates.add(gate)
    for (const color of items.switches.map(getItemColor))
      if (isSwitchOn(world, player, color)) this.switchValues.set(color, ON)
  }

  clone(): PossibleItems {
    return Object.assign(Object.create(PossibleItems.prototype) as PossibleItems, this, {
      occurred: new Set(this.occurred),
      keyCounts: new Map(this.keyCounts),
      switchValues: new Map(this.switchValues),
    })
  }

  hasKey(color: string): boolean {
    return this.getKeyCount(color) > 0
  }

  private getKeyCount(color: string): number {
    return this.keyCounts.get(color) ?? 0
  }

  private getSwitchValues(color: string): number {
    return this.switchValues.get(color) ?? OFF
  }

  private addKeys(event: ItemEvent): void {
    if (event.kind !== 'pickup') return
    for (const key of event.entities)
      if (key.kind === 'key') this.keyCounts.set(getItemColor(key), this.getKeyCount(getItemColor(key)) + 1)
  }

  private spendKey(event: ItemEvent): void {
    if (!('gate' in event) || !spendsKey(event)) return
    const { color } = event.gate.shape.lock!
    this.keyCounts.set(color, this.getKeyCount(color) - 1)
  }

  mayHaveOccurred(event: ItemEvent): boolean {
    return this.occurred.has(event)
  }

  /** The values of each colour after `event` has acted. */
  private getSwitchResults({ entities }: CellEvent): Map<string, number> {
    const results = new Map<string, number>()
    for (const entity of entities) {
      const color = getItemColor(entity)
      const values = results.get(color) ?? this.getSwitchValues(color)
      results.set(color, entity.once ? ON : values === (ON | OFF) ? values : values ^ (ON | OFF))
    }
    return results
  }

  /** Whether `event` can lead to a state outside this set. */
  isChangedBy(event: ItemEvent): boolean {
    if (event.kind === 'switch')
      return [...this.getSwitchResults(event)].some(([color, values]) => values & ~this.getSwitchValues(color))
    if (this.occurred.has(event)) return false
    if (!('gate' in event)) return true
    const { gate } = event
    return (
      this.getPresence(gate) !== 'absent' &&
      (event.kind === 'lock' ? this.hasKey(gate.shape.lock!.color) : this.mayBreak)
    )
  }

  /** Adds the states that follow from `event`, and keeps the present ones. */
  include(event: ItemEvent): void {
    if (event.kind === 'switch') {
      for (const [color, values] of this.getSwitchResults(event))
        this.switchValues.set(color, values | this.getSwitchValues(color))
    } else if (!this.occurred.has(event)) {
      this.occurred.add(event)
      this.addKeys(event)
      if (event.kind === 'coin') this.coinCount += event.entities.length
    }
  }

  /** The states that follow from `event`. An opened lock stays `possible`, since the same jump may have used it. */
  getSuccessor(event: ItemEvent): PossibleItems {
    const next = this.clone()
    if (event.kind === 'switch')
      for (const [color, values] of this.getSwitchResults(event)) next.switchValues.set(color, values)
    else next.include(event)
    next.spendKey(event)
    return next
  }

  /** Whether a player may do with these all that one may do with `other`. Both come from the same real state. */
  covers(other: PossibleItems): boolean {
    const colors = [...this.switchValues.keys(), ...other.switchValues.keys()]
    return (
      colors.every((color) => (other.getSwitchValues(color) & ~this.getSwitchValues(color)) === 0) &&
      [...other.keyCounts].every(([color, count]) => count <= this.getKeyCount(color)) &&
      isSubset(other.occurred, this.occurred)
    )
  }

  getPresence(gate: Gate): Presence {
    if (this.removedGates.has(gate)) return 'absent'
    const { switch: condition } = gate.shape
    if (condition) {
      const values = this.getSwitchValues(condition.color)
      if (!(values & (condition.presentWhen === 'on' ? ON : OFF))) return 'absent'
      if (values === (ON | OFF)) return 'possible'
    }
    const mayBeRemoved = this.catalogue.getRemovals(gate).some((event) => this.occurred.has(event))
    return mayBeRemoved || gate.isUnreliable ? 'possible' : 'certain'
  }
}
