import { fromUint8Array } from 'js-base64'

const SQUARE_POLYGON = 'PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)'
export const SCENE_HEADER = `[gd_scene format=4]
[ext_resource type="TileSet" path="res://tiles.tres" id="tiles"]
[ext_resource type="PackedScene" path="res://part.tscn" id="part"]
[sub_resource type="RectangleShape2D" id="box"]
size = Vector2(16, 16)
[sub_resource type="ConcavePolygonShape2D" id="loop"]
segments = PackedVector2Array(0, -32, 80, -32, 80, -32, 80, 32, 80, 32, 0, 32, 0, 32, 0, -32)
`

/** Tile n has its shape on physics layer n. The last tile is one-way. */
export const TILE_SET_RESOURCE = `[gd_resource type="TileSet" format=3]
[ext_resource type="PackedScene" path="res://part.tscn" id="part"]
[sub_resource type="TileSetAtlasSource" id="atlas"]
${[0, 1, 2, 3].map((tile) => `${tile}:0/0/physics_layer_${tile}/polygon_0/points = ${SQUARE_POLYGON}`).join('\n')}
3:0/0/physics_layer_3/polygon_0/one_way = true
[sub_resource type="TileSetScenesCollectionSource" id="scenes"]
scenes/1/scene = ExtResource("part")
[resource]
physics_layer_0/collision_layer = 1
physics_layer_1/collision_layer = 2
physics_layer_2/collision_layer = 0
physics_layer_3/collision_layer = 4
sources/0 = SubResource("atlas")
sources/1 = SubResource("scenes")
`

/** Formats the `position` of the centre of cell `x, y`. */
export const formatPosition = (x: number, y: number) => `position = Vector2(${16 * x + 8}, ${16 * y + 8})`
export const formatNode = (name: string, type: string, parent: string, ...settings: string[]) =>
  [
    `[node name="${name}" ${type ? `type="${type}"` : 'instance=ExtResource("part")'}${parent && ` parent="${parent}"`}]`,
    ...settings,
    '',
  ].join('\n')
export const formatShape = (parent: string, ...settings: string[]) =>
  formatNode('Shape', 'CollisionShape2D', parent, 'shape = SubResource("box")', ...settings)
export const formatBody = (name: string, type: string, parent: string, ...settings: string[]) =>
  formatNode(name, type, parent, ...settings) + formatShape(parent ? `${parent}/${name}`.replace('./', '') : '.')

/** In `row`, a digit is an atlas tile and `s` the scene tile. `flips` is ORed into each alternative id. */
export function formatTileMapLayer(name: string, parent: string, y: number, row: string, flips = 0): string {
  const cells = [...row].flatMap((tile, x) =>
    tile === '.' ? [] : tile === 's' ? [x, y, 1, 0, 0, 1 | flips] : [x, y, 0, +tile, 0, flips],
  )
  const data = fromUint8Array(new Uint8Array(Int16Array.from([0, ...cells]).buffer))
  return formatNode(
    name,
    'TileMapLayer',
    parent,
    `tile_map_data = PackedByteArray("${data}")`,
    'tile_set = ExtResource("tiles")',
  )
}

export const formatScene = (nodes: string) =>
  SCENE_HEADER + formatNode('Cave', 'Node2D', '') + formatTileMapLayer('Tiles', '.', 1, '00000') + nodes
