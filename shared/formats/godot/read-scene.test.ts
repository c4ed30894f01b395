import { expect, test } from 'vitest'
import { readFiles, formatRows, SAMPLE_MAPS } from '../testing/sample-maps'

const SCENE_PATH = 'game/levels/a.tscn'
const SHAPE_RESOURCES = `[sub_resource type="RectangleShape2D" id="box"]
size = Vector2(16, 16)
[sub_resource type="WorldBoundaryShape2D" id="floor"]
[sub_resource type="WorldBoundaryShape2D" id="wall"]
normal = Vector2(1, 0)
`

const formatBody = (name: string, type: string, shape: string, settings: string) => `
[node name="${name}" type="${type}" parent="."]
${settings}
[node name="Shape" type="CollisionShape2D" parent="${name}"]
shape = SubResource("${shape}")
`

/** Reads the sample scene with `nodes` appended. Its tiles span x = 0 to 64 px and y = −16 to 32 px. */
async function readLevelWithNodes(nodes: string) {
  const scene = SAMPLE_MAPS.tscn[SCENE_PATH].replace('[node', `${SHAPE_RESOURCES}[node`) + nodes
  return (await readFiles({ ...SAMPLE_MAPS.tscn, [SCENE_PATH]: scene })).level
}

test.each([
  ['BossWall', 'StaticBody2D', 1, '#'],
  ['StarBlock', 'StaticBody2D', 1, '#'],
  ['Bridge', 'StaticBody2D', 1, '#'],
  ['EnemyWall', 'StaticBody2D', 4, '.'],
  ['Wall', 'StaticBody2D', 0, '.'],
  ['Spikes', 'StaticBody2D', 1, '^'],
  ['Star', 'Area2D', 1, 'o'],
])('%s as a %s on the layers %d is %s', async (name, type, layers, cell) => {
  const level = await readLevelWithNodes(
    formatBody(name, type, 'box', `position = Vector2(8, -8)\ncollision_layer = ${layers}`),
  )
  expect(formatRows(level)[0][0]).toBe(cell)
})

test('the sides are open, except at a world boundary', async () => {
  expect((await readLevelWithNodes('')).edges).toMatchObject({ left: 'open', right: 'open' })
  const walled = await readLevelWithNodes(formatBody('Limit', 'StaticBody2D', 'wall', 'position = Vector2(-16, 0)'))
  expect(walled.edges).toMatchObject({ left: 'wall', right: 'open' })
  expect(formatRows(walled).map((row) => row.slice(0, 2))).toEqual(['#.', '#.', '#.'])
})

test('a world boundary below the tiles is a floor', async () => {
  const level = await readLevelWithNodes(formatBody('Limit', 'StaticBody2D', 'floor', 'position = Vector2(0, 48)'))
  expect(formatRows(level).slice(3)).toEqual(['....', '####'])
})

test('an empty Node2D can be a marker', async () => {
  const level = await readLevelWithNodes('[node name="Finish" type="Node2D" parent="."]\nposition = Vector2(8, -8)\n')
  expect(formatRows(level)[0][0]).toBe('G')
})

test('sprites and tiles are ordered by z_index, then by tree order', async () => {
  const formatSprite = (x: number, z: number) => `[node name="At${x}" type="Sprite2D" parent="."]
position = Vector2(${x}, 0)
z_index = ${z}
centered = false
texture = ExtResource("sky")
region_enabled = true
region_rect = Rect2(0, 0, 64, 64)
`
  const scene = SAMPLE_MAPS.tscn[SCENE_PATH].replace(
    '[node',
    '[ext_resource type="Texture2D" path="res://art/tiles.png" id="sky"]\n[node',
  ).replace('[node name="Tiles"', `${formatSprite(1, 1)}${formatSprite(2, 0)}[node name="Tiles"`)
  const { level } = await readFiles({
    ...SAMPLE_MAPS.tscn,
    [SCENE_PATH]: scene + formatSprite(3, 0) + formatSprite(4, -1),
  })
  const drawOrder = level.art.layers.map((layer) =>
    layer.kind === 'tiles' ? 'tiles' : layer.sprites.map(({ x }) => x),
  )
  expect(drawOrder).toEqual([[4], [2], 'tiles', [3], [1]])
})
