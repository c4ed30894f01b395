import { expect, test } from 'vitest'
import { getPathBounds } from '../../../level/path'
import { formatBody, formatNode } from '../../testing/sample-scenes'
import { formatScripted, readScriptedScene } from '../../testing/sample-scripts'

const PLATFORM = formatScripted('Lift', 'AnimatableBody2D', 3, 'lift', '', 'reach = 64.0')
const MEMBERS = '@export var reach = 32.0\n@onready var origin = position\nvar direction = 1\nvar time = 0.0\n'

/** The size of the platform's path in tiles, and its period in seconds. */
async function readPath(script: string, nodes = PLATFORM) {
  const { level } = await readScriptedScene(nodes, { 'lift.gd': MEMBERS + script })
  const path = level.shapes.find((shape) => shape.path)?.path
  if (!path) return null
  expect(level.unmodelled).toEqual([])
  const { width, height } = getPathBounds(path)
  return [width, height, path.reduce((sum, { seconds }) => sum + seconds, 0)].map((value) => Number(value.toFixed(1)))
}

const PATROL_SCRIPT = `func _physics_process(delta):
	position.x += direction * 32 * delta
	if position.x >= origin.x + reach: direction = -1
	if position.x <= origin.x: direction = 1
`

test.each([
  ['a patrol', PATROL_SCRIPT, [4, 0, 4]],
  ['a sine', 'func _process(delta):\n\ttime += delta\n\tposition.y = origin.y + sin(time * 2) * reach', [0, 8, 3.1]],
  [
    'a looping tween',
    `func _ready():
	var tween = create_tween().set_loops().set_trans(Tween.TRANS_SINE)
	tween.tween_property(self, "position:y", origin.y - reach, 2)
	tween.tween_interval(1)
	tween.tween_property(self, "global_position", global_position, 2)`,
    [0, 4, 5],
  ],
  [
    'awaited tweens',
    `func _ready():
	var tween = get_tree().create_tween()
	tween.tween_property(self, "position", Vector2(reach * direction, 0), 6).as_relative()
	await tween.finished
	direction *= -1
	_ready()`,
    [4, 0, 12],
  ],
  ['a patrol that restarts with the player', `${PATROL_SCRIPT}func on_respawn():\n\tposition = origin`, [4, 0, 4]],
  ['a patrol that contact stops', `${PATROL_SCRIPT}func on_entered(body):\n\tdirection = 0`, null],
  ['a patrol that depends on the game', PATROL_SCRIPT.replace('position.x <= origin.x', 'Game.is_late'), null],
  ['a drift', 'func _process(delta):\n\tposition.x += delta', null],
])('the path of %s is read from its script', async (_name, script, expected) =>
  expect(await readPath(script)).toEqual(expected),
)

test('a timer reverses a platform', async () => {
  const timer = `${formatNode('Timer', 'Timer', 'Lift', 'wait_time = 1.5', 'autostart = true')}[connection signal="timeout" from="Lift/Timer" to="Lift" method="turn"]\n`
  const script = 'func _process(delta):\n\tposition.x += direction * 32 * delta\nfunc turn():\n\tdirection *= -1'
  expect(await readPath(script, PLATFORM + timer)).toEqual([3, 0, 3])
})

test.each([
  ['closed', ', 0, 0, 0, 0, 0, 0', [4, 0, 4]],
  ['open', '', null],
])('a follower that its script advances along a %s curve', async (_name, lastPoint, expected) => {
  const nodes = [
    `[sub_resource type="Curve2D" id="curve"]\n_data = {"points": PackedVector2Array(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 64, 0${lastPoint})}\n`,
    formatNode('Track', 'Path2D', '.', 'curve = SubResource("curve")'),
    formatNode('Follower', 'PathFollow2D', 'Track', 'rotates = false', 'script = ExtResource("lift")'),
    formatBody('Platform', 'AnimatableBody2D', 'Track/Follower'),
  ]
  expect(await readPath('func _process(delta):\n\tprogress += 32 * delta', nodes.join(''))).toEqual(expected)
})

test('an animation that `_ready` plays gives a path, at the speed that the script sets', async () => {
  const nodes = `${PLATFORM}[sub_resource type="Animation" id="move"]
length = 2.0
loop_mode = 2
tracks/0/path = NodePath(".:position")
tracks/0/keys = {"times": PackedFloat32Array(0, 2), "values": [Vector2(56, 8), Vector2(120, 8)]}
[sub_resource type="AnimationLibrary" id="library"]
_data = {"move": SubResource("move")}
${formatNode('Animator', 'AnimationPlayer', 'Lift', 'libraries = {"": SubResource("library")}')}`
  expect(
    await readPath(
      'func _ready():\n\t$Animator.speed_scale = 2\n\t$Animator.play("move")\n\tset_process(false)\nfunc _process(delta):\n\tposition.x += 1',
      nodes,
    ),
  ).toEqual([4, 0, 2])
})

test('a follower moves a body through a remote transform', async () => {
  const nodes = [
    '[sub_resource type="Curve2D" id="curve"]\n_data = {"points": PackedVector2Array(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 64, 0, 0, 0, 0, 0, 0, 0)}\n',
    formatNode('Track', 'Path2D', '.', 'curve = SubResource("curve")', 'script = ExtResource("lift")'),
    formatNode('Follower', 'PathFollow2D', 'Track', 'rotates = false'),
    formatNode('Remote', 'RemoteTransform2D', 'Track/Follower', 'remote_path = NodePath("../../Platform")'),
    formatBody('Platform', 'AnimatableBody2D', 'Track'),
  ]
  for (const statement of ['progress_ratio += delta / 4', 'progress += curve.get_baked_length() * delta / 4'])
    expect(await readPath(`func _process(delta):\n\t$Follower.${statement}`, nodes.join(''))).toEqual([4, 0, 4])
})
