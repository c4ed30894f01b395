import { expandRegion } from '../../level/geometry'
import { SCRIPT_TYPE_PREFIX, STALE_RECORDING_TYPE, type Point } from '../../level/level'
import { GridAllocator, PictureCollection } from '../map/art-builder'
import type { GridLayer, MapObject, MapReader, ObjectLayer, MapElementType } from '../map/game-map'
import { findMaxBy } from '../map/elements'
import { createRectangle } from '../map/shapes'
import { listWinRequirements } from './contact-effects'
import { isCanvasItem, isContainer, isControl, isScreenNode } from './node-types'
import { createNoTilesError, prepareScene } from './prepare-scene'
import { loadPlayerScripts } from './project-scripts'
import { readBody } from './read-bodies'
import {
  listSubtree,
  walkSubtree,
  IDENTITY_TRANSFORM,
  getNodeMetadata,
  getWorldTransform,
  getNodeProperty,
  type SceneNode,
  type PointTransform,
} from './read-nodes'
import { toNumber, type GodotProject } from './read-resources'
import {
  getAppearance,
  getClearColour,
  getHalfViewSize,
  getOwnColour,
  getRootAppearance,
  type Appearance,
} from './read-appearance'
import { isSpriteNode, readSprites } from './read-sprites'
import { getSpriteColourFields, SceneArt } from './scene-art'
import { computeSceneBounds, getSideEdgeProperties, listFloorObjects, listTerrainBoxes } from './scene-bounds'
import { readTileLayers } from './read-tile-layers'
import { SceneIndex } from './scene-index'
import {
  containsCollider,
  containsStart,
  containsTiles,
  isCollider,
  isObjectRoot,
  isPositionMarker,
  findScenePlayer,
  TILE_NODE_TYPES,
  splitIndependentChildren,
  type ScenePlayer,
} from './scene-objects'
import { countTerrainNodes, isAnchored } from './scene-state'
import { TileRoleReader } from './tile-scripts/tile-roles'
import { UNKNOWN_POSITION_ROLE, UNREADABLE_ROLE } from './unreadable'

/** Exceeds any cell count, so that a layer with physics outranks every layer without. */
const PHYSICS_LAYER_PRIORITY = 2 ** 32

/** The grid of a scene that has no tile layer. 16 px is Godot's default tile size. */
const DEFAULT_GRID = { x: 0, y: 0, cellWidth: 16, cellHeight: 16 }

const SCRIPT_MARKER_RADIUS_PIXELS = 8

/** State that a node inherits from its ancestors. `ancestorNames` lists the nearest first. */
interface InheritedState {
  transform: PointTransform
  visible: boolean
  z: number
  appearance: Appearance
  ancestorNames: string[]
  /** Undefined if the parent is a whole level or a screen node. */
  parentName?: string
  /** The node is under a HUD or background node, so only its colliders and its parallax art are imported. */
  isOverlay: boolean
  /** A container or an anchor sets its position at run time. */
  isPositionUnknown: boolean
}

interface SensingPlayer extends ScenePlayer {
  tileRoles: TileRoleReader
}

class SceneReader {
  readonly pictures = new PictureCollection('Godot tiles', 1)
  readonly tileLayers: GridLayer[] = []
  readonly objectLayers = new Map<string, ObjectLayer>()
  readonly art = new SceneArt()
  private readonly budget = new GridAllocator()
  readonly notes: string[] = []
  /** By the node's properties, which a pruned copy of it shares. */
  private readonly objectsByNode = new Map<SceneNode['properties'], MapObject>()

  constructor(
    private readonly player: SensingPlayer,
    private readonly terrainNodeCount: number,
    private readonly halfViewSize: Point,
  ) {}

  async visitNode(node: SceneNode, inherited: InheritedState): Promise<void> {
    const transform = getWorldTransform(node, inherited.transform)
    const visible = inherited.visible && getNodeProperty(node, 'visible') !== false
    const z = inherited.z + toNumber(getNodeProperty(node, 'z_index'), 0)
    const appearance = getAppearance(node, inherited.appearance, this.halfViewSize)
    const isOverlay = inherited.isOverlay || (isScreenNode(node) && !this.containsLevel(node))
    const isPositionUnknown =
      isCanvasItem(node) && (inherited.isPositionUnknown || (isAnchored(node) && !this.containsAllTerrain(node)))
    const groups = inherited.ancestorNames.slice(0, -1)
    const addObject = async (objectNode: SceneNode, nodeTransform: PointTransform, parentName?: string) => {
      const object = await readBody(objectNode, nodeTransform, { ...this.player, parentName })
      const isTerrain = object.knownRole && object.knownRole.role !== 'ignored'
      if (isPositionUnknown && isTerrain) object.knownRole = UNKNOWN_POSITION_ROLE
      this.addToLayer(object, groups)
      object.sprites = this.art.attachSprites(objectNode, nodeTransform)
      for (const [part] of walkSubtree(objectNode, nodeTransform)) this.objectsByNode.set(part.properties, object)
      return object
    }
    if (TILE_NODE_TYPES.includes(node.type)) {
      const { pictures, budget: allocator } = this
      const { mask, tileRoles } = this.player
      const context = { transform, visible, types: node.groups, pictures, budget: allocator, mask, tileRoles }
      const style = { colour: getOwnColour(node, appearance), parallax: appearance.group?.parallax }
      for (const { layer, art, hasShapes, objects } of await readTileLayers(node, { ...context, ...style })) {
        if (!isOverlay || hasShapes || appearance.group) this.art.addLayers(art, z, appearance.group)
        if (isOverlay && !hasShapes) continue
        for (const object of objects) this.addToLayer(object, groups)
        if (isPositionUnknown && hasShapes) {
          const placeholder = await addObject({ ...node, children: [] }, transform)
          placeholder.knownRole = UNKNOWN_POSITION_ROLE
        }
        if (layer) this.tileLayers.push(layer)
        else this.notes.push(`Not drawn, as it is turned or skewed: ${node.name}`)
      }
    } else if (inherited.ancestorNames.length && isObjectRoot(node)) {
      const isBackground = isOverlay && !containsCollider(node) && !isPositionMarker(node)
      // The sprites of a body stay with its shapes.
      const spriteAppearance = isBackground ? appearance : { ...appearance, group: undefined }
      if (visible && (!isBackground || appearance.group))
        await this.addSubtreeSprites(node, transform, z, spriteAppearance)
      if (isBackground) return
      for (const [objectNode, nodeTransform] of splitIndependentChildren(node, transform))
        await addObject(objectNode, nodeTransform, inherited.parentName)
      return
    } else if (node.isUnreadable && !isOverlay) {
      // An unreadable scene that contains tiles is terrain, regardless of its name.
      const placeholder = await addObject({ ...node, children: [] }, transform)
      placeholder.knownRole = UNREADABLE_ROLE
    } else if (isCollider(node)) {
      // The node contains tiles or is the root, so the object consists of only its own shapes.
      const children = node.children.filter(({ type }) => type.startsWith('Collision'))
      if (children.length) await addObject({ ...node, children }, transform)
    } else if (visible && (!isOverlay || appearance.group)) await this.addSprites(node, transform, z, appearance)
    // The name of a HUD or a panel is no role hint for the bodies under it.
    const parentName = containsTiles(node) || isScreenNode(node) ? undefined : node.name
    const names = [node.name, ...inherited.ancestorNames]
    for (const child of node.children) {
      const isLaidOut = isContainer(node) && isControl(child) && !this.containsAllTerrain(child)
      await this.visitNode(child, {
        transform,
        visible,
        z,
        appearance,
        parentName,
        ancestorNames: names,
        isOverlay,
        isPositionUnknown: isPositionUnknown || isLaidOut,
      })
    }
  }

  /** Sets the `references` of each object from the NodePaths that the scripts of its nodes export. */
  resolveReferences(index: SceneIndex): void {
    for (const node of index.locations.keys())
      for (const { name, target: targetNode } of index.listReferences(node)) {
        const [object, target] = [node, targetNode].map(({ properties }) => this.objectsByNode.get(properties))
        if (object && target && object !== target) (object.references ??= []).push({ name, target })
      }
  }

  /** Adds an unrecognised object at the start. The bound always touches it, and so rules nothing out. */
  addStartMarker(name: string, reason: string): void {
    const { start } = this.player
    if (!start) return
    const box = expandRegion({ ...start, width: 0, height: 0 }, SCRIPT_MARKER_RADIUS_PIXELS)
    const knownRole = { role: 'unrecognised', reason } as const
    this.addToLayer(
      { id: name, name, types: [], properties: {}, shapes: [createRectangle(box)], box, isDrawn: true, knownRole },
      [],
    )
  }

  private containsAllTerrain(node: SceneNode): boolean {
    return countTerrainNodes(node) === this.terrainNodeCount
  }

  private containsLevel(node: SceneNode): boolean {
    return this.containsAllTerrain(node) || (containsStart(node) && containsTiles(node))
  }

  private addToLayer(object: MapObject, groups: string[]): void {
    const [name = 'Scene', ...types] = groups
    const layer = this.objectLayers.get(name) ?? { kind: 'objects', name, types, properties: {}, objects: [] }
    this.objectLayers.set(name, layer)
    layer.objects.push(object)
  }

  private async addSprites(node: SceneNode, transform: PointTransform, z: number, appearance: Appearance) {
    if (!isSpriteNode(node, appearance)) return
    const colourFields = getSpriteColourFields(getOwnColour(node, appearance))
    const sprites = await readSprites(node, transform, this.pictures, appearance)
    this.art.addSprites(
      node,
      sprites.map((sprite) => ({ ...sprite, ...colourFields })),
      z,
      appearance.group,
    )
  }

  private async addSubtreeSprites(node: SceneNode, transform: PointTransform, z: number, appearance: Appearance) {
    if (node === this.player.body) appearance = { ...appearance, isPlayer: true }
    await this.addSprites(node, transform, z, appearance)
    for (const child of node.children) {
      const isHud = child.type === 'CanvasLayer' && !listSubtree(child).some(({ type }) => type.startsWith('Parallax'))
      if (isHud || getNodeProperty(child, 'visible') === false) continue
      const childZ = z + toNumber(getNodeProperty(child, 'z_index'), 0)
      const childAppearance = getAppearance(child, appearance, this.halfViewSize)
      await this.addSubtreeSprites(child, getWorldTransform(child, transform), childZ, childAppearance)
    }
  }
}

/** Whether any tile or static body blocks the player. */
function hasFloor(scene: SceneReader): boolean {
  const blocksPlayer = ({ shapes, separateCollisionLayer }: MapElementType) =>
    shapes.length > 0 && !separateCollisionLayer
  return (
    listFloorObjects(scene).length > 0 ||
    scene.tileLayers.some(({ grids, getElementType }) =>
      [...new Set(grids[0].values)].some((value) => value && blocksPlayer(getElementType(value))),
    )
  )
}

async function readSceneTree(root: SceneNode, player: SensingPlayer, project: GodotProject): Promise<SceneReader> {
  const camera = [...walkSubtree(root, IDENTITY_TRANSFORM)].find(([{ type }]) => type === 'Camera2D')?.[0]
  const scene = new SceneReader(player, countTerrainNodes(root), getHalfViewSize(project, camera))
  await scene.visitNode(root, {
    transform: IDENTITY_TRANSFORM,
    visible: true,
    z: 0,
    appearance: getRootAppearance(project),
    ancestorNames: [],
    isOverlay: false,
    isPositionUnknown: false,
  })
  // If the mask excludes every floor, a script must set it at run time, so ignore it.
  return player.mask === null || hasFloor(scene) ? scene : readSceneTree(root, { ...player, mask: null }, project)
}

export const readScene: MapReader = async (text, references) => {
  const { project, tree, root, scripts, uncertainNames, staleReason } = await prepareScene(text, references)
  const player = findScenePlayer(root)
  const externalScripts = player.body ? [] : await loadPlayerScripts(project)
  const tileRoles = new TileRoleReader(
    scripts,
    player.body,
    externalScripts.map((tree) => ({ tree })),
  )
  const scene = await readSceneTree(root, { ...player, tileRoles }, project)
  for (const name of new Set(uncertainNames))
    scene.addStartMarker(SCRIPT_TYPE_PREFIX + name, 'it changes the terrain or how the player moves')
  if (staleReason) {
    scene.addStartMarker(STALE_RECORDING_TYPE, staleReason)
    scene.notes.push(`The recording is not used: ${staleReason}`)
  }
  scene.resolveReferences(new SceneIndex(root))
  const mainLayer = findMaxBy(
    scene.tileLayers,
    ({ kind, grids }) => grids[0].values.length + (kind === 'physics' ? PHYSICS_LAYER_PRIORITY : 0),
  )
  const isLevelOfBodies = player.body !== root && containsStart(root) && listTerrainBoxes(scene).length > 0
  if (!mainLayer && !isLevelOfBodies) throw createNoTilesError()
  const grid = mainLayer?.grids[0] ?? DEFAULT_GRID
  const { cellWidth: tileWidth, cellHeight: tileHeight } = grid
  const properties = getNodeMetadata(tree)
  const { width, height } = properties
  const isSized = typeof width === 'number' && typeof height === 'number'
  const bounds = isSized
    ? { x: 0, y: 0, width: width * tileWidth, height: height * tileHeight }
    : computeSceneBounds(grid, scene)
  return {
    name: '',
    tileWidth,
    tileHeight,
    hasPixelSize: true,
    bounds,
    properties: isSized ? properties : { ...getSideEdgeProperties(scene, bounds), ...properties },
    layers: [...scene.tileLayers, ...scene.objectLayers.values()],
    art: {
      background: getClearColour(project),
      tilesets: scene.pictures.tilesets,
      layers: scene.art.createLayers(bounds),
    },
    winRequirements: listWinRequirements(scripts),
    notes: [
      ...scene.notes,
      ...[...project.binaryPaths].map((path) => `Not read, as it is in Godot's binary format: ${path}`),
    ],
  }
}
