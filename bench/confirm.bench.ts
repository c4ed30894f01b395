import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseInputs } from '@shared/physics/buttons'
import { GAME_NAMES, TestGame } from '../conformance/games/test-game'
import { CLI_PATH } from '../e2e/support/runtime'
import { measureMedianTime, type Benchmark } from './support'

const TICK_RATE = 60
const RUN_COUNT = 3

export default (async (report) => {
  const homeDirectory = mkdtempSync(join(tmpdir(), 'foothold-home-'))
  for (const name of GAME_NAMES) {
    const game = new TestGame(name)
    const runCli = (...args: string[]) => {
      const options = { cwd: game.directory, env: { ...process.env, FOOTHOLD_HOME: homeDirectory } }
      const { status, stdout, stderr } = spawnSync(process.execPath, [CLI_PATH, ...args], options)
      if (status !== 0) throw new Error(`foothold ${args.join(' ')}: ${stdout}${stderr}`)
      return stdout.toString()
    }
    // This also makes Godot import the project, which it does once.
    runCli('init', '--run-game')
    for (const file of game.levelFiles) {
      const [level] = JSON.parse(runCli('confirm', file, '--json')).levels
      report({
        name: `foothold confirm, ${name}/${file}`,
        value: await measureMedianTime(() => runCli('confirm', file), RUN_COUNT),
        maxValue: Math.round((1000 * parseInputs(level.goal.inputs).length) / TICK_RATE),
        note: `with the analysis and ${level.coins.length} coins; the target is the time to play the route`,
      })
    }
    game.remove()
  }
  rmSync(homeDirectory, { recursive: true })
}) satisfies Benchmark
