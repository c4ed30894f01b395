import { ScriptInstance, type InstanceContext, type ScriptChain } from '../../gdscript/instance'
import { createVector, getNumber, Scalar, toBoolean, Vector, type Value } from '../../gdscript/values'

/** What a node needs from the rest of the model. */
export interface NodeContext extends InstanceContext {
  readonly delta: number
  readonly sceneTree: Value
  /** Whether a ray in this direction meets the floor or the wall that the body touches. */
  isTouching(x: number, y: number): boolean
  addToTree(node: NodeModel): void
}

const PROPERTY_DEFAULTS = new Map<string, Value>([
  ...['flip_h', 'flip_v', 'disabled'].map((name): [string, Value] => [name, false]),
  ['visible', true],
  ['rotation', new Scalar(0)],
  ['position', createVector(0, 0)],
  ['global_position', createVector(0, 0)],
  ['scale', createVector(1, 1)],
])
const PROCESSING_SWITCHES = new Map([
  ['set_process', '_process'],
  ['set_physics_process', '_physics_process'],
  ['set_process_input', '_input'],
  ['set_process_unhandled_input', '_unhandled_input'],
])
const ENGINE_SIGNAL_PATTERN = /_(finished|entered|exited|changed)$|^finished$/
const DEFAULT_RAY_TARGET = createVector(0, 50)
const PROCESS_MODE_DISABLED = 4
const MAX_CHILD_COUNT = 500

/** The abstract state of a Node. */
export class NodeModel extends ScriptInstance {
  parent: NodeModel | undefined
  readonly children: NodeModel[] = []
  groups: readonly string[] = []
  isReady = false
  /** Whether `play` has been called. */
  hasPlayed = false
  private readonly disabledCallbacks = new Set<string>()

  constructor(
    protected override readonly context: NodeContext,
    chain: ScriptChain,
    readonly type: string,
  ) {
    super(context, chain)
  }

  listSubtree(): NodeModel[] {
    return [this, ...this.children.flatMap((child) => child.listSubtree())]
  }

  getRoot(): NodeModel {
    return this.parent?.getRoot() ?? this
  }

  isProcessing(callbackName: string): boolean {
    return !this.disabledCallbacks.has(callbackName) && !this.isDisabled()
  }

  private isDisabled(): boolean {
    const mode = getNumber(this.fields.get('process_mode'))
    return mode ? mode === PROCESS_MODE_DISABLED : !!this.parent?.isDisabled()
  }

  /** Undefined if `path` leaves the modelled tree, and null if it is in that tree and names no node. */
  findNode(path: string): NodeModel | null | undefined {
    if (path.startsWith('/root/')) {
      const [name, ...otherNames] = path.slice('/root/'.length).split('/')
      const autoload = this.context.getGlobal(name)
      return autoload instanceof NodeModel ? autoload.findNode(otherNames.join('/')) : undefined
    }
    return path.split('/').reduce<NodeModel | null | undefined>((node, name) => node && node.findRelative(name), this)
  }

  private findRelative(name: string): NodeModel | null | undefined {
    if (name === '' || name === '.') return this
    if (name === '..') return this.parent
    if (name.startsWith('%')) return this.getRoot().findDescendant(name.slice(1))
    return this.children.find((child) => child.fields.get('name') === name) ?? null
  }

  private findDescendant(name: Value): NodeModel | undefined {
    return this.listSubtree().find((node) => node.fields.get('name') === name)
  }

  override isInstanceOf(className: string): boolean {
    return className === this.type || className === 'Node' || super.isInstanceOf(className)
  }

  protected override getEngineMember(name: string): Value {
    if (this.fields.has(name)) return this.fields.get(name)
    if (name === 'owner') return this.parent && this.getRoot()
    if (name === 'ready') return this.getSignal(name)
    return ENGINE_SIGNAL_PATTERN.test(name) ? this.getSignal(name, false) : PROPERTY_DEFAULTS.get(name)
  }

  protected override callEngineMethod(name: string, args: Value[]): Value {
    const [argument] = args
    const callbackName = PROCESSING_SWITCHES.get(name)
    if (callbackName) this.disabledCallbacks[toBoolean(argument) === false ? 'add' : 'delete'](callbackName)
    switch (name) {
      case 'get_node':
      case 'get_node_or_null':
        return typeof argument === 'string' ? this.findNode(argument) : undefined
      case 'has_node':
        return typeof argument === 'string' ? toBoolean(this.findNode(argument)) : undefined
      case 'find_child':
        return this.findDescendant(argument)
      case 'find_children':
        return this.listSubtree().filter((node) => node !== this && (!args[1] || node.isInstanceOf(String(args[1]))))
      case 'get_parent':
        return this.parent
      case 'get_children':
        return [...this.children]
      case 'get_child':
        return this.children.at(getNumber(argument) ?? Infinity)
      case 'get_child_count':
        return new Scalar(this.children.length, true)
      case 'add_child':
        return this.addChild(argument)
      case 'get_tree':
        return this.context.sceneTree
      case 'is_in_group':
        return this.groups.includes(String(argument))
      case 'is_node_ready':
        return this.isReady
      case 'is_inside_tree':
      case 'is_multiplayer_authority':
        return true
      case 'get_physics_process_delta_time':
      case 'get_process_delta_time':
        return new Scalar(this.context.delta)
      case 'is_colliding':
        return this.isRayColliding()
      case 'has_overlapping_bodies':
      case 'has_overlapping_areas':
        return false
      case 'get_overlapping_bodies':
      case 'get_overlapping_areas':
        return []
      case 'play':
        this.hasPlayed = true
        for (const property of ['animation', 'current_animation']) this.fields.set(property, argument)
        return null
      default:
        return this.callAccessorMethod(name, argument)
    }
  }

  /** Treats `get_NAME()` and `set_NAME(value)` as accesses of a property. */
  private callAccessorMethod(name: string, argument: Value): Value {
    if (name.startsWith('set_')) this.setEngineMember(name.slice('set_'.length), argument)
    return name.startsWith('get_') ? this.getEngineMember(name.slice('get_'.length)) : undefined
  }

  private addChild(child: Value): Value {
    const isAllowed = child instanceof NodeModel && !child.parent && child !== this.getRoot()
    if (!isAllowed || this.getRoot().listSubtree().length > MAX_CHILD_COUNT) return undefined
    child.parent = this
    this.children.push(child)
    this.context.addToTree(child)
    return null
  }

  private isRayColliding(): boolean {
    const target = this.fields.get('target_position') ?? DEFAULT_RAY_TARGET
    if (!(target instanceof Vector && target.x && target.y)) return false
    const angle = Math.atan2(target.y.value, target.x.value) + (getNumber(this.getMember('rotation')) ?? 0)
    return this.context.isTouching(Math.cos(angle), Math.sin(angle))
  }
}

const TIME_TOLERANCE = 1e-9

export class TimerModel extends NodeModel {
  /** 0 while it is stopped. */
  private timeLeft = 0

  startTimer(seconds: Value = this.getMember('wait_time')): void {
    this.fields.set('wait_time', seconds)
    this.timeLeft = Math.max(getNumber(seconds) ?? 1, TIME_TOLERANCE)
  }

  advanceTimer(): void {
    if (this.timeLeft === 0) return
    this.timeLeft -= this.context.delta
    if (this.timeLeft > TIME_TOLERANCE) return
    this.timeLeft = 0
    if (this.fields.get('one_shot') !== true) this.startTimer()
    this.getSignal('timeout').emit()
  }

  protected override getEngineMember(name: string): Value {
    if (name === 'time_left') return new Scalar(this.timeLeft)
    if (name === 'wait_time') return this.fields.get(name) ?? new Scalar(1)
    return name === 'timeout' ? this.getSignal(name) : super.getEngineMember(name)
  }

  protected override callEngineMethod(name: string, args: Value[]): Value {
    if (name === 'start') this.startTimer((getNumber(args[0]) ?? 0) > 0 ? args[0] : undefined)
    if (name === 'stop') this.timeLeft = 0
    return name === 'is_stopped' ? this.timeLeft === 0 : super.callEngineMethod(name, args)
  }
}
