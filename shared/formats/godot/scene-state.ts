import { isControl, isViewport } from './node-types'
import { getNodeProperty, type SceneNode } from './read-nodes'
import { toNumber } from './read-resources'
import { containsStart, containsTiles, isCollider, TILE_NODE_TYPES } from './scene-objects'

// Determines which nodes of a scene take part in the player's physics.

const PROCESS_MODE_INHERIT = 0
const PROCESS_MODE_DISABLED = 4
const DISABLE_MODE_REMOVE = 0

/** Sets `isDisabled` on the collision objects that `process_mode` removes. Tile layers collide in any mode. */
export function markDisabledColliders(root: SceneNode): void {
  const visitNode = (node: SceneNode, isParentDisabled: boolean) => {
    const mode = toNumber(getNodeProperty(node, 'process_mode'), PROCESS_MODE_INHERIT)
    // A script must enable a whole level before it is played, and an enabler does so as the player comes near.
    const isEnabledLater =
      (node === root && containsTiles(node)) ||
      containsStart(node) ||
      node.children.some(({ type }) => type === 'VisibleOnScreenEnabler2D')
    const isDisabled =
      (mode === PROCESS_MODE_INHERIT ? isParentDisabled : mode === PROCESS_MODE_DISABLED) && !isEnabledLater
    if (isDisabled && isCollider(node))
      node.isDisabled = toNumber(getNodeProperty(node, 'disable_mode'), 0) === DISABLE_MODE_REMOVE
    for (const child of node.children) visitNode(child, isDisabled)
  }
  visitNode(root, false)
}

/**
 * Returns the tree of the level's physics world; each viewport has its own. It is the first with tiles and a start, or
 * else the first with tiles.
 */
export function selectPhysicsWorld(root: SceneNode): SceneNode {
  const viewports = [root]
  const pruneViewports = (node: SceneNode): SceneNode => {
    viewports.push(...node.children.filter(isViewport))
    return { ...node, children: node.children.filter((child) => !isViewport(child)).map(pruneViewports) }
  }
  const worlds: SceneNode[] = []
  for (const viewport of viewports) worlds.push(pruneViewports(viewport))
  return worlds.find((world) => containsTiles(world) && containsStart(world)) ?? worlds.find(containsTiles) ?? worlds[0]
}

/** Counts the tile layers, bodies and areas in the subtree of `node`. */
export function countTerrainNodes(node: SceneNode): number {
  const ownCount = TILE_NODE_TYPES.includes(node.type) || isCollider(node) ? 1 : 0
  return node.children.reduce((count, child) => count + countTerrainNodes(child), ownCount)
}

/** Whether a Control's position depends on the size of its parent or of the window. */
export const isAnchored = (node: SceneNode): boolean =>
  isControl(node) && ['anchor_left', 'anchor_top'].some((name) => toNumber(getNodeProperty(node, name), 0) !== 0)
