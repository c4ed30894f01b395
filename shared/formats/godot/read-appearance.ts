import type { Parallax } from '../../level/art'
import type { Point } from '../../level/level'
import { createParallax } from '../../level/parallax'
import { formatColour, multiplyColours, NO_TINT, type ColourFactors } from '../../level/tint'
import { isCanvasItem } from './node-types'
import { getNodeProperty, type SceneNode } from './read-nodes'
import { toNumber, toNumbers, toVector, type GodotProject } from './read-resources'

// How a node is drawn, apart from its transform: its tint and its parallax.

/** The size of Godot's viewport in a project that does not set one, in pixels. */
export const DEFAULT_VIEW_SIZE = { x: 1152, y: 648 }
/** The `layer` of a ParallaxBackground that does not set one. */
const DEFAULT_BACKGROUND_LAYER = -100

export interface ScrollingGroup {
  name: string
  parallax?: Parallax
  /** In world pixels: the distance between copies along each axis, or 0 for no copies. */
  period: Point
  /** In world pixels: what is added to the position of everything in the group. */
  offset: Point
  /** The `layer` of its ParallaxBackground, or 0. */
  canvasLayer: number
}

/** What a node inherits from its ancestors. */
export interface Appearance {
  modulate: ColourFactors
  repeatsTextures?: boolean
  /** Set for the player's body and its descendants. */
  isPlayer?: boolean
  /** The nearest ParallaxBackground. */
  background?: SceneNode
  /** Set for a Parallax2D, a ParallaxLayer, a ParallaxBackground and their descendants. */
  group?: ScrollingGroup
}

/** The values of `CanvasItem.texture_repeat` that inherit the parent's, and that disable repetition. */
const REPEAT_INHERITED = 0
const REPEAT_DISABLED = 1

export const getRootAppearance = ({ settings }: GodotProject): Appearance => ({
  modulate: NO_TINT,
  repeatsTextures: toNumber(settings.get('rendering/textures/canvas_textures/default_texture_repeat')?.value, 0) > 0,
})

const getVector = (node: SceneNode | undefined, name: string, fallback = 0) =>
  toVector(node && getNodeProperty(node, name), fallback)
const multiplyPoints = (a: Point, b: Point) => ({ x: a.x * b.x, y: a.y * b.y })

/** Half the size of the game's view in world pixels, with the zoom of `camera`. */
export function getHalfViewSize({ settings }: GodotProject, camera?: SceneNode): Point {
  const getSetting = (name: string, fallback: number) =>
    toNumber(settings.get(`display/window/${name}`)?.value, fallback)
  const zoom = getVector(camera, 'zoom', 1)
  const divisor = 2 * (getSetting('stretch/scale', 1) || 1)
  return {
    x: getSetting('size/viewport_width', DEFAULT_VIEW_SIZE.x) / divisor / (Math.abs(zoom.x) || 1),
    y: getSetting('size/viewport_height', DEFAULT_VIEW_SIZE.y) / divisor / (Math.abs(zoom.y) || 1),
  }
}

/** The project's clear colour as `#rrggbb`, or null if it does not set one. */
export function getClearColour({ settings }: GodotProject): string | null {
  const factors = toNumbers(settings.get('rendering/environment/defaults/default_clear_color')?.value)
  return factors.length >= 3 ? formatColour(factors) : null
}

/** Godot scrolls a group by the view's top-left corner, so it is not displaced at a view centre of `halfViewSize`. */
function readScrollingGroup(node: SceneNode, background: SceneNode | undefined, halfViewSize: Point) {
  const createGroup = (factors: Point, period: Point, offset: Point): ScrollingGroup => ({
    name: node.name,
    parallax: createParallax(factors, halfViewSize),
    period: multiplyPoints(period, getVector(node, 'scale', 1)),
    offset,
    canvasLayer: background ? toNumber(getNodeProperty(background, 'layer'), DEFAULT_BACKGROUND_LAYER) : 0,
  })
  const zero = { x: 0, y: 0 }
  if (node.type === 'Parallax2D')
    return createGroup(getVector(node, 'scroll_scale', 1), getVector(node, 'repeat_size'), zero)
  if (node.type === 'ParallaxBackground') return createGroup(zero, zero, zero)
  if (node.type !== 'ParallaxLayer' || !background) return undefined
  const motionScale = getVector(node, 'motion_scale', 1)
  const baseOffset = multiplyPoints(getVector(background, 'scroll_base_offset'), motionScale)
  const motionOffset = getVector(node, 'motion_offset')
  return createGroup(
    multiplyPoints(motionScale, getVector(background, 'scroll_base_scale', 1)),
    getVector(node, 'motion_mirroring'),
    { x: baseOffset.x + motionOffset.x, y: baseOffset.y + motionOffset.y },
  )
}

export function getAppearance(node: SceneNode, inherited: Appearance, halfViewSize: Point): Appearance {
  const background = node.type === 'ParallaxBackground' ? node : inherited.background
  const repeatMode = toNumber(getNodeProperty(node, 'texture_repeat'), REPEAT_INHERITED)
  return {
    repeatsTextures: repeatMode === REPEAT_INHERITED ? inherited.repeatsTextures : repeatMode !== REPEAT_DISABLED,
    modulate: isCanvasItem(node)
      ? multiplyColours(inherited.modulate, toNumbers(getNodeProperty(node, 'modulate')))
      : NO_TINT,
    isPlayer: inherited.isPlayer,
    background,
    group: readScrollingGroup(node, background, halfViewSize) ?? inherited.group,
  }
}

/** The colour that multiplies what `node` itself draws. `appearance` is that of `node`. */
export const getOwnColour = (node: SceneNode, appearance: Appearance): ColourFactors =>
  multiplyColours(appearance.modulate, toNumbers(getNodeProperty(node, 'self_modulate')))
