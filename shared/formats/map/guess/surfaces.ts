import type { MapElement } from '../elements'
import type { GameMap } from '../game-map'
import { getMapSetting } from '../map-settings'
import type { ImportRole } from '../roles'
import { normaliseName } from './keywords'

const ICE_PATTERN = /^(ice|icy|slippery)( (block|floor|ground|platform|tile|wall)s?)?$/
const CONVEYOR_PATTERN = /^conveyor (?:belt )?(left|right)$/
/** Relative. Godot stores velocities as 32-bit floats. */
const VELOCITY_TOLERANCE = 1e-5

/**
 * A conveyor needs the map's `conveyorSpeed`: without it the speed is unknown, and "conveyor left" may name the left end
 * of a belt. A velocity that the engine applies must equal that speed.
 */
function findConveyorRole({ elementType, object }: MapElement, names: string[], map: GameMap): ImportRole | undefined {
  const speed = getMapSetting(map.properties, 'conveyorSpeed')
  const direction = names.map((name) => CONVEYOR_PATTERN.exec(name)?.[1]).find(Boolean)
  if (!speed || !direction || object) return undefined
  if (elementType.knownRole) {
    const tileWidth = map.tileWidth * Number(map.properties.cellsPerTile ?? 1)
    const expectedVelocity = (direction === 'left' ? -speed : speed) * tileWidth
    const isExact = Math.abs((elementType.surfaceVelocityX ?? 0) / expectedVelocity - 1) < VELOCITY_TOLERANCE
    if (!isExact) return undefined
  }
  return direction === 'left' ? 'conveyorLeft' : 'conveyorRight'
}

/** Refines a guessed `solid` to ice, and a guessed `hatched` to a conveyor. It never makes scenery collide. */
export function refineSurfaceRole(element: MapElement, map: GameMap): MapElement {
  const { name, types, properties, shapes, separateCollisionLayer } = element.elementType
  if (element.reason === 'property role' || separateCollisionLayer || shapes.some(({ oneWay }) => oneWay))
    return element
  const flagNames = Object.keys(properties).filter((key) => properties[key] === true)
  const names = [name, ...types, ...flagNames].map(normaliseName)
  if (element.role === 'solid' && names.some((candidate) => ICE_PATTERN.test(candidate)))
    return Object.assign(element, { role: 'ice', reason: 'solid, and named as ice' })
  const role = element.role === 'hatched' && findConveyorRole(element, names, map)
  return role ? Object.assign(element, { role, reason: "its name, and the map's conveyorSpeed" }) : element
}
