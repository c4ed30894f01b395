import { translateShape, uniteRegions } from '../../level/geometry'
import type { Point, Region } from '../../level/level'
import type { MapMotion } from '../map/game-map'
import { findMotionProperty } from '../map/guess/keywords'
import { getBoundingBox, createRectangle } from '../map/shapes'
import { readPlayerTracks, type AnimationTrack } from './read-animation'
import { BakedCurve } from './read-curve'
import {
  getNodeMetadata,
  getPosition,
  listSubtree,
  loadNodeResource,
  getNodeProperty,
  type NodeMotion,
  type SceneNode,
  type ScriptedPose,
  type PointTransform,
} from './read-nodes'
import { toNumber, toVector } from './read-resources'
import { getPathText, SceneIndex } from './scene-index'
import {
  classifyNode,
  containsStart,
  containsTiles,
  isCollider,
  isGenericCategory,
  TILE_NODE_TYPES,
} from './scene-objects'
import { ScriptAccess } from './script-access'
import { TrajectoryFinder, type NodeDrivers } from './trajectory'

// Finds the run-time motion of a scene's nodes: animations, paths, remote transforms and parallax.

/** Shown to the user. */
export const MOTION_REASONS: Record<NodeMotion['kind'], string> = {
  transform: 'a body that moves',
  collisionToggle: 'an animation switches its collision',
}

const ZERO_OFFSETS: Region = { x: 0, y: 0, width: 0, height: 0 }
export const UNKNOWN_MOTION: NodeMotion = { kind: 'transform', offsets: ZERO_OFFSETS, pivots: [] }
const POSITION_PATTERN = /^(global_)?position(?::([xy]))?$/
const ROTATION_PATTERN = /^(global_)?(rotation|rotation_degrees|skew)$/
const SCALE_PATTERN = /^(global_)?scale(:[xy])?$/
const OTHER_GEOMETRY_PATTERN = /^((global_)?transform|polygon|shape|progress(_ratio)?|[hv]_offset)\b/
const COLLISION_TOGGLE_PATTERN = /^(disabled|enabled|collision_enabled|collision_layer|one_way_collision|process_mode)$/
/** Properties of static bodies and areas that are not a script's, though their names imply motion. */
const ENGINE_PROPERTY_PATTERN = /^(constant_|gravity_|metadata\/)/

/** The Minkowski sum of `a` and `b`. */
const addRegions = (a: Region, b: Region): Region => ({
  ...translateShape(a, b.x, b.y),
  width: a.width + b.width,
  height: a.height + b.height,
})

/** A region that contains `box` throughout `motion`. */
export function getSweep(box: Region, { offsets, pivots }: NodeMotion): Region {
  let sweep = box
  for (const pivot of pivots) {
    const distances = createRectangle(box).points.map(({ x, y }) => Math.hypot(x - pivot.x, y - pivot.y))
    const radius = Math.max(...distances) * pivot.scale
    sweep = uniteRegions(sweep, { x: pivot.x - radius, y: pivot.y - radius, width: 2 * radius, height: 2 * radius })
  }
  return addRegions(sweep, offsets)
}

/** Describes the `motion` of the shapes in `box`. */
export function describeMotion(box: Region, motion: NodeMotion): MapMotion {
  const { kind, offsets, pivots, cause } = motion
  const hasPath = offsets.width > 0 || offsets.height > 0 || pivots.length > 0
  const path = kind === 'collisionToggle' ? 'none' : hasPath ? 'known' : 'unknown'
  return { reason: MOTION_REASONS[kind], sweep: getSweep(box, motion), path, ...(cause && { cause }) }
}

export function transformMotion(motion: MapMotion, transform: PointTransform): MapMotion {
  return { ...motion, sweep: getBoundingBox(createRectangle(motion.sweep).points.map(transform)) }
}

/** `addOffsets` is `addRegions` for motions that happen at once, and `union` for alternatives. */
function combineMotions(
  a: NodeMotion | undefined,
  b: NodeMotion | undefined,
  addOffsets: typeof uniteRegions,
): NodeMotion | undefined {
  if (!a || !b) return a ?? b
  const isSamePivot = (p: NodeMotion['pivots'][number]) =>
    a.pivots.some((q) => q.x === p.x && q.y === p.y && q.scale >= p.scale)
  return {
    kind: a.kind === 'transform' ? a.kind : b.kind,
    offsets: addOffsets(a.offsets, b.offsets),
    pivots: [...a.pivots, ...b.pivots.filter((pivot) => !isSamePivot(pivot))],
  }
}

const getOffsets = (points: Point[], from: Point) => translateShape(getBoundingBox([from, ...points]), -from.x, -from.y)

class MotionFinder {
  /** Each node's own motion, without that of its ancestors. */
  private readonly motions = new Map<SceneNode, NodeMotion | undefined>()
  private readonly drivers = new Map<SceneNode, NodeDrivers>()

  private readonly root: SceneNode

  constructor(
    private readonly index: SceneIndex,
    private readonly scripts: ScriptAccess,
  ) {
    this.root = index.root
  }

  private getDrivers(node: SceneNode): NodeDrivers {
    if (!this.drivers.has(node)) this.drivers.set(node, { tracks: [] })
    return this.drivers.get(node)!
  }

  /** Returns whether `motion` applies. Moving the whole level, as a screen shake does, moves the player with it. */
  private addMotion(node: SceneNode, motion: NodeMotion | undefined): boolean {
    if (!motion || (containsTiles(node) && (node === this.root || containsStart(node)))) return false
    this.motions.set(node, combineMotions(this.motions.get(node), motion, uniteRegions))
    return true
  }

  private addUnpredictableMotion(node: SceneNode): void {
    if (this.addMotion(node, UNKNOWN_MOTION)) this.getDrivers(node).isUnpredictable = true
  }

  private getTrackMotion(node: SceneNode, { property, keys }: AnimationTrack): NodeMotion | undefined {
    const { parentTransform, origin } = this.index.locations.get(node)!
    const position = POSITION_PATTERN.exec(property)
    if (position) {
      const [, isGlobal, axis] = position
      const savedPosition = isGlobal ? origin : getPosition(node)
      const points = keys.map(({ value: [x = 0, y = 0] }) => (axis ? { ...savedPosition, [axis]: x } : { x, y }))
      const offsets = getOffsets(isGlobal ? points : points.map(parentTransform), origin)
      return offsets.width || offsets.height ? { ...UNKNOWN_MOTION, offsets } : undefined
    }
    const numbers = keys.flatMap(({ value }) => value)
    if (ROTATION_PATTERN.test(property)) {
      const hasRotation = numbers.some((angle) => angle !== toNumber(getNodeProperty(node, 'rotation'), 0))
      return hasRotation ? { ...UNKNOWN_MOTION, pivots: [{ ...origin, scale: 1 }] } : undefined
    }
    if (SCALE_PATTERN.test(property)) {
      const { x, y } = toVector(getNodeProperty(node, 'scale'), 1)
      if (numbers.every((scale) => scale === x && scale === y)) return undefined
      const scale =
        numbers.reduce((maximum, value) => Math.max(maximum, Math.abs(value)), 0) /
        (Math.min(Math.abs(x), Math.abs(y)) || 1)
      return { ...UNKNOWN_MOTION, pivots: [{ ...origin, scale: Math.max(1, scale) }] }
    }
    if (OTHER_GEOMETRY_PATTERN.test(property)) return UNKNOWN_MOTION
    return COLLISION_TOGGLE_PATTERN.test(property) ? { ...UNKNOWN_MOTION, kind: 'collisionToggle' } : undefined
  }

  private addLoopMotion(node: SceneNode, poses: readonly ScriptedPose[]): void {
    const { parentTransform, origin } = this.index.locations.get(node)!
    const offsets = getOffsets(
      poses.map(({ position }) => parentTransform(position)),
      origin,
    )
    const hasRotation = poses.some(({ rotation }) => rotation !== poses[0].rotation)
    this.addMotion(node, { kind: 'transform', offsets, pivots: hasRotation ? [{ ...origin, scale: 1 }] : [] })
  }

  /** A PathFollow2D may be anywhere on its parent's curve. */
  private async addPathMotion(follower: SceneNode): Promise<void> {
    const { parent, parentTransform, origin } = this.index.locations.get(follower)!
    const curve = parent && (await BakedCurve.load(parent))
    const drivers = this.getDrivers(follower)
    // A script may replace a missing curve, and may advance a follower that no track does.
    const isDriven = drivers.tracks.length > 0 || follower.scriptedLoop !== undefined
    if ((!curve || !isDriven) && this.scripts.isAccessible(follower)) this.addUnpredictableMotion(follower)
    if (!curve) return
    drivers.curve = curve
    const pivots = getNodeProperty(follower, 'rotates') === false ? [] : [{ ...origin, scale: 1 }]
    this.addMotion(follower, {
      kind: 'transform',
      offsets: getOffsets(curve.points.map(parentTransform), origin),
      pivots,
    })
  }

  private async addAnimations(player: SceneNode): Promise<void> {
    const animationRoot = this.index.findNode(player, getPathText(getNodeProperty(player, 'root_node')) || '..')
    const { tracks, isComplete } = await readPlayerTracks(player)
    if (!isComplete && animationRoot) this.addUnpredictableMotion(animationRoot)
    // A spring starts its animation on contact, and so is at rest when the player arrives.
    const isSpring =
      !!animationRoot &&
      listSubtree(animationRoot).filter(isCollider).length === 1 &&
      !!animationRoot.contact?.launchSpeed
    for (const track of tracks.filter(({ animation }) => animation.isAutoplay || !isSpring)) {
      const target = this.index.findNode(animationRoot, track.nodePath)
      const motion = target && this.getTrackMotion(target, track)
      if (!target || !this.addMotion(target, motion)) continue
      if (motion?.kind === 'transform') this.getDrivers(target).tracks.push(track)
      else if (isCollider(target) || hasCollision(target)) this.getDrivers(target).isUnpredictable = true
    }
  }

  /** Adds the motion of a body or area that the scene itself does not move. */
  private addScriptedMotion(node: SceneNode): void {
    if (node.motion?.kind === 'transform') return
    const isAccessible = this.scripts.isAccessible(node)
    const isDynamic = node.type === 'RigidBody2D' && getNodeProperty(node, 'freeze') !== true
    const isMovable = node.type !== 'StaticBody2D' && node.type !== 'Area2D'
    const isChangingHazard = node.isChangedByScript && this.isHazard(node)
    if (isDynamic || (isMovable && isAccessible) || isMovedByScript(node) || isChangingHazard)
      this.addUnpredictableMotion(node)
    else node.isStill = !isAccessible && !node.motion
  }

  private isHazard(area: SceneNode): boolean {
    if (getNodeMetadata(area).isShape === true) return false
    const isNamed = [area, this.index.getParent(area)].some((node) => node && classifyNode(node) === 'hazard')
    return isNamed || !!(area.contact?.hurts ?? area.contact?.reloadsScene)
  }

  private addRemoteMotion(remote: SceneNode): void {
    const path = getPathText(getNodeProperty(remote, 'remote_path'))
    const target = path && this.index.findNode(remote, path)
    if (!target) return
    const { origin } = this.index.locations.get(remote)!
    const { origin: targetOrigin } = this.index.locations.get(target)!
    const motion = remote.motion ?? UNKNOWN_MOTION
    const offsets = getOffsets(createRectangle(getSweep({ ...ZERO_OFFSETS, ...origin }, motion)).points, targetOrigin)
    const hasRotation = motion.pivots.length > 0 && getNodeProperty(remote, 'update_rotation') !== false
    this.getDrivers(target).remote = remote
    this.addMotion(target, {
      kind: 'transform',
      offsets,
      pivots: hasRotation ? [{ ...targetOrigin, scale: 1 }] : [],
    })
  }

  private propagateMotions(node: SceneNode, inherited?: NodeMotion): void {
    node.motion = combineMotions(inherited, this.motions.get(node), addRegions)
    for (const child of node.children) this.propagateMotions(child, node.motion)
  }

  private async markTrajectories(): Promise<void> {
    const finder = new TrajectoryFinder(this.index, this.drivers)
    for (const node of this.index.locations.keys()) {
      if (node.motion?.kind !== 'transform' || !hasCollision(node)) continue
      const isCircle = (await loadNodeResource(node, 'shape'))?.type === 'CircleShape2D'
      node.trajectory = finder.findTrajectory(node, { isCircle })
    }
  }

  async markMotions(): Promise<void> {
    const nodes = [...this.index.locations.keys()]
    const listNodes = (type: string) => nodes.filter((node) => node.type === type)
    for (const player of listNodes('AnimationPlayer')) await this.addAnimations(player)
    for (const node of nodes) if (node.scriptedLoop) this.addLoopMotion(node, node.scriptedLoop.poses)
    for (const follower of listNodes('PathFollow2D')) await this.addPathMotion(follower)
    for (const node of nodes.filter(isMovedByCamera)) this.addUnpredictableMotion(node)
    this.propagateMotions(this.root)
    for (const remote of listNodes('RemoteTransform2D')) {
      if (!remote.motion && this.scripts.isAccessible(remote)) this.addUnpredictableMotion(remote)
      this.addRemoteMotion(remote)
    }
    this.propagateMotions(this.root)
    for (const node of nodes.filter(isCollider)) this.addScriptedMotion(node)
    this.propagateMotions(this.root)
    await this.markTrajectories()
  }
}

const hasCollision = ({ type }: SceneNode) => type.startsWith('Collision') || TILE_NODE_TYPES.includes(type)

/** Whether a floor or a hazard has a script with an exported value that implies motion, such as `speed`. */
function isMovedByScript(node: SceneNode): boolean {
  if (!['StaticBody2D', 'Area2D'].includes(node.type) || !node.properties.has('script')) return false
  const category = classifyNode(node)
  if (!isGenericCategory(category) && category !== 'oneWay' && category !== 'hazard') return false
  const names = [...node.properties.keys()].filter((name) => !ENGINE_PROPERTY_PATTERN.test(name))
  return findMotionProperty(Object.fromEntries(names.map((name) => [name, true]))) !== undefined
}

/** Whether the camera changes a node's position in the physics world. */
function isMovedByCamera(node: SceneNode): boolean {
  const isAxisDifferent = (name: string, { fallback, staticValue }: { fallback: number; staticValue: number }) =>
    Object.values(toVector(getNodeProperty(node, name), fallback)).some((value) => value !== staticValue)
  if (node.type === 'Parallax2D')
    return (
      isAxisDifferent('scroll_scale', { fallback: 1, staticValue: 1 }) ||
      isAxisDifferent('autoscroll', { fallback: 0, staticValue: 0 })
    )
  return (
    node.type === 'Camera2D' ||
    (node.type === 'ParallaxLayer' && isAxisDifferent('motion_scale', { fallback: 1, staticValue: 0 }))
  )
}

/** Sets `motion`, `trajectory` and `isStill` on the nodes under `root`. */
export async function markMotions(root: SceneNode): Promise<void> {
  const index = new SceneIndex(root)
  await new MotionFinder(index, await ScriptAccess.load(index)).markMotions()
}
