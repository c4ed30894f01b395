import { formatCsv, generateTraceRows } from '../shared/feel/testing/recordings'
import { findPreset } from '../shared/physics/presets'
import { updateProfileValues } from '../shared/physics/profile'
import {
  enterValue,
  getNumberField,
  getRowCells,
  startDrag,
  getSection,
  getSlider,
  expandSection,
} from './support/feel-panel'
import { readFeetPosition, getReadoutRow, startPlaytest, stepTicks } from './support/playtest'
import { expect, test } from './support'
import { getLevelCanvas } from './support/canvas'
import { clickDialogButton, createLevelFile } from './support/files'
import { expectGoalStatus } from './support/verdicts'

const createLaunchOptions = (profile, files = {}) => ({
  files: { 'room.level.json': createLevelFile({ profile }), ...files },
  open: 'room.level.json',
  settings: { panel: 'feel', 'play.readout': true },
})
const getMeasurementCells = (page, row) => getRowCells(page, 'Asked and measured', row)
const getProfilePicker = (page) => page.getByRole('combobox', { name: 'Player profile' })

async function saveAndReadProfile(editor, id) {
  await editor.runMenuCommand('file.save')
  await expect(async () => editor.readFile(`${id}.profile.json`)).toPass()
  return JSON.parse(editor.readFile(`${id}.profile.json`))
}

test('dragging the apex during play makes the next jump higher, and the comparison profile plays as a ghost', async ({
  launch,
}) => {
  const { page } = await launch(createLaunchOptions('asymmetric'))
  async function measureJumpHeight() {
    const floorY = (await readFeetPosition(page)).y
    await stepTicks(page, 20, 'Space')
    const height = floorY - (await readFeetPosition(page)).y
    await stepTicks(page, 20)
    expect((await readFeetPosition(page)).y).toBe(floorY)
    return height
  }
  await startPlaytest(page)
  await stepTicks(page, 1)
  expect(await measureJumpHeight()).toBeCloseTo(2.47, 2)

  await startDrag(page, getSlider(page, 'Jump apex'), 0, -22)
  await page.mouse.up()
  const plottedHeight = Number(await getSlider(page, 'Jump apex').getAttribute('aria-valuenow'))
  expect(plottedHeight).toBeGreaterThan(2.8)
  expect(await measureJumpHeight()).toBeCloseTo(plottedHeight, 1)
  await expect(getNumberField(page, 'Rise time')).toHaveValue('0.34')
  await expect(getProfilePicker(page)).toHaveValue('my-asymmetric')

  await expandSection(page, 'Compare')
  await page.getByRole('combobox', { name: 'Compare with' }).selectOption('moon')
  await expect(getRowCells(page, 'Comparison', 'Standing height')).toHaveText([String(plottedHeight), '4.86'])
  await stepTicks(page, 35, 'Space')
  expect((await readFeetPosition(page, 'ghost')).y).toBeCloseTo(10 - 4.86, 2)
  await page.keyboard.press('q')
  await expect(getReadoutRow(page, 'profile')).toHaveText('Moon')
})

test('a swap with the ghost ends with the play-test or a change of comparison profile, and its run is not saved as the player’s', async ({
  launch,
}) => {
  const editor = await launch(createLaunchOptions('asymmetric'))
  const { page } = editor
  const selectComparisonProfile = (id: string) => page.getByRole('combobox', { name: 'Compare with' }).selectOption(id)
  async function swapWithGhost(name: string) {
    await getLevelCanvas(page).focus()
    await page.keyboard.press('q')
    await expect(getReadoutRow(page, 'profile')).toHaveText(name)
  }
  await expandSection(page, 'Compare')
  await selectComparisonProfile('moon')
  await startPlaytest(page)
  await swapWithGhost('Moon')
  await stepTicks(page, 30, 'Space')
  await editor.runMenuCommand('play.saveRun')
  await expect.soft(page.getByText('This run was played with “Moon”')).toBeVisible()

  await page.keyboard.press('Escape')
  await expectGoalStatus(page, 'reachable')
  await page.keyboard.press('w')
  await page.getByRole('button', { name: 'Take over' }).click()
  await expect(getReadoutRow(page, 'profile')).toHaveText('Asymmetric')

  await swapWithGhost('Moon')
  await selectComparisonProfile('modern')
  await expect(getReadoutRow(page, 'profile')).toHaveText('Asymmetric')
})

test('tuning: refusals, undo, Esc, reset, both solvers and a change of unit', async ({ launch }) => {
  const editor = await launch(createLaunchOptions('moon'))
  const { page } = editor
  await expect(getMeasurementCells(page, 'Height')).toHaveText(['5', '4.861'])
  await expect(getMeasurementCells(page, 'Highest ledge').last()).toHaveText('4')
  await expect(page.getByText('Tile 1 m · body 0.75 × 0.9 · jump 4.86 tiles')).toBeVisible()

  for (const invalidText of ['0', '-1', 'NaN', '11']) {
    await enterValue(page, 'Rise time', invalidText)
    await expect(getNumberField(page, 'Rise time')).toHaveValue('0.6')
  }
  await expect(page.getByText('Rise time must be a number from 0.02 to 10')).toBeVisible()
  await expect(getProfilePicker(page)).toHaveValue('moon')

  await startDrag(page, getSlider(page, 'Jump height'), 40, 0)
  await page.mouse.up()
  await expect(getNumberField(page, 'Jump height')).not.toHaveValue('5')
  await page.keyboard.press('Control+z')
  await expect(getNumberField(page, 'Jump height')).toHaveValue('5')
  await expect(getProfilePicker(page)).toHaveValue('moon')

  await startDrag(page, getSlider(page, 'Jump landing'), 20, 0)
  await expect(getNumberField(page, 'Fall time')).not.toHaveValue('0.26')
  await page.keyboard.press('Escape')
  await page.mouse.move(600, 300)
  await page.mouse.up()
  await expect(getNumberField(page, 'Fall time')).toHaveValue('0.26')

  await enterValue(page, 'Top speed', 11)
  await page.getByRole('button', { name: 'Reset Top speed' }).click()
  await expect(getNumberField(page, 'Top speed')).toHaveValue('8')

  await page.getByRole('button', { name: 'Set fall gravity × 4' }).click()
  await expect(getNumberField(page, 'Fall time')).toHaveValue('0.3')
  await page.getByRole('button', { name: 'Hit the asked height and times at 60 Hz' }).click()
  await expect(getMeasurementCells(page, 'Height')).toHaveText(['5', '5'])
  await expect(getMeasurementCells(page, 'Fall ÷ rise')).toHaveText(['0.5', '0.5'])
  await expect(getMeasurementCells(page, 'Highest ledge').last()).toHaveText('5')

  await editor.runMenuCommand('feel.convertUnit')
  await clickDialogButton(page, 'Convert')
  await expect(getMeasurementCells(page, 'Height')).toHaveText(['160', '160'])
  await expandSection(page, 'Body and scale')
  await enterValue(page, 'Body width', 0.5)
  await expect(page.getByText('bodyWidth must be from 1 to 1024')).toBeVisible()
  await expect(getNumberField(page, 'Body width')).toHaveValue('24')
  expect((await saveAndReadProfile(editor, 'my-moon')).values).toMatchObject({ unit: 'pixels', topSpeed: 256 })
})

test('evidence and fixtures are shown, edited and saved', async ({ launch }) => {
  const editor = await launch(createLaunchOptions('recovered'))
  const { page } = editor
  const fixtures = getSection(page, 'Golden fixtures')
  await expect(fixtures).toContainText('7 of 7 hold')
  await expect(page.getByRole('button', { name: 'Evidence for Top speed: recovered' })).toBeVisible()

  await enterValue(page, 'Top speed', 9)
  await page.getByRole('button', { name: 'Evidence for Top speed: designed' }).click()
  await page.getByRole('combobox', { name: 'Grade of Top speed' }).selectOption('inferred')
  await page.getByRole('textbox', { name: 'Note on Top speed' }).fill('From a <b>video</b>')
  await expandSection(page, 'Golden fixtures')
  await expect(fixtures).toContainText('vx is 9, not 10')
  await fixtures.getByRole('button', { name: 'Accept the new values' }).click()
  await expect(fixtures).toContainText('7 of 7 hold')

  await fixtures.getByRole('button', { name: 'Type one' }).click()
  await page.getByRole('textbox', { name: 'Inputs' }).fill('12Q')
  await expect(page.getByRole('alert').filter({ hasText: 'run 1 of the inputs' })).toBeVisible()
  await page.getByRole('textbox', { name: 'Inputs' }).fill('12R')
  await page.getByRole('combobox', { name: 'Quantity' }).selectOption('vx')
  await clickDialogButton(page, 'Keep')
  await expect(fixtures).toContainText('After 12R, vx is 4')

  await startPlaytest(page)
  await stepTicks(page, 1)
  await stepTicks(page, 6, 'ArrowRight')
  await page.keyboard.press('Escape')
  await fixtures.getByRole('button', { name: 'From play-test' }).click()
  await clickDialogButton(page, 'Keep')
  await expect(fixtures).toContainText('9 of 9 hold')

  const savedProfileJson = await saveAndReadProfile(editor, 'my-recovered')
  expect(savedProfileJson.evidence.topSpeed).toEqual({ grade: 'inferred', note: 'From a <b>video</b>' })
  expect(savedProfileJson.fixtures.at(-1)).toMatchObject({ inputs: '6R', quantity: 'x', equals: 5 })
})

test('a game’s own numbers, a recording from it, and a new profile of another model', async ({ launch }) => {
  const gameProfile = updateProfileValues(findPreset('asymmetric'), { jumpHeight: 3.2, riseTime: 0.45, fallTime: 0.3 })
  const rows = generateTraceRows(gameProfile, '30R 60RJ 10R', { noise: 0.01 }).map(([, time, x, y]) => [
    time,
    x * 16,
    -y * 16,
  ])
  const files = { 'jump.csv': formatCsv('time,x,y', rows), 'bad.csv': 'time,x,y\n0,0,0\n1,2,up\n2,0,0\n' }
  const editor = await launch(createLaunchOptions('asymmetric', files))
  const { page } = editor

  await editor.answerDialog('bad.csv')
  await editor.runMenuCommand('feel.loadTrace')
  await expect(page.getByText('bad.csv, line 3: y must be a number, not "up"')).toBeVisible()
  await page.getByRole('button', { name: 'Dismiss' }).click()
  await editor.answerDialog('jump.csv')
  await editor.runMenuCommand('feel.loadTrace')
  await expect(page.getByRole('switch', { name: 'y points up' })).toBeChecked()
  await enterValue(page, 'Tile size in the recording', 16)
  const readMaxDeviation = async () => Number(await getRowCells(page, 'Difference', 'Worst gap').last().innerText())
  expect(await readMaxDeviation()).toBeGreaterThan(0.6)
  await page.getByRole('button', { name: 'Fit the profile to it' }).click()
  await expect(page.getByRole('button', { name: 'Evidence for Jump height: inferred' })).toBeVisible()
  expect(Number(await getNumberField(page, 'Jump height').inputValue())).toBeCloseTo(3.2, 1)
  expect(await readMaxDeviation()).toBeLessThan(0.05)

  await page.getByText('Enter my game’s numbers').click()
  const dialog = page.getByRole('dialog')
  await dialog.getByRole('combobox', { name: 'Unit' }).selectOption('metres')
  await expect(getNumberField(dialog, 'Body width')).toHaveValue('0.75')
  await dialog.getByRole('combobox', { name: 'Unit' }).selectOption('pixels')
  await dialog.getByRole('button', { name: 'Phaser' }).click()
  await enterValue(dialog, 'Gravity', 0)
  await expect(dialog.getByRole('alert')).toContainText('gravity must be a number from')
  const numbers = {
    'Body width': 18,
    'Body height': 24,
    Gravity: 1000,
    'Jump speed': -500,
    'Speed limit (0 for none)': 400,
  }
  for (const [name, value] of Object.entries(numbers)) await enterValue(dialog, name, value)
  await clickDialogButton(page, 'Create profile')
  await expect(page.getByText('Tile 32 px · body 0.563 × 0.75 · jump 2.6 tiles')).toBeVisible()
  await expect(getNumberField(page, 'Jump speed')).toHaveValue('500')

  await page.getByRole('button', { name: 'New profile' }).click()
  await page.getByRole('combobox', { name: 'Model' }).selectOption('climber')
  await clickDialogButton(page, 'Create')
  await expect(getProfilePicker(page)).toHaveValue('hero')
  await expect(getSection(page, 'Dash')).toBeVisible()
})
