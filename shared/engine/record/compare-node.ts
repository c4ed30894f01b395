import { readShapes } from '../../formats/godot/read-bodies'
import { getNodeProperty, getWorldTransform, IDENTITY_TRANSFORM, type SceneNode } from '../../formats/godot/read-nodes'
import { toNumber } from '../../formats/godot/read-resources'
import type { PreparedScene } from '../../formats/godot/prepare-scene'
import { RecordingWriter } from '../../formats/godot/recording/apply-recording'
import type { ChangedNode } from '../../formats/godot/recording/recording-file'
import type { Point } from '../../level/level'
import { hasSameCells } from './compare-structure'
import { isStationary } from './find-loop'
import type { Behaviour } from './tracks'

/** Their images show a difference in a transform's basis, at the size of a large shape. */
const PROBE_POINTS = [
  { x: 0, y: 0 },
  { x: 100, y: 0 },
  { x: 0, y: 100 },
]

const areSamePoints = (points: Point[], otherPoints: Point[]) =>
  points.length === otherPoints.length && points.every((point, index) => isStationary([point, otherPoints[index]]))

async function listOutlinePoints(node: SceneNode): Promise<Point[]> {
  return (await readShapes(node, /* isEnabledLater */ true)).flatMap(({ points }) => points)
}

export const getRecordedPose = ({ state: { rotation, scale, skew }, position }: Behaviour) =>
  ({ position: [position.x, position.y], rotation, scale, skew }) satisfies ChangedNode['pose']

/** The fields in which the observed state of a collision shape or a tile layer differs from the scene's files. */
export async function compareNodeState(
  { project, scripts: { index } }: PreparedScene,
  node: SceneNode,
  behaviour: Behaviour,
): Promise<Omit<ChangedNode, 'path' | 'motion'>> {
  const { geometry, cells, isDisabled, isOneWay, collisionLayer } = behaviour.state
  const pose = getRecordedPose(behaviour)
  const observedNode = { ...node, properties: new Map(node.properties) }
  const writer = new RecordingWriter(project)
  writer.setState(observedNode, undefined, { path: '', geometry })
  writer.setPose(observedNode, pose)

  const { parent, parentTransform } = index.locations.get(node)!
  const savedTransform = node.trajectory?.transform ?? getWorldTransform(node, parentTransform)
  const observedTransform = getWorldTransform(observedNode, IDENTITY_TRANSFORM)
  const hasSamePose = areSamePoints(PROBE_POINTS.map(savedTransform), PROBE_POINTS.map(observedTransform))
  const wasDisabled =
    getNodeProperty(node, 'disabled') === true ||
    ['enabled', 'collision_enabled'].some((name) => getNodeProperty(node, name) === false)
  const changes = { ...(!hasSamePose && { pose }), ...(isDisabled !== wasDisabled && { isDisabled }) }
  if (cells) return { ...changes, ...(!hasSameCells(node, cells) && { cells }) }
  const hasSameOutline = areSamePoints(await listOutlinePoints(node), await listOutlinePoints(observedNode))
  return {
    ...changes,
    ...(geometry && !hasSameOutline && { geometry }),
    ...(isOneWay !== (getNodeProperty(node, 'one_way_collision') === true) && { isOneWay }),
    ...(collisionLayer !== toNumber(getNodeProperty(parent!, 'collision_layer'), 1) && { collisionLayer }),
  }
}
