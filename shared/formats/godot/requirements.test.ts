import { describe, expect, test } from 'vitest'
import { Analysis } from '../../analysis/analysis'
import { formatVerdict } from '../../analysis/diagnosis/format'
import { createWorld } from '../../mechanics'
import { findPreset } from '../../physics/presets'
import { Simulation } from '../../physics/simulation'
import { formatScripted, readScriptedScene } from '../testing/sample-scripts'

const EXIT_CALL = 'get_tree().change_scene_to_file("res://two.tscn")'
const GAME_SCRIPT = `extends Node
signal opened
var coins = 0
var total_coins = 0
var score = 0
var has_key = false
func has_all_coins():
	return coins >= total_coins
`
const COINS = [1, 2, 3].map((x) => formatScripted(`Coin${x}`, 'Area2D', x, 'coin', ' groups=["loot"]')).join('')
const COIN_SCRIPT = 'func on_entered(body):\n\tGame.coins += 1\n\tqueue_free()\n'

async function readGoal(script: string, { nodes = COINS, game = '', coin = '', settings = '' } = {}) {
  const exit = formatScripted('Exit', 'Area2D', 4, 'exit', '', settings)
  const { level } = await readScriptedScene(nodes + exit, {
    'exit.gd': script,
    'coin.gd': COIN_SCRIPT + coin,
    'key.gd': 'func on_entered(body):\n\tGame.has_key = true\n\tqueue_free()\n',
    'game.gd': GAME_SCRIPT + game,
  })
  const { requiredCoins, requiredKey, condition } = level.entities.find(({ kind }) => kind === 'goal')!
  return { level, requirements: { requiredCoins, requiredKey, condition } }
}

const formatGuardedExit = (condition: string) => `func on_entered(body):\n\tif ${condition}:\n\t\t${EXIT_CALL}\n`

describe('an exit', () => {
  test.each([
    ['body.is_in_group("player") and body.name == "Player"', {}],
    ['Game.coins >= 2', { requiredCoins: 2 }],
    ['body is Player and Game.coins > 1', { requiredCoins: 2 }],
    ['Game.coins == Game.total_coins', { requiredCoins: 'all' }],
    ['Game.score == 3', { requiredCoins: 'all' }],
    ['Game.has_all_coins()', { requiredCoins: 'all' }],
    ['get_tree().get_nodes_in_group("loot").is_empty()', { requiredCoins: 'all' }],
    ['get_tree().get_nodes_in_group("loot").size() == 0', { requiredCoins: 'all' }],
    ['Game.coins >= 2 or body.is_in_group("player")', {}],
    ['Game.coins >= 50', { condition: 'Game.coins' }],
    ['Game.score >= 2', { condition: 'Game.score' }],
    ['Game.has_key', { condition: 'Game.has_key' }],
    ['Game.enemies_left == 0', { condition: 'Game.enemies_left' }],
  ])('guarded by %s needs %j', async (condition, expected) => {
    const game = 'func count():\n\ttotal_coins += 1\n'
    expect((await readGoal(formatGuardedExit(condition), { game })).requirements).toEqual(expected)
  })

  test('needs the coins that join its group in their script', async () => {
    const script = formatGuardedExit('get_tree().get_nodes_in_group("flies").is_empty()')
    const coin = 'func _ready():\n\tadd_to_group("flies")\n'
    expect((await readGoal(script, { coin })).requirements).toEqual({ requiredCoins: 'all' })
  })

  test('needs the key that the level has', async () => {
    const nodes = formatScripted('Key', 'Area2D', 2, 'key')
    const script = `func on_entered(body):\n\tif not Game.has_key:\n\t\treturn\n\t${EXIT_CALL}\n`
    expect((await readGoal(script, { nodes })).requirements).toEqual({ requiredKey: 'red' })
  })

  test('needs what the setter of its flag does, through a signal', async () => {
    const script = `var is_open = false\n${formatGuardedExit('is_open')}
func _ready():\n\tGame.opened.connect(open)\nfunc open():\n\tis_open = true\n`
    const game = 'func add():\n\tif coins >= 2:\n\t\topened.emit()\n'
    expect((await readGoal(script, { game })).requirements).toEqual({ requiredCoins: 2 })
    expect((await readGoal(script)).requirements).toEqual({ condition: 'is_open' })
  })

  test('is open if its flags only record that the player is there, or has already left', async () => {
    const script = `var is_near = false\nvar is_used = false\nfunc on_entered(body):\n\tis_near = true
func _process(delta):\n\tif is_near and not is_used and Input.is_action_just_pressed("up"):\n\t\tis_used = true\n\t\t${EXIT_CALL}\n`
    expect((await readGoal(script)).requirements).toEqual({})
  })

  test.each([
    [3, '', {}],
    [4, '', { condition: "a collision mask without the player's layer" }],
    [4, 'func _ready():\n\tset_collision_mask_value(1, true)\n', {}],
  ])('with the collision mask %i and %j needs %j', async (mask, members, expected) => {
    const script = `func on_entered(body):\n\t${EXIT_CALL}\n${members}`
    expect((await readGoal(script, { settings: `collision_mask = ${mask}` })).requirements).toEqual(expected)
  })

  test.each([
    ['monitoring = false', 'its activation'],
    ['set_deferred("monitoring", false)', 'its activation'],
    ['get_node("../Exit").monitoring = false', 'its activation'],
    ['get_node("../Coin1").monitoring = false', undefined],
  ])('whose _ready does %s has the condition %j', async (statement, expectedCondition) => {
    const { level } = await readGoal(`func _ready():\n\t${statement}\nfunc on_entered(body):\n\t${EXIT_CALL}\n`)
    expect(level.entities.find(({ kind }) => kind === 'goal')!.condition).toBe(expectedCondition)
  })

  test('that a script must enable has a conditional verdict', async () => {
    const script = `func on_entered(body):\n\t${EXIT_CALL}\nfunc on_boss_died():\n\tset_deferred("monitoring", true)\n`
    const { level } = await readGoal(script, { settings: 'monitoring = false' })
    const analysis = new Analysis(new Simulation(createWorld(level), findPreset('modern')!), { goalOnly: true })
    Array.from(analysis.runUntilSettled())
    expect(formatVerdict(analysis.getReport().goal!)).toBe('reachable if it is open')
  })
})

test.each([
  [`func add():\n\tif coins >= 3:\n\t\t${EXIT_CALL}\n`, ['all', 'all', 'all']],
  [
    `func _process(delta):\n\tvar rest = get_tree().get_nodes_in_group("loot")\n\tif rest.size() == 0:\n\t\t${EXIT_CALL}\n`,
    ['all', 'all', 'all'],
  ],
  [`func add():\n\tif coins >= 100:\n\t\t${EXIT_CALL}\n`, []],
  [`func quit():\n\t${EXIT_CALL}\n`, []],
])('a level without an exit, whose manager has %j, has the goals %j', async (game, expected) => {
  const { level } = await readScriptedScene(COINS, { 'coin.gd': COIN_SCRIPT, 'game.gd': GAME_SCRIPT + game })
  expect(level.entities.filter(({ kind }) => kind === 'goal').map(({ requiredCoins }) => requiredCoins)).toEqual(
    expected,
  )
})
