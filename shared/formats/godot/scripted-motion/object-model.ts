import type { Point } from '../../../level/level'
import { InstanceContext, MethodTable, ScriptInstance, type ScriptFile } from '../../gdscript/instance'
import { applyBinaryOperator } from '../../gdscript/operators'
import { Signal } from '../../gdscript/signals'
import { createVector, getNumber, Scalar, Vector, type Value } from '../../gdscript/values'
import type { BakedCurve } from '../read-curve'
import { getNodeProperty, getSavedPose, type SceneNode } from '../read-nodes'
import { toNumber } from '../read-resources'
import type { GodotValue } from '../resource-text'
import { getPathText } from '../scene-index'
import { toScriptValue, type SceneScripts } from '../scene-scripts'
import { createShapeClass, type ShapeModel } from './shape-model'
import { TWEEN_CLASS, TweenModel } from './tween-model'

// Models what the script of a moving object uses: its nodes' transforms, tweens and timers.

export const TICK_RATE = 60
const MAX_ACTIVE_COUNT = 64
const DEGREE = Math.PI / 180
/** Their effect depends on the rest of the level, or ends the object's motion. */
const UNSUPPORTED_METHOD_PATTERN = /^(move_and_\w+|queue_free|free|look_at|reparent|apply_\w+)$/

interface Countdown {
  seconds: number
  onTimeout(): void
}

/** The state of the trace of one script. */
export class ObjectContext extends InstanceContext {
  /** False once the script does something that the model lacks. */
  isSupported = true
  readonly models = new Map<SceneNode, NodeModel>()
  readonly calledFunctionNames = new Set<string>()
  readonly countdowns = new Set<Countdown>()
  private tweens: TweenModel[] = []

  constructor(
    readonly scripts: SceneScripts,
    readonly scriptNode: SceneNode,
    /** By the PathFollow2D that follows each. */
    readonly curves: ReadonlyMap<SceneNode, BakedCurve>,
  ) {
    super()
  }

  reportUnsupported = (): undefined => void (this.isSupported = false)

  getModel(node: SceneNode): NodeModel {
    if (!this.models.has(node)) this.models.set(node, new NodeModel(this, node))
    return this.models.get(node)!
  }

  getGlobal(name: string): Value {
    if (name === 'Engine') return new MethodTable((method) => (method === 'is_editor_hint' ? false : undefined))
    if (name.endsWith('Shape2D')) return createShapeClass(name)
    return name === 'Tween' ? TWEEN_CLASS : undefined
  }

  loadResource(): Value {
    return undefined
  }

  getInnerClass({ path, tree }: ScriptFile, name: string): Value {
    return new MethodTable((method, args) => {
      if (method !== 'new') return undefined
      const instance = new ScriptInstance(this, [{ path, tree: tree.classes.get(name)! }])
      instance.initialiseVariables(false)
      instance.callMethod('_init', args)
      return instance
    })
  }

  suspendUntil(awaited: Value, resume: () => void): boolean {
    if (awaited instanceof Signal) awaited.addContinuation(resume)
    else if (awaited === undefined) this.reportUnsupported()
    return awaited instanceof Signal
  }

  createTween(): Value {
    if (this.tweens.length >= MAX_ACTIVE_COUNT) return this.reportUnsupported()
    this.tweens.push(new TweenModel(this.reportUnsupported))
    return this.tweens.at(-1)
  }

  callTreeMethod(name: string, [argument]: Value[]): Value {
    if (name === 'create_tween') return this.createTween()
    const seconds = getNumber(argument)
    if (name !== 'create_timer') return undefined
    if (seconds === undefined || this.countdowns.size >= MAX_ACTIVE_COUNT) return this.reportUnsupported()
    const signal = new Signal()
    this.countdowns.add({ seconds, onTimeout: () => signal.emit() })
    return new MethodTable(
      () => undefined,
      () => signal,
    )
  }

  /** Whether no later tick can change anything. */
  get isIdle(): boolean {
    return !this.tweens.length && !this.countdowns.size && !this.getModel(this.scriptNode).listActiveCallbacks().length
  }

  advanceTick(): void {
    this.statementCount = 0
    this.getModel(this.scriptNode).process()
    for (const countdown of [...this.countdowns]) {
      countdown.seconds -= 1 / TICK_RATE
      if (countdown.seconds > 1e-9) continue
      this.countdowns.delete(countdown)
      countdown.onTimeout()
    }
    for (const tween of [...this.tweens]) tween.advance(1 / TICK_RATE)
    this.tweens = this.tweens.filter(({ isFinished }) => !isFinished)
  }
}

const toPoint = (value: Value): Point | undefined =>
  value instanceof Vector && value.x && value.y ? { x: value.x.value, y: value.y.value } : undefined

/** One node. Only the traced script's node has a script. */
export class NodeModel extends ScriptInstance {
  /** The engine's properties that the script has set. */
  readonly writtenNames = new Set<string>()
  private readonly disabledCallbacks = new Set<string>()
  private countdown: Countdown | undefined
  private isReady = false

  constructor(
    override readonly context: ObjectContext,
    readonly node: SceneNode,
  ) {
    const tree = node === context.scriptNode && context.scripts.instances.get(node.properties)?.tree
    super(context, tree ? [{ path: '', tree }] : [])
    const { position, rotation } = getSavedPose(node)
    this.fields.set('position', createVector(position.x, position.y))
    this.fields.set('rotation', new Scalar(rotation))
    this.fields.set('progress', new Scalar(toNumber(getNodeProperty(node, 'progress'), 0)))
  }

  setSavedShape(shape: ShapeModel): void {
    this.fields.set('shape', shape)
  }

  /** Runs what Godot does when the script's node enters the level. */
  start(): void {
    const { context, node } = this
    this.initialiseVariables(false)
    for (const [name, { type }] of this.chain[0].tree.variables)
      if (node.properties.has(name)) this.setMember(name, this.convertValue(getNodeProperty(node, name), type))
    for (const timer of node.children.filter(({ type }) => type === 'Timer')) {
      for (const { signal, target, method } of timer.connections ?? [])
        if (target === node.properties)
          context
            .getModel(timer)
            .getSignal(signal)
            .callMethod('connect', [this.getMember(method)])
      if (getNodeProperty(timer, 'autostart') === true) context.getModel(timer).callMethod('start', [])
    }
    this.initialiseVariables(true)
    this.isReady = true
    this.callMethod('_ready', [])
  }

  listActiveCallbacks(): string[] {
    return ['_physics_process', '_process'].filter(
      (name) => this.hasFunction(name) && !this.disabledCallbacks.has(name),
    )
  }

  process(): void {
    for (const name of this.listActiveCallbacks()) this.callMethod(name, [new Scalar(1 / TICK_RATE)])
  }

  override callMethod(name: string, args: Value[], firstIndex?: number): Value {
    if (this.hasFunction(name)) this.context.calledFunctionNames.add(name)
    return super.callMethod(name, args, firstIndex)
  }

  private convertValue(value: GodotValue | undefined, type: string): Value {
    if (Array.isArray(value)) return value.map((item) => this.convertValue(item, type))
    const path = typeof value === 'object' && getPathText(value)
    if (!path) return toScriptValue(value)
    return type.includes('NodePath') ? path : this.findModel(path)
  }

  private findModel(path: Value): Value {
    const node = typeof path === 'string' && this.context.scripts.index.findNode(this.node, path)
    return node ? this.context.getModel(node) : undefined
  }

  /** Maps this node's `position` to the world. It assumes that no ancestor moves. */
  private getParentTransform() {
    return this.context.scripts.index.locations.get(this.node)!.parentTransform
  }

  private convertToLocal({ x, y }: Point): Vector {
    const [origin, a, b] = [
      [0, 0],
      [1, 0],
      [0, 1],
    ].map(([px, py]) => this.getParentTransform()({ x: px, y: py }))
    const [ax, ay, bx, by, dx, dy] = [
      a.x - origin.x,
      a.y - origin.y,
      b.x - origin.x,
      b.y - origin.y,
      x - origin.x,
      y - origin.y,
    ]
    const determinant = ax * by - ay * bx
    return createVector((dx * by - dy * bx) / determinant, (ax * dy - ay * dx) / determinant)
  }

  private getCurveLength(): Value {
    const curve = this.context.curves.get(this.node)
    return curve && new Scalar(curve.length)
  }

  protected override getEngineMember(name: string): Value {
    if (name === 'global_position') {
      const position = toPoint(this.fields.get('position'))
      return position && createVector(this.getParentTransform()(position).x, this.getParentTransform()(position).y)
    }
    if (name === 'rotation_degrees') return applyBinaryOperator('/', this.fields.get('rotation'), new Scalar(DEGREE))
    if (name === 'progress_ratio') return applyBinaryOperator('/', this.fields.get('progress'), this.getCurveLength())
    if (name === 'curve') {
      const follower = this.node.children.find((child) => this.context.curves.has(child))
      const length = follower && this.context.getModel(follower).getCurveLength()
      return new MethodTable((method) => (method === 'get_baked_length' ? length : undefined))
    }
    if (name === 'timeout') return this.getSignal(name)
    if (!this.fields.has(name) && this.node.properties.has(name)) return toScriptValue(getNodeProperty(this.node, name))
    return this.fields.get(name)
  }

  protected override setEngineMember(name: string, value: Value): void {
    if (name === 'global_position') {
      const position = toPoint(value)
      return this.setEngineMember('position', position && this.convertToLocal(position))
    }
    if (name === 'rotation_degrees')
      return this.setEngineMember('rotation', applyBinaryOperator('*', value, new Scalar(DEGREE)))
    if (name === 'progress_ratio')
      return this.setEngineMember('progress', applyBinaryOperator('*', value, this.getCurveLength()))
    this.writtenNames.add(name)
    this.fields.set(name, name === 'progress' ? this.limitProgress(value) : value)
  }

  /** A PathFollow2D wraps its progress if it loops, and otherwise clamps it. */
  private limitProgress(value: Value): Value {
    const [progress, length] = [getNumber(value), getNumber(this.getCurveLength())]
    if (progress === undefined || length === undefined) return undefined
    if (this.getMember('loop') === false) return new Scalar(Math.min(Math.max(progress, 0), length))
    return new Scalar(progress && (progress - Math.floor(progress / length) * length || length))
  }

  private startTimer(): void {
    const seconds =
      this.fields.has('wait_time') || this.node.properties.has('wait_time') ? getNumber(this.getMember('wait_time')) : 1
    if (seconds === undefined) return this.context.reportUnsupported()
    const onTimeout = () => {
      if (this.getMember('one_shot') !== true) this.startTimer()
      this.getSignal('timeout').emit()
    }
    this.context.countdowns.add((this.countdown = { seconds, onTimeout }))
  }

  private callTimerMethod(name: string, [seconds]: Value[]): Value {
    const { countdowns } = this.context
    if (name === 'is_stopped') return !countdowns.has(this.countdown!)
    if (name === 'start' || name === 'stop') countdowns.delete(this.countdown!)
    if (name === 'start' && seconds !== undefined) this.setMember('wait_time', seconds)
    if (name === 'start') this.startTimer()
    return undefined
  }

  protected override callEngineMethod(name: string, args: Value[]): Value {
    const { context, node } = this
    const [first] = args
    if (node.type === 'Timer') return this.callTimerMethod(name, args)
    if (name === 'get_node' || name === 'get_node_or_null') return this.findModel(first)
    if (name === 'is_node_ready' || name === 'is_inside_tree') return this.isReady
    if (name === 'get_parent') return this.findModel('..')
    if (name === 'get_meta') return toScriptValue(getNodeProperty(node, `metadata/${String(first)}`)) ?? args[1]
    if (name === 'create_tween') return context.createTween()
    if (name === 'get_tree') return new MethodTable((method, treeArgs) => context.callTreeMethod(method, treeArgs))
    if (name === 'translate') this.setMember('position', applyBinaryOperator('+', this.getMember('position'), first))
    else if (name === 'rotate') this.setMember('rotation', applyBinaryOperator('+', this.getMember('rotation'), first))
    else if (name === 'play' && node.type === 'AnimationPlayer')
      this.setMember('autoplay', args.length === 1 ? first : undefined)
    else if (name === 'set_process' || name === 'set_physics_process')
      this.disabledCallbacks[first === false ? 'add' : 'delete'](name.slice('set'.length))
    else if (UNSUPPORTED_METHOD_PATTERN.test(name)) context.reportUnsupported()
    return undefined
  }

  /** Undefined if the script has made any of these unknown. */
  getPose(): { position: Point; rotation: number; progress: number } | undefined {
    const position = toPoint(this.fields.get('position'))
    const [rotation, progress] = ['rotation', 'progress'].map((name) => getNumber(this.fields.get(name)))
    return position && rotation !== undefined && progress !== undefined ? { position, rotation, progress } : undefined
  }
}
