import type { Point } from '../../level/level'
import {
  findHintInNames,
  GENERIC_CATEGORIES,
  isEnemyName,
  isPlayerName,
  type ElementCategory,
} from '../map/guess/keywords'
import { isScreenNode, isViewport } from './node-types'
import {
  walkSubtree,
  IDENTITY_TRANSFORM,
  getWorldTransform,
  getNodeProperty,
  type SceneNode,
  type PointTransform,
} from './read-nodes'
import { toNumber } from './read-resources'

// Groups the nodes of a scene into map objects.

export const TILE_NODE_TYPES = ['TileMapLayer', 'TileMap']
export const MOVING_NODE_TYPES = ['AnimatableBody2D', 'RigidBody2D', 'PathFollow2D']
const COLLIDER_PATTERN = /^(\w+Body2D|Area2D)$/
const ANIMATED_NODE_TYPES = ['AnimatedSprite2D', 'AnimationPlayer']
/** Categories that remain separate objects when they are children of static terrain. */
const INDEPENDENT_CHILD_CATEGORIES: readonly (ElementCategory | undefined)[] = [
  'hazard',
  'coin',
  'goal',
  'checkpoint',
  'spring',
  'ladder',
  'water',
]

export const getNodeNames = ({ groups, sceneName, name, isPlayer }: SceneNode): string[] =>
  isPlayer ? ['player'] : [...groups, sceneName, name].filter(Boolean)
export const classifyNode = (node: SceneNode) => findHintInNames(getNodeNames(node))?.category
export const isGenericCategory = (category?: ElementCategory): boolean =>
  !category || category === 'scenery' || GENERIC_CATEGORIES.includes(category)

/** Whether the names of `node`, or the path of its script, as in `enemies/bat.gd`, are those of an enemy. */
export function isEnemyNode(node: SceneNode): boolean {
  const script = node.properties.get('script')
  const scriptPath = script?.file.resolvePath(script.value) ?? ''
  return [...getNodeNames(node), ...scriptPath.split('/')].some(isEnemyName)
}

export const isCollider = ({ type }: SceneNode): boolean => COLLIDER_PATTERN.test(type)
const isComponent = (node: SceneNode) => isCollider(node) || node.sceneName !== ''
export const containsTiles = (node: SceneNode): boolean =>
  TILE_NODE_TYPES.includes(node.type) || node.children.some(containsTiles)
const findComponents = (node: SceneNode): SceneNode[] =>
  node.children.flatMap((child) => (isComponent(child) ? child : findComponents(child)))

/**
 * Whether an instanced scene is a collection, such as a level section or a row of coins, and not one composite object.
 */
function isGroup(node: SceneNode): boolean {
  const category = classifyNode(node)
  const isAnimated = node.children.some(
    ({ type, sceneName }) => !sceneName && [...ANIMATED_NODE_TYPES, ...MOVING_NODE_TYPES].includes(type),
  )
  const components = findComponents(node)
  if (isAnimated || components.length < 2) return false
  return (
    isGenericCategory(category) ||
    (category === 'coin' && components.filter((component) => classifyNode(component) === 'coin').length > 1)
  )
}

/** Whether `node` and its descendants form one object. */
export function isObjectRoot(node: SceneNode): boolean {
  if (containsTiles(node) || isScreenNode(node) || isViewport(node)) return false
  if (isCollider(node) || node.isScriptedStart || node.type === 'Marker2D' || node.type === 'Path2D') return true
  if (node.sceneName) return !isGroup(node)
  // An empty Node2D is often used as a Marker2D.
  return node.type === 'Node2D' && !node.children.length && ['start', 'goal'].includes(classifyNode(node) ?? '')
}

/** Whether the level has added `child`, an object of another kind, under the instanced hazard, coin or the like `node`. */
function isAttachedObject(node: SceneNode, child: SceneNode): boolean {
  const [category, childCategory] = [classifyNode(node), classifyNode(child)]
  const isAdded = !!node.sceneName && !!child.sceneName && child.sourceLine !== node.sourceLine
  const isOtherKind =
    isEnemyNode(child) || (INDEPENDENT_CHILD_CATEGORIES.includes(childCategory) && childCategory !== category)
  return isAdded && isOtherKind && INDEPENDENT_CHILD_CATEGORIES.includes(category)
}

const containsArea = (node: SceneNode): boolean => node.type === 'Area2D' || node.children.some(containsArea)

/** Whether `child` is a solid base of the goal or checkpoint `node`. It blocks the player, and only an area is touched. */
function isPedestal(node: SceneNode, child: SceneNode): boolean {
  const isPlainBody = child.type === 'StaticBody2D' && !containsArea(child) && isGenericCategory(classifyNode(child))
  const isTarget = ['goal', 'checkpoint'].includes(classifyNode(node) ?? '') && containsArea(node)
  return isTarget && isPlainBody && !child.isSwitchedByScript
}

/** Detaches the children of `node` that are objects of their own, such as the hazards on static terrain. Returns `node` first. */
export function splitIndependentChildren(node: SceneNode, transform: PointTransform): [SceneNode, PointTransform][] {
  const types = [...walkSubtree(node, transform)].map(([{ type }]) => type)
  const isStatic =
    !types.some((type) => MOVING_NODE_TYPES.includes(type)) &&
    !node.children.some(({ type }) => type === 'AnimationPlayer')
  const isTerrain = node.type === 'StaticBody2D' || node.children.some(({ type }) => type === 'StaticBody2D')
  const isPlainTerrain = isTerrain && isStatic && isGenericCategory(classifyNode(node))
  const isIndependent = (child: SceneNode) =>
    isPlainTerrain
      ? isComponent(child) && INDEPENDENT_CHILD_CATEGORIES.includes(classifyNode(child))
      : isAttachedObject(node, child) || (isStatic && isPedestal(node, child))
  if (!isPlainTerrain && !node.children.some(isIndependent)) return [[node, transform]]
  const independentChildren: [SceneNode, PointTransform][] = []
  const pruneChildren = (parent: SceneNode, parentTransform: PointTransform): SceneNode => ({
    ...parent,
    children: parent.children.flatMap((child) => {
      const childTransform = getWorldTransform(child, parentTransform)
      if (!isIndependent(child)) return [pruneChildren(child, childTransform)]
      independentChildren.push([child, childTransform])
      return []
    }),
  })
  return [[pruneChildren(node, transform), transform], ...independentChildren]
}

export interface ScenePlayer {
  /** The player's collision mask, or null if the scene has no player body. */
  mask: number | null
  /** The start position, or null if the scene has none. */
  start: Point | null
  /** The player's body, if the scene has one. */
  body?: SceneNode
}

const isStart = (node: SceneNode) => classifyNode(node) === 'start' && isObjectRoot(node)

/** Whether `node` is a Marker2D for a start or a goal. */
export const isPositionMarker = (node: SceneNode): boolean =>
  node.type === 'Marker2D' && ['start', 'goal'].includes(classifyNode(node) ?? '')

/** Whether a descendant is a start. Only 2D nodes count, which excludes a "Start" menu or button. */
export const containsStart = ({ children }: SceneNode): boolean =>
  children.some((child) => (child.type.endsWith('2D') && isStart(child)) || containsStart(child))

export const containsCollider = (node: SceneNode): boolean => isCollider(node) || node.children.some(containsCollider)

export function findScenePlayer(root: SceneNode): ScenePlayer {
  const starts = [...walkSubtree(root, getWorldTransform(root, IDENTITY_TRANSFORM))].filter(
    ([node]) => node !== root && isStart(node),
  )
  const body = starts
    .filter(([node]) => getNodeNames(node).some(isPlayerName))
    .flatMap(([node, parentTransform]) => [...walkSubtree(node, parentTransform)])
    .find(([{ type }]) => type === 'CharacterBody2D')
  return {
    body: body?.[0],
    mask: body ? toNumber(getNodeProperty(body[0], 'collision_mask'), 1) : null,
    start: (body ?? starts.at(0))?.[1]({ x: 0, y: 0 }) ?? null,
  }
}
