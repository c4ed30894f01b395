import type { Point } from '../../level/level'
import { evaluateExpression } from '../gdscript/evaluate'
import { listMemberNames, walkSyntax, type Expression, type Statement } from '../gdscript/syntax-tree'
import { Vector } from '../gdscript/values'
import { isPlayerName } from '../map/guess/keywords'
import { loadCSharpText, loadNodeScript, loadSceneRoot } from './project-scripts'
import type { SceneNode } from './read-nodes'
import type { GodotProject } from './read-resources'
import { GodotConstructorCall } from './resource-text'
import { createInstanceScope, selectLiveStatements, type SceneScripts, type ScriptInstance } from './scene-scripts'

const POSITION_PATTERN = /^(global_)?position$/
const MAX_CALL_DEPTH = 3

/** Yields the unconditional statements of the function `name`, and of the script's own functions that it calls. */
function* walkUnconditional(instance: ScriptInstance, name: string, depth = 0): Generator<Statement> {
  for (const statement of selectLiveStatements(instance, instance.tree.functions.get(name)?.body ?? [])) {
    yield statement
    const call = statement.kind === 'expression' && statement.expression.kind === 'call' && statement.expression
    if (call && call.callee.kind === 'name' && depth < MAX_CALL_DEPTH)
      yield* walkUnconditional(instance, call.callee.name, depth + 1)
  }
}

/** The node whose position `expression` reads. */
function findPositionSource(scripts: SceneScripts, instance: ScriptInstance, expression: Expression) {
  const isPosition = expression.kind === 'member' && POSITION_PATTERN.test(expression.name)
  return isPosition ? scripts.resolveNode(instance, expression.object) : undefined
}

function evaluatePoint(instance: ScriptInstance, expression: Expression): Point | undefined {
  const vector = evaluateExpression(expression, createInstanceScope(instance))
  // A zero vector is the placeholder of a variable that is set at run time.
  if (!(vector instanceof Vector) || !vector.x || !vector.y || !(vector.x.value || vector.y.value)) return undefined
  return { x: vector.x.value, y: vector.y.value }
}

/** The path of the PackedScene that `expression` loads, directly or through a member of `instance` or an autoload. */
async function resolveScenePath(
  scripts: SceneScripts,
  project: GodotProject,
  instance: ScriptInstance,
  expression: Expression,
): Promise<string | undefined> {
  const names = listMemberNames(expression)
  const exported = instance.node?.properties.get(names.join('.'))
  if (exported) return exported.file.resolvePath(exported.value) ?? undefined
  const tree = names.length > 1 ? scripts.autoloads.get(names[0]) : instance.tree
  const load = tree?.variables.get(names.at(-1)!)?.value ?? expression
  const reference = load.kind === 'call' ? load.args.at(0) : undefined
  return reference?.kind === 'literal' ? project.resolveReference(String(reference.value)) : undefined
}

/** Whether `instance` sets the variable `name` to a new instance of a character body whose script reads the input. */
async function isSpawnedPlayer(scripts: SceneScripts, project: GodotProject, instance: ScriptInstance, name: string) {
  const values = [...walkUnconditional(instance, '_ready')].flatMap((statement) => {
    if (statement.kind === 'variable' && statement.declaration.name === name) return statement.declaration.value ?? []
    return statement.kind === 'assignment' && listMemberNames(statement.target).join() === name ? statement.value : []
  })
  for (const node of walkSyntax(values)) {
    if (node.kind !== 'member' || node.name !== 'instantiate') continue
    const path = await resolveScenePath(scripts, project, instance, node.object)
    const root = path ? await loadSceneRoot(project, path) : null
    const tree = root?.type === 'CharacterBody2D' ? await loadNodeScript(root) : null
    if (tree && readsInput({ tree })) return true
  }
  return false
}

export function moveNode(scripts: SceneScripts, node: SceneNode, worldPosition: Point): void {
  const parentOrigin = scripts.index.locations.get(node)!.parentTransform({ x: 0, y: 0 })
  const value = new GodotConstructorCall('Vector2', [
    worldPosition.x - parentOrigin.x,
    worldPosition.y - parentOrigin.y,
  ])
  const [{ file }] = node.properties.values()
  node.properties.set('position', { value, file })
}

/**
 * Applies each assignment to the player's position in a `_ready`. It moves `playerNode`, or in a scene without one sets
 * `isScriptedStart` on the node whose position is assigned.
 */
export async function applyScriptedStart(
  scripts: SceneScripts,
  project: GodotProject,
  playerNode: SceneNode | undefined,
): Promise<void> {
  // A child is ready before its parent.
  for (const instance of [...scripts.instances.values()].reverse()) {
    const valuesByVariable = new Map<string, Expression>()
    const expandVariable = (value: Expression) => valuesByVariable.get(listMemberNames(value).join('.')) ?? value
    for (const statement of walkUnconditional(instance, '_ready')) {
      if (statement.kind === 'variable' && statement.declaration.value)
        valuesByVariable.set(statement.declaration.name, expandVariable(statement.declaration.value))
      if (statement.kind !== 'assignment') continue
      const { target } = statement
      const names = listMemberNames(target)
      if (statement.operator) {
        valuesByVariable.delete(names.join('.'))
        continue
      }
      const value = expandVariable(statement.value)
      if (names[0]) valuesByVariable.set(names.join('.'), value)
      if (!POSITION_PATTERN.test(names.at(-1)!)) continue
      const owner = target.kind === 'member' ? scripts.resolveNode(instance, target.object) : instance.node
      const isPlayer = owner
        ? owner === playerNode
        : isPlayerName(names[0]) || (await isSpawnedPlayer(scripts, project, instance, names[0]))
      if (!isPlayer) continue
      const source = findPositionSource(scripts, instance, value)
      const position = source ? scripts.index.locations.get(source)!.origin : evaluatePoint(instance, value)
      if (playerNode && position && playerNode.properties.size) moveNode(scripts, playerNode, position)
      else if (source) source.isScriptedStart = true
    }
  }
}

function readsInput({ tree }: ScriptInstance): boolean {
  const syntax = [...walkSyntax([...tree.functions.values()].flatMap(({ body }) => body))]
  return syntax.some((node) => node.kind === 'name' && node.name === 'Input')
}

/** Sets `isPlayer` on the first character body whose script reads the input. Call it if no body is named as the player. */
export async function markUnnamedPlayer({ index, instances }: SceneScripts): Promise<void> {
  for (const node of index.locations.keys()) {
    if (node.type !== 'CharacterBody2D') continue
    const instance = instances.get(node.properties)
    if (instance ? readsInput(instance) : /\bInput\./.test(await loadCSharpText(node))) {
      node.isPlayer = true
      return
    }
  }
}
