import { listMemberNames, walkSyntax, type ScriptTree } from '../gdscript/syntax-tree'
import { isEnemyName, normaliseName } from '../map/guess/keywords'
import { loadSceneRoot } from './project-scripts'
import { getNodeProperty, type SceneNode } from './read-nodes'
import { toNumber, type GodotProject } from './read-resources'
import { classifyNode } from './scene-objects'
import type { SceneScripts, ScriptInstance } from './scene-scripts'

const PROJECTILE_PATTERN = /\b(bullet|projectile|arrow|fireball|missile|shot|particle|debris)s?\b/
const SCENE_REFERENCE_PATTERN = /^(res:\/\/.*\.tscn|uid:\/\/\w+)$/

function listSyntax({ functions, variables }: ScriptTree) {
  const initialisers = [...variables.values()].flatMap(({ value }) => value ?? [])
  return [...walkSyntax([...initialisers, ...[...functions.values()].flatMap(({ body }) => body)])]
}

/** The paths of the scenes that `instance` loads or exports, if it instantiates any. */
async function listSpawnedPaths({ tree, node }: ScriptInstance, project: GodotProject): Promise<string[]> {
  const calls = listSyntax(tree).filter((syntax) => syntax.kind === 'call')
  if (!calls.some(({ callee }) => listMemberNames(callee).at(-1) === 'instantiate')) return []
  const paths = [...(node?.properties.values() ?? [])].flatMap(({ value, file }) => file.resolvePath(value) ?? [])
  for (const { callee, args } of calls) {
    const reference = args[0]?.kind === 'literal' ? String(args[0].value) : ''
    if (/^(pre)?load$/.test(listMemberNames(callee)[0]) && SCENE_REFERENCE_PATTERN.test(reference))
      paths.push(await project.resolveReference(reference))
  }
  return paths
}

/** Whether a player with the collision mask `mask` may stand on the scene `root`. */
function isPossibleFloor(root: SceneNode, mask: number): boolean {
  const isExcluded =
    ['start', 'hazard', 'coin'].includes(classifyNode(root) ?? '') ||
    isEnemyName(root.name) ||
    PROJECTILE_PATTERN.test(normaliseName(root.name))
  const blocksPlayer = (node: SceneNode) =>
    node.type.endsWith('Body2D') && (toNumber(getNodeProperty(node, 'collision_layer'), 1) & mask) !== 0
  return !isExcluded && [root, ...root.children].some(blocksPlayer)
}

/** The scripts that create a body on which a player with the collision mask `mask` may stand. */
export async function findFloorSpawners(
  scripts: SceneScripts,
  project: GodotProject,
  mask: number,
): Promise<ScriptInstance[]> {
  const spawners: ScriptInstance[] = []
  for (const instance of scripts.listDistinctInstances())
    for (const path of await listSpawnedPaths(instance, project)) {
      const root = await loadSceneRoot(project, path)
      if (root && isPossibleFloor(root, mask)) spawners.push(instance)
    }
  return spawners
}
