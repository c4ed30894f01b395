import { expect, test } from 'vitest'
import { formatRows, readFiles } from '../testing/sample-maps'
import {
  formatBody,
  formatNode,
  formatPosition,
  formatTileMapLayer,
  SCENE_HEADER,
  TILE_SET_RESOURCE,
} from '../testing/sample-scenes'
import { formatScripted, readScriptedScene } from '../testing/sample-scripts'

async function readArea(script: string, files: Record<string, string> = {}) {
  const nodes =
    formatScripted('Thing', 'Area2D', 2, 'thing') + formatNode('Spot', 'Marker2D', '.', formatPosition(4, 0))
  const { level, guessedMap } = await readScriptedScene(nodes, { 'thing.gd': script, ...files })
  return { level, element: guessedMap!.elements.find(({ elementType }) => elementType.name === 'Thing')! }
}

test.each([
  ['body.velocity.y = body.JUMP_VELOCITY * 2', 600],
  ['body.velocity.y = -Game.BOUNCE', 480],
  ['body.velocity = Vector2(body.velocity.x, -500)', 500],
])('%s is a spring of %d px/s', async (statement, speed) => {
  const { element } = await readArea(`func on_entered(body):\n\t${statement}`, { 'game.gd': 'const BOUNCE = 480' })
  expect([element.role, element.object!.launchSpeed]).toEqual(['spring', speed])
})

test.each(['$"../Spot".global_position', 'Vector2(72, 8)'])(
  'an area that puts the player at %s is a teleporter',
  async (value) => {
    const { level } = await readArea(`func on_entered(body):\n\tbody.global_position = ${value}`)
    expect(level.entities.find(({ kind }) => kind === 'teleporter')).toMatchObject({ x: 2, to: { x: 4, y: 0 } })
  },
)

test('an area that puts the player at a variable position is unrecognised', async () => {
  const script =
    'var target = Vector2(72, 8)\nfunc aim(point):\n\ttarget = point\nfunc on_entered(body):\n\tbody.position = target'
  expect((await readArea(script)).element.role).toBe('unrecognised')
})

test.each([
  'func collect(body):\n\tbody.die()',
  'func on_entered(body):\n\tsuper(body)\nfunc collect(body):\n\tbody.die()',
])('a handler in a base class is read: %j', async (members) => {
  const base = 'class_name Trigger\nextends Area2D\nfunc on_entered(body):\n\tcollect(body)'
  const { element } = await readArea(`extends Trigger\n${members}`, { 'base.gd': base })
  expect(element.role).toBe('hazard')
})

test('a solid tile that is also on a layer named for hazards is a hazard', async () => {
  const polygon = 'PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)'
  const tiles = TILE_SET_RESOURCE.replace('3:0/0/', `1:0/0/physics_layer_0/polygon_0/points = ${polygon}\n3:0/0/`)
  const { level } = await readScriptedScene(formatTileMapLayer('More', '.', 2, '01'), {
    'tiles.tres': tiles,
    'project.godot': '[layer_names]\n2d_physics/layer_2="Spikes"\n',
  })
  expect(formatRows(level).at(-1)).toBe('#^...')
})

test('a falling platform crumbles after the delay in its script, and rules nothing out', async () => {
  const nodes =
    formatScripted('FallingPlatform', 'AnimatableBody2D', 3, 'thing') +
    formatBody('Sensor', 'Area2D', 'FallingPlatform') +
    '[connection signal="body_entered" from="FallingPlatform/Sensor" to="FallingPlatform" method="on_entered"]\n'
  const script = 'func on_entered(body):\n\tawait get_tree().create_timer(0.75).timeout\n\tis_falling = true'
  const { level } = await readScriptedScene(nodes, { 'thing.gd': script })
  expect(level.shapes).toMatchObject([{ crumble: { delaySeconds: 0.75, respawnSeconds: null } }])
  expect(level.unmodelled).toMatchObject([{ kind: 'unrecognised' }])
})

test('a layer of decoration is not made solid beside one-way tiles', async () => {
  const { level } = await readFiles({
    'a.tscn':
      SCENE_HEADER +
      formatNode('Cave', 'Node2D', '') +
      formatTileMapLayer('Terrain', '.', 1, '333') +
      formatTileMapLayer('Decoration', '.', 0, '00').replace('"tiles"', '"art"') +
      '[ext_resource type="TileSet" path="res://art.tres" id="art"]\n',
    'tiles.tres': TILE_SET_RESOURCE,
    'art.tres': TILE_SET_RESOURCE.replaceAll(/^.*physics_layer.*$/gm, '0:0/0 = 0'),
  })
  expect(formatRows(level)[0]).toBe('...')
})
