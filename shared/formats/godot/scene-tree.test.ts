import { describe, expect, test } from 'vitest'
import { getShapeBounds, getShapeVertices } from '../../level/shapes'
import { FLIP_X } from '../../level/art'
import { getPolygonArea } from '../map/shapes'
import { readFiles, formatRows, SAMPLE_MAPS, type MemoryFiles } from '../testing/sample-maps'
import {
  formatPosition,
  formatBody,
  SCENE_HEADER,
  formatNode,
  formatScene,
  formatShape,
  formatTileMapLayer,
  TILE_SET_RESOURCE,
} from '../testing/sample-scenes'

function readScene(nodes: string, files: MemoryFiles = {}) {
  const scene = formatScene(formatNode('Anchor', 'Marker2D', '.', formatPosition(0, 0)) + nodes)
  return readFiles({
    'a.tscn': scene,
    'tiles.tres': TILE_SET_RESOURCE,
    'part.tscn': SCENE_HEADER + formatNode('Part', 'Node2D', ''),
    ...files,
  })
}

/** The row above a floor of five tiles, with `?` where it is hatched. */
const readRow = async (nodes: string, files?: MemoryFiles) => formatRows((await readScene(nodes, files)).level)[0]
const createBlock = (parent: string, x: number, ...settings: string[]) =>
  formatBody('Block', 'StaticBody2D', parent, formatPosition(x, 0), ...settings)

describe('a body or a tile layer collides under', () => {
  test.each([
    ['Control', ['offset_left = 32.0'], '...##'],
    ['ColorRect', ['offset_left = 32.0'], '...##'],
    ['Panel', ['scale = Vector2(-1, 1)', 'pivot_offset = Vector2(40, 0)'], '..##.'],
    ['CanvasLayer', ['offset = Vector2(32, 0)'], '.##..'],
    ['Parallax2D', ['scroll_offset = Vector2(16, 0)'], '..##.'],
    ['Parallax2D', ['scroll_scale = Vector2(0.5, 1)'], '.??..'],
    ['SubViewport', [], '.....'],
  ])('%s %j', async (type, settings, expected) => {
    const children = createBlock('Holder', 1) + formatTileMapLayer('More', 'Holder', 0, '..0')
    expect(await readRow(formatNode('Holder', type, '.', ...settings) + children)).toBe(expected)
  })

  test('a container at a position that is unknown', async () => {
    const nodes =
      formatNode('Row', 'HBoxContainer', '.') + formatNode('Item', 'Control', 'Row') + createBlock('Row/Item', 1)
    expect(await readRow(nodes)).toBe('?????')
  })
})

test('a HUD adds nothing to the level', async () => {
  const icon = formatNode('Coin', '', 'Hud', formatPosition(2, 0))
  expect(
    await readRow(formatNode('Hud', 'CanvasLayer', '.') + icon + formatTileMapLayer('Hearts', 'Hud', -9, '2')),
  ).toBe('.....')
})

test('the level is the SubViewport that holds the player', async () => {
  const world =
    formatTileMapLayer('Inner', 'Screen/World', 1, '00') +
    formatNode('Start', 'Marker2D', 'Screen/World', formatPosition(0, 0))
  const { level } = await readScene(
    formatNode('Screen', 'SubViewportContainer', '.') + formatNode('World', 'SubViewport', 'Screen') + world,
  )
  expect(formatRows(level)).toEqual(['P.', '##'])
})

test.each([
  ['its own', createBlock('.', 1, 'process_mode = 4'), '.....'],
  ['an inherited', formatNode('Off', 'Node2D', '.', 'process_mode = 4') + createBlock('Off', 1), '.....'],
  [
    'an overridden',
    formatNode('Off', 'Node2D', '.', 'process_mode = 4') + createBlock('Off', 1, 'process_mode = 3'),
    '.#...',
  ],
  ['a static disable_mode and a', createBlock('.', 1, 'process_mode = 4', 'disable_mode = 1'), '.#...'],
  ['a hazard and a', formatBody('Spikes', 'Area2D', '.', formatPosition(1, 0), 'process_mode = 4'), '.....'],
  ['a tile layer and a', `${formatTileMapLayer('More', '.', 0, '.0')}process_mode = 4\n`, '.#...'],
])('with %s disabled process_mode', async (_, nodes, expected) => expect(await readRow(nodes)).toBe(expected))

describe('a moving node', () => {
  const createAnimation = (
    path: string,
    values: string,
    name = 'move',
  ) => `[sub_resource type="Animation" id="animation"]
tracks/0/type = "value"
tracks/0/path = NodePath("${path}")
tracks/0/keys = { "times": PackedFloat32Array(0, 1), "values": [${values}] }
[sub_resource type="AnimationLibrary" id="library"]
_data = { &"${name}": SubResource("animation") }
${formatNode('Player', 'AnimationPlayer', '.', 'libraries/ = SubResource("library")')}`
  const SLIDE_KEYS = 'Vector2(24, 8), Vector2(56, 8)'

  test('is hatched along its whole animation', async () => {
    const { level } = await readScene(createBlock('.', 1) + createAnimation('Block:position', SLIDE_KEYS))
    expect([formatRows(level)[0], level.unmodelled[0].far]).toEqual(['.???.', true])
  })

  test('includes the children of an animated node, and the target of a remote transform', async () => {
    const animation = createAnimation('Arm:position', 'Vector2(0, 0), Vector2(16, 0)')
    const arm = formatNode('Arm', 'Node2D', '.')
    expect(await readRow(arm + createBlock('Arm', 1) + animation)).toBe('.??..')
    const remote = formatNode(
      'Link',
      'RemoteTransform2D',
      'Arm',
      formatPosition(1, 0),
      'remote_path = NodePath("../../Block")',
    )
    expect(await readRow(arm + remote + createBlock('.', 1) + animation)).toBe('.??..')
  })

  test('follows the curve of a Path2D', async () => {
    const curve =
      '[sub_resource type="Curve2D" id="curve"]\n_data = { "points": PackedVector2Array(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32, 0) }\n'
    const path =
      formatNode('Track', 'Path2D', '.', formatPosition(1, 0), 'curve = SubResource("curve")') +
      formatNode('Car', 'PathFollow2D', 'Track', 'rotates = false', 'script = ExtResource("script")')
    const { level } = await readScene(curve + path + formatBody('Saw', 'Area2D', 'Track/Car'))
    expect(level.unmodelled).toMatchObject([{ x: 1, y: 0, width: 3, height: 1, kind: 'hazard' }])
  })

  test('excludes a body of which only the colour or the RESET state is animated', async () => {
    expect(await readRow(createBlock('.', 1) + createAnimation('Block:modulate', '1, 2'))).toBe('.#...')
    expect(await readRow(createBlock('.', 1) + createAnimation('Block:position', SLIDE_KEYS, 'RESET'))).toBe('.#...')
  })

  test('includes a shape that an animation enables', async () => {
    const disabledBlock =
      formatNode('Block', 'StaticBody2D', '.', formatPosition(1, 0)) + formatShape('Block', 'disabled = true')
    expect(await readRow(disabledBlock + createAnimation('Block/Shape:disabled', 'true, false'))).toBe('.?...')
  })

  test('may only kill if it is a hazard', async () => {
    const { level } = await readScene(
      formatBody('Spikes', 'Area2D', '.', formatPosition(1, 0)) + createAnimation('Spikes:position', SLIDE_KEYS),
    )
    expect(level.unmodelled).toEqual([
      { x: 1, y: 0, width: 3, height: 1, type: 'Spikes: moving', treatedAs: null, kind: 'hazard' },
    ])
  })
})

test('a conveyor is hatched, and may carry the player anywhere', async () => {
  const conveyorScene = await readScene(createBlock('.', 1, 'constant_linear_velocity = Vector2(60, 0)'))
  expect(conveyorScene.level.unmodelled).toMatchObject([{ x: 1, y: 0, far: true }])
  const tileSet = TILE_SET_RESOURCE.replace('3:0/0/', '0:0/0/physics_layer_0/linear_velocity = Vector2(60, 0)\n$&')
  expect((await readScene('', { 'tiles.tres': tileSet })).level.unmodelled).toMatchObject([
    { y: 1, width: 5, far: true },
  ])
})

describe('a scene tile', () => {
  const createInstancedScene = (type: string, ...settings: string[]) => ({
    'part.tscn': SCENE_HEADER + formatNode('Part', type, '') + formatShape('.', ...settings),
  })
  const [FLIP_H, FLIP_V, TRANSPOSE] = [4096, 8192, 16384]

  test.each([
    [0, 'Vector2(16, 0)', '...#.'],
    [FLIP_H, 'Vector2(16, 0)', '.#...'],
    [TRANSPOSE, 'Vector2(0, 16)', '...#.'],
    [TRANSPOSE | FLIP_H, 'Vector2(0, 16)', '.#...'],
  ])('with the flags %i transforms its shapes', async (flips, position, expected) => {
    const instancedScene = createInstancedScene('StaticBody2D', `position = ${position}`)
    expect(await readRow(formatTileMapLayer('More', '.', 0, '..s', flips), instancedScene)).toBe(expected)
  })

  test('that is one-way and upside down is no floor', async () => {
    const instancedScene = createInstancedScene('StaticBody2D', 'one_way_collision = true')
    expect(await readRow(formatTileMapLayer('More', '.', 0, '..s', FLIP_H), instancedScene)).toBe('..=..')
    expect(await readRow(formatTileMapLayer('More', '.', 0, '..s', FLIP_V), instancedScene)).toBe('..?..')
  })
})

describe('a tile layer', () => {
  test.each([
    ['mirrored', 'position = Vector2(80, 0)\nscale = Vector2(-1, 1)', '.=.##'],
    ['rotated by 180°', 'position = Vector2(80, 16)\nrotation = 3.1415927', '.?.##'],
  ])('that is %s collides where it is drawn', async (_, settings, expected) => {
    expect(await readRow(`${formatTileMapLayer('More', '.', 0, '00.3')}${settings}\n`)).toBe(expected)
  })

  test('that is rotated by 90° is a column', async () => {
    const { level } = await readScene(
      `${formatTileMapLayer('More', '.', 0, '00')}position = Vector2(48, -16)\nrotation = 1.5707964\n`,
    )
    expect(formatRows(level)).toEqual(['..#..', '..#..', '#####'])
  })

  test('at an angle collides as turned shapes, and is not drawn', async () => {
    const settings = 'position = Vector2(40, -8)\nrotation = 0.7853982\n'
    const { shapes } = (await readScene(formatTileMapLayer('More', '.', 0, '0') + settings)).level
    expect(shapes.map((shape) => getShapeBounds(shape).width)).toEqual([expect.closeTo(Math.SQRT2, 3)])
    const { level, notes } = await readScene(formatTileMapLayer('More', '.', 0, '2') + settings)
    expect([level.unmodelled, notes.at(-1)?.text]).toEqual([[], 'Not drawn, as it is turned or skewed: More'])
  })

  test('that is mirrored has mirrored art', async () => {
    const scene = SAMPLE_MAPS.tscn['game/levels/a.tscn'].replace('position = Vector2(32, 0)', 'scale = Vector2(-1, 1)')
    const { level } = await readFiles({ ...SAMPLE_MAPS.tscn, 'game/levels/a.tscn': scene })
    const [layer] = level.art.layers
    const bottomRow = layer.kind === 'tiles' ? [...layer.tiles.slice(-4)] : []
    expect(bottomRow.map((tile) => (tile & FLIP_X) !== 0)).toEqual([false, true, true, true])
  })
})

test('a capsule has straight sides', async () => {
  const capsule = '[sub_resource type="CapsuleShape2D" id="capsule"]\nradius = 8.0\nheight = 48.0\n'
  const pillar =
    formatNode('Pillar', 'StaticBody2D', '.', formatPosition(2, -1)) +
    formatNode('Shape', 'CollisionShape2D', 'Pillar', 'shape = SubResource("capsule")')
  const [shape] = (await readScene(capsule + pillar)).level.shapes
  const points = getShapeVertices(shape).map(([x, y]) => ({ x, y }))
  expect(getShapeBounds(shape)).toEqual({ x: 2, y: 0, width: 1, height: 3 })
  expect(getPolygonArea(points) / (2 + Math.PI / 4)).toBeCloseTo(1, 1)
})

describe('a uid', () => {
  const addUid = (text: string) => text.replace('format=3', 'format=3 uid="uid://tiles"')
  const readWithReference = async (reference: string, files: MemoryFiles) => {
    const scene = formatScene('').replace('path="res://tiles.tres"', reference)
    return readFiles({ 'a.tscn': scene, 'part.tscn': SCENE_HEADER + formatNode('Part', 'Node2D', ''), ...files })
  }
  const EMPTY_TILE_SET =
    '[gd_resource type="TileSet" format=3 uid="uid://other"]\n[resource]\nphysics_layer_0/collision_layer = 1\n'

  test.each([
    ['a missing path', 'uid="uid://tiles" path="res://tiles.tres"', {}],
    ['a path to another file', 'uid="uid://tiles" path="res://tiles.tres"', { 'tiles.tres': EMPTY_TILE_SET }],
    ['no path', 'path="uid://tiles"', {}],
  ])('takes precedence over %s', async (_, reference, files) => {
    const { level, guessedMap } = await readWithReference(reference, {
      'moved/set.tres': addUid(TILE_SET_RESOURCE),
      ...files,
    })
    expect([formatRows(level), guessedMap!.missingPaths]).toEqual([['#####'], []])
  })

  test('that matches no file falls back to the path', async () => {
    const { level } = await readWithReference('uid="uid://gone" path="res://tiles.tres"', {
      'tiles.tres': TILE_SET_RESOURCE,
    })
    expect(formatRows(level)).toEqual(['#####'])
  })
})
