import { classifyLayerElements, getLayerHint, getDeclaredRole, type ElementClassification } from './classify-layer'
import type { GameMap, MapShape } from '../game-map'
import { findMaxBy, collectElements, sumElements, type MapElement } from '../elements'
import { isCellRole, ROLES, type ImportRole } from '../roles'
import { getEdges, getPolygonArea } from '../shapes'
import { findCoveredLayers } from './covered-layers'
import { ignoreDecorativeGoals } from './decorative-goals'
import { assignFallingPlatforms } from './falling-platforms'
import { assignGoalConditions } from './goal-conditions'
import { assignOnlyDoor } from './only-door'
import { linkScriptedTeleporters } from './teleporters'
import { refineItemRoles } from './items'
import { isEnemyName, isMaterialName, isPlayerName, normaliseName, type ElementCategory } from './keywords'
import { classifyMotions } from './motion'
import { refineSurfaceRole } from './surfaces'
import { markUnrecognised } from './unrecognised'

/** Separate collision data replaces the tile layers once its floor length is at least this fraction of theirs. */
const SEPARATE_COLLISION_RATIO = 0.3
/** A layer with at least this fraction of its cells filled is a background. */
const BACKGROUND_FILL_RATIO = 0.95

const IGNORE_REASONS: Partial<Record<ElementCategory, string>> = {
  scenery: 'decoration',
  actor: 'not part of the terrain',
}

const isSlanted = (shape: MapShape) => getEdges(shape).some(([a, b]) => a.x !== b.x && a.y !== b.y)
const getElements = (classifications: readonly ElementClassification[]) => classifications.map(({ element }) => element)
const isInTileLayer = ({ element }: ElementClassification) => element.layer.kind === 'tiles'
const isSolidCategory = ({ category }: ElementClassification) =>
  category === 'solid' || category === 'ground' || category === 'platform'
const isUnclassified = ({ category }: ElementClassification) => category === null || category === 'front'

function assignCategory(
  classifications: readonly ElementClassification[],
  category: ElementCategory,
  reason: string,
): void {
  for (const classification of classifications) Object.assign(classification, { category, reason })
}

/** In value grids, classifies values without a specific name as solid, unless another value is named as solid. */
function classifyValueGrids(layers: ElementClassification[][]): void {
  const grids = layers.filter(([first]) => first.element.layer.kind === 'values')
  const hasSolidValues = grids.some((classifications) => classifications.some(isSolidCategory))
  for (const classifications of grids) {
    const hasNamedSolid = classifications.some(
      (classification) => classification.isFromElement && isSolidCategory(classification),
    )
    const undecided = classifications.filter(
      (classification) =>
        !classification.isFromElement && (isUnclassified(classification) || classification.category === 'ground'),
    )
    if (hasNamedSolid) {
      for (const classification of undecided.filter(({ element }) => element.elementType.name))
        if (isMaterialName(classification.element.elementType.name))
          assignCategory([classification], 'solid', 'a material, beside solid values')
        else assignCategory([classification], 'passable', 'other values are named as solid')
    } else if (!hasSolidValues)
      assignCategory(undecided, 'solid', 'a value in the only kind of grid that could collide')
  }
}

/** Selects the tile layers that collide: none if the map has separate collision data, and otherwise at least one. */
function classifyTileLayers(layers: ElementClassification[][]): void {
  const allClassifications = layers.flat()
  const tileLayers = layers.filter(([first]) => isInTileLayer(first))
  const sumFloorLength = (classifications: readonly ElementClassification[]) =>
    sumElements(getElements(classifications), 'floorLength')
  const separateSolids = allClassifications.filter(
    (classification) => isSolidCategory(classification) && !isInTileLayer(classification),
  )
  const tileFloorLength = Math.max(0, ...tileLayers.map(sumFloorLength))
  const isDedicatedCollision = (classification: ElementClassification) =>
    isSolidCategory(classification) &&
    classification.element.layer.kind !== 'objects' &&
    (!isInTileLayer(classification) || getLayerHint(classification.element.layer)?.category === 'solid')
  const areObjectsSufficient =
    separateSolids.length > 0 && sumFloorLength(separateSolids) >= SEPARATE_COLLISION_RATIO * tileFloorLength
  const hasExplicitSolids = separateSolids.some(({ category }) => category === 'solid')
  const collision = allClassifications.filter(isDedicatedCollision)
  if (collision.length || (areObjectsSufficient && hasExplicitSolids)) {
    const platformLayers = tileLayers.filter(([{ element }]) => getLayerHint(element.layer)?.category === 'platform')
    const coveredLayers = findCoveredLayers(platformLayers.map(getElements), getElements(collision))
    const isCoveredPlatform = ({ element, category, isFromElement }: ElementClassification) =>
      category === 'platform' && !isFromElement && coveredLayers.has(element.layer)
    const art = allClassifications.filter(
      (classification) =>
        isInTileLayer(classification) && (classification.category === 'ground' || isCoveredPlatform(classification)),
    )
    // A few invisible walls supplement the ground layer instead of replacing it.
    const isAdditive =
      collision.every(isInTileLayer) &&
      sumFloorLength([...collision, ...separateSolids]) < SEPARATE_COLLISION_RATIO * sumFloorLength(art)
    return assignCategory(isAdditive ? [] : art, 'passable', 'collision is drawn separately')
  }
  const hasSolidGroundLayer = tileLayers.some(
    (classifications) =>
      classifications.some(isSolidCategory) && getLayerHint(classifications[0].element.layer)?.category === 'ground',
  )
  for (const classifications of tileLayers) {
    const [{ element }] = classifications
    if (hasSolidGroundLayer && getLayerHint(element.layer)?.category === 'front')
      assignCategory(classifications.filter(isSolidCategory), 'passable', 'in front of the ground layer')
  }
  const hasPassableLayer = tileLayers.some(([{ element }]) => getLayerHint(element.layer)?.category === 'passable')
  if (hasPassableLayer)
    assignCategory(tileLayers.flat().filter(isUnclassified), 'solid', 'other layers are marked as not colliding')
  const hasSolidFloors = (classifications: ElementClassification[]) => {
    const solids = classifications.filter(isSolidCategory)
    return solids.length > 0 && sumFloorLength(solids) >= SEPARATE_COLLISION_RATIO * sumFloorLength(classifications)
  }
  const hasEngineFloors = allClassifications.some(
    ({ element, category }) => element.layer.kind === 'physics' && category === 'oneWay',
  )
  if (areObjectsSufficient || hasEngineFloors || tileLayers.some(hasSolidFloors)) return

  const unclassifiedLayers = tileLayers
    .map((classifications) => classifications.filter(isUnclassified))
    .filter((classifications) => classifications.length)
  const scenery = tileLayers.filter(([{ category }]) => category === 'scenery')
  const best = findMaxBy(unclassifiedLayers.length ? unclassifiedLayers : scenery, scoreGroundLayer)
  if (best) return assignCategory(excludeSkyTile(best), 'solid', 'the layer that looks most like ground')
  const unnamedShapes = allClassifications.filter(
    (classification) =>
      isUnclassified(classification) &&
      classification.element.object?.box.width &&
      !classification.element.elementType.name &&
      !classification.element.elementType.types.length,
  )
  if (!allClassifications.some(isSolidCategory))
    assignCategory(unnamedShapes, 'solid', 'the only shapes that could collide')
}

function getFillRatio(classifications: readonly ElementClassification[]): number {
  const { layer } = classifications[0].element
  const cellCount = layer.kind === 'objects' ? 0 : layer.grids.reduce((sum, grid) => sum + grid.values.length, 0)
  return sumElements(getElements(classifications)) / cellCount
}

/** Scores floor length × √(tile count) × empty fraction, which is low for both backgrounds and sparse decoration. */
function scoreGroundLayer(classifications: readonly ElementClassification[]): number {
  const elements = getElements(classifications)
  return sumElements(elements, 'floorLength') * Math.sqrt(sumElements(elements)) * (1 - getFillRatio(classifications))
}

/** In a fully filled layer, excludes the most frequent tile, which is taken as the sky. */
function excludeSkyTile(classifications: ElementClassification[]): ElementClassification[] {
  if (getFillRatio(classifications) < BACKGROUND_FILL_RATIO) return classifications
  const sky = findMaxBy(classifications, ({ element }) => element.count)!
  sky.element.hint = { text: 'sky', isName: false }
  sky.reason = 'the commonest tile of a full layer'
  return classifications.filter((classification) => classification !== sky)
}

/** Classifies a solid shape that covers the whole map, such as the camera bounds, as passable. */
function classifyMapFrames(classifications: readonly ElementClassification[], { bounds }: GameMap): void {
  const coversMap = (shape: MapShape) =>
    shape.closed && getPolygonArea(shape.points) >= BACKGROUND_FILL_RATIO * bounds.width * bounds.height
  const isFrame = ({ element: { object } }: ElementClassification) =>
    object && !object.knownRole && !getDeclaredRole(object.properties) && object.shapes.some(coversMap)
  const frames = classifications.filter((classification) => isSolidCategory(classification) && isFrame(classification))
  assignCategory(frames, 'passable', 'it frames the whole map')
  for (const { element } of frames) element.hint ??= { text: 'frame', isName: false }
}

/** Selects the enemies among the actors, which also include cameras, sounds and patrol routes. */
function assignEnemies(classifications: readonly ElementClassification[]): void {
  for (const classification of classifications) {
    const { element, category, isFromElement } = classification
    const name = isFromElement ? element.hint?.text : getLayerHint(element.layer)?.text
    const isTrack = element.object?.shapes[0]?.closed === false
    if (category === 'actor' && isEnemyName(name ?? '') && !isTrack) classification.category = 'enemy'
  }
}

/** The candidate with the highest rank is the start. A qualified name is one such as "Goblin spawn". */
const START_RANKS = {
  unrelatedName: -1,
  unnamed: 0,
  qualifiedName: 1,
  playerLayer: 2,
  genericName: 3,
  playerName: 4,
  script: 5,
}

function rankStartCandidate({ element, isFromElement }: ElementClassification): number {
  const { elementType, layer, hint } = element
  if (elementType.knownRole) return START_RANKS.script
  const hintName = normaliseName(isFromElement ? (hint?.text ?? 'player') : '')
  const isGenericName = /^((spawn|start|point|pos|position|level)\b ?)+$/.test(hintName)
  if (isFromElement && isPlayerName(hintName)) return START_RANKS.playerName
  if (isFromElement) return isGenericName ? START_RANKS.genericName : START_RANKS.qualifiedName
  if (isPlayerName(layer.name)) return START_RANKS.playerLayer
  return elementType.name ? START_RANKS.unrelatedName : START_RANKS.unnamed
}

function resolveRole({ element, category, isFromElement }: ElementClassification, hasSolids: boolean): ImportRole {
  const box = element.object?.box
  // A point has no area. It is a spawn position for something that the game creates.
  if (
    box &&
    !element.path &&
    !box.width &&
    !box.height &&
    (category === 'platform' || (isFromElement && isCellRole(category as ImportRole)))
  )
    return 'hatched'
  if (category === 'ground') return 'solid'
  if (category === 'platform')
    return hasSolids && (isFromElement || element.layer.kind === 'objects') ? 'oneWay' : 'solid'
  if (category === 'slope') return element.elementType.shapes.some(isSlanted) ? 'solid' : 'hatched'
  return ROLES.find((role) => role === category) ?? 'ignored'
}

/** Assigns a role to every element of `map`, from its names, properties and shapes. */
export function guessRoles(map: GameMap): MapElement[] {
  const layers = collectElements(map)
    .map((elements, index) => classifyLayerElements(map.layers[index], elements))
    .filter((classifications) => classifications.length)
  classifyMapFrames(layers.flat(), map)
  classifyValueGrids(layers)
  classifyTileLayers(layers)
  const allClassifications = layers.flat()
  const starts = allClassifications.filter(({ category }) => category === 'start')
  const start = findMaxBy(starts, rankStartCandidate)
  for (const other of starts.filter((classification) => classification !== start)) {
    assignCategory([other], 'ignored', 'something else is the start')
    if (other.isFromElement || !(other.element.elementType.name || other.element.elementType.types.length))
      other.element.hint = { text: `other ${other.element.hint?.text ?? 'starts'}`, isName: other.isFromElement }
  }
  assignEnemies(allClassifications)
  classifyMotions(allClassifications, map)
  const hasSolids = allClassifications.some(({ category }) => category === 'solid' || category === 'ground')
  const elements = allClassifications
    .map((classification) =>
      Object.assign(classification.element, {
        role: resolveRole(classification, hasSolids),
        isDecoration: classification.category === 'scenery',
        isUnclassified: isUnclassified(classification),
        reason: (classification.category && IGNORE_REASONS[classification.category]) ?? classification.reason,
      }),
    )
    .map((element) => refineSurfaceRole(element, map))
  for (const element of elements)
    if (element.object?.launchSpeed)
      element.springSpeed = element.object.launchSpeed / Math.min(map.tileWidth, map.tileHeight)
  refineItemRoles(elements, map)
  assignFallingPlatforms(elements)
  linkScriptedTeleporters(elements)
  ignoreDecorativeGoals(elements)
  assignOnlyDoor(elements, map)
  assignGoalConditions(elements)
  markUnrecognised(elements)
  return elements
}
