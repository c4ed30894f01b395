import type { GameMap, MapObject } from '../game-map'
import { isExportedShape } from '../properties'
import { isCellRole, isFloorRole, type ImportRole } from '../roles'
import { getDeclaredRole, getLayerHint, type ElementClassification } from './classify-layer'
import {
  findMotionProperty,
  getTransportByName,
  isMotionName,
  isMoverName,
  isTerrainName,
  normaliseName,
} from './keywords'
import { createTrackFields, getTrackPoints, TRACK_NAME_PATTERN, TrackFinder, type Track } from './tracks'

const FLOOR_CATEGORIES = ['ground', 'platform']

const isFloor = ({ category }: ElementClassification) =>
  FLOOR_CATEGORIES.includes(category ?? '') || isFloorRole(category as ImportRole)
const isHazard = ({ category }: ElementClassification) => category === 'hazard' || category === 'hurt'

/** The names that the map's author gave to the element, or to the layer that decides its role. */
function listNames({ element: { elementType, layer, object, hint }, isFromElement }: ElementClassification): string[] {
  const hintTexts = hint && !elementType.knownRole ? [hint.text] : []
  const layerNames = object && isFromElement ? [] : [layer.name, getLayerHint(layer)?.text ?? '']
  return [elementType.name, ...elementType.types, ...hintTexts, ...layerNames]
}

/** Whether the only thing that hatches the element is a name such as "Moving platform" or "Lift". */
function isNamedMover(classification: ElementClassification): boolean {
  const { category, element } = classification
  const { knownRole, properties } = element.elementType
  const isDetermined = knownRole || getDeclaredRole(properties)
  return category === 'hatched' && !isDetermined && listNames(classification).some(isMoverName)
}

/** What in the element's names or properties implies that it moves, if anything does. */
function findMotionHint(classification: ElementClassification): string | undefined {
  const { category, element } = classification
  const { object, elementType, layer } = element
  // The "speed" property of a spring, of water or of a tile is not its own motion.
  const isArea = isCellRole(category as ImportRole) && !isFloor(classification) && !isHazard(classification)
  const property = object && !isArea && findMotionProperty(object.properties)
  if (property) return `property ${property}`
  const names = [elementType.name, ...elementType.types, layer.name]
  return isHazard(classification) && names.some(isMotionName) ? 'its name' : undefined
}

/** Whether the object may be the track of a body that does not refer to it. */
function isLooseTrack(classification: ElementClassification): boolean {
  const { object, layer } = classification.element
  if (!object || object.knownRole || !getTrackPoints(object)) return false
  const isNamed = [object.name, ...object.types, layer.name].some((name) =>
    TRACK_NAME_PATTERN.test(normaliseName(name)),
  )
  return isNamed || (!object.shapes[0].closed && (!classification.category || isNamedMover(classification)))
}

class MotionClassifier {
  /** The objects that draw the track of another. */
  readonly usedTracks = new Set<MapObject>()
  private readonly tracks: TrackFinder
  private readonly tileSize: number

  constructor(classifications: readonly ElementClassification[], { tileWidth, tileHeight }: GameMap) {
    const objects = classifications.flatMap(({ element }) => element.object ?? [])
    const looseTracks = classifications.filter(isLooseTrack).map(({ element }) => element.object!)
    this.tileSize = Math.min(tileWidth, tileHeight)
    this.tracks = new TrackFinder(new Map(objects.map((object) => [object.name, object])), looseTracks, this.tileSize)
  }

  private findTrack(classification: ElementClassification, isMoving: boolean): Track | undefined {
    const { object } = classification.element
    const isEnemy = classification.category === 'enemy'
    if (!object || object.motion || !(isFloor(classification) || isHazard(classification) || isEnemy)) return undefined
    const track = this.tracks.findLinkedTrack(object)
    if (track || !(isMoving || isEnemy)) return track
    const impliedTrack = this.tracks.findImpliedTrack(object, { isHazard: !isFloor(classification) })
    return isEnemy && impliedTrack?.body ? undefined : impliedTrack
  }

  classifyElement(classification: ElementClassification): void {
    const { element } = classification
    const { elementType, object } = element
    const { motion, isStill, knownRole } = elementType
    const names = listNames(classification)
    // What is named as a mover, has no body and is still can only be a sensor.
    const isMover = !isStill && isNamedMover(classification)
    const hasSize = !object || object.box.width > 0 || object.box.height > 0
    if (isMover && hasSize) classification.category = names.some(isTerrainName) ? 'ground' : 'platform'
    const isNamedBody = isMover || (!!knownRole && isFloor(classification) && names.some(isMoverName))
    const hint = isStill ? undefined : findMotionHint(classification)
    const isImplied = !isStill && (isNamedBody || hint !== undefined)
    const track = this.findTrack(classification, isImplied)
    const requiresSpeed = classification.category === 'enemy'
    if (track?.source) this.usedTracks.add(track.source)
    if (track) Object.assign(element, createTrackFields(object!, track, { tileSize: this.tileSize, requiresSpeed }))

    const isTerrain = isFloor(classification) || isCellRole(classification.category as ImportRole)
    const isToggledFloor = motion?.path === 'none' && isTerrain && !isHazard(classification)
    element.isMoving = motion ? motion.path !== 'exact' && !isToggledFloor : isImplied && !element.path
    element.isPathUnknown = element.isMoving && (motion?.path ?? 'unknown') === 'unknown'
    const transports = [knownRole?.transport, ...names.map(getTransportByName)]
    element.mayTransport =
      !object?.waypoints?.length && (transports.some(Boolean) || (!!motion && motion.path !== 'none'))
    if (!isTerrain) {
      element.isPathUnknown &&= transports.includes('moving') || !!motion
      return
    }
    if (isToggledFloor) Object.assign(classification, { category: 'hatched', reason: motion.reason })
    else if (element.isMoving)
      classification.reason = motion?.cause ?? describeMissingPath(motion?.path, motion?.reason)
    else if (motion || element.path) classification.reason += ', with a path'
    // The hint gives it a rule key apart from the still elements of its kind.
    if (!isMover && !knownRole && (hint || motion || track)) element.hint = { text: 'moving', isName: false }
  }
}

function describeMissingPath(path: string | undefined, reason = ''): string {
  if (path === 'none') return reason
  return path === 'known'
    ? 'it moves, with a timing or a turn that is not modelled'
    : 'it moves on a path that the map does not give'
}

/** Finds the path of each element that moves, or records that the map lacks it, and what may carry the player. */
export function classifyMotions(classifications: readonly ElementClassification[], map: GameMap): void {
  const classifier = new MotionClassifier(classifications, map)
  for (const classification of classifications)
    if (!isExportedShape(classification.element.elementType)) classifier.classifyElement(classification)
  for (const classification of classifications) {
    const { element } = classification
    if (!element.object || !classifier.usedTracks.has(element.object)) continue
    Object.assign(classification, { category: 'ignored', reason: 'the path of another object' })
    element.hint = { text: 'path', isName: false }
  }
}
