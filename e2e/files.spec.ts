import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs'
import { expect, test } from './support'
import {
  clickDialogButton,
  createLevelFile,
  paintCell,
  countPaintedCells,
  saveAndReadFile,
  getLevelTab,
  TEXT_LEVEL,
} from './support/files'

test('a level is made, saved, renamed, duplicated, restored from history and trashed', async ({ launch }) => {
  const editor = await launch({ files: { 'cave.level.json': createLevelFile({ studio: { id: 7 } }) } })
  const { page } = editor
  await paintCell(editor)
  await expect(getLevelTab(page, 'cave, unsaved')).toBeVisible()
  const savedText = await saveAndReadFile(editor, 'cave.level.json')
  expect(countPaintedCells(savedText)).toBe(1)
  expect(JSON.parse(savedText).studio).toEqual({ id: 7 })

  await page.keyboard.press('F2')
  await page.keyboard.type('a/b')
  await expect(page.getByRole('button', { name: 'Rename', exact: true })).toBeDisabled()
  await page.getByRole('textbox', { name: 'Name', exact: true }).last().fill('grotto é')
  await page.keyboard.press('Enter')
  await expect(getLevelTab(page, 'grotto é')).toBeVisible()
  expect(existsSync(editor.resolvePath('cave.level.json'))).toBe(false)

  await editor.runMenuCommand('file.history')
  await clickDialogButton(page, 'Restore')
  await expect(getLevelTab(page, 'grotto é, unsaved')).toBeVisible()
  expect(countPaintedCells(editor.readFile('grotto é.level.json'))).toBe(1)
  expect(countPaintedCells(await saveAndReadFile(editor, 'grotto é.level.json'))).toBe(0)

  const rows = page.getByRole('list', { name: 'Levels', exact: true }).getByRole('listitem')
  await rows.first().click({ button: 'right' })
  await page.getByRole('menuitem', { name: 'Duplicate' }).click()
  await expect(getLevelTab(page, 'grotto é-2')).toBeVisible()
  await expect(rows).toHaveCount(2)
  await editor.runMenuCommand('file.trash')
  await clickDialogButton(page, 'Move to trash')
  await expect(rows).toHaveCount(1)
  expect(existsSync(editor.resolvePath('grotto é-2.level.json'))).toBe(false)

  await page.keyboard.press('Control+n')
  await page.keyboard.type('tower')
  await page.keyboard.press('Enter')
  await expect(getLevelTab(page, 'tower')).toBeVisible()
  await paintCell(editor)
  await page.keyboard.press('Control+w')
  await clickDialogButton(page, 'Cancel')
  await expect(getLevelTab(page, 'tower, unsaved')).toBeVisible()
  await page.keyboard.press('Control+w')
  await clickDialogButton(page, 'Discard edits')
  await expect(page.getByRole('tab', { name: 'tower' })).toHaveCount(0)
})

test('changes on disk reload a clean level, and never discard unsaved edits', async ({ launch }) => {
  const file = 'cave.level.json'
  const editor = await launch({ files: { [file]: createLevelFile() } })
  const { page } = editor
  const createLevelWithBlocks = (count: number) =>
    createLevelFile().replace('.'.repeat(24), '#'.repeat(count).padEnd(24, '.'))
  await expect(getLevelTab(page, 'cave')).toBeVisible()

  editor.writeFile(file, createLevelWithBlocks(5))
  await expect(page.getByText('Reloaded “cave”')).toBeVisible()
  await page.keyboard.press('Control+z')
  await expect(getLevelTab(page, 'cave, unsaved')).toBeVisible()
  expect(countPaintedCells(await saveAndReadFile(editor, file))).toBe(0)

  await paintCell(editor)
  editor.writeFile(file, createLevelWithBlocks(7))
  await clickDialogButton(page, 'Load from disk')
  await getLevelTab(page, 'cave (my edits), unsaved').click()
  await editor.answerDialog('mine.level.json')
  expect(countPaintedCells(await saveAndReadFile(editor, 'mine.level.json'))).toBe(1)
  expect(countPaintedCells(editor.readFile(file))).toBe(7)

  await getLevelTab(page, 'cave').click()
  await paintCell(editor)
  editor.writeFile(file, createLevelWithBlocks(3))
  await clickDialogButton(page, 'Keep my edits')
  await expect(getLevelTab(page, 'cave (from disk), unsaved')).toBeVisible()
  expect(countPaintedCells(await saveAndReadFile(editor, file))).toBe(8)

  const conflictedText = createLevelWithBlocks(2).replace('  "width"', '<<<<<<< HEAD\n  "width"')
  editor.writeFile(file, conflictedText)
  await expect(page.getByRole('alert').filter({ hasText: /line 4.*conflict/ })).toBeVisible()
  await page.keyboard.press('Control+s')
  await expect(page.getByRole('dialog', { name: '“cave” was not saved' })).toBeVisible()
  await clickDialogButton(page, 'Cancel')
  expect(editor.readFile(file)).toBe(conflictedText)

  rmSync(editor.resolvePath(file))
  await page.getByRole('button', { name: 'Save it again' }).click()
  await expect(getLevelTab(page, 'cave')).toBeVisible()
  expect(countPaintedCells(editor.readFile(file))).toBe(8)
})

test('bad files are refused, and lossy or failed saves lose nothing', async ({ launch }) => {
  const newerVersionText = createLevelFile({ version: 99 })
  const editor = await launch({
    files: {
      'plain.txt': TEXT_LEVEL,
      'newer.level.json': newerVersionText,
      'orphan.level.json': createLevelFile({ profile: 'gone' }),
      'sub/deep.level.json': createLevelFile(),
    },
    open: 'plain.txt',
  })
  const { page } = editor
  const openLevel = (name: string) => page.getByRole('navigation').getByRole('button', { name }).click()
  await paintCell(editor)
  expect(countPaintedCells(await saveAndReadFile(editor, 'plain.txt'))).toBe(1)
  await page.getByLabel('Player profile').selectOption('classic')
  await page.keyboard.press('Control+s')
  await expect(page.getByRole('dialog')).toContainText('the choice of profile')
  await editor.answerDialog('full.level.json')
  await clickDialogButton(page, 'Save as a Foothold level…')
  await expect(getLevelTab(page, 'full')).toBeVisible()
  expect(JSON.parse(editor.readFile('full.level.json')).profile).toBe('classic')

  await openLevel('newer')
  await expect(page.getByRole('alert')).toContainText('a newer Foothold wrote this file')
  await page.getByRole('alert').getByRole('button', { name: 'Dismiss' }).click()
  expect(editor.readFile('newer.level.json')).toBe(newerVersionText)

  await openLevel('orphan')
  await expect(page.getByText('The profile “gone” is missing')).toBeVisible()
  await paintCell(editor)
  expect(JSON.parse(await saveAndReadFile(editor, 'orphan.level.json')).profile).toBe('gone')

  await openLevel('deep')
  await expect(getLevelTab(page, 'deep')).toBeVisible()
  await paintCell(editor)
  mkdirSync(editor.resolvePath('../away'))
  renameSync(editor.resolvePath('sub'), editor.resolvePath('../away/sub'))
  await page.keyboard.press('Control+s')
  await editor.answerDialog('rescued.level.json')
  await clickDialogButton(page, 'Save as…')
  await expect(getLevelTab(page, 'rescued')).toBeVisible()
  expect(countPaintedCells(editor.readFile('rescued.level.json'))).toBe(1)
})

test('saving a level to another directory rebases its image path and saves its profile', async ({ launch }) => {
  const sheet = { kind: 'sheet', name: 'rock', firstTile: 1, image: 'art/rock.png', tileWidth: 16, tileHeight: 16 }
  const art = { tilesets: [{ ...sheet, margin: 0, spacing: 0, columns: 2, tileCount: 4 }] }
  const editor = await launch({
    files: { 'cave.level.json': createLevelFile({ art }), 'deep/note.txt': TEXT_LEVEL },
    open: 'cave.level.json',
  })
  const { page } = editor
  await page.getByRole('tab', { name: 'Feel' }).click()
  await page.getByRole('spinbutton', { name: 'Jump height' }).first().fill('2.5')
  await editor.answerDialog('deep/moved.level.json')
  await page.keyboard.press('Control+Shift+s')
  await expect(getLevelTab(page, 'moved')).toBeVisible()
  const movedLevel = JSON.parse(editor.readFile('deep/moved.level.json'))
  expect([movedLevel.art.tilesets[0].image, movedLevel.profile]).toEqual(['../art/rock.png', 'my-modern'])
  expect(JSON.parse(editor.readFile('my-modern.profile.json')).values.jumpHeight).toBe(2.5)
  expect(editor.readFile('cave.level.json')).toBe(createLevelFile({ art }))
})

test('what is being typed stays with its level when the tab changes or closes', async ({ launch }) => {
  const editor = await launch({ files: { 'a.level.json': createLevelFile(), 'b.level.json': createLevelFile() } })
  const { page } = editor
  await page.getByRole('navigation').getByText('b', { exact: true }).click()
  await expect(getLevelTab(page, 'b')).toBeVisible()
  await page.getByRole('tab', { name: 'Feel' }).click()
  await page.getByRole('spinbutton', { name: 'Jump height' }).first().fill('2.5')
  await editor.runMenuCommand('view.nextTab')
  await expect(getLevelTab(page, 'a')).toHaveAttribute('aria-selected', 'true')
  await expect(getLevelTab(page, 'b, unsaved')).toBeVisible()

  await page.getByRole('tab', { name: 'Level', exact: true }).click()
  await page.getByRole('textbox', { name: 'Level title' }).fill('Typed')
  await editor.runMenuCommand('file.close')
  await clickDialogButton(page, 'Save')
  await expect.poll(() => JSON.parse(editor.readFile('a.level.json')).name).toBe('Typed')
})

test('a profile that cannot be saved does not block saving levels, and can be saved elsewhere', async ({ launch }) => {
  const profileText = JSON.stringify({ version: 1, name: 'Hero', model: 'kinematic', values: {} })
  const editor = await launch({
    files: { 'a.level.json': createLevelFile({ profile: 'hero' }), 'hero.profile.json': profileText },
  })
  const { page } = editor
  await paintCell(editor)
  await page.getByRole('tab', { name: 'Feel' }).click()
  await page.getByRole('spinbutton', { name: 'Jump height' }).first().fill('2.5')
  editor.writeFile('hero.profile.json', '{')
  await editor.runMenuCommand('file.saveAll')
  await expect.poll(() => countPaintedCells(editor.readFile('a.level.json'))).toBe(1)

  await editor.answerDialog('../rescued.profile.json')
  await page.getByRole('button', { name: 'Save a copy…' }).first().click()
  await expect.poll(() => existsSync(editor.resolvePath('../rescued.profile.json'))).toBe(true)
  expect(JSON.parse(editor.readFile('../rescued.profile.json')).values.jumpHeight).toBe(2.5)
  expect(editor.readFile('hero.profile.json')).toBe('{')
})

test('a level of a project inside the open one warns that its settings are not applied', async ({ launch }) => {
  const settings = JSON.stringify({ version: 1, smallestWindowTicks: 7 })
  const { page } = await launch({ files: { 'inner/a.level.json': createLevelFile(), 'inner/foothold.json': settings } })
  const banner = page.getByRole('alert').filter({ hasText: '“inner” is a project of its own' })
  await banner.getByRole('button', { name: 'Open that project' }).click()
  await expect(page.getByRole('spinbutton', { name: 'Smallest window' })).toHaveValue('7')
  await expect(banner).toBeHidden()
})

test('opening a subdirectory warns that the settings of its project are not applied', async ({ launch }) => {
  const settings = JSON.stringify({ version: 1, smallestWindowTicks: 7 })
  const files = { 'world/a.level.json': createLevelFile(), 'foothold.json': settings }
  const editor = await launch({ files, open: 'world' })
  const banner = editor.page.getByRole('alert').filter({ hasText: 'This directory is part of the project' })
  await expect(banner).toContainText(`in ${editor.resolvePath('.')}.`)
  await editor.saveScreenshot('outer-project')
  editor.writeFile('world/foothold.json', settings)
  await expect(banner).toBeHidden()
})
