import { translateShape } from '../../level/geometry'
import type { Point } from '../../level/level'
import { clamp } from '../../numbers'
import { compressSamples } from '../map/paths'
import { LOOP_MODES, type Animation, type AnimationTrack } from './read-animation'
import type { BakedCurve } from './read-curve'
import {
  getNodeProperty,
  getSavedPose,
  getWorldTransform,
  IDENTITY_TRANSFORM,
  type NodePose,
  type NodeTrajectory,
  type PointTransform,
  type SceneNode,
} from './read-nodes'
import { toNumber } from './read-resources'
import { createTrackSampler } from './sample-track'
import type { SceneIndex } from './scene-index'

// Plays a scene's looping animations tick by tick, to find the exact path of each node that they only translate.

const TICK_RATE = 60
const MAX_PERIOD_TICKS = 600 * TICK_RATE
/** For all nodes of one scene. Further nodes are hatched along their animations. */
const MAX_SAMPLE_COUNT = 1_000_000
/** On the elements of a transform's matrix. */
const BASIS_TOLERANCE = 1e-4
const PROGRESS_EPSILON = 1e-5
const SUPPORTED_PROPERTY_PATTERN = /^((position|scale)(:[xy])?|rotation(_degrees)?|progress(_ratio)?|[hv]_offset)$/

/** What sets the transform of one node. */
export interface NodeDrivers {
  tracks: AnimationTrack[]
  /** For a PathFollow2D. */
  curve?: BakedCurve
  /** A RemoteTransform2D. */
  remote?: SceneNode
  /** Something else may move it too, such as a script or the camera. */
  isUnpredictable?: boolean
}

interface TransformSampler {
  periodTicks: number
  getTransform(tick: number): PointTransform
}

type AnimatedPose = NodePose & { progress: number; offset: Point }

const getGreatestDivisor = (a: number, b: number): number => (b ? getGreatestDivisor(b, a % b) : a)
const getCommonPeriod = (a: number, b: number) =>
  Math.max(a, b) > MAX_PERIOD_TICKS ? Infinity : (a / getGreatestDivisor(a, b)) * b
const getCycleSeconds = ({ seconds, loopMode }: Animation) => (loopMode === LOOP_MODES.pingPong ? 2 : 1) * seconds

function getPeriodTicks(animation: Animation): number {
  const { speedScale } = animation
  return speedScale ? Math.max(1, Math.round((getCycleSeconds(animation) * TICK_RATE) / Math.abs(speedScale))) : 1
}

function getAnimationTime(animation: Animation, tick: number): number {
  const phase = (tick / getPeriodTicks(animation)) % 1
  const time = getCycleSeconds(animation) * (animation.speedScale < 0 && phase ? 1 - phase : phase)
  return time > animation.seconds ? 2 * animation.seconds - time : time
}

function applyTrackValue(pose: AnimatedPose, property: string, [x, y = x]: number[], curve?: BakedCurve): void {
  const [name, axis] = property.split(':')
  if (name === 'position' || name === 'scale') pose[name] = axis ? { ...pose[name], [axis]: x } : { x, y }
  else if (name === 'rotation' || name === 'progress') pose[name] = x
  else if (name === 'rotation_degrees') pose.rotation = (x * Math.PI) / 180
  else if (name === 'progress_ratio') pose.progress = x * (curve?.length ?? 0)
  else pose.offset = { ...pose.offset, [name === 'h_offset' ? 'x' : 'y']: x }
}

function followCurve(follower: SceneNode, pose: AnimatedPose, curve: BakedCurve): NodePose {
  const { progress, offset } = pose
  // A follower that loops is at the curve's end, not its start, after each whole lap.
  const lapCount =
    getNodeProperty(follower, 'loop') === false ? 0 : Math.ceil((progress - PROGRESS_EPSILON) / curve.length) - 1
  const distance =
    Math.abs(progress) < PROGRESS_EPSILON ? 0 : clamp(progress - lapCount * curve.length, 0, curve.length)
  const { position, rotation } = curve.getPose(distance)
  const rotates = getNodeProperty(follower, 'rotates') !== false
  const [cos, sin] = rotates ? [Math.cos(rotation), Math.sin(rotation)] : [1, 0]
  return {
    scale: pose.scale,
    rotation: rotates ? rotation : pose.rotation,
    position: translateShape(position, offset.x * cos - offset.y * sin, offset.x * sin + offset.y * cos),
  }
}

/** The images of the origin and of the two unit vectors. */
function getMatrix(transform: PointTransform): Point[] {
  const origin = transform({ x: 0, y: 0 })
  const basis = [transform({ x: 1, y: 0 }), transform({ x: 0, y: 1 })]
  return [origin, ...basis.map((point) => translateShape(point, -origin.x, -origin.y))]
}

function getWorldPose(transform: PointTransform): NodePose {
  const [position, basisX, basisY] = getMatrix(transform)
  const orientation = Math.sign(basisX.x * basisY.y - basisX.y * basisY.x)
  const scale = { x: Math.hypot(basisX.x, basisX.y), y: orientation * Math.hypot(basisY.x, basisY.y) }
  return { position, rotation: Math.atan2(basisX.y, basisX.x), scale }
}

export class TrajectoryFinder {
  private readonly samplers = new Map<SceneNode, TransformSampler | null>()
  private sampleCount = 0

  constructor(
    private readonly index: SceneIndex,
    private readonly drivers: ReadonlyMap<SceneNode, NodeDrivers>,
  ) {}

  /** Null if the node's transform over time is not determined by the scene. */
  private getSampler(node: SceneNode | null): TransformSampler | null {
    if (!node) return { periodTicks: 1, getTransform: () => IDENTITY_TRANSFORM }
    if (!this.samplers.has(node)) {
      // The null stays in effect for a cycle of remote transforms.
      this.samplers.set(node, null)
      this.samplers.set(node, this.createSampler(node))
    }
    return this.samplers.get(node)!
  }

  private createSampler(node: SceneNode): TransformSampler | null {
    const { tracks: allTracks = [], curve, remote, isUnpredictable } = this.drivers.get(node) ?? {}
    const tracks = allTracks.filter(({ animation }) => animation.isAutoplay)
    const isSupported = ({ property, keys, animation }: AnimationTrack) =>
      SUPPORTED_PROPERTY_PATTERN.test(property) &&
      keys.length > 0 &&
      keys.every(({ value }) => value.length > 0) &&
      animation.seconds > 0 &&
      animation.loopMode !== LOOP_MODES.none
    // The trace of a scripted loop shows that its script starts no animation.
    const mayStartLater = allTracks.length > 0 && !tracks.length && !node.scriptedLoop
    if (isUnpredictable || mayStartLater || !tracks.every(isSupported)) return null
    if (remote && (this.drivers.get(remote)?.remote || getNodeProperty(remote, 'use_global_coordinates') === false))
      return null
    const parent = this.getSampler(this.index.getParent(node))
    const source = remote && this.getSampler(remote)
    if (!parent || source === null) return null
    const scriptedPoses = node.scriptedLoop?.poses
    const periods = [
      parent.periodTicks,
      source?.periodTicks ?? 1,
      scriptedPoses?.length ?? 1,
      ...tracks.map(({ animation }) => getPeriodTicks(animation)),
    ]
    const trackSamplers = tracks.map(createTrackSampler)
    const getNumber = (name: string) => toNumber(getNodeProperty(node, name), 0)
    const savedPose = {
      ...getSavedPose(node),
      progress: getNumber('progress'),
      offset: { x: getNumber('h_offset'), y: getNumber('v_offset') },
    }
    const getTransform = (tick: number) => {
      const pose = { ...savedPose, ...scriptedPoses?.[tick % scriptedPoses.length] }
      tracks.forEach(({ property, animation }, index) =>
        applyTrackValue(pose, property, trackSamplers[index](getAnimationTime(animation, tick)), curve),
      )
      const transform = getWorldTransform(
        node,
        parent.getTransform(tick),
        curve ? followCurve(node, pose, curve) : pose,
      )
      if (!remote || !source) return transform
      const [ownPose, remotePose] = [transform, source.getTransform(tick)].map(getWorldPose)
      const selectPose = (name: string) => (getNodeProperty(remote, `update_${name}`) === false ? ownPose : remotePose)
      return getWorldTransform(node, IDENTITY_TRANSFORM, {
        position: selectPose('position').position,
        rotation: selectPose('rotation').rotation,
        scale: selectPose('scale').scale,
      })
    }
    return { periodTicks: periods.reduce(getCommonPeriod), getTransform }
  }

  /** Undefined if the node's motion is not determined, or not a translation. A circle may also rotate. */
  findTrajectory(node: SceneNode, { isCircle }: { isCircle: boolean }): NodeTrajectory | undefined {
    const sampler = this.getSampler(node)
    if (!sampler || sampler.periodTicks > Math.min(MAX_PERIOD_TICKS, MAX_SAMPLE_COUNT - this.sampleCount))
      return undefined
    this.sampleCount += sampler.periodTicks
    const transform = sampler.getTransform(0)
    const getInvariants = ([, a, b]: Point[]) =>
      isCircle ? [Math.hypot(a.x, b.x), Math.hypot(a.y, b.y), a.x * a.y + b.x * b.y] : [a.x, a.y, b.x, b.y]
    const initialMatrix = getMatrix(transform)
    const initialInvariants = getInvariants(initialMatrix)
    const offsets: Point[] = []
    for (let tick = 0; tick < sampler.periodTicks; tick++) {
      const matrix = getMatrix(sampler.getTransform(tick))
      if (!getInvariants(matrix).every((value, index) => Math.abs(value - initialInvariants[index]) < BASIS_TOLERANCE))
        return undefined
      offsets.push(translateShape(matrix[0], -initialMatrix[0].x, -initialMatrix[0].y))
    }
    const waypoints = compressSamples(offsets, TICK_RATE)
    return { transform, path: waypoints.length > 1 ? { waypoints } : undefined }
  }
}
