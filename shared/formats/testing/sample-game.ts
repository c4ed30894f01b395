// Small Godot projects, as text by path.

export const TEMPLATE_SCRIPT = `extends CharacterBody2D
const SPEED = 130.0
const JUMP_VELOCITY = -300.0
func _physics_process(delta):
	if not is_on_floor():
		velocity += get_gravity() * delta
	if Input.is_action_just_pressed("jump") and is_on_floor():
		velocity.y = JUMP_VELOCITY
	velocity.x = Input.get_axis("left", "right") * SPEED
	move_and_slide()
`

/** `extraText` continues the root's properties, and may add nodes. */
export const createPlayerScene = (extraText = '', resources = '') => `[gd_scene format=3]
[ext_resource type="Script" path="res://hero.gd" id="script"]
${resources}
[sub_resource type="RectangleShape2D" id="box"]
size = Vector2(10, 14)
[node name="Knight" type="CharacterBody2D"]
script = ExtResource("script")
${extraText}
[node name="Shape" type="CollisionShape2D" parent="."]
shape = SubResource("box")
`

/** The `tile_map_data` of a floor in row 4, at `columns`. */
function encodeFloor(columns: number[]): string {
  const cells = Int16Array.from([0, ...columns.flatMap((column) => [column, 4, 0, 0, 0, 0])])
  return `PackedByteArray("${btoa(String.fromCharCode(...new Uint8Array(cells.buffer)))}")`
}

/** A floor with a gap of 4 tiles, and a goal beyond it. `playerText` is null for a scene without the player. */
export const createLevelScene = (playerText: string | null = '') => `[gd_scene format=3]
[ext_resource type="PackedScene" path="res://actors/knight.tscn" id="knight"]
[sub_resource type="TileSetAtlasSource" id="atlas"]
0:0/0 = 0
0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
[sub_resource type="TileSet" id="tiles"]
physics_layer_0/collision_layer = 1
sources/0 = SubResource("atlas")
[node name="Level" type="Node2D"]
[node name="Ground" type="TileMapLayer" parent="."]
tile_map_data = ${encodeFloor([0, 1, 2, 3, 8, 9, 10, 11])}
tile_set = SubResource("tiles")
[node name="Goal" type="Marker2D" parent="."]
position = Vector2(168, 56)
${playerText === null ? '' : `[node name="Player" parent="." instance=ExtResource("knight")]\nposition = Vector2(24, 56)\n${playerText}`}
`

export const createGameFiles = (files: Record<string, string> = {}): Record<string, string> => ({
  'project.godot': 'config_version=5\n',
  'hero.gd': TEMPLATE_SCRIPT,
  'actors/knight.tscn': createPlayerScene(),
  'levels/cave.tscn': createLevelScene(),
  ...files,
})
