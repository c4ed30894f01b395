import type { Point } from '../../level/level'
import {
  getNodeProperty,
  getWorldTransform,
  IDENTITY_TRANSFORM,
  type PointTransform,
  type SceneNode,
} from './read-nodes'
import { toText } from './read-resources'
import { GodotConstructorCall, type GodotValue } from './resource-text'

export interface NodeLocation {
  parent: SceneNode | null
  /** Maps the coordinate space of the node's `position` to world coordinates. */
  parentTransform: PointTransform
  origin: Point
}

export const getPathText = (value: GodotValue | undefined): string =>
  toText(value instanceof GodotConstructorCall ? value.args[0] : value)

const isNodePath = (value: GodotValue) => value instanceof GodotConstructorCall && value.type === 'NodePath'

/** The position of each node in a scene's tree, and the resolution of NodePaths. */
export class SceneIndex {
  /** In pre-order. */
  readonly locations = new Map<SceneNode, NodeLocation>()
  private readonly childrenByName = new Map<SceneNode, Map<string, SceneNode>>()

  constructor(readonly root: SceneNode) {
    this.indexNodes(root, null, IDENTITY_TRANSFORM)
  }

  private indexNodes(node: SceneNode, parent: SceneNode | null, parentTransform: PointTransform): void {
    const transform = getWorldTransform(node, parentTransform)
    this.locations.set(node, { parent, parentTransform, origin: transform({ x: 0, y: 0 }) })
    for (const child of node.children) this.indexNodes(child, node, transform)
  }

  getParent(node: SceneNode): SceneNode | null {
    return this.locations.get(node)?.parent ?? null
  }

  /** The nearest first. */
  listAncestors(node: SceneNode): SceneNode[] {
    const parent = this.getParent(node)
    return parent ? [parent, ...this.listAncestors(parent)] : []
  }

  /** Resolves the NodePath `path` relative to `from`. */
  findNode(from: SceneNode | undefined, path: string): SceneNode | undefined {
    let node = from
    for (const name of path.split('/')) {
      if (!node) break
      if (name === '..') node = this.getParent(node) ?? undefined
      else if (name.startsWith('%')) node = this.findUniqueNode(node, name.slice(1))
      else if (name && name !== '.') node = this.findChild(node, name)
    }
    return node
  }

  /** The nodes that the exported properties of the script of `node` refer to. */
  listReferences(node: SceneNode): { name: string; target: SceneNode }[] {
    if (!node.properties.has('script')) return []
    return [...node.properties].flatMap(([name, { value }]) =>
      (Array.isArray(value) ? value : [value]).filter(isNodePath).flatMap((path) => {
        const target = getPathText(path) && this.findNode(node, getPathText(path))
        return target ? [{ name, target }] : []
      }),
    )
  }

  private findChild(node: SceneNode, name: string): SceneNode | undefined {
    if (!this.childrenByName.has(node))
      this.childrenByName.set(node, new Map(node.children.map((child) => [child.name, child])))
    return this.childrenByName.get(node)!.get(name)
  }

  private findUniqueNode(from: SceneNode, name: string): SceneNode | undefined {
    const searchSubtree = (node: SceneNode): SceneNode | undefined =>
      node.name === name && getNodeProperty(node, 'unique_name_in_owner')
        ? node
        : node.children.map(searchSubtree).find(Boolean)
    const parent = this.getParent(from)
    return searchSubtree(from) ?? (parent ? this.findUniqueNode(parent, name) : undefined)
  }
}
