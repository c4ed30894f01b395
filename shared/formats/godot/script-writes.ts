import { listMemberNames, walkSyntax, type Expression, type SyntaxNode } from '../gdscript/syntax-tree'
import { classifyItemNames } from '../map/guess/item-names'
import { normaliseName } from '../map/guess/keywords'
import { getNodeMetadata, type SceneNode } from './read-nodes'
import { classifyNode, getNodeNames, isCollider, isGenericCategory, TILE_NODE_TYPES } from './scene-objects'
import type { SceneScripts, ScriptInstance } from './scene-scripts'

// Finds the nodes that scripts move, switch or remove.

const MOTION_PROPERTY_PATTERN = /^(global_)?(position|rotation|rotation_degrees)$/
const COLLISION_PROPERTY_PATTERN = /^(disabled|enabled|collision_enabled|collision_layer|monitoring|monitorable)$/
const CHANGING_METHOD_PATTERN =
  /^(queue_free|set_cell|erase_cell|clear|clear_layer|set_layer_enabled|translate|rotate)$/
const SETTER_NAMES = ['set', 'set_deferred']

interface NodeWrite {
  /** Undefined for the script's own node. */
  owner?: Expression
  /** The property that is set, or the method that is called. */
  name: string
}

function describeWrite(node: SyntaxNode): NodeWrite | undefined {
  if (node.kind === 'assignment') {
    const { target } = node
    const property = target.kind === 'member' && ['x', 'y'].includes(target.name) ? target.object : target
    if (property.kind === 'name') return { name: property.name }
    return property.kind === 'member' ? { owner: property.object, name: property.name } : undefined
  }
  if (node.kind !== 'call') return undefined
  const [owner, name] = [
    node.callee.kind === 'member' ? node.callee.object : undefined,
    listMemberNames(node.callee).at(-1)!,
  ]
  const [first, second] = node.args
  if (name === 'tween_property' && second?.kind === 'literal')
    return { owner: first, name: String(second.value).split(':')[0] }
  if (SETTER_NAMES.includes(name) && first?.kind === 'literal') return { owner, name: String(first.value) }
  return CHANGING_METHOD_PATTERN.test(name) ? { owner, name } : undefined
}

/** Yields each node that `instance` writes to, with the name of the property or method. */
function* findWrites(scripts: SceneScripts, instance: ScriptInstance): Generator<[SceneNode, string]> {
  for (const syntax of walkSyntax([...instance.tree.functions.values()].flatMap(({ body }) => body))) {
    const write = describeWrite(syntax)
    // A member of the script may have the name of another class's property.
    if (!write || (!write.owner && instance.tree.variables.has(write.name))) continue
    const node = write.owner ? scripts.resolveNode(instance, write.owner) : instance.node
    if (node) yield [node, write.name]
  }
}

const isChange = (name: string) =>
  [MOTION_PROPERTY_PATTERN, COLLISION_PROPERTY_PATTERN, CHANGING_METHOD_PATTERN].some((pattern) => pattern.test(name))

/** Whether the import gives `node` no mechanic of its own, such as a door's. */
const isPlain = (node: SceneNode) =>
  isGenericCategory(classifyNode(node)) &&
  !classifyItemNames(getNodeNames(node).map(normaliseName)) &&
  getNodeMetadata(node).isShape !== true

function containsPlainTerrain(node: SceneNode): boolean {
  if (!isPlain(node) || classifyNode(node) === 'scenery') return false
  if (isCollider(node)) return node.type === 'StaticBody2D'
  return TILE_NODE_TYPES.includes(node.type) || node.children.some(containsPlainTerrain)
}

function markAreas(node: SceneNode): void {
  if (node.type === 'Area2D') node.isChangedByScript = true
  for (const child of node.children) markAreas(child)
}

/**
 * Sets `isChangedByScript` on the areas that a script moves or switches, and `isSwitchedByScript` on such static
 * bodies. Returns the scripts that change terrain that is imported as fixed, or what `playerNode` collides with.
 */
export function markScriptWrites(scripts: SceneScripts, playerNode: SceneNode | undefined): ScriptInstance[] {
  const { index } = scripts
  const terrainWriters = new Set<ScriptInstance>()
  for (const instance of scripts.instances.values())
    for (const [node, name] of findWrites(scripts, instance)) {
      if (node === playerNode && name === 'collision_mask') terrainWriters.add(instance)
      if (node === index.root || !isChange(name)) continue
      if (node.scriptedLoop?.script === instance.node) continue
      const target = node.type.startsWith('Collision') ? index.getParent(node)! : node
      const isInMechanic = index
        .listAncestors(target)
        .some((ancestor) => ancestor.sceneName && ancestor !== index.root && !isPlain(ancestor))
      if (containsPlainTerrain(target) && !isInMechanic) terrainWriters.add(instance)
      if (target.type === 'StaticBody2D') target.isSwitchedByScript = true
      if (name !== 'queue_free') markAreas(target)
    }
  return [...terrainWriters]
}
