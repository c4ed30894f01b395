import { findHintInNames, type ElementCategory } from '../map/guess/keywords'
import { loadNodeResource, type SceneNode } from './read-nodes'
import { getNodeNames } from './scene-objects'

// Handling of referenced files that are missing or in Godot's binary format.

export const UNREADABLE_ROLE = {
  role: 'hatched',
  reason: 'a file that it needs cannot be read',
  isUnreadable: true,
} as const

export const UNKNOWN_POSITION_ROLE = {
  role: 'hatched',
  reason: 'a container or an anchor sets its position',
  isUnreadable: true,
} as const

/** Categories that need only a position, so their shapes may be unreadable. */
const NON_TERRAIN_CATEGORIES: readonly (ElementCategory | undefined)[] = [
  ...(['actor', 'scenery', 'passable'] as const),
  ...(['start', 'goal', 'coin', 'checkpoint', 'note'] as const),
]

async function hasUnreadableShape({ type, children }: SceneNode): Promise<boolean> {
  if (!type.endsWith('Body2D')) return false
  for (const child of children)
    if (child.properties.get('shape')?.value && !(await loadNodeResource(child, 'shape'))) return true
  return false
}

/** Whether part of `node` is unreadable, and neither its name nor `parentName` excludes terrain. */
export async function mayContainUnreadableTerrain(node: SceneNode, parentName = ''): Promise<boolean> {
  if (NON_TERRAIN_CATEGORIES.includes((findHintInNames(getNodeNames(node)) ?? findHintInNames([parentName]))?.category))
    return false
  if (node.isUnreadable || (await hasUnreadableShape(node))) return true
  for (const child of node.children) if (await mayContainUnreadableTerrain(child)) return true
  return false
}
