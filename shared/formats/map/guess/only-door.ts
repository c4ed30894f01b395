import { expandRegion, intersectRegions } from '../../../level/geometry'
import type { MapElement } from '../elements'
import type { GameMap } from '../game-map'
import { getDeclaredRole } from './classify-layer'
import { classifyItemNames, listItemNames } from './item-names'

/** A door this near to the start is the entrance. */
const ENTRANCE_DISTANCE_TILES = 3

function isPlainDoor(element: MapElement): boolean {
  const { role, object } = element
  if (role !== 'hatched' || !object || object.knownRole || object.hasBody || getDeclaredRole(object.properties))
    return false
  return classifyItemNames(listItemNames(element)) === 'gate'
}

/** In a map of one room with no goal and nothing that opens doors, the only door apart from the entrance is the goal. */
export function assignOnlyDoor(elements: readonly MapElement[], { tileWidth, rooms = [] }: GameMap): void {
  const startBox = elements.find(({ role }) => role === 'start')?.object?.box
  if (!startBox || rooms.length > 1 || elements.some(({ role }) => ['goal', 'key', 'switch'].includes(role))) return
  const entranceRegion = expandRegion(startBox, ENTRANCE_DISTANCE_TILES * tileWidth)
  const doors = elements
    .filter(isPlainDoor)
    .filter(({ object }) => !intersectRegions(expandRegion(object!.box, 1), entranceRegion))
  if (doors.length === 1) Object.assign(doors[0], { role: 'goal', reason: 'the only door in a map without a goal' })
}
