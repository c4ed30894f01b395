import { expect, test } from './support'
import { clickCell } from './support/canvas'
import { chooseMoreSwatch, chooseMoreTool } from './support/palette'
import { getPlaytestBar } from './support/playtest'
import { createLevelFile, paintCell, getLevelTab } from './support/files'
import { expectGoalStatus } from './support/verdicts'

test('the palette, rebound keys, theme, layout and tabs work from the keyboard and are remembered', async ({
  launch,
}) => {
  const editor = await launch({ files: { 'a.level.json': createLevelFile(), 'tower.level.json': createLevelFile() } })
  const runPaletteQuery = async (query: string) => {
    await editor.page.keyboard.press('Control+k')
    await editor.page.getByRole('combobox', { name: 'Find a command or level' }).fill(query)
    await editor.page.keyboard.press('Enter')
  }
  await expect(getLevelTab(editor.page, 'a')).toBeVisible()
  await runPaletteQuery('tow')
  await expect(getLevelTab(editor.page, 'tower')).toHaveAttribute('aria-selected', 'true')
  await runPaletteQuery('theme dark')
  await expect(editor.page.locator('html')).toHaveClass('dark')

  await editor.page.keyboard.press('F1')
  await editor.page.getByRole('button', { name: 'Change the key for Undo' }).click()
  await editor.page.keyboard.press('Control+b')
  await expect(editor.page.getByText('Ctrl+B was taken from “Sidebar”')).toBeVisible()
  await editor.page.getByRole('button', { name: 'Change the key for Stop', exact: true }).click()
  await editor.page.keyboard.press('Control+o')
  await expect(editor.page.getByText('Ctrl+O was taken from')).toBeVisible()
  await editor.page.getByRole('button', { name: 'LDtk', exact: true }).click()
  await editor.page.keyboard.press('Escape')
  await editor.page.keyboard.press('Control+j')
  await editor.quit()

  const { page } = await editor.start({ open: null })
  await expect(getLevelTab(page, 'tower')).toHaveAttribute('aria-selected', 'true')
  await expect(page.locator('html')).toHaveClass('dark')
  await expect(page.getByRole('complementary', { name: 'Panels' })).toHaveCount(0)
  await paintCell(editor)
  await page.keyboard.press('Control+z')
  await expect(getLevelTab(page, 'tower, unsaved')).toBeVisible()
  await page.keyboard.press('Control+b')
  await expect(getLevelTab(page, 'tower')).toBeVisible()
  await expect(page.getByRole('navigation', { name: 'Project' })).toBeVisible()
  await page.keyboard.press('Control+Tab')
  await expect(getLevelTab(page, 'a')).toHaveAttribute('aria-selected', 'true')
  await page.keyboard.press('F1')
  await expect(page.getByRole('button', { name: 'LDtk', exact: true })).toHaveAttribute('aria-pressed', 'true')
})

test('the progress bar animates while the renderer thread is blocked, and then hides', async ({ launch }) => {
  const { app, page } = await launch({ files: { 'room.level.json': createLevelFile() }, open: 'room.level.json' })
  await expectGoalStatus(page, 'reachable')
  // The main process captures frames while the renderer's thread is blocked.
  const topRows = await app.evaluateHandle(({ BrowserWindow }) => {
    const rows: string[] = []
    BrowserWindow.getAllWindows()[0].webContents.beginFrameSubscription((frame) =>
      rows.push(frame.crop({ x: 0, y: 1, width: frame.getSize().width, height: 1 }).toDataURL()),
    )
    return rows
  })
  await expect.poll(() => topRows.evaluate((rows) => rows.length)).toBeGreaterThan(0)
  await page.evaluate(() =>
    addEventListener('keydown', ({ timeStamp }) => {
      while (performance.now() < timeStamp + 1500);
    }),
  )
  await page.keyboard.press('Shift')
  expect(await topRows.evaluate((rows) => new Set(rows).size)).toBeGreaterThan(3)
  await expect.poll(() => topRows.evaluate((rows) => rows.at(-1) === rows[0])).toBe(true)
})

test('rebinding a key removes only the bindings that conflict with it', async ({ launch }) => {
  const { page } = await launch({ files: { 'room.level.json': createLevelFile() }, open: 'room.level.json' })
  const getKeyButton = (name: string) => page.getByRole('button', { name: `Change the key for ${name}`, exact: true })
  async function bindKey(name: string, key: string) {
    await getKeyButton(name).click()
    await page.keyboard.press(key)
  }
  await expectGoalStatus(page, 'reachable')
  await page.keyboard.press('F1')
  await bindKey('Pause', 'p')
  await expect(getKeyButton('Rectangle')).toHaveText('P')
  await bindKey('Pause', 'z')
  await expect(page.getByText('Z is kept for moving the player.')).toBeVisible()
  await bindKey('Fill', 'Space')
  await expect(page.getByText('Space is kept for panning.')).toBeVisible()
  await bindKey('Fill', 'g')
  await page.getByRole('button', { name: 'LDtk', exact: true }).click()
  await expect(getKeyButton('Grid')).toHaveText('—')
  await page.getByRole('button', { name: 'Reset Fill' }).click()
  await expect(getKeyButton('Grid')).toHaveText('G')
  await page.keyboard.press('Escape')

  await page.keyboard.press('Control+4')
  await expect(page.getByRole('tab', { name: 'Layers' })).toBeFocused()
  await page.keyboard.press('Control+k')
  await expect(page.getByRole('option', { name: /Keyboard shortcuts/ })).toBeAttached()
})

test('a first level shows the basic tools, and the rest are one click away', async ({ launch }) => {
  const { page } = await launch({ files: { 'a.level.json': createLevelFile() }, open: 'a.level.json' })
  const palette = page.getByRole('toolbar', { name: 'Cells and entities' })
  const tabs = page.getByRole('tablist', { name: 'Panels' }).getByRole('tab')
  await expect(tabs).toHaveText(['Problems', 'Feel', 'Play', 'Layers', 'Level'])
  await expect(palette.getByRole('button', { name: 'Key' })).toHaveCount(0)

  await chooseMoreSwatch(page, 'Key')
  await clickCell(page, 5, 8)
  await expect(tabs.last()).toHaveText('Items')
  await chooseMoreTool(page, 'Link items')
  await expect(page.getByRole('button', { name: 'More tools' })).toHaveAttribute('aria-pressed', 'true')
  await expect(palette.getByRole('button', { name: 'Key' })).toHaveAttribute('aria-pressed', 'false')
  await page.keyboard.press('Enter')
  await expect(getPlaytestBar(page)).toBeVisible()
})

test('the smallest window leaves most of the canvas to the level', async ({ launch }) => {
  const editor = await launch({ copyFrom: 'levels', size: { width: 900, height: 600 } })
  const { page } = editor
  const getBoundingBoxes = () =>
    Promise.all(
      ['Level canvas', 'Cells and entities', 'Minimap'].map(
        async (name) => (await page.getByLabel(name, { exact: true }).boundingBox())!,
      ),
    )
  async function measureCoveredFraction(): Promise<number> {
    const [canvas, palette, minimap] = (await getBoundingBoxes()).map(({ width, height }) => width * height)
    return (palette + minimap) / canvas
  }
  await page.getByLabel('Level canvas').focus()
  for (let step = 0; step < 4; step++) await page.keyboard.press('+')
  await editor.saveScreenshot('smallest-window')
  const [canvas, palette] = await getBoundingBoxes()
  expect(canvas.width).toBeGreaterThan(500)
  expect(palette.height).toBeLessThan(45)
  expect(await measureCoveredFraction()).toBeLessThan(0.12)

  await editor.runMenuCommand('view.sidebar')
  await expect(page.getByText('02-mind-the-gap')).toBeVisible()
  await expect.poll(measureCoveredFraction).toBeLessThan(0.17)
  await editor.saveScreenshot('smallest-window-with-sidebar')
})
