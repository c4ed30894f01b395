import { basename } from 'pathe'
import { InputError } from '../../errors'
import { translateShape } from '../../level/geometry'
import type { Point, Region } from '../../level/level'
import { LIMITS } from '../../limits'
import type { GoalRequirement, MapPath, MapProperties } from '../map/game-map'
import { createRotation } from '../map/shapes'
import { isCanvasItem, isControl } from './node-types'
import { toNumber, toText, toVector, type ResourceFile } from './read-resources'
import type { GodotValue } from './resource-text'

/** Bounds the exponential expansion of nested scene instances. */
const MAX_NODE_COUNT = 200_000

export interface SceneNode {
  name: string
  type: string
  /** Name of the instanced scene, or empty. */
  sceneName: string
  /** The instanced scene could not be read, so its type and children are unknown. */
  isUnreadable: boolean
  groups: string[]
  /** `file` is the file that set the value. References in the value are resolved against it. */
  properties: Map<string, { value: GodotValue; file: ResourceFile; line?: number }>
  children: SceneNode[]
  /** The line of the outermost scene file that declares the node, or the instance that contains it. */
  sourceLine?: number
  /** The connections of its signals in the scene files. A target is given by its `properties`, which copies share. */
  connections?: { signal: string; target: SceneNode['properties']; method: string }[]
  /** For an area: what the game does when the player enters it. Set by `markContactEffects`. */
  contact?: ContactEffects
  /** For an area: what the game requires before it ends the level. Set by `markContactEffects`. */
  requirements?: GoalRequirement[]
  /** A script puts the player here when the level starts. Set by `applyScriptedStart`. */
  isScriptedStart?: boolean
  /** A body that is the player because its script reads the input. Set by `markUnnamedPlayer`. */
  isPlayer?: boolean
  /** An area that a script moves, enables or disables. Set by `markScriptWrites`. */
  isChangedByScript?: boolean
  /** Of a static body: a script moves, disables or frees it. */
  isSwitchedByScript?: boolean
  /** One pose for each tick of the loop in which the script of the node `script` moves it. Set by `traceScriptedMotions`. */
  scriptedLoop?: { poses: ScriptedPose[]; script: SceneNode }
  /** For a collision shape: the resource as a script sets it at the start. Set by `applyInitialShapes`. */
  scriptedShape?: { type: string; properties: Map<string, GodotValue> }
  /** Combined motion of the node and its ancestors. Set by `markMotions`. */
  motion?: NodeMotion
  /** For a collision shape or a tile layer whose `motion` the scene determines. Set by `markMotions`. */
  trajectory?: NodeTrajectory
  /** A body or area that neither the scene nor a script moves. Set by `markMotions`. */
  isStill?: boolean
  /** A collision object that its `process_mode` removes from the physics. Set by `markDisabledColliders`. */
  isDisabled?: boolean
}

/** What the handlers of an area may do. */
export interface ContactEffects {
  changesScene?: boolean
  reloadsScene?: boolean
  hurts?: boolean
  freesItself?: boolean
  counts?: boolean
  /** The upward speed that it gives the player, in pixels per second, or null if that is not a constant. */
  launchSpeed?: number | null
  /** It branches on the vertical velocity or position of what enters it. */
  isDirectional?: boolean
  overridesGravity?: boolean
  /** The first time for which it waits. */
  delaySeconds?: number
  /** Where it puts the player, or null if that is not one fixed position. */
  destination?: Point | null
  /** It does something else to the player or the level, or cannot be read. */
  hasOtherEffect?: boolean
}

export interface NodeTrajectory {
  /** The world transform on tick 0. */
  transform: PointTransform
  /** Undefined if the node stays there. */
  path?: MapPath
}

export interface NodePose {
  position: Point
  /** In radians. */
  rotation: number
  scale: Point
}

/** `progress` is that of a PathFollow2D. */
export type ScriptedPose = Omit<NodePose, 'scale'> & { progress: number }

/** Bounds on the motion of a node, in the physics world's coordinates. */
export interface NodeMotion {
  /** `collisionToggle`: it stays in place, and an animation enables or disables its collision. */
  kind: 'transform' | 'collisionToggle'
  /** Why the path is unknown, for the user. */
  cause?: string
  /** Contains every displacement from the saved position. */
  offsets: Region
  /** Centres of rotation or scaling. `scale` is the maximum factor on a point's distance from the centre. */
  pivots: (Point & { scale: number })[]
}

export const getNodeProperty = (node: SceneNode, name: string): GodotValue | undefined =>
  node.properties.get(name)?.value

/** Returns the primitive metadata of `node`, merged with the entries of its `properties` dictionary. */
export function getNodeMetadata(node: SceneNode): MapProperties {
  const entries = [...node.properties].flatMap(([key, { value }]): [string, GodotValue][] => {
    if (key === 'metadata/properties' && value instanceof Map) return [...value]
    return /^metadata\/[^_]/.test(key) ? [[key.slice('metadata/'.length), value]] : []
  })
  return Object.fromEntries(entries.filter(([, value]) => typeof value !== 'object')) as MapProperties
}

export async function loadNodeResource(node: SceneNode, name: string) {
  const property = node.properties.get(name)
  return property ? property.file.loadResource(property.value) : null
}

/** Builds the node tree of `file`, with instanced scenes expanded and their overrides applied. */
export async function buildSceneTree(file: ResourceFile, depth = 0, counter = { nodes: 0 }): Promise<SceneNode | null> {
  let root: SceneNode | null = null
  const nodesByPath = new Map<string, SceneNode>()
  const indexSubtree = (node: SceneNode, path: string, line: number) => {
    nodesByPath.set(path, node)
    node.sourceLine = line
    for (const child of node.children) indexSubtree(child, path === '.' ? child.name : `${path}/${child.name}`, line)
  }
  for (const { tag, attributes, properties, line, propertyLines } of file.sections) {
    if (tag === 'connection') {
      const [signal, from, to, method] = ['signal', 'from', 'to', 'method'].map((key) => toText(attributes.get(key)))
      const [source, target] = [nodesByPath.get(from), nodesByPath.get(to)?.properties]
      if (source && target) source.connections = [...(source.connections ?? []), { signal, target, method }]
    }
    if (tag !== 'node') continue
    const [name, type, parent] = ['name', 'type', 'parent'].map((key) => toText(attributes.get(key)))
    const path = !parent ? '.' : parent === '.' ? name : `${parent}/${name}`
    const nodeDepth = depth + path.split('/').length
    if (nodeDepth > LIMITS.nesting)
      throw new InputError(`its scenes and nodes are nested more than ${LIMITS.nesting} deep`)
    if (++counter.nodes > MAX_NODE_COUNT) throw new InputError(`it has more than ${MAX_NODE_COUNT} nodes`, { line })
    let node = nodesByPath.get(path)
    if (!node) {
      const scenePath = file.resolvePath(attributes.get('instance'))
      const scene = await file.project.openResourceFile(scenePath, /\.tscn$/i)
      const instanceRoot = scene && (await buildSceneTree(scene, nodeDepth, counter))
      node = {
        type,
        isUnreadable: !instanceRoot && (attributes.has('instance') || attributes.has('instance_placeholder')),
        groups: [],
        properties: new Map(),
        children: [],
        ...instanceRoot,
        name,
        sceneName: basename(scenePath ?? '').replace(/\.\w+$/, ''),
      }
      if (parent) nodesByPath.get(parent)?.children.push(node)
      else root = node
      indexSubtree(node, path, line)
    }
    const groups = attributes.get('groups')
    if (Array.isArray(groups)) node.groups = [...node.groups, ...groups.map(toText)]
    for (const [key, value] of properties) node.properties.set(key, { value, file, line: propertyLines.get(key) })
  }
  return root
}

export type PointTransform = (point: Point) => Point

export const IDENTITY_TRANSFORM: PointTransform = (point) => point

/** A node's position in its parent. A Parallax2D replaces its own with `scroll_offset` when the game runs. */
export function getPosition(node: SceneNode): Point {
  if (!isControl(node))
    return toVector(getNodeProperty(node, node.type === 'Parallax2D' ? 'scroll_offset' : 'position'))
  return { x: toNumber(getNodeProperty(node, 'offset_left'), 0), y: toNumber(getNodeProperty(node, 'offset_top'), 0) }
}

export const getSavedPose = (node: SceneNode): NodePose => ({
  position: getPosition(node),
  rotation: toNumber(getNodeProperty(node, 'rotation'), 0),
  scale: toVector(getNodeProperty(node, 'scale'), 1),
})

/** Returns the transform from `node`'s local to world coordinates. A non-CanvasItem resets it to the identity. */
export function getWorldTransform(
  node: SceneNode,
  parent: PointTransform,
  { position, rotation, scale } = getSavedPose(node),
): PointTransform {
  if (!isCanvasItem(node)) return IDENTITY_TRANSFORM
  const parentTransform = getNodeProperty(node, 'top_level') === true ? IDENTITY_TRANSFORM : parent
  const skew = toNumber(getNodeProperty(node, 'skew'), 0)
  const pivot = toVector(getNodeProperty(node, 'pivot_offset'))
  const origin = translateShape(position, pivot.x, pivot.y)
  const rotatePoint = createRotation((rotation * 180) / Math.PI, origin)
  return (point) => {
    const [x, y] = [(point.x - pivot.x) * scale.x, (point.y - pivot.y) * scale.y]
    return parentTransform(rotatePoint({ x: x - y * Math.sin(skew), y: y * Math.cos(skew) }))
  }
}

/** Yields `node` and its descendants in pre-order, each with its world transform. */
export function* walkSubtree(node: SceneNode, transform: PointTransform): Generator<[SceneNode, PointTransform]> {
  yield [node, transform]
  for (const child of node.children) yield* walkSubtree(child, getWorldTransform(child, transform))
}

export const listSubtree = (node: SceneNode): SceneNode[] => [node, ...node.children.flatMap(listSubtree)]
