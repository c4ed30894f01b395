import { DATA_DRIVEN_PLAYER_FILES } from '../../conformance/games/player-scripts'
import { TestGame } from '../../conformance/games/test-game'
import { expect, test } from '../support'
import { runCli } from '../support/command'
import { showPanel } from '../support/feel-panel'
import { expectGoalStatus, getProblemList } from '../support/verdicts'

/** It includes Godot's first import of the project. */
const MEASUREMENT_TIMEOUT = { timeout: 120_000 }
const MEADOW_ROWS = ['..................', '.......o..........', '..P.......#.....G.', '######..##########']
const TOWER_ROWS = ['..............G.', '..........######', '..........######', '..P...##..######', '################']

test('a new game is measured, its jump is lowered in the script, and the broken levels show', async ({ launch }) => {
  test.skip(!process.env.GODOT, 'GODOT is not set')
  test.setTimeout(300_000)
  const game = new TestGame('template')
  for (const [file, content] of Object.entries(DATA_DRIVEN_PLAYER_FILES)) game.writeFile(file, content)
  game.writeLevel({ file: 'level_2.tscn', rows: MEADOW_ROWS })
  game.writeLevel({ file: 'tower.tscn', rows: TOWER_ROWS })
  const editor = await launch({ copyFrom: game.directory }).finally(() => game.remove())
  const { page } = editor
  const player = page.getByRole('region', { name: 'Player', exact: true })
  const measurement = page.getByRole('group', { name: 'Measurement in Godot' })
  const getLevelCard = (name: string) => page.getByRole('region', { name: 'Levels' }).getByRole('button', { name })

  await expect(player.getByRole('row', { name: 'Top speed' })).toContainText('not found')
  await expect(getLevelCard('too_high')).toContainText('Goal unknown')
  await editor.saveScreenshot('measure-1-opened')

  await player.getByRole('button', { name: 'Measure in Godot' }).click()
  await page.getByRole('button', { name: 'Trust and run' }).click()
  await expect(page.getByRole('status', { name: 'Measuring the player' })).toBeVisible()
  await expect(measurement).toContainText('Measured in Godot 4', MEASUREMENT_TIMEOUT)
  await expect(measurement.getByRole('row', { name: 'Jump height' })).toContainText(/85\.\d\s*85\.0\s*0\.[01]/)
  await expect(measurement.getByRole('row', { name: 'Top speed' })).toContainText(/300\.0\s*300\.0\s*0\.0/)
  await expect(page.getByText('3 of 4 goals reachable')).toBeVisible()
  await expect(getLevelCard('too_high')).toContainText('Goal unreachable')
  await expect.poll(() => JSON.parse(editor.readFile('player.profile.json')).values.topSpeed).toBe(300)
  await editor.saveScreenshot('measure-2-measured')

  editor.writeFile('player.gd', editor.readFile('player.gd').replace('-400.0', '-320.0'))
  await expect(measurement).toContainText('may be out of date')
  await expect(player.getByRole('row', { name: 'Jump speed' })).toContainText(/320.*player\.gd:3/)
  await expect(player.getByRole('row', { name: /^Top speed 300/ })).toContainText('stale')
  await expect(getLevelCard('tower')).toContainText('Goal unknown')
  await editor.saveScreenshot('measure-3-stale')

  await player.getByRole('button', { name: 'Measure again' }).click()
  await expect(measurement).toContainText('Measured in Godot 4', MEASUREMENT_TIMEOUT)
  await expect(getLevelCard('tower')).toContainText(/Goal unreachable\s*Worse since the player changed/)
  await expect(getLevelCard('too_high')).not.toContainText('Worse')
  await expect(getLevelCard('level_2')).toContainText('Goal reachable')
  await editor.saveScreenshot('measure-4-broken')
  expect(runCli(editor, 'check', 'tower.tscn').stdout).toMatch(/goal\s+unreachable/)

  await getLevelCard('tower').click()
  await expectGoalStatus(page, 'unreachable')
  await getProblemList(page).getByRole('button', { name: /goal/ }).click()
  await expect(page.getByRole('region', { name: 'Why not' })).toContainText('too high by')
  await editor.saveScreenshot('measure-5-why')
  await showPanel(page, 'Feel')
  await expect(measurement.getByRole('row', { name: 'Jump height' })).toContainText(/5[45]\.\d\s*54\.9\s*0\.[01]/)
  await measurement.getByRole('table').scrollIntoViewIfNeeded()
  await editor.saveScreenshot('measure-6-feel')
})
