import { listMemberNames, walkSyntax } from '../../gdscript/syntax-tree'
import { loadNodeResource, listSubtree, type SceneNode } from '../read-nodes'
import { containsTiles } from '../scene-objects'
import type { SceneScripts, ScriptInstance } from '../scene-scripts'
import { ObjectContext, type NodeModel } from './object-model'
import { ShapeModel, toGodotValue } from './shape-model'

const SHAPE_WRITE_PATTERN = /shape\.(set_)?(size|radius|height)\b|\.one_way_collision$/i
const SHAPE_NODE_PROPERTIES = ['position', 'one_way_collision']

function writesShapes({ tree }: ScriptInstance): boolean {
  const setters = [...tree.variables.values()].flatMap(({ setter }) => setter ?? [])
  return [...walkSyntax([...tree.functions.values(), ...setters].flatMap(({ body }) => body))].some((syntax) => {
    const target = syntax.kind === 'assignment' ? syntax.target : syntax.kind === 'call' && syntax.callee
    const path = target ? listMemberNames(target).join('.') : ''
    return SHAPE_WRITE_PATTERN.test(path) || (syntax.kind === 'assignment' && path.endsWith('.shape'))
  })
}

/** Stores in the node of `model` what the script set. Returns false if any of that is unknown. */
function storeShape(model: NodeModel): boolean {
  const { node, writtenNames } = model
  const shape = model.getMember('shape')
  const [{ file }] = model.context.scriptNode.properties.values()
  for (const name of SHAPE_NODE_PROPERTIES.filter((candidate) => writtenNames.has(candidate))) {
    const value = toGodotValue(model.getMember(name))
    if (value === undefined) return false
    node.properties.set(name, { value, file })
  }
  if (!(shape instanceof ShapeModel)) return !writtenNames.has('shape')
  const properties = shape.getProperties()
  if (properties && shape.isWritten) node.scriptedShape = { type: shape.type, properties }
  return properties !== undefined
}

/**
 * Gives collision shapes the sizes that the `_ready` of their object sets, such as from an exported width. Returns the
 * scripts that set the shape of a body to a size that the files do not determine.
 */
export async function applyInitialShapes(
  scripts: SceneScripts,
  playerNode: SceneNode | undefined,
): Promise<ScriptInstance[]> {
  const unreadScripts: ScriptInstance[] = []
  for (const instance of scripts.instances.values()) {
    const { node } = instance
    if (node === playerNode || containsTiles(node) || !writesShapes(instance)) continue
    const context = new ObjectContext(scripts, node, new Map())
    const models = listSubtree(node).flatMap((part) => (part.type === 'CollisionShape2D' ? context.getModel(part) : []))
    for (const model of models) {
      const resource = await loadNodeResource(model.node, 'shape')
      if (resource) model.setSavedShape(new ShapeModel(resource.type, resource.properties))
    }
    context.getModel(node).start()
    const unreadModels = models.filter((model) => !storeShape(model))
    if (unreadModels.some((model) => scripts.index.getParent(model.node)!.type.endsWith('Body2D')))
      unreadScripts.push(instance)
  }
  return unreadScripts
}
