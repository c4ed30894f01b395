import { toUint8Array } from 'js-base64'
import { decodeCells, readCellData } from '../../formats/godot/read-tile-layers'
import { getParentPath, indexNodePaths } from '../../formats/godot/recording/apply-recording'
import type { AddedNode } from '../../formats/godot/recording/recording-file'
import type { SceneNode } from '../../formats/godot/read-nodes'
import { countTerrainNodes } from '../../formats/godot/scene-state'
import type { NodeTrack, Observation, ObservedNode } from '../observation'

const isInside = (path: string, ancestorPath: string) => `${path}/`.startsWith(`${ancestorPath}/`)

/** The outermost saved nodes with collision that the scene no longer has once it is built. */
export function listRemovedNodes(tree: SceneNode, { nodes, playerPath = '' }: Observation): string[] {
  const presentPaths = new Set(['.', ...nodes.map(({ path }) => path)])
  const hasCollision = (node: SceneNode) => countTerrainNodes(node) > 0 || node.type.startsWith('Collision')
  return [...indexNodePaths(tree)]
    .filter(([path]) => !presentPaths.has(path) && presentPaths.has(getParentPath(path)) && !isInside(path, playerPath))
    .filter(([, node]) => hasCollision(node))
    .map(([path]) => path)
}

/**
 * The nodes that scripts have added on the way to each of `paths`. It includes the parts of an added scene, which
 * `applyRecordedStructure` skips.
 */
export function listAddedNodes(tree: SceneNode, { nodes }: Observation, paths: string[]): AddedNode[] {
  const savedNodes = indexNodePaths(tree)
  const nodesByPath = new Map(nodes.map((node) => [node.path, node]))
  const isSceneTile = ({ path, scene = '' }: ObservedNode) =>
    nodesByPath.get(getParentPath(path))?.sceneTiles?.includes(scene)
  const addedNodes = new Set<ObservedNode>()
  for (const path of paths) {
    const chain: ObservedNode[] = []
    let ancestorPath = path
    for (; !savedNodes.has(ancestorPath) && nodesByPath.has(ancestorPath); ancestorPath = getParentPath(ancestorPath))
      chain.push(nodesByPath.get(ancestorPath)!)
    if (!chain.some(isSceneTile)) for (const node of chain) addedNodes.add(node)
  }
  return nodes
    .filter((node) => addedNodes.has(node))
    .map(({ path, type, scene, script, tileSet, groups, position }) => ({
      path,
      type,
      ...(scene && { scene }),
      ...(script && { script }),
      ...(tileSet && { tileSet }),
      ...(groups?.length && { groups }),
      position,
    }))
}

/** Whether the tile node `node` has saved the same cells as `cells`, in any order. */
export function hasSameCells(node: SceneNode, cells: string[]): boolean {
  const formatLayers = (layers: Uint8Array[]) =>
    layers
      .filter(({ length }) => length)
      .map((bytes) =>
        decodeCells(node.name, bytes)
          .map((cell) => JSON.stringify(cell))
          .sort()
          .join(),
      )
      .join('\n')
  return formatLayers(readCellData(node).map(({ bytes }) => bytes)) === formatLayers(cells.map(toUint8Array))
}

/** The floors that appear only after the scene is built. */
export const listLateFloors = ({ tracks }: Observation, settleTick: number): NodeTrack[] =>
  tracks.filter(
    ({ states, bodyClass }) => states[0].tick > settleTick && /^(Static|Animatable|TileMap)/.test(bodyClass),
  )
