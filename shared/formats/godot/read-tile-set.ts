import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, type TileImageRect } from '../../level/art'
import type { Point } from '../../level/level'
import { multiplyColours, NO_TINT, type ColourFactors } from '../../level/tint'
import { createInteger, createVector, type Value } from '../gdscript/values'
import type { PictureFrame } from '../map/art-builder'
import { InputError } from '../../errors'
import type { MapObject, MapProperties, MapShape, MapElementType } from '../map/game-map'
import { classifyName, findHintInNames, findHintInProperties, GENERIC_CATEGORIES } from '../map/guess/keywords'
import { isCellRole, type ImportRole } from '../map/roles'
import { createFlipTransform, transformShape } from '../map/shapes'
import { findLayerNameRole } from './contact-role'
import { CONVEYOR_ROLE, DISABLED_ROLE, isNonZero, ROTATED_ONE_WAY_ROLE, readBody } from './read-bodies'
import { DEFAULT_TILE_SIZE, getAtlasFrames, getAtlasPicture } from './read-atlas'
import { ALTERNATIVE_MASK, CELL_FLIP_H, CELL_FLIP_V, CELL_TRANSPOSE } from './cell-flags'
import { markMotions } from './read-motion'
import { IDENTITY_TRANSFORM, getWorldTransform, buildSceneTree, type SceneNode } from './read-nodes'
import {
  toNumber,
  toNumbers,
  toPoints,
  toText,
  toVector,
  type GodotProject,
  type GodotResource,
  type ResourceFile,
} from './read-resources'
import type { GodotValue } from './resource-text'
import { classifyNode, isGenericCategory } from './scene-objects'
import { markDisabledColliders } from './scene-state'
import { transformMotion } from './read-motion'
import { toScriptValue } from './scene-scripts'
import { UNREAD_DATA_ROLE, type TileRoleReader } from './tile-scripts/tile-roles'
import { UNREADABLE_ROLE } from './unreadable'

/** The tile that a TileMapLayer cell references. */
export interface TileReference {
  source: number
  atlasCoordinates: Point
  alternative: number
}

export interface GodotTile extends Pick<
  MapElementType,
  'separateCollisionLayer' | 'isUndetected' | 'knownRole' | 'surfaceVelocityX' | 'motion'
> {
  id: string
  types: string[]
  properties: MapProperties
  /** Relative to the tile's centre. */
  shapes: MapShape[]
  picture: TileImageRect | null
  frames: PictureFrame[]
  modulate: ColourFactors
  flips: number
  /** Godot's `texture_origin`, which is subtracted from the picture's position. */
  origin: Point
}

const CELL_FLIPS = [
  [CELL_FLIP_H, 'flip_h', FLIP_X],
  [CELL_FLIP_V, 'flip_v', FLIP_Y],
  [CELL_TRANSPOSE, 'transpose', FLIP_DIAGONAL],
] as const
/** The default of a custom data layer, by its `Variant.Type`. */
const CUSTOM_DATA_DEFAULTS: Record<number, Value> = {
  1: false,
  2: createInteger(0),
  3: createInteger(0),
  4: '',
  5: createVector(0, 0),
  6: createVector(0, 0),
  21: '',
}
/** A source id and an atlas coordinate that no script tests for. */
const UNUSED_ID = 2 ** 16
const TILE_KEY_PATTERN = /^(\d+:\d+\/\d+)\/(.+)$/

/** The scripts that may act on the tiles that `node` paints. */
interface TileScripting {
  tileRoles: TileRoleReader
  node: SceneNode
}

interface TileSetSource extends GodotResource {
  /** Properties of each alternative tile, by `x:y/alternative`. */
  tiles: Map<string, Map<string, GodotValue>>
  /** Scene tiles by id. Null if the scene cannot be read. */
  scenes: Map<number, MapObject | null>
}

/** Keyed by scene file and collision mask. Every layer loads its tile set, and a scene tile may be large. */
const sceneTileCache = new WeakMap<ResourceFile, Map<number | null, MapObject | null>>()

async function loadSceneTile(file: ResourceFile, value: GodotValue, mask: number | null): Promise<MapObject | null> {
  const scene = await file.project.openResourceFile(file.resolvePath(value), /\.tscn$/i)
  if (!scene) return null
  const bodies = sceneTileCache.get(scene) ?? new Map<number | null, MapObject | null>()
  sceneTileCache.set(scene, bodies)
  if (!bodies.has(mask)) {
    const root = await buildSceneTree(scene)
    if (root) {
      markDisabledColliders(root)
      await markMotions(root)
    }
    bodies.set(mask, root && (await readBody(root, getWorldTransform(root, IDENTITY_TRANSFORM), { mask, start: null })))
  }
  return bodies.get(mask) ?? null
}

/** Returns a scene tile's shapes if it is terrain, or if `sceneName` implies a goal, coin or cell role. */
function getSceneShapes({ knownRole, box, shapes }: MapObject, sceneName = ''): MapShape[] {
  if (knownRole) return knownRole.role === 'ignored' ? [] : shapes
  const category = findHintInNames([sceneName])?.category
  const hasExtent = category === 'goal' || category === 'coin' || isCellRole(category as ImportRole)
  return hasExtent && (box.width || box.height) ? shapes : []
}

export class GodotTileSet {
  readonly tileSize: Point
  /** If false, a tile without shapes may still be solid. */
  readonly hasPhysics: boolean
  private readonly sources = new Map<number, TileSetSource>()

  private constructor(
    private readonly properties: Map<string, GodotValue>,
    private readonly mask: number | null,
    private readonly scripting: TileScripting | undefined,
    private readonly project?: GodotProject,
  ) {
    this.tileSize = toVector(properties.get('tile_size'), DEFAULT_TILE_SIZE)
    this.hasPhysics = [...properties.keys()].some((key) => key.startsWith('physics_layer_'))
    if (toNumber(properties.get('tile_shape'), 0) !== 0)
      throw new InputError('its tiles are isometric or hexagonal; Foothold reads only square tiles, seen from the side')
    if (!(this.tileSize.x >= 1 && this.tileSize.y >= 1)) throw new InputError('its TileSet has a tile size below 1')
  }

  static async load(
    resource: GodotResource | null,
    mask: number | null,
    scripting?: TileScripting,
  ): Promise<GodotTileSet> {
    const tileSet = new GodotTileSet(resource?.properties ?? new Map(), mask, scripting, resource?.file.project)
    for (const [key, value] of tileSet.properties) {
      const source = key.startsWith('sources/') ? await resource?.file.loadResource(value) : null
      if (!source) continue
      const tiles: TileSetSource['tiles'] = new Map()
      const scenes: TileSetSource['scenes'] = new Map()
      for (const [name, propertyValue] of source.properties) {
        const scene = /^scenes\/(\d+)\/scene$/.exec(name)?.[1]
        if (scene) scenes.set(Number(scene), await loadSceneTile(source.file, propertyValue, mask))
        const [, tile, property] = TILE_KEY_PATTERN.exec(name) ?? []
        if (tile) tiles.set(tile, (tiles.get(tile) ?? new Map()).set(property, propertyValue))
      }
      tileSet.sources.set(Number(key.slice('sources/'.length)), { ...source, tiles, scenes })
    }
    return tileSet
  }

  /** Returns the collision layer bits of the physics layer that prefixes the property name `key`. */
  private getCollisionLayers(key: string): number {
    return toNumber(this.properties.get(`${key.split('/')[0]}/collision_layer`), 1)
  }

  /** Tests `layers` against the player's mask. Without a mask, the first physics layer and one-way shapes block. */
  private blocksPlayer(layers: number, { oneWay }: MapShape): boolean {
    if (this.mask !== null) return (layers & this.mask) !== 0
    return !!oneWay || (layers & this.getCollisionLayers('physics_layer_0')) !== 0
  }

  /** By layer name and by layer index. A layer that `tileProperties` omits has its default. */
  private readCustomData(tileProperties: ReadonlyMap<string, GodotValue>): Map<string | number, Value> {
    const customData = new Map<string | number, Value>()
    for (const [key, name] of this.properties) {
      const index = /^custom_data_layer_(\d+)\/name$/.exec(key)?.[1]
      if (!index) continue
      const type = toNumber(this.properties.get(`custom_data_layer_${index}/type`), 0)
      const value = toScriptValue(tileProperties.get(`custom_data_${index}`)) ?? CUSTOM_DATA_DEFAULTS[type] ?? null
      customData.set(toText(name), value).set(Number(index), value)
    }
    return customData
  }

  private findScriptedRole(
    { source, atlasCoordinates }: Omit<TileReference, 'alternative'>,
    tileProperties: ReadonlyMap<string, GodotValue>,
    collisionLayers: number,
  ): MapElementType['knownRole'] {
    if (!this.scripting) return undefined
    const { name: nodeName, groups } = this.scripting.node
    const customData = this.readCustomData(tileProperties)
    return this.scripting.tileRoles.findRole(
      { customData, sourceId: source, atlasCoordinates, collisionLayers, nodeName, groups },
      {
        customData: this.readCustomData(new Map()),
        sourceId: UNUSED_ID,
        atlasCoordinates: { x: UNUSED_ID, y: UNUSED_ID },
        collisionLayers: this.getCollisionLayers('physics_layer_0'),
        nodeName: '',
        groups: [],
      },
    )
  }

  getTile({ source: sourceId, atlasCoordinates, alternative }: TileReference): GodotTile {
    const source = this.sources.get(sourceId)
    const atlasKey = `${atlasCoordinates.x}:${atlasCoordinates.y}`
    const tileProperties =
      source?.tiles.get(`${atlasKey}/${alternative & ALTERNATIVE_MASK}`) ?? new Map<string, GodotValue>()
    const collectFlipBits = (isSet: (flag: number, name: string) => unknown) =>
      CELL_FLIPS.reduce((flips, [flag, name, bit]) => (isSet(flag, name) ? flips | bit : flips), 0)
    const cellFlips = collectFlipBits((flag) => alternative & flag)
    const types: string[] = []
    const scene = source?.file.resolvePath(source.properties.get(`scenes/${alternative & ALTERNATIVE_MASK}/scene`))
    const properties: MapProperties = {}
    const body = source?.scenes.get(alternative & ALTERNATIVE_MASK)
    const role = body?.knownRole?.role
    const sceneName = scene?.replace(/^.*\/|\.\w+$/g, '')
    const shapes = body
      ? getSceneShapes(body, sceneName).map((shape) => transformShape(shape, createFlipTransform(cellFlips, 0, 0)))
      : []
    // Unlike a tile's own polygons, a scene's one-way shapes rotate with it.
    const isRotatedOneWay = (cellFlips & (FLIP_Y | FLIP_DIAGONAL)) !== 0 && shapes.some(({ oneWay }) => oneWay)
    let isConveyor = false
    let blockingLayers = 0
    let surfaceVelocityX: number | undefined
    const nonBlockingShapes: { layers: number; shape: MapShape }[] = []
    for (const [key, value] of tileProperties) {
      const points = key.startsWith('physics_layer_') && key.endsWith('/points') ? toPoints(value) : []
      if (points.length > 2) {
        const oneWay = tileProperties.get(key.replace(/points$/, 'one_way')) === true
        // An alternative's own flips apply only to its picture; `cellFlips` also apply to its shapes.
        const shape = transformShape({ points, closed: true, oneWay }, createFlipTransform(cellFlips, 0, 0))
        const layers = this.getCollisionLayers(key)
        const isBlocking = layers !== 0 && this.blocksPlayer(layers, shape)
        if (isBlocking) blockingLayers |= layers
        if (isBlocking) shapes.push(shape)
        else if (layers) nonBlockingShapes.push({ layers, shape })
        const velocities = ['linear_velocity', 'angular_velocity'].map((name) =>
          tileProperties.get(`${key.split('/')[0]}/${name}`),
        )
        isConveyor ||= isBlocking && velocities.some(isNonZero)
        const { x, y } = toVector(velocities[0])
        if (isBlocking && !y && !isNonZero(velocities[1])) surfaceVelocityX = x
      }
      if (!key.startsWith('custom_data_')) continue
      const name = toText(this.properties.get(`custom_data_layer_${key.slice('custom_data_'.length)}/name`))
      if (typeof value === 'string') types.push(value)
      else if (typeof value === 'number' || typeof value === 'boolean') properties[name] = value
    }
    const sensedLayers = nonBlockingShapes.reduce((union, { layers }) => union | layers, 0)
    const layerNames = shapes.length ? [] : (this.project?.listLayerNames(sensedLayers) ?? [])
    if (findLayerNameRole(layerNames)) types.push(layerNames[0])
    // A tile that blocks the player is deadly too if a further physics layer of it is named for hazards.
    const hazardLayerName = this.project
      ?.listLayerNames(sensedLayers | (blockingLayers & ~this.getCollisionLayers('physics_layer_0/')))
      .find((name) => classifyName(name) === 'hazard')
    if (shapes.length && hazardLayerName) types.push(hazardLayerName)
    const names = sceneName ? [sceneName] : types
    const nameHint = findHintInNames(names)
    // A specific name suffices for an unreadable scene tile. A generic one does not determine whether it collides.
    const isSceneMissing = body === null && (!nameHint || GENERIC_CATEGORIES.includes(nameHint.category))
    const isAtlasMissing = !source && this.hasPhysics && this.properties.has(`sources/${sourceId}`)
    const scriptedRole = this.findScriptedRole(
      { source: sourceId, atlasCoordinates },
      tileProperties,
      sensedLayers | blockingLayers,
    )
    // A name such as "ladder" says more than a script that cannot be read.
    const isExplained = [nameHint, findHintInProperties(properties)].some(
      (hint) =>
        hint && !isGenericCategory(hint.category) && (scriptedRole === UNREAD_DATA_ROLE || hint.category === 'hazard'),
    )
    const node = this.scripting?.node
    const isInHazardLayer = !!node && classifyNode(node) === 'hazard'
    let knownRole: MapElementType['knownRole']
    if (isSceneMissing || isAtlasMissing) knownRole = UNREADABLE_ROLE
    else if (role === 'hatched' || body?.knownRole === DISABLED_ROLE) knownRole = body?.knownRole
    else if (scriptedRole && !isExplained && !isInHazardLayer) knownRole = scriptedRole
    else if (isConveyor && nameHint?.category !== 'hazard') knownRole = CONVEYOR_ROLE
    else if (isRotatedOneWay) knownRole = ROTATED_ONE_WAY_ROLE
    return {
      id: `${sourceId}/${atlasKey}/${alternative & ALTERNATIVE_MASK}`,
      types: names,
      properties,
      ...(shapes.length || !nonBlockingShapes.length
        ? { shapes }
        : {
            shapes: nonBlockingShapes.map(({ shape }) => shape),
            isUndetected: !!this.scripting && !(sensedLayers & this.scripting.tileRoles.detectedLayers),
            separateCollisionLayer: `collision layer ${32 - Math.clz32(nonBlockingShapes[0].layers)}`,
          }),
      knownRole,
      motion: body?.motion && transformMotion(body.motion, createFlipTransform(cellFlips, 0, 0)),
      ...(surfaceVelocityX && { surfaceVelocityX }),
      picture: source ? getAtlasPicture(source, atlasCoordinates) : null,
      frames: source ? getAtlasFrames(source, atlasCoordinates) : [],
      modulate: multiplyColours(NO_TINT, toNumbers(tileProperties.get('modulate'))),
      flips: cellFlips ^ collectFlipBits((_, name) => tileProperties.get(name)),
      origin: toVector(tileProperties.get('texture_origin')),
    }
  }
}
