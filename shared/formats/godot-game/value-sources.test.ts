import { expect, test } from 'vitest'
import { createMemorySource } from '../testing/memory-source'
import { createGameFiles, createPlayerScene, TEMPLATE_SCRIPT } from '../testing/sample-game'
import { readGodotGame } from './read-game'

const readProfile = async (files: Record<string, string>) =>
  (await readGodotGame('.', createMemorySource(createGameFiles(files)))).profile

test('coyote time, air jumps and the cut factor name the lines that set them', async () => {
  const { evidence } = await readProfile({
    'hero.gd': `extends CharacterBody2D
const JUMP_VELOCITY = -300.0
const COYOTE_TIME = 0.1
const JUMP_CUT = 0.5
const EXTRA_JUMPS = 1
var air_time = 0.0
var spent = 0
func _physics_process(delta):
	air_time += delta
	if is_on_floor():
		air_time = 0.0
		spent = 0
	else:
		velocity += get_gravity() * delta
	if Input.is_action_just_pressed("jump") and (air_time < COYOTE_TIME or spent < EXTRA_JUMPS):
		if air_time >= COYOTE_TIME: spent += 1
		air_time = 1.0
		velocity.y = JUMP_VELOCITY
	if Input.is_action_just_released("jump") and velocity.y < 0:
		velocity.y *= JUMP_CUT
	velocity.x = Input.get_axis("left", "right") * 130
	move_and_slide()
`,
  })
  expect(['coyoteTicks', 'cutFactor', 'airJumps'].map((name) => evidence[name].note)).toEqual([
    'COYOTE_TIME in hero.gd:3',
    'JUMP_CUT in hero.gd:4',
    'EXTRA_JUMPS in hero.gd:5',
  ])
})

test('a value that an autoload holds and a shop changes is undecoded', async () => {
  const files = {
    'project.godot': '[autoload]\nStats="*res://stats.gd"\n',
    'stats.gd': 'extends Node\nvar pace = 150.0\n',
    'hero.gd': TEMPLATE_SCRIPT.replace('* SPEED', '* Stats.pace'),
  }
  expect((await readProfile(files)).evidence.topSpeed.grade).toBe('recovered')
  const { values, evidence } = await readProfile({ ...files, 'shop.gd': 'func buy():\n\tStats.pace += 20\n' })
  expect([values.topSpeed, evidence.topSpeed.grade]).toEqual([150, 'undecoded'])
})

test('the constants of a C# player are read by name, with the overrides of its scene', async () => {
  const { values, evidence } = await readProfile({
    'actors/knight.tscn': createPlayerScene('Speed = 210.0')
      .replace('hero.gd', 'Player.cs')
      .replace('Knight', 'Player'),
    'Player.cs': `public partial class Player : CharacterBody2D {
  [Export] public float Speed { get; set; } = 300.0f;
  // public const float JumpVelocity = -100.0f;
  public const float JumpVelocity = -400.0f;
  public override void _PhysicsProcess(double delta) { Velocity += GetGravity() * (float)delta; }
}`,
  })
  expect(values).toMatchObject({ topSpeed: 210, jumpSpeed: 400, gravity: 980 })
  expect([evidence.jumpSpeed.grade, evidence.airJumps.grade]).toEqual(['undecoded', 'undecoded'])
  expect(evidence.dashes.grade).toBe('undecoded')
})
