// The abstract values of GDScript expressions. `undefined` is a value that the code alone does not determine.

/** Where a number is written. */
export interface ValueOrigin {
  file: string
  line: number
  /** The variable or setting that it initialises, if any. */
  name?: string
  /** The absolute value that is written there. A result takes the origin of its largest operand. */
  magnitude: number
}

export class Scalar {
  constructor(
    readonly value: number,
    readonly isInteger = false,
    readonly origin?: ValueOrigin,
  ) {}
}

/** A Vector2 or a Vector2i, whose components may be unknown. */
export class Vector {
  constructor(
    readonly x: Scalar | undefined,
    readonly y: Scalar | undefined,
  ) {}
}

/** A value with members: an instance, a class, a signal or a callable. */
export abstract class ScriptObject {
  abstract getMember(name: string): Value
  abstract callMethod(name: string, args: Value[]): Value
  /** Ignores the value unless overridden. */
  setMember(_name: string, _value: Value): void {}
  /** The result of the operator `is`. */
  isInstanceOf(_className: string): boolean | undefined {
    return undefined
  }
}

export type DictionaryKey = string | number | boolean | ScriptObject | null

export type Value =
  Scalar | Vector | string | boolean | null | undefined | ScriptObject | Value[] | Map<DictionaryKey, Value>

export const createInteger = (value: number): Scalar => new Scalar(value, true)
export const createVector = (x: number, y: number): Vector => new Vector(new Scalar(x), new Scalar(y))
export const getNumber = (value: Value): number | undefined => (value instanceof Scalar ? value.value : undefined)

/** Undefined if `value` is unknown, or is of a type that is not supported as a key. */
export function toDictionaryKey(value: Value): DictionaryKey | undefined {
  if (value instanceof Scalar) return value.value
  return value instanceof Vector || value instanceof Map || Array.isArray(value) ? undefined : value
}

export function toBoolean(value: Value): boolean | undefined {
  if (value instanceof Scalar) return value.value !== 0
  if (value instanceof Vector) return value.x && value.y && (value.x.value !== 0 || value.y.value !== 0)
  if (value instanceof Map) return value.size > 0
  if (Array.isArray(value)) return value.length > 0
  return value === undefined ? undefined : Boolean(value)
}

export function selectOrigin(operands: readonly (Scalar | undefined)[]): ValueOrigin | undefined {
  let selected: ValueOrigin | undefined
  for (const operand of operands)
    if (operand?.origin && operand.origin.magnitude > (selected?.magnitude ?? -1)) selected = operand.origin
  return selected
}

/** Applies the conversion of an assignment to a variable of `type`. */
export function convertToType(value: Value, type: string): Value {
  if (type !== 'int' && type !== 'float') return value
  if (typeof value === 'boolean') return new Scalar(Number(value), type === 'int')
  if (!(value instanceof Scalar)) return undefined
  return new Scalar(type === 'int' ? Math.trunc(value.value) : value.value, type === 'int', value.origin)
}

/** The value of a variable of `type` that has no initialiser. */
export function getDefaultValue(type: string): Value {
  if (type === 'int' || type === 'float') return new Scalar(0, type === 'int')
  if (type === 'bool') return false
  if (type === 'String' || type === 'StringName') return ''
  if (type.startsWith('Vector2')) return createVector(0, 0)
  if (type.endsWith('Array')) return []
  return type === 'Dictionary' ? new Map() : null
}
