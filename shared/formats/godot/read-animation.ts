import { getNodeProperty, type SceneNode } from './read-nodes'
import { toNumber, toNumbers, toText, type GodotResource } from './read-resources'
import type { GodotValue } from './resource-text'
import { getPathText } from './scene-index'

export const LOOP_MODES = { none: 0, repeat: 1, pingPong: 2 }
export const INTERPOLATIONS = { nearest: 0, linear: 1, cubic: 2, linearAngle: 3, cubicAngle: 4 }
const UPDATE_DISCRETE = 1
/** A bezier track stores a value and two handles for each key. */
const BEZIER_STRIDE = 5

export interface AnimationKey {
  time: number
  /** One number, or the components of a vector. */
  value: number[]
  /** The easing exponent towards the next key. */
  transition: number
  /** Of a bezier track: the time and value of the in handle, then of the out handle. */
  handles?: number[]
}

export interface Animation {
  seconds: number
  loopMode: number
  /** The AnimationPlayer's factor on time. */
  speedScale: number
  isAutoplay: boolean
}

export interface AnimationTrack {
  animation: Animation
  nodePath: string
  property: string
  keys: AnimationKey[]
  interpolation: number
  /** Whether a repeating animation interpolates from its last key to its first. */
  wraps: boolean
}

function readKeys(fields: Map<string, GodotValue>): AnimationKey[] {
  const [times, transitions, points] = ['times', 'transitions', 'points'].map((name) => toNumbers(fields.get(name)))
  const values = fields.get('values')
  const getTime = (index: number) => times[index] ?? index
  if (Array.isArray(values))
    return values.map((value, index) => ({
      time: getTime(index),
      value: typeof value === 'number' ? [toNumber(value, 0)] : toNumbers(value),
      transition: transitions[index] ?? 1,
    }))
  return Array.from({ length: Math.floor(points.length / BEZIER_STRIDE) }, (_, index) => {
    const [value, ...handles] = points.slice(index * BEZIER_STRIDE, (index + 1) * BEZIER_STRIDE)
    return { time: getTime(index), value: [value], transition: 1, handles }
  })
}

function readTracks({ properties }: GodotResource, speedScale: number, isAutoplay: boolean): AnimationTrack[] {
  const animation = {
    seconds: toNumber(properties.get('length'), 1),
    loopMode: toNumber(properties.get('loop_mode'), LOOP_MODES.none),
    speedScale,
    isAutoplay,
  }
  return [...properties].flatMap(([key, path]) => {
    const prefix = /^(tracks\/\d+)\/path$/.exec(key)?.[1]
    const fields = properties.get(`${prefix}/keys`)
    if (!prefix || properties.get(`${prefix}/enabled`) === false || !(fields instanceof Map)) return []
    const [nodePath, ...subnames] = getPathText(path).split(':')
    const interpolation =
      fields.get('update') === UPDATE_DISCRETE
        ? INTERPOLATIONS.nearest
        : toNumber(properties.get(`${prefix}/interp`), INTERPOLATIONS.linear)
    const wraps = properties.get(`${prefix}/loop_wrap`) !== false
    return [{ animation, nodePath, property: subnames.join(':'), keys: readKeys(fields), interpolation, wraps }]
  })
}

/** The libraries of an AnimationPlayer by name, from the properties of Godot 4.6 or the dictionary of earlier versions. */
function listLibraries(player: SceneNode) {
  return [...player.properties].flatMap(([key, { value, file }]) => {
    if (key.startsWith('libraries/')) return [{ name: key.slice('libraries/'.length), reference: value, file }]
    return key === 'libraries' && value instanceof Map
      ? [...value].map(([name, reference]) => ({ name, reference, file }))
      : []
  })
}

/**
 * The tracks of all an AnimationPlayer's animations, since a script may play any. RESET only restores the scene.
 * `isComplete` is false if a library or an animation cannot be read.
 */
export async function readPlayerTracks(player: SceneNode): Promise<{ tracks: AnimationTrack[]; isComplete: boolean }> {
  const autoplay = getNodeProperty(player, 'active') === false ? '' : toText(getNodeProperty(player, 'autoplay'))
  const speedScale = toNumber(getNodeProperty(player, 'speed_scale'), 1)
  const tracks: AnimationTrack[][] = []
  let isComplete = true
  for (const { name: libraryName, reference, file } of listLibraries(player)) {
    const library = await file.loadResource(reference)
    const animations = library?.properties.get('_data')
    isComplete &&= library !== null
    if (!library || !(animations instanceof Map)) continue
    for (const [name, animationReference] of animations) {
      if (name === 'RESET') continue
      const animation = await library.file.loadResource(animationReference)
      isComplete &&= animation !== null
      const isAutoplay = autoplay === (libraryName ? `${libraryName}/${name}` : name)
      if (animation) tracks.push(readTracks(animation, speedScale, isAutoplay))
    }
  }
  return { tracks: tracks.flat(), isComplete }
}
