import { parseInputs } from '@shared/physics/buttons'
import { GodotTestProject } from '../../conformance/controllers/godot-project'
import { expect, test } from '../support'
import { clickCell, dragCells, type CellCoordinates } from '../support/canvas'
import { runCli } from '../support/command'
import { enterValue } from '../support/feel-panel'
import { clickDialogButton, saveAndReadFile } from '../support/files'
import { chooseMoreSwatch } from '../support/palette'
import { expectGoalStatus, getProblemList } from '../support/verdicts'

type Drag = [from: CellCoordinates, to: CellCoordinates]

// prettier-ignore
const TERRAIN = {
  roof: [[0, 0], [39, 0]],
  leftFloor: [[2, 9], [22, 9]],
  rightFloor: [[26, 9], [39, 9]],
  upperWall: [[19, 1], [19, 5]],
  lowerWall: [[19, 10], [19, 17]],
  keyLedge: [[35, 4], [39, 8]],
  step: [[31, 7], [31, 8]],
  wallAboveDoor: [[33, 10], [33, 14]],
} satisfies Record<string, Drag>

let godotProject: GodotTestProject
test.beforeEach(() => (godotProject = new GodotTestProject()))
test.afterEach(() => godotProject.remove())

test('four rooms are built, repaired, exported, and won in Godot', async ({ launch }) => {
  test.skip(!process.env.GODOT && !process.env.FOOTHOLD_FORBID_SKIPS, 'GODOT does not name a Godot 4 executable')
  test.slow()
  const editor = await launch()
  const { page } = editor
  const { keyboard } = page
  const problems = getProblemList(page)
  const softLock = problems.getByRole('button', { name: /without the red key cannot be won: a soft-lock/ })
  const sequenceBreak = problems.getByRole('button', { name: /sequence break.*without "Double jump"/ })
  const replay = page.getByRole('region', { name: 'Replay' })

  await test.step('build the rooms, the slopes and the lift', async () => {
    await page.getByRole('button', { name: 'New level' }).first().click()
    await page.getByRole('textbox', { name: 'Name' }).fill('keep')
    await enterValue(page, 'Width', 40)
    await clickDialogButton(page, 'Create')
    await expectGoalStatus(page, 'reachable')
    await page.getByRole('button', { name: 'Rectangle' }).click()
    for (const [from, to] of Object.values(TERRAIN)) await dragCells(page, from, to)
    await chooseMoreSwatch(page, 'Slope')
    await dragCells(page, [8, 17], [9, 16])
    await dragCells(page, [10, 16], [11, 17])
    await expectGoalStatus(page, 'unreachable')
    await chooseMoreSwatch(page, 'Moving platform')
    await dragCells(page, [0, 17], [0, 9])
    await expectGoalStatus(page, 'reachable')
  })

  await test.step('add the pickup, the key and its door', async () => {
    await chooseMoreSwatch(page, 'Double jump')
    await clickCell(page, 12, 6)
    await chooseMoreSwatch(page, 'Key')
    await clickCell(page, 37, 3)
    await chooseMoreSwatch(page, 'Locked door')
    await dragCells(page, [33, 15], [33, 17])
    await keyboard.press('m')
    await dragCells(page, [35, 2], [39, 3])
    await page.getByRole('combobox', { name: /Item that the mark/ }).selectOption({ label: 'Without Double jump' })
    await expect(sequenceBreak).toBeVisible({ timeout: 60_000 })
    await expectGoalStatus(page, 'reachable')
    await editor.saveScreenshot('four-rooms-problems')
  })

  await test.step('watch the soft-lock, and open a way back', async () => {
    await softLock.click()
    await expect(replay).toContainText('cannot be won')
    await keyboard.press('Escape')
    await page.getByRole('region', { name: 'Why not' }).getByRole('button', { name: 'Close' }).click()
    await keyboard.press('e')
    await dragCells(page, [19, 15], [19, 17])
    await expect(softLock).toBeHidden()
  })

  await test.step('watch the sequence break, and erase the step', async () => {
    await sequenceBreak.click({ timeout: 60_000 })
    await expect(replay).toContainText('can be entered without')
    await editor.saveScreenshot('four-rooms-replay')
    await keyboard.press('Escape')
    await dragCells(page, ...TERRAIN.step)
    await expect(problems).toHaveText('No problems', { timeout: 60_000 })
    await editor.saveScreenshot('four-rooms-repaired')
    const { cells } = JSON.parse(await saveAndReadFile(editor, 'keep.level.json'))
    expect(cells.slice(16, 18).map((row: string) => row.slice(8, 12))).toEqual(['./\\.', '/##\\'])
  })

  await test.step('export the level and the player', async () => {
    const dialog = page.getByRole('dialog', { name: 'Export' })
    for (const format of ['Godot 4 scene', 'Godot 4']) {
      await keyboard.press('Control+e')
      await dialog.getByText(format, { exact: true }).click()
      await editor.answerDialog(godotProject.directory)
      await clickDialogButton(page, 'Export…')
      await expect(dialog).toHaveCount(0)
    }
    await editor.saveScreenshot('four-rooms-exported')
  })

  await test.step('win it in Godot with the inputs of the proof', () => {
    const { status, stdout } = runCli(editor, 'check', 'keep.level.json', '--json', '--proofs')
    expect(status).toBe(0)
    const runs = [[...parseInputs(JSON.parse(stdout).levels[0].goal.inputs)]]
    godotProject.importResources()
    const output = godotProject.runScript('play-level-driver.gd', { scene: 'res://keep.tscn', tickRate: 60, runs })
    expect(output).toContain('message Goal!')
  })
})
