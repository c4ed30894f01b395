import { fromUint8Array, toUint8Array } from 'js-base64'
import { basename } from 'pathe'
import { UNKNOWN_MOTION } from '../read-motion'
import { buildSceneTree, getWorldTransform, IDENTITY_TRANSFORM, walkSubtree, type SceneNode } from '../read-nodes'
import { ResourceFile, type GodotProject } from '../read-resources'
import { GodotConstructorCall, type GodotValue } from '../resource-text'
import { isCollider } from '../scene-objects'
import type { AddedNode, ChangedNode, Recording, ShapeGeometry } from './recording-file'

// Writes a recording into a scene's tree, as if the scene file had saved the same values.

/** Each node of the tree by its path. */
export function indexNodePaths(root: SceneNode): Map<string, SceneNode> {
  const nodes = new Map([['.', root]])
  for (const [path, { children }] of nodes)
    for (const child of children) nodes.set(path === '.' ? child.name : `${path}/${child.name}`, child)
  return nodes
}

/** Each node of the physics world `worldRoot` by its path in `tree`, of which it is a pruned copy. */
export function indexWorldPaths(tree: SceneNode, worldRoot: SceneNode): Map<string, SceneNode> {
  const copies = new Map([...indexNodePaths(worldRoot).values()].map((node) => [node.properties, node]))
  const entries = [...indexNodePaths(tree)].filter(([, { properties }]) => copies.has(properties))
  return new Map(entries.map(([path, { properties }]) => [path, copies.get(properties)!]))
}

export const getParentPath = (path: string): string => (path.includes('/') ? path.replace(/\/[^/]*$/, '') : '.')

const toValue = (numbers: number | number[]): GodotValue =>
  typeof numbers === 'number' ? numbers : new GodotConstructorCall('PackedFloat32Array', numbers)

export class RecordingWriter {
  private readonly emptyFile: ResourceFile

  constructor(private readonly project: GodotProject) {
    this.emptyFile = new ResourceFile([], '.', project)
  }

  private setProperty(node: SceneNode, name: string, value: GodotValue | undefined): void {
    if (value !== undefined) node.properties.set(name, { value, file: this.emptyFile })
  }

  private setResource(node: SceneNode, name: string, source: { path: string } | ShapeGeometry): void {
    const isExternal = 'path' in source
    const section = {
      tag: isExternal ? 'ext_resource' : 'sub_resource',
      attributes: new Map<string, GodotValue>([
        ['id', name],
        isExternal ? ['path', source.path] : ['type', source.type],
      ]),
      properties: new Map(
        Object.entries(isExternal ? {} : source.properties).map(([key, item]) => [key, toValue(item)]),
      ),
      line: 0,
      propertyLines: new Map<string, number>(),
    }
    const value = new GodotConstructorCall(isExternal ? 'ExtResource' : 'SubResource', [name])
    node.properties.set(name, { value, file: new ResourceFile([section], '.', this.project) })
  }

  async createNode({ path, type, scene, script, tileSet, groups = [], position }: AddedNode): Promise<SceneNode> {
    const file = scene ? await this.project.openResourceFile(this.project.resolvePath(scene, '.'), /\.tscn$/i) : null
    const instance = file && (await buildSceneTree(file))
    const node: SceneNode = {
      type,
      isUnreadable: !!scene && !instance,
      properties: new Map(),
      children: [],
      ...instance,
      name: basename(path),
      sceneName: basename(scene ?? '').replace(/\.\w+$/, ''),
      groups,
    }
    // The lines are those of another file.
    for (const [part] of walkSubtree(node, IDENTITY_TRANSFORM)) part.sourceLine = undefined
    if (script) this.setResource(node, 'script', { path: script })
    if (tileSet) this.setResource(node, 'tile_set', { path: tileSet })
    this.setProperty(node, 'position', position && toValue(position))
    return node
  }

  private setCells(node: SceneNode, cells: string[]): void {
    for (const [index, base64] of cells.entries()) {
      const bytes = toUint8Array(base64)
      if (node.type === 'TileMap') {
        const words = new Int32Array(Uint8Array.from(bytes).buffer, 0, bytes.length >> 2)
        this.setProperty(node, `layer_${index}/tile_data`, toValue([...words]))
        continue
      }
      const versionedBytes = new Uint8Array(bytes.length + 2)
      versionedBytes.set(bytes, 2)
      this.setProperty(
        node,
        'tile_map_data',
        new GodotConstructorCall('PackedByteArray', [fromUint8Array(versionedBytes)]),
      )
    }
  }

  /** Sets everything but the pose and the motion. */
  setState(node: SceneNode, parent: SceneNode | undefined, change: ChangedNode): void {
    const { geometry, cells, isDisabled } = change
    if (cells) this.setCells(node, cells)
    if (geometry?.type === 'CollisionPolygon2D')
      for (const [name, value] of Object.entries(geometry.properties)) this.setProperty(node, name, toValue(value))
    else if (geometry) this.setResource(node, 'shape', geometry)
    if (node.type !== 'TileMapLayer') this.setProperty(node, 'disabled', isDisabled)
    else if (isDisabled !== undefined) {
      this.setProperty(node, 'collision_enabled', !isDisabled)
      if (!isDisabled) this.setProperty(node, 'enabled', true)
    }
    this.setProperty(node, 'one_way_collision', change.isOneWay)
    if (parent) this.setProperty(parent, 'collision_layer', change.collisionLayer)
  }

  setPose(node: SceneNode, { position, rotation, scale, skew }: NonNullable<ChangedNode['pose']>): void {
    this.setProperty(node, 'top_level', true)
    for (const [name, value] of Object.entries({ position, rotation, scale, skew }))
      this.setProperty(node, name, toValue(value))
  }
}

/** Adds and removes nodes. Call it before the scripts of the tree are read. */
export async function applyRecordedStructure(root: SceneNode, project: GodotProject, recording: Recording) {
  const writer = new RecordingWriter(project)
  const savedNodes = indexNodePaths(root)
  for (const path of recording.removedNodes) {
    const parent = savedNodes.get(getParentPath(path))
    if (parent) parent.children = parent.children.filter((child) => child !== savedNodes.get(path))
  }
  const nodes = indexNodePaths(root)
  for (const addedNode of recording.addedNodes) {
    const parent = nodes.get(getParentPath(addedNode.path))
    if (!parent || nodes.has(addedNode.path)) continue
    const node = await writer.createNode(addedNode)
    parent.children.push(node)
    for (const [path, part] of indexNodePaths(node))
      nodes.set(path === '.' ? addedNode.path : `${addedNode.path}/${path}`, part)
  }
}

/** Overrides the shapes, cells and collision settings. `nodes` is by path. */
export function applyRecordedStates(
  nodes: ReadonlyMap<string, SceneNode>,
  project: GodotProject,
  recording: Recording,
): void {
  const writer = new RecordingWriter(project)
  for (const change of recording.changedNodes) {
    const node = nodes.get(change.path)
    if (node) writer.setState(node, nodes.get(getParentPath(change.path)), change)
  }
}

function setMotion(node: SceneNode, body: SceneNode | undefined, motion: NonNullable<ChangedNode['motion']>): void {
  node.trajectory = undefined
  if (motion === 'unknown') node.motion = UNKNOWN_MOTION
  else if (motion === 'onScreen')
    node.motion = { ...UNKNOWN_MOTION, cause: 'it starts to move when it comes on screen' }
  else if (motion === 'toggled') node.motion = { ...UNKNOWN_MOTION, kind: 'collisionToggle' }
  else if (motion === 'still') {
    node.motion = undefined
    for (const [part] of body ? walkSubtree(body, IDENTITY_TRANSFORM) : []) if (isCollider(part)) part.isStill = true
  } else {
    node.motion = UNKNOWN_MOTION
    node.trajectory = { transform: getWorldTransform(node, IDENTITY_TRANSFORM), path: { waypoints: motion } }
  }
}

/** Overrides the poses and motions that `markMotions` has derived from the files. `nodes` is by path. */
export function applyRecordedMotions(
  nodes: ReadonlyMap<string, SceneNode>,
  project: GodotProject,
  { changedNodes }: Recording,
): void {
  const writer = new RecordingWriter(project)
  for (const { path, pose, motion } of changedNodes) {
    const node = nodes.get(path)
    if (!node) continue
    if (pose) {
      writer.setPose(node, pose)
      node.trajectory = undefined
    }
    if (motion) setMotion(node, nodes.get(getParentPath(path)), motion)
  }
}
