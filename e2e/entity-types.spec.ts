import type { Page } from '@playwright/test'
import { expect, test } from './support'
import { clickCell, dragCells, readColourAt } from './support/canvas'
import { runCli } from './support/command'
import { enterValue } from './support/feel-panel'
import { clickDialogButton, createLevelFile } from './support/files'
import { createTilesetImage, expectSaved, getTileColour } from './support/painting'
import { chooseMoreSwatch } from './support/palette'
import { createLevelFileFromRows } from './support/playtest'
import { expectGoalStatus } from './support/verdicts'

const FILE = 'a.level.json'
const WALL = '#'.repeat(12)
const CORRIDOR = createLevelFileFromRows([WALL, WALL, WALL, 'P..........G', WALL, WALL])

const readTypedEntities = (text: string) => JSON.parse(text).entities.filter(({ properties }: never) => properties)

async function addField(page: Page, name: string, type: string) {
  await page.getByRole('button', { name: 'Add a field' }).click()
  await page.getByRole('textbox', { name: 'Field name' }).last().fill(name)
  await page.getByRole('combobox', { name: 'Field type' }).last().selectOption(type)
  return page.getByRole('group', { name: `Field ${name}` })
}

test('a type is defined, placed, edited, copied and renamed, and `check` agrees on its role', async ({ launch }) => {
  test.slow()
  const editor = await launch({ files: { [FILE]: CORRIDOR }, open: FILE })
  const { page } = editor
  const dialog = page.getByRole('dialog', { name: 'Entity types' })
  const saveTypes = async () => {
    await dialog.getByRole('button', { name: 'Save' }).click()
    await expect(dialog).toBeHidden()
  }
  await expectGoalStatus(page, 'reachable')

  await chooseMoreSwatch(page, 'Entity types…')
  await dialog.getByRole('button', { name: 'Add a type' }).click()
  await dialog.getByRole('textbox', { name: 'Type name' }).fill('Fire')
  await dialog.getByRole('combobox', { name: 'Role' }).selectOption('hazard')
  await dialog.getByRole('button', { name: 'flame' }).click()
  await enterValue(await addField(page, 'heat', 'integer'), 'Default', 3)
  await addField(page, 'smoke', 'point')
  const fuelField = await addField(page, 'fuel', 'choice')
  await expect(dialog.getByRole('alert')).toContainText('needs at least one choice')
  await fuelField.getByRole('textbox', { name: 'Choices' }).fill('wood, oil')
  await page.keyboard.press('Tab')
  await editor.saveScreenshot('entity-types')
  await saveTypes()

  await clickCell(page, 5, 3)
  await expectGoalStatus(page, 'unreachable')
  await clickCell(page, 5, 3)
  await page.getByRole('combobox', { name: 'fuel' }).selectOption('oil')
  await enterValue(page, 'smoke y', -2)
  await editor.saveScreenshot('typed-entity')
  const properties = { entityType: 'Fire', heat: 3, fuel: 'oil', 'smoke.x': 0, 'smoke.y': -2 }
  const fire = { kind: 'object', x: 5, y: 3, cellRole: 'hazard', properties }
  await editor.runMenuCommand('edit.copy')
  await editor.runMenuCommand('edit.paste')
  await expect(page.getByRole('button', { name: 'Stamp', exact: true })).toHaveAttribute('aria-pressed', 'true')
  await clickCell(page, 8, 3)
  await expectSaved(editor, FILE, readTypedEntities, [fire, { ...fire, x: 8 }])
  expect(runCli(editor, 'check', FILE).stdout).toMatch(/goal +unreachable/)

  await editor.runMenuCommand('project.entityTypes')
  await dialog.getByRole('textbox', { name: 'Type name' }).fill('Ember')
  await dialog.getByRole('combobox', { name: 'Role' }).selectOption('coin')
  await saveTypes()
  await expectGoalStatus(page, 'reachable')
  expect(runCli(editor, 'check', FILE).stdout).toMatch(/coins +(all )?2 reachable/)
  const ember = { kind: 'coin', x: 5, y: 3, properties: { ...properties, entityType: 'Ember' } }
  await editor.runMenuCommand('tool.select')
  await clickCell(page, 8, 3)
  await page.keyboard.press('Delete')
  await expectSaved(editor, FILE, readTypedEntities, [ember])

  await page.keyboard.press('Control+z')
  await page.keyboard.press('Control+z')
  await expectGoalStatus(page, 'unreachable')
  // The level's file still has the name that was undone.
  await expect.poll(() => runCli(editor, 'check', FILE).stdout).toMatch(/goal +unreachable/)
  await page.keyboard.press('Control+y')
  await expectGoalStatus(page, 'reachable')
  await expectSaved(editor, FILE, readTypedEntities, [ember, { ...ember, x: 8 }])

  editor.writeFile('foothold.json', JSON.stringify({ version: 2 }))
  await editor.runMenuCommand('tool.select')
  await clickCell(page, 5, 3)
  await expect(page.getByText('The project has no entity type "Ember"')).toBeVisible()
  expect(runCli(editor, 'check', FILE)).toMatchObject({ status: 0, stderr: expect.stringContaining('"Ember"') })
})

test('undo brings back a deleted type, and removes an added field from its entities', async ({ launch }) => {
  const gem = { name: 'Gem', role: 'coin', fields: [{ name: 'value', type: 'integer', default: 5 }] }
  const entity = { kind: 'coin', x: 5, y: 3, properties: { entityType: 'Gem', value: 7 } }
  const level = JSON.parse(CORRIDOR)
  const files = {
    [FILE]: JSON.stringify({ ...level, entities: [...level.entities, entity] }),
    'foothold.json': JSON.stringify({ version: 2, entityTypes: [gem] }),
  }
  const editor = await launch({ files, open: FILE })
  const { page } = editor
  const readType = () => JSON.parse(editor.readFile('foothold.json')).entityTypes[0]
  await editor.runMenuCommand('project.entityTypes')
  await addField(page, 'weight', 'integer')
  await clickDialogButton(page, 'Save')
  await expect(page.getByRole('dialog')).toBeHidden()
  await editor.runMenuCommand('project.entityTypes')
  await page.getByRole('button', { name: 'Delete the type' }).click()
  await clickDialogButton(page, 'Save')
  await expect.poll(readType).toMatchObject({ deleted: true })
  await expect(page.getByRole('dialog')).toBeHidden()

  await page.keyboard.press('Control+z')
  await expect.poll(readType).not.toHaveProperty('deleted')
  await page.keyboard.press('Control+z')
  await expect.poll(readType).toMatchObject(gem)
  await page.keyboard.press('b')
  await clickCell(page, 3, 3)
  await page.keyboard.press('Control+s')
  await expect.poll(() => JSON.parse(editor.readFile(FILE)).cells).not.toEqual(level.cells)
  expect(readTypedEntities(editor.readFile(FILE))).toEqual([entity])
})

test('a type with an image is drawn with it, and a drag lays a row of a coin type', async ({ launch }) => {
  const entityTypes = [{ name: 'Gem', role: 'coin' }]
  const files = {
    'levels/a.level.json': createLevelFile(),
    'art/gem.png': createTilesetImage(),
    'foothold.json': JSON.stringify({ version: 2, entityTypes }),
  }
  const editor = await launch({ files, open: 'levels/a.level.json' })
  const { page } = editor
  await editor.runMenuCommand('project.entityTypes')
  await editor.answerDialog('art/gem.png')
  await clickDialogButton(page, 'Use an image…')
  await expect(page.getByRole('dialog')).toContainText('art/gem.png')
  await clickDialogButton(page, 'Save')
  await chooseMoreSwatch(page, 'Gem')
  await dragCells(page, [10, 3], [12, 3])
  await expect.poll(() => readColourAt(page, 10.4, 3.9)).toEqual(getTileColour(13))
  await expectSaved(editor, 'levels/a.level.json', (text) => readTypedEntities(text).length, 3)

  await editor.runMenuCommand('project.entityTypes')
  await clickDialogButton(page, 'Delete the type')
  await clickDialogButton(page, 'Save')
  await expect(page.getByRole('dialog')).toBeHidden()
  await page.getByRole('button', { name: 'More to place' }).click()
  await expect(page.getByRole('group', { name: 'This project' }).getByRole('button')).toHaveText(['Entity types…'])
})
