import { callValueMethod } from './builtins'
import { applyBinaryOperator, applyUnaryOperator } from './operators'
import type { Expression, ExpressionOf, FunctionDeclaration } from './syntax-tree'
import {
  convertToType,
  Scalar,
  ScriptObject,
  toBoolean,
  toDictionaryKey,
  Vector,
  type DictionaryKey,
  type Value,
} from './values'

/** Gives meaning to the names in an expression. */
export interface Scope {
  /** The script's path, for the origins of numbers. */
  readonly file: string
  getVariable(name: string): Value
  callFunction(name: string, args: Value[]): Value
  createLambda?(declaration: FunctionDeclaration): Value
}

/** The result of `object.key` or `object[key]`. */
export function getElement(object: Value, key: Value): Value {
  if (object instanceof ScriptObject) return typeof key === 'string' ? object.getMember(key) : undefined
  if (object instanceof Vector) return key === 'x' || key === 'y' ? object[key] : undefined
  if (Array.isArray(object)) return key instanceof Scalar ? object.at(key.value) : undefined
  const dictionaryKey = toDictionaryKey(key)
  return object instanceof Map && dictionaryKey !== undefined ? object.get(dictionaryKey) : undefined
}

function evaluateBinary({ operator, left, right }: ExpressionOf<'binary'>, scope: Scope): Value {
  const leftValue = evaluateExpression(left, scope)
  const typeName = right.kind === 'name' ? right.name : ''
  if (operator === 'as') return convertToType(leftValue, typeName)
  if (operator === 'is')
    return leftValue instanceof ScriptObject ? leftValue.isInstanceOf(typeName) : leftValue === null ? false : undefined
  if (operator !== 'and' && operator !== 'or')
    return applyBinaryOperator(operator, leftValue, evaluateExpression(right, scope))
  const decidingValue = operator === 'or'
  const isLeftTrue = toBoolean(leftValue)
  if (isLeftTrue === decidingValue) return decidingValue
  const isRightTrue = toBoolean(evaluateExpression(right, scope))
  return isRightTrue === decidingValue || isLeftTrue !== undefined ? isRightTrue : undefined
}

function evaluateCall({ callee, args }: ExpressionOf<'call'>, scope: Scope): Value {
  const evaluateArguments = () => args.map((arg) => evaluateExpression(arg, scope))
  if (callee.kind === 'name') return scope.callFunction(callee.name, evaluateArguments())
  if (callee.kind !== 'member') return undefined
  const receiver = evaluateExpression(callee.object, scope)
  if (receiver instanceof ScriptObject) return receiver.callMethod(callee.name, evaluateArguments())
  return callValueMethod(receiver, callee.name, evaluateArguments())
}

function evaluateDictionary({ entries }: ExpressionOf<'dictionary'>, scope: Scope): Value {
  const dictionary = new Map<DictionaryKey, Value>()
  for (const entry of entries) {
    const key = toDictionaryKey(evaluateExpression(entry.key, scope))
    if (key !== undefined) dictionary.set(key, evaluateExpression(entry.value, scope))
  }
  return dictionary
}

/** Folds `expression` as far as `scope` determines it. Returns undefined if the result is unknown. */
export function evaluateExpression(expression: Expression, scope: Scope): Value {
  switch (expression.kind) {
    case 'number': {
      const { value, isInteger, line } = expression
      return new Scalar(value, isInteger, { file: scope.file, line, magnitude: value })
    }
    case 'literal':
      return expression.value
    case 'name':
      return scope.getVariable(expression.name)
    case 'node':
      return scope.callFunction('get_node', [expression.path])
    case 'member':
      return getElement(evaluateExpression(expression.object, scope), expression.name)
    case 'index':
      return getElement(evaluateExpression(expression.object, scope), evaluateExpression(expression.index, scope))
    case 'call':
      return evaluateCall(expression, scope)
    case 'unary':
      return applyUnaryOperator(expression.operator, evaluateExpression(expression.operand, scope))
    case 'binary':
      return evaluateBinary(expression, scope)
    case 'conditional': {
      const isTrue = toBoolean(evaluateExpression(expression.condition, scope))
      if (isTrue === undefined) return undefined
      return evaluateExpression(isTrue ? expression.whenTrue : expression.whenFalse, scope)
    }
    case 'array':
      return expression.items.map((item) => evaluateExpression(item, scope))
    case 'dictionary':
      return evaluateDictionary(expression, scope)
    case 'lambda':
      return scope.createLambda?.(expression.declaration)
    case 'await':
      return evaluateExpression(expression.operand, scope)
  }
}
