import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest'
import { createSettledAnalysis } from '@shared/analysis/testing/analyse'
import { recordGame } from '@shared/engine/record/record-game'
import { getRecordingPath, isEmptyRecording, parseRecordingFile } from '@shared/formats/godot/recording/recording-file'
import { createWorld } from '@shared/mechanics'
import { Simulation } from '@shared/physics/simulation'
import { loadGame } from '../cli/files/game'
import { createDiskSource, loadLevel } from '../cli/files/load'
import { runGame } from '../electron/files/engine/run-game'
import { TestGame } from './games/test-game'

const EFFORT = 0.05
const SPAWN_DELAY_SECONDS = [0.5, 4, 15, 50]

const game = new TestGame('tween')
const homeDirectory = mkdtempSync(join(tmpdir(), 'foothold-home-'))
vi.stubEnv('FOOTHOLD_HOME', homeDirectory)
afterAll(() => {
  game.remove()
  rmSync(homeDirectory, { recursive: true })
})

/** The gap is too wide to jump, and X is in its middle. */
const GAP_ROWS = [
  'P.....................',
  '..S................G..',
  '######....X...########',
  '######........########',
  '######^^^^^^^^########',
  '######################',
]
/** A curve is beyond static analysis, so only the engine can tell where this goes. */
const SWING_SCRIPT = `var seconds := 0.0
var curve := Curve.new()
@onready var home := position
func _ready():
\tcurve.add_point(Vector2(0, 0))
\tcurve.add_point(Vector2(1, 1))
func _physics_process(delta):
\tseconds += delta
\tposition = home + TRAVEL * curve.sample(absf(sin(seconds)))`
const createSwing = (x: number, y: number) => `const TRAVEL = Vector2(${x}, ${y})\n${SWING_SCRIPT}`
const createClockSwing = (seconds: string) => `@onready var home := position
@onready var start_seconds := ${seconds}
func _physics_process(_delta):
\tposition.x = home.x + 24 * Curve.new().max_value * sin(PI * (${seconds} - start_seconds))`
const CLOCK_EXPRESSIONS = {
  'millisecond-clock': 'Time.get_ticks_msec() / 1e3',
  'microsecond-clock': 'Time.get_ticks_usec() / 1e6',
  'unix-clock': 'Time.get_unix_time_from_system()',
}
const ENABLER_NODE = '[node name="Enabler" type="VisibleOnScreenEnabler2D" parent="."]'
const NOTIFIER_NODE = '[node name="Notifier" type="VisibleOnScreenNotifier2D" parent="."]'
const OFF_SCREEN_PROPERTY = 'rect = Rect2(5000, 0, 20, 20)'
const SCREEN_SCENARIOS = {
  enabler: { source: createSwing(24, 0), extraSections: ENABLER_NODE },
  signal: {
    source: createSwing(24, 0).replace(
      'func _ready():',
      '$&\n\tset_physics_process(false)\n\t$Notifier.screen_entered.connect(set_physics_process.bind(true))',
    ),
    extraSections: NOTIFIER_NODE,
  },
  polling: {
    source: createSwing(24, 0).replace('seconds += delta', 'if $Notifier.is_on_screen(): $&'),
    extraSections: NOTIFIER_NODE,
  },
}
const PLAYER_EXPRESSION = 'get_parent().get_node("Robot")'

interface Scenario {
  type: string
  source: string
  /** The goal's verdict with the recording. */
  verdict: string
  /** The recorded motion of the object's shape. */
  motion?: string
  /** Further nodes and connections of the object's scene. */
  extraSections?: string
}

const SCENARIOS: Record<string, Scenario> = {
  ...Object.fromEntries(
    Object.entries(CLOCK_EXPRESSIONS).map(([name, seconds]) => [
      name,
      { type: 'AnimatableBody2D', source: createClockSwing(seconds), verdict: 'reachable', motion: 'loop' },
    ]),
  ),
  ...Object.fromEntries(
    Object.entries(SCREEN_SCENARIOS).flatMap(([name, fields]) => [
      [`on-screen-${name}`, { ...fields, type: 'AnimatableBody2D', verdict: 'reachable', motion: 'loop' }],
      [
        `off-screen-${name}`,
        {
          ...fields,
          type: 'AnimatableBody2D',
          extraSections: `${fields.extraSections}\n${OFF_SCREEN_PROPERTY}`,
          verdict: 'unknown',
          motion: 'onScreen',
        },
      ],
    ]),
  ),
  swinging: { type: 'AnimatableBody2D', source: createSwing(24, 0), verdict: 'reachable', motion: 'loop' },
  'swinging-overhead': {
    type: 'AnimatableBody2D',
    source: createSwing(24, 0).replace('home := position', 'home := position - Vector2(0, 200)'),
    verdict: 'unreachable',
    motion: 'loop',
  },
  'overhead-until-called': {
    type: 'AnimatableBody2D',
    source: `${createSwing(24, 0).replace('home := position', 'home := position - Vector2(0, 200)')}
func call_down():\n\thome.y += 200`,
    verdict: 'unknown',
    motion: 'loop',
  },
  drifting: {
    type: 'AnimatableBody2D',
    source: 'func _physics_process(delta):\n\tposition.y -= delta * absf(Curve.new().max_value)',
    verdict: 'unknown',
  },
  random: {
    type: 'AnimatableBody2D',
    source: `${createSwing(24, 0)}\nfunc _init(): seconds = randf() * 99`,
    verdict: 'unknown',
  },
  idle: {
    type: 'AnimatableBody2D',
    source: `func _physics_process(_delta):\n\tif ${PLAYER_EXPRESSION}.position.x > 999: position.y += 1`,
    verdict: 'reachable',
    motion: 'still',
  },
  falling: {
    type: 'AnimatableBody2D',
    source: `func _physics_process(_delta):
\tif absf(${PLAYER_EXPRESSION}.position.x - position.x) < 32: position.y += 9`,
    verdict: 'unknown',
  },
  blinking: {
    type: 'StaticBody2D',
    source: 'func _physics_process(_delta):\n\tget_child(0).disabled = Engine.get_physics_frames() % 20 > 0',
    verdict: 'unknown',
    motion: 'toggled',
  },
  shrunk: {
    type: 'StaticBody2D',
    source: 'func _ready():\n\tget_child(0).shape = CircleShape2D.new()\n\tget_child(0).position.y = -200',
    verdict: 'unreachable',
  },
  stretched: {
    type: 'StaticBody2D',
    source:
      'func _ready():\n\tget_child(0).shape = RectangleShape2D.new()\n\tget_child(0).shape.size.x = 128 * Curve.new().max_value',
    verdict: 'reachable',
  },
  tweened: {
    type: 'AnimatableBody2D',
    source: `func _ready():
\tvar tween = create_tween().set_loops()
\tfor x in [24, -24]: tween.tween_property(self, "position:x", position.x + x, 0.713 * Curve.new().max_value)`,
    verdict: 'reachable',
    motion: 'loop',
  },
  freed: { type: 'StaticBody2D', source: 'func _ready():\n\tqueue_free()', verdict: 'unreachable' },
  painting: {
    type: 'Node2D',
    source:
      'func _ready():\n\tfor x in range(6, 14): get_parent().get_node("Terrain").set_cell(Vector2i(x, 2), 0, Vector2i.ZERO)',
    verdict: 'reachable',
  },
  spawning: {
    type: 'Node2D',
    source:
      'func _ready():\n\tvar beam = load("res://beam.tscn").instantiate()\n\tbeam.length_tiles = 7\n\tadd_child(beam)',
    verdict: 'reachable',
  },
}

function writeScenario(name: string, { type, source, extraSections = '' }: Scenario): string {
  const shapeNode =
    '[node name="Shape" type="CollisionShape2D" parent="."]\nposition = Vector2(0, -4)\nshape = SubResource("box")'
  game.writeFile(`things/${name}.gd`, `extends ${type}\n${source}\n`)
  game.writeFile(
    `things/${name}/thing.tscn`,
    `[gd_scene format=3]
[ext_resource type="Script" path="res://things/${name}.gd" id="1"]
[sub_resource type="RectangleShape2D" id="box"]
size = Vector2(48, 8)
[node name="Thing" type="${type}"]
script = ExtResource("1")
${type === 'Node2D' ? '' : shapeNode}
${extraSections}`,
  )
  game.writeLevel(
    { file: `${name}.tscn`, rows: GAP_ROWS },
    { X: { scene: `things/${name}/thing.tscn`, name: 'Thing' } },
  )
  return `${name}.tscn`
}

/** Replaces the TileMapLayer of the scene `text` with the older TileMap node, and drops its script. */
function formatLegacyScene(text: string): string {
  const [line, base64] = /^tile_map_data = .*"(.*)".*/m.exec(text)!
  const words = new Int32Array(Uint8Array.from(Buffer.from(base64, 'base64').subarray(2)).buffer)
  return text
    .replace('type="TileMapLayer"', 'type="TileMap"')
    .replace(line, `format = 2\nlayer_0/tile_data = PackedInt32Array(${words.join(', ')})`)
    .replace(/^script = .*/m, '')
}

async function checkLevel(file: string) {
  const { level, notes } = await loadLevel(join(game.directory, file))
  const simulation = new Simulation(createWorld(level), (await loadGame(game.directory)).profile)
  const report = createSettledAnalysis(simulation, { effort: EFFORT, skipWindows: true }).getReport()
  return { level, notes: JSON.stringify(notes), verdict: report.goal?.status }
}

const readGameFile = (file: string) => readFileSync(join(game.directory, file), 'utf8')
const readRecording = (file: string) => parseRecordingFile(readGameFile(getRecordingPath(file)))

/** Writes a level whose script adds the player at 88, 40 after `seconds`. */
function writeLateLevel(seconds: number): string {
  const file = `late-${seconds}.tscn`
  game.writeFile(
    `late-${seconds}.gd`,
    `extends Node2D
func _ready():
\tawait get_tree().create_timer(${seconds}).timeout
\tvar robot = load("res://robot.tscn").instantiate()
\trobot.position = Vector2(88, 40)
\tadd_child(robot)\n`,
  )
  game.writeLevel({ file, rows: ['........', '........', '.......G', '########'] })
  game.writeFile(file, readGameFile(file).replace('res://level.gd', `res://late-${seconds}.gd`))
  return file
}

beforeAll(async () => {
  game.writeFile('legacy.tscn', formatLegacyScene(readGameFile('too_high.tscn')))
  const files = [
    'legacy.tscn',
    ...game.levelFiles,
    ...SPAWN_DELAY_SECONDS.map(writeLateLevel),
    ...Object.entries(SCENARIOS).map((entry) => writeScenario(...entry)),
  ]
  await runGame({ directory: game.directory }, async (session) => {
    const job = { session, directory: game.directory, createSource: createDiskSource }
    for await (const { scenePath, summary, file } of recordGame(job, files, () => {})) {
      expect(file, summary).toBeDefined()
      game.writeFile(getRecordingPath(scenePath), file!.content)
    }
    expect(session.scriptErrors).toEqual([])
  })
  // Everything after this needs no engine.
  vi.stubEnv('GODOT', join(homeDirectory, 'absent'))
})

describe('a recording', () => {
  it('gives the tweened platform, the resized beam and the scripted start', async () => {
    const { level, verdict } = await checkLevel('level_1.tscn')
    const [start, goal] = ['start', 'goal'].map((kind) => level.entities.find((entity) => entity.kind === kind)!)
    expect(start).toMatchObject({ x: 3, y: goal.y })
    const { path } = level.shapes.find((shape) => shape.path)!
    expect(path!.reduce((sum, { seconds }) => sum + seconds, 0)).toBeCloseTo(4, 1)
    expect(Math.max(...path!.map(({ x }) => x)) - Math.min(...path!.map(({ x }) => x))).toBeCloseTo(9, 1)
    expect(readRecording('level_1.tscn').start).toEqual([56, 48])
    expect(verdict).toBe('reachable')
  })

  it.each(SPAWN_DELAY_SECONDS)('gives the start of a player that is added after %s s', async (seconds) => {
    const { level, verdict } = await checkLevel(`late-${seconds}.tscn`)
    const [start, goal] = ['start', 'goal'].map((kind) => level.entities.find((entity) => entity.kind === kind)!)
    expect([goal.x - start.x, verdict]).toEqual([2, 'reachable'])
    expect(readRecording(`late-${seconds}.tscn`).uncertainNodes).toEqual([])
  })

  it.each(Object.keys(CLOCK_EXPRESSIONS))(
    'gives the period in game time of a platform that reads the %s',
    async (name) => {
      const { path } = (await checkLevel(`${name}.tscn`)).level.shapes.find((shape) => shape.path)!
      expect(path!.reduce((sum, { seconds }) => sum + seconds, 0)).toBeCloseTo(2, 2)
    },
  )

  it('names the screen as the cause of an unknown motion', async () => {
    expect((await checkLevel('off-screen-enabler.tscn')).notes).toContain('when it comes on screen')
  })

  it('is empty for a level that runs as it is saved', () => {
    expect(isEmptyRecording(readRecording('legacy.tscn'))).toBe(true)
  })

  it.each(Object.entries(SCENARIOS))('decides the level with a %s object as far as it can', async (name, scenario) => {
    const { motion } = readRecording(`${name}.tscn`).changedNodes.find(({ path }) => path === 'Thing/Shape') ?? {}
    expect(Array.isArray(motion) ? 'loop' : motion).toBe(scenario.motion)
    expect((await checkLevel(`${name}.tscn`)).verdict).toBe(scenario.verdict)
  })

  it('gives no verdict once a file that it depends on has changed', async () => {
    game.writeFile('things/random.gd', 'extends AnimatableBody2D\n')
    game.writeFile('beam.gd', readGameFile('beam.gd').replaceAll('\n', '\r\n'))
    expect((await checkLevel('level_1.tscn')).verdict).toBe('reachable')

    for (const name of ['swinging', 'swinging-overhead', 'shrunk']) {
      game.writeFile(`things/${name}.gd`, `${readGameFile(`things/${name}.gd`)}var added := 1\n`)
      const { verdict, notes } = await checkLevel(`${name}.tscn`)
      expect(notes).toContain(`things/${name}.gd has changed since ${name}.recording.json was recorded`)
      expect(verdict).toBe('unknown')
    }
  })

  it('leaves the level readable if it is damaged', async () => {
    game.writeFile('freed.recording.json', '<<<<<<< HEAD')
    expect((await checkLevel('freed.tscn')).notes).toContain('freed.recording.json cannot be read')
    expect(existsSync(join(game.directory, '.godot'))).toBe(false)
  })
})
