import { existsSync } from 'node:fs'
import type { Page } from '@playwright/test'
import { formatLevelFile } from '../shared/formats/foothold/level-file'
import { createLinkedLevel } from '../shared/formats/linked-map'
import {
  formatLdtk,
  createLdtkRoom,
  formatObjectLayer,
  readFiles,
  formatTileLayer,
  formatTmx,
} from '../shared/formats/testing/sample-maps'
import { expect, test, type EditorDriver } from './support'
import { clickCell, readColourAt, dragCells, hoverCell } from './support/canvas'
import { enterValue, showPanel } from './support/feel-panel'
import {
  clickDialogButton,
  SNAPSHOT_DELAY_MS,
  createLevelFile,
  paintCell,
  countPaintedCells,
  saveAndReadFile,
  getLevelTab,
} from './support/files'
import { chooseTiles, expectSaved, getTileColour, createTilesetImage } from './support/painting'
import { expectGoalStatus } from './support/verdicts'

const LEVEL_FILE = 'room.level.json'
const SHEET = { kind: 'sheet', name: 'art', firstTile: 1, tileWidth: 16, tileHeight: 16, columns: 4, tileCount: 16 }

const readJson = (editor: EditorDriver, file: string) => JSON.parse(editor.readFile(file))
const getTabs = (page: Page) => page.getByRole('tablist', { name: 'Open levels' }).getByRole('tab')
const clickButton = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click()

test('a conflict’s copy keeps its title and images, and its dialog ends with the conflict', async ({ launch }) => {
  const file = 'caves/cave.level.json'
  const art = { tilesets: [{ ...SHEET, image: 'art.png' }] }
  const originalText = createLevelFile({ name: 'The Deep', art })
  const changedText = createLevelFile({ name: 'The Shallows', art })
  const editor = await launch({ files: { [file]: originalText, 'caves/art.png': createTilesetImage() } })
  const dialog = editor.page.getByRole('dialog', { name: '“cave” changed on disk' })
  await paintCell(editor)
  editor.writeFile(file, changedText)
  await expect(dialog).toBeVisible()
  editor.writeFile(file, originalText)
  await expect(dialog).toBeHidden()

  editor.writeFile(file, changedText)
  await clickDialogButton(editor.page, 'Load from disk')
  await expect(getLevelTab(editor.page, 'cave (my edits), unsaved')).toBeVisible()
  await editor.quit()
  const { page } = await editor.start()
  await getLevelTab(page, 'cave (my edits), unsaved').click()
  await editor.answerDialog('caves/mine.level.json')
  await page.keyboard.press('Control+s')
  await expect(getLevelTab(page, 'mine')).toBeVisible()
  expect(readJson(editor, 'caves/mine.level.json')).toMatchObject({ name: 'The Deep', art })
})

test('a profile’s conflict dialog ends with the conflict', async ({ launch }) => {
  const createProfile = (name: string) => JSON.stringify({ version: 1, name, model: 'kinematic', values: {} })
  const files = { [LEVEL_FILE]: createLevelFile({ profile: 'hero' }), 'hero.profile.json': createProfile('Hero') }
  const editor = await launch({ files })
  const dialog = editor.page.getByRole('dialog', { name: /changed on disk/ })
  await showPanel(editor.page, 'Feel')
  await enterValue(editor.page, 'Jump height', 3)
  editor.writeFile('hero.profile.json', createProfile('Theirs'))
  await expect(dialog).toBeVisible()
  editor.writeFile('hero.profile.json', createProfile('Hero'))
  await expect(dialog).toBeHidden()
  await expectSaved(editor, 'hero.profile.json', (text) => JSON.parse(text).values.jumpHeight, 3)
})

test('art is preserved when auto-tiling is set to Nothing and when the tile size changes', async ({ launch }) => {
  const art = { tilesets: [{ ...SHEET, image: 'art.png' }] }
  const files = { [LEVEL_FILE]: createLevelFile({ art }), 'art.png': createTilesetImage() }
  const editor = await launch({ files, settings: { panel: 'layers' } })
  const { page } = editor
  async function expectFloorColour(x: number, y: number): Promise<void> {
    await page.mouse.move(0, 0)
    await expect.poll(() => readColourAt(page, x, y)).toEqual(getTileColour(1))
  }
  const autoTileSelect = page.getByLabel('Auto-tiling follows')
  await chooseTiles(page, [0, 0], [3, 3])
  await autoTileSelect.selectOption({ label: 'Solid cells' })
  await expectFloorColour(5.7, 10.7)
  await autoTileSelect.selectOption({ label: 'Nothing' })
  await chooseTiles(page, [3, 3], [3, 3])
  await autoTileSelect.selectOption({ label: 'Solid cells' })
  await expectFloorColour(5.7, 10.7)

  await clickButton(page, 'Edit tileset')
  await enterValue(page, 'Tile width', 8)
  await clickDialogButton(page, 'Apply')
  await expectFloorColour(5.8, 10.8)
  await expectFloorColour(5.8, 10.3)
  const readScale = (text: string) => JSON.parse(text).art.pixelsPerCell
  await expectSaved(editor, LEVEL_FILE, readScale, 8)
})

test('the only goal is preserved by a stamp and by a column deletion, and an unsaved stamp is not listed', async ({
  launch,
}) => {
  const entities = [
    { kind: 'start', x: 1, y: 9 },
    { kind: 'goal', x: 20, y: 9 },
    { kind: 'coin', x: 20, y: 9 },
  ]
  const editor = await launch({ files: { [LEVEL_FILE]: createLevelFile({ entities }) } })
  const { page } = editor
  async function saveStamp(name: string): Promise<void> {
    await editor.runMenuCommand('edit.saveStamp')
    await page.getByRole('dialog').getByRole('textbox').fill(name)
    await page.keyboard.press('Enter')
  }
  const listGoalColumns = (text: string) =>
    (JSON.parse(text).entities as typeof entities).filter(({ kind }) => kind === 'goal').map(({ x }) => x)
  await expectGoalStatus(page, 'reachable')
  await page.keyboard.press('r')
  await dragCells(page, [19, 8], [21, 10])
  await saveStamp('Exit')
  await expect.poll(() => existsSync(editor.resolvePath('foothold.json'))).toBe(true)

  editor.writeFile('foothold.json', '<<<<<<< HEAD\n')
  await saveStamp('Lost')
  await expect(page.getByRole('dialog')).toHaveCount(0)
  await expect(page.getByText('merge conflict').first()).toBeVisible()
  await expect(page.getByRole('button', { name: 'Lost', exact: true })).toHaveCount(0)

  await page.keyboard.press('Escape')
  await hoverCell(page, 20, 3)
  await page.keyboard.press('Control+ArrowLeft')
  await expect(page.getByText('The only goal was in the deleted part. It is now at 20, 9.')).toBeVisible()
  await clickButton(page, 'Exit')
  await clickCell(page, 10, 5)
  await expectSaved(editor, LEVEL_FILE, listGoalColumns, [10, 20])
})

test('the import dialog keeps corrections on Esc, and Undo reverts the rules that it saved', async ({ launch }) => {
  const createMap = (width: number) =>
    formatTmx(
      width,
      10,
      formatTileLayer('Ground', [...Array<string>(9).fill('.'.repeat(width)), '1'.repeat(width)]),
      formatObjectLayer('Things', 'type="player" x="48" y="288"'),
    )
  const editor = await launch({ files: { 'a.tmx': createMap(12) }, open: 'a.tmx' })
  const { page } = editor
  const dialog = page.getByRole('dialog', { name: /^Import/ })
  const readPlaces = () => readJson(editor, 'foothold.json').imports['a.tmx']?.places
  await editor.runMenuCommand('import.settings')
  await clickDialogButton(page, 'Place the goal')
  // The cursor starts at tile 6, 5. Tile 10, 9 is in the floor.
  for (const key of ['ArrowRight', 'ArrowDown']) for (let count = 0; count < 4; count++) await page.keyboard.press(key)
  await page.keyboard.press('Enter')
  await clickDialogButton(page, 'Move the goal')
  await page.keyboard.press('Escape')
  await expect(dialog).toContainText('Click anything to correct it.')
  await page.keyboard.press('+')
  await editor.saveScreenshot('import-goal-on-floor')
  await page.keyboard.press('Escape')
  await page.getByRole('dialog', { name: 'Discard your corrections?' }).getByRole('button', { name: 'Cancel' }).click()
  await dialog.getByRole('button', { name: 'Apply' }).click()
  await expectGoalStatus(page, 'reachable')
  expect(readPlaces()).toMatchObject({ '': { goal: { x: 10, y: 9 } } })

  await page.keyboard.press('Control+z')
  await expect(page.getByRole('status')).toContainText('No goal')
  await expect.poll(readPlaces).toBeUndefined()
  await expect(getLevelTab(page, 'a')).toBeVisible()
  await page.keyboard.press('Control+y')
  await expectGoalStatus(page, 'reachable')
  await expect.poll(readPlaces).toBeDefined()
  await expect(getTabs(page)).toHaveCount(1)

  editor.writeFile('a.tmx', createMap(6))
  await expect(page.getByText('has no goal now')).toBeVisible()
  await expect(page.getByText('The goal lies outside this map.')).toBeVisible()
  await editor.saveScreenshot('goal-outside-map')
})

test('marks stay on their terrain when a linked map grows, and stay with their LDtk level', async ({ launch }) => {
  const createWorld = (padding: number) => {
    const hall = ['........', '...11...', '........', '11111111'].map((row) => row[0].repeat(padding) + row)
    const levels = [
      createLdtkRoom('Hall', -16 * padding, 0, hall),
      createLdtkRoom('Vault', 2000, 0, ['.....', '11111']),
    ]
    return formatLdtk({ levels })
  }
  const file = 'world.level.json'
  const { level } = await readFiles({ 'world.ldtk': createWorld(0) }, { level: 'Hall' })
  const marks = [{ x: 3, y: 0, width: 2, height: 1 }]
  const linkedLevelText = formatLevelFile({ ...createLinkedLevel(level, 'world.ldtk', file, 'Hall'), marks })
  const editor = await launch({ files: { 'world.ldtk': createWorld(0), [file]: linkedLevelText }, open: file })
  const { page } = editor
  const readMarks = (text: string) => [JSON.parse(text).link.level, JSON.parse(text).marks]
  await expect(page.getByText('8 × 4 tiles')).toBeVisible()
  editor.writeFile('world.ldtk', createWorld(4))
  await expect(page.getByText('12 × 4 tiles')).toBeVisible()
  await expectSaved(editor, file, readMarks, ['Hall', [{ ...marks[0], x: 7 }]])

  await editor.runMenuCommand('import.settings')
  await page.getByRole('combobox', { name: 'Level', exact: true }).selectOption('Vault')
  await clickDialogButton(page, 'Apply')
  await expect(getLevelTab(page, 'world (Hall), unsaved')).toBeVisible()
  await expect.poll(() => readMarks(editor.readFile(file))).toEqual(['Vault', []])

  await expect(page.getByRole('dialog')).toHaveCount(0)
  await page.keyboard.press('Control+z')
  await expect(page.getByText('12 × 4 tiles')).toBeVisible()
  await expectSaved(editor, file, readMarks, ['Hall', [{ ...marks[0], x: 7 }]])
  await expect(getTabs(page)).toHaveCount(2)
})

test('unsaved edits follow a level that is renamed just before a reload', async ({ launch }) => {
  const editor = await launch({ files: { [LEVEL_FILE]: createLevelFile() } })
  const { page } = editor
  await paintCell(editor)
  await page.waitForTimeout(SNAPSHOT_DELAY_MS)
  await page.keyboard.press('F2')
  await page.getByRole('dialog').getByRole('textbox').fill('hall')
  await page.keyboard.press('Enter')
  await page.waitForFunction(() => document.title.startsWith('hall'))
  await page.reload()
  await expect(getLevelTab(page, 'hall, unsaved')).toBeVisible()
  await expect(getTabs(page)).toHaveCount(1)
  expect(countPaintedCells(await saveAndReadFile(editor, 'hall.level.json'))).toBe(1)
})
