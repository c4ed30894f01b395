import { isSamePoint } from '../../../level/geometry'
import { listMemberNames, walkSyntax } from '../../gdscript/syntax-tree'
import { getNumber } from '../../gdscript/values'
import { findPeriod, listSteps } from '../find-period'
import { BakedCurve } from '../read-curve'
import { loadNodeResource, listSubtree, type SceneNode, type ScriptedPose } from '../read-nodes'
import { classifyNode, containsCollider, containsStart, containsTiles } from '../scene-objects'
import { selectLiveStatements, type SceneScripts, type ScriptInstance } from '../scene-scripts'
import { ObjectContext, TICK_RATE, type NodeModel } from './object-model'

// Follows the script of a platform or a hazard tick by tick, to find the loop that it repeats without the player.

/** A trace is extended to each of these lengths until it shows its loop twice. */
const TRACE_TICK_COUNTS = [10, 30, 90].map((seconds) => seconds * TICK_RATE)
/** For all scripts of one scene. */
const MAX_TOTAL_TICKS = 100_000
/** In pixels. A larger step is a jump to another position, which no path describes. */
const MAX_STEP = 24
const MIN_PERIOD_TICKS = 10
/** A loop need not last a whole number of ticks, so two laps may differ by this many of its largest steps. */
const TOLERANCE_STEPS = 1.01
/** Converts an angle to a distance in pixels, when poses are compared. */
const ROTATION_RADIUS = 32
const POSE_PROPERTY_PATTERN = /^(position|rotation|progress)$/
const MOTION_NAME_PATTERN = /^((global_)?position(:[xy])?|rotation(_degrees)?|progress(_ratio)?|translate|rotate|play)$/
const CONTROL_NAME_PATTERN = /tween|^(queue_free|set_(physics_)?process|play|stop|pause|start|kill|set_deferred)$/
/** They change the geometry in a way that a pose does not record. */
const GEOMETRY_PROPERTY_PATTERN =
  /^(scale|skew|(global_)?transform|global_(rotation|scale)\w*|[hv]_offset|curve|shape|disabled)$/

/** They run only when the attempt at the level ends, or if another function enables them. */
const INACTIVE_FUNCTION_PATTERN = /^_(exit_tree|process|physics_process)$|respawn|restart|player_(died|death)/

type NodeScript = ScriptInstance & { node: SceneNode }

type PosesByNode = Map<SceneNode, (ScriptedPose | undefined)[]>

const isDetermined = (context: ObjectContext) =>
  context.isSupported && !context.hasUnknownCondition && !context.hasSkippedCode

/** The nodes that contain a collision shape or a remote transform, and of which the script has set a property that matches `pattern`. */
const listWrittenNodes = ({ models }: ObjectContext, pattern: RegExp) =>
  [...models.values()]
    .filter(({ writtenNames }) => [...writtenNames].some((name) => pattern.test(name)))
    .map(({ node }) => node)
    .filter((node) => listSubtree(node).some(({ type }) => /^(Collision|RemoteTransform2D)/.test(type)))

function mayMoveNodes({ tree, node }: NodeScript): boolean {
  if (classifyNode(node) === 'coin') return false
  if (!containsCollider(node) || containsTiles(node) || containsStart({ ...node, children: [node] })) return false
  return [...walkSyntax([...tree.functions.values()].flatMap(({ body }) => body))].some((syntax) =>
    MOTION_NAME_PATTERN.test('name' in syntax ? syntax.name : syntax.kind === 'literal' ? String(syntax.value) : ''),
  )
}

/** Whether a function that the trace did not reach, such as a handler of contact, may change the motion. */
function hasUntracedControl(instance: NodeScript, { calledFunctionNames }: ObjectContext): boolean {
  const { tree } = instance
  const statements = [...tree.functions]
    .filter(([name]) => !calledFunctionNames.has(name) && !INACTIVE_FUNCTION_PATTERN.test(name))
    .flatMap(([, { body }]) => selectLiveStatements(instance, body))
  return [...walkSyntax(statements)].some((syntax) => {
    if (syntax.kind !== 'assignment' && syntax.kind !== 'call') return false
    const names = listMemberNames(syntax.kind === 'assignment' ? syntax.target : syntax.callee)
    if (syntax.kind === 'assignment') return tree.variables.has(names[0]) || MOTION_NAME_PATTERN.test(names[0])
    const isOwnCall = names.length === 1 || (tree.variables.has(names[0]) && !/sound|audio|sfx|sprite/i.test(names[0]))
    return isOwnCall && (CONTROL_NAME_PATTERN.test(names.at(-1)!) || calledFunctionNames.has(names.join('.')))
  })
}

class MotionTracer {
  private tickCount = 0
  private readonly curves = new Map<SceneNode, BakedCurve>()

  constructor(private readonly scripts: SceneScripts) {}

  async loadCurves(): Promise<void> {
    for (const [node, { parent }] of this.scripts.index.locations) {
      const curve = node.type === 'PathFollow2D' && parent && (await BakedCurve.load(parent))
      if (curve) this.curves.set(node, curve)
    }
  }

  /** Whether the rotation of `node` has no effect, because its shapes are circles round its origin. */
  private async isRound(node: SceneNode): Promise<boolean> {
    const { locations } = this.scripts.index
    for (const shape of listSubtree(node).filter(({ type }) => type.startsWith('Collision'))) {
      const isCentred = isSamePoint(locations.get(shape)!.origin, locations.get(node)!.origin)
      if (!isCentred || (await loadNodeResource(shape, 'shape'))?.type !== 'CircleShape2D') return false
    }
    return true
  }

  /** One lap of `poses`, if they repeat without a jump. */
  private async findLoop(node: SceneNode, poses: ScriptedPose[]): Promise<ScriptedPose[] | undefined> {
    const curve = this.curves.get(node)
    const loop = (await this.isRound(node)) ? poses.map((pose) => ({ ...pose, rotation: 0 })) : poses
    const samples = loop.map(({ position, rotation, progress }) => {
      const { x, y } = curve?.getPose(progress).position ?? position
      return [x, y, ROTATION_RADIUS * Math.cos(rotation), ROTATION_RADIUS * Math.sin(rotation)]
    })
    const largestStep = Math.max(0, ...listSteps(samples))
    if (largestStep === 0 || largestStep > MAX_STEP) return undefined
    const period = findPeriod(samples, TOLERANCE_STEPS * largestStep, MIN_PERIOD_TICKS)
    return period === undefined ? undefined : loop.slice(0, period)
  }

  /** Stores the animation that `_ready` starts, as if the scene played it by itself. */
  private applyAnimations(models: NodeModel[]): void {
    for (const model of models.filter(({ node }) => node.type === 'AnimationPlayer')) {
      const [{ file }] = model.context.scriptNode.properties.values()
      const [name, speedScale] = [model.getMember('autoplay'), getNumber(model.getMember('speed_scale'))]
      if (typeof name !== 'string' || (model.writtenNames.has('speed_scale') && speedScale === undefined)) continue
      model.node.properties.set('autoplay', { value: name, file })
      model.node.properties.set('speed_scale', { value: speedScale ?? 1, file })
    }
  }

  /** Extends `posesByNode` to `tickCount` ticks. Returns false if the files do not determine that many. */
  private extendTrace(context: ObjectContext, posesByNode: PosesByNode, tickCount: number): boolean {
    for (let tick = posesByNode.get(context.scriptNode)?.length ?? 0; tick < tickCount; tick++) {
      if (!isDetermined(context) || context.isIdle || ++this.tickCount > MAX_TOTAL_TICKS) return false
      context.advanceTick()
      for (const [node, model] of context.models) {
        if (!posesByNode.has(node)) posesByNode.set(node, [])
        posesByNode.get(node)![tick] = model.getPose()
      }
    }
    return isDetermined(context)
  }

  /** The loop of each node that the script moves. Undefined unless all have one. */
  private async findLoops(context: ObjectContext): Promise<Map<SceneNode, ScriptedPose[]> | undefined> {
    const posesByNode: PosesByNode = new Map()
    for (const tickCount of TRACE_TICK_COUNTS) {
      if (!this.extendTrace(context, posesByNode, tickCount)) return undefined
      if (listWrittenNodes(context, GEOMETRY_PROPERTY_PATTERN).length) return undefined
      const nodes = listWrittenNodes(context, POSE_PROPERTY_PATTERN)
      const loops = new Map<SceneNode, ScriptedPose[]>()
      for (const node of nodes) {
        // A node that the script first uses after tick 0 has no pose before then.
        const poses = Array.from(posesByNode.get(node)!)
        if (!poses.every((pose) => pose !== undefined)) return undefined
        const loop = await this.findLoop(node, poses)
        if (loop) loops.set(node, loop)
      }
      if (loops.size === nodes.length) return loops
    }
    return undefined
  }

  async traceScript(instance: NodeScript): Promise<void> {
    const context = new ObjectContext(this.scripts, instance.node, this.curves)
    context.getModel(instance.node).start()
    const startedModels = [...context.models.values()].filter(({ writtenNames }) => writtenNames.has('autoplay'))
    const animationNames = startedModels.map((model) => model.getMember('autoplay'))
    const loops = context.isIdle ? [] : await this.findLoops(context)
    if (!loops || !isDetermined(context) || hasUntracedControl(instance, context)) return
    for (const [node, poses] of loops) node.scriptedLoop = { poses, script: instance.node }
    this.applyAnimations(startedModels.filter((model, index) => model.getMember('autoplay') === animationNames[index]))
  }
}

/** Sets `scriptedLoop` on each node that a script moves in a fixed loop, and starts the animations that scripts do. */
export async function traceScriptedMotions(scripts: SceneScripts, playerNode: SceneNode | undefined): Promise<void> {
  const tracer = new MotionTracer(scripts)
  await tracer.loadCurves()
  for (const instance of scripts.instances.values())
    if (instance.node !== playerNode && mayMoveNodes(instance)) await tracer.traceScript(instance)
}
