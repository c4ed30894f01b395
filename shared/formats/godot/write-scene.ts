import { Cell, CELL_POLYGONS, FLOOR, LADDER, ONE_WAY, type CellId } from '../../level/cells'
import { ENTITY_KINDS } from '../../level/entities'
import { getEntityTypeName, type EntityType } from '../../level/entity-types'
import { SIDES, type Level, type Side } from '../../level/level'
import { getShapeVertices } from '../../level/shapes'
import { capitaliseFirstLetter } from '../../text-format'
import { COLLISION_TILES, createCollisionSheet, getLevelProperties } from '../common/engine-export'
import type { LevelWriter } from '../common/writer'
import type { GodotConstructorCall } from './resource-text'
import pathScript from './templates/path.gd?raw'
import { addArtLayer, getViewFields } from './write-art'
import { createEntityMetadata } from './write-entity-properties'
import { addShapes, createVertexArray, getBeltVelocity, getPathScriptName } from './write-shapes'
import { createConstructorCall, SceneBuilder, encodeTileMapData, type GodotFields } from './write-text'

const STRING_TYPE = 4
const NEAREST_FILTER = 1
/** Alternative id of the ladder tile that has a one-way floor, used for a ladder's top cell. */
const LADDER_TOP_ALTERNATIVE = 1
const LADDER_TOP_FLAG = 0x80
const CELL_SQUARE = getShapeVertices({ x: 0, y: 0, width: 1, height: 1 })

/**
 * Each tile stores its kind in custom data, which the exported player reads. Floors and slopes also have a polygon.
 */
function createCollisionTileSet(
  scene: SceneBuilder,
  image: string,
  level: Level,
  cellSize: number,
): GodotConstructorCall {
  const size = createConstructorCall('Vector2i', cellSize, cellSize)
  const atlas: GodotFields = { texture: scene.addTexture(image), texture_region_size: size }
  const addTile = (tile: string, kind: CellId, effects: number) => {
    atlas[tile] = 0
    const polygon = `${tile}/physics_layer_0/polygon_0`
    const outline = effects & FLOOR ? CELL_SQUARE : CELL_POLYGONS[Cell[kind]]
    atlas[`${polygon}/points`] =
      outline && createVertexArray(outline.map(([x, y]) => [(x - 0.5) * cellSize, (y - 0.5) * cellSize]))
    atlas[`${tile}/physics_layer_0/linear_velocity`] = getBeltVelocity(effects, level, cellSize)
    if (effects & ONE_WAY) atlas[`${polygon}/one_way`] = true
    atlas[`${tile}/custom_data_0`] = kind
  }
  COLLISION_TILES.forEach(({ id, flags }, column) => {
    if (flags & LADDER) atlas[`${column}:0/next_alternative_id`] = LADDER_TOP_ALTERNATIVE + 1
    addTile(`${column}:0/0`, id, flags)
    if (flags & LADDER) addTile(`${column}:0/${LADDER_TOP_ALTERNATIVE}`, id, ONE_WAY)
  })
  return scene.addResource('TileSet', {
    tile_size: size,
    'physics_layer_0/collision_layer': 1,
    'custom_data_layer_0/name': 'kind',
    'custom_data_layer_0/type': STRING_TYPE,
    'sources/0': scene.addResource('TileSetAtlasSource', atlas),
  })
}

function encodeCollisionCells({ cells, width }: Level): Uint8Array {
  const isLadder = (index: number) => cells[index] && COLLISION_TILES[cells[index] - 1].flags & LADDER
  const flaggedCells = cells.map((value, index) =>
    isLadder(index) && !isLadder(index - width) ? value | LADDER_TOP_FLAG : value,
  )
  return encodeTileMapData(flaggedCells, width, (value) => ({
    source: 0,
    column: (value & ~LADDER_TOP_FLAG) - 1,
    row: 0,
    alternative: value & LADDER_TOP_FLAG ? LADDER_TOP_ALTERNATIVE : 0,
  }))
}

const INWARD_NORMALS: Record<Side, [number, number]> = { left: [1, 0], right: [-1, 0], top: [0, 1], bottom: [0, -1] }

function addWalls(scene: SceneBuilder, level: Level, cellSize: number): void {
  const walls = SIDES.filter((side) => level.edges[side] === 'wall')
  if (!walls.length) return
  const body = scene.addNode('.', 'Edges', 'StaticBody2D', { 'metadata/role': 'ignored' }, ['edge'])
  for (const side of walls) {
    const [x, y] = INWARD_NORMALS[side]
    scene.addNode(body, capitaliseFirstLetter(side), 'CollisionShape2D', {
      position: createConstructorCall(
        'Vector2',
        x < 0 ? level.width * cellSize : 0,
        y < 0 ? level.height * cellSize : 0,
      ),
      shape: scene.addResource('WorldBoundaryShape2D', { normal: createConstructorCall('Vector2', x, y) }),
    })
  }
}

function addMarkers(scene: SceneBuilder, level: Level, cellSize: number, entityTypes: readonly EntityType[]): void {
  const parent = scene.addNode('.', 'Markers', 'Node2D', getViewFields(level.views.entities))
  for (const entity of level.entities) {
    const { kind, x, y, text } = entity
    const properties = createEntityMetadata(entity, entityTypes)
    // The exported player's origin is at its feet.
    const offsetY = kind === 'start' ? 1 : 0.5
    const fields = {
      position: createConstructorCall('Vector2', (x + 0.5) * cellSize, (y + offsetY) * cellSize),
      'metadata/text': text,
      'metadata/properties': properties.size ? properties : undefined,
    }
    scene.addNode(parent, getEntityTypeName(entity) ?? ENTITY_KINDS[kind].label, 'Marker2D', fields, [kind])
  }
}

/** Writes the scene in game pixels, to match an exported controller. Art is scaled accordingly. */
export const writeFiles: LevelWriter = (level, { name, stem, gameCellSize, entityTypes = [] }) => {
  const { art } = level
  const cellSize = Math.ceil(gameCellSize ?? art.pixelsPerCell)
  const sheet = createCollisionSheet(stem, cellSize)
  const scene = new SceneBuilder()
  // A TileMapLayer has no size, so `width` and `height` preserve empty margins.
  const properties = { ...getLevelProperties(level), width: level.width, height: level.height }
  const metadata = Object.entries(properties).map(([key, value]) => [`metadata/${key}`, value])
  scene.addNode(undefined, stem, 'Node2D', { texture_filter: NEAREST_FILTER, ...Object.fromEntries(metadata) })
  for (const layer of art.layers) addArtLayer(scene, layer, art.tilesets, cellSize / art.pixelsPerCell)
  const collision = {
    tile_map_data: encodeCollisionCells(level),
    tile_set: createCollisionTileSet(scene, sheet.name, level, cellSize),
  }
  scene.addNode('.', 'Collision', 'TileMapLayer', { ...getViewFields(level.views.collision), ...collision }, [
    'collision',
  ])
  addShapes(scene, level, cellSize, stem)
  addWalls(scene, level, cellSize)
  addMarkers(scene, level, cellSize, entityTypes)
  const scripts = level.shapes.some(({ path }) => path) ? [{ name: getPathScriptName(stem), content: pathScript }] : []
  return [{ name, content: scene.toString() }, sheet, ...scripts]
}
