import { getPathBounds } from '../../level/path'
import type { PreparedScene } from '../../formats/godot/prepare-scene'
import type { SceneNode } from '../../formats/godot/read-nodes'
import type { ChangedNode } from '../../formats/godot/recording/recording-file'
import { classifyNode, containsTiles, getNodeNames, isGenericCategory } from '../../formats/godot/scene-objects'
import { isEnemyName, isMoverName } from '../../formats/map/guess/keywords'
import { compressSamples } from '../../formats/map/paths'
import type { Waypoint } from '../../level/shapes'
import type { AutonomyChecker } from './autonomy'
import { compareNodeState, getRecordedPose } from './compare-node'
import type { Loop } from './find-loop'
import type { Behaviour } from './tracks'

const FLOOR_TYPE_PATTERN = /^((Static|Animatable|Rigid)Body2D|TileMap\w*)$/
/** In pixels and in ticks. Within these, a path from the scene's files agrees with the observed one. */
const PATH_TOLERANCE = { pixels: 1.5, ticks: 1.5 }
/** In pixels. The engine's samples of a curve are noisy by a little less. */
const WAYPOINT_TOLERANCE = 0.25
const WAYPOINT_DIGITS = 3

/** `marker` is any other area, such as a coin or a goal. Enemies are left as the files describe them. */
type NodeKind = 'floor' | 'hazard' | 'marker'

/** What the runs with the player showed about a node. */
export interface NodeEvidence {
  /** It acted differently in another run, by chance or because of the player. */
  isVariable: boolean
  /** The player stood on it. */
  isVisited: boolean
}

export interface PlannedChange {
  change: Omit<ChangedNode, 'path'>
  /** It may act differently in play. */
  isUncertain: boolean
}

export interface NodePlan {
  /** The change is better if the player has stood on the node. */
  needsVisit: boolean
  /** A longer observation may show a loop. */
  mayHaveLongPeriod?: boolean
  decide(evidence: NodeEvidence): PlannedChange
}

export interface PlanContext {
  scene: PreparedScene
  autonomy: AutonomyChecker
  tickRate: number
  tickCount: number
  /** Whether the game reported an error in the script of `node`. */
  hasScriptError(node: SceneNode): boolean
  /** The nodes that act differently with the whole level on screen. */
  screenNodes: ReadonlySet<SceneNode>
}

/** `node` and those of its ancestors that are part of an object, and not of the level. */
function listOwners({ scripts: { index } }: PreparedScene, node: SceneNode): SceneNode[] {
  return [node, ...index.listAncestors(node).filter((ancestor) => ancestor !== index.root && !containsTiles(ancestor))]
}

const isNamedMover = (node: SceneNode) => getNodeNames(node).some(isMoverName)

function classifyShape(owners: SceneNode[], bodyClass: string): NodeKind | undefined {
  if (owners.some((node) => getNodeNames(node).some(isEnemyName))) return undefined
  if (FLOOR_TYPE_PATTERN.test(bodyClass)) return 'floor'
  const [, body] = owners
  if (bodyClass !== 'Area2D')
    return body && (classifyNode(body) === 'platform' || isNamedMover(body)) ? 'floor' : undefined
  if (owners.some(({ type }) => type === 'CharacterBody2D')) return undefined
  if (owners.some((node) => classifyNode(node) === 'hazard') || body?.contact?.hurts || body?.contact?.reloadsScene)
    return 'hazard'
  // An area under a body is its sensor.
  return owners.some(({ type }) => type.endsWith('Body2D')) ? undefined : 'marker'
}

function createWaypoints({ positions }: Loop, tickRate: number): Waypoint[] {
  const round = (value: number) => Number(value.toFixed(WAYPOINT_DIGITS))
  const offsets = positions.map(({ x, y }) => ({ x: round(x - positions[0].x), y: round(y - positions[0].y) }))
  return compressSamples(offsets, tickRate, WAYPOINT_TOLERANCE)
}

const sumSeconds = (waypoints: Waypoint[]) => waypoints.reduce((sum, { seconds }) => sum + seconds, 0)

/** Whether the path that the files give to `node` has the period and the extent of `waypoints` from `origin`. */
function agreesWithFiles(
  { trajectory }: SceneNode,
  waypoints: Waypoint[],
  origin: Behaviour['position'],
  tickRate: number,
) {
  if (!trajectory?.path) return false
  const savedOrigin = trajectory.transform({ x: 0, y: 0 })
  const [saved, observed] = [getPathBounds(trajectory.path.waypoints), getPathBounds(waypoints)]
  const differences = [
    saved.x + savedOrigin.x - observed.x - origin.x,
    saved.y + savedOrigin.y - observed.y - origin.y,
    saved.width - observed.width,
    saved.height - observed.height,
  ]
  const periodDifference = Math.abs(sumSeconds(trajectory.path.waypoints) - sumSeconds(waypoints)) * tickRate
  return (
    periodDifference <= PATH_TOLERANCE.ticks && differences.every((value) => Math.abs(value) <= PATH_TOLERANCE.pixels)
  )
}

const createFixedPlan = (change: PlannedChange['change']): NodePlan => ({
  needsVisit: false,
  decide: () => ({ change, isUncertain: false }),
})

/** Decides how the observed `behaviour` of a collision shape or a tile layer overrides what the files say of it. */
export async function planChange(
  context: PlanContext,
  node: SceneNode,
  bodyClass: string,
  behaviour: Behaviour,
): Promise<NodePlan> {
  const { scene, autonomy, tickRate, tickCount } = context
  const { motion } = behaviour
  const owners = listOwners(scene, node)
  const kind = classifyShape(owners, bodyClass)
  if (!kind || owners.some(({ isDisabled }) => isDisabled)) return createFixedPlan({})
  const differences = await compareNodeState(scene, node, behaviour)
  const { geometry, cells, isOneWay, pose } = differences
  const outline = { geometry, cells, isOneWay }
  if (kind === 'marker') {
    const isAtRest = motion === 'still' || motion === 'toggled'
    const decide = ({ isVariable }: NodeEvidence) => ({
      change: { geometry, pose: isAtRest && !isVariable ? pose : undefined },
      isUncertain: false,
    })
    return { needsVisit: false, decide }
  }

  // Its phase depends on when the camera arrives. Any other difference between the runs may be random.
  const startsOnScreen = context.screenNodes.has(node) && motion === 'still'
  if (startsOnScreen) return createFixedPlan({ ...outline, motion: 'onScreen' })
  if (context.screenNodes.has(node)) return createFixedPlan({ ...outline, motion: 'unknown' })

  const objectNodes = autonomy.listObjectNodes(node)
  // Once it leaves the screen, or after an error, a script may not do what it does in the recording.
  const isUnrepresentative = objectNodes.some(
    (part) => part.type.startsWith('VisibleOnScreen') || context.hasScriptError(part),
  )
  if (isUnrepresentative && motion === 'still') return createFixedPlan(outline)

  const savedPath = node.trajectory?.path
  const isUnknownInFiles =
    !node.trajectory && (node.motion !== undefined || (owners.some(isNamedMover) && !owners[1]?.isStill))
  const unknownChange: PlannedChange = {
    change: { ...outline, motion: isUnknownInFiles && node.motion ? undefined : 'unknown' },
    isUncertain: false,
  }
  const isPathTooLong = savedPath && 2 * sumSeconds(savedPath.waypoints) * tickRate > tickCount
  if (isPathTooLong && typeof motion === 'string') return createFixedPlan(outline)
  if (motion === 'toggled' && !node.motion) return createFixedPlan({ ...outline, pose, motion })
  if (motion === 'aperiodic')
    return { ...createFixedPlan(unknownChange.change), mayHaveLongPeriod: bodyClass !== 'RigidBody2D' }
  if (motion === 'irregular' || motion === 'toggled' || (motion === 'still' && savedPath))
    return createFixedPlan(unknownChange.change)

  const isFloorShape = kind === 'floor' && !behaviour.state.cells
  if (motion !== 'still') {
    const waypoints = createWaypoints(motion, tickRate)
    if (agreesWithFiles(node, waypoints, behaviour.position, tickRate)) return createFixedPlan(outline)
    const isAutonomous = !isUnrepresentative && autonomy.isAutonomousShape(node)
    const needsVisit = isFloorShape && !isAutonomous
    const change = { ...differences, pose: getRecordedPose(behaviour), motion: waypoints }
    const decide = ({ isVariable, isVisited }: NodeEvidence) =>
      isVariable || (needsVisit && !isVisited)
        ? unknownChange
        : { change, isUncertain: !isAutonomous || motion.isApproximate }
    return { needsVisit, decide }
  }

  if (!isUnknownInFiles) {
    const hasDifference = Object.keys(differences).length > 0
    // What a script turns on or off at the start, it may switch again later.
    const isSwitched = differences.isDisabled !== undefined || differences.collisionLayer !== undefined
    const decide = ({ isVariable }: NodeEvidence) =>
      hasDifference && isVariable ? unknownChange : { change: differences, isUncertain: isSwitched }
    return { needsVisit: isFloorShape && hasDifference, decide }
  }

  // The files leave its motion open. If it stays still under the player, proofs may use it, but a switch may yet move it.
  const isPlainFloor = owners.every((owner) => isGenericCategory(classifyNode(owner)) || isNamedMover(owner))
  const needsVisit =
    isFloorShape && isPlainFloor && node.motion?.kind !== 'collisionToggle' && !behaviour.state.isDisabled
  const decide = ({ isVariable, isVisited }: NodeEvidence): PlannedChange =>
    needsVisit && isVisited && !isVariable
      ? { change: { ...differences, motion }, isUncertain: true }
      : { change: outline, isUncertain: false }
  return { needsVisit, decide }
}
