import Flatbush from 'flatbush'
import { expandRegion, isSamePoint, translateShape } from '../../../level/geometry'
import { containsPoint, type Point, type Region } from '../../../level/level'
import type { MapElement } from '../elements'
import type { MapObject, MapProperties } from '../game-map'
import { createWaypoints, getTrackLength } from '../paths'
import { findFlag, findPositiveNumber, findProperty } from '../properties'
import { createRectangle } from '../shapes'
import { normaliseName } from './keywords'

// The paths that Tiled and LDtk maps give their objects.

export const TRACK_NAME_PATTERN = /\b(path|route|track|rail|patrol|waypoint)s?\b/
const STOP_NAME_PATTERN = /\b(path|route|waypoint|point|target|to|dest|destination|end)s?\b/
const SPEED_PATTERN = /^((move|moving|movement|max|patrol|platform) )?(speed|velocity)$/
const DURATION_PATTERN = /^((move|travel) )?(duration|time|seconds)$/
const WAIT_PATTERN = /^(wait|pause)( (time|seconds|duration))?$/
const LOOP_PATTERN = /^(is )?(loop|looped|closed|cyclic)$/
/** In tiles per second. */
const ASSUMED_SPEED = 2
/** A speed up to this would take seconds for each tile in pixels per second, so it is taken to be in tiles. */
const MAX_SPEED_IN_TILES = 8
/** A longer time is in milliseconds. */
const MAX_SECONDS = 100
/** Of a platform of which the map gives only the track, in tiles. */
const ASSUMED_PLATFORM = { width: 2, height: 0.25 }
/** In tiles. A shorter rectangle with a speed is more likely the body than its track. */
const MIN_TRACK_LENGTHS = { horizontal: 5, vertical: 2 }

export interface Track {
  /** Positions of the centre of the body. The last equals the first if the track is closed. */
  points: Point[]
  /** The object that draws the track, if it is not the body. */
  source?: MapObject
  /** Set if the object is only the track. */
  body?: Region
}

export const getCentre = ({ x, y, width, height }: Region): Point => ({ x: x + width / 2, y: y + height / 2 })

/** The vertices of a polyline, polygon or ellipse. Undefined for a rectangle, a point or a tile. */
export function getTrackPoints({ shapes: [shape], isDrawn }: MapObject): Point[] | undefined {
  if (isDrawn || !shape || shape.isRectangle || shape.points.length < 2) return undefined
  return shape.closed ? [...shape.points, shape.points[0]] : shape.points
}

export class TrackFinder {
  private readonly startIndex: Flatbush | undefined

  /** `looseTracks` may belong to a body that lies at their first vertex, without a reference. */
  constructor(
    private readonly objectsByName: ReadonlyMap<string, MapObject>,
    private readonly looseTracks: readonly MapObject[],
    private readonly tileSize: number,
  ) {
    if (!looseTracks.length) return
    this.startIndex = new Flatbush(looseTracks.length)
    for (const { shapes } of looseTracks) this.startIndex.add(shapes[0].points[0].x, shapes[0].points[0].y)
    this.startIndex.finish()
  }

  /** A body at the track's first vertex keeps its position. Any other is centred on the track. */
  private followTrack({ box }: MapObject, source: MapObject): Track {
    const points = getTrackPoints(source)!
    const [first, centre] = [points[0], getCentre(box)]
    if (!containsPoint(expandRegion(box, this.tileSize / 2), first.x, first.y)) return { points, source }
    return { points: points.map((point) => translateShape(point, centre.x - first.x, centre.y - first.y)), source }
  }

  /** The track that the fields of `object` give or refer to. */
  findLinkedTrack(object: MapObject): Track | undefined {
    const { box, properties, waypoints = [], references = [] } = object
    if (waypoints.length) return { points: [getCentre(box), ...waypoints] }
    const namedTrack = this.objectsByName.get(String(findProperty(properties, TRACK_NAME_PATTERN)))
    const source = [...references.map(({ target }) => target), namedTrack].find(
      (target) => target && target !== object && getTrackPoints(target),
    )
    return source && this.followTrack(object, source)
  }

  /** The track of an object that is known to move, from what lies at its position or from its own outline. */
  findImpliedTrack(object: MapObject, { isHazard }: { isHazard: boolean }): Track | undefined {
    const { box, references = [], shapes } = object
    const stops = references.filter(({ name }) => STOP_NAME_PATTERN.test(normaliseName(name)))
    if (stops.length) return { points: [box, ...stops.map(({ target }) => target.box)].map(getCentre) }
    const { x, y, width, height } = expandRegion(box, this.tileSize / 2)
    const nearbyTracks = this.startIndex?.search(x, y, x + width, y + height).map((index) => this.looseTracks[index])
    const sources = nearbyTracks?.filter((track) => track !== object) ?? []
    if (sources.length) return sources.length === 1 ? this.followTrack(object, sources[0]) : undefined
    if (object.isDrawn || !findPositiveNumber(object.properties, SPEED_PATTERN)) return undefined
    const size = isHazard ? { width: 1, height: 1 } : ASSUMED_PLATFORM
    const bodySize = { width: size.width * this.tileSize, height: size.height * this.tileSize }
    const points = shapes[0]?.closed ? this.getAxisPoints(object, bodySize.width) : getTrackPoints(object)
    return (
      points && {
        points,
        body: { ...translateShape(points[0], -bodySize.width / 2, -bodySize.height / 2), ...bodySize },
      }
    )
  }

  /** The long axis of a rectangle that is a track. A body of `bodyWidth` stays between its sides. */
  private getAxisPoints({ box, shapes }: MapObject, bodyWidth: number): Point[] | undefined {
    const { x, y, width, height } = box
    const centre = getCentre(box)
    if (!shapes[0].isRectangle) return undefined
    if (width >= MIN_TRACK_LENGTHS.horizontal * this.tileSize && width >= 2 * height)
      return [x + bodyWidth / 2, x + width - bodyWidth / 2].map((end) => ({ x: end, y: centre.y }))
    if (height >= MIN_TRACK_LENGTHS.vertical * this.tileSize && height >= 2 * width)
      return [y, y + height].map((end) => ({ x: centre.x, y: end }))
    return undefined
  }
}

const convertToSeconds = (time: number) => (time > MAX_SECONDS ? time / 1000 : time)

/** `assumedTiles` is set, in tiles per second, unless `properties` give the speed unambiguously. */
function readSpeed(properties: MapProperties, trackLength: number, tileSize: number) {
  const [speed, duration] = [SPEED_PATTERN, DURATION_PATTERN].map((pattern) => findPositiveNumber(properties, pattern))
  if (speed && speed > MAX_SPEED_IN_TILES) return { pixelsPerSecond: speed }
  if (duration) return { pixelsPerSecond: trackLength / convertToSeconds(duration) }
  const assumedTiles = speed ?? ASSUMED_SPEED
  return { pixelsPerSecond: assumedTiles * tileSize, assumedTiles, isMissing: !speed }
}

/** The fields that make `object` move along `track`. Undefined if it has no length, or lacks a required speed. */
export function createTrackFields(
  object: MapObject,
  { points, source, body }: Track,
  { tileSize, requiresSpeed }: { tileSize: number; requiresSpeed: boolean },
): Pick<MapElement, 'path' | 'shapes' | 'assumptions'> | undefined {
  const properties = { ...source?.properties, ...object.properties }
  const centre = getCentre(body ?? object.box)
  const offsets = (findFlag(properties, LOOP_PATTERN) && points.length > 2 ? [...points, points[0]] : points)
    .map((point) => translateShape(point, -centre.x, -centre.y))
    .filter((offset, index, all) => index === 0 || !isSamePoint(offset, all[index - 1]))
  const { pixelsPerSecond, assumedTiles, isMissing } = readSpeed(properties, getTrackLength(offsets), tileSize)
  if (offsets.length < 2 || (isMissing && requiresSpeed)) return undefined
  const waitSeconds = convertToSeconds(findPositiveNumber(properties, WAIT_PATTERN) ?? 0)
  const assumptions = [
    ...(body ? [`a body of ${body.width / tileSize} × ${body.height / tileSize} tiles on that track`] : []),
    ...(assumedTiles ? [`moving at ${assumedTiles} tiles a second`] : []),
  ]
  const path = { waypoints: createWaypoints(offsets, { pixelsPerSecond, waitSeconds }) }
  return { path, shapes: body && [createRectangle(body)], assumptions }
}
