import { spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { CLI_PATH } from '../e2e/support/runtime'
import { GAME_NAMES, TestGame, type GameName } from './games/test-game'

interface LevelEntry {
  file: string
  goal: {
    confirmed: boolean
    levelEnded: boolean
    jumps: { status: string }[]
    failure?: { reason: string; text: string; expectedPath: number[][]; actualPath: number[][] }
  } | null
  coins: { confirmed: boolean }[]
}

/** Each makes the goal of the game's unwinnable level reachable in Foothold. */
const STRONGER_JUMPS: Record<GameName, string> = {
  template: 'jumpHeight=160',
  'double-jump': 'jumpHeight=80',
  'wall-jump': 'jumpHeight=100',
  slopes: 'jumpHeight=190',
  tween: 'jumpHeight=85',
}

const homeDirectory = mkdtempSync(join(tmpdir(), 'foothold-home-'))
const games = new Map(GAME_NAMES.map((name) => [name, new TestGame(name)]))
afterAll(() => {
  for (const game of games.values()) game.remove()
  rmSync(homeDirectory, { recursive: true })
})

const runCli = (game: TestGame, ...args: string[]) =>
  spawnSync(process.execPath, [CLI_PATH, ...args], {
    cwd: game.directory,
    env: { ...process.env, FOOTHOLD_HOME: homeDirectory },
    encoding: 'utf8',
  })

function confirm(game: TestGame, ...args: string[]): { status: number | null; levels: LevelEntry[] } {
  const { status, stdout, stderr } = runCli(game, 'confirm', '--json', ...args)
  expect(stdout, stderr).not.toBe('')
  return { status, levels: JSON.parse(stdout).levels }
}

describe.each(GAME_NAMES)('the game %s', (name) => {
  const game = games.get(name)!
  // Its platform, beam and start are known only from a recording.
  if (name === 'tween') beforeAll(() => expect(runCli(game, 'init', '--run-game').status).toBe(0))

  it('has every route, jump and coin confirmed', () => {
    const { status, levels } = confirm(game, ...game.levelFiles)
    expect(levels.map(({ file }) => file)).toEqual(game.levelFiles)
    for (const { goal, coins } of levels) {
      expect(goal!.failure?.text).toBeUndefined()
      expect(goal!.confirmed).toBe(true)
      expect(new Set(goal!.jumps.map((jump) => jump.status))).toEqual(new Set(['confirmed']))
      expect(new Set(coins.map((coin) => coin.confirmed))).toEqual(new Set([true]))
    }
    expect(status).toBe(0)
  })

  it('refutes a profile that is stronger than its player', () => {
    const { status, levels } = confirm(game, game.unwinnableLevelFile, '--set', STRONGER_JUMPS[name])
    const { confirmed, jumps, failure } = levels[0].goal!
    expect(confirmed).toBe(false)
    expect(jumps[0].status).toBe('failed')
    expect(failure!.text).toMatch(/^jump 1, from \d+, \d+, fails: the game's player leaves Foothold's path/)
    const getApex = (path: number[][]) => Math.min(...path.map(([, y]) => y))
    expect(getApex(failure!.actualPath) - getApex(failure!.expectedPath)).toBeGreaterThan(0.25)
    expect(status).toBe(1)
  })
})

describe('foothold confirm', () => {
  const game = games.get('template')!
  const ROWS = ['.o..........o.', '###........###', '###....P...###', '##############']

  it('advises recording a level only if it has no current recording', () => {
    const scriptedGame = games.get('tween')!
    const thing = { scene: 'thing.tscn', name: 'Thing' }
    scriptedGame.writeFile(
      thing.scene,
      `[gd_scene format=3]
[sub_resource type="GDScript" id="script"]
script/source = "extends AnimatableBody2D\nfunc _physics_process(_delta): position.x += randf()\n"
[sub_resource type="RectangleShape2D" id="box"]
[node name="Thing" type="AnimatableBody2D"]
script = SubResource("script")
[node name="Shape" type="CollisionShape2D" parent="."]
shape = SubResource("box")`,
    )
    const rows = ['PS.................G.', '####.....X.....######', '####^^^^^^^^^^^######']
    scriptedGame.writeLevel({ file: 'random.tscn', rows }, { X: thing })
    const confirmWithSources = (sources: object) => {
      scriptedGame.writeFile('random.recording.json', JSON.stringify({ version: 2, sources }))
      return runCli(scriptedGame, 'confirm', 'random.tscn').stdout
    }
    expect(runCli(scriptedGame, 'confirm', 'random.tscn').stdout).toContain('init --run-game')
    expect(confirmWithSources({})).toMatch(/no route to confirm\n/)
    expect(confirmWithSources({ 'res://thing.tscn': 'outdated' })).toContain('init --run-game')
  })

  it('corrects for a profile that is 10% too fast', () => {
    const { status, stdout } = runCli(game, 'confirm', 'level_1.tscn', '--set', 'topSpeed=330')
    expect(stdout).toMatch(/goal +confirmed in Godot\n +jumps +(\d+) of \1 confirmed\n +coins +3 of 3 confirmed/)
    expect(status).toBe(0)
  })

  it('confirms the coins of a level without a goal, and one run for a level that needs them all', () => {
    game.writeLevel({ file: 'coins.tscn', rows: ROWS })
    game.writeLevel({ file: 'all_coins.tscn', rows: ROWS })
    game.writeFile('foothold.json', JSON.stringify({ version: 2, imports: { 'all_coins.tscn': { win: 'allCoins' } } }))
    const coins = [{ confirmed: true }, { confirmed: true }]
    expect(confirm(game, 'coins.tscn', 'all_coins.tscn')).toMatchObject({
      status: 0,
      levels: [
        { goal: null, coins },
        { goal: { confirmed: true }, coins },
      ],
    })
  })

  it('does not confirm a goal that the player passes through without being detected', () => {
    const flag = { scene: 'flag.tscn', name: 'Flag', properties: ['monitoring = false'] }
    game.writeLevel({ file: 'inert.tscn', rows: ['.P....G....', '###########'] }, { G: flag })
    const rules = { roles: { 'object:flag': 'goal' } }
    game.writeFile('foothold.json', JSON.stringify({ version: 2, imports: { 'inert.tscn': rules } }))
    expect(confirm(game, 'inert.tscn')).toMatchObject({
      status: 1,
      levels: [{ goal: { failure: { reason: 'closed' } } }],
    })
  })

  const CHANGE_SCENE = 'get_tree().change_scene_to_file.call_deferred("res://victory.tscn")'
  const SHOW_LABEL = 'var label := Label.new()\n\tadd_child(label)\n\tlabel.text ='
  /** The body of the goal's handler with any further functions, and the expected result. */
  const GOAL_SCRIPTS: Record<string, [string, 'exit' | 'touch' | 'closed']> = {
    'a renamed player': [`if body.name == "Hero": ${CHANGE_SCENE}`, 'closed'],
    'an unread condition': [`if body.get_meta("lever", 0): ${CHANGE_SCENE}`, 'closed'],
    'a message that pauses': [
      `if body.get_meta("lever", 0): ${CHANGE_SCENE}\n\t${SHOW_LABEL} "Pull the lever to win"\n\tprocess_mode = PROCESS_MODE_ALWAYS\n\tget_tree().paused = true
func _input(event):\n\tif event.is_action_pressed("ui_accept"): get_tree().paused = false`,
      'closed',
    ],
    'an immediate scene change': [CHANGE_SCENE.replace('.call_deferred', ''), 'exit'],
    'a long animation': [`await get_tree().create_timer(8).timeout\n\t${CHANGE_SCENE}`, 'exit'],
    'a button to press': [
      `set_meta("is_near", true)\nfunc _process(_delta):\n\tif has_meta("is_near") and Input.is_action_just_pressed("ui_up"): ${CHANGE_SCENE}`,
      'exit',
    ],
    'a signal for a parent scene': ['level_won.emit(body)\nsignal level_won(winner)', 'exit'],
    'a label': [`win()\nfunc win():\n\t${SHOW_LABEL} "You win!"`, 'exit'],
    'no effect': ['print(body)', 'touch'],
  }

  it('confirms a goal whose script can end the level only if it does', () => {
    const files = Object.values(GOAL_SCRIPTS).map(([source], index) => {
      const scene = `goal_${index}/flag.tscn`
      game.writeFile(
        `goal_${index}/flag.gd`,
        `extends Area2D\nfunc _on_body_entered(body):\n\tif not body is CharacterBody2D: return\n\t${source}\n`,
      )
      const sceneText = readFileSync(join(game.directory, 'flag.tscn'), 'utf8')
      game.writeFile(scene, sceneText.replace('flag.gd', `goal_${index}/flag.gd`))
      const file = `goal_${index}/level.tscn`
      game.writeLevel({ file, rows: ['.P....G....', '###########'] }, { G: { scene, name: 'Flag' } })
      return file
    })
    const results = confirm(game, ...files).levels.map(
      ({ goal }) => goal!.failure?.reason ?? (goal!.levelEnded ? 'exit' : 'touch'),
    )
    const names = Object.keys(GOAL_SCRIPTS)
    expect(results.map((result, index) => [names[index], result])).toEqual(
      names.map((name) => [name, GOAL_SCRIPTS[name][1]]),
    )
  })

  it('fails a goal that has no route, and refuses a level of another format', () => {
    const { status, stdout } = runCli(game, 'confirm', game.unwinnableLevelFile)
    expect([status, stdout]).toEqual([1, expect.stringContaining('unreachable, so there is no route to confirm')])
    game.writeFile('room.txt', 'P.G\n###\n')
    expect(runCli(game, 'confirm', 'room.txt')).toMatchObject({
      status: 2,
      stderr: 'foothold: room.txt: confirm takes the scenes (.tscn) of a Godot 4 project\n',
    })
  })
})
