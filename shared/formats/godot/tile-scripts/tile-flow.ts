import { evaluateExpression } from '../../gdscript/evaluate'
import { areEqual } from '../../gdscript/operators'
import {
  listMemberNames,
  walkSyntax,
  type Expression,
  type FunctionDeclaration,
  type Statement,
  type SyntaxNode,
} from '../../gdscript/syntax-tree'
import { getNumber, type Value } from '../../gdscript/values'
import { findNamedEffect } from '../effect-reader'
import type { SceneScripts, ScriptInstance } from '../scene-scripts'
import { walkConditioned } from './conditions'
import { findTileQuery, type TileFacts } from './tile-queries'

/** An assignment to one of these is an effect, and does not only store a value. */
const EFFECT_TARGET_PATTERN = /^(velocity|(global_)?position|x|y)$|health|\bhp\b|lives/i

export interface FunctionSite {
  instance: ScriptInstance
  declaration: FunctionDeclaration
  /** Its parameters and local variables, each with a key that is unique among all functions. */
  locals: Map<string, symbol>
}

export interface ConditionedStatement {
  site: FunctionSite
  statement: Statement
  conditions: readonly Expression[]
}

/** A local's key, or the name of a member or a function of any script. */
type VariableKey = symbol | string

/** The state of evaluating expressions for one tile. */
export interface TileEvaluation {
  facts: TileFacts
  /** The result of each query that was evaluated. */
  queryResults: Value[]
  valuesByKey: Map<VariableKey, Value>
}

function createSite(instance: ScriptInstance, declaration: FunctionDeclaration): FunctionSite {
  const variables = [...walkSyntax(declaration.body)].flatMap((node) =>
    node.kind === 'variable' ? node.declaration : [],
  )
  const names = [...declaration.parameters, ...variables].map(({ name }) => name)
  return { instance, declaration, locals: new Map(names.map((name) => [name, Symbol(name)])) }
}

function getVariableKey(node: SyntaxNode, { locals }: FunctionSite): VariableKey | undefined {
  if (node.kind === 'name') return locals.get(node.name) ?? node.name
  if (node.kind === 'call') return listMemberNames(node.callee).at(-1)
  return node.kind === 'member' ? node.name : undefined
}

/** The key that `statement` stores a value under. A function's key holds its result. */
function findStore({ site, statement }: ConditionedStatement): [VariableKey, Expression] | undefined {
  if (statement.kind === 'return') return statement.value && [site.declaration.name, statement.value]
  if (statement.kind === 'variable')
    return statement.declaration.value && [site.locals.get(statement.declaration.name)!, statement.declaration.value]
  if (statement.kind !== 'assignment' || statement.operator) return undefined
  const key = getVariableKey(statement.target, site)
  return key && !EFFECT_TARGET_PATTERN.test(listMemberNames(statement.target).at(-1)!)
    ? [key, statement.value]
    : undefined
}

/** Traces the results of tile queries through variables, parameters and return values, regardless of control flow. */
export class TileFlow {
  /** The statements that use a query's result, or run only for some results. Those that only pass it on are left out. */
  readonly dependentStatements: ConditionedStatement[]
  private readonly sitesByName = new Map<string, FunctionSite[]>()
  private readonly definitions = new Map<VariableKey, Map<Expression, FunctionSite>>()
  private readonly forwardingStatements = new Set<Statement>()

  constructor(
    private readonly scripts: SceneScripts,
    instances: readonly ScriptInstance[],
    private readonly isQuery: (expression: Expression) => boolean,
  ) {
    const sites = instances.flatMap((instance) =>
      [...instance.tree.functions.values()].map((declaration) => createSite(instance, declaration)),
    )
    for (const site of sites)
      this.sitesByName.set(site.declaration.name, [...(this.sitesByName.get(site.declaration.name) ?? []), site])
    const statements = sites.flatMap((site) =>
      [...walkConditioned(site.declaration.body)].map(([statement, conditions]) => ({ site, statement, conditions })),
    )
    let keyCount: number
    do {
      keyCount = this.definitions.size
      for (const statement of statements) this.addDefinitions(statement)
    } while (this.definitions.size > keyCount)
    const dependents = statements.filter(
      ({ site, statement, conditions }) =>
        !this.forwardingStatements.has(statement) && this.dependsOnTile([statement, ...conditions], site),
    )
    // The statements of such a callee are more exact than its call.
    const dependentSites = new Set(dependents.map(({ site }) => site))
    this.dependentStatements = dependents.filter(
      ({ statement }) => !this.listCallees(statement).some((callee) => dependentSites.has(callee)),
    )
  }

  dependsOnTile(nodes: readonly SyntaxNode[], site: FunctionSite): boolean {
    return [...walkSyntax(nodes)].some(
      (node) =>
        ((node.kind === 'call' || node.kind === 'member') && this.isQuery(node)) ||
        this.definitions.has(getVariableKey(node, site) ?? ''),
    )
  }

  evaluate(expression: Expression, site: FunctionSite, evaluation: TileEvaluation): Value {
    const { facts, queryResults } = evaluation
    const scope = this.scripts.createScope(site.instance)
    const substitutes = new Map<string, Value>()
    const createName = (value: Value): Expression => {
      const name = `#${substitutes.size}`
      substitutes.set(name, value)
      return { kind: 'name', name, line: expression.line }
    }
    const substitute = (node: Expression): Expression => {
      if (this.isQuery(node)) {
        const argument = node.kind === 'call' && node.args[0] ? evaluateExpression(node.args[0], scope) : undefined
        const result = findTileQuery(node)!(
          facts,
          getNumber(argument) ?? (typeof argument === 'string' ? argument : ''),
        )
        queryResults.push(result)
        return createName(result)
      }
      const key = getVariableKey(node, site)
      if (key && this.definitions.has(key)) return createName(this.evaluateVariable(key, evaluation))
      if (node.kind === 'unary') return { ...node, operand: substitute(node.operand) }
      if (node.kind === 'binary') return { ...node, left: substitute(node.left), right: substitute(node.right) }
      if (node.kind === 'member') return { ...node, object: substitute(node.object) }
      if (node.kind === 'index') return { ...node, object: substitute(node.object), index: substitute(node.index) }
      if (node.kind === 'call') return { ...node, callee: substitute(node.callee), args: node.args.map(substitute) }
      // The other branch is the fallback for a cell without a tile.
      if (node.kind !== 'conditional') return node
      if (this.dependsOnTile([node.condition], site)) return { ...node, condition: substitute(node.condition) }
      return substitute(this.dependsOnTile([node.whenTrue], site) ? node.whenTrue : node.whenFalse)
    }
    const getVariable = (name: string) => (substitutes.has(name) ? substitutes.get(name) : scope.getVariable(name))
    return evaluateExpression(substitute(expression), { ...scope, getVariable })
  }

  /** Undefined unless all definitions of `key` give one value. */
  private evaluateVariable(key: VariableKey, evaluation: TileEvaluation): Value {
    const { valuesByKey } = evaluation
    if (valuesByKey.has(key)) return valuesByKey.get(key)
    // A cyclic reference finds this entry, and is unknown.
    valuesByKey.set(key, undefined)
    const values = [...this.definitions.get(key)!].map(([value, site]) => this.evaluate(value, site, evaluation))
    if (values.every((value) => areEqual(value, values[0]))) valuesByKey.set(key, values[0])
    return valuesByKey.get(key)
  }

  /** The functions that `statement` may call, unless the name of the call shows its effect. */
  private listCallees(statement: Statement): FunctionSite[] {
    if (statement.kind !== 'expression' || statement.expression.kind !== 'call') return []
    const name = listMemberNames(statement.expression.callee).at(-1)!
    return findNamedEffect(name) ? [] : (this.sitesByName.get(name) ?? [])
  }

  private addDefinitions(conditioned: ConditionedStatement): void {
    const { site, statement, conditions } = conditioned
    const addDefinition = (key: VariableKey | undefined, value: Expression | undefined) => {
      if (!key || !value || !this.dependsOnTile([value], site)) return
      this.definitions.set(key, (this.definitions.get(key) ?? new Map()).set(value, site))
      this.forwardingStatements.add(statement)
    }
    const [key, value] = findStore(conditioned) ?? []
    const isFlag = value?.kind === 'literal' && value.value === true
    addDefinition(key, isFlag ? conditions.findLast((condition) => this.dependsOnTile([condition], site)) : value)
    if (value?.kind === 'literal' && value.value === false) this.forwardingStatements.add(statement)
    if (statement.kind !== 'expression' || statement.expression.kind !== 'call') return
    for (const { declaration, locals } of this.listCallees(statement))
      for (const [index, argument] of statement.expression.args.entries())
        addDefinition(locals.get(declaration.parameters.at(index)?.name ?? ''), argument)
  }
}
