import { applyBinaryOperator, areEqual, formatValue, MAX_SEQUENCE_LENGTH } from './operators'
import {
  convertToType,
  createInteger,
  createVector,
  getNumber,
  Scalar,
  selectOrigin,
  toBoolean,
  toDictionaryKey,
  Vector,
  type DictionaryKey,
  type Value,
} from './values'

// Godot's pure global functions, and the methods of its value types. Any other has an unknown result.

const APPROXIMATION_TOLERANCE = 1e-5

const VECTOR_CONSTANTS = new Map<DictionaryKey, Value>([
  ['ZERO', createVector(0, 0)],
  ['ONE', createVector(1, 1)],
  ['UP', createVector(0, -1)],
  ['DOWN', createVector(0, 1)],
  ['LEFT', createVector(-1, 0)],
  ['RIGHT', createVector(1, 0)],
])

export const BUILTIN_CONSTANTS = new Map<string, Value>([
  ['PI', new Scalar(Math.PI)],
  ['TAU', new Scalar(2 * Math.PI)],
  ['INF', new Scalar(Infinity)],
  ['Vector2', VECTOR_CONSTANTS],
  ['Vector2i', VECTOR_CONSTANTS],
])

type ScalarFunction = (...args: Scalar[]) => Value

/** The result has the origin of the largest argument. */
const liftFunction =
  (compute: (...args: number[]) => number, keepsIntegers = false): ScalarFunction =>
  (...args) => {
    const result = compute(...args.map(({ value }) => value))
    const isInteger = keepsIntegers && args.every((arg) => arg.isInteger)
    return Number.isNaN(result) ? undefined : new Scalar(result, isInteger, selectOrigin(args))
  }

const selectMinimum = (...args: Scalar[]) => args.reduce((a, b) => (b.value < a.value ? b : a))
const selectMaximum = (...args: Scalar[]) => args.reduce((a, b) => (b.value > a.value ? b : a))

const getPositiveModulo = (value: number, divisor: number) => value - Math.floor(value / divisor) * divisor

function moveToward(from: Scalar, to: Scalar, step: Scalar): Scalar {
  if (Math.abs(to.value - from.value) <= step.value) return new Scalar(to.value, false, to.origin)
  return new Scalar(from.value + Math.sign(to.value - from.value) * step.value, false, step.origin)
}

/** By name without the suffix `f` or `i`, with the number of required arguments. */
const SCALAR_FUNCTIONS = new Map<string, [number, ScalarFunction]>([
  ['min', [1, selectMinimum]],
  ['max', [1, selectMaximum]],
  ['clamp', [3, (value, low, high) => selectMinimum(selectMaximum(value, low), high)]],
  ['move_toward', [3, moveToward]],
  ['sign', [1, ({ value }) => createInteger(Math.sign(value))]],
  ['is_zero_approx', [1, ({ value }) => Math.abs(value) < APPROXIMATION_TOLERANCE]],
  ['is_equal_approx', [2, (a, b) => Math.abs(a.value - b.value) < APPROXIMATION_TOLERANCE]],
  ['abs', [1, liftFunction(Math.abs, true)]],
  ['round', [1, liftFunction((value) => Math.sign(value) * Math.round(Math.abs(value)), true)]],
  ['lerp', [3, liftFunction((from, to, weight) => from + (to - from) * weight)]],
  ['inverse_lerp', [3, liftFunction((from, to, value) => (value - from) / (to - from))]],
  ['remap', [5, liftFunction((value, a, b, from, to) => from + ((to - from) * (value - a)) / (b - a))]],
  ['snapped', [2, liftFunction((value, step) => (step ? Math.floor(value / step + 0.5) * step : value))]],
  ['deg_to_rad', [1, liftFunction((degrees) => (degrees * Math.PI) / 180)]],
  ['rad_to_deg', [1, liftFunction((radians) => (radians * 180) / Math.PI)]],
  ['fmod', [2, liftFunction((value, divisor) => value % divisor)]],
  ['fposmod', [2, liftFunction(getPositiveModulo)]],
  ['wrap', [3, liftFunction((value, low, high) => low + getPositiveModulo(value - low, high - low), true)]],
  ['pingpong', [2, liftFunction((value, length) => length - Math.abs(getPositiveModulo(value, 2 * length) - length))]],
  ['pow', [2, liftFunction(Math.pow)]],
  ...(['floor', 'ceil', 'sqrt', 'exp', 'log', 'sin', 'cos', 'tan'] as const).map(
    (name): [string, [number, ScalarFunction]] => [name, [1, liftFunction(Math[name])]],
  ),
])

function listRange(args: Value[]): Value {
  const [start, end, step = 1] = (args.length === 1 ? [createInteger(0), ...args] : args).map(getNumber)
  const length = Math.ceil(((end ?? NaN) - (start ?? NaN)) / step)
  if (!(length <= MAX_SEQUENCE_LENGTH)) return undefined
  return Array.from({ length }, (_, index) => createInteger(start! + index * step))
}

const toScalar = (value: Value) => convertToType(value, 'float') as Scalar | undefined

function constructVector(args: Value[]): Value {
  if (args.length === 2) return new Vector(toScalar(args[0]), toScalar(args[1]))
  return args.length ? args[0] : createVector(0, 0)
}

export function callBuiltinFunction(name: string, args: Value[]): Value {
  if (name === 'Vector2' || name === 'Vector2i') return constructVector(args)
  if (name === 'int' || name === 'float') return convertToType(args[0], name)
  if (name === 'bool') return toBoolean(args[0])
  if (name === 'range') return listRange(args)
  if (name === 'len') return callValueMethod(args[0], 'size', [])
  if (name === 'is_instance_valid') return toBoolean(args[0])
  if (['str', 'String', 'StringName', 'NodePath'].includes(name))
    return args.reduce<Value>((text, arg) => applyBinaryOperator('+', text, formatValue(arg)), '')
  const [argumentCount, compute] = SCALAR_FUNCTIONS.get(name) ?? SCALAR_FUNCTIONS.get(name.replace(/[fi]$/, '')) ?? []
  if (!compute || args.length < argumentCount!) return undefined
  if (args[0] instanceof Vector) return callVectorMethod(args[0], name, args.slice(1))
  return args.every((arg) => arg instanceof Scalar) ? compute(...args) : undefined
}

function callVectorMethod(vector: Vector, name: string, args: Value[]): Value {
  const { x, y } = vector
  if (['abs', 'sign', 'round', 'floor', 'ceil', 'lerp', 'clamp'].includes(name)) {
    const callOnAxis = (axis: 'x' | 'y') =>
      toScalar(
        callBuiltinFunction(
          name,
          [vector, ...args].map((arg) => (arg instanceof Vector ? arg[axis] : arg)),
        ),
      )
    return new Vector(callOnAxis('x'), callOnAxis('y'))
  }
  if (!x || !y) return undefined
  const length = Math.hypot(x.value, y.value)
  const scaleTo = (newLength: number) => applyBinaryOperator('*', vector, new Scalar(length ? newLength / length : 0))
  switch (name) {
    case 'length':
      return new Scalar(length)
    case 'length_squared':
      return new Scalar(length ** 2)
    case 'is_zero_approx':
      return length < APPROXIMATION_TOLERANCE
    case 'distance_to':
      return callValueMethod(applyBinaryOperator('-', args[0], vector), 'length', [])
    case 'direction_to':
      return callValueMethod(applyBinaryOperator('-', args[0], vector), 'normalized', [])
    case 'is_equal_approx':
      return callValueMethod(applyBinaryOperator('-', args[0], vector), 'is_zero_approx', [])
    case 'rotated': {
      const angle = getNumber(args[0])
      if (angle === undefined) return undefined
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
      return createVector(x.value * cos - y.value * sin, x.value * sin + y.value * cos)
    }
    case 'normalized':
      return scaleTo(1)
    case 'limit_length':
      return scaleTo(Math.min(length, getNumber(args[0]) ?? 1))
    case 'dot': {
      const product = applyBinaryOperator('*', vector, args[0]) as Vector
      return applyBinaryOperator('+', product.x, product.y)
    }
    case 'move_toward': {
      const step = callValueMethod(applyBinaryOperator('-', args[0], vector), 'limit_length', [args[1]])
      if (getNumber(callVectorMethod(vector, 'distance_to', args))! <= getNumber(args[1])!) return args[0]
      return args[1] instanceof Scalar ? applyBinaryOperator('+', vector, step) : undefined
    }
    default:
      return undefined
  }
}

function callArrayMethod(items: Value[], name: string, [argument]: Value[]): Value {
  if ((name === 'append' || name === 'push_back') && items.length < MAX_SEQUENCE_LENGTH) items.push(argument)
  if (name === 'push_front' && items.length < MAX_SEQUENCE_LENGTH) items.unshift(argument)
  if (name === 'clear') items.length = 0
  if (name === 'resize') items.length = Math.min(items.length, Math.max(0, Math.trunc(getNumber(argument) ?? Infinity)))
  if (name === 'pop_front') return items.shift()
  if (name === 'pop_back') return items.pop()
  if (name === 'front' || name === 'back') return items.at(name === 'front' ? 0 : -1)
  if (name === 'find') return createInteger(items.findIndex((item) => areEqual(item, argument)))
  return name === 'duplicate' ? [...items] : undefined
}

function callDictionaryMethod(entries: Map<DictionaryKey, Value>, name: string, args: Value[]): Value {
  const key = toDictionaryKey(args[0])
  if (name === 'keys') return [...entries.keys()].map((item) => (typeof item === 'number' ? createInteger(item) : item))
  if (name === 'values') return [...entries.values()]
  if (name === 'duplicate') return new Map(entries)
  if (name === 'get' && key !== undefined) return entries.has(key) ? entries.get(key) : args.length > 1 ? args[1] : null
  return undefined
}

/** Calls a method of a vector, a string, an array or a dictionary. */
export function callValueMethod(receiver: Value, name: string, args: Value[]): Value {
  if (receiver instanceof Vector) return callVectorMethod(receiver, name, args)
  if (!(receiver instanceof Map || Array.isArray(receiver) || typeof receiver === 'string')) return undefined
  const size = receiver instanceof Map ? receiver.size : receiver.length
  if (name === 'size' || name === 'length') return createInteger(size)
  if (name === 'is_empty') return size === 0
  if (name === 'has' || name === 'contains') return applyBinaryOperator('in', args[0], receiver)
  if (receiver instanceof Map) return callDictionaryMethod(receiver, name, args)
  if (Array.isArray(receiver)) return callArrayMethod(receiver, name, args)
  if (name === 'to_lower') return receiver.toLowerCase()
  return name === 'to_upper' ? receiver.toUpperCase() : undefined
}
