import { readFileSync } from 'node:fs'
import { expect, test } from './support'
import { clickCell, dragCells, hoverCell, readColourAt } from './support/canvas'
import { createLevelFile, saveAndReadFile } from './support/files'
import { createLevelFileFromRows, getPlaytestBar, holdKeyUntil, startPlaytest } from './support/playtest'
import { expectGoalStatus, getProblemList } from './support/verdicts'

const SAMPLE_NAME = '13-lock-and-key.level.json'
const SAMPLE = { files: { [SAMPLE_NAME]: readFileSync(`levels/${SAMPLE_NAME}`) }, open: SAMPLE_NAME }

test('a door, its key and a teleporter are placed, linked, judged and saved', async ({ launch }) => {
  const editor = await launch({ files: { 'a.level.json': createLevelFile() }, open: 'a.level.json' })
  const { page } = editor
  await expectGoalStatus(page, 'reachable')

  await editor.runMenuCommand('shape.door')
  await dragCells(page, [12, 0], [12, 9])
  await expectGoalStatus(page, 'unreachable')
  await editor.runMenuCommand('place.key')
  await page.getByRole('group', { name: 'Colour of new items' }).getByRole('button', { name: 'blue' }).click()
  await clickCell(page, 5, 8)
  await page.getByRole('textbox', { name: 'Colour', exact: true }).fill('boss')
  await page.keyboard.press('Enter')
  await expectGoalStatus(page, 'unreachable')
  await editor.runMenuCommand('tool.link')
  await dragCells(page, [5, 8], [12, 6])
  await expectGoalStatus(page, 'reachable')

  await editor.runMenuCommand('place.teleporter')
  await dragCells(page, [8, 9], [16, 7])
  await page.getByRole('button', { name: 'Add the way back' }).click()
  const { entities, shapes } = JSON.parse(await saveAndReadFile(editor, 'a.level.json'))
  expect(shapes).toEqual([{ role: 'solid', x: 12, y: 0, width: 1, height: 10, lock: { color: 'boss' } }])
  expect(entities).toContainEqual({ kind: 'key', x: 5, y: 8, color: 'boss' })
  expect(entities).toContainEqual({ kind: 'teleporter', x: 8, y: 9, to: { x: 16, y: 7 } })
  expect(entities).toContainEqual({ kind: 'teleporter', x: 16, y: 7, to: { x: 8, y: 9 } })
})

test('the play-test shows what is held, rewinds it, and starts with chosen items', async ({ launch }) => {
  const level = JSON.parse(createLevelFile({ version: 2 }))
  level.entities.push({ kind: 'key', x: 4, y: 9, color: 'red' })
  level.shapes = [{ role: 'solid', x: 12, y: 0, width: 1, height: 10, lock: { color: 'red' } }]
  const files = { 'a.level.json': JSON.stringify(level) }
  const { page } = await launch({ files, open: 'a.level.json', settings: { panel: 'play' } })
  const heldItems = page.getByRole('list', { name: 'Held items' })
  const waitForWin = () => expect(getPlaytestBar(page)).toContainText('Goal!', { timeout: 20_000 })

  await startPlaytest(page)
  await holdKeyUntil(page, 'ArrowRight', waitForWin)
  await expect(heldItems).toHaveText('Red key')
  await getPlaytestBar(page).getByRole('slider').press('Home')
  await expect(heldItems).toBeHidden()
  await page.keyboard.press('Escape')

  await page.getByRole('group', { name: 'Start with' }).getByRole('button', { name: 'Red key' }).click()
  await hoverCell(page, 9, 9)
  await startPlaytest(page, 'Shift+Enter')
  await expect(heldItems).toHaveText('Red key')
  await holdKeyUntil(page, 'ArrowRight', waitForWin)
})

test('the progression view tints each area, and shows the level without an item', async ({ launch }) => {
  const editor = await launch({ ...SAMPLE, settings: { theme: 'dark', sidebarOpen: false, 'canvas.notes': false } })
  const { page } = editor
  const graph = page.getByRole('group', { name: 'Which item opens what' })
  const readRedness = () => readColourAt(page, 22.5, 13.5).then(([red]) => red)
  await expectGoalStatus(page, 'reachable')
  const plainRedness = await readRedness()

  await page.getByRole('tab', { name: 'Items' }).click()
  await expect(page.getByRole('list', { name: 'Areas' }).getByRole('listitem')).toHaveCount(6, { timeout: 30_000 })
  await expect(graph.getByRole('button', { name: 'Blue key' })).toHaveAttribute('title', /needs Purple switch$/)
  await expect.poll(readRedness).toBeGreaterThan(plainRedness + 30)
  await editor.saveScreenshot('progression')

  await graph.getByRole('button', { name: 'Double jump' }).click()
  await expect(page.getByRole('region', { name: 'Without Double jump' })).toContainText('Goal unreachable')
  await expect(graph.getByRole('button', { name: 'Yellow key' })).toHaveAttribute('title', /unreachable/)
  await expectGoalStatus(page, 'reachable')
  await editor.saveScreenshot('progression-without')
})

test('a soft-lock and a sequence break are named and replayed', async ({ launch }) => {
  const rows = ['.'.repeat(20), '.'.repeat(20), '...P................', '########............']
  rows.push(...Array<string>(6).fill('########............'), '########..........G.', '#'.repeat(20))
  const level = { ...JSON.parse(createLevelFileFromRows(rows)), version: 2 }
  level.entities.push({ kind: 'key', x: 0, y: 2, color: 'red' })
  level.shapes = [{ role: 'solid', x: 16, y: -8, width: 1, height: 19, lock: { color: 'red' } }]
  level.marks = [{ x: 5, y: 1, width: 2, height: 2, requires: 'red' }]
  const editor = await launch({ files: { 'a.level.json': JSON.stringify(level) }, open: 'a.level.json' })
  const { page } = editor
  const replay = page.getByRole('region', { name: 'Replay' })
  await expectGoalStatus(page, 'reachable')

  await getProblemList(page)
    .getByRole('button', { name: /sequence break/ })
    .click()
  await expect(replay).toContainText('can be entered without')
  await page.keyboard.press('Escape')
  await getProblemList(page)
    .getByRole('button', { name: /without the red key cannot be won/ })
    .click()
  await expect(replay).toContainText('without the red key cannot be won')
  await page.keyboard.press('Escape')
  await expect(page.getByRole('region', { name: 'Why not' })).toContainText('without the red key cannot be won')
  await editor.saveScreenshot('soft-lock')
})

test('one run for every coin names the coins that exclude each other, until one is erased', async ({ launch }) => {
  const rows = ['...........', '.....P.....', ...Array<string>(4).fill('##.#####.##'), '##o#####o##']
  rows.push('##.#####.##', '##.#####.##', '##G#####G##', '#'.repeat(11))
  const editor = await launch({ files: { 'a.level.json': createLevelFileFromRows(rows) }, open: 'a.level.json' })
  const { page } = editor
  const section = page.getByRole('region', { name: 'One run for every coin' })
  await expectGoalStatus(page, 'reachable')

  await section.getByRole('switch').click()
  await expect(section).toContainText('the coins at 2, 6 and at 8, 6 exclude each other')
  await editor.saveScreenshot('exclusive-coins')
  await editor.runMenuCommand('tool.eraser')
  await clickCell(page, 8, 6)
  await section.getByRole('button', { name: 'Watch the run' }).click()
  await expect(page.getByRole('region', { name: 'Replay' })).toContainText('One run for every coin')
})

test('a renamed ability keeps its ready-made values and the mark that requires it', async ({ launch }) => {
  const level = JSON.parse(createLevelFile({ version: 2 }))
  level.entities.push({ kind: 'ability', x: 4, y: 7, text: 'Double jump' })
  level.marks = [{ x: 10, y: 2, width: 2, height: 2, requires: 'Double jump' }]
  const editor = await launch({ files: { 'a.level.json': JSON.stringify(level) }, open: 'a.level.json' })
  const { page } = editor
  await editor.runMenuCommand('tool.select')
  await clickCell(page, 4, 7)
  await page.getByRole('textbox', { name: 'Entity name' }).fill('Wings')
  await page.keyboard.press('Enter')

  const { entities, marks } = JSON.parse(await saveAndReadFile(editor, 'a.level.json'))
  expect(entities).toContainEqual({ kind: 'ability', x: 4, y: 7, text: 'Wings', values: { airJumps: 1 } })
  expect(marks).toMatchObject([{ requires: 'Wings' }])
})
