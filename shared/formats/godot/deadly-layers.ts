import { listMemberNames, walkSyntax, type FunctionDeclaration, type SyntaxNode } from '../gdscript/syntax-tree'
import { normaliseName } from '../map/guess/keywords'
import { EffectReader } from './effect-reader'
import type { Guard } from './guards'
import { getNodeProperty, type SceneNode } from './read-nodes'
import { toNumber } from './read-resources'
import type { SceneScripts } from './scene-scripts'
import { indexSignalHandlers } from './signal-handlers'

const BODY_SIGNAL_PATTERN = /^body(_shape)?_entered$/
/** The states in which a player is briefly safe from everything. */
export const IMMUNITY_PATTERN = /invinc|invuln|immun|dead|dying|alive|hurt|damage|\bhit\b/i

const isTileMapTest = (node: SyntaxNode) =>
  node.kind === 'binary' && node.operator === 'is' && /^TileMap(Layer)?$/.test(listMemberNames(node.right).join())

/** Whether `declaration` uses its parameters only to test for a tile map, and so treats all tiles alike. */
function treatsTilesAlike({ parameters, body }: FunctionDeclaration): boolean {
  const nodes = [...walkSyntax(body)]
  const uses = nodes.filter((node) => node.kind === 'name' && parameters.some(({ name }) => name === node.name))
  return uses.length === nodes.filter(isTileMapTest).length
}

/** Whether `guard` holds for a tile that touches a vulnerable player. */
export function holdsForTiles({ condition, isTrue }: Guard): boolean {
  if (isTileMapTest(condition)) return isTrue
  return [...walkSyntax([condition])].every(
    (node) => node.kind !== 'name' || IMMUNITY_PATTERN.test(normaliseName(node.name)),
  )
}

/** Whether `guard` requires a class, a group, a name or a method of the body that a sensor detects. */
function selectsBody({ condition, isTrue }: Guard): boolean {
  const isSelector = (node: SyntaxNode) =>
    (node.kind === 'binary' && node.operator === 'is' && !isTileMapTest(node)) ||
    (node.kind === 'member' && ['is_in_group', 'name', 'has_method'].includes(node.name))
  const isNegated = condition.kind === 'unary' && condition.operator === 'not'
  return isTrue !== isNegated && [...walkSyntax([condition])].some(isSelector)
}

/** An area of the player whose handler may hurt it when a tile enters. */
export interface DeadlySensor {
  mask: number
  /** Every tile on the layers of `mask` hurts. */
  isCertain: boolean
}

export function findDeadlySensors(scripts: SceneScripts, playerNode: SceneNode | undefined): DeadlySensor[] {
  if (!playerNode) return []
  const handlersByNode = indexSignalHandlers(scripts)
  const player = scripts.instances.get(playerNode.properties)
  const sensors: DeadlySensor[] = []
  for (const [node, handlers] of handlersByNode) {
    const isSensor = node.type === 'Area2D' && getNodeProperty(node, 'monitoring') !== false
    if (!isSensor || !scripts.index.listAncestors(node).includes(playerNode)) continue
    for (const handler of handlers.filter(({ signal }) => BODY_SIGNAL_PATTERN.test(signal))) {
      const reader = new EffectReader(scripts, handlersByNode, player)
      reader.readHandler(handler, false)
      const isDeadly = reader.hurtPaths.some((guards) => guards.every(holdsForTiles))
      const isCertain = isDeadly && !!handler.target && treatsTilesAlike(handler.target.declaration)
      if (reader.hurtPaths.some((guards) => !guards.some(selectsBody)))
        sensors.push({ mask: toNumber(getNodeProperty(node, 'collision_mask'), 1), isCertain })
    }
  }
  return sensors
}
