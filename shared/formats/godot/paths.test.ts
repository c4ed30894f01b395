import { describe, expect, test } from 'vitest'
import type { Level } from '../../level/level'
import { PathTimeline } from '../../level/path'
import { getShapeBounds } from '../../level/shapes'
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

const LIFT = formatBody('Lift', 'AnimatableBody2D', '.', formatPosition(1, 0))
const SLIDE = '"times": PackedFloat32Array(0, 2), "values": [Vector2(24, 8), Vector2(56, 8)]'
const SCRIPT = 'script = ExtResource("script")'

function formatAnimation(path: string, keys: string, settings = 'loop_mode = 2', player = 'autoplay = &"move"') {
  return `[sub_resource type="Animation" id="animation"]
length = 2.0
${settings}
tracks/0/path = NodePath("${path}")
tracks/0/keys = { ${keys} }
[sub_resource type="AnimationLibrary" id="library"]
_data = { &"move": SubResource("animation") }
${formatNode('Animator', 'AnimationPlayer', '.', 'libraries/ = SubResource("library")', player)}`
}

async function readScene(nodes: string, files: MemoryFiles = {}): Promise<Level> {
  const scene = formatScene(formatTileMapLayer('Roof', '.', 0, '2') + nodes)
  const defaults = { 'tiles.tres': TILE_SET_RESOURCE, 'part.tscn': SCENE_HEADER + formatNode('Part', 'Node2D', '') }
  return (await readFiles({ 'a.tscn': scene, ...defaults, ...files })).level
}

/** The centre of the only shape at each of `seconds`, in cells. */
function listCentres({ shapes, unmodelled }: Level, ...seconds: number[]): number[][] {
  expect([shapes.length, unmodelled]).toEqual([1, []])
  const { x, y, width, height } = getShapeBounds(shapes[0])
  const timeline = new PathTimeline(shapes[0].path!, 60, 0)
  return seconds.map((time) => {
    const offset = timeline.getOffset(time * 60)
    return [x + width / 2 + offset.x, y + height / 2 + offset.y].map((cells) => Number(cells.toFixed(2)) + 0)
  })
}

const listColumns = (level: Level, ...seconds: number[]) => listCentres(level, ...seconds).map(([x]) => x)

describe('an animation', () => {
  test('that goes there and back at a constant speed is a path of two legs', async () => {
    const { shapes } = await readScene(LIFT + formatAnimation('Lift:position', SLIDE))
    const path = [0, 2].map((x) => ({ x, y: 0, seconds: 2 }))
    expect(shapes).toEqual([{ role: 'solid', x: 1, y: 0, width: 1, height: 1, path }])
  })

  test('that repeats returns from its last key to its first', async () => {
    const keys = SLIDE.replace('(0, 2)', '(0, 1.5)')
    const level = await readScene(LIFT + formatAnimation('Lift:position', keys, 'loop_mode = 1'))
    expect(listColumns(level, 0, 1.5, 1.75, 2)).toEqual([1.5, 3.5, 2.5, 1.5])
  })

  test('has the easing of its keys and the speed of its player', async () => {
    const keys = `"transitions": PackedFloat32Array(2, 1), ${SLIDE}`
    const player = 'autoplay = &"move"\nspeed_scale = 2.0'
    const level = await readScene(LIFT + formatAnimation('Lift:position', keys, 'loop_mode = 2', player))
    expect(listColumns(level, 0.5, 1, 1.5)).toEqual([2, 3.5, 2])
  })

  test('of a parent is scaled by the nodes above it', async () => {
    const nodes = formatNode('Room', 'Node2D', '.', 'scale = Vector2(0.5, 1)') + formatNode('Arm', 'Node2D', 'Room')
    const animation = formatAnimation(
      'Room/Arm:position:x',
      '"times": PackedFloat32Array(0, 2), "values": [32.0, 96.0]',
    )
    const level = await readScene(
      nodes + formatBody('Block', 'StaticBody2D', 'Room/Arm', formatPosition(0, 0)) + animation,
    )
    expect(listColumns(level, 0, 2)).toEqual([1.25, 3.25])
  })

  test('that turns an arm takes a round saw round a circle, and hatches a box', async () => {
    const arm = formatNode('Arm', 'Node2D', '.', formatPosition(2, 0))
    const animation = formatAnimation(
      'Arm:rotation',
      '"times": PackedFloat32Array(0, 2), "values": [0.0, 6.2831855]',
      'loop_mode = 1',
    )
    const saw = formatBody('Saw', 'Area2D', 'Arm', 'position = Vector2(16, 0)')
    const disc = '[sub_resource type="CircleShape2D" id="disc"]\nradius = 4.0\n'
    const level = await readScene(disc + arm + saw.replace('"box"', '"disc"') + animation)
    expect(listCentres(level, 0, 0.5, 1).join(' ')).toBe('3.5,1.5 2.5,2.5 1.5,1.5')
    expect((await readScene(arm + saw + animation)).unmodelled[0]).toMatchObject({ kind: 'hazard', treatedAs: null })
  })

  test('moves the tiles of a layer as one shape', async () => {
    const raft = formatNode('Raft', 'AnimatableBody2D', '.') + formatTileMapLayer('Planks', 'Raft', 0, '00')
    const keys = SLIDE.replaceAll(', 8)', ', 0)')
    expect(listColumns(await readScene(raft + formatAnimation('Raft:position', keys)), 0, 2)).toEqual([2.5, 4.5])
  })

  test.each([
    ['that a script must start', 'loop_mode = 2', ''],
    ['that plays once', 'loop_mode = 0', 'autoplay = &"move"'],
  ])('%s is hatched wherever it goes', async (_, settings, player) => {
    const level = await readScene(LIFT + formatAnimation('Lift:position', SLIDE, settings, player))
    expect([formatRows(level)[0], level.shapes]).toEqual(['.???.', []])
  })
})

describe('a PathFollow2D', () => {
  const CURVE = `[sub_resource type="Curve2D" id="curve"]
_data = { "points": PackedVector2Array(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 48, 0, 0, 0, 0, 0, 48, 16) }
${formatNode('Track', 'Path2D', '.', formatPosition(0, 0), 'curve = SubResource("curve")')}`
  const formatFollower = (...settings: string[]) =>
    CURVE + formatNode('Car', 'PathFollow2D', 'Track', 'rotates = false', ...settings)
  const PROGRESS = formatAnimation(
    'Track/Car:progress_ratio',
    '"times": PackedFloat32Array(0, 2), "values": [0.0, 1.0]',
  )
  const EXPECTED_CENTRES = '0.5,0.5 2.5,0.5 3.5,1.5'

  test('carries the body under it along the curve at a constant speed', async () => {
    const level = await readScene(formatFollower() + formatBody('Plank', 'AnimatableBody2D', 'Track/Car') + PROGRESS)
    expect(listCentres(level, 0, 1, 2).join(' ')).toBe(EXPECTED_CENTRES)
  })

  test('moves the target of its RemoteTransform2D', async () => {
    const remote = formatNode('Link', 'RemoteTransform2D', 'Track/Car', 'remote_path = NodePath("../../../Lift")')
    expect(listCentres(await readScene(formatFollower() + remote + LIFT + PROGRESS), 0, 1, 2).join(' ')).toBe(
      EXPECTED_CENTRES,
    )
  })

  test('stays at its progress unless a script may advance it', async () => {
    const plank = formatBody('Plank', 'AnimatableBody2D', 'Track/Car')
    expect(formatRows(await readScene(formatFollower('progress = 32.0') + plank))[0]).toBe('..#..')
    expect(formatRows(await readScene(formatFollower(SCRIPT) + plank))[0]).toBe('????.')
  })

  test('without a body cannot carry the player', async () => {
    const level = await readScene(formatFollower(SCRIPT) + formatNode('Bird', 'Sprite2D', 'Track/Car'))
    expect(level.unmodelled).toEqual([])
  })
})

describe('a movable body', () => {
  test.each([
    ['AnimatableBody2D', []],
    ['RigidBody2D', ['freeze = true']],
  ])('of type %s is still if nothing moves it, whatever its name', async (type, settings) => {
    const level = await readScene(formatBody('MovingPlatform', type, '.', formatPosition(1, 0), ...settings))
    expect([formatRows(level)[0], level.unmodelled]).toEqual(['.#...', []])
  })

  test.each([
    ['names it', '$Lift.position.x += 1', '.?...'],
    ['does not name it', 'print("Start")', '.#...'],
  ])("may move if the level's script %s", async (_, script, expectedRow) => {
    const scene = formatScene(LIFT).replace(
      '[node name="Cave" type="Node2D"]',
      `[ext_resource type="Script" path="res://cave.gd" id="script"]\n[node name="Cave" type="Node2D"]\n${SCRIPT}`,
    )
    expect(formatRows(await readScene('', { 'a.tscn': scene, 'cave.gd': script }))[0]).toBe(expectedRow)
  })
})

test('a body that the script of another node names may move', async () => {
  const script = '[ext_resource type="Script" path="res://lever.gd" id="script"]\n'
  const nodes = script + LIFT + formatNode('Lever', 'Node2D', '.', SCRIPT)
  expect(formatRows(await readScene(nodes, { 'lever.gd': 'get_node("../Lift").position.y -= 1' }))[0]).toBe('.?...')
})

test('a NodePath that a lever exports links it to a gate', async () => {
  const lever = formatBody('Lever', 'Area2D', '.', formatPosition(1, 0), SCRIPT, 'target = NodePath("../Gate")')
  const { entities, shapes } = await readScene(lever + formatBody('Gate', 'StaticBody2D', '.', formatPosition(3, 0)))
  expect(entities).toMatchObject([{ kind: 'switch', x: 1, color: 'yellow' }])
  expect(shapes).toMatchObject([{ x: 3, switch: { color: 'yellow', presentWhen: 'off' } }])
})
