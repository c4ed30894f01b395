import { translateShape } from '../../../level/geometry'
import { containsPoint, type Region } from '../../../level/level'
import type { MapElement } from '../elements'
import type { MapObject } from '../game-map'
import { findProperty } from '../properties'
import { listItemNames } from './item-names'
import { getCentre } from './tracks'

const DESTINATION_PATTERN = /\b(to|target|dest|destination|exit|out|end)\b/
const OTHER_LEVEL_PATTERN = /\b(level|map|scene|room)\b/

/** The object that the properties of `object` refer to or name, if there is exactly one. */
function findTarget(object: MapObject, objectsByName: ReadonlyMap<string, MapObject>): MapObject | undefined {
  const { references = [], properties } = object
  if (references.length) return references.length === 1 ? references[0].target : undefined
  const name = findProperty(properties, DESTINATION_PATTERN)
  return typeof name === 'string' && name ? objectsByName.get(name) : undefined
}

function getWaypointBox({ box, waypoints = [] }: MapObject): Region | undefined {
  const centre = getCentre(box)
  return waypoints.length === 1 ? translateShape(box, waypoints[0].x - centre.x, waypoints[0].y - centre.y) : undefined
}

const isNamedAsDestination = (element: MapElement) =>
  listItemNames(element).some((name) => DESTINATION_PATTERN.test(name))

/**
 * Gives the role `teleporter` and a `destination` to each of `sources` that leads to a position in the same map: by
 * a reference, a name or a point, or else to the only other one of its colour.
 *
 * `guessedGoals` are named as both, like "Portal exit". One that a teleporter refers to is not a goal.
 */
export function linkTeleporters(
  { sources, guessedGoals }: Record<'sources' | 'guessedGoals', readonly MapElement[]>,
  elements: readonly MapElement[],
): void {
  if (!sources.length) return
  const objectsByName = new Map(elements.flatMap(({ object }) => (object ? [[object.name, object] as const] : [])))
  const referencedObjects = new Set(
    sources.flatMap(({ object }) => (object && findTarget(object, objectsByName)) ?? []),
  )
  const teleporters = [...sources, ...guessedGoals.filter(({ object }) => object && referencedObjects.has(object))]
  const objectsByColor = new Map<string | undefined, MapObject[]>()
  for (const { color, object } of teleporters)
    if (object && color !== undefined && !objectsByColor.get(color)?.push(object)) objectsByColor.set(color, [object])
  const targets = new Set<MapObject | null | undefined>()
  for (const element of teleporters) {
    const { object, color } = element
    if (!object || findProperty(object.properties, OTHER_LEVEL_PATTERN)) continue
    const pair = isNamedAsDestination(element) ? undefined : objectsByColor.get(color)
    const target =
      findTarget(object, objectsByName) ?? (pair?.length === 2 ? pair.find((other) => other !== object) : undefined)
    element.destination = getWaypointBox(object) ?? target?.box
    targets.add(target)
    if (element.destination) Object.assign(element, { role: 'teleporter', reason: 'its name, and its destination' })
  }
  for (const element of teleporters) {
    element.isDestination = targets.has(element.object)
    if (element.isDestination && !element.destination && isNamedAsDestination(element))
      Object.assign(element, { role: 'ignored', isUnclassified: false, reason: 'the destination of a teleporter' })
  }
}

/** Sets the `destination` of each teleporter whose script gives one. */
export function linkScriptedTeleporters(elements: readonly MapElement[]): void {
  const teleporters = elements.filter(({ role, object }) => role === 'teleporter' && object?.destination)
  for (const element of teleporters) {
    const { x, y } = element.object!.destination!
    const target = teleporters.find(({ object }) => containsPoint(object!.box, x, y))
    element.destination = target?.object!.box ?? { x, y, width: 0, height: 0 }
    if (target) target.isDestination = true
  }
}
