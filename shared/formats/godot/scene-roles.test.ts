import { expect, test } from 'vitest'
import type { ReadResult } from '../read-context'
import { TEMPLATE_SCRIPT } from '../testing/sample-game'
import { formatRows, readFiles } from '../testing/sample-maps'
import {
  formatBody,
  formatNode,
  formatPosition,
  formatScene,
  formatShape,
  formatTileMapLayer,
  SCENE_HEADER,
  TILE_SET_RESOURCE,
} from '../testing/sample-scenes'
import { formatScripted, readScriptedScene } from '../testing/sample-scripts'

const EXIT_SCRIPT = 'func on_entered(body):\n\tget_tree().change_scene_to_file("res://two.tscn")\n'
const TILE_FILES = { 'tiles.tres': TILE_SET_RESOURCE, 'project.godot': '' }

const getRole = ({ guessedMap }: ReadResult, name: string) =>
  guessedMap!.elements.find(({ object }) => object?.name === name)?.role

test('a script that has moved is found by its uid', async () => {
  const reference = '[ext_resource type="Script" uid="uid://abc" path="res://thing.gd" id="thing"]\n'
  const result = await readFiles({
    'a.tscn': formatScene(formatScripted('Thing', 'Area2D', 3, 'thing')) + reference,
    ...TILE_FILES,
    'scripts/thing.gd': EXIT_SCRIPT,
    'scripts/thing.gd.uid': 'uid://abc\n',
  })
  expect(getRole(result, 'Thing')).toBe('goal')
})

test('a body whose C# script reads the input is the player', async () => {
  const reference = '[ext_resource type="Script" path="res://Frog.cs" id="frog"]\n'
  const result = await readFiles({
    'a.tscn': formatScene(formatScripted('Frog', 'CharacterBody2D', 1, 'frog')) + reference,
    ...TILE_FILES,
    'Frog.cs': 'public partial class Frog { float GetDirection() => Input.GetAxis("left", "right"); }',
  })
  expect(getRole(result, 'Frog')).toBe('start')
})

test('a coin that heals is no hazard, though the setter of the health tests for death', async () => {
  const result = await readScriptedScene(formatScripted('Coin', 'Area2D', 3, 'coin'), {
    'coin.gd': 'func on_entered(body):\n\tbody.heal(5)\n\tqueue_free()\n',
    'player.gd': `${TEMPLATE_SCRIPT}\nfunc heal(amount):\n\thealth += amount\n\tif health <= 0: die()\n`,
  })
  expect(getRole(result, 'Coin')).toBe('coin')
})

test('coins of which the last ends the level are goals only together', async () => {
  const coins = [1, 2, 3].map((x) => formatScripted(`Coin${x}`, 'Area2D', x, 'coin', ' groups=["loot"]')).join('')
  const { level } = await readScriptedScene(coins, {
    'coin.gd': `func on_entered(body):
	$Animator.play("pickup")
	if get_tree().get_nodes_in_group("loot").size() == 1: Game.level_completed.emit()`,
  })
  const goals = level.entities.filter(({ kind }) => kind === 'goal')
  expect(goals.map(({ requiredCoins }) => requiredCoins)).toEqual(['all', 'all', 'all'])
})

test.each([
  ['a scripted exit', formatScripted('Exit', 'Area2D', 4, 'exit'), 'ignored'],
  ['no other goal', '', 'goal'],
])('in a level with %s, a flag without an area has the right role', async (_name, exit, expectedRole) => {
  const flag = formatNode('Flag', '', '.', formatPosition(2, 0))
  expect(getRole(await readScriptedScene(flag + exit, { 'exit.gd': EXIT_SCRIPT }), 'Flag')).toBe(expectedRole)
})

test('an enemy that the level adds under a hazard is an object of its own', async () => {
  const nodes =
    formatNode('Spikes', '', '.', formatPosition(2, 0)) + formatNode('Slime', '', 'Spikes', formatPosition(2, 0))
  const part = SCENE_HEADER + formatNode('Part', 'Area2D', '') + formatShape('.')
  const result = await readScriptedScene(nodes, { 'part.tscn': part })
  expect([getRole(result, 'Spikes'), getRole(result, 'Slime')]).toEqual(['hazard', 'enemy'])
})

test('an animation that a spring starts on contact does not move it', async () => {
  const nodes = `${formatScripted('Spring', 'Area2D', 3, 'spring')}[sub_resource type="Animation" id="push"]
tracks/0/path = NodePath("Shape:position")
tracks/0/keys = {"times": PackedFloat32Array(0, 1), "values": [Vector2(0, 0), Vector2(0, -8)]}
[sub_resource type="AnimationLibrary" id="library"]
_data = {"push": SubResource("push")}
${formatNode('Animator', 'AnimationPlayer', 'Spring', 'libraries = {"": SubResource("library")}')}`
  const result = await readScriptedScene(nodes, {
    'spring.gd': 'func on_entered(body):\n\tbody.velocity.y = -600\n\t$Animator.play("push")\n',
  })
  expect([getRole(result, 'Spring'), result.level.unmodelled]).toEqual(['spring', []])
})

test.each([
  ['nothing', '', '', '.'],
  ['an area', formatBody('Sensor', 'Area2D', 'Player', 'collision_mask = 2'), '', '?'],
  ['a script', '', 'func swap():\n\tset_collision_mask_value(2, true)', '?'],
])('tiles on a layer that %s may detect have the right cell', async (_name, nodes, members, expectedCell) => {
  const { level } = await readScriptedScene(formatTileMapLayer('More', '.', 2, '01') + nodes, {
    'player.gd': `${TEMPLATE_SCRIPT}\n${members}\n`,
  })
  expect(formatRows(level).at(-1)![1]).toBe(expectedCell)
})

test.each([
  ['func interact():\n\tGame.next_level()', 'goal'],
  ['func _process(delta):\n\tif has_overlapping_bodies(): Game.next_level()', 'goal'],
  ['func on_menu_pressed():\n\tGame.next_level()', 'unrecognised'],
])('an area without a handler, whose script has %j, is %s', async (script, expectedRole) => {
  const area = formatBody('Thing', 'Area2D', '.', formatPosition(3, 0), 'script = ExtResource("thing")')
  expect(getRole(await readScriptedScene(area, { 'thing.gd': script }), 'Thing')).toBe(expectedRole)
})

test.each([
  ['stepped_on.emit()', false],
  ['$Shape.disabled = true', true],
  ['position.y += 16', true],
])('for an animatable body whose handler does `%s`, being hatched is %s', async (statement, isHatched) => {
  const { level } = await readScriptedScene(formatScripted('Plank', 'AnimatableBody2D', 3, 'plank'), {
    'plank.gd': `extends AnimatableBody2D\nfunc on_entered(body):\n\t${statement}\n`,
  })
  expect(formatRows(level)[0].includes('?')).toBe(isHatched)
})

test.each(['var target', 'Game.target'])('a start that `_ready` passes on through `%s` is found', async (variable) => {
  const nodes =
    formatNode('Pad', 'Marker2D', '.', formatPosition(3, 0)) +
    formatNode('Manager', 'Node', '.', 'script = ExtResource("manager")')
  const { level } = await readScriptedScene(nodes, {
    'manager.gd': `func _ready():
	${variable} = $"../Pad".global_position
	$"../Player".global_position = ${variable.replace('var ', '')}`,
  })
  expect(formatRows(level)[0].indexOf('P')).toBe(3)
})
