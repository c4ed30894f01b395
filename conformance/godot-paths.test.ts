import { afterAll, expect, test } from 'vitest'
import { readFiles } from '@shared/formats/testing/sample-maps'
import {
  formatBody,
  formatNode,
  formatScene,
  SCENE_HEADER,
  TILE_SET_RESOURCE,
} from '@shared/formats/testing/sample-scenes'
import { PathTimeline } from '@shared/level/path'
import { getShapeBounds } from '@shared/level/shapes'
import { GodotTestProject } from './controllers/godot-project'

const project = new GodotTestProject()
afterAll(() => project.remove())

const TICK_COUNT = 300
const TOLERANCE_PIXELS = 0.3
const PROBE = formatBody('Probe', 'StaticBody2D', '.')
const FOLLOWER =
  formatNode('Track', 'Path2D', '.', 'position = Vector2(9, -20)', 'curve = SubResource("curve")') +
  formatNode('Car', 'PathFollow2D', 'Track', 'rotates = false', 'loop = false', 'v_offset = 3.0')
const CURVE = `[sub_resource type="Curve2D" id="curve"]
_data = { "points": PackedVector2Array(0, 0, 30, -20, 0, 0, -20, 0, 20, 0, 60, -30, 0, -15, 0, 0, 70, 10) }
point_count = 3
`

const formatKeys = (transitions: string, values: string, update = 0) =>
  `"times": PackedFloat32Array(0.2, 0.9, 1.6), "transitions": PackedFloat32Array(${transitions}), "update": ${update}, "values": [${values}]`
const POSITIONS = 'Vector2(8, -8), Vector2(60, -30), Vector2(30, -50)'

interface AnimationCase {
  loopMode: number
  nodes?: string
  path?: string
  keys?: string
  type?: string
  interpolation?: number
  wraps?: boolean
  speedScale?: number
}

const CASES: Record<string, AnimationCase> = {
  repeat: { loopMode: 1 },
  pingPong: { loopMode: 2, speedScale: 1.5 },
  eased: { loopMode: 1, keys: formatKeys('-2, 0.4, 3', POSITIONS) },
  cubic: { loopMode: 1, interpolation: 2 },
  cubicPingPong: { loopMode: 2, interpolation: 2 },
  cubicClamped: { loopMode: 2, interpolation: 2, wraps: false },
  bezier: {
    loopMode: 2,
    type: 'bezier',
    path: 'Probe:position:x',
    keys: '"handle_modes": PackedInt32Array(0, 0), "points": PackedFloat32Array(8, -0.2, 0, 0.8, -9, 70, -0.5, 12, 0.2, 0), "times": PackedFloat32Array(0, 2)',
  },
  follower: {
    loopMode: 2,
    nodes: FOLLOWER + formatBody('Probe', 'StaticBody2D', 'Track/Car'),
    path: 'Track/Car:progress_ratio',
    keys: formatKeys('1, -2, 1', '0.0, 0.7, 1.0'),
  },
  remote: {
    loopMode: 2,
    nodes:
      PROBE +
      FOLLOWER +
      formatNode(
        'Link',
        'RemoteTransform2D',
        'Track/Car',
        'position = Vector2(4, 2)',
        'remote_path = NodePath("../../../Probe")',
      ),
    path: 'Track/Car:progress',
    keys: formatKeys('1, 1, 1', '5.0, 40.0, 90.0'),
  },
}

function formatCase(animationCase: AnimationCase): string {
  const { loopMode, nodes = PROBE, path = 'Probe:position', keys = formatKeys('1, 1, 1', POSITIONS) } = animationCase
  const { type = 'value', interpolation = 1, wraps = true, speedScale = 1 } = animationCase
  const resources = `${CURVE}[sub_resource type="Animation" id="animation"]
length = 2.0
loop_mode = ${loopMode}
tracks/0/type = "${type}"
tracks/0/path = NodePath("${path}")
tracks/0/interp = ${interpolation}
tracks/0/loop_wrap = ${wraps}
tracks/0/keys = { ${keys} }
[sub_resource type="AnimationLibrary" id="library"]
_data = { &"move": SubResource("animation") }
`
  const settings = [
    'callback_mode_process = 0',
    'libraries/ = SubResource("library")',
    'autoplay = &"move"',
    `speed_scale = ${speedScale}`,
  ]
  const scene = formatScene(nodes + formatNode('Animator', 'AnimationPlayer', '.', ...settings))
  return scene.replace(SCENE_HEADER, SCENE_HEADER + resources)
}

test('imported paths are those on which Godot moves the bodies', async () => {
  const partScene = `[gd_scene format=4]\n${formatNode('Part', 'Node2D', '')}`
  const scenes = Object.entries(CASES).map(([name, animationCase]) => ({
    name: `${name}.tscn`,
    content: formatCase(animationCase),
  }))
  // Godot refuses the tiles of the sample tile set, which has no texture.
  const emptyTileSet = '[gd_resource type="TileSet" format=3]\n[resource]\n'
  project.writeFiles([
    ...scenes,
    { name: 'tiles.tres', content: emptyTileSet },
    { name: 'part.tscn', content: partScene },
  ])
  const output = project.runScript('path-driver.gd', {
    scenes: scenes.map(({ name }) => `res://${name}`),
    tickCount: TICK_COUNT,
  })
  const tracks: number[][][] = JSON.parse(/^tracks (.*)/m.exec(output)![1])

  for (const [index, { name, content }] of scenes.entries()) {
    const { level, guessedMap } = await readFiles({
      [name]: content,
      'tiles.tres': TILE_SET_RESOURCE,
      'part.tscn': partScene,
    })
    const { x, y, width, height } = getShapeBounds(level.shapes[0])
    const { bounds, tileWidth } = guessedMap!.map
    const timeline = new PathTimeline(level.shapes[0].path!, 60, 0)
    // The driver's first samples precede the animation's first step.
    const getError = (lagTicks: number) =>
      Math.max(
        ...tracks[index].slice(3).map(([expectedX, expectedY], sample) => {
          const offset = timeline.getOffset(sample + 3 - lagTicks)
          const actualX = bounds.x + (x + width / 2 + offset.x) * tileWidth
          return Math.hypot(actualX - expectedX, bounds.y + (y + height / 2 + offset.y) * tileWidth - expectedY)
        }),
      )
    expect.soft(Math.min(...[-1, 0, 1].map(getError)), name).toBeLessThan(TOLERANCE_PIXELS)
  }
})
