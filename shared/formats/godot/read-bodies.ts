import { ENTITY_KINDS } from '../../level/entities'
import { isSamePoint, translateShape, uniteRegions } from '../../level/geometry'
import type { Point } from '../../level/level'
import type { MapObject, MapShape, MapElementType } from '../map/game-map'
import {
  getPolygonArea,
  getShapesBoundingBox,
  createCapsule,
  getEdges,
  createEllipse,
  transformShape,
  createRectangle,
  clipToStrip,
} from '../map/shapes'
import { findHintInNames, classifyName, isEnemyName, isMoverName, type ElementCategory } from '../map/guess/keywords'
import { getPathSweep } from '../map/paths'
import { isCellRole, type ImportRole } from '../map/roles'
import { findAreaLayerRole, findContactRole, mergeContactEffects } from './contact-role'
import { hasScript } from './project-scripts'
import { describeMotion, MOTION_REASONS } from './read-motion'
import {
  walkSubtree,
  getNodeMetadata,
  loadNodeResource,
  getWorldTransform,
  getNodeProperty,
  type SceneNode,
  type PointTransform,
} from './read-nodes'
import { readTypedEntityMetadata } from './read-entity-properties'
import { toNumber, toNumbers, toPoints, toVector } from './read-resources'
import {
  isCollider,
  isEnemyNode,
  isGenericCategory,
  classifyNode,
  MOVING_NODE_TYPES,
  getNodeNames,
  type ScenePlayer,
} from './scene-objects'
import type { GodotValue } from './resource-text'
import { mayContainUnreadableTerrain, UNREADABLE_ROLE } from './unreadable'

const ORIGIN = { x: 0, y: 0, width: 0, height: 0 }
/** Depth and half-width, in pixels, of the rectangle that approximates a WorldBoundaryShape2D. */
export const WORLD_BOUNDARY_EXTENT = 1e6
/** Name categories that are ignored for a static body with no Area2D: a "Boss wall" or a "Star block" still blocks. */
const NON_BLOCKING_CATEGORIES: readonly ElementCategory[] = ['actor', 'coin', 'start', 'note', 'oneWay']

const FLOOR_BODY_TYPES = ['StaticBody2D', 'AnimatableBody2D', 'RigidBody2D']

/** A polygon's `build_mode` that makes only its outline collide. */
const BUILD_SEGMENTS = 1
/** An object's motion is that of its least predictable shape. */
const PATH_RANKS = { exact: 0, none: 1, known: 2, unknown: 3 }
/** Godot's defaults for shape resources, in pixels. */
const SHAPE_DEFAULTS = { radius: 10, rectangleSize: 20, capsuleHeight: 30, segmentLength: 10 }
export const CONVEYOR_ROLE = { role: 'hatched', reason: 'a conveyor', transport: 'onContact' } as const
export const ROTATED_ONE_WAY_ROLE = { role: 'hatched', reason: 'one-way, but not a floor' } as const
export const DISABLED_ROLE = { role: 'ignored', reason: 'its process_mode is disabled' } as const

export interface BodyContext extends ScenePlayer {
  /** Name of the parent node, used as a role hint. */
  parentName?: string
}

const createCentredBox = (width: number, height: number) => ({ x: -width / 2, y: -height / 2, width, height })

/** Converts pairs of `endpoints` to polylines, joining each segment that starts where the previous one ends. */
function joinSegments(endpoints: Point[]): MapShape[] {
  const lines: Point[][] = []
  for (let index = 1; index < endpoints.length; index += 2) {
    const line = lines.at(-1)
    if (line && isSamePoint(line[line.length - 1], endpoints[index - 1])) line.push(endpoints[index])
    else lines.push([endpoints[index - 1], endpoints[index]])
  }
  return lines.map((points) => ({ points, closed: isSamePoint(points[0], points[points.length - 1]) }))
}

/** Splits a hollow `shape` into its edges if it encloses `start`. From outside, it is equivalent to a solid. */
function splitEnclosingOutline(shape: MapShape, start: Point | null): MapShape[] {
  // Test the pixel above `start`, which may lie on the outline.
  const enclosesStart =
    start &&
    shape.closed &&
    getPolygonArea(clipToStrip(clipToStrip(shape.points, 'y', start.y - 1), 'x', start.x)) > 0.5
  return enclosesStart ? getEdges(shape).map((points) => ({ ...shape, points, closed: false })) : [shape]
}

/** Returns the shapes of a collision node in local coordinates. Omitted sizes take Godot's defaults. */
export async function readShapes(node: SceneNode, isEnabledLater: boolean): Promise<MapShape[]> {
  // An animation may enable a shape that is saved as disabled.
  if (getNodeProperty(node, 'disabled') === true && node.motion?.kind !== 'collisionToggle' && !isEnabledLater)
    return []
  if (node.type === 'CollisionPolygon2D') return [{ points: toPoints(getNodeProperty(node, 'polygon')), closed: true }]
  const resource =
    node.type === 'CollisionShape2D' ? (node.scriptedShape ?? (await loadNodeResource(node, 'shape'))) : null
  if (!resource) return []
  const getShapeProperty = (name: string) => resource.properties.get(name)
  const diameter = 2 * toNumber(getShapeProperty('radius'), SHAPE_DEFAULTS.radius)
  switch (resource.type) {
    case 'RectangleShape2D': {
      const size = toVector(getShapeProperty('size'), SHAPE_DEFAULTS.rectangleSize)
      return [createRectangle(createCentredBox(size.x, size.y))]
    }
    case 'CircleShape2D':
      return [createEllipse(createCentredBox(diameter, diameter))]
    case 'CapsuleShape2D':
      return [
        createCapsule(
          createCentredBox(
            diameter,
            Math.max(diameter, toNumber(getShapeProperty('height'), SHAPE_DEFAULTS.capsuleHeight)),
          ),
        ),
      ]
    case 'SegmentShape2D':
      return [
        {
          points: [toVector(getShapeProperty('a')), toVector(getShapeProperty('b'), 0, SHAPE_DEFAULTS.segmentLength)],
          closed: false,
        },
      ]
    case 'ConcavePolygonShape2D':
      return joinSegments(toPoints(getShapeProperty('segments')))
    case 'WorldBoundaryShape2D': {
      const normal = toVector(getShapeProperty('normal'), 0, -1)
      const halfPlane = createRectangle({
        x: -WORLD_BOUNDARY_EXTENT,
        y: -toNumber(getShapeProperty('distance'), 0),
        width: 2 * WORLD_BOUNDARY_EXTENT,
        height: WORLD_BOUNDARY_EXTENT,
      })
      return [
        transformShape(halfPlane, ({ x, y }) => ({ x: -x * normal.y - y * normal.x, y: x * normal.x - y * normal.y })),
      ]
    }
    default:
      return [{ points: toPoints(getShapeProperty('points')), closed: true }]
  }
}

/** Whether a one-way shape blocks from above after `transform`. A rotated one may be a door or a ceiling. */
function isFacingUp(node: SceneNode, transform: PointTransform): boolean {
  const [from, to] = [ORIGIN, toVector(getNodeProperty(node, 'one_way_collision_direction'), 0, 1)].map(transform)
  return to.y - from.y > Math.abs(to.x - from.x)
}

/** Whether a velocity, as a number or a vector, is set and not zero. */
export const isNonZero = (value: GodotValue | undefined): boolean =>
  toNumber(value, 0) !== 0 || toNumbers(value).some(Boolean)

const isConveyor = (node: SceneNode) =>
  !node.isDisabled &&
  ['constant_linear_velocity', 'constant_angular_velocity'].some((name) => isNonZero(getNodeProperty(node, name)))

/** The role that the names of all `colliders` imply, if it is not that of a floor. */
function findPartRole(colliders: SceneNode[]): ImportRole | undefined {
  const isNamed = (predicate: (node: SceneNode) => boolean) => colliders.length > 0 && colliders.every(predicate)
  if (isNamed((node) => getNodeNames(node).some(isEnemyName))) return 'enemy'
  return (['hazard', 'coin', 'goal', 'spring'] as const).find((role) => isNamed((node) => classifyNode(node) === role))
}

/**
 * Returns the role implied by the node types and collision layers, or undefined if the node's or parent's name decides.
 */
function getEngineRole(
  nodes: SceneNode[],
  shapes: MapShape[],
  { mask, start, parentName = '' }: BodyContext,
): MapElementType['knownRole'] {
  const [root] = nodes
  const nameHint = findHintInNames(getNodeNames(root))
  const hasNodeType = (types: string[]) => nodes.some(({ type }) => types.includes(type))
  const getCollisionLayers = (node: SceneNode) => toNumber(getNodeProperty(node, 'collision_layer'), 1)
  const isPlainStaticBody = root.type === 'StaticBody2D' && !hasNodeType(['Area2D'])
  if (isPlainStaticBody && !getCollisionLayers(root)) return { role: 'ignored', reason: 'on no collision layer' }
  // The default collision mask is layer 1.
  const blocksPlayer = isPlainStaticBody && getCollisionLayers(root) & (mask ?? 1) && shapes.length > 0
  const isDecisiveCategory = (category: ElementCategory) =>
    !isGenericCategory(category) && !(blocksPlayer && NON_BLOCKING_CATEGORIES.includes(category))
  const colliders = nodes.filter(isCollider)
  // A script enables a player that is saved as disabled.
  if (colliders.length && colliders.every(({ isDisabled }) => isDisabled) && nameHint?.category !== 'start')
    return DISABLED_ROLE
  if (root.isPlayer) return { role: 'start', reason: 'its script reads the input' }
  if (root.isScriptedStart) return { role: 'start', reason: 'a script puts the player here' }
  if (nameHint?.category !== 'hazard' && nodes.some(isConveyor)) return CONVEYOR_ROLE
  const contactRole = findContactRole(nodes)
  if (contactRole) return contactRole
  const isPlatform =
    root.type === 'CharacterBody2D' && (nameHint?.category === 'platform' || isMoverName(nameHint?.text ?? ''))
  const isFloorBody = (node: SceneNode) => FLOOR_BODY_TYPES.includes(node.type) || (isPlatform && node === root)
  const isAnimatedPlatform =
    root.type === 'AnimatableBody2D' && /dynamic|kinematic|move?able/i.test(nameHint?.text ?? '')
  const isMover =
    (isMoverName(nameHint?.text ?? '') || isAnimatedPlatform) &&
    nameHint?.category === 'hatched' &&
    nodes.some(isFloorBody)
  const isPicture = root.type.endsWith('Sprite2D') && !colliders.length && !nodes.some(hasScript)
  if (isPicture && isCellRole(nameHint?.category as ImportRole))
    return { role: 'ignored', reason: 'a sprite with no collision and no script' }
  if (nameHint && isDecisiveCategory(nameHint.category) && !isMover) return undefined
  const partRole = hasNodeType(MOVING_NODE_TYPES) && findPartRole(colliders)
  if (partRole) return { role: partRole, reason: 'the names of its parts' }
  if (start && !nodes.some(isFloorBody) && hasNodeType(['CharacterBody2D']))
    return { role: 'enemy', reason: 'a character body' }
  // A ground or platform name overrides the parent's: the "Floor" of a "Lava room" is not a hazard.
  const parentCategory =
    nameHint?.category === 'ground' || nameHint?.category === 'platform' ? null : classifyName(parentName)
  if (root.type === 'Marker2D' && parentCategory === 'hatched') return { role: 'ignored', reason: 'a waypoint' }
  if (parentCategory === 'hazard' || (parentCategory === 'hatched' && !isMoverName(parentName))) return undefined
  if (!nodes.some(isFloorBody) || !shapes.length) {
    const hasParentCategory = parentCategory && isDecisiveCategory(parentCategory) && parentCategory !== 'start'
    if (root.type === 'Path2D' && !colliders.length) return { role: 'ignored', reason: 'a path' }
    const layerRole = !hasParentCategory && findAreaLayerRole(nodes)
    if (layerRole) return layerRole
    return root.type === 'Area2D' && !hasParentCategory
      ? { role: 'ignored', reason: 'an area with no telling name' }
      : undefined
  }
  const oneWay = shapes.every((shape) => shape.oneWay)
  // Scripts commonly toggle a one-way layer in the mask to implement drop-through.
  if (mask !== null && !nodes.some((node) => isFloorBody(node) && getCollisionLayers(node) & mask))
    return { role: oneWay ? 'hatched' : 'ignored', reason: 'on no layer that the player collides with' }
  return { role: oneWay ? 'oneWay' : 'solid', reason: hasNodeType(['StaticBody2D']) ? 'a static body' : 'a body' }
}

function describeShapeMotion({ motion, trajectory }: SceneNode, shape: MapShape): MapObject['motion'] {
  const box = getShapesBoundingBox([shape])
  if (!trajectory) return motion && describeMotion(box, motion)
  return (
    trajectory.path && { reason: MOTION_REASONS.transform, sweep: getPathSweep(box, trajectory.path), path: 'exact' }
  )
}

/** Whether `nodes` are one area that hurts `playerNode`, and neither has a handler that could be a stomp. */
function hurtsFromAllSides(nodes: SceneNode[], playerNode: SceneNode | undefined): boolean {
  const { hurts, reloadsScene, isDirectional, freesItself, launchSpeed } = mergeContactEffects(nodes) ?? {}
  const mayStomp = (node: SceneNode): boolean => node.contact?.launchSpeed !== undefined || node.children.some(mayStomp)
  if (isDirectional || freesItself || launchSpeed !== undefined || (playerNode && mayStomp(playerNode))) return false
  return !!(hurts || reloadsScene) && nodes.filter(isCollider).length === 1
}

/** Converts a body, area, marker or instanced scene, with its descendants, to one `MapObject`. */
export async function readBody(node: SceneNode, transform: PointTransform, context: BodyContext): Promise<MapObject> {
  const shapes: MapShape[] = []
  let isRotatedOneWay = false
  let motion: MapObject['motion']
  const descendants = [...walkSubtree(node, transform)]
  // Prefer the bodies' shapes: an Area2D under a body is a sensor, such as an enemy's sight range.
  const bodies = descendants.filter(([{ type }]) => type.endsWith('Body2D'))
  const isAllDisabled = descendants.every(([inner]) => inner.isDisabled || !isCollider(inner))
  for (const [owner, ownerTransform] of bodies.length ? bodies : descendants)
    for (const child of owner.isDisabled && !isAllDisabled ? [] : owner.children) {
      const [inner, oneWay] = [
        child.trajectory?.transform ?? getWorldTransform(child, ownerTransform),
        getNodeProperty(child, 'one_way_collision') === true,
      ]
      const isOutline =
        getNodeProperty(child, 'build_mode') === BUILD_SEGMENTS ||
        (await loadNodeResource(child, 'shape'))?.type === 'ConcavePolygonShape2D'
      for (const shape of await readShapes(child, !!owner.requirements?.length)) {
        if (shape.points.length)
          for (const outlineShape of splitEnclosingOutline(
            transformShape(shape, inner),
            isOutline ? context.start : null,
          ))
            shapes.push({ ...outlineShape, oneWay, path: child.trajectory?.path })
        const shapeMotion = shape.points.length > 0 && describeShapeMotion(child, transformShape(shape, inner))
        if (shapeMotion) {
          const sweep = uniteRegions(shapeMotion.sweep, motion?.sweep ?? shapeMotion.sweep)
          motion = {
            ...(motion && PATH_RANKS[motion.path] > PATH_RANKS[shapeMotion.path] ? motion : shapeMotion),
            sweep,
          }
        }
        isRotatedOneWay ||= oneWay && bodies.length > 0 && !isFacingUp(child, inner)
      }
    }
  const types = [...node.groups, node.sceneName].filter(Boolean)
  const outline = shapes.length ? shapes : [transformShape(createRectangle(ORIGIN), transform)]
  const nodes = descendants.map(([inner]) => inner)
  const engineRole = (await mayContainUnreadableTerrain(node, context.parentName))
    ? UNREADABLE_ROLE
    : getEngineRole(nodes, shapes, context)
  let knownRole: MapElementType['knownRole'] = engineRole
  if (isRotatedOneWay && engineRole?.role !== 'ignored' && engineRole?.role !== 'hatched')
    knownRole = ROTATED_ONE_WAY_ROLE
  else if (engineRole?.role === 'hazard' && motion?.path === 'unknown' && nodes.some(isEnemyNode))
    knownRole = { role: 'enemy', reason: "it moves, and has an enemy's script" }
  const isDrawn = descendants.some(([{ type }]) => type === 'Sprite2D')
  const { text: metadataText, ...metadata } = getNodeMetadata(node)
  const { text, properties } = readTypedEntityMetadata(node) ?? { text: metadataText, properties: metadata }
  // A marker's group gives its entity kind. Its node name is then only a unique identifier.
  const name = node.type === 'Marker2D' && Object.hasOwn(ENTITY_KINDS, types[0]) ? String(text ?? '') : node.name
  const box = getShapesBoundingBox(outline)
  motion &&= { ...motion, sweep: uniteRegions(motion.sweep, box) }
  const isStill =
    !motion &&
    shapes.length > 0 &&
    nodes.some(isCollider) &&
    nodes.every((inner) => !isCollider(inner) || inner.isStill || inner.motion)
  const effects = mergeContactEffects(nodes)
  const object = {
    id: node.name,
    sourceLine: node.sourceLine,
    name,
    types,
    properties,
    shapes: outline,
    box,
    isDrawn,
    knownRole,
    motion,
    isStill,
    hasBehaviour: Object.keys(effects ?? {}).some((name) => name !== 'delaySeconds'),
    launchSpeed: effects?.launchSpeed ?? undefined,
    destination: effects?.destination ?? undefined,
    delaySeconds: effects?.delaySeconds,
    hasBody: bodies.length > 0,
    alwaysHurts: hurtsFromAllSides(nodes, context.body),
    requirements: nodes.flatMap(({ requirements = [] }) => requirements),
  }
  if (properties.isShape !== true) return object
  const centre = { x: box.x + box.width / 2, y: box.y + box.height / 2 }
  const waypoints = toPoints(getNodeProperty(node, 'waypoints')).map(({ x, y }) => translateShape(centre, x, y))
  return { ...object, name: String(text ?? ''), motion: undefined, waypoints }
}
