import { execFile } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { CLI_PATH, expect, REPOSITORY_ROOT, test } from './support'
import {
  SNAPSHOT_DELAY_MS,
  createLevelFile,
  paintCell,
  countPaintedCells,
  saveAndReadFile,
  getLevelTab,
  TEXT_LEVEL,
} from './support/files'
import { KILL_TEST_OPTIONS, killWhileEditing } from './support/kills'

test('a first launch offers a copy of the samples; a second launch and a drop open files in it', async ({ launch }) => {
  const editor = await launch({ files: { 'second é.txt': TEXT_LEVEL, 'dropped.txt': TEXT_LEVEL }, open: null })
  const { page, workspace } = editor
  await page.getByRole('button', { name: 'Open a copy of the sample project' }).click()
  await expect(page.getByRole('tablist', { name: 'Open levels' }).getByRole('tab')).toHaveCount(1)
  const listLevelFiles = (directory: string) => readdirSync(directory).filter((name) => name.endsWith('.level.json'))
  expect(listLevelFiles(join(workspace.homeDirectory, 'Foothold Samples'))).toEqual(
    listLevelFiles(join(REPOSITORY_ROOT, 'levels')),
  )

  await promisify(execFile)(process.execPath, [CLI_PATH, 'second é.txt'], {
    cwd: workspace.projectDirectory,
    env: workspace.env,
  })
  await expect(getLevelTab(page, 'second é')).toBeVisible()

  const cdpSession = await page.context().newCDPSession(page)
  const data = { items: [], files: [editor.resolvePath('dropped.txt')], dragOperationsMask: 1 }
  // A real drag repeats `dragOver`. This one sends it once and fails if the page changes, so it is retried.
  await expect(async () => {
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await cdpSession.send('Input.dispatchDragEvent', { type, x: 640, y: 400, data })
    await expect(getLevelTab(page, 'dropped')).toBeVisible({ timeout: 3000 })
  }).toPass({ timeout: 20_000 })
})

test('edits are recovered after a renderer crash and after an immediate quit', async ({ launch }) => {
  const file = 'cave.level.json'
  const editor = await launch({ files: { [file]: createLevelFile() } })
  await paintCell(editor)
  await editor.quit()
  await editor.start()
  await expect(getLevelTab(editor.page, 'cave, unsaved')).toBeVisible()

  await paintCell(editor, 1)
  await editor.page.waitForTimeout(SNAPSHOT_DELAY_MS)
  // Playwright detaches from a crashed page, so the main process reports the title after the reload.
  const title = await editor.app.evaluate(async ({ BrowserWindow }) => {
    const [window] = BrowserWindow.getAllWindows()
    window.setTitle('')
    process.kill(window.webContents.getOSProcessId(), 'SIGKILL')
    while (!window.getTitle().includes('•')) await new Promise((resolve) => setTimeout(resolve, 50))
    return window.getTitle()
  })
  expect(title).toContain('cave •')
  await editor.quit()
  expect(countPaintedCells(editor.readFile(file))).toBe(0)
  await editor.start()
  await expect(getLevelTab(editor.page, 'cave, unsaved')).toBeVisible()
  expect(countPaintedCells(await saveAndReadFile(editor, file))).toBe(2)
})

// `npm run bench kills` repeats this 200 times, and measures the age of lost edits.
test('SIGKILL during editing and saving neither corrupts the file nor reverts a save', async ({ launch }) => {
  const editor = await launch(KILL_TEST_OPTIONS)
  let saveCount = 0
  for (let seed = 2; saveCount < 5; seed += 2) saveCount += (await killWhileEditing(editor, seed)).saveCount
})

test('closing asks for confirmation when a snapshot cannot be written', async ({ launch }) => {
  const file = 'cave.level.json'
  const editor = await launch({
    files: { [file]: createLevelFile(), '../home/recovery': 'a file where the directory belongs' },
  })
  await paintCell(editor)
  const dialogMessage = await editor.app.evaluate(({ BrowserWindow, dialog }) => {
    BrowserWindow.getAllWindows()[0].close()
    return new Promise((resolve) => {
      const answerKeepWorking = async (_window: unknown, { message }: { message: string }) => {
        resolve(message)
        return { response: 0 }
      }
      Object.assign(dialog, { showMessageBox: answerKeepWorking })
    })
  })
  expect(dialogMessage).toContain('could not be put aside')
  expect(countPaintedCells(await saveAndReadFile(editor, file))).toBe(1)
  await editor.quit()
})
