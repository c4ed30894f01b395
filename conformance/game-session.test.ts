import { spawn } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, describe, expect, it, vi } from 'vitest'
import type { GameSession, TickSample } from '@shared/engine/game-session'
import { parseInputs } from '@shared/physics/buttons'
import { CLI_PATH } from '../e2e/support/runtime'
import { listFileRevisions } from '../electron/files/engine/list-files'
import { runGame, type RunGameOptions } from '../electron/files/engine/run-game'
import { TestGame } from './games/test-game'

const FLOOR = { x: -1000, y: 0, width: 2000, height: 100 }
const START = { x: 0, y: 0 }

const game = new TestGame('template')
const homeDirectory = mkdtempSync(join(tmpdir(), 'foothold-home-'))
vi.stubEnv('FOOTHOLD_HOME', homeDirectory)
vi.stubEnv('XDG_DATA_HOME', join(homeDirectory, 'saved-games'))
afterAll(() => {
  game.remove()
  rmSync(homeDirectory, { recursive: true })
})

const run = <Result>(task: (session: GameSession) => Promise<Result>, options: Partial<RunGameOptions> = {}) =>
  runGame({ directory: game.directory, ...options }, task)

/** Writes a scene whose root has the script `source`. A built-in script needs no further import. */
function writeScene(file: string, type: string, source: string, childNodes = ''): string {
  game.writeFile(
    file,
    `[gd_scene format=3]
[ext_resource type="PackedScene" path="res://player.tscn" id="player"]
[sub_resource type="GDScript" id="script"]
script/source = "extends ${type}\n${source.replaceAll('"', '\\"')}\n"
[sub_resource type="RectangleShape2D" id="box"]
[node name="Root" type="${type}"]
script = SubResource("script")
${childNodes}`,
  )
  return file
}

const SHAPE_NODE = '[node name="Shape" type="CollisionShape2D" parent="."]\nshape = SubResource("box")'
const PLAYER_NODE = '[node name="Player" parent="." instance=ExtResource("player")]'
const writeLevel = (source: string, childNodes = PLAYER_NODE) =>
  writeScene('scratch.tscn', 'Node2D', source, childNodes)
const createTimerScript = (statement: string) =>
  `func _ready():\n\tawait get_tree().create_timer(0.1).timeout\n\t${statement}`
const listEvents = (samples: TickSample[]) => samples.flatMap(({ events }) => events)
const listEventKinds = (samples: TickSample[]) => listEvents(samples).map(({ kind }) => kind)

function isRunning(processId: number): boolean {
  const path = `/proc/${processId}/stat`
  return existsSync(path) && !/\) Z /.test(readFileSync(path, 'utf8'))
}

/** GDScript that starts a child process, and writes the ids of Godot and the child to `idPath`. */
const formatChildStatements = (idPath: string) => `\tvar file = FileAccess.open("${idPath}", FileAccess.WRITE)
\tfile.store_string("%d %d" % [OS.get_process_id(), OS.create_process("sleep", ["100"])])
\tfile.close()`

async function expectProcessesToEnd(idPath: string): Promise<void> {
  const processIds = readFileSync(idPath, 'utf8').split(' ').map(Number)
  await vi.waitFor(() => expect(processIds.map(isRunning)).toEqual([false, false]), { timeout: 10_000 })
}

writeLevel('')
writeScene('probe.tscn', 'CharacterBody2D', '')

describe('a session', () => {
  it('shows a press on the tick that it is given, from the first tick of each terrain', () =>
    run(async (session) => {
      expect(session.actions).toMatchObject({ left: 'ui_left', right: 'ui_right', jump: 'ui_accept' })
      for (const scenePath of ['player.tscn', 'level_1.tscn', 'player.tscn']) {
        const { player } = await session.openTerrain({ scenePath, solids: [FLOOR], feet: START })
        expect(player.isOnFloor).toBe(true)
        const samples = await session.step(parseInputs('100RJ'), { stopOnLanding: true })
        expect(samples[0].box.x - player.box.x).toBeCloseTo(5, 1)
        expect(player.box.y - Math.min(...samples.map(({ box }) => box.y))).toBeCloseTo(85.08, 0)
        expect(samples).toHaveLength(50)
        expect(listEvents(samples)).toEqual([])
      }
      expect(session.scriptErrors).toEqual([])
    }))

  it.each([
    ['_input', 'func _input(event):\n\tif event.is_action_pressed("ui_accept"): is_pressed = true', 'ui_accept', 2],
    [
      'a key event in _unhandled_input',
      'func _unhandled_input(event):\n\tif event is InputEventKey and event.keycode == KEY_X: is_pressed = event.pressed',
      'KEY_X',
      2,
    ],
    ['a physical key', 'func read():\n\tis_pressed = Input.is_physical_key_pressed(KEY_SPACE)', 'KEY_SPACE', 2],
    ['_process', 'func _process(_delta):\n\tis_pressed = Input.is_action_just_pressed("ui_up")', 'ui_up', 3],
  ])('reaches a script that reads %s', async (_name, source, jump, expectedIndex) => {
    const physicsSource = `var is_pressed = false\nfunc _physics_process(_delta):
\tif has_method("read"): call("read")\n\tif is_pressed: position.y -= 1`
    const scenePath = writeScene('probe.tscn', 'CharacterBody2D', `${physicsSource}\n${source} # Input.`, SHAPE_NODE)
    await run(async (session) => {
      await session.setActions({ jump })
      const { player } = await session.openTerrain({ scenePath, solids: [], feet: START })
      const samples = await session.step(parseInputs('2- 3J'))
      expect(samples.findIndex(({ box }) => box.y < player.box.y)).toBe(expectedIndex)
    })
  })

  it('reports a coin, a hazard that reloads the scene, and a goal that changes it', () =>
    run(async (session) => {
      const touchArea = async (nodePath: string) => {
        await session.openLevel('level_1.tscn')
        const { position } = (await session.sampleBodies()).find((body) => body.nodePath === nodePath)!
        await session.placePlayer({ x: position.x, y: position.y + 16 })
        return listEvents(await session.step(parseInputs('9-')))
      }
      expect(await touchArea('Coin')).toMatchObject([
        { kind: 'areaTouched', nodePath: 'Coin' },
        { kind: 'areaFreed', nodePath: 'Coin' },
      ])
      expect((await touchArea('Spikes')).at(-1)).toEqual({ kind: 'sceneReloaded' })
      expect(await touchArea('Flag')).toMatchObject([
        { kind: 'areaTouched', nodePath: 'Flag' },
        { kind: 'sceneChanged', scenePath: 'victory.tscn' },
      ])
    }))

  it.each([
    ['$Player.queue_free()', 'playerFreed'],
    ['$Player.position.x += 200', 'playerMoved'],
    ['get_tree().paused = true', 'paused'],
    ['get_tree().quit()', 'sceneChanged'],
  ])('reports %s as %s', (statement, kind) => {
    const scenePath = writeLevel(createTimerScript(statement))
    return run(async (session) => {
      await session.openLevel(scenePath)
      expect(listEventKinds(await session.step(parseInputs('30-')))).toEqual([kind])
    })
  })

  it('gives a built-in script a clock that follows the ticks, and that a busy loop can wait for', () => {
    const scenePath = writeLevel(`var start := Time.get_ticks_msec()
func _ready():
\twhile Time.get_ticks_msec() < start + 100: pass
\tstart = Time.get_ticks_msec()
func _physics_process(_delta):
\tif Time.get_ticks_msec() - start >= 2000: get_tree().paused = true`)
    return run(async (session) => {
      await session.openLevel(scenePath)
      const samples = await session.step(new Uint8Array(150))
      expect(samples.findIndex(({ events }) => events.length > 0) + 1).toBe(120)
    })
  })

  it("adds the game's player to a level that has none", () => {
    const scenePath = writeLevel('', '')
    return run(async (session) => {
      const { box } = (await session.openLevel(scenePath, { fallbackFeet: { x: 40, y: 50 } })).player
      expect([box.x + box.width / 2, box.y + box.height]).toEqual([40, 50])
    })
  })
})

describe('safety', () => {
  it('changes neither the project, nor the targets of its symlinks, nor the saved games', async () => {
    const linkedDirectory = join(homeDirectory, 'linked')
    mkdirSync(linkedDirectory)
    writeFileSync(join(linkedDirectory, 'data.json'), 'original')
    symlinkSync(linkedDirectory, join(game.directory, 'linked'))
    symlinkSync(game.directory, join(linkedDirectory, 'cycle'))
    const scenePath = writeLevel(`func _ready():
\tif FileAccess.get_file_as_string("res://linked/data.json") != "original": $Player.free()
\tfor path in ["res://linked/data.json", "res://added.json", "user://save.json"]:
\t\tif path != "res://linked/data.json" and FileAccess.file_exists(path): $Player.free()
\t\tFileAccess.open(path, FileAccess.WRITE).store_string("changed")`)
    const revisions = await listFileRevisions(game.directory)
    const messages: string[] = []
    // The second run finds a player only if the first has left no trace.
    for (let runIndex = 0; runIndex < 2; runIndex++)
      await run((session) => session.openLevel(scenePath), { onProgress: ({ message }) => messages.push(message) })
    expect(await listFileRevisions(game.directory)).toEqual(revisions)
    expect(existsSync(join(game.directory, '.godot'))).toBe(false)
    expect(existsSync(join(homeDirectory, 'saved-games'))).toBe(false)
    expect(messages.filter((message) => message.startsWith('Importing'))).toEqual([])
  })

  it.each(['timeout', 'cancellation'])('kills a hung game and its children on %s', async (cause) => {
    const idPath = join(homeDirectory, `${cause}.txt`)
    const scenePath = writeLevel(`func _physics_process(_delta):
\tvar file = FileAccess.open("${idPath}", FileAccess.WRITE)
\tfile.store_string("%d %d" % [OS.get_process_id(), OS.execute_with_pipe("sleep", ["100"]).pid])
\tfile.close()
\twhile true: OS.delay_msec(10)`)
    const controller = new AbortController()
    const result = run(
      async (session) => {
        await session.openLevel(scenePath)
        const samples = session.step([0])
        if (cause === 'timeout') return samples
        await vi.waitUntil(() => existsSync(idPath) && readFileSync(idPath, 'utf8'), { timeout: 30_000 })
        controller.abort()
        return samples
      },
      { signal: controller.signal, requestTimeoutMs: cause === 'timeout' ? 8000 : undefined },
    )
    await expect(result).rejects.toThrow(cause === 'timeout' ? /timed out after 9 s while running scratch/ : /aborted/)
    await expectProcessesToEnd(idPath)
  })

  it.each([
    ['quits', 'get_tree().quit()', /the game quit/],
    ['crashes', 'OS.kill(OS.get_process_id())', /Godot crashed/],
  ])('kills the children of a game that %s', async (name, statement, message) => {
    const idPath = join(homeDirectory, `${name}.txt`)
    const scenePath = writeLevel(`func _ready():\n${formatChildStatements(idPath)}\n\t${statement}`, '')
    await expect(run((session) => session.openLevel(scenePath))).rejects.toThrow(message)
    await expectProcessesToEnd(idPath)
  })

  it('kills a hung game and its children when Foothold is killed', async () => {
    const idPath = join(homeDirectory, 'orphan.txt')
    const hangSource = `func _ready():\n${formatChildStatements(idPath)}\n\twhile true: OS.delay_msec(10)`
    writeFileSync(join(game.directory, 'hung.gd'), `extends Node2D\n${hangSource}\n`)
    const scriptLine = '[ext_resource type="Script" path="res://hung.gd" id="hung"]'
    const sceneText = readFileSync(join(game.directory, 'level_1.tscn'), 'utf8').replace('\n', `\n${scriptLine}\n`)
    game.writeFile(
      'hung.tscn',
      `${sceneText}\n[node name="Hung" type="Node2D" parent="."]\nscript = ExtResource("hung")\n`,
    )
    const foothold = spawn(process.execPath, [CLI_PATH, 'confirm', join(game.directory, 'hung.tscn')], {
      env: { ...process.env, TMPDIR: homeDirectory },
      stdio: 'ignore',
    })
    try {
      await vi.waitUntil(() => existsSync(idPath) && readFileSync(idPath, 'utf8'), { timeout: 90_000 })
    } finally {
      foothold.kill('SIGKILL')
    }
    await expectProcessesToEnd(idPath)
  })

  it("names a scene's parse error, and not the script error that follows from it", async () => {
    game.writeFile('damaged.tscn', '[gd_scene format=3]\n[node name="Root" type="Node2D"]\nposition = Vector2(1,,)\n')
    const scenePath = writeLevel('func _ready(): add_child(load("res://damaged.tscn").instantiate())', '')
    await expect(run((session) => session.openLevel(scenePath))).rejects.toThrow(/first error: .*damaged.tscn:3/)
  })

  it.each([
    ['a menu', '', '', /no player .* appeared in scratch.tscn in 90 s of game time; it may be waiting in a menu/],
    ['a pause', 'func _ready(): get_tree().paused = true', PLAYER_NODE, /scratch.tscn stayed paused for 90 s/],
    ['a crash', 'func _ready(): OS.kill(OS.get_process_id())', PLAYER_NODE, /Godot crashed with signal SIGKILL/],
    ['a script error', 'func _ready(): get_node("Spawner").spawn()', '', /no player .* first error: .*line 2: .*spawn/],
    ['a damaged scene', '', '[node name=', /Godot could not load scratch.tscn. Godot's first error: .*Parse Error/],
  ])('explains %s', async (_name, source, childNodes, message) => {
    const scenePath = writeLevel(source, childNodes)
    await expect(run((session) => session.openLevel(scenePath))).rejects.toThrow(message)
  })

  it('uses the actions of foothold.json, and rejects one that the game lacks', async () => {
    const writeActions = (actions: object) =>
      game.writeFile('foothold.json', JSON.stringify({ version: 1, godot: { actions } }))
    const runRight = async (session: GameSession) => {
      await session.openTerrain({ scenePath: 'player.tscn', solids: [FLOOR], feet: START })
      return (await session.step(parseInputs('1R')))[0].velocity.x
    }
    writeActions({ left: 'ui_right', right: 'ui_left' })
    expect(await run(runRight)).toBe(-300)
    writeActions({ jump: 'hop' })
    await expect(run(runRight)).rejects.toThrow('godot.actions.jump in foothold.json is "hop"')
    writeActions({})
  })

  it("explains an error in the player's script", async () => {
    game.writeFile('player.gd', 'extends CharacterBody2D\nfunc _physics_process(_delta):\n\tInput.get_axis(\n')
    await expect(run((session) => session.openLevel('level_1.tscn'))).rejects.toThrow(
      /the player's script does not compile. Godot's first error: player.gd, line \d+: Parse Error/,
    )
  })
})
