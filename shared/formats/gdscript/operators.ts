import { Scalar, selectOrigin, toBoolean, toDictionaryKey, Vector, type Value } from './values'

/** Longer strings and arrays become unknown, which bounds the memory of an evaluation. */
export const MAX_SEQUENCE_LENGTH = 1000

const ARITHMETIC_OPERATORS: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '**': (a, b) => a ** b,
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<<': (a, b) => a << b,
  '>>': (a, b) => a >> b,
}

const COMPARISONS: Record<string, (a: number, b: number) => boolean> = {
  '<': (a, b) => a < b,
  '>': (a, b) => a > b,
  '<=': (a, b) => a <= b,
  '>=': (a, b) => a >= b,
}

export function areEqual(left: Value, right: Value): boolean | undefined {
  if (left === undefined || right === undefined) return undefined
  if (left instanceof Scalar && right instanceof Scalar) return left.value === right.value
  if (left instanceof Vector && right instanceof Vector) return areEqual(left.x, right.x) && areEqual(left.y, right.y)
  return left === right
}

export function applyArithmetic(operator: string, left: Value, right: Value): Scalar | undefined {
  if (!(left instanceof Scalar && right instanceof Scalar)) return undefined
  const isInteger = left.isInteger && right.isInteger
  const result = ARITHMETIC_OPERATORS[operator](left.value, right.value)
  if (Number.isNaN(result)) return undefined
  return new Scalar(isInteger ? Math.trunc(result) : result, isInteger, selectOrigin([left, right]))
}

function containsItem(container: Value, item: Value): boolean | undefined {
  const key = toDictionaryKey(item)
  if (key === undefined) return undefined
  if (container instanceof Map) return container.has(key)
  if (Array.isArray(container)) return container.some((candidate) => areEqual(candidate, item))
  return typeof container === 'string' && typeof item === 'string' ? container.includes(item) : undefined
}

export const formatValue = (value: Value): string | undefined =>
  typeof value === 'string' ? value : value instanceof Scalar ? String(value.value) : undefined

const limitLength = <Sequence extends string | Value[]>(sequence: Sequence) =>
  sequence.length <= MAX_SEQUENCE_LENGTH ? sequence : undefined

function applyStringOperator(operator: string, left: string, right: Value): Value {
  const texts = (Array.isArray(right) ? right : [right]).map(formatValue)
  if (texts.includes(undefined)) return undefined
  if (operator === '+') return limitLength(left + texts[0])
  return operator === '%' ? limitLength(left.replace(/%[sd]/g, () => texts.shift() ?? '')) : undefined
}

/** Applies any binary operator except `and`, `or`, `is` and `as`. */
export function applyBinaryOperator(operator: string, left: Value, right: Value): Value {
  if (operator === '==') return areEqual(left, right)
  if (operator === '!=') return applyUnaryOperator('not', areEqual(left, right))
  if (operator === 'in') return containsItem(right, left)
  if (operator in COMPARISONS)
    return left instanceof Scalar && right instanceof Scalar
      ? COMPARISONS[operator](left.value, right.value)
      : undefined
  if (typeof left === 'string') return applyStringOperator(operator, left, right)
  if (Array.isArray(left)) return Array.isArray(right) ? limitLength([...left, ...right]) : undefined
  if (!(left instanceof Vector || right instanceof Vector)) return applyArithmetic(operator, left, right)
  const applyToAxis = (axis: 'x' | 'y') =>
    applyArithmetic(operator, left instanceof Vector ? left[axis] : left, right instanceof Vector ? right[axis] : right)
  return new Vector(applyToAxis('x'), applyToAxis('y'))
}

export function applyUnaryOperator(operator: string, operand: Value): Value {
  if (operator === 'not') {
    const isTrue = toBoolean(operand)
    return isTrue === undefined ? undefined : !isTrue
  }
  if (operator === '+') return operand
  return applyBinaryOperator(operator === '-' ? '*' : '^', operand, new Scalar(-1, true))
}
