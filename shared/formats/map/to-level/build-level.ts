import { basename } from 'pathe'
import { splitFileName } from '../../../file-kinds'
import type { ArtLayer, Sprite } from '../../../level/art'
import {
  createLevel,
  DEFAULT_EDGES,
  EDGE_KINDS,
  SIDES,
  type Edges,
  type Level,
  type Point,
  type Region,
} from '../../../level/level'
import { capitaliseFirstLetter } from '../../../text-format'
import { mapParallaxOrigin } from '../../../level/parallax'
import type { GameMap, MapArtLayer, MapProperties } from '../game-map'
import type { CellLattice } from '../lattice'
import { extendBounds } from './bounds'
import { annotateItemFootprints } from './item-footprints'
import { getMarkerBounds } from './marker-anchors'
import { placeMarkers } from './markers'
import { paintGroups } from './paint-groups'
import { groupElements, type MapElementGroup } from '../element-groups'
import type { MapElement } from '../elements'
import { isFloorRole } from '../roles'
import { fillBetweenRooms } from './rooms'
import type { MapRules, PlacedMarker } from '../rules'
import { readMapSettings } from '../map-settings'
import { isWonByAllCoins } from '../guess/goal-conditions'
import { SpriteOwnerCollector } from './sprite-owners'
import { omitAllCoins, requireAllCoins } from './win-condition'

/** A parsed and classified map. `buildLevel` can apply other rules to it without file access. */
export interface GuessedMap {
  path: string
  map: GameMap
  elements: MapElement[]
  /** Referenced files that could not be read. */
  missingPaths: string[]
}

export interface BuiltMap {
  level: Level
  groups: MapElementGroup[]
  lattice: CellLattice
  /** The part of the map that the level covers, in map pixels. */
  bounds: Region
  /** Objects with a role that are outside `bounds`. */
  omittedElements: MapElement[]
  /** The map or its rules have a goal, and none lies within its bounds. */
  isGoalOutside: boolean
}

/** Of a level on a finer grid that Foothold exported. */
const CELLS_PER_TILE = [2, 4]

const toText = (value: unknown) => (typeof value === 'string' ? value : '')

/** Returns the in-game tile size that the map declares, or null. Foothold's exports write `cellSize: 0` for unknown. */
export function getDeclaredTileSize({
  properties: { cellSize },
  hasPixelSize,
  tileWidth,
  tileHeight,
}: GameMap): number | null {
  if (typeof cellSize === 'number' && cellSize >= 0 && cellSize < Infinity) return cellSize || null
  return hasPixelSize ? Math.min(tileWidth, tileHeight) : null
}

function readEdges(properties: MapProperties): Edges {
  const edges = { ...DEFAULT_EDGES }
  for (const side of SIDES) {
    const declaredKind = properties[`edge${capitaliseFirstLetter(side)}`]
    edges[side] = EDGE_KINDS.find((kind) => kind === declaredKind) ?? edges[side]
  }
  return edges
}

/** The names of the layers that have a part in play. */
function listPlayedLayers(groups: MapElementGroup[]): Set<string | undefined> {
  const playedGroups = groups.filter(({ role }) => role !== 'ignored' && role !== 'note')
  return new Set(playedGroups.flatMap(({ elements }) => elements.map(({ layer }) => layer.name)))
}

/** Whether the art may show the terrain. The sprites of the player, items and enemies do not. */
function hasTerrainArt({ art, artLacksTerrain }: GameMap, groups: MapElementGroup[]): boolean {
  const actorElements = groups.flatMap(({ role, elements }) =>
    isFloorRole(role) || role === 'ignored' ? [] : elements,
  )
  const actorSprites = new Set(actorElements.flatMap(({ object }) => object?.sprites ?? []))
  const mayShowTerrain = (layer: MapArtLayer) =>
    layer.kind === 'tiles' || layer.sprites.some((sprite) => !actorSprites.has(sprite))
  return !artLacksTerrain && art.layers.some((layer) => layer.visible && !layer.parallax && mayShowTerrain(layer))
}

/** Moves a layer to the level's origin `x`, `y`. The art of one of `playedLayers` loses its parallax. */
function placeLayer(
  mapLayer: MapArtLayer,
  { x, y }: Point,
  playedLayers: Set<string | undefined>,
  { ownersBySprite }: SpriteOwnerCollector,
): ArtLayer {
  const { mapLayerName, ...artLayer } = mapLayer
  if (playedLayers.has(mapLayerName)) delete artLayer.parallax
  const layer = mapParallaxOrigin(artLayer, (origin) => ({ x: origin.x - x, y: origin.y - y }))
  if (layer.kind === 'tiles') return { ...layer, offsetX: layer.offsetX - x, offsetY: layer.offsetY - y }
  const placeSprite = (sprite: Sprite): Sprite => {
    const attachedTo = ownersBySprite.get(sprite)
    return { ...sprite, x: sprite.x - x, y: sprite.y - y, ...(attachedTo && { attachedTo }) }
  }
  return { ...layer, sprites: layer.sprites.map(placeSprite) }
}

export function buildLevel({ path, map, elements, missingPaths }: GuessedMap, rules: MapRules): BuiltMap {
  const groups = groupElements(elements, rules)
  const { bounds, omittedElements } = extendBounds(map, groups)
  const { tileWidth, tileHeight, properties, art, levelSelection } = map
  const lattice = { x: bounds.x, y: bounds.y, cellSize: Math.min(tileWidth, tileHeight) }
  const rowCount = Math.ceil(bounds.height / lattice.cellSize)
  const cellsPerTile = CELLS_PER_TILE.find((count) => count === properties.cellsPerTile) ?? 1
  const tileSize = rules.tileSize === undefined ? getDeclaredTileSize(map) : rules.tileSize
  const level = createLevel(Math.ceil(bounds.width / lattice.cellSize), rowCount, {
    name: toText(properties.name) || map.name || splitFileName(basename(path)).stem,
    cellsPerTile,
    cellSize: tileSize,
    profile: rules.profile ?? (toText(properties.profile) || null),
    edges: { ...readEdges(properties), ...rules.edges },
    isImported: true,
    settings: readMapSettings(properties),
  })
  if (hasTerrainArt(map, groups) && !missingPaths.length)
    level.views.collision = { visible: false, locked: false, opacity: 0.5 }
  const spriteOwners = new SpriteOwnerCollector(lattice)
  const regions = paintGroups(level, elements, groups, lattice, rules, spriteOwners)
  annotateItemFootprints(regions, groups, lattice)
  if (map.rooms) fillBetweenRooms(level, map.rooms, lattice)
  const { start, goal } = rules.places?.[levelSelection?.level ?? ''] ?? {}
  const getTileBounds = (position?: PlacedMarker) => position && getMarkerBounds(position, map, { level, lattice })
  placeMarkers(level, groups, lattice, { start: getTileBounds(start), goal: getTileBounds(goal) }, spriteOwners)
  const playedLayers = listPlayedLayers(groups)
  const layers = art.layers.map((layer) => placeLayer(layer, lattice, playedLayers, spriteOwners))
  level.art = { ...art, pixelsPerCell: lattice.cellSize, layers }
  const hasGoal = level.entities.some(({ kind }) => kind === 'goal')
  const needsAllCoins = rules.win ? rules.win === 'allCoins' : !hasGoal && isWonByAllCoins(map, elements)
  if (needsAllCoins) level.entities = requireAllCoins(level.entities)
  else if (rules.win === 'goal') level.entities = level.entities.map(omitAllCoins)
  level.unmodelled = regions.listRegions()
  const declaresGoal = goal !== undefined || groups.some(({ role }) => role === 'goal')
  const isGoalOutside = declaresGoal && !level.entities.some(({ kind }) => kind === 'goal')
  return { level, groups, lattice, bounds, omittedElements, isGoalOutside }
}
