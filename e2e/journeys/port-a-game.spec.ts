import { expect, test } from '../support'
import { runCli } from '../support/command'
import { enterValue, getSection, showPanel, expandSection } from '../support/feel-panel'
import { clickDialogButton, createLevelFile, getLevelTab } from '../support/files'

test('a port’s constants are typed in with evidence, pinned, and guarded by check', async ({ launch }) => {
  const editor = await launch({
    files: { 'levels/room.level.json': createLevelFile() },
    open: 'levels/room.level.json',
  })
  const { page } = editor
  await showPanel(page, 'Feel')
  await page.getByRole('button', { name: 'New profile' }).click()
  await page.getByRole('dialog').getByRole('textbox', { name: 'Name' }).fill('port')
  await page.getByRole('combobox', { name: 'Model' }).selectOption('recovered')
  await clickDialogButton(page, 'Create')

  await enterValue(page, 'Top speed', 8)
  await page.getByRole('button', { name: 'Evidence for Top speed: designed' }).click()
  await page.getByRole('combobox', { name: 'Grade of Top speed' }).selectOption('recovered')
  await page.getByRole('textbox', { name: 'Note on Top speed' }).fill('The cap in the walk routine')
  await editor.saveScreenshot('journey-4-evidence')

  await expandSection(page, 'Golden fixtures')
  const fixtures = getSection(page, 'Golden fixtures')
  await fixtures.getByRole('button', { name: 'Type one' }).click()
  await page.getByRole('textbox', { name: 'Inputs' }).fill('30R')
  await page.getByRole('combobox', { name: 'Quantity' }).selectOption('vx')
  await editor.saveScreenshot('journey-4-fixture')
  await clickDialogButton(page, 'Keep')
  await expect(fixtures).toContainText('After 30R, vx is 8')
  await page.keyboard.press('Control+s')
  await expect(getLevelTab(page, 'room')).toBeVisible()

  const file = 'levels/port.profile.json'
  await expect(() => expect(JSON.parse(editor.readFile(file)).fixtures).toHaveLength(1)).toPass()
  const savedProfile = JSON.parse(editor.readFile(file))
  expect(savedProfile.evidence.topSpeed).toEqual({ grade: 'recovered', note: 'The cap in the walk routine' })
  expect(runCli(editor, 'check', 'levels')).toMatchObject({ status: 0 })

  editor.writeFile(file, JSON.stringify({ ...savedProfile, values: { ...savedProfile.values, topSpeed: 9 } }))
  expect(runCli(editor, 'check', 'levels')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('vx is 9, not 8'),
  })
  await expect(fixtures).toContainText('vx is 9, not 8')
  await editor.saveScreenshot('journey-4-broken')
})
