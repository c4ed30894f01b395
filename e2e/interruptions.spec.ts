import type { Page } from '@playwright/test'
import { expect, test } from './support'
import { hoverCell } from './support/canvas'
import { enterValue, getNumberField, startDrag, getSlider } from './support/feel-panel'
import { createLevelFile, getLevelTab } from './support/files'
import { clearTrail, readFeetPosition, startPlaytest, stepTicks, READOUT_SETTINGS } from './support/playtest'

const getProfilePicker = (page: Page) => page.getByRole('combobox', { name: 'Player profile' })
const createLaunchOptions = (panel: string) => ({
  files: {
    'crater.level.json': createLevelFile({ profile: 'moon' }),
    'pipes.level.json': createLevelFile({ profile: 'classic' }),
  },
  open: 'pipes.level.json',
  settings: { panel },
})

async function openCraterLevel(page: Page) {
  await page.getByText('crater', { exact: true }).click()
  await expect(getProfilePicker(page)).toHaveValue('moon')
}

test('a tuning drag ends at an undo or a change of tab, and modifies no other profile', async ({ launch }) => {
  const { page } = await launch(createLaunchOptions('feel'))
  await openCraterLevel(page)
  await enterValue(page, 'Jump height', 4)

  await startDrag(page, getSlider(page, 'Jump apex'), 0, 15)
  await expect(getNumberField(page, 'Jump height')).not.toHaveValue('4')
  await page.getByRole('application', { name: 'Level canvas' }).focus()
  await page.keyboard.press('Control+z')
  await expect(getNumberField(page, 'Jump height')).toHaveValue('4')
  await page.keyboard.press('Escape')
  await page.mouse.up()
  await expect(getNumberField(page, 'Jump height')).toHaveValue('4')

  await startDrag(page, getSlider(page, 'Jump apex'), 0, 15)
  await page.keyboard.press('Control+Tab')
  await expect(getProfilePicker(page)).toHaveValue('classic')
  const plot = (await getSlider(page, 'Jump apex').boundingBox())!
  await page.mouse.move(plot.x, plot.y + 40, { steps: 3 })
  await page.mouse.up()
  await expect(getProfilePicker(page)).toHaveValue('classic')
  await expect(getLevelTab(page, 'pipes')).toBeVisible()
})

test('the trail is preserved when columns are inserted during play', async ({ launch }) => {
  const { page } = await launch(createLaunchOptions('play'))
  await startPlaytest(page)
  await stepTicks(page, 40, 'ArrowRight')
  await hoverCell(page, 10, 5)
  await page.keyboard.press('Control+ArrowRight')
  await stepTicks(page, 1)
  await page.keyboard.press('Escape')
  // Each dot of the trail covers about 25 pixels.
  expect(await clearTrail(page)).toBeGreaterThan(250)
})

test('inserting a column left of the player shifts it, and undo shifts it back', async ({ launch }) => {
  const { page } = await launch({ ...createLaunchOptions('play'), settings: READOUT_SETTINGS })
  await startPlaytest(page)
  await stepTicks(page, 30, 'ArrowRight')
  const initialPosition = await readFeetPosition(page)
  await hoverCell(page, 2, 5)
  await page.keyboard.press('Control+ArrowRight')
  await expect.poll(async () => (await readFeetPosition(page)).x).toBeCloseTo(initialPosition.x + 1)
  await page.keyboard.press('Control+z')
  await expect.poll(() => readFeetPosition(page)).toEqual(initialPosition)
})

test('saved runs are not checked against the fallback for a missing profile', async ({ launch }) => {
  const runs = [{ name: 'Wait', inputs: '5-', outcome: 'playing', end: { x: 1, y: 9 } }]
  const files = { 'room.level.json': createLevelFile({ profile: 'gone', runs }) }
  const { page } = await launch({ files, open: 'room.level.json', settings: { panel: 'play' } })
  const list = page.getByRole('list', { name: 'Saved runs' })
  await expect(list.getByRole('button', { name: /Wait/ }).first()).toHaveAccessibleName(
    'Not checked Wait The profile “gone” is missing.',
  )
  await startPlaytest(page)
  await stepTicks(page, 5, 'ArrowRight')
  await page.getByRole('button', { name: 'Save the last run' }).first().click()
  await expect(page.getByText('Choose one, and play the run again.')).toBeVisible()
  await getProfilePicker(page).selectOption('modern')
  await expect(list.getByRole('button', { name: /Holds Wait/ })).toBeVisible()
})
