import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { getEvidence, updateProfileValues } from '../../physics/profile'
import { listUndecodedParameters } from '../../physics/undecoded-values'
import { formatProfileFile, parseProfileFile } from '../foothold/profile-file'
import { createMemorySource } from '../testing/memory-source'
import { createGameFiles, createLevelScene, createPlayerScene, TEMPLATE_SCRIPT } from '../testing/sample-game'
import { followGameProfile } from './game-profile'
import { readGodotGame } from './read-game'

const readGame = (files: Record<string, string> = {}) => readGodotGame('.', createMemorySource(createGameFiles(files)))
const readValues = async (files: Record<string, string>) => (await readGame(files)).profile.values

test("Godot's template gives its constants, each with its file and line", async () => {
  const { player, profile } = await readGame()
  expect(player).toEqual({ scenePath: 'actors/knight.tscn', scriptPath: 'hero.gd' })
  expect(profile.values).toMatchObject({ unit: 'pixels', topSpeed: 130, jumpSpeed: 300, gravity: 980, instant: true })
  expect(profile.values).toMatchObject({
    integration: 'launchAfterGravity',
    bodyWidth: 10,
    bodyHeight: 14,
    airJumps: 0,
  })
  expect(profile.evidence).toMatchObject({
    jumpSpeed: { grade: 'recovered', note: 'JUMP_VELOCITY in hero.gd:3' },
    bodyWidth: { grade: 'recovered', note: 'RectangleShape2D in actors/knight.tscn:4' },
  })
  expect(listUndecodedParameters(profile)).toEqual([])
})

test('gravity and the tick rate come from the project', async () => {
  const settings = 'config_version=5\n[physics]\ncommon/physics_ticks_per_second=120\n2d/default_gravity=1500.0\n'
  const { profile } = await readGame({ 'project.godot': settings })
  expect(profile.values).toMatchObject({ gravity: 1500, tickRate: 120 })
  expect(profile.evidence.gravity.note).toBe('physics/2d/default_gravity in project.godot:4')
})

test("the overrides and the scale that most levels use replace those of the player's scene", async () => {
  const overriddenLevel = createLevelScene('scale = Vector2(2, 2)\nSPEED = 90.0')
  const { profile } = await readGame({
    'hero.gd': TEMPLATE_SCRIPT.replace('const SPEED', '@export var SPEED'),
    'actors/knight.tscn': createPlayerScene('SPEED = 70.0\nfloor_constant_speed = true\nplatform_on_leave = 2'),
    'levels/mine.tscn': overriddenLevel,
    'levels/peak.tscn': overriddenLevel,
  })
  expect(profile.values).toMatchObject({
    topSpeed: 90,
    bodyWidth: 20,
    uphillSpeed: 'constant',
    platformVelocity: 'none',
  })
  expect(profile.evidence.topSpeed.note).toMatch(/^SPEED in levels\/mine.tscn:\d+$/)
})

test('a level whose overrides differ from the others has its own values', async () => {
  const game = await readGame({
    'hero.gd': TEMPLATE_SCRIPT.replace('const SPEED', '@export var SPEED'),
    'levels/peak.tscn': createLevelScene('SPEED = 90.0'),
  })
  expect(await game.readLevelProfile('levels/cave.tscn')).toBe(game.profile)
  expect((await game.readLevelProfile('levels/peak.tscn')).values.topSpeed).toBe(90)
})

test('an exported resource and an autoload supply values', async () => {
  const values = await readValues({
    'project.godot': '[autoload]\nTuning="*res://tuning.gd"\n',
    'tuning.gd': 'extends Node\nconst TILE = 16\nvar lives = 0\n',
    'stats.gd': 'class_name Stats extends Resource\n@export var run = 1.0\n@export var leap = 20.0\n',
    'fast.tres':
      '[gd_resource type="Resource" format=3]\n[ext_resource type="Script" path="res://stats.gd" id="1"]\n[resource]\nscript = ExtResource("1")\nrun = 9.0\n',
    'actors/knight.tscn': createPlayerScene(
      'stats = ExtResource("stats")',
      '[ext_resource type="Resource" path="res://fast.tres" id="stats"]',
    ),
    'hero.gd': TEMPLATE_SCRIPT.replace('const SPEED = 130.0', '@export var stats: Stats')
      .replace('* SPEED', '* stats.run * Tuning.TILE')
      .replace('= JUMP_VELOCITY', '= -stats.leap * Tuning.TILE')
      .replace('(delta):', '(delta):\n\tif Tuning.lives <= 0: return'),
  })
  expect(values).toMatchObject({ topSpeed: 144, jumpSpeed: 320 })
})

test('a capsule and an area that detects hazards give the shape and the hurtbox', async () => {
  const scene = createPlayerScene(
    '[node name="Hurtbox" type="Area2D" parent="."]\n[node name="Shape" type="CollisionShape2D" parent="Hurtbox"]\nshape = SubResource("small")',
    '[sub_resource type="CircleShape2D" id="small"]\nradius = 3.0',
  ).replace(
    'RectangleShape2D" id="box"]\nsize = Vector2(10, 14)',
    'CapsuleShape2D" id="box"]\nradius = 5.0\nheight = 18.0',
  )
  expect(await readValues({ 'actors/knight.tscn': scene })).toMatchObject({
    bodyShape: 'capsule',
    bodyWidth: 10,
    bodyHeight: 18,
    hurtboxWidth: 6,
    hurtboxHeight: 12,
  })
})

test('what the files do not determine is undecoded, and the rest is still read', async () => {
  const { profile } = await readGame({ 'hero.gd': TEMPLATE_SCRIPT.replace('130.0', 'Saves.read("speed")') })
  expect(listUndecodedParameters(profile)).toEqual(['topSpeed', 'instant', 'airJumps', 'wallJumpSpeedY'])
  expect(profile.values.jumpSpeed).toBe(300)
  const { player } = await readGame({ 'actors/knight.tscn': '[gd_scene format=3]\n[node name="Rock" type="Node2D"]' })
  expect(player).toBeNull()
})

test('menus, objects, templates, sections and wrappers are not levels', async () => {
  const createContainer = (path: string, nodeText: string) =>
    `[gd_scene format=3]\n[ext_resource type="PackedScene" path="res://${path}" id="1"]\n[ext_resource type="PackedScene" path="res://actors/knight.tscn" id="2"]\n${nodeText}`
  const rootText = '[node name="Root" type="Node2D"]\n[node name="Part" parent="." instance=ExtResource("1")]\n'
  const { levelPaths } = await readGame({
    'start_menu.tscn': createLevelScene(null),
    'lift.tscn': createLevelScene(null).replace('"Level" type="Node2D"', '"Lift" type="AnimatableBody2D"'),
    'base.tscn': createLevelScene(),
    'forest.tscn': createContainer('base.tscn', '[node name="Forest" instance=ExtResource("1")]'),
    'terrain.tscn': createLevelScene(null),
    'beach.tscn': createContainer('terrain.tscn', `${rootText}[node name="P" parent="." instance=ExtResource("2")]`),
    'main.tscn': createContainer('levels/cave.tscn', rootText),
  })
  expect(levelPaths).toEqual(['beach.tscn', 'forest.tscn', 'levels/cave.tscn'])
})

test('a scene of static bodies with a start marker is a level, unless it is an object', async () => {
  const createScene = (rootType: string, markerName: string) =>
    `[gd_scene format=3]\n[node name="Root" type="${rootType}"]\n[node name="Floor" type="StaticBody2D" parent="."]\n[node name="${markerName}" type="Marker2D" parent="."]\n`
  const { levelPaths } = await readGame({
    'pond.tscn': createScene('Node2D', 'PlayerSpawn'),
    'cannon.tscn': createScene('StaticBody2D', 'SpawnPoint'),
    'tower.tscn': createScene('Node2D', 'Muzzle'),
  })
  expect(levelPaths).toEqual(['levels/cave.tscn', 'pond.tscn'])
})

test('a profile follows the script, and keeps what the user changed in the editor or in its file', async () => {
  const tunedProfile = updateProfileValues((await readGame()).profile, { coyoteTicks: 4 })
  const text = formatProfileFile(tunedProfile).replace('"jumpSpeed": 300', '"jumpSpeed": 333')
  const changedGame = await readGame({ 'hero.gd': TEMPLATE_SCRIPT.replace('130.0', '150.0').replace('300.0', '400.0') })
  const profile = followGameProfile(parseProfileFile(text, 'player'), changedGame.profile)
  expect(profile.values).toMatchObject({ topSpeed: 150, jumpSpeed: 333, coyoteTicks: 4 })
  expect(['topSpeed', 'jumpSpeed'].map((name) => getEvidence(profile, name).grade)).toEqual(['recovered', 'designed'])
})

test('Windows line endings, a byte-order mark and spaces give the same profile', async () => {
  const entries = Object.entries(createGameFiles()).map(([path, text]) => [
    path,
    `\uFEFF${text.replaceAll('\n', '\r\n').replaceAll('\t', '    ')}`,
  ])
  expect((await readGame(Object.fromEntries(entries))).profile).toEqual((await readGame()).profile)
})

test('a script with any token replaced still gives a valid profile', async () => {
  const tokens = TEMPLATE_SCRIPT.split(/\b/)
  const replacement = fc.constantFrom(...tokens, '0', '1e30', 'INF', 'null', 'self', '[]', '-', 'Vector2.ONE')
  await fc.assert(
    fc.asyncProperty(fc.nat(tokens.length - 1), replacement, async (index, token) => {
      const script = tokens.map((original, tokenIndex) => (tokenIndex === index ? token : original)).join('')
      const { profile } = await readGame({ 'hero.gd': script })
      expect(parseProfileFile(formatProfileFile(profile), 'player').values).toEqual(profile.values)
    }),
    { seed: 1, numRuns: 40 },
  )
})

test.each(['\r', '\r\n'])('files with the line ending %j give the same profile', async (lineEnding) => {
  const files = createGameFiles({ 'project.godot': '[physics]\n2d/default_gravity=1200\n' })
  const entries = Object.entries(files).map(([path, text]) => [path, text.replaceAll('\n', lineEnding)])
  const { profile } = await readGame(Object.fromEntries(entries))
  expect(profile.values.gravity).toBe(1200)
  expect(profile).toEqual((await readGame(files)).profile)
})
