import {
  InstanceContext,
  MethodTable,
  ScriptInstance,
  type ScriptChain,
  type ScriptFile,
} from '../../gdscript/instance'
import { applyBinaryOperator } from '../../gdscript/operators'
import { Signal } from '../../gdscript/signals'
import { createInteger, createVector, Scalar, Vector, type Value } from '../../gdscript/values'
import { BodyModel } from './body-model'
import type { GameData, StoredObject, StoredValue } from './game-data'
import { InputModel } from './input-model'
import { NodeModel, TimerModel, type NodeContext } from './node-model'

/** The assumed duration of an animation, a tween or anything else that is awaited and not modelled. */
const UNMODELLED_WAIT_SECONDS = 0.3
const MAX_TIMER_COUNT = 200
const RESOURCE_TYPE_PATTERN = /^(|Resource|RefCounted|Object)$/

/** What the code alone does not determine. */
export interface Assumptions {
  unknownConditionResult: boolean
  /** Variables of the player and the autoloads that the rest of the game is assumed to have set. */
  flags: ReadonlyMap<string, boolean | undefined>
}

/** The abstract state of the player's scene and the autoloads. */
export class GameModel extends InstanceContext implements NodeContext {
  readonly delta: number
  readonly body: BodyModel
  readonly sceneTree = new MethodTable(
    (name, args) => this.callTreeMethod(name, args),
    (name) => (name === 'paused' ? false : name.endsWith('_frame') ? this.frameSignal : undefined),
  )
  private readonly input: InputModel
  private readonly frameSignal = new Signal()
  private readonly globals = new Map<string, Value>()
  private readonly instances = new Map<StoredObject, ScriptInstance>()
  private readonly root: NodeModel
  private timers: TimerModel[] = []
  private tick = 0

  constructor(
    private readonly data: GameData,
    private readonly assumptions: Assumptions,
    queriedActions: Set<string>,
  ) {
    super()
    this.unknownConditionResult = assumptions.unknownConditionResult
    this.delta = 1 / data.tickRate
    this.input = new InputModel(queriedActions)
    this.root = this.createNode(data.root)
    this.body = this.instances.get(data.body) as BodyModel
    this.body.gravity = applyBinaryOperator('*', createVector(0, 1), this.getSetting('physics/2d/default_gravity'))
    this.loadTree(data.root)
    for (const node of this.root.listSubtree().filter(({ hasPlayed }) => hasPlayed)) {
      const animationName = node.getMember('animation')
      this.waitForTimer(() => node.getSignal('animation_finished', false).emit([animationName]))
    }
  }

  /** Sets the assumed flags again, since a script may have reset them. */
  applyFlags(): void {
    if (!this.assumptions.flags.size) return
    for (const instance of this.instances.values())
      for (const [name, value] of this.assumptions.flags)
        if (instance.listVariableNames().includes(name)) instance.setMember(name, value)
  }

  /** The variables in use that are booleans, or integers that may be a state or a count of lives, with their values. */
  listFlags(): [string, boolean | number][] {
    return [...this.instances.values()].flatMap((instance) =>
      instance.listVariableNames().flatMap((name): [string, boolean | number][] => {
        const value = instance.getMember(name)
        if (value instanceof Scalar) return value.isInteger && value.value === 0 ? [[name, 0]] : []
        return typeof value === 'boolean' ? [[name, value]] : []
      }),
    )
  }

  advanceTick(actions: readonly string[]): void {
    this.statementCount = 0
    this.tick++
    this.body.beginTick()
    const nodes = this.root.listSubtree()
    const notifyNodes = (callbackName: string, argument: Value) => {
      for (const node of nodes)
        if (node.hasFunction(callbackName) && node.isProcessing(callbackName)) node.callMethod(callbackName, [argument])
    }
    for (const event of this.input.holdActions(actions))
      for (const callbackName of ['_input', '_unhandled_key_input', '_unhandled_input'])
        notifyNodes(callbackName, event)
    this.frameSignal.emit()
    for (const callbackName of ['_physics_process', '_process']) notifyNodes(callbackName, new Scalar(this.delta))
    for (const node of [...nodes, ...this.timers]) if (node instanceof TimerModel) node.advanceTimer()
    this.timers = this.timers.filter((timer) => !timer.callMethod('is_stopped', []))
  }

  isTouching(x: number, y: number): boolean {
    return Math.abs(x) > Math.abs(y) ? x > 0 && this.body.wallDistance === 0 : y > 0 && this.body.floorDistance === 0
  }

  addToTree(node: NodeModel): void {
    for (const descendant of node.listSubtree()) descendant.callMethod('_enter_tree', [])
    this.makeReady(node)
  }

  private makeReady(node: NodeModel): void {
    if (node.isReady) return
    for (const child of [...node.children]) this.makeReady(child)
    node.initialiseVariables(true)
    if (node instanceof TimerModel && node.getMember('autostart') === true) node.startTimer()
    node.isReady = true
    node.callMethod('_ready', [])
    node.getSignal('ready').emit()
  }

  private constructObject(chain: ScriptChain, type: string, isBody = false): ScriptInstance {
    if (isBody) return new BodyModel(this, chain, type)
    if (RESOURCE_TYPE_PATTERN.test(type)) return new ScriptInstance(this, chain)
    return type === 'Timer' ? new TimerModel(this, chain, type) : new NodeModel(this, chain, type)
  }

  private createNode(stored: StoredObject, parent?: NodeModel): NodeModel {
    const type = RESOURCE_TYPE_PATTERN.test(stored.type) ? 'Node' : stored.type
    const node = this.constructObject(stored.chain, type, stored === this.data.body) as NodeModel
    this.instances.set(stored, node)
    Object.assign(node, { parent, groups: stored.groups })
    node.setMember('name', stored.name)
    node.children.push(...stored.children.map((child) => this.createNode(child, node)))
    return node
  }

  /** Initialises the nodes that `createNode` made for `stored`. */
  private loadTree(stored: StoredObject): void {
    const loadSubtree = (object: StoredObject) => {
      this.loadProperties(object)
      object.children.forEach(loadSubtree)
    }
    loadSubtree(stored)
    this.addToTree(this.instances.get(stored) as NodeModel)
    this.applyFlags()
  }

  private loadProperties(stored: StoredObject): void {
    const instance = this.instances.get(stored)!
    instance.initialiseVariables(false)
    instance.callMethod('_init', [])
    for (const [name, value] of stored.properties) instance.setMember(name, this.loadValue(value, instance))
    for (const { signal, target, method } of stored.connections)
      instance.getSignal(signal).callMethod('connect', [this.instances.get(target)?.getMember(method)])
  }

  private loadValue(value: StoredValue, owner?: ScriptInstance): Value {
    if (typeof value !== 'object' || value === null || value instanceof Scalar || value instanceof Vector) return value
    if (Array.isArray(value)) return value.map((item) => this.loadValue(item, owner))
    if (value instanceof Map) return new Map([...value].map(([key, item]) => [key, this.loadValue(item, owner)]))
    if ('nodePath' in value) return owner instanceof NodeModel ? owner.findNode(value.nodePath) : undefined
    if (!this.instances.has(value)) {
      this.instances.set(value, new ScriptInstance(this, value.chain))
      this.loadProperties(value)
    }
    return this.instances.get(value)
  }

  private getSetting(name: Value): Value {
    return this.loadValue(this.data.settings.get(String(name)))
  }

  getGlobal(name: string): Value {
    if (this.globals.has(name)) return this.globals.get(name)
    const autoload = this.data.autoloads.get(name)
    const value = autoload ? this.createNode(autoload) : (this.createSingleton(name) ?? this.findClass(name))
    this.globals.set(name, value)
    if (autoload) this.loadTree(autoload)
    return value
  }

  private createSingleton(name: string): Value {
    const createTable = (methods: Record<string, (args: Value[]) => Value>, members: Record<string, Value> = {}) =>
      new MethodTable(
        (methodName, args) => (Object.hasOwn(methods, methodName) ? methods[methodName](args) : undefined),
        (memberName) => (Object.hasOwn(members, memberName) ? members[memberName] : undefined),
      )
    // The clock does not start at 0, which scripts use as the time of an event that has not occurred.
    const getMilliseconds = () => createInteger(Math.round(1e5 + this.tick * this.delta * 1000))
    switch (name) {
      case 'Input':
        return this.input
      case 'ProjectSettings':
        return createTable({ get_setting: ([key]) => this.getSetting(key), get: ([key]) => this.getSetting(key) })
      case 'Engine':
        return createTable(
          { is_editor_hint: () => false, get_physics_frames: () => createInteger(this.tick) },
          { physics_ticks_per_second: createInteger(this.data.tickRate), time_scale: new Scalar(1) },
        )
      case 'Time':
        return createTable({ get_ticks_msec: getMilliseconds })
      case 'Timer':
        return createTable({ new: () => new TimerModel(this, [], name) })
      default:
        return /^(KEY|MOUSE_BUTTON)_/.test(name) ? name : undefined
    }
  }

  private findClass(reference: string, referrerPath?: string): Value {
    const chain = this.data.findScript(reference, referrerPath)
    return chain.length ? this.createClass(chain) : undefined
  }

  private createClass(chain: ScriptChain): Value {
    const statics = new ScriptInstance(this, chain)
    const construct = (args: Value[]) => {
      const instance = this.constructObject(chain, chain.at(-1)!.tree.baseName)
      this.callDepth++
      instance.initialiseVariables(false)
      instance.callMethod('_init', args)
      this.callDepth--
      return instance
    }
    const table = new MethodTable(
      (name, args) => (name === 'new' ? construct(args) : statics.callMethod(name, args)),
      (name) => statics.getMember(name),
    )
    return Object.assign(table, { setMember: (name: string, value: Value) => statics.setMember(name, value) })
  }

  getInnerClass({ path, tree }: ScriptFile, name: string): Value {
    return this.createClass(this.data.getChain({ path, tree: tree.classes.get(name)! }))
  }

  loadResource(path: string, referrerPath: string): Value {
    return this.findClass(path, referrerPath) ?? this.loadValue(this.data.resources.get(path))
  }

  suspendUntil(awaited: Value, resume: () => void): boolean {
    if (awaited instanceof Signal && awaited.isModelled) awaited.addContinuation(resume)
    else if (awaited instanceof Signal || awaited === undefined) this.waitForTimer(resume)
    else return false
    return true
  }

  private waitForTimer(resume: () => void): void {
    this.createTimer(new Scalar(UNMODELLED_WAIT_SECONDS)).getSignal('timeout').addContinuation(resume)
  }

  private createTimer(seconds: Value): TimerModel {
    const timer = new TimerModel(this, [], 'Timer')
    timer.setMember('one_shot', true)
    timer.startTimer(seconds)
    if (this.timers.length < MAX_TIMER_COUNT) this.timers.push(timer)
    return timer
  }

  private callTreeMethod(name: string, [argument]: Value[]): Value {
    if (name === 'create_timer') return this.createTimer(argument)
    if (name !== 'get_first_node_in_group') return undefined
    return this.root.listSubtree().find(({ groups }) => groups.includes(String(argument)))
  }
}
