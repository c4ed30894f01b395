import { spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest'
import { getApex } from '@shared/engine/measure/trial'
import { measurePlayer } from '@shared/engine/measure/measure-player'
import { FlatGround } from '@shared/feel/flat-ground'
import { replayInputs } from '@shared/engine/measure/replay'
import { createGameProfile, followGameProfile } from '@shared/formats/godot-game/game-profile'
import { JUMP, RIGHT } from '@shared/physics/buttons'
import { listUndecodedParameters } from '@shared/physics/undecoded-values'
import { CLI_PATH } from '../e2e/support/runtime'
import { runGame } from '../electron/files/engine/run-game'
import {
  DATA_DRIVEN_PLAYER_FILES,
  LERP_SCRIPT,
  UNMODELLED_MOVES_SCRIPT,
  WALL_CLOCK_SCRIPT,
} from './games/player-scripts'
import { GAME_NAMES, TestGame, type GameName } from './games/test-game'

/** What each game's scripts state. */
const EXPECTED_VALUES: Record<GameName, Record<string, unknown> & { topSpeed: number }> = {
  template: { topSpeed: 300, jumpSpeed: 400, gravity: 980, instant: true, airJumps: 0, variableHeight: 'off' },
  'double-jump': { topSpeed: 120, airJumps: 1, cutFactor: 0.5, groundAcceleration: 900, groundStopping: 1200 },
  'wall-jump': { topSpeed: 140, terminalVelocity: 400, wallSlideSpeed: 60, wallJumpSpeedY: 270, wallJumpLockTicks: 10 },
  slopes: { topSpeed: 220, jumpSpeed: 520, bodyShape: 'capsule', airAcceleration: 1600 },
  tween: { topSpeed: 110, jumpSpeed: 260, gravity: 800, bufferTicks: 4, coyoteTicks: 0 },
}

const homeDirectory = mkdtempSync(join(tmpdir(), 'foothold-home-'))
vi.stubEnv('FOOTHOLD_HOME', homeDirectory)
afterAll(() => rmSync(homeDirectory, { recursive: true }))

function createGame(name: GameName, files: Record<string, string> = {}): TestGame {
  const game = new TestGame(name)
  onTestFinished(() => game.remove())
  for (const [file, content] of Object.entries(files)) game.writeFile(file, content)
  return game
}

const runCli = ({ directory }: TestGame, commandLine: string, env = {}) =>
  spawnSync(process.execPath, [CLI_PATH, ...commandLine.split(' ')], {
    cwd: directory,
    encoding: 'utf8',
    env: { ...process.env, ...env },
  })
const readProfileFile = ({ directory }: TestGame) =>
  JSON.parse(readFileSync(join(directory, 'player.profile.json'), 'utf8'))

describe.skipIf(!process.env.GODOT)('measuring a player in Godot', () => {
  it.each(GAME_NAMES)('fits %s without any value from its scripts', async (name) => {
    const { directory, levelFiles } = createGame(name)
    await runGame({ directory }, async (session) => {
      const source = { scenePath: levelFiles[0], digest: '', actionNames: [], moveHints: {} }
      const blankProfile = { ...createGameProfile({}), source }
      const measurements = [await measurePlayer(session, blankProfile, source)]
      const profile = followGameProfile({ ...blankProfile, measurements }, blankProfile)
      expect(profile.values).toMatchObject(EXPECTED_VALUES[name])
      expect(listUndecodedParameters(profile)).toEqual([])

      // The reference is a separate run, which shares no code with the measurement.
      const solids = [{ x: -2000, y: 0, width: 4000, height: 100 }]
      await session.openTerrain({ scenePath: levelFiles[0], solids, feet: { x: 0, y: -8 } })
      const restY = (await session.step(new Uint8Array(60))).at(-1)!.box.y
      const inputs = new Uint8Array(90).fill(JUMP)
      const gameHeight = restY - Math.min(...(await session.step(inputs)).map(({ box }) => box.y))
      expect(Math.abs(getApex(replayInputs(profile, { inputs })) - gameHeight)).toBeLessThan(0.5)
      const run = await session.step(new Uint8Array(121).fill(RIGHT))
      const gameSpeed = run[120].box.x - run[60].box.x
      expect(Math.abs(new FlatGround(profile).createRunningPlayer(RIGHT).vx / gameSpeed - 1)).toBeLessThan(0.01)
    })
  })

  it('measures a coyote time that the script reads from the wall clock', async () => {
    const { directory, levelFiles } = createGame('template', { 'player.gd': WALL_CLOCK_SCRIPT })
    await runGame({ directory }, async (session) => {
      const source = { scenePath: levelFiles[0], digest: '', actionNames: [], moveHints: {} }
      const blankProfile = { ...createGameProfile({}), source }
      const measurements = [await measurePlayer(session, blankProfile, source)]
      expect(followGameProfile({ ...blankProfile, measurements }, blankProfile).values.coyoteTicks).toBe(6)
    })
  })

  it("init --run-game fills in what the scripts hide, keeps the user's values, and notices a change", () => {
    const game = createGame('template', DATA_DRIVEN_PLAYER_FILES)
    const checkGoal = () => JSON.parse(runCli(game, `check ${game.unwinnableLevelFile} --json`).stdout).levels[0].goal
    expect(runCli(game, 'init').stderr).toMatch(/topSpeed \(not found[^]*init --run-game/)
    expect(checkGoal().status).toBe('unknown')
    const edited = readProfileFile(game)
    game.writeFile('player.profile.json', JSON.stringify({ ...edited, values: { ...edited.values, coyoteTicks: 3 } }))

    const { status, stderr } = runCli(game, 'init --run-game')
    expect(stderr).toMatch(/Kept your coyoteTicks = 3; the game has 0[^]*topSpeed = 300/)
    expect(status).toBe(0)
    expect(readProfileFile(game)).toMatchObject({
      values: { topSpeed: 300, coyoteTicks: 3 },
      evidence: {
        topSpeed: { grade: 'inferred', note: expect.stringContaining('Measured in Godot 4') },
        jumpSpeed: { grade: 'recovered', note: expect.stringMatching(/player\.gd:3; confirmed in Godot/) },
      },
    })
    expect(checkGoal().status).toBe('unreachable')

    game.writeFile('tuning.json', '{ "speed": 100 }')
    expect(checkGoal().status).toBe('unknown')
    expect(runCli(game, `check ${game.unwinnableLevelFile}`).stdout).toContain('changed after it was measured')
    runCli(game, 'init --run-game')
    expect(readProfileFile(game).values).toMatchObject({ topSpeed: 100, coyoteTicks: 3 })
    expect(checkGoal().status).toBe('unreachable')
  })

  it('measures in Godot what it reads from a script that steers by lerp, and confirms the proof', () => {
    const game = createGame('template', { 'player.gd': LERP_SCRIPT })
    const lerpRates = { groundLerp: 12, airLerp: 6, groundStoppingLerp: 15, airStoppingLerp: 3 }
    const values = { ...lerpRates, topSpeed: 300, releaseRiseGravity: 2, releaseFallGravity: 2, landingTicks: 1 }
    runCli(game, 'init --run-game')
    const { evidence, ...profile } = readProfileFile(game)
    expect(profile.values).toMatchObject(values)
    for (const name of [...Object.keys(values), 'coyoteTicks'])
      expect(evidence[name].note, name).toContain('confirmed in Godot')
    expect(runCli(game, `check ${game.unwinnableLevelFile}`).stdout).toMatch(/goal\s+unreachable/)
    const { status, stdout } = runCli(game, `confirm ${game.levelFiles[0]}`)
    expect(status, stdout).toBe(0)
  })

  it('rules nothing out for a move that is locked, or that no parameter describes', () => {
    const game = createGame('template', { 'player.gd': UNMODELLED_MOVES_SCRIPT })
    const { stderr } = runCli(game, 'init --run-game')
    expect(stderr).toMatch(/terminalVelocity \(.*holding jump slows the fall/)
    expect(stderr).toMatch(/wallJumpSpeedY \(.*has_wall_jump/)
    expect(stderr).toMatch(/dashes \(.*"ui_focus_next" teleports/)
    expect(runCli(game, `check ${game.unwinnableLevelFile}`).stdout).toMatch(/goal\s+unknown/)
  })

  it('says why the game cannot be run, and leaves what was read', () => {
    const game = createGame('template')
    const { status, stderr } = runCli(game, 'init --run-game', { GODOT: join(game.directory, 'no-godot') })
    expect(stderr).toMatch(/foothold: .*no-godot/)
    expect(status).toBe(2)
    expect(readProfileFile(game).values.topSpeed).toBe(300)
  })
})
