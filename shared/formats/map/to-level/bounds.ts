import { containsRegion, expandRegion, intersectRegions, uniteRegions } from '../../../level/geometry'
import type { Region } from '../../../level/level'
import { LIMITS } from '../../../limits'
import { MARKER_TOLERANCE_PIXELS } from '../lattice'
import type { GameMap, MapObject } from '../game-map'
import type { MapElementGroup } from '../element-groups'
import type { MapElement } from '../elements'
import { getPathSweep } from '../paths'
import { isFloorRole, isHazardRole, isNonTerrainRole, type ImportRole } from '../roles'
import { getShapesBoundingBox } from '../shapes'

/** An object that extends further than this from the map, in tiles, does not enlarge the level. */
const MAX_DISTANCE_TILES = 256
/** Roles that enlarge the level when they are outside it. */
const DESTINATION_ROLES: readonly ImportRole[] = ['start', 'goal', 'coin', 'checkpoint', 'key', 'switch', 'ability']

interface BoundedObject {
  element: MapElement
  role: ImportRole
  /** Shrunk by `MARKER_TOLERANCE_PIXELS` on each side. A point or a line has a size of one pixel. */
  box: Region
}

function getTolerantBox({ x, y, width, height }: Region): Region {
  const shrinkInterval = (from: number, length: number) =>
    length > 2 * MARKER_TOLERANCE_PIXELS + 1
      ? [from + MARKER_TOLERANCE_PIXELS, length - 2 * MARKER_TOLERANCE_PIXELS]
      : [from + length / 2 - 0.5, 1]
  const [[left, innerWidth], [top, innerHeight]] = [shrinkInterval(x, width), shrinkInterval(y, height)]
  return { x: left, y: top, width: innerWidth, height: innerHeight }
}

/** A floor with a path takes the player wherever it goes. */
function getTravelledBox({ role, path, shapes }: MapElement, { box, motion }: MapObject): Region {
  if (!isFloorRole(role)) return box
  if (path) return getPathSweep(shapes ? getShapesBoundingBox(shapes) : box, path)
  return motion?.path === 'exact' ? motion.sweep : box
}

/** The smallest region on the map's grid of tiles that contains `region`. */
function alignToTiles(region: Region, { bounds, tileWidth, tileHeight }: GameMap): Region {
  const x = bounds.x + Math.floor((region.x - bounds.x) / tileWidth) * tileWidth
  const y = bounds.y + Math.floor((region.y - bounds.y) / tileHeight) * tileHeight
  const width = Math.ceil((region.x + region.width - x) / tileWidth) * tileWidth
  const height = Math.ceil((region.y + region.height - y) / tileHeight) * tileHeight
  return { x, y, width, height }
}

/**
 * The map's bounds, extended to the objects outside them that affect a verdict, and the objects with a role that remain
 * outside. The sides of a finite map are walls, so they move only for a start, goal, coin or checkpoint beyond them.
 */
export function extendBounds(
  map: GameMap,
  groups: readonly MapElementGroup[],
): { bounds: Region; omittedElements: MapElement[] } {
  const objects = groups
    .filter(({ role }) => !isNonTerrainRole(role))
    .flatMap(({ role, elements }) =>
      elements.flatMap((element): BoundedObject[] =>
        // A shape that Foothold exported may lie outside its level, whose size the file gives.
        element.object && element.object.properties.isShape !== true
          ? [{ element, role, box: getTolerantBox(getTravelledBox(element, element.object)) }]
          : [],
      ),
    )
  const tileSize = Math.min(map.tileWidth, map.tileHeight)
  const spareTiles = LIMITS.levelSide - Math.max(map.bounds.width, map.bounds.height) / tileSize
  const limit = expandRegion(
    map.bounds,
    tileSize * Math.min(MAX_DISTANCE_TILES, Math.max(0, Math.floor(spareTiles / 2) - 2)),
  )
  const candidates = objects.filter(({ role, box }) => !map.rooms && role !== 'note' && containsRegion(limit, box))
  let bounds = map.bounds
  const includeBox = (box: Region) => {
    if (!containsRegion(bounds, box)) bounds = uniteRegions(bounds, alignToTiles(box, map))
  }
  const isBeside = (box: Region) => box.x + box.width <= bounds.x || box.x >= bounds.x + bounds.width
  const isBelow = (box: Region) => box.y >= bounds.y + bounds.height

  // An exit just beside or below a finite map is where the player leaves the screen, so it is taken as at the edge.
  const isEdgeExit = ({ role, box }: BoundedObject) =>
    role === 'goal' &&
    !map.isUnbounded &&
    (isBeside(box) || isBelow(box)) &&
    intersectRegions(box, expandRegion(map.bounds, tileSize))
  const edgeExits = new Set(candidates.filter(isEdgeExit))
  for (const object of candidates) {
    const isOutside = !intersectRegions(object.box, map.bounds)
    if (DESTINATION_ROLES.includes(object.role) && isOutside && !edgeExits.has(object)) includeBox(object.box)
  }
  const isLeftExtensible = map.isUnbounded || bounds.x < map.bounds.x
  const isRightExtensible = map.isUnbounded || bounds.x + bounds.width > map.bounds.x + map.bounds.width
  const left = isLeftExtensible ? limit.x : bounds.x
  const right = isRightExtensible ? limit.x + limit.width : bounds.x + bounds.width
  const bottom = bounds.y + bounds.height
  for (const object of candidates) {
    const box = intersectRegions(object.box, { ...limit, x: left, width: right - left })
    if (!box || edgeExits.has(object) || isHazardRole(object.role)) continue
    // Of an object that extends downward out of the level, the part inside is enough.
    includeBox(box.y < bottom ? { ...box, height: Math.min(box.height, bottom - box.y) } : box)
  }
  // Beside or below the level, a hazard adds nothing to the wall or the fall that is there.
  for (const { role, box } of candidates) {
    const above = isHazardRole(role) && intersectRegions(box, { ...bounds, y: limit.y, height: bounds.y - limit.y })
    if (above) includeBox(above)
  }
  const isKillPlane = ({ role, box }: BoundedObject) => isHazardRole(role) && isBelow(box)
  const isOmitted = (object: BoundedObject) =>
    !intersectRegions(object.box, expandRegion(bounds, 1)) && !edgeExits.has(object) && !isKillPlane(object)
  return { bounds, omittedElements: objects.filter(isOmitted).map(({ element }) => element) }
}
