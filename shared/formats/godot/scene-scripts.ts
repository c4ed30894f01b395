import { createConstantScope } from '../gdscript/constants'
import { evaluateExpression, type Scope } from '../gdscript/evaluate'
import { listMemberNames, walkSyntax, type Expression, type ScriptTree, type Statement } from '../gdscript/syntax-tree'
import { MethodTable } from '../gdscript/instance'
import { createVector, Scalar, toBoolean, type Value } from '../gdscript/values'
import { loadAutoloadScripts, loadNodeScript } from './project-scripts'
import { getNodeProperty, type SceneNode } from './read-nodes'
import { toNumbers, type GodotProject } from './read-resources'
import type { GodotValue } from './resource-text'
import { getPathText, SceneIndex } from './scene-index'

/** A script, with the node that it is attached to. An autoload has no node. */
export interface ScriptInstance {
  tree: ScriptTree
  node?: SceneNode
}

const NODE_GETTERS = ['get_node', 'get_node_or_null']
const MAX_ALIAS_DEPTH = 4

export function toScriptValue(value: GodotValue | undefined): Value {
  if (typeof value === 'number') return new Scalar(value)
  if (typeof value === 'string' || typeof value === 'boolean') return value
  const numbers = toNumbers(value)
  return numbers.length === 2 ? createVector(numbers[0], numbers[1]) : undefined
}

/** The initial values of the members of `instance`, with the scene's overrides. `locals` take precedence. */
export const createInstanceScope = ({ tree, node }: ScriptInstance, locals = new Map<string, Value>()): Scope =>
  createConstantScope(tree, '', (name) =>
    locals.has(name) ? locals.get(name) : node && toScriptValue(getNodeProperty(node, name)),
  )

/** An object whose members have the initial values of those of `instance`. */
export const createInstanceObject = (instance: ScriptInstance): Value =>
  new MethodTable(() => undefined, createInstanceScope(instance).getVariable)

const assignedNamesByTree = new WeakMap<ScriptTree, Set<string>>()

/** The names of the variables, and of their owners, to which the functions of `tree` assign. */
export function listAssignedNames(tree: ScriptTree): ReadonlySet<string> {
  if (!assignedNamesByTree.has(tree)) {
    const syntax = [...walkSyntax([...tree.functions.values()].flatMap(({ body }) => body))]
    const names = syntax.flatMap((node) => (node.kind === 'assignment' ? listMemberNames(node.target) : []))
    assignedNamesByTree.set(tree, new Set(names))
  }
  return assignedNamesByTree.get(tree)!
}

function isConfiguration(tree: ScriptTree, name: string): boolean {
  const isExported = tree.variables.get(name)?.annotations.some((annotation) => annotation.startsWith('export'))
  return isExported === true && !listAssignedNames(tree).has(name)
}

/** The statements of `body` that may run, without the branches that the exported values of `instance` exclude. */
export function selectLiveStatements(instance: ScriptInstance, body: readonly Statement[]): Statement[] {
  const initialScope = createInstanceScope(instance)
  const getVariable = (name: string) =>
    isConfiguration(instance.tree, name) ? initialScope.getVariable(name) : undefined
  const statements: Statement[] = []
  for (const statement of body) {
    if (statement.kind !== 'if') statements.push(statement)
    else {
      const isTrue = toBoolean(evaluateExpression(statement.condition, { ...initialScope, getVariable }))
      const [thenBody, elseBody] = [statement.body, statement.elseBody].map((branch) =>
        selectLiveStatements(instance, branch),
      )
      if (isTrue === undefined) statements.push({ ...statement, body: thenBody, elseBody })
      else statements.push(...(isTrue ? thenBody : elseBody))
    }
    if (statements.at(-1)?.kind === 'return') break
  }
  return statements
}

/** The parsed scripts of a scene's nodes, and of the project's autoloads. */
export class SceneScripts {
  /** By the node's `properties`, as in its connections. */
  readonly instances = new Map<SceneNode['properties'], ScriptInstance & { node: SceneNode }>()

  private distinctInstances: ScriptInstance[] | undefined

  private constructor(
    readonly index: SceneIndex,
    readonly autoloads: ReadonlyMap<string, ScriptTree>,
  ) {}

  static async load(root: SceneNode, project: GodotProject): Promise<SceneScripts> {
    const scripts = new SceneScripts(new SceneIndex(root), await loadAutoloadScripts(project))
    for (const node of scripts.index.locations.keys()) {
      const tree = await loadNodeScript(node)
      if (tree) scripts.instances.set(node.properties, { tree, node })
    }
    return scripts
  }

  /** One instance of each script, with the autoloads. */
  listDistinctInstances(): ScriptInstance[] {
    const autoloadInstances = [...this.autoloads.values()].map((tree) => ({ tree }))
    const instances: ScriptInstance[] = [...this.instances.values(), ...autoloadInstances]
    return (this.distinctInstances ??= [...new Map(instances.map((instance) => [instance.tree, instance])).values()])
  }

  /** The name of the scene, node or autoload that has `instance`. */
  getOwnerName({ tree, node }: ScriptInstance): string {
    return node ? node.sceneName || node.name : [...this.autoloads].find(([, autoload]) => autoload === tree)![0]
  }

  /** Like `createInstanceScope`, with the initial values of the autoloads' members too. */
  createScope(instance: ScriptInstance): Scope {
    const scope = createInstanceScope(instance)
    const getVariable = (name: string) => {
      const tree = this.autoloads.get(name)
      return tree ? createInstanceObject({ tree }) : scope.getVariable(name)
    }
    return { ...scope, getVariable }
  }

  /** The node that `expression` denotes in the script of `instance`, if it is a path or a member that holds one. */
  resolveNode(instance: ScriptInstance, expression: Expression, depth = 0): SceneNode | undefined {
    const { node, tree } = instance
    if (!node || depth > MAX_ALIAS_DEPTH) return undefined
    if (expression.kind === 'node') return this.index.findNode(node, expression.path)
    if (expression.kind === 'binary' && expression.operator === 'as')
      return this.resolveNode(instance, expression.left, depth + 1)
    if (expression.kind === 'call') {
      const [path] = expression.args
      const name = listMemberNames(expression.callee).join('.')
      if (name === 'get_parent') return this.index.getParent(node) ?? undefined
      const isLookup = NODE_GETTERS.includes(name) && path?.kind === 'literal'
      return isLookup ? this.index.findNode(node, String(path.value)) : undefined
    }
    if (expression.kind !== 'name') return undefined
    if (expression.name === 'self') return node
    const exportedPath = getPathText(getNodeProperty(node, expression.name))
    if (exportedPath) return this.index.findNode(node, exportedPath)
    const initialiser = tree.variables.get(expression.name)?.value
    return initialiser && this.resolveNode(instance, initialiser, depth + 1)
  }
}
