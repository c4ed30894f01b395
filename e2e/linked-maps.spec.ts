import { rmSync } from 'node:fs'
import type { Page } from '@playwright/test'
import {
  formatLdtk,
  createLdtkRoom,
  formatObjectLayer,
  formatTileLayer,
  formatTileset,
  formatTmx,
  PROFILE_PROPERTY,
} from '../shared/formats/testing/sample-maps'
import { expect, test, type EditorDriver } from './support'
import { clickCell, readViewport } from './support/canvas'
import { runCli } from './support/command'
import { enterValue, getNumberField, showPanel } from './support/feel-panel'
import { clickDialogButton, getLevelTab } from './support/files'
import { createTilesetImage } from './support/painting'
import { expectGoalStatus } from './support/verdicts'

const GROUND_LAYER = formatTileLayer('Ground', [...Array<string>(9).fill('............'), '111111111111'])
const ENTITY_LAYER = formatObjectLayer('Things', 'type="player" x="48" y="288"', 'type="exit" x="336" y="272"')
const OPEN_MAP = formatTmx(12, 10, PROFILE_PROPERTY, GROUND_LAYER, ENTITY_LAYER)
const WALLED_MAP = formatTmx(
  12,
  10,
  PROFILE_PROPERTY,
  GROUND_LAYER,
  formatTileLayer('Walls', Array<string>(10).fill('......1.....')),
  ENTITY_LAYER,
)

const getTabs = (page: Page) => page.getByRole('tablist', { name: 'Open levels' }).getByRole('tab')

async function importMap(editor: EditorDriver, path: string): Promise<void> {
  await expect(editor.page.getByRole('dialog')).toHaveCount(0)
  await editor.answerDialog(path)
  await editor.runMenuCommand('import.map')
}

for (const [location, path] of [
  ['in the project', 'a.tmx'],
  ['from elsewhere', '../elsewhere/a.tmx'],
])
  test(`a tuned map ${location} follows what was saved while Foothold was closed`, async ({ launch }) => {
    const editor = await launch({ files: { [path]: OPEN_MAP } })
    await importMap(editor, path)
    await clickDialogButton(editor.page, 'Apply')
    await showPanel(editor.page, 'Feel')
    await enterValue(editor.page, 'Jump height', 3)
    await expect(getLevelTab(editor.page, 'a, unsaved')).toBeVisible()
    await editor.quit()
    editor.writeFile(path, WALLED_MAP)

    const { page } = await editor.start()
    await expect(getNumberField(page, 'Jump height')).toHaveValue('3')
    await expectGoalStatus(page, 'unreachable')
    await expect(getTabs(page)).toHaveCount(1)
  })

test('edits to a map are recovered in its tab, or in a separate tab if the map has changed', async ({ launch }) => {
  const editor = await launch({ files: { 'a.tmx': OPEN_MAP }, open: 'a.tmx' })
  await expectGoalStatus(editor.page, 'reachable')
  await editor.page.keyboard.press('b')
  await clickCell(editor.page, 3, 3)
  await editor.quit()
  await editor.start()
  await expect(getLevelTab(editor.page, 'a, unsaved')).toBeVisible()
  await expectGoalStatus(editor.page, 'reachable')
  await expect(getTabs(editor.page)).toHaveCount(1)
  await editor.quit()
  editor.writeFile('a.tmx', WALLED_MAP)

  const { page } = await editor.start()
  await expectGoalStatus(page, 'unreachable')
  await getLevelTab(page, 'a (my edits), unsaved').click()
  await expectGoalStatus(page, 'reachable')
})

test('each file that follows a world keeps its own level of it', async ({ launch }) => {
  const createLdtkLevel = (name: string, x: number, row: string) =>
    createLdtkRoom(
      name,
      x,
      0,
      [...Array<string>(8).fill(row), '1'.repeat(row.length)],
      [
        ['Player', 0, 7],
        ['Exit', row.length - 1, 7],
      ],
    )
  const levels = [createLdtkLevel('Hall', 0, '.'.repeat(40)), createLdtkLevel('Vault', 2000, '..1..')]
  const editor = await launch({ files: { '../elsewhere/world.ldtk': formatLdtk({ levels }) } })
  const { page } = editor
  const levelSelect = page.getByRole('combobox', { name: 'Level', exact: true })
  await importMap(editor, '../elsewhere/world.ldtk')
  await clickDialogButton(page, 'Apply')
  await importMap(editor, '../elsewhere/world.ldtk')
  await levelSelect.selectOption('Vault')
  await clickDialogButton(page, 'Apply')

  await expect(page.getByText('5 × 9 tiles')).toBeVisible()
  expect((await readViewport(page)).x).toBeLessThan(0)
  expect(runCli(editor, 'check', 'world.level.json').status).toBe(0)
  expect(runCli(editor, 'check', 'world-2.level.json').status).toBe(1)

  await expect.poll(() => JSON.parse(editor.readFile('world-2.level.json'))).toMatchObject({ name: 'Vault', width: 5 })

  await editor.runMenuCommand('import.settings')
  await expect(levelSelect).toHaveValue('Vault')
  await levelSelect.selectOption('Hall')
  await clickDialogButton(page, 'Apply')
  await expect(page.getByText('40 × 9 tiles')).toBeVisible()
  await expect(getLevelTab(page, 'world-2')).toBeVisible()
})

test('a level says at once that it has stopped following its map, and follows again once the paint is undone', async ({
  launch,
}) => {
  const editor = await launch({ files: { '../elsewhere/a.tmx': OPEN_MAP } })
  const { page } = editor
  await importMap(editor, '../elsewhere/a.tmx')
  await clickDialogButton(page, 'Apply')
  await expectGoalStatus(page, 'reachable')
  await page.keyboard.press('b')
  await clickCell(page, 3, 3)
  await page.keyboard.press('ControlOrMeta+S')
  await expect(page.getByText('Not updated from')).toBeVisible()

  editor.writeFile('../elsewhere/a.tmx', WALLED_MAP)
  await page.keyboard.press('ControlOrMeta+Z')
  await page.keyboard.press('ControlOrMeta+S')
  await expect(page.getByText('Follows a.tmx')).toBeVisible()
  await expectGoalStatus(page, 'unreachable')
})

test("a map's relinked image persists after its next save, and its notice hides no other", async ({ launch }) => {
  const createMap = (...layers: string[]) => formatTmx(12, 10, formatTileset(), GROUND_LAYER, ...layers)
  const editor = await launch({ files: { 'a.tmx': createMap(), 'art/found.png': createTilesetImage() }, open: 'a.tmx' })
  const { page } = editor
  const notice = page.getByRole('note', { name: 'Missing images' })
  await expect(notice).toContainText('art.png')
  await page.getByRole('button', { name: 'Place the start…' }).click()
  await clickDialogButton(page, 'Cancel')

  await notice.getByRole('button', { name: 'Relink…' }).click()
  await editor.answerDialog('art/found.png')
  await clickDialogButton(page, 'Relink…')
  await expect(page.getByRole('dialog').getByRole('alert')).toBeHidden()
  await clickDialogButton(page, 'Apply')
  editor.writeFile('a.tmx', createMap(ENTITY_LAYER))
  await expectGoalStatus(page, 'reachable')
  await expect(notice).toBeHidden()
})

test('a save caches the current map, as a fallback for when the map is unreadable', async ({ launch }) => {
  const editor = await launch({ files: { '../elsewhere/a.tmx': OPEN_MAP } })
  const { page } = editor
  await importMap(editor, '../elsewhere/a.tmx')
  await clickDialogButton(page, 'Apply')
  await expectGoalStatus(page, 'reachable')
  editor.writeFile('../elsewhere/a.tmx', WALLED_MAP)
  await expectGoalStatus(page, 'unreachable')
  await page.keyboard.press('ControlOrMeta+S')
  await expect.poll(() => JSON.parse(editor.readFile('a.level.json')).cells[0]).toContain('#')
  await editor.quit()
  rmSync(editor.resolvePath('../elsewhere/a.tmx'))
  await editor.start()
  await expect(editor.page.getByText('Not updated from')).toBeVisible()
  await expectGoalStatus(editor.page, 'unreachable')
})
