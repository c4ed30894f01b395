import { walkSyntax } from '../../gdscript/syntax-tree'
import { hasScript } from '../project-scripts'
import { getNodeProperty, type SceneNode } from '../read-nodes'
import { toNumber } from '../read-resources'
import { isEnemyNode } from '../scene-objects'
import type { SceneScripts } from '../scene-scripts'

const ALL_LAYERS = ~0

const SENSOR_TYPES = ['Area2D', 'RayCast2D', 'ShapeCast2D']
/** The members with which a script changes what collides, or queries the physics itself. */
const LAYER_ACCESS_PATTERN = /collision_mask|physics_layer|^intersect_/

/** The collision layer bits that a sensor of `playerNode` or of the level may detect. Those of enemies do not count. */
export function findDetectedLayers(scripts: SceneScripts, playerNode: SceneNode | undefined): number {
  if (!playerNode || !scripts.instances.has(playerNode.properties)) return ALL_LAYERS
  const { index } = scripts
  const isEnemy = (node: SceneNode) => node !== playerNode && node !== index.root && isEnemyNode(node)
  const nodes = [...index.locations.keys()].filter((node) => ![node, ...index.listAncestors(node)].some(isEnemy))
  const trees = new Set(nodes.filter(hasScript).map(({ properties }) => scripts.instances.get(properties)?.tree))
  for (const tree of [...trees, ...scripts.autoloads.values()]) {
    if (!tree) return ALL_LAYERS
    for (const node of walkSyntax([...tree.functions.values()].flatMap(({ body }) => body))) {
      const text = 'name' in node ? node.name : node.kind === 'literal' ? String(node.value) : ''
      if (LAYER_ACCESS_PATTERN.test(text)) return ALL_LAYERS
    }
  }
  return nodes
    .filter(({ type }) => SENSOR_TYPES.includes(type))
    .reduce((layers, node) => layers | toNumber(getNodeProperty(node, 'collision_mask'), 1), 0)
}
