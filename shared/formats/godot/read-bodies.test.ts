import { describe, expect, test } from 'vitest'
import {
  formatBody,
  formatNode,
  formatPosition,
  formatScene,
  SCENE_HEADER,
  TILE_SET_RESOURCE,
} from '../testing/sample-scenes'
import { readFiles } from '../testing/sample-maps'
import { formatScripted, readScriptedScene } from '../testing/sample-scripts'

const CHASER_SCRIPT = 'func _process(delta):\n\tposition.x += randf()\nfunc on_entered(body):\n\tbody.take_damage()\n'

test.each([
  ['enemies/bat', 'enemy'],
  ['obstacles/bat', 'hazard'],
])('an area that wanders and hurts, with the script %s.gd, has the role %s', async (scriptName, expectedRole) => {
  const nodes = formatScripted('Bat', 'Area2D', 3, scriptName)
  const { guessedMap } = await readScriptedScene(nodes, { [`${scriptName}.gd`]: CHASER_SCRIPT })
  expect(guessedMap!.elements.find(({ object }) => object?.name === 'Bat')!.role).toBe(expectedRole)
})

test('an instanced sprite that is only named for terrain is not hatched', async () => {
  const { level } = await readFiles({
    'a.tscn': formatScene(formatNode('WaterReflection', '', '.', formatPosition(2, 0))),
    'tiles.tres': TILE_SET_RESOURCE,
    'part.tscn': SCENE_HEADER + formatNode('Part', 'AnimatedSprite2D', ''),
  })
  expect(level.unmodelled).toEqual([])
})

test.each([
  ['body.die()', undefined],
  ['if body.velocity.y > 0: body.velocity.y = -200\n\telse: body.die()', 14],
])('a patrolling enemy whose handler is %j has the bounce speed %s', async (statement, expectedSpeed) => {
  const patrol = 'var time = 0.0\nfunc _process(delta):\n\ttime += delta\n\tposition.x = 56 + 16 * sin(time * PI)\n'
  const { level } = await readScriptedScene(formatScripted('Slime', 'Area2D', 3, 'slime'), {
    'slime.gd': `${patrol}func on_entered(body):\n\t${statement}\n`,
  })
  expect(level.shapes.map(({ bounceSpeed }) => bounceSpeed)).toEqual([expectedSpeed])
})

test.each([
  ['Game.data.flies += 1', 'coin'],
  ['Game.ammo += 1', 'unrecognised'],
])('an area that does %s and frees itself has the role %s', async (statement, expectedRole) => {
  const { guessedMap } = await readScriptedScene(formatScripted('Fly', 'Area2D', 3, 'fly'), {
    'fly.gd': `func on_entered(body):\n\t${statement}\n\tqueue_free()\n`,
    'game.gd': 'var data = {}\nvar ammo = 0\n',
  })
  expect(guessedMap!.elements.find(({ object }) => object?.name === 'Fly')!.role).toBe(expectedRole)
})

describe('a static body under an exit', () => {
  const readExit = (script: string) =>
    readScriptedScene(
      formatScripted('Exit', 'Area2D', 3, 'exit') +
        formatBody('Base', 'StaticBody2D', 'Exit', 'position = Vector2(16, 0)'),
      { 'exit.gd': `func on_entered(body):\n\tget_tree().change_scene_to_file("res://b.tscn")\n${script}` },
    )

  test('is solid, and is no part of the goal', async () => {
    const { guessedMap } = await readExit('')
    const roles = guessedMap!.elements.flatMap(({ object, role }) => (object ? `${object.name} ${role}` : []))
    expect(roles).toEqual(expect.arrayContaining(['Exit goal', 'Base solid']))
  })

  test.each(['$Base.queue_free()', '$Base/Shape.set_deferred("disabled", true)'])(
    'is not plain solid if a script calls %s',
    async (statement) => {
      const { guessedMap } = await readExit(`func open():\n\t${statement}\n`)
      expect(guessedMap!.elements.filter(({ object, role }) => object && role === 'solid')).toEqual([])
    },
  )
})
