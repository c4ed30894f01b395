import type { Point } from '../../level/level'
import { getShapeBounds, type ShapeRole } from '../../level/shapes'
import { MIN_PENETRATION } from '../../physics/tolerances'
import type { ItemBound } from './item-bound'
import { listAbilities, listKeyColors, listSwitchColors, spendsKey, type Gate, type ItemEvent } from './item-catalogue'

/** Shapes of any other role move or carry the player. */
const OBSTRUCTING_ROLES: readonly ShapeRole[] = ['solid', 'oneWay', 'hazard', 'hurt']

/** The events that only add to what a player can do, so that no order of them is worse than omitting them. */
export class MonotoneEvents {
  /** The gates that block the player, and that the player can neither stand on nor be moved by. */
  private readonly obstructions: ReadonlySet<Gate>
  /** The colours of which a key can open a gate that is no obstruction. */
  private readonly harmfulKeyColors = new Set<string>()
  private readonly spentKeyColors = new Set<string>()
  /** The colours that, when switched on, do anything but remove obstructions. */
  private readonly harmfulSwitchColors = new Set<string>()

  constructor(
    private readonly itemBound: ItemBound,
    mayStandAt: (foothold: Point) => boolean,
  ) {
    const { gates, world } = itemBound.catalogue
    this.obstructions = new Set(gates.filter((gate) => isObstruction(gate, mayStandAt)))
    for (const gate of gates) {
      const { lock, switch: condition } = gate.shape
      if (lock?.consumesKey) this.spentKeyColors.add(lock.color)
      if (lock && !this.isObstruction(gate)) this.harmfulKeyColors.add(lock.color)
      if (condition && (condition.presentWhen === 'on' || !this.isObstruction(gate)))
        this.harmfulSwitchColors.add(condition.color)
    }
    for (const { pathTrigger } of world.shapes)
      if (pathTrigger?.kind === 'switch') this.harmfulSwitchColors.add(pathTrigger.color)
  }

  isObstruction(gate: Gate): boolean {
    return this.obstructions.has(gate)
  }

  /** Whether a player for whom `color` is on can do all that one for whom it is off can. */
  isMonotoneColor(color: string): boolean {
    return !this.harmfulSwitchColors.has(color)
  }

  isMonotone(event: ItemEvent): boolean {
    if ('gate' in event) return this.isObstruction(event.gate) && !spendsKey(event)
    if (event.kind === 'switch') return listSwitchColors(event).every((color) => this.isMonotoneColor(color))
    return (
      listAbilities(event).every((ability) => this.itemBound.isGain(ability)) &&
      !listKeyColors(event).some((color) => this.harmfulKeyColors.has(color))
    )
  }

  /** Whether `event` is not monotone, or is a key or a lock of a colour that has such an event. */
  dependsOnOrder(event: ItemEvent): boolean {
    const colors = event.kind === 'lock' ? [event.gate.shape.lock!.color] : listKeyColors(event)
    return (
      !this.isMonotone(event) ||
      colors.some((color) => this.spentKeyColors.has(color) || this.harmfulKeyColors.has(color))
    )
  }
}

function isObstruction({ shape, region }: Gate, mayStandAt: (foothold: Point) => boolean): boolean {
  if (!OBSTRUCTING_ROLES.includes(shape.role) || shape.bounceSpeed) return false
  if (shape.role === 'hazard' || shape.role === 'hurt') return true
  if (shape.path || 'points' in shape) return false
  const y = Math.ceil(getShapeBounds(shape).y - MIN_PENETRATION) - 1
  for (let x = region.x; x < region.x + region.width; x++) if (mayStandAt({ x, y })) return false
  return true
}
