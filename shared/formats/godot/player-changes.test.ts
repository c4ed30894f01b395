import { expect, test } from 'vitest'
import { TEMPLATE_SCRIPT } from '../testing/sample-game'
import { formatBody, SCENE_HEADER } from '../testing/sample-scenes'
import { formatScripted, readScriptedScene } from '../testing/sample-scripts'

const PLAYER_SCRIPT = `${TEMPLATE_SCRIPT.replace('const SPEED', 'var boost = 1.0\nvar health = 3\nvar SPEED').replace('* SPEED', '* SPEED * boost * Game.haste')}
func drink():
	boost = 2.0
func heal():
	health = 3
`
const GAME_SCRIPT = 'var haste = 1.0\nvar coins = 0\n'

async function listChangingScripts(files: Record<string, string>) {
  const { level } = await readScriptedScene(formatScripted('Coin', 'Area2D', 3, 'coin'), {
    'player.gd': PLAYER_SCRIPT,
    'game.gd': GAME_SCRIPT,
    'coin.gd': '',
    ...files,
  })
  return level.unmodelled.filter(({ kind }) => kind === 'unrecognised').map(({ type }) => type)
}

test.each([
  ['body.SPEED += 50', ['Script of Coin']],
  ['body.boost = 2', ['Script of Coin']],
  ['body.drink()', ['Script of Coin']],
  ['Game.haste = 2', ['Script of Coin']],
  ['body.heal()', []],
  ['body.health += 1', []],
  ['Game.coins += 1', []],
])('a pickup that does %s is unrecognised as %j', async (statement, expected) => {
  const script = `func on_entered(body):\n\t${statement}\n\tqueue_free()\n`
  expect(await listChangingScripts({ 'coin.gd': script })).toEqual(expected)
})

test.each([
  ['$"../Player".stats.pace = 400', ['Script of Coin']],
  ['body.stats.pace += 50', ['Script of Coin']],
  ['Game.upgrades.factor = 2', ['Script of Coin']],
  ['body.stats.health += 1', []],
  ['body.velocity.x = 0', []],
])('a script that does %s to a resource is unrecognised as %j', async (statement, expected) => {
  const files = {
    'player.gd': `${TEMPLATE_SCRIPT.replace('* SPEED', '* stats.pace * Game.upgrades.factor')}\n@export var stats: Stats\n`,
    'game.gd': 'var upgrades = preload("res://upgrades.tres")\n',
    'coin.gd': `func on_entered(body):\n\t${statement}\n\tqueue_free()\n`,
  }
  expect((await listChangingScripts(files)).filter((type) => type.startsWith('Script'))).toEqual(expected)
})

test.each([
  ['haste += 0.5', ['Script of Game']],
  ['get_tree().get_first_node_in_group("player").SPEED = 300', ['Script of Game']],
  ['coins += 1', []],
])('an autoload that does %s is unrecognised as %j', async (statement, expected) =>
  expect(await listChangingScripts({ 'game.gd': `${GAME_SCRIPT}func upgrade():\n\t${statement}\n` })).toEqual(expected),
)

test.each([
  ['"blink"', 'position.x += 64', ['Script of Player']],
  ['"down"', 'position.y += 1', []],
  ['"restart"', 'position = Vector2(8, 8)', []],
])('a player whose action %s does %s is unrecognised as %j', async (action, statement, expected) => {
  const script = `${PLAYER_SCRIPT}func _input(event):\n\tif event.is_action_pressed(${action}):\n\t\t${statement}\n`
  expect(await listChangingScripts({ 'player.gd': script })).toEqual(expected)
})

test.each([
  ['Clone', 'CharacterBody2D', '', ['Script of Game']],
  ['Block', 'StaticBody2D', '', ['Script of Game']],
  ['Block', 'StaticBody2D', 'collision_layer = 2', []],
  ['Bullet', 'RigidBody2D', '', []],
])('a script that creates a %s of type %s with %j is unrecognised as %j', async (name, type, setting, expected) => {
  const game = `${GAME_SCRIPT}const SCENE = preload("res://made.tscn")\nfunc create():\n\tadd_child(SCENE.instantiate())\n`
  const scene = SCENE_HEADER + formatBody(name, type, '', setting)
  expect(await listChangingScripts({ 'game.gd': game, 'made.tscn': scene })).toEqual(expected)
})

test.each([
  ['func bounce():\n\tvelocity.y = -400\n', 'Slime', 1],
  ['func bounce():\n\tvelocity.y = -400\n', 'Coin', 0],
  ['', 'Slime', 0],
])('a player with %j, beside a %s, has %d unrecognised scripts', async (members, name, expectedCount) => {
  const { level } = await readScriptedScene(formatBody(name, 'Area2D', '.'), { 'player.gd': TEMPLATE_SCRIPT + members })
  expect(level.unmodelled.filter(({ type }) => type === 'Script of Player')).toHaveLength(expectedCount)
})
