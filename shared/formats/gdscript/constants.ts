import { BUILTIN_CONSTANTS, callBuiltinFunction } from './builtins'
import { evaluateExpression, type Scope } from './evaluate'
import type { Expression, ScriptTree } from './syntax-tree'
import { convertToType, getDefaultValue, getNumber, type Value } from './values'

/** Bounds the recursion through initialisers that refer to one another. */
const MAX_REFERENCE_DEPTH = 16

/**
 * Returns a scope in which each member of `tree` has its initial value. `getOverride` supplies what takes precedence,
 * such as a scene's property or a parameter, and returns undefined for any other name.
 */
export function createConstantScope(
  tree: ScriptTree,
  file = '',
  getOverride: (name: string) => Value = () => undefined,
): Scope {
  const values = new Map<string, Value>()
  let depth = 0
  const scope: Scope = {
    file,
    callFunction: callBuiltinFunction,
    getVariable(name) {
      const [override, declaration] = [getOverride(name), tree.variables.get(name)]
      if (override !== undefined) return convertToType(override, declaration?.type ?? '')
      if (!declaration) return BUILTIN_CONSTANTS.get(name)
      if (values.has(name) || depth >= MAX_REFERENCE_DEPTH) return values.get(name)
      // A cyclic reference finds this entry, and is unknown.
      values.set(name, undefined)
      depth++
      const { value, type } = declaration
      values.set(name, value ? convertToType(evaluateExpression(value, scope), type) : getDefaultValue(type))
      depth--
      return values.get(name)
    },
  }
  return scope
}

/** Undefined unless `expression` folds to a number. */
export const evaluateNumber = (expression: Expression, scope: Scope): number | undefined =>
  getNumber(evaluateExpression(expression, scope))
