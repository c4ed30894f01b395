import { existsSync, readdirSync, renameSync, rmSync } from 'node:fs'
import { expect, test, type EditorDriver } from './support'
import { clickCell } from './support/canvas'
import {
  clickDialogButton,
  SNAPSHOT_DELAY_MS,
  createLevelFile,
  paintCell,
  countPaintedCells,
  saveAndReadFile,
  getLevelTab,
} from './support/files'

const createProfileText = (jumpHeight: number) =>
  JSON.stringify({ version: 1, name: 'Hero', model: 'kinematic', values: { jumpHeight } })
const getProfileRow = ({ page }: EditorDriver, name: string) =>
  page.getByRole('region', { name: 'Profiles' }).getByRole('button', { name, exact: true })

async function runProfileAction(editor: EditorDriver, name: string, action: string): Promise<void> {
  await getProfileRow(editor, name).click({ button: 'right' })
  await editor.page.getByRole('menuitem', { name: action }).click()
}

test('edits made after the first snapshot of a level are recovered after SIGKILL', async ({ launch }) => {
  const file = 'cave.level.json'
  const editor = await launch({ files: { [file]: createLevelFile() } })
  for (const cellIndex of [0, 1, 2]) {
    await paintCell(editor, cellIndex)
    await editor.page.waitForTimeout(SNAPSHOT_DELAY_MS)
  }
  await editor.kill()
  expect(readdirSync(`${editor.workspace.homeDirectory}/recovery`).join()).toContain('.amendment')
  await editor.start()
  await expect(getLevelTab(editor.page, 'cave, unsaved')).toBeVisible()
  expect(countPaintedCells(await saveAndReadFile(editor, file))).toBe(3)
})

test('unsaved levels and profiles survive kill -9, a crashed window and a quit', async ({ launch }) => {
  const file = 'cave.level.json'
  const editor = await launch({
    files: { [file]: createLevelFile({ profile: 'hero' }), 'hero.profile.json': createProfileText(3) },
  })
  await paintCell(editor)
  await runProfileAction(editor, 'Hero', 'Duplicate')
  await editor.page.waitForTimeout(SNAPSHOT_DELAY_MS)
  await editor.kill()
  expect(countPaintedCells(editor.readFile(file))).toBe(0)

  await editor.start()
  await expect(getProfileRow(editor, 'Hero 2 unsaved')).toBeVisible()
  await paintCell(editor, 1)
  await editor.page.waitForTimeout(SNAPSHOT_DELAY_MS)
  const titleAfterCrash = await editor.app.evaluate(async ({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0]
    const reloadPromise = new Promise((resolve) => webContents.once('did-finish-load', resolve))
    webContents.forcefullyCrashRenderer()
    await reloadPromise
    while (!webContents.getTitle().includes('cave')) await new Promise((resolve) => setTimeout(resolve, 50))
    return webContents.getTitle()
  })
  expect(titleAfterCrash).toContain('cave')
  await editor.quit()

  await editor.start()
  await paintCell(editor, 2)
  await editor.quit()

  await editor.start()
  await expect(getLevelTab(editor.page, 'cave, unsaved')).toBeVisible()
  const savedText = await saveAndReadFile(editor, file)
  expect([countPaintedCells(savedText), JSON.parse(savedText).profile]).toEqual([3, 'hero-2'])
  expect(JSON.parse(editor.readFile('hero-2.profile.json')).values.jumpHeight).toBe(3)

  await paintCell(editor, 3)
  await editor.quit()
  editor.writeFile(file, createLevelFile())
  await editor.start()
  await clickDialogButton(editor.page, 'Keep my edits')
  expect(countPaintedCells(await saveAndReadFile(editor, file))).toBe(4)
})

test('an uncommitted note is recovered, even after another process deleted the snapshot', async ({ launch }) => {
  const editor = await launch({ files: { 'cave.level.json': createLevelFile() } })
  await editor.page.getByRole('button', { name: 'Note', exact: true }).click()
  await clickCell(editor.page, 10, 5)
  const note = editor.page.getByRole('textbox', { name: 'Note text' })
  await note.pressSequentially('Make this gap wider', { delay: 100 })
  await editor.page.waitForTimeout(SNAPSHOT_DELAY_MS)
  await expect(note).toBeFocused()
  rmSync(`${editor.workspace.homeDirectory}/recovery`, { recursive: true })
  await editor.page.waitForTimeout(SNAPSHOT_DELAY_MS)
  await editor.kill()

  await editor.start()
  await expect(getLevelTab(editor.page, 'cave, unsaved')).toBeVisible()
  expect(await saveAndReadFile(editor, 'cave.level.json')).toContain('"Make this gap wider"')
})

test('an untitled level is recovered, as are edits in a closed or moved project', async ({ launch }) => {
  const editor = await launch({ open: null, files: { '../other/far.level.json': createLevelFile() } })
  await editor.page.getByRole('button', { name: 'New level…' }).click()
  await clickDialogButton(editor.page, 'Create')
  await expect(getLevelTab(editor.page, 'level-1, unsaved')).toBeVisible()
  await editor.quit()

  await editor.start({ open: null })
  await expect(getLevelTab(editor.page, 'level-1, unsaved')).toBeVisible()
  await editor.answerDialog('first.level.json')
  await saveAndReadFile(editor, 'first.level.json')
  await expect(editor.page.getByRole('heading', { name: 'project' })).toBeVisible()

  await editor.answerDialog('../other/far.level.json')
  await editor.page.keyboard.press('Control+o')
  await expect(getLevelTab(editor.page, 'far')).toBeVisible()
  await paintCell(editor)
  await editor.answerDialog('.')
  await editor.page.keyboard.press('Control+Shift+o')
  await expect(getLevelTab(editor.page, 'first')).toBeVisible()
  renameSync(editor.resolvePath('../other'), editor.resolvePath('../moved'))
  await editor.runMenuCommand('file.recover')
  await clickDialogButton(editor.page, 'Open')
  await expect(getLevelTab(editor.page, 'far, unsaved')).toBeVisible()
  await editor.answerDialog('found.level.json')
  expect(countPaintedCells(await saveAndReadFile(editor, 'found.level.json'))).toBe(1)
})

test('renaming a profile updates its levels, and a profile follows its file', async ({ launch }) => {
  const editor = await launch({
    files: {
      'a.level.json': createLevelFile({ profile: 'hero' }),
      'deep/b.level.json': createLevelFile({ profile: 'hero' }),
      'c.level.json': createLevelFile(),
      'hero.profile.json': createProfileText(3),
    },
  })
  const { page } = editor
  const readProfileId = (file: string) => JSON.parse(editor.readFile(file)).profile
  await paintCell(editor)
  await runProfileAction(editor, 'Hero', 'Rename…')
  await page.getByRole('dialog').getByRole('textbox').fill('Big Jo')
  await clickDialogButton(page, 'Rename')
  await expect(getProfileRow(editor, 'Big Jo')).toBeVisible()
  expect(['a.level.json', 'deep/b.level.json'].map(readProfileId)).toEqual(['big-jo', 'big-jo'])
  expect([editor.readFile('c.level.json'), countPaintedCells(editor.readFile('a.level.json'))]).toEqual([
    createLevelFile(),
    0,
  ])
  expect(existsSync(editor.resolvePath('hero.profile.json'))).toBe(false)
  expect(countPaintedCells(await saveAndReadFile(editor, 'a.level.json'))).toBe(1)
  expect(readProfileId('a.level.json')).toBe('big-jo')

  editor.writeFile('big-jo.profile.json', createProfileText(4))
  await expect(getProfileRow(editor, 'Hero')).toBeVisible()
  await page.keyboard.press('Control+z')
  await expect(getProfileRow(editor, 'Big Jo unsaved')).toBeVisible()
  editor.writeFile('big-jo.profile.json', createProfileText(5))
  await clickDialogButton(page, 'Keep my tuning')
  await expect(getProfileRow(editor, 'Hero (disk) unsaved')).toBeVisible()
  await page.keyboard.press('Control+Alt+s')
  await expect(page.getByRole('img', { name: 'unsaved' })).toHaveCount(0)
  const readJumpHeight = (id: string) => JSON.parse(editor.readFile(`${id}.profile.json`)).values.jumpHeight
  expect(['big-jo', 'big-jo-disk'].map(readJumpHeight)).toEqual([3, 5])
})
