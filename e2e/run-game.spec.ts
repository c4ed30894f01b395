import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, existsSync, readFileSync } from 'node:fs'
import { TestGame } from '../conformance/games/test-game'
import { CLI_PATH, expect, test, Workspace } from './support'
import { launchBrowser, waitForOutput } from './support/browser'
import { expectGoalStatus, getProblemList } from './support/verdicts'

const GODOT_TIMEOUT = { timeout: 120_000 }
/** Paints a bridge over the level's gap. */
const LEVEL_SCRIPT = `extends Node2D
func _ready():
\tfor x in range(4, 12): $Terrain.set_cell(Vector2i(x, 1), 0, Vector2i.ZERO)
`

let game: TestGame
test.setTimeout(240_000)
test.beforeEach(() => {
  game = new TestGame('tween')
  game.writeFile('level.gd', LEVEL_SCRIPT)
  game.writeLevel({ file: 'level_1.tscn', rows: ['.P............G.', '####........####', '####^^^^^^^^####'] })
})
test.afterEach(() => game.remove())

test.describe('with Godot', () => {
  test.skip(!process.env.GODOT, 'GODOT is not set')

  test('records a level once it is trusted, and notices when the recording is stale', async ({ launch }) => {
    const editor = await launch({ copyFrom: game.directory, open: 'level_1.tscn' })
    const { page } = editor
    const job = page.getByRole('status', { name: 'Recording the level' })
    await expectGoalStatus(page, 'unknown')
    await editor.runMenuCommand('engine.record')
    await expect(page.getByRole('dialog')).toContainText('Trust project and run it in Godot?')
    await editor.saveScreenshot('trust')
    await page.getByRole('button', { name: 'Cancel' }).click()
    expect(existsSync(`${editor.workspace.homeDirectory}/games`)).toBe(false)

    await editor.runMenuCommand('engine.record')
    await page.getByRole('button', { name: 'Trust and run' }).click()
    await expect(job).toContainText('Importing the project', GODOT_TIMEOUT)
    await editor.saveScreenshot('engine-job')
    await job.getByRole('button', { name: 'Cancel' }).click()
    await expect(job).toBeHidden()

    await editor.runMenuCommand('engine.record')
    await expect(page.getByText('Recorded level_1.tscn: 1 painted tile layer')).toBeVisible(GODOT_TIMEOUT)
    await expectGoalStatus(page, 'reachable')
    await editor.saveScreenshot('recorded')

    editor.writeFile('level.gd', LEVEL_SCRIPT.replace('12', '5'))
    await expectGoalStatus(page, 'unknown')
    await expect(getProblemList(page)).toContainText('The game has changed since this level was recorded')
    await editor.saveScreenshot('stale-recording')

    await editor.runMenuCommand('engine.distrust')
    await expect(page.getByText('Foothold will ask before it runs')).toBeVisible()
    await editor.runMenuCommand('engine.record')
    await expect(page.getByRole('button', { name: 'Trust and run' })).toBeVisible()
  })

  test('records in a browser', async () => {
    test.skip(spawnSync('which', ['chromium']).status !== 0, 'Chromium is not installed')
    const workspace = new Workspace({ copyFrom: game.directory })
    const args = [CLI_PATH, 'serve', workspace.resolvePath('level_1.tscn')]
    const server = spawn(process.execPath, args, { env: workspace.env })
    const browser = await launchBrowser()
    try {
      const page = await browser.newPage()
      await page.goto(await waitForOutput(server.stdout, /http:\S+/))
      await page.getByRole('button', { name: 'Record it in Godot' }).click(GODOT_TIMEOUT)
      await page.getByRole('button', { name: 'Trust and run' }).click()
      await expect(page.getByText('Recorded level_1.tscn')).toBeVisible(GODOT_TIMEOUT)
      await expectGoalStatus(page, 'reachable')
    } finally {
      await browser.close()
      server.kill()
      workspace.remove()
    }
  })
})

test('corrects an input action', async ({ launch }) => {
  const editor = await launch({ copyFrom: game.directory, open: 'level_1.tscn' })
  const { page } = editor
  await editor.runMenuCommand('engine.actions')
  const jumpField = page.getByRole('combobox', { name: 'Jump' })
  await expect(jumpField.locator('option:checked')).toHaveText('Guessed: p1_jump')
  await jumpField.selectOption('p1_left')
  await editor.saveScreenshot('input-actions')
  await page.getByRole('button', { name: 'Save', exact: true }).click()
  await expect(() => {
    expect(JSON.parse(editor.readFile('foothold.json')).godot).toEqual({ actions: { jump: 'p1_left' } })
  }).toPass()
})

test('only a command that runs the game starts Godot, and Ctrl-C kills it', async () => {
  const workspace = new Workspace({ copyFrom: game.directory })
  const [godotPath, logPath] = ['../godot', '../godot.log'].map((name) => workspace.resolvePath(name))
  const hangingGodot = `#!/bin/sh\necho $$ >> "${logPath}"\n[ "$1" = --version ] && echo 4.6.stable || exec sleep 100`
  workspace.writeFile(godotPath, hangingGodot)
  chmodSync(godotPath, 0o755)
  const options = { cwd: workspace.projectDirectory, env: { ...workspace.env, GODOT: godotPath } }
  const readProcessIds = () => (existsSync(logPath) ? readFileSync(logPath, 'utf8').trim().split('\n') : [])
  try {
    expect(spawnSync(process.execPath, [CLI_PATH, 'init'], options).status).toBe(0)
    expect(spawnSync(process.execPath, [CLI_PATH, 'check', '--goal-only', 'too_high.tscn'], options).status).toBe(1)
    expect(readProcessIds()).toEqual([])

    const command = spawn(process.execPath, [CLI_PATH, 'init', '--run-game'], options)
    await expect.poll(readProcessIds, GODOT_TIMEOUT).toHaveLength(2)
    command.kill('SIGINT')
    expect(await once(command, 'exit')).toEqual([130, null])
    expect(() => process.kill(Number(readProcessIds()[1]), 0)).toThrow('ESRCH')
  } finally {
    workspace.remove()
  }
})
