import { mkdirSync, readdirSync } from 'node:fs'
import { expect, test } from '../support'
import { dragCells } from '../support/canvas'
import { runCli } from '../support/command'
import { enterValue, getNumberField, startDrag, showPanel, getSlider } from '../support/feel-panel'
import { clickDialogButton, getLevelTab } from '../support/files'
import { chooseTiles, createTilesetImage } from '../support/painting'
import { startPlaytest } from '../support/playtest'
import { expectGoalStatus, getProblemList } from '../support/verdicts'

test('the tutorial: a new level is painted, tuned, fixed, given art and exported for Godot', async ({ launch }) => {
  const editor = await launch({ copyFrom: 'levels', files: { '../stone.png': createTilesetImage() } })
  const { page } = editor
  const { keyboard } = page
  const card = page.getByRole('region', { name: 'Why not' })
  const paintRectangle = async (kind: string, from: [number, number], to: [number, number]) => {
    await keyboard.press('p')
    await keyboard.press(kind)
    await dragCells(page, from, to)
  }

  await test.step('paint', async () => {
    await keyboard.press('Control+n')
    const dialog = page.getByRole('dialog', { name: 'New level' })
    await dialog.getByRole('textbox', { name: 'Name' }).fill('climb')
    await enterValue(dialog, 'Width', 60)
    await enterValue(dialog, 'Height', 14)
    await clickDialogButton(page, 'Create')
    await expect(getLevelTab(page, 'climb')).toBeVisible()
    await expectGoalStatus(page, 'reachable')
    await editor.saveScreenshot('journey-1-new')
    await keyboard.press('0')
    await keyboard.press('r')
    await dragCells(page, [10, 12], [13, 13])
    await keyboard.press('Delete')
    await keyboard.press('Escape')
    await paintRectangle('3', [22, 11], [23, 11])
    await paintRectangle('1', [32, 8], [36, 11])
    await paintRectangle('1', [37, 7], [39, 11])
    await paintRectangle('1', [43, 7], [47, 11])
    await expectGoalStatus(page, 'unreachable')
  })

  await test.step('tune while playing', async () => {
    await showPanel(page, 'Feel')
    await startPlaytest(page)
    await startDrag(page, getSlider(page, 'Jump apex'), 0, -8)
    await page.mouse.up()
    expect(Number(await getNumberField(page, 'Jump height').inputValue())).toBeGreaterThan(3.2)
    await enterValue(page, 'Jump height', 4.2)
    await getNumberField(page, 'Fall time').fill('0.25')
    await keyboard.press('Enter')
    await editor.saveScreenshot('journey-1-tune')
    await keyboard.press('Escape')
    await expect(page.getByRole('button', { name: 'Stop', exact: true })).toBeHidden()
  })

  await test.step('fix what the overlay finds', async () => {
    await showPanel(page, 'Problems')
    await editor.saveScreenshot('journey-1-problems')
    await getProblemList(page).getByRole('button', { name: /trap/ }).click()
    await expect(page.getByRole('region', { name: 'Replay' })).toContainText('the trap at')
    await page.keyboard.press('Escape')
    await card.getByRole('button', { name: 'Apply this edit to the level' }).hover()
    await editor.saveScreenshot('journey-1-fix')
    await card.getByRole('button', { name: 'Apply this edit to the level' }).click()
    await expect(getProblemList(page)).toHaveText('No problems')
  })

  await test.step('add art', async () => {
    await showPanel(page, 'Layers')
    await editor.answerDialog('../stone.png')
    await page.getByRole('button', { name: 'Add a tileset…' }).click()
    await clickDialogButton(page, 'Add')
    await chooseTiles(page, [0, 0], [3, 3])
    await page.getByRole('combobox', { name: 'Follows' }).selectOption('solid')
    await editor.saveScreenshot('journey-1-art')
  })

  await test.step('save and export', async () => {
    await keyboard.press('Control+s')
    await expect(getLevelTab(page, 'climb')).toBeVisible()
    expect(runCli(editor, 'check', 'climb.level.json')).toMatchObject({ status: 0 })
    mkdirSync(editor.resolvePath('../game'))
    for (const key of ['Control+e', 'Control+Shift+e']) {
      await keyboard.press(key)
      await editor.answerDialog('../game')
      await clickDialogButton(page, 'Export…')
      await expect(page.getByRole('dialog')).toHaveCount(0)
    }
    expect(readdirSync(editor.resolvePath('../game'))).toEqual(
      expect.arrayContaining(['climb.tscn', 'climb-images', 'player_2d.gd', 'player_tuning.tres']),
    )
    const checkResult = runCli(editor, 'check', '../game/climb.tscn', '--profile', '../game/player_tuning.tres')
    expect(checkResult).toMatchObject({ status: 0, stdout: expect.stringMatching(/goal +reachable/) })
  })
})
