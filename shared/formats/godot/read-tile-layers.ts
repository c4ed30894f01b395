import { toUint8Array } from 'js-base64'
import { InputError } from '../../errors'
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, type ArtLayer, type Parallax, type Sprite } from '../../level/art'
import { containsRegion, translateShape } from '../../level/geometry'
import type { Point, Region } from '../../level/level'
import { formatTint, multiplyColours, type ColourFactors } from '../../level/tint'
import { packSpritesIntoLayers, type GridAllocator, type PictureCollection } from '../map/art-builder'
import type { GridLayer, MapMotion, MapObject, MapShape, MapElementType } from '../map/game-map'
import {
  getBoundingBox,
  getShapesBoundingBox,
  createFlipTransform,
  transformShape,
  createRectangle,
} from '../map/shapes'
import { findHintInNames, findHintInProperties } from '../map/guess/keywords'
import { getPathSweep } from '../map/paths'
import { ROTATED_ONE_WAY_ROLE } from './read-bodies'
import { describeMotion, MOTION_REASONS, transformMotion } from './read-motion'
import {
  getNodeMetadata,
  loadNodeResource,
  getNodeProperty,
  type NodeMotion,
  type SceneNode,
  type PointTransform,
} from './read-nodes'
import { toNumbers, toText } from './read-resources'
import { GodotTileSet, type GodotTile, type TileReference } from './read-tile-set'
import { GodotConstructorCall } from './resource-text'
import { getSpriteColourFields } from './scene-art'
import { isGenericCategory } from './scene-objects'
import type { TileRoleReader } from './tile-scripts/tile-roles'

const CELL_BYTES = 12
const VERSION_BYTES = 2
/** Godot saves a 90° rotation in single precision. */
const AXIS_TOLERANCE = 1e-5
const SCALE_DIGITS = 6
const SLANTED_TILE_ROLE = { role: 'solid', reason: 'a tile layer at an angle' } as const
const SWEEP_ROLE = { role: 'hatched', reason: MOTION_REASONS.transform, transport: 'moving' } as const

export interface TileLayerContext {
  transform: PointTransform
  visible: boolean
  /** Multiplies the colours of the node's tiles. */
  colour: ColourFactors
  parallax?: Parallax
  types: string[]
  pictures: PictureCollection
  budget: GridAllocator
  /** The player's collision mask, or null if unknown. */
  mask: number | null
  tileRoles: TileRoleReader
}

export interface ParsedTileLayer {
  /** Null if the layer is not axis-aligned. */
  layer: GridLayer | null
  art: ArtLayer[]
  /** Whether any of its tiles has a collision shape that is enabled. */
  hasShapes: boolean
  /** The tiles of a layer at an angle, or the sweep of one whose motion is not exact. */
  objects: MapObject[]
}

function readTileMapBytes(node: SceneNode): Uint8Array {
  const data = getNodeProperty(node, 'tile_map_data')
  const base64 = data instanceof GodotConstructorCall ? toText(data.args[0]) : ''
  try {
    return base64 ? toUint8Array(base64) : Uint8Array.from(toNumbers(data))
  } catch {
    throw new InputError(`the tile_map_data of ${JSON.stringify(node.name)} is not base64`)
  }
}

/**
 * Returns each layer's cell bytes. A TileMapLayer has one versioned array; a TileMap has unversioned integers per
 * layer.
 */
export function readCellData(
  node: SceneNode,
): { name: string; enabled: boolean; bytes: Uint8Array; modulate?: number[] }[] {
  if (node.type === 'TileMapLayer') {
    const bytes = readTileMapBytes(node)
    if (bytes[0] || bytes[1])
      throw new InputError(`the tile_map_data of ${JSON.stringify(node.name)} is of a newer version`)
    return [
      { name: node.name, enabled: getNodeProperty(node, 'enabled') !== false, bytes: bytes.subarray(VERSION_BYTES) },
    ]
  }
  return [...node.properties].flatMap(([key, { value }]) => {
    const layer = /^(layer_\d+)\/tile_data$/.exec(key)?.[1]
    if (!layer) return []
    const bytes = new Uint8Array(Int32Array.from(toNumbers(value)).buffer)
    return [
      {
        name: toText(getNodeProperty(node, `${layer}/name`)) || node.name,
        enabled: getNodeProperty(node, `${layer}/enabled`) !== false,
        bytes,
        modulate: toNumbers(getNodeProperty(node, `${layer}/modulate`)),
      },
    ]
  })
}

export function decodeCells(name: string, bytes: Uint8Array): (Point & TileReference)[] {
  if (bytes.length % CELL_BYTES)
    throw new InputError(
      `tile data of ${JSON.stringify(name)} has ${bytes.length} bytes of cells; expected a multiple of ${CELL_BYTES}`,
    )
  const view = new DataView(bytes.buffer, bytes.byteOffset)
  return Array.from({ length: bytes.length / CELL_BYTES }, (_, index) => {
    const readUint16 = (fieldIndex: number) => view.getUint16(index * CELL_BYTES + 2 * fieldIndex, true)
    const readInt16 = (fieldIndex: number) => (readUint16(fieldIndex) << 16) >> 16
    return {
      x: readInt16(0),
      y: readInt16(1),
      source: readUint16(2),
      atlasCoordinates: { x: readUint16(3), y: readUint16(4) },
      alternative: readUint16(5),
    }
  })
}

/**
 * Returns the flip bits equivalent to `transform`, ignoring scale and translation, or null if it is not axis-aligned.
 */
function getOrientation(transform: PointTransform): number | null {
  const worldOrigin = transform({ x: 0, y: 0 })
  const [basisX, basisY] = [transform({ x: 1, y: 0 }), transform({ x: 0, y: 1 })].map((point) =>
    translateShape(point, -worldOrigin.x, -worldOrigin.y),
  )
  const isTransposed = Math.abs(basisX.y) > Math.abs(basisX.x)
  const [alongX, alongY] = isTransposed ? [basisY, basisX] : [basisX, basisY]
  const isAligned =
    Math.abs(alongX.y) < AXIS_TOLERANCE * Math.abs(alongX.x) && Math.abs(alongY.x) < AXIS_TOLERANCE * Math.abs(alongY.y)
  if (!isAligned) return null
  return (isTransposed ? FLIP_DIAGONAL : 0) | (alongX.x < 0 ? FLIP_X : 0) | (alongY.y < 0 ? FLIP_Y : 0)
}

/** The flip bits of applying `first` and then `second`. */
function composeFlips(first: number, second: number): number {
  const swapped = (first & FLIP_DIAGONAL) | (first & FLIP_X ? FLIP_Y : 0) | (first & FLIP_Y ? FLIP_X : 0)
  return (second & FLIP_DIAGONAL ? swapped : first) ^ second
}

function createObject(name: string, id: string, box: Region, knownRole: MapElementType['knownRole']): MapObject {
  return { id, name, types: [], properties: {}, shapes: [createRectangle(box)], box, isDrawn: true, knownRole }
}

/** Returns an unmodelled object that covers `area` throughout `motion`, or none if the layer stays within `area`. */
function getSweptObjects(name: string, area: Region, motion: NodeMotion): MapObject[] {
  const layerMotion = describeMotion(area, motion)
  return containsRegion(area, layerMotion.sweep)
    ? []
    : [{ ...createObject(name, name, area, SWEEP_ROLE), motion: layerMotion }]
}

const addLayerPath = (shape: MapShape, { trajectory }: SceneNode): MapShape =>
  trajectory?.path ? { ...shape, path: trajectory.path } : shape

/** The motion of a tile in `box` with its `layer`. Unless that is exact, `getSweptObjects` covers the whole sweep. */
function describeTileMotion({ motion, trajectory }: SceneNode, box: Region): MapMotion | undefined {
  if (!trajectory) return motion && { ...describeMotion(box, motion), sweep: box }
  return (
    trajectory.path && { reason: MOTION_REASONS.transform, sweep: getPathSweep(box, trajectory.path), path: 'exact' }
  )
}

/** Converts each colliding tile of a layer that is not axis-aligned to an object. The layer has no art. */
function readSlantedLayer(
  node: SceneNode,
  name: string,
  cells: (Point & TileReference)[],
  tileSet: GodotTileSet,
  transform: PointTransform,
): ParsedTileLayer {
  const { x: width, y: height } = tileSet.tileSize
  const [from, to] = [transform({ x: 0, y: 0 }), transform({ x: 0, y: 1 })]
  const isFacingUp = to.y - from.y > Math.abs(to.x - from.x)
  const objects = cells.flatMap((cell): MapObject[] => {
    const toWorldPoint = (point: Point) =>
      transform(translateShape(point, (cell.x + 0.5) * width, (cell.y + 0.5) * height))
    const tile = tileSet.getTile(cell)
    if (!tile.shapes.length) return []
    const shapes = tile.shapes.map((shape) => addLayerPath(transformShape(shape, toWorldPoint), node))
    const box = getShapesBoundingBox(shapes)
    const isNamed =
      !isGenericCategory(findHintInNames([...tile.types, name])?.category) ||
      !isGenericCategory(findHintInProperties(tile.properties)?.category)
    let knownRole: MapElementType['knownRole'] = tile.knownRole ?? (isNamed ? undefined : SLANTED_TILE_ROLE)
    if (tile.separateCollisionLayer || tile.motion) knownRole = { ...SLANTED_TILE_ROLE, role: 'hatched' }
    else if (!isFacingUp && shapes.some(({ oneWay }) => oneWay)) knownRole = ROTATED_ONE_WAY_ROLE
    const motion = node.motion && !node.trajectory ? describeMotion(box, node.motion) : describeTileMotion(node, box)
    const { types, properties } = tile
    return [{ ...createObject(name, `${name}/${cell.x},${cell.y}`, box, knownRole), types, properties, shapes, motion }]
  })
  return { layer: null, art: [], hasShapes: objects.length > 0, objects }
}

/** The layers of a TileMapLayer or TileMap node, and their art. */
export async function readTileLayers(node: SceneNode, context: TileLayerContext): Promise<ParsedTileLayer[]> {
  const transform = node.trajectory?.transform ?? context.transform
  const { visible, types, pictures, budget: allocator, mask, tileRoles } = context
  const tileSetProperty = node.properties.get('tile_set')
  const path = tileSetProperty?.file.resolvePath(tileSetProperty.value)
  if (path && /\.res$/i.test(path))
    throw new InputError(`its TileSet ${JSON.stringify(path)} is in Godot's binary format; save it as a .tres`)
  const tileSet = await GodotTileSet.load(await loadNodeResource(node, 'tile_set'), mask, { tileRoles, node })
  const isCollisionEnabled = getNodeProperty(node, 'collision_enabled') !== false
  const orientation = getOrientation(transform)
  const worldOrigin = transform({ x: 0, y: 0 })
  // Exact for an axis-aligned layer, whose off-diagonal terms are rounding error.
  const unitBox = getBoundingBox([worldOrigin, transform({ x: 1, y: 1 })])
  const [scaleX, scaleY] = [unitBox.width, unitBox.height].map((scale) => Number(scale.toPrecision(SCALE_DIGITS)))
  const applyLinear = (point: Point) => {
    const { x, y } = createFlipTransform(orientation ?? 0, 0, 0)(point)
    return { x: x * scaleX, y: y * scaleY }
  }
  const getSize = (size: Point) => getBoundingBox([{ x: 0, y: 0 }, applyLinear(size)])
  const getCentre = ({ x, y }: Point) =>
    transform({ x: (x + 0.5) * tileSet.tileSize.x, y: (y + 0.5) * tileSet.tileSize.y })
  const { width: cellWidth, height: cellHeight } = getSize(tileSet.tileSize)

  return readCellData(node).flatMap(({ name, enabled, bytes, modulate = [] }): ParsedTileLayer[] => {
    const savedCells = enabled ? decodeCells(name, bytes) : []
    if (!savedCells.length) return []
    if (orientation === null)
      return [readSlantedLayer(node, name, isCollisionEnabled ? savedCells : [], tileSet, transform)]
    // From here on, cell coordinates are along the world axes.
    const cells = savedCells.map((cell) => {
      const { x, y } = getCentre(cell)
      return {
        ...cell,
        x: Math.floor((x - worldOrigin.x) / cellWidth),
        y: Math.floor((y - worldOrigin.y) / cellHeight),
      }
    })
    const extent = getBoundingBox(cells)
    const [columns, rows] = [extent.width + 1, extent.height + 1]
    const origin = { x: worldOrigin.x + extent.x * cellWidth, y: worldOrigin.y + extent.y * cellHeight }
    const values = allocator.allocateGrid(columns, rows)
    const valuesByKey = new Map<string, number>()
    const tiles: (GodotTile & { art: number; colourFields: Partial<Sprite> })[] = []
    const sprites: Sprite[] = []
    for (const cell of cells) {
      const key = `${cell.source}/${cell.atlasCoordinates.x}/${cell.atlasCoordinates.y}/${cell.alternative}`
      if (!valuesByKey.has(key)) {
        const tile = tileSet.getTile(cell)
        const flips = composeFlips(tile.flips, orientation)
        const art = tile.picture ? (pictures.registerPicture(tile.picture, tile.frames) | flips) >>> 0 : 0
        tiles.push({ ...tile, art, colourFields: getSpriteColourFields(tile.modulate) })
        valuesByKey.set(key, tiles.length)
      }
      const [column, row] = [cell.x - extent.x, cell.y - extent.y]
      const value = valuesByKey.get(key)!
      values[row * columns + column] = value
      const { picture, art, colourFields, origin: textureOrigin } = tiles[value - 1]
      if (!picture) continue
      const { width, height } = getSize({ x: picture.width, y: picture.height })
      const offset = applyLinear(textureOrigin)
      const x = origin.x + (column + 0.5) * cellWidth - width / 2 - offset.x
      const y = origin.y + (row + 0.5) * cellHeight - height / 2 - offset.y
      sprites.push({ tile: art, x, y, width, height, ...colourFields })
    }
    const getElementType = (value: number) => {
      const { id, types, properties, shapes, separateCollisionLayer, knownRole, surfaceVelocityX } = tiles[value - 1]
      const toCellCoordinates = (point: Point) => translateShape(applyLinear(point), cellWidth / 2, cellHeight / 2)
      const isRotatedOneWay = orientation & (FLIP_Y | FLIP_DIAGONAL) && shapes.some(({ oneWay }) => oneWay)
      const cellShapes = shapes.map((shape) => addLayerPath(transformShape(shape, toCellCoordinates), node))
      const tileMotion = tiles[value - 1].motion
      const box = getShapesBoundingBox(cellShapes)
      const layerMotion = shapes.length ? describeTileMotion(node, box) : undefined
      return {
        id,
        name: '',
        types,
        properties,
        shapes: isCollisionEnabled ? cellShapes : [],
        ...(isCollisionEnabled && {
          separateCollisionLayer,
          isUndetected: tiles[value - 1].isUndetected,
          ...(surfaceVelocityX && !orientation && !layerMotion && { surfaceVelocityX }),
          motion: tileMotion
            ? { ...transformMotion(tileMotion, toCellCoordinates), ...(layerMotion && { path: 'unknown' as const }) }
            : layerMotion,
          knownRole: isRotatedOneWay ? ROTATED_ONE_WAY_ROLE : knownRole,
        }),
      }
    }
    const hasShapes = isCollisionEnabled && tiles.some(({ shapes }) => shapes.length)
    const grids = [{ ...origin, cellWidth, cellHeight, columns, rows, values }]
    const area = { ...origin, width: columns * cellWidth, height: rows * cellHeight }
    const colour = multiplyColours(context.colour, modulate)
    const parallax = hasShapes ? undefined : context.parallax
    const tileScale = scaleX === 1 && scaleY === 1 ? undefined : { x: scaleX, y: scaleY }
    const layerStyle = { name, visible, opacity: colour[3], tint: formatTint(colour), parallax, tileScale }
    return [
      {
        layer: {
          kind: tileSet.hasPhysics || !isCollisionEnabled ? 'physics' : 'tiles',
          name,
          sourceLine: node.sourceLine,
          types,
          properties: getNodeMetadata(node),
          grids,
          getElementType,
        },
        art: packSpritesIntoLayers(layerStyle, sprites, area, cellWidth, cellHeight, allocator),
        hasShapes,
        objects: hasShapes && node.motion && !node.trajectory ? getSweptObjects(name, area, node.motion) : [],
      },
    ]
  })
}
