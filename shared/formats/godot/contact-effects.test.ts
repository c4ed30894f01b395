import { describe, expect, test } from 'vitest'
import { formatRows, readFiles, type MemoryFiles } from '../testing/sample-maps'
import {
  formatBody,
  formatNode,
  formatPosition,
  formatScene,
  formatTileMapLayer,
  SCENE_HEADER,
  TILE_SET_RESOURCE,
} from '../testing/sample-scenes'

const formatScriptReference = (name: string) => `[ext_resource type="Script" path="res://${name}.gd" id="${name}"]\n`
const formatScript = (name: string) => `script = ExtResource("${name}")`
const PLAYER = formatBody('Player', 'CharacterBody2D', '.', formatPosition(0, 0), formatScript('player'))
const formatConnection = (name: string) =>
  `[connection signal="body_entered" from="${name}" to="${name}" method="on_entered"]\n`

function readScene(nodes: string, files: MemoryFiles) {
  const scene = formatScene(nodes) + ['thing', 'player'].map(formatScriptReference).join('')
  return readFiles({
    'a.tscn': scene,
    'tiles.tres': TILE_SET_RESOURCE,
    'part.tscn': SCENE_HEADER + formatNode('Part', 'Node2D', ''),
    ...files,
  })
}

/** Reads an area whose `body_entered` handler has the statements of `body`, which may be followed by other members. */
async function readArea(body: string, { name = 'Thing', settings = '', files = {} } = {}) {
  const area = formatBody(name, 'Area2D', '.', formatPosition(3, 0), formatScript('thing'), settings)
  const script = `extends Area2D\nfunc on_entered(body):\n\t${body}\n`
  const { level, guessedMap } = await readScene(PLAYER + area + formatConnection(name), {
    'thing.gd': script,
    ...files,
  })
  return { level, role: guessedMap!.elements.at(-1)!.role }
}

test.each([
  ['get_tree().change_scene_to_file("res://two.tscn")', 'goal'],
  ['get_tree().call_deferred("change_scene_to_file", "res://two.tscn")', 'goal'],
  ['get_tree().change_scene_to_file.call_deferred("res://game_over.tscn")', 'hazard'],
  ['Events.level_completed.emit()', 'goal'],
  ['get_tree().reload_current_scene()', 'hazard'],
  ['body.take_damage(1)', 'hazard'],
  ['body.health -= 1\n\tbody.velocity.y = -200', 'hazard'],
  ['body.queue_free()', 'hazard'],
  ['Game.score += 1\n\tqueue_free()', 'coin'],
  [
    'queue_free()\n\tif get_tree().get_nodes_in_group("things").size() == 1:\n\t\tEvents.level_completed.emit()',
    'coin',
  ],
  ['body.can_fly = true\n\tqueue_free()', 'unrecognised'],
  ['body.velocity.y = -body.strength', 'unrecognised'],
  ['body.position = Vector2(0, 0)', 'unrecognised'],
  ['$Sound.play()\nfunc _process(_delta):\n\tfor other in get_overlapping_bodies():\n\t\tother.lift()', 'unrecognised'],
  ['if body.velocity.y > 0:\n\t\tbody.velocity.y = -300\n\telse:\n\t\tbody.die()', 'unrecognised'],
  ['if body.is_in_group("enemies"):\n\t\tbody.queue_free()', 'ignored'],
  ['if body is Enemy:\n\t\tbody.die()', 'ignored'],
  ['if body is Enemy:\n\t\tbody.queue_free()\n\telse:\n\t\tbody.die()', 'hazard'],
  ['if body is Enemy or body is Player:\n\t\tbody.die()', 'hazard'],
  ['$Label.visible = true\n\tprint("hello")', 'ignored'],
])('an area whose handler is %j is %s', async (body, role) => expect((await readArea(body)).role).toBe(role))

test.each([
  ['Star', 'body.die()', 'hazard'],
  ['Door', 'get_tree().change_scene_to_file(path)', 'goal'],
  ['Spikes', 'get_tree().change_scene_to_file(path)', 'hazard'],
  ['Finish', 'get_tree().reload_current_scene()', 'goal'],
  ['Checkpoint', 'Events.emit_level_complete()', 'goal'],
  ['Door', 'is_near = true\nfunc _process(_delta):\n\tif is_near:\n\t\tGame.load_level(2)', 'goal'],
  ['Checkpoint', 'body.respawn_at(position)', 'checkpoint'],
])('an area %s whose handler is %j is %s', async (name, body, role) =>
  expect((await readArea(body, { name })).role).toBe(role),
)

describe("a spring has its script's speed", () => {
  test("with the scene's override", async () => {
    const { level } = await readArea('body.velocity.y = -force\n@export var force = 100', {
      name: 'Mushroom',
      settings: 'force = 320.0',
    })
    expect(level.shapes).toMatchObject([{ role: 'spring', springSpeed: 20 }])
  })

  test('through a method of the player', async () => {
    const files = { 'player.gd': 'const JUMP = -80\nfunc launch(factor):\n\tvelocity.y = JUMP * factor\n' }
    expect((await readArea('body.launch(2)', { files })).level.shapes).toMatchObject([{ springSpeed: 10 }])
  })
})

test('a branch that an exported value excludes has no effect', async () => {
  const body = 'if is_exit:\n\t\tGame.next_level()\n\telse:\n\t\tbody.die()\n@export var is_exit = false'
  expect((await readArea(body)).role).toBe('hazard')
  expect((await readArea(body, { settings: 'is_exit = true' })).role).toBe('goal')
})

test('a call is followed into an autoload', async () => {
  const files = {
    'project.godot': '[autoload]\nGame="*res://game.gd"\n',
    'game.gd': 'func advance():\n\tget_tree().change_scene_to_packed(next)\n',
  }
  expect((await readArea('Game.advance()', { files })).role).toBe('goal')
})

test('handlers that a script connects are followed through a timer', async () => {
  const area =
    formatBody('Thing', 'Area2D', '.', formatPosition(3, 0), formatScript('thing')) +
    formatNode('Timer', 'Timer', 'Thing')
  const script = `@onready var timer = $Timer
func _ready():
\tbody_entered.connect(func(_body): timer.start())
\ttimer.connect("timeout", on_timeout)
func on_timeout():
\tget_tree().reload_current_scene()
`
  expect(formatRows((await readScene(PLAYER + area, { 'thing.gd': script })).level)[0]).toBe('P..^.')
})

test('an area with a script that cannot be read is unrecognised, and one without is ignored', async () => {
  const areas =
    formatBody('Thing', 'Area2D', '.', formatPosition(3, 0), formatScript('thing')) +
    formatBody('Other', 'Area2D', '.', formatPosition(2, 0))
  expect((await readScene(areas, {})).level.unmodelled).toMatchObject([{ type: 'Thing', kind: 'unrecognised' }])
})

test('the name of a collision layer gives a role to an area and to a tile', async () => {
  const nodes =
    PLAYER +
    formatBody('Thing', 'Area2D', '.', formatPosition(3, 0), 'collision_layer = 2') +
    formatTileMapLayer('More', '.', 0, '..1')
  const { level } = await readScene(nodes, { 'project.godot': '[layer_names]\n2d_physics/layer_2="Hazards"\n' })
  expect(formatRows(level)[0]).toBe('P.^^.')
})

describe('the start is where a script puts the player', () => {
  const nodes =
    formatNode('Anchor', 'Marker2D', '.', formatPosition(2, 0)) +
    formatNode('Logic', 'Node', '.', formatScript('thing'))
  test.each([
    [PLAYER, '$"../Player".position = $"../Anchor".position', '..P..'],
    [PLAYER, '$"../Player".global_position = Vector2(72, 8)', '....P'],
    [PLAYER, 'if Game.has_checkpoint:\n\t\t$"../Player".position = $"../Anchor".position', 'P....'],
    ['', 'var player = SCENE.instantiate()\n\tplayer.position = $"../Anchor".position', '..P..'],
  ])('%#', async (player, body, row) => {
    const { level } = await readScene(player + nodes, { 'thing.gd': `func _ready():\n\t${body}\n` })
    expect(formatRows(level)[0]).toBe(row)
  })

  test.each([
    ['preload("res://frog.tscn")', 'Input.get_axis("left", "right")', '..P..'],
    ['FROG', 'Input.get_axis("left", "right")', '..P..'],
    ['Game.frog_scene', 'Input.get_axis("left", "right")', '..P..'],
    ['FROG', '30', '.....'],
  ])('an instance of %s with velocity.x = %s gives the row %s', async (scene, velocity, row) => {
    const { level } = await readScene(nodes, {
      'project.godot': '[autoload]\nGame="*res://game.gd"\n',
      'game.gd': 'var frog_scene = preload("res://frog.tscn")\n',
      'frog.tscn':
        SCENE_HEADER + formatScriptReference('frog') + formatBody('Frog', 'CharacterBody2D', '', formatScript('frog')),
      'frog.gd': `func _physics_process(_delta):\n\tvelocity.x = ${velocity}\n`,
      'thing.gd': `const FROG = preload("res://frog.tscn")\nfunc _ready():\n\tvar frog = ${scene}.instantiate()\n\tfrog.position = $"../Anchor".position\n`,
    })
    expect(formatRows(level)[0]).toBe(row)
  })
})

test('a body that reads the input is the player, whatever its name', async () => {
  const body = formatBody('Knight', 'CharacterBody2D', '.', formatPosition(1, 0), formatScript('player'))
  const files = { 'player.gd': 'func _physics_process(_delta):\n\tvelocity.x = Input.get_axis("left", "right")\n' }
  expect(formatRows((await readScene(body, files)).level)[0]).toBe('.P...')
})

test.each(['position.x += 1', '$Shape.set_deferred("disabled", true)'])(
  'a hazard whose script has %j is not certain to kill',
  async (statement) => {
    const { level } = await readArea(`body.die()\nfunc on_timeout():\n\t${statement}`)
    expect(formatRows(level)[0]).toBe('P..?.')
  },
)

test.each([
  ['$"../Tiles".erase_cell(Vector2i(0, 0))', 1],
  ['create_tween().tween_property($"../Tiles", "position:x", 64, 1)', 1],
  ['$"../Player".collision_mask = 2', 1],
  ['$"../Tiles".modulate = Color.RED', 0],
])('a script with %j gives %i unrecognised objects at the start', async (statement, count) => {
  const nodes = PLAYER + formatNode('Logic', 'Node', '.', formatScript('thing'))
  const { level } = await readScene(nodes, { 'thing.gd': `func on_event():\n\t${statement}\n` })
  expect(level.unmodelled).toMatchObject(
    Array(count).fill({ type: 'Script of Logic', kind: 'unrecognised', x: 0, y: 0 }),
  )
})

test('an area that overrides gravity is unrecognised', async () => {
  const area = formatBody('Thing', 'Area2D', '.', formatPosition(3, 0), 'gravity_space_override = 3')
  expect((await readScene(area, {})).level.unmodelled).toMatchObject([{ type: 'Thing', kind: 'unrecognised' }])
})

test.each([
  ['impulse', 1],
  ['max_jumps', 1],
  ['health', 0],
])("a level's script that sets the player's %s gives %i unrecognised objects", async (name, count) => {
  const scene = formatScene(PLAYER).replace(/^\[node .*\n/m, `$&${formatScript('thing')}\n`)
  const { level } = await readFiles({
    'a.tscn': scene + ['thing', 'player'].map(formatScriptReference).join(''),
    'tiles.tres': TILE_SET_RESOURCE,
    'thing.gd': `func _ready():\n\t$Player.${name} = 5\n`,
    'player.gd': 'var impulse = 1\nvar max_jumps = 1\nvar health = 1\nfunc launch():\n\tvelocity.y = -impulse\n',
  })
  expect(level.unmodelled.filter(({ kind }) => kind === 'unrecognised')).toHaveLength(count)
})

test('a method of an engine class is not taken by its name', async () => {
  expect((await readArea('$Shape.restart()')).role).toBe('unrecognised')
})

test('an animatable body named as dynamic is a floor, and a marker under a mover is a waypoint', async () => {
  const nodes =
    formatBody('Platform_dynamic', 'AnimatableBody2D', '.', formatPosition(1, 0)) +
    formatNode('Lift', 'Node2D', '.') +
    formatNode('A', 'Marker2D', 'Lift', formatPosition(3, 0))
  expect(formatRows((await readScene(nodes, {})).level)[0]).toBe('.#...')
})
