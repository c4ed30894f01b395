import type { Page } from '@playwright/test'
import { expect, test } from './support'
import { clickCell, getLevelCanvas } from './support/canvas'
import { enterValue, getNumberField, getRowCells, getSection, showPanel, expandSection } from './support/feel-panel'
import { clickDialogButton, createLevelFile, saveAndReadFile } from './support/files'

const LEVEL_FILE = 'room.level.json'
const formatProfile = (name: string, values: object) => JSON.stringify({ version: 1, name, model: 'kinematic', values })
const PROFILE_FILES = {
  'hero.profile.json': formatProfile('Hero', { jumpHeight: 3 }),
  'rival.profile.json': formatProfile('Rival', { jumpHeight: 4 }),
}
const createLaunchOptions = (panel: string, fields: object = {}) => ({
  files: { [LEVEL_FILE]: createLevelFile({ profile: 'hero', ...fields }), ...PROFILE_FILES },
  open: LEVEL_FILE,
  settings: { panel },
})
const getTextbox = (page: Page, name: string) => page.getByRole('textbox', { name, exact: true })
const getButton = (page: Page, name: string) => page.getByRole('button', { name, exact: true })
const chooseProfile = (page: Page, name: string) =>
  getSection(page, 'Profiles').getByText(name, { exact: true }).click()

test('a typed constant goes to the profile that it was typed for', async ({ launch }) => {
  const editor = await launch(createLaunchOptions('feel'))
  const { page } = editor
  const height = getNumberField(page, 'Jump height')
  await height.fill('2,7')
  await chooseProfile(page, 'Rival')
  await expect(height).toHaveValue('4')

  await expandSection(page, 'Compare')
  await page.getByRole('combobox', { name: 'Compare with' }).selectOption('hero')
  await height.fill('4.5')
  await getButton(page, 'Use the other one in this level').click()
  await expect(height).toHaveValue('2.7')

  await getButton(page, 'Evidence for Jump height: designed').click()
  await getTextbox(page, 'Note on Jump height').fill('From a video')
  await height.fill('9')
  await getButton(page, 'Reset Jump height').click()
  await getLevelCanvas(page).focus()
  await expect(height).toHaveValue('3')
  await expect(getTextbox(page, 'Note on Jump height')).toHaveValue('From a video')

  await enterValue(page, 'Jump height', '1,200')
  await expect(page.getByText('Jump height: “1,200” could mean 1200 or 1.2.')).toBeVisible()
  await expect(height).toHaveValue('3')
  await chooseProfile(page, 'Rival')
  await expect(height).toHaveValue('4.5')

  await height.fill('6')
  editor.writeFile(LEVEL_FILE, createLevelFile({ profile: 'moon' }))
  await clickDialogButton(page, 'Load from disk')
  await expect(height).toHaveValue('5')
  await chooseProfile(page, 'Rival')
  await expect(height).toHaveValue('6')
})

test('names, property values and notes stay with their entity, and a note is one undo step', async ({ launch }) => {
  const checkpoints = [5, 9].map((x) => ({ kind: 'checkpoint', x, y: 9, properties: { key: 'red' } }))
  const editor = await launch(
    createLaunchOptions('level', { entities: [{ kind: 'start', x: 1, y: 9 }, ...checkpoints] }),
  )
  const { page } = editor
  await getLevelCanvas(page).press('r')
  for (const [label, initialText] of [
    ['Entity name', ''],
    ['Value of key', 'red'],
  ]) {
    await clickCell(page, 5, 9)
    await getTextbox(page, label).fill('same')
    await clickCell(page, 9, 9)
    await expect(getTextbox(page, label)).toHaveValue(initialText)
    await getTextbox(page, label).fill('same')
  }
  await getTextbox(page, 'Value of key').press('Enter')
  await page.getByLabel('Type of key').selectOption('number')
  await expect(page.getByText('Value of key must be a number.')).toBeVisible()
  await expect(page.getByLabel('Type of key')).toHaveValue('string')

  const note = getTextbox(page, 'Note text')
  await getButton(page, 'Note').click()
  await clickCell(page, 4, 3)
  await expect(note).toBeFocused()
  await page.keyboard.type('hi')
  await clickCell(page, 14, 6)
  await expect(note).toBeFocused()
  await page.keyboard.type('yo yo', { delay: 250 })
  await page.keyboard.press('Control+z')
  await expect(note).toHaveValue('')
  await page.keyboard.press('Control+Shift+z')
  await expect(note).toHaveValue('yo yo')

  const { entities } = JSON.parse(await saveAndReadFile(editor, LEVEL_FILE))
  const getEntities = (kind: string) => entities.filter((entity: { kind: string }) => entity.kind === kind)
  expect(getEntities('checkpoint')).toMatchObject(Array(2).fill({ text: 'same', properties: { key: 'same' } }))
  expect(getEntities('note')).toMatchObject([{ text: 'hi' }, { text: 'yo yo' }])
})

test('undo in a field discards its draft, and then undoes the level', async ({ launch }) => {
  const editor = await launch(createLaunchOptions('level'))
  const { page } = editor
  const width = getNumberField(page, 'Level width')
  await width.click()
  await page.keyboard.type('12\n')
  await width.selectText()
  await page.keyboard.type('8')
  await page.keyboard.press('Control+z')
  await expect(width).toHaveValue('12')
  await page.keyboard.press('Control+z')
  await expect(width).toHaveValue('24')
  // With an empty history, the key would fall through to the browser's undo.
  await page.keyboard.press('Control+z')
  await getTextbox(page, 'Level title').fill('Cave')
  const savedLevel = JSON.parse(await saveAndReadFile(editor, LEVEL_FILE))
  expect(savedLevel).toMatchObject({ ...JSON.parse(createLevelFile({ profile: 'hero' })), name: 'Cave' })
})

test('a dialog keeps an invalid number, and cannot be submitted until it is corrected', async ({ launch }) => {
  const editor = await launch(createLaunchOptions('level'))
  const dialog = editor.page.getByRole('dialog')
  await editor.runMenuCommand('file.new')
  await enterValue(dialog, 'Height', 3)
  await expect(dialog.getByRole('alert')).toContainText('Height must be a whole number from 4 to')
  await expect(dialog.getByRole('button', { name: 'Create' })).toBeDisabled()
  await dialog.getByRole('textbox', { name: 'Name' }).press('Enter')
  await expect(getNumberField(dialog, 'Height')).toHaveValue('3')
  await editor.saveScreenshot('invalid-field')

  await getNumberField(dialog, 'Width').fill('7')
  await editor.page.keyboard.press('Escape')
  await expect(getNumberField(dialog, 'Width')).toHaveValue('48')
  await getNumberField(dialog, 'Width').fill('1,200')
  await getNumberField(dialog, 'Height').fill('5')
  await clickDialogButton(editor.page, 'Create')
  await expect(async () => {
    expect(JSON.parse(editor.readFile('level-1.level.json'))).toMatchObject({ width: 1200, height: 5 })
  }).toPass()
})

test('a game’s numbers survive a change of engine or unit, and only they are graded recovered', async ({ launch }) => {
  const editor = await launch(createLaunchOptions('feel'))
  const { page } = editor
  const dialog = page.getByRole('dialog')
  const unit = dialog.getByRole('combobox', { name: 'Unit' })
  await editor.runMenuCommand('feel.gameNumbers')
  await enterValue(dialog, 'Top speed', 9)
  await enterValue(dialog, 'Tick rate', 60)
  await getNumberField(dialog, 'Jump speed').fill('14')
  await clickDialogButton(page, 'Unity')
  await expect(unit).toHaveValue('pixels')
  await unit.selectOption('metres')
  await expect(getNumberField(dialog, 'Top speed')).toHaveValue('9')
  await expect(getNumberField(dialog, 'Gravity')).toHaveValue('-9.81')
  await clickDialogButton(page, 'Create profile')

  await saveAndReadFile(editor, LEVEL_FILE)
  const { values, evidence } = JSON.parse(editor.readFile('my-game.profile.json'))
  expect(values).toMatchObject({ unit: 'metres', topSpeed: 9, jumpSpeed: 14, tickRate: 60 })
  expect(Object.keys(evidence)).toEqual(['jumpSpeed', 'tickRate', 'topSpeed', 'unit'])
})

test('the asked height stays through a change of tick rate or rise time', async ({ launch }) => {
  const { page } = await launch(createLaunchOptions('level', { profile: 'moon' }))
  await showPanel(page, 'Feel')
  await expandSection(page, 'Body and scale')
  const heights = getRowCells(page, 'Asked and measured', 'Height')
  const solveButton = page.getByRole('button', { name: 'Hit the asked height' })
  await solveButton.click()
  for (const [label, value] of Object.entries({ 'Tick rate': 50, 'Rise time': 0.4 })) {
    await enterValue(page, label, value)
    await expect(solveButton).toBeEnabled()
    await expect(heights.first()).toHaveText('5')
    await solveButton.click()
    await expect(heights).toHaveText(['5', '5'])
  }
})
