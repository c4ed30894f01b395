// A small Godot project for the picture of the game overview.
import { createArtFiles, TILE_SIZE } from './demo-game-art'

const PROJECT_SETTINGS = `config_version=5
[application]
config/name="Moss Hop"
[rendering]
environment/defaults/default_clear_color=Color(0.36, 0.6, 0.8, 1)
`

const HERO_SCRIPT = `extends CharacterBody2D

const SPEED = 120.0
const ACCELERATION = 900.0
const JUMP_VELOCITY = -310.0

func _physics_process(delta):
	if not is_on_floor():
		velocity += get_gravity() * delta
	if Input.is_action_just_pressed("jump") and is_on_floor():
		velocity.y = JUMP_VELOCITY
	velocity.x = move_toward(velocity.x, Input.get_axis("left", "right") * SPEED, ACCELERATION * delta)
	move_and_slide()
`

/** The body of each area's `body_entered` handler. The toadstool's effect cannot be read, so it becomes a question. */
const AREA_HANDLERS = {
  gem: 'body.score += 1\n\tqueue_free()',
  spikes: 'get_tree().reload_current_scene()',
  flag: 'get_tree().change_scene_to_file("res://levels/meadow.tscn")',
  toadstool: 'body.call(get_meta("effect"))',
}

const SCENE_NAMES_BY_SYMBOL: Record<string, string> = { P: 'hero', o: 'gem', '^': 'spikes', G: 'flag', T: 'toadstool' }

const LEVEL_ROWS = {
  meadow: [
    '......................',
    '......................',
    '............o.o.....G.',
    '...........#####..####',
    '......o..#######..####',
    '.P...###.#######..####',
    '########^#######^^####',
    '######################',
  ],
  brook: [
    '......................',
    '......................',
    '.......o....o.........',
    '.P....###..###........',
    '####..###..###..o...G.',
    '####..###..###..######',
    '####^^###^^###^^######',
    '######################',
  ],
  ravine: [
    '......................',
    '......................',
    '.....o............o.G.',
    '....###..........#####',
    '.P.####..........#####',
    '#######..........#####',
    '#######^^^^^^^^^^#####',
    '######################',
  ],
  treetop: [
    '...................G..',
    '.............o...#####',
    '............###..#####',
    '.................#####',
    '.................#####',
    '.P...o....T......#####',
    '######################',
    '######################',
  ],
}

const capitalise = (name: string) => name[0].toUpperCase() + name.slice(1)

const formatObjectScene = (name: string, nodeType: string, size: string) => `[gd_scene format=3]
[ext_resource type="Script" path="res://objects/${name}.gd" id="script"]
[ext_resource type="Texture2D" path="res://art/${name}.png" id="texture"]
[sub_resource type="RectangleShape2D" id="shape"]
size = Vector2(${size})
[node name="${capitalise(name)}" type="${nodeType}"]
script = ExtResource("script")
[node name="Sprite" type="Sprite2D" parent="."]
texture = ExtResource("texture")
[node name="Shape" type="CollisionShape2D" parent="."]
position = Vector2(0, 1)
shape = SubResource("shape")
`

const TILE_POLYGON = 'physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)'

function formatLevelScene(levelName: string, rows: string[]): string {
  // A format number, and then x, y, source, atlas x, atlas y and alternative for each tile.
  const tileData = [0]
  const objectNodes: string[] = []
  for (const [y, row] of rows.entries())
    for (const [x, symbol] of [...row].entries()) {
      if (symbol === '#') tileData.push(x, y, 0, rows[y - 1]?.[x] === '#' ? 1 : 0, 0, 0)
      const name = SCENE_NAMES_BY_SYMBOL[symbol]
      if (!name) continue
      objectNodes.push(
        `[node name="${capitalise(name)}${objectNodes.length}" parent="." instance=ExtResource("${name}")]
position = Vector2(${(x + 0.5) * TILE_SIZE}, ${(y + 0.5) * TILE_SIZE})`,
      )
    }
  const sceneResources = Object.values(SCENE_NAMES_BY_SYMBOL).map(
    (name) => `[ext_resource type="PackedScene" path="res://objects/${name}.tscn" id="${name}"]`,
  )
  return `[gd_scene format=3]
${sceneResources.join('\n')}
[ext_resource type="Texture2D" path="res://art/ground.png" id="ground"]
[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = ExtResource("ground")
0:0/0 = 0
0:0/0/${TILE_POLYGON}
1:0/0 = 0
1:0/0/${TILE_POLYGON}
[sub_resource type="TileSet" id="tiles"]
physics_layer_0/collision_layer = 1
sources/0 = SubResource("atlas")
[node name="${capitalise(levelName)}" type="Node2D"]
[node name="Ground" type="TileMapLayer" parent="."]
tile_map_data = PackedByteArray("${Buffer.from(Int16Array.from(tileData).buffer).toString('base64')}")
tile_set = SubResource("tiles")
${objectNodes.join('\n')}
`
}

export async function createDemoGameFiles(): Promise<Record<string, string | Buffer>> {
  const files: Record<string, string | Buffer> = {
    ...(await createArtFiles()),
    'project.godot': PROJECT_SETTINGS,
    'objects/hero.gd': HERO_SCRIPT,
    'objects/hero.tscn': formatObjectScene('hero', 'CharacterBody2D', '10, 14'),
  }
  for (const [name, handler] of Object.entries(AREA_HANDLERS)) {
    const connection = '[connection signal="body_entered" from="." to="." method="_on_body_entered"]\n'
    files[`objects/${name}.gd`] = `extends Area2D\n\nfunc _on_body_entered(body):\n\t${handler}\n`
    files[`objects/${name}.tscn`] = formatObjectScene(name, 'Area2D', '12, 12') + connection
  }
  for (const [name, rows] of Object.entries(LEVEL_ROWS)) files[`levels/${name}.tscn`] = formatLevelScene(name, rows)
  return files
}
