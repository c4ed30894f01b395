import { fromUint8Array } from 'js-base64'
import type { Level } from '../../level/level'
import { readLevel } from '../read'
import type { ReadOptions, ReadResult } from '../read-context'
import { createMemorySource } from './memory-source'
import { formatTextLevel } from '../text/text-level'

export type MemoryFiles = Record<string, string | Uint8Array>

/** Reads the first entry of `files` as a level. */
export const readFiles = (files: MemoryFiles, options?: ReadOptions): Promise<ReadResult> =>
  readLevel(Object.keys(files)[0], createMemorySource(files), options)

/** Formats `level` as text rows, with `?` for each unmodelled cell. */
export function formatRows(level: Level): string[] {
  const rows = formatTextLevel(level)
    .trimEnd()
    .split('\n')
    .map((row) => [...row])
  for (const { x, y, width, height, treatedAs } of level.unmodelled)
    if (treatedAs === null) for (const row of rows.slice(y, y + height)) row.fill('?', x, x + width)
  return rows.map((row) => row.join(''))
}

/** Converts rows of digits to tile ids. A dot is 0. */
const parseTileNumbers = (rows: string[]): number[] => [...rows.join('')].map((char) => Number(char) || 0)

export const formatTileLayer = (name: string, rows: string[], innerXml = ''): string =>
  `<layer name="${name}" width="${rows[0].length}" height="${rows.length}">${innerXml}
<data encoding="csv">${parseTileNumbers(rows).join()}</data></layer>`

export const formatObjectLayer = (name: string, ...objects: string[]): string =>
  `<objectgroup name="${name}">\n${objects.map((object, index) => `<object id="${index + 1}" ${object}${object.endsWith('>') ? '</object>' : '/>'}\n`).join('')}</objectgroup>`

export const formatTileset = (tiles = ''): string =>
  `<tileset firstgid="1" name="art" tilewidth="32" tileheight="32" tilecount="9" columns="3">
<image source="art.png" width="96" height="96"/>${tiles}</tileset>`

/** A Tiled map with tiles of 32 px. */
export const formatTmx = (width: number, height: number, ...body: string[]): string =>
  `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="${width}" height="${height}" tilewidth="32" tileheight="32">
${body.join('\n')}
</map>
`

export function createLdtkRoom(
  identifier: string,
  worldX: number,
  worldY: number,
  rows: string[],
  entities: [string, number, number][] = [],
) {
  const size = { __cWid: rows[0].length, __cHei: rows.length, __gridSize: 16 }
  const entityInstances = entities.map(([__identifier, x, y]) => ({
    __identifier,
    __pivot: [0.5, 1],
    px: [x * 16 + 8, y * 16 + 16],
    width: 16,
    height: 16,
  }))
  const autoLayerTiles = [0, 16].map((source) => ({ px: [0, 16], src: [source, 0], f: 1 }))
  return {
    ...{ identifier, worldX, worldY, pxWid: rows[0].length * 16, pxHei: rows.length * 16 },
    layerInstances: [
      { __identifier: 'Things', __type: 'Entities', layerDefUid: 2, ...size, entityInstances },
      {
        __identifier: 'Map',
        __type: 'IntGrid',
        layerDefUid: 1,
        __tilesetDefUid: 3,
        ...size,
        intGridCsv: parseTileNumbers(rows),
        autoLayerTiles,
      },
    ],
  }
}

export function formatLdtk(fields: object): string {
  const intGridValues = ['Wall', 'Ladder', 'Flower'].map((identifier, index) => ({ value: index + 1, identifier }))
  const tilesets = [{ uid: 3, identifier: 'Art', relPath: 'art.png', tileGridSize: 16, pxWid: 32, pxHei: 16 }]
  return JSON.stringify(
    { defs: { layers: [{ uid: 1, intGridValues }], tilesets }, worldLayout: 'Free', ...fields },
    null,
    1,
  )
}

/** Each entry of `cells` is `[x, y, atlasColumn, alternative]`. */
function encodeGodotCells(cells: number[][]): Uint8Array {
  const numbers = cells.flatMap(([x, y, column = 0, alternative = 0]) => [x, y, 0, column, 0, alternative])
  return new Uint8Array(Int16Array.from([0, ...numbers]).buffer)
}

const GODOT_TILES = `[gd_resource type="TileSet" format=3]
[ext_resource type="Texture2D" path="res://art/tiles.png" id="1"]
[sub_resource type="TileSetAtlasSource" id="a"]
texture = ExtResource("1")
0:0/0 = 0
0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
1:0/0 = 0
1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, -4, -8, -4)
1:0/0/physics_layer_0/polygon_0/one_way = true
2:0/0 = 0
3:0/0 = 0
3:0/0/custom_data_0 = true
[resource]
physics_layer_0/collision_layer = 1
custom_data_layer_0/name = "is_deadly"
sources/0 = SubResource("a")
`

const GODOT_PLAYER = `[gd_scene format=3]
[sub_resource type="RectangleShape2D" id="s"]
size = Vector2(10, 14)
[node name="Knight" type="CharacterBody2D"]
[node name="Shape" type="CollisionShape2D" parent="."]
position = Vector2(0, -7)
shape = SubResource("s")
`

const GODOT_SCENE = `[gd_scene format=4]
[ext_resource type="TileSet" path="res://art/tiles.tres" id="1"]
[ext_resource type="PackedScene" path="res://player.tscn" id="2"]
[node name="Cave" type="Node2D"]
[node name="Tiles" type="TileMapLayer" parent="."]
position = Vector2(32, 0)
tile_map_data = PackedByteArray("${fromUint8Array(
  encodeGodotCells([
    [-2, 1],
    [-1, 1],
    [0, 1, 3],
    [1, 1, 0, 4096],
    [0, -1, 1],
    [-1, 0, 2],
  ]),
)}")
tile_set = ExtResource("1")
[node name="Knight" parent="." instance=ExtResource("2")]
position = Vector2(8, 16)
[node name="Exit" type="Marker2D" parent="."]
position = Vector2(56, 8)
`

const CHUNK_SIZE = { width: 2, height: 2 }

/** One sample per format, each with a start. The first file is the one to open. */
export const SAMPLE_MAPS = {
  tmx: {
    'maps/a.tmx': formatTmx(
      6,
      3,
      '<tileset firstgid="1" source="../sets/art.tsx"/>',
      `<group name="World" offsetx="32">${formatTileLayer('Ground', ['......', '...2..', '1113..'])}</group>`,
      '<imagelayer name="Sky" repeatx="1"><image source="sky.png" width="64" height="64"/></imagelayer>',
      formatObjectLayer(
        'Things',
        'template="../sets/hero.tx" x="32" y="64"',
        'class="Exit" x="160" y="0" width="32" height="32"',
        'type="solid" x="0" y="96"><polygon points="0,0 32,-32 32,0"/>',
      ),
    ),
    'sets/art.tsx': formatTileset(
      '<tile id="1" type="Spikes"/><tile id="2"><properties><property name="oneWay" type="bool" value="true"/></properties></tile>',
    ),
    'sets/hero.tx':
      '<template><tileset firstgid="5" source="art.tsx"/><object type="hero" gid="9" width="32" height="32"/></template>',
  },
  tmj: {
    'a.tmj': JSON.stringify(
      {
        ...{ infinite: true, width: 99, height: 99, tilewidth: 32, tileheight: 32 },
        tilesets: [
          {
            firstgid: 1,
            name: 'art',
            tilewidth: 32,
            tileheight: 32,
            image: 'art.png',
            imagewidth: 64,
            imageheight: 32,
            tileproperties: { 0: { collides: 'true' } },
          },
        ],
        layers: [
          {
            type: 'tilelayer',
            name: 'Layer 1',
            chunks: [
              { x: -2, y: -2, ...CHUNK_SIZE, data: [0, 2, 1, 1] },
              { x: 0, y: -2, ...CHUNK_SIZE, data: [0, 0, 0, 2147483649] },
            ],
          },
          { type: 'objectgroup', name: 'Objects', objects: [{ name: 'Spawn', x: -48, y: -32, point: true }] },
        ],
      },
      null,
      1,
    ),
  },
  ldtk: {
    'a.ldtk': formatLdtk({
      levels: [
        createLdtkRoom('Hall', 0, 0, ['13..', '1111'], [['Player', 2, 0]]),
        {
          ...createLdtkRoom('Shaft', 64, 0, ['2.', '2.', '1.']),
          layerInstances: null,
          externalRelPath: 'a/Shaft.ldtkl',
        },
        createLdtkRoom('Island', 900, 0, ['.', '1']),
      ],
    }),
    'a/Shaft.ldtkl': JSON.stringify(createLdtkRoom('Shaft', 64, 0, ['2.', '2.', '1.'], [['Gem', 1, 0]]), null, 1),
  },
  tscn: { 'game/levels/a.tscn': GODOT_SCENE, 'game/art/tiles.tres': GODOT_TILES, 'game/player.tscn': GODOT_PLAYER },
  csv: { 'a.csv': '0,0,0,0\nP,0,7,G\n1,1,1,1\n' },
  legend: { 'a.txt': '------\n-@-?E-\nXXXSXX\n' },
} satisfies Record<string, MemoryFiles>

/** The properties of a Tiled map that chooses its player. */
export const PROFILE_PROPERTY = '<properties><property name="profile" value="modern"/></properties>'
