import { describe, expect, test } from 'vitest'
import { listAssumptions } from '../../../analysis/diagnosis/problems'
import type { Level } from '../../../level/level'
import { createWorld } from '../../../mechanics'
import { findPreset } from '../../../physics/presets'
import { Simulation } from '../../../physics/simulation'
import { formatLevelFile, parseLevelFile } from '../../foothold/level-file'
import { getReport } from '../../testing/map-verdicts'
import { formatObjectLayer, formatTmx, readFiles } from '../../testing/sample-maps'
import {
  formatBody,
  formatNode,
  formatPosition,
  formatScene,
  formatTileMapLayer,
  SCENE_HEADER,
  TILE_SET_RESOURCE,
} from '../../testing/sample-scenes'
import type { MapRules } from '../rules'

const SPEED_PROPERTY = '><properties><property name="speed" type="int" value="2"/></properties>'
const formatObject = (type: string, x: number, y: number, width = 32) =>
  `type="${type}" x="${x}" y="${y}" width="${width}" height="32"`

/** A room whose goal at `goalY` is on the floor, or by default too high for a jump. */
async function readRoom(object: string, { goalY = 0, rules }: { goalY?: number; rules?: MapRules } = {}) {
  const objects = [
    formatObject('solid', 0, 288, 512),
    formatObject('start', 0, 256),
    formatObject('goal', 480, goalY),
    object,
  ]
  const { level } = await readFiles({ 'a.tmx': formatTmx(16, 10, formatObjectLayer('Objects', ...objects)) }, { rules })
  return parseLevelFile(formatLevelFile(level))
}

function listNotes(level: Level): string[] {
  const simulation = new Simulation(createWorld(level), findPreset('modern')!)
  return listAssumptions({ level, simulation }).map(({ text }) => text)
}

describe('a platform with no known path', () => {
  test.each([
    ['out of reach', formatObject('MovingPlatform', 384, 32)],
    ['out of reach, with a speed', formatObject('platform', 384, 32) + SPEED_PROPERTY],
    ['inside the floor', formatObject('Elevator', 384, 288)],
    ['outside the map', formatObject('Elevator', 640, 32)],
  ])('rules nothing out when it is saved %s', async (_, object) => {
    const level = await readRoom(object)
    expect(getReport(level).goal).toEqual({ status: 'unknown', reason: 'unmodelled' })
    expect(listNotes(level).join()).toContain('it may be anywhere')
  })

  test('leaves a proof that avoids it', async () => {
    const level = await readRoom(formatObject('MovingPlatform', 384, 32), { goalY: 256 })
    expect(getReport(level).goal!.status).toBe('reachable')
  })

  test('is not frozen by a role', async () => {
    const rules: MapRules = { roles: { 'object:MovingPlatform': 'solid' } }
    const level = await readRoom(formatObject('MovingPlatform', 384, 32), { rules })
    expect(getReport(level).goal!.status).toBe('unknown')
  })
})

test.each(['Teleporter', 'Door', 'Conveyor'])('a %s that is out of reach changes nothing', async (type) => {
  expect(getReport(await readRoom(formatObject(type, 384, 32))).goal!.status).toBe('unreachable')
})

test('verdicts say that they leave out a hazard with no known path', async () => {
  const saw = formatObject('Saw', 384, 32) + SPEED_PROPERTY
  expect(getReport(await readRoom(saw)).goal!.status).toBe('unreachable')
  const level = await readRoom(saw, { goalY: 256 })
  expect(getReport(level).goal!.status).toBe('reachable')
  expect(listNotes(level)).toEqual([expect.stringMatching(/^"Saw: moving".*verdicts leave it out/)])
})

describe('in a Godot scene', () => {
  const formatAnimation = (path: string, values: string) => `[sub_resource type="Animation" id="animation"]
tracks/0/path = NodePath("${path}")
tracks/0/keys = { "values": [${values}] }
[sub_resource type="AnimationLibrary" id="library"]
_data = { &"move": SubResource("animation") }
${formatNode('Animator', 'AnimationPlayer', '.', 'libraries/ = SubResource("library")')}`

  async function readRegions(nodes: string, sawScene = formatNode('Part', 'Node2D', '')) {
    const { level } = await readFiles({
      'a.tscn': formatScene(nodes).replace('part.tscn', 'saw.tscn'),
      'tiles.tres': TILE_SET_RESOURCE.replace('part.tscn', 'saw.tscn'),
      'saw.tscn': SCENE_HEADER + sawScene,
    })
    return level.unmodelled
  }

  test.each([
    ['AnimatableBody2D', ['script = ExtResource("script")']],
    ['CharacterBody2D', ['script = ExtResource("script")']],
    ['StaticBody2D', ['script = ExtResource("script")', 'move_speed = 40.0']],
  ])('the path of a platform of type %s is unknown', async (type, settings) => {
    const regions = await readRegions(formatBody('Platform', type, '.', formatPosition(1, 0), ...settings))
    expect(regions).toMatchObject([{ far: true, isPathUnknown: true }])
  })

  test('an animation that a script starts gives a platform its range', async () => {
    const platform = formatBody('Lift', 'AnimatableBody2D', '.', formatPosition(1, 0))
    const regions = await readRegions(platform + formatAnimation('Lift:position', 'Vector2(24, 8), Vector2(56, 8)'))
    expect(regions.map(({ width, isPathUnknown }) => [width, isPathUnknown])).toEqual([[3, undefined]])
  })

  test.each([
    ['unflipped', 0, 2],
    ['flipped', 4096, 0],
  ])('a hazard that is painted as a tile, %s, may kill along its animation', async (_, flips, expectedX) => {
    const sawScene =
      formatNode('Saw', 'Node2D', '') +
      formatBody('Blade', 'Area2D', '.') +
      formatAnimation('Blade:position', 'Vector2(0, 0), Vector2(32, 0)')
    const regions = await readRegions(formatTileMapLayer('Things', '.', 0, '..s..', flips), sawScene)
    expect(regions).toEqual([
      { x: expectedX, y: 0, width: 3, height: 1, type: 'Things: moving', treatedAs: null, kind: 'hazard' },
    ])
  })

  test('a scripted hazard that is painted as a tile is left out', async () => {
    const sawScene = formatBody('Saw', 'Area2D', '', 'script = ExtResource("script")', 'speed = 40.0')
    const regions = await readRegions(formatTileMapLayer('Things', '.', 0, '..s..'), sawScene)
    expect(regions).toMatchObject([{ x: 2, width: 1, kind: 'hazard', isPathUnknown: true }])
  })
})
