import type * as z from 'zod/mini'
import { countTileSlots, type Art, type ArtLayer } from '../../level/art'
import type { Entity } from '../../level/entities'
import { containsPoint, lacksPlayer, type Level } from '../../level/level'
import type { Shape } from '../../level/shapes'
import { LIMITS } from '../../limits'
import { parseParameterValue } from '../../physics/parameters'
import { getParameter } from '../../physics/profile'
import { checkAtJsonPath, createJsonPathError, validateSchema, type JsonPath } from '../common/json'
import { getEntitySchema, shapeSchema, waypointSchema } from '../common/component-schemas'
import * as schema from './level-schema'
import { formatNativeFile, orderFields, parseNativeJson, sortByKey, getUnknownFields } from './native-file'
import { formatCellRow, formatTileRow, readCellRow, readTileRow, getRowViews } from './rows'
import { getLevelVersion } from './file-version'
import { escapeReservedFields, isVersion2Level, renameReservedFields, restoreReservedFields } from './reserved-fields'

type LevelFile = z.output<typeof schema.levelSchema>

function readRows<Row>(
  lines: string[],
  expectedRowCount: number,
  getRows: () => Row[],
  readRow: (line: string, row: Row) => void,
  path: JsonPath,
  text: string,
): void {
  if (lines.length !== expectedRowCount)
    throw createJsonPathError(path, `${lines.length} rows where there should be ${expectedRowCount}`, text)
  getRows().forEach((row, y) => checkAtJsonPath([...path, y], text, () => readRow(lines[y], row)))
}

export function readArt(art: LevelFile['art'], text: string): Art {
  const tileCount = countTileSlots(art.layers)
  if (tileCount > LIMITS.artTiles)
    throw createJsonPathError(['art', 'layers'], `${tileCount} tiles, and the limit is ${LIMITS.artTiles}`, text)
  const layers = art.layers.map((layer, index): ArtLayer => {
    if (layer.kind === 'sprites') return layer
    const { columns, rows } = layer
    const tiles = new Uint32Array(columns * rows)
    readRows(
      layer.tiles,
      rows,
      () => getRowViews(tiles, columns, rows),
      readTileRow,
      ['art', 'layers', index, 'tiles'],
      text,
    )
    return { ...layer, tiles }
  })
  return { ...art, layers }
}

/** Requires at most one start. Every entity except notes and objects must be inside the level. */
function checkEntities({ entities, width, height }: LevelFile, text: string): void {
  let start: Entity | undefined
  entities.forEach((entity, index) => {
    const { kind, x, y } = entity
    const createEntityError = (reason: string) => createJsonPathError(['entities', index], reason, text)
    if (kind !== 'note' && kind !== 'object' && !containsPoint({ x: 0, y: 0, width, height }, x, y))
      throw createEntityError(`the ${kind} at ${x}, ${y} is outside the ${width} × ${height} level`)
    if (kind !== 'start') return
    if (start) throw createEntityError(`a second start; the first is at ${start.x}, ${start.y}`)
    start = entity
  })
}

export function parseLevelFile(text: string): Level {
  const json = parseNativeJson(text)
  const isVersion2 = isVersion2Level(json)
  const fileSchema = isVersion2 ? schema.levelSchema : schema.version1LevelSchema
  const file = validateSchema<LevelFile>(fileSchema, isVersion2 ? json : escapeReservedFields(json), text)
  const { name, profile, width, height, cellSize, cellsPerTile, edges, link } = file
  const cells = new Uint8Array(width * height)
  readRows(file.cells, height, () => getRowViews(cells, width, height), readCellRow, ['cells'], text)
  checkEntities(file, text)
  const { entities, marks, unmodelled, runs, views, needsPlayer } = file
  const playerOverrides = isVersion2 ? file.playerOverrides : undefined
  for (const [key, { value }] of Object.entries(playerOverrides ?? {}))
    checkAtJsonPath(['playerOverrides', key], text, () =>
      parseParameterValue('it', getParameter('kinematic', key), value),
    )
  return {
    ...{ name, profile, width, height, cellSize, ...(cellsPerTile && { cellsPerTile }), edges, link },
    ...{ cells, entities, marks, unmodelled, runs, views },
    ...(needsPlayer && { needsPlayer }),
    ...(playerOverrides && { playerOverrides }),
    settings: isVersion2 ? ({ ...file.settings } as Level['settings']) : {},
    shapes: isVersion2 ? ((file.shapes ?? []) as Shape[]) : [],
    art: readArt(file.art, text),
    unknownFields: getUnknownFields(fileSchema, file),
  }
}

function serialiseLayer(layer: ArtLayer): object {
  const content =
    layer.kind === 'tiles'
      ? { tiles: getRowViews(layer.tiles, layer.columns, layer.rows).map(formatTileRow) }
      : { sprites: layer.sprites.map((sprite) => orderFields(schema.spriteSchema, sprite)) }
  return orderFields(schema.layerSchemas[layer.kind], { ...layer, ...content })
}

export const serialiseArt = (art: Art): object =>
  orderFields(schema.artSchema, {
    ...art,
    tilesets: art.tilesets.map((tileset) => orderFields(schema.tilesetSchemas[tileset.kind], tileset)),
    layers: art.layers.map(serialiseLayer),
  })

export function serialiseEntity(entity: Entity): object {
  return orderFields(getEntitySchema(entity.kind), {
    ...entity,
    properties: entity.properties && sortByKey(entity.properties),
  })
}

export function serialiseShape(shape: Shape): object {
  const path = shape.path?.map((waypoint) => orderFields(waypointSchema, waypoint))
  return orderFields(shapeSchema, { ...shape, path })
}

/** Serialises `level`. Entities are sorted by row and column, which reduces merge conflicts. */
export function formatLevelFile(sourceLevel: Level): string {
  const rows = getRowViews(sourceLevel.cells, sourceLevel.width, sourceLevel.height).map(formatCellRow)
  const version = getLevelVersion(sourceLevel, rows)
  const level = version === 1 ? restoreReservedFields(sourceLevel) : renameReservedFields(sourceLevel)
  const { unknownFields, art, views, link, settings, shapes, playerOverrides, ...fields } = level
  delete fields.needsPlayer
  delete fields.isImported
  delete fields.gameScene
  return formatNativeFile(version === 1 ? schema.version1LevelSchema : schema.levelSchema, version, {
    ...unknownFields,
    ...fields,
    ...(lacksPlayer(level) && { needsPlayer: true }),
    ...(playerOverrides && { playerOverrides: sortByKey(playerOverrides) }),
    ...(Object.keys(settings).length > 0 && { settings: orderFields(schema.settingsSchema, settings) }),
    edges: orderFields(schema.edgesSchema, level.edges),
    link: link && orderFields(schema.linkSchema, link),
    cells: rows,
    entities: [...level.entities].sort((a, b) => a.y - b.y || a.x - b.x).map(serialiseEntity),
    ...(shapes.length > 0 && { shapes: shapes.map(serialiseShape) }),
    marks: level.marks.map((mark) => orderFields(schema.markSchema, mark)),
    unmodelled: level.unmodelled.map((region) => orderFields(schema.unmodelledSchema, region)),
    runs: level.runs.map((run) => orderFields(schema.runSchema, run)),
    views: {
      ...views,
      collision: orderFields(schema.viewSchema, views.collision),
      entities: orderFields(schema.viewSchema, views.entities),
    },
    art: serialiseArt(art),
  })
}
