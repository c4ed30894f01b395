import { expect, test } from 'vitest'
import { listUndecodedParameters } from '../../../physics/undecoded-values'
import { createMemorySource } from '../../testing/memory-source'
import { createGameFiles, createPlayerScene } from '../../testing/sample-game'
import { readGodotGame } from '../read-game'
import { APPROXIMATION_REMARK } from './findings'

const FALL = 'velocity.y += 900 * delta'
const JUMP = 'if is_on_floor() and Input.is_action_just_pressed("a"): velocity.y = -300'
const RUN = 'velocity.x = Input.get_axis("b", "c") * 100'
const JUMP_PRESS = 'Input.is_action_just_pressed("a")'
const RELEASE = 'if Input.is_action_just_released("a") and velocity.y < 0:'
const STEER = 'var axis = Input.get_axis("b", "c")'

/** A script whose actions and variables have no telling names. */
const createScript = (statements: string[], members = '') =>
  `extends CharacterBody2D\nvar n = 0\nvar t = 0.0\n${members}\nfunc _physics_process(delta):\n\t${[...statements, 'move_and_slide()'].join('\n\t')}\n`

async function readProfile(script: string, files: Record<string, string> = {}) {
  return (await readGodotGame('.', createMemorySource(createGameFiles({ 'hero.gd': script, ...files })))).profile
}

test.each<[string, string[], object]>([
  ['gravity after the launch', [JUMP, FALL, RUN], { integration: 'accelerateFirst', jumpSpeed: 300, gravity: 900 }],
  [
    'a run that needs two actions of one key',
    [FALL, JUMP, 'if Input.is_action_pressed("ui_right"): velocity.x = Input.get_axis("left", "right") * 100'],
    { topSpeed: 100 },
  ],
  ['gravity for each tick', ['velocity.y += 20', JUMP, RUN], { integration: 'launchAfterGravity', gravity: 1200 }],
  [
    'a faster fall with a limit',
    ['velocity.y = min(velocity.y + (900 if velocity.y < 0 else 1800) * delta, 500)', JUMP, RUN],
    { gravity: 900, fallMultiplier: 2, terminalVelocity: 500 },
  ],
  [
    'a fall that is gentler while jump is held',
    ['velocity.y += (900 if Input.is_action_pressed("a") else 2700) * delta', JUMP, RUN],
    { fallMultiplier: 1, variableHeight: 'off', releaseRiseGravity: 3, releaseFallGravity: 3 },
  ],
  [
    'an apex hang',
    ['velocity.y += (300 if abs(velocity.y) < 100 else 900) * delta', JUMP, RUN],
    { gravity: 900, apexGravity: 0.3333, apexNeedsHold: false },
  ],
  [
    'rates on the ground and in the air',
    [
      FALL,
      JUMP,
      STEER,
      'velocity.x = move_toward(velocity.x, axis * 100, (600 if axis else 1200) * delta / (1 if is_on_floor() else 2))',
    ],
    { instant: false, groundAcceleration: 600, groundStopping: 1200, airAcceleration: 300, airStopping: 600 },
  ],
  [
    'an exponential approach',
    [FALL, JUMP, STEER, 'velocity.x = lerp(velocity.x, axis * 120.0, 0.25)'],
    { topSpeed: 120, groundAcceleration: 0.01, groundLerp: 15, airStopping: 0, airStoppingLerp: 15, turnRate: 0 },
  ],
  [
    'a lerp that is independent of the tick rate, and slow in the air',
    [
      FALL,
      JUMP,
      STEER,
      'velocity.x = lerp(velocity.x, axis * 120.0, 1 - exp(-(10 if is_on_floor() else 0.5) * delta))',
    ],
    { topSpeed: 120, groundLerp: 9.2111, airLerp: 0.4979, airAcceleration: 0 },
  ],
  [
    'a constant acceleration with a multiplied stop',
    [FALL, JUMP, STEER, 'velocity.x = move_toward(velocity.x, axis * 100, 10) if axis else velocity.x * 0.8'],
    { groundAcceleration: 600, groundLerp: 0, groundStoppingLerp: 12 },
  ],
  [
    'friction on every tick, under a limit',
    [FALL, JUMP, STEER, 'velocity.x = clamp((velocity.x + axis * 20) * 0.9, -100, 100)'],
    { topSpeed: 100, groundAcceleration: 480, groundLerp: 6, groundStoppingLerp: 6, turnRate: 0 },
  ],
  [
    'a launch two ticks after its press',
    [FALL, 'n -= 1', `if is_on_floor() and ${JUMP_PRESS}: n = 3`, 'if n == 1: velocity.y = -300', RUN],
    { landingTicks: 2, coyoteTicks: 2 },
  ],
  [
    'a press that is read one tick late',
    [FALL, 'if is_on_floor() and n: velocity.y = -300', `n = 1 if ${JUMP_PRESS} else 0`, RUN],
    { landingTicks: 0, coyoteTicks: 0 },
  ],
  ['a cut', [FALL, JUMP, `${RELEASE} velocity.y *= 0.4`, RUN], { variableHeight: 'cut', cutFactor: 0.4 }],
  ['a clamp', [FALL, JUMP, `${RELEASE} velocity.y = -80`, RUN], { variableHeight: 'clamp', releaseSpeed: 80 }],
  [
    'a sustained launch',
    [
      FALL,
      `if is_on_floor() and ${JUMP_PRESS}: n = 8`,
      'if n > 0 and Input.is_action_pressed("a"): velocity.y = -200',
      'n -= 1',
      RUN,
    ],
    { variableHeight: 'sustain', sustainTicks: 8, jumpSpeed: 200 },
  ],
  [
    'two weaker air jumps',
    [FALL, JUMP, 'if is_on_floor(): n = 2', `elif n > 0 and ${JUMP_PRESS}:`, '\tn -= 1', '\tvelocity.y = -150', RUN],
    { airJumps: 2, airJumpFactor: 0.5, coyoteTicks: 0 },
  ],
  [
    'coyote time and a buffer',
    [
      FALL,
      'n = 5 if is_on_floor() else n - 1',
      `t = 3.5 * delta if ${JUMP_PRESS} else t - delta`,
      'if n > 0 and t > 0:',
      '\tvelocity.y = -300; n = 0; t = 0',
      RUN,
    ],
    { coyoteTicks: 4, bufferTicks: 3, airJumps: 0 },
  ],
  [
    'a wall slide and a wall jump',
    [
      FALL,
      JUMP,
      'n -= 1',
      `if n <= 0: ${RUN}`,
      'if is_on_wall_only():',
      '\tvelocity.y = min(velocity.y, 40)',
      `\tif ${JUMP_PRESS}:`,
      '\t\tvelocity = Vector2(get_last_slide_collision().get_normal().x * 150, -250); n = 10',
    ],
    { wallSlideSpeed: 40, wallJumpSpeedX: 150, wallJumpSpeedY: 250, wallJumpLockTicks: 9 },
  ],
  [
    'a dash',
    [
      FALL,
      JUMP,
      RUN,
      'if is_on_floor(): t = 1',
      'if t and Input.is_action_just_pressed("d"): n = 12; t = 0',
      'if n > 0: velocity = Vector2(400, 0); n -= 1',
    ],
    { dashes: 1, dashSpeed: 400, dashTicks: 12, runSpeed: 0 },
  ],
  [
    'a run button',
    [FALL, JUMP, `${RUN} * (2 if Input.is_key_pressed(KEY_SHIFT) else 1)`],
    { runSpeed: 200, dashes: 0 },
  ],
  [
    'a drop through a platform',
    [FALL, JUMP, RUN, 'if Input.is_action_pressed("down"): position.y += 1'],
    { dropThrough: true },
  ],
  [
    'running, beside a roll that ends by itself,',
    ['n = 50 if Input.is_action_just_pressed("d") else n - 1', FALL, JUMP, RUN, 'if n > 0: velocity.x = 60'],
    { topSpeed: 100 },
  ],
  ['an unknown guard', ['if Rules.is_over(): return', FALL, JUMP, RUN], { topSpeed: 100, jumpSpeed: 300 }],
])('%s is read from the velocity', async (_, statements, expectedValues) => {
  const profile = await readProfile(createScript(statements))
  expect(profile.values).toMatchObject(expectedValues)
  expect(Object.values(profile.evidence).filter(({ note }) => note?.includes(APPROXIMATION_REMARK))).toEqual([])
})

test('a player that waits for a countdown or for the level is still read', async () => {
  const statements = ['if not active: return', FALL, JUMP, RUN]
  const countdown = 'func _ready():\n\tawait get_tree().create_timer(2).timeout\n\tactive = true'
  for (const members of ['var active = false', `var active = false\n${countdown}`])
    expect((await readProfile(createScript(statements, members))).values.topSpeed).toBe(100)
})

test('a Timer node and its connection give the coyote time', async () => {
  const script = createScript(
    [FALL, 'if is_on_floor(): n = 1; $Grace.start()', `if n and ${JUMP_PRESS}: velocity.y = -300; n = 0`, RUN],
    'func expire(): n = 0',
  )
  const timer = '[node name="Grace" type="Timer" parent="."]\nwait_time = 0.1\none_shot = true'
  const scene = `${createPlayerScene(timer)}[connection signal="timeout" from="Grace" to="." method="expire"]`
  expect((await readProfile(script, { 'actors/knight.tscn': scene })).values.coyoteTicks).toBe(5)
})

test('states in child nodes, with a base class and an input callback, are followed', async () => {
  const resources = ['ground', 'air'].map((id) => `[ext_resource type="Script" path="res://${id}.gd" id="${id}"]`)
  const nodes = ['ground', 'air'].map(
    (id) => `[node name="${id}" type="Node" parent="."]\nscript = ExtResource("${id}")`,
  )
  const profile = await readProfile(
    'extends CharacterBody2D\n@onready var state = $ground\nfunc _physics_process(delta):\n\tstate.update(delta)\n\tmove_and_slide()\nfunc _unhandled_input(event):\n\tif event.is_action_pressed("a"): state.jump()',
    {
      'actors/knight.tscn': createPlayerScene(nodes.join('\n'), resources.join('\n')),
      'state.gd': `class_name State extends Node\nfunc jump(): pass\nfunc update(delta):\n\towner.${FALL}\n\towner.${RUN}`,
      'ground.gd': 'extends State\nfunc jump():\n\towner.velocity.y = -280\n\towner.state = $"../air"',
      'air.gd':
        'extends State\nfunc update(delta):\n\tsuper(delta)\n\tif owner.velocity.y > 0 and owner.is_on_floor(): owner.state = $"../ground"',
    },
  )
  expect(profile.values).toMatchObject({ topSpeed: 100, jumpSpeed: 280, gravity: 900, airJumps: 0 })
  expect(profile.evidence.jumpSpeed.note).toBe('ground.gd:3')
})

const AIR_JUMP = ['if is_on_floor(): n = 1', `elif n and ${JUMP_PRESS} and CONDITION: velocity.y = -300; n = 0`]

test.each<[string, string[], string[]]>([
  ['an unknown condition', AIR_JUMP.map((line) => line.replace('CONDITION', 'Saves.has(1)')), ['airJumps']],
  ['a variable that a pickup sets', AIR_JUMP.map((line) => line.replace('CONDITION', 'has_jump')), ['airJumps']],
  ['a glide', ['if Input.is_action_pressed("a"): velocity.y = min(velocity.y, 30)'], ['terminalVelocity']],
  ['a jet pack', ['if not is_on_floor() and Input.is_action_pressed("d"): velocity.y = -50'], ['dashes']],
  [
    'a climb up a wall',
    ['if is_on_wall() and Input.is_action_pressed("d") and Input.is_action_pressed("up"): velocity.y = -50'],
    ['wallJumpSpeedY'],
  ],
  ['a higher speed in the air', ['if not is_on_floor(): velocity.x *= 1.2'], ['topSpeed']],
  ['a lower speed in the air', ['if not is_on_floor(): velocity.x *= 0.8'], ['topSpeed']],
  ['air resistance', ['velocity.y *= 0.97'], expect.arrayContaining(['gravity'])],
  ['a release that subtracts a speed', [`${RELEASE} velocity.y += 100`], ['variableHeight']],
  [
    'an air jump that adds horizontal speed',
    [
      'if is_on_floor(): n = 1',
      `elif n and ${JUMP_PRESS}: velocity.y = -300; n = 0; t = 9`,
      't -= 1',
      'if t > 0: velocity.x *= 2',
    ],
    ['airJumps'],
  ],
  [
    'no gravity just after a ledge',
    ['n = 6 if is_on_floor() else n - 1', 'if n > 0: velocity.y = min(velocity.y, 0)'],
    ['coyoteTicks'],
  ],
  [
    'a coyote time without a limit',
    ['if is_on_floor(): n = 1', `if n and ${JUMP_PRESS}: velocity.y = -300; n = 0`],
    ['coyoteTicks'],
  ],
  [
    'a dash that keeps falling',
    [
      'if is_on_floor(): t = 1',
      'if t and Input.is_action_just_pressed("d"): n = 12; t = 0',
      'if n > 0: velocity.x = 400; n -= 1',
    ],
    ['dashes'],
  ],
  ['a syntax error', ['velocity ? 1'], ['airJumps', 'wallJumpSpeedY', 'dashes']],
  ['endless recursion', ['_physics_process(delta)', 'while true: pass'], expect.arrayContaining(['airJumps'])],
])('%s leaves a value undecoded', async (_, statements, expectedNames) => {
  const script = createScript([FALL, JUMP, RUN, ...statements], 'var has_jump = false')
  const profile = await readProfile(script, { 'boots.gd': 'func give(body): body.has_jump = true' })
  expect(listUndecodedParameters(profile)).toEqual(expectedNames)
})

test('a script that the player loads by its uid is traced', async () => {
  const script = createScript([FALL, JUMP, 'runner.run(self)'], 'var runner = preload("uid://abc").new()')
  const files = { 'runner.gd': `extends RefCounted\nfunc run(body): body.${RUN}`, 'runner.gd.uid': 'uid://abc\n' }
  expect((await readProfile(script, files)).values).toMatchObject({ topSpeed: 100 })
})
