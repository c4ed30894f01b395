import { getElement } from '../../gdscript/evaluate'
import { callBuiltinFunction } from '../../gdscript/builtins'
import { MethodTable } from '../../gdscript/instance'
import { applyBinaryOperator } from '../../gdscript/operators'
import { Callable, Signal } from '../../gdscript/signals'
import { createInteger, getNumber, Scalar, ScriptObject, Vector, type Value } from '../../gdscript/values'

const TRANSITION_NAMES = [
  'LINEAR',
  'SINE',
  'QUINT',
  'QUART',
  'QUAD',
  'EXPO',
  'ELASTIC',
  'CUBIC',
  'CIRC',
  'BOUNCE',
  'BACK',
]
const EASE_NAMES = ['IN', 'OUT', 'IN_OUT', 'OUT_IN']
const EXPONENTS: Record<string, number> = { LINEAR: 1, QUAD: 2, CUBIC: 3, QUART: 4, QUINT: 5 }
const IGNORED_METHODS = ['set_process_mode', 'set_pause_mode', 'bind_node', 'from_current']
/** Bounds the steps of one tick, in a loop whose duration is 0. */
const MAX_STEPS_PER_TICK = 64

/** The constants of the class Tween. */
export const TWEEN_CLASS = new MethodTable(
  () => undefined,
  (name) => {
    const index = Math.max(
      TRANSITION_NAMES.indexOf(name.slice('TRANS_'.length)),
      EASE_NAMES.indexOf(name.slice('EASE_'.length)),
    )
    return index < 0 ? undefined : createInteger(index)
  },
)

interface Easing {
  transition?: string
  ease?: string
}

/** NaN for a curve that is not modelled. */
function getEasedWeight(weight: number, { transition = '', ease }: Easing): number {
  const easeIn = (time: number) =>
    transition === 'SINE' ? 1 - Math.cos((time * Math.PI) / 2) : time ** EXPONENTS[transition]
  if (ease === 'IN') return easeIn(weight)
  if (ease === 'OUT') return 1 - easeIn(1 - weight)
  if (ease !== 'IN_OUT') return NaN
  return weight < 0.5 ? easeIn(2 * weight) / 2 : 1 - easeIn(2 - 2 * weight) / 2
}

function setEasing(easing: Easing, methodName: string, argument: Value): void {
  const index = getNumber(argument) ?? NaN
  if (methodName === 'set_trans') easing.transition = TRANSITION_NAMES[index]
  else easing.ease = EASE_NAMES[index]
}

/** One animated property, interval or callback. */
class Tweener extends ScriptObject {
  delaySeconds = 0
  private isRelative = false
  private explicitStart: Value
  private startValue: Value

  constructor(
    private readonly tween: TweenModel,
    readonly seconds: number,
    private readonly easing: Easing,
    private readonly property?: { owner: ScriptObject; path: string; endValue: Value },
    private readonly callback?: Callable,
  ) {
    super()
  }

  getMember(name: string): Value {
    return name === 'finished' ? this.tween.reportUnsupported() : undefined
  }

  callMethod(name: string, [argument]: Value[]): Value {
    if (name === 'set_trans' || name === 'set_ease') setEasing(this.easing, name, argument)
    else if (name === 'set_delay') this.delaySeconds = getNumber(argument) ?? NaN
    else if (name === 'as_relative') this.isRelative = true
    else if (name === 'from') this.explicitStart = argument
    else if (!IGNORED_METHODS.includes(name)) this.tween.reportUnsupported()
    return this
  }

  start(): void {
    if (!this.property) return
    const [name, axis] = this.property.path.split(':')
    const value = this.property.owner.getMember(name)
    this.startValue = this.explicitStart ?? (axis ? getElement(value, axis) : value)
  }

  /** Applies the state at `elapsedSeconds` after the start of its step. */
  apply(elapsedSeconds: number): void {
    if (!this.property || elapsedSeconds < this.delaySeconds) return
    const { owner, path, endValue } = this.property
    const [name, axis] = path.split(':')
    const weight = this.seconds
      ? getEasedWeight(Math.min(1, (elapsedSeconds - this.delaySeconds) / this.seconds), this.easing)
      : 1
    const target = this.isRelative ? applyBinaryOperator('+', this.startValue, endValue) : endValue
    const value = callBuiltinFunction('lerp', [this.startValue, target, new Scalar(weight)])
    if (!axis) return owner.setMember(name, value)
    const [vector, component] = [owner.getMember(name), value instanceof Scalar ? value : undefined]
    if (vector instanceof Vector)
      owner.setMember(name, axis === 'x' ? new Vector(component, vector.y) : new Vector(vector.x, component))
  }

  finish(): void {
    this.callback?.invoke([])
  }
}

/** Godot's Tween: a sequence of steps, each of which has parallel tweeners. */
export class TweenModel extends ScriptObject {
  isFinished = false
  private readonly finishedSignal = new Signal()
  private readonly steps: Tweener[][] = []
  private readonly easing: Easing = { transition: 'LINEAR', ease: 'IN_OUT' }
  private remainingLoopCount = 1
  private isParallel = false
  private isNextParallel = false
  private stepIndex = 0
  /** Within the current step. Undefined until that starts. */
  private elapsedSeconds: number | undefined

  constructor(readonly reportUnsupported: () => undefined) {
    super()
  }

  getMember(name: string): Value {
    return name === 'finished' ? this.finishedSignal : this.reportUnsupported()
  }

  callMethod(name: string, args: Value[]): Value {
    const [first, path, endValue, duration] = args
    if (name === 'tween_property' && first instanceof ScriptObject && typeof path === 'string')
      return this.addTweener(
        new Tweener(this, getNumber(duration) ?? NaN, { ...this.easing }, { owner: first, path, endValue }),
      )
    if (name === 'tween_interval') return this.addTweener(new Tweener(this, getNumber(first) ?? NaN, {}))
    if (name === 'tween_callback' && first instanceof Callable)
      return this.addTweener(new Tweener(this, 0, {}, undefined, first))
    if (name === 'is_valid' || name === 'is_running') return !this.isFinished
    if (name === 'set_trans' || name === 'set_ease') setEasing(this.easing, name, first)
    else if (name === 'set_loops') this.remainingLoopCount = getNumber(first) || Infinity
    else if (name === 'set_parallel') this.isParallel = this.isNextParallel = first !== false
    else if (name === 'parallel' || name === 'chain') this.isNextParallel = name === 'parallel'
    else if (name === 'kill') this.isFinished = true
    else if (name !== 'play' && !IGNORED_METHODS.includes(name)) this.reportUnsupported()
    return this
  }

  private addTweener(tweener: Tweener): Tweener {
    if (this.isNextParallel && this.steps.length) this.steps.at(-1)!.push(tweener)
    else this.steps.push([tweener])
    this.isNextParallel = this.isParallel
    return tweener
  }

  advance(seconds: number): void {
    let remainingSeconds = seconds
    for (let count = 0; count < MAX_STEPS_PER_TICK && !this.isFinished && this.steps.length; count++) {
      const step = this.steps[this.stepIndex]
      if (this.elapsedSeconds === undefined) for (const tweener of step) tweener.start()
      const stepSeconds = Math.max(...step.map((tweener) => tweener.delaySeconds + tweener.seconds))
      if (Number.isNaN(stepSeconds)) return this.reportUnsupported()
      this.elapsedSeconds = (this.elapsedSeconds ?? 0) + remainingSeconds
      for (const tweener of step) tweener.apply(this.elapsedSeconds)
      if (this.elapsedSeconds < stepSeconds) return
      remainingSeconds = this.elapsedSeconds - stepSeconds
      this.elapsedSeconds = undefined
      this.stepIndex = (this.stepIndex + 1) % this.steps.length
      this.isFinished = this.stepIndex === 0 && --this.remainingLoopCount === 0
      const hasEnded = this.isFinished
      for (const tweener of step) tweener.finish()
      if (hasEnded) this.finishedSignal.emit()
    }
  }
}
