import { spawn, spawnSync, type ChildProcess } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { test, type Browser, type BrowserContext, type Page } from '@playwright/test'
import { formatLdtk, createLdtkRoom } from '../shared/formats/testing/sample-maps'
import { CLI_PATH, expect, Workspace } from './support'
import { launchBrowser, waitForOutput } from './support/browser'
import { clickCell, dragCells, getLevelCanvas } from './support/canvas'
import { enterValue, showPanel } from './support/feel-panel'
import {
  clickDialogButton,
  SNAPSHOT_DELAY_MS,
  createLevelFile,
  paintCell,
  countPaintedCells,
  getLevelTab,
} from './support/files'
import { createTilesetImage } from './support/painting'
import { expectGoalStatus } from './support/verdicts'

const LEVEL_FILE = 'cave.level.json'

let workspace: Workspace
let browser: Browser | undefined
let context: BrowserContext
let server: ChildProcess | undefined

test.skip(spawnSync('which', ['chromium']).status !== 0, 'Chromium is not installed')
test.beforeEach(async () => {
  workspace = new Workspace({ files: { [LEVEL_FILE]: createLevelFile() } })
  browser = await launchBrowser()
  context = await browser.newContext({ viewport: { width: 1280, height: 800 } })
})
test.afterEach(async () => {
  await browser?.close()
  server?.kill()
  workspace.remove()
})

function startServer(...options: string[]): Promise<string> {
  server = spawn(process.execPath, [CLI_PATH, 'serve', workspace.projectDirectory, ...options], { env: workspace.env })
  return waitForOutput(server.stdout!, /http:\S+/)
}

async function openPage(address: string): Promise<Page> {
  const page = await context.newPage()
  await page.goto(address)
  await page.locator('.stage canvas').first().waitFor()
  return page
}

async function expectSavedCellCount(page: Page, expectedCount: number): Promise<void> {
  await page.keyboard.press('Control+s')
  await expect.poll(() => countPaintedCells(workspace.readFile(LEVEL_FILE))).toBe(expectedCount)
}

test('a tab reports a stopped server immediately, and its edits are recovered at the new address', async () => {
  const page = await openPage(await startServer())
  await expectGoalStatus(page, 'reachable')
  await paintCell({ page })
  await page.waitForTimeout(SNAPSHOT_DELAY_MS)
  server?.kill()
  await expect(page.getByRole('dialog', { name: 'This tab has lost its server' })).toBeVisible()

  const nextPage = await openPage(await startServer())
  await expect(nextPage.getByText('Your unsaved work is back')).toBeVisible()
  await expectSavedCellCount(nextPage, 1)
})

test('tabs over the connection limit wait for a free connection, and block no save', async () => {
  const address = await startServer()
  const pages: Page[] = []
  while (pages.length < 6) pages.push(await openPage(address))
  const [firstPage, secondPage, thirdPage] = pages
  const lastPage = pages[5]
  await expect(lastPage.getByRole('dialog', { name: 'Foothold is open in too many tabs' })).toBeVisible()
  await firstPage.bringToFront()
  await paintCell({ page: firstPage })
  await expectSavedCellCount(firstPage, 1)

  await secondPage.close()
  await thirdPage.close()
  await expect(lastPage.getByRole('dialog')).toHaveCount(0)
  await expect(lastPage.getByText('Reloaded “cave” from disk')).toBeVisible()
})

test('a stroke made just before a reload is still there after it', async () => {
  const page = await openPage(await startServer())
  page.on('dialog', (dialog) => dialog.accept())
  for (const cellIndex of [0, 1, 2]) {
    await expectGoalStatus(page, 'reachable')
    await paintCell({ page }, cellIndex)
    await page.reload()
  }
  await expect(page.getByText('Your unsaved work is back')).toBeVisible()
  await expectSavedCellCount(page, 3)
  await page.reload()
  await expectGoalStatus(page, 'reachable')
  await expect(page.getByRole('tab', { name: /unsaved/ })).toHaveCount(0)
})

test('offline edits can be downloaded, and are recovered from a server on the same port', async () => {
  const address = await startServer()
  const page = await openPage(address)
  page.on('dialog', (dialog) => dialog.accept())
  await expectGoalStatus(page, 'reachable')
  server?.kill()
  await clickDialogButton(page, 'Close')
  await paintCell({ page })
  await showPanel(page, 'Feel')
  await enterValue(page, 'Jump height', 3)
  await expect(page.getByRole('alert').filter({ hasText: 'lost its server' })).toBeVisible()

  await page.keyboard.press('Control+s')
  async function downloadFile(name: string): Promise<string> {
    const [file] = await Promise.all([page.waitForEvent('download'), clickDialogButton(page, `Download ${name}`)])
    expect(file.suggestedFilename()).toBe(name)
    return readFileSync(await file.path(), 'utf8')
  }
  expect(countPaintedCells(await downloadFile(LEVEL_FILE))).toBe(1)
  expect(JSON.parse(await downloadFile('my-modern.profile.json')).values.jumpHeight).toBe(3)

  await page.goto(await startServer('--port', new URL(address).port))
  await expect(page.getByText('Your unsaved work is back')).toBeVisible()
  await expectSavedCellCount(page, 1)
  expect(JSON.parse(workspace.readFile('my-modern.profile.json')).values.jumpHeight).toBe(3)
})

// This test runs in a browser, where each host call is an observable HTTP request.
test('saving a linked level does not read its map again, and Apply writes its file once', async () => {
  const createLdtkLevel = (name: string, x: number, row: string) =>
    createLdtkRoom(name, x, 0, [row, '1'.repeat(row.length)], [['Player', 0, 0]])
  workspace.writeFile(
    'world.ldtk',
    formatLdtk({ levels: [createLdtkLevel('Hall', 0, '........'), createLdtkLevel('Vault', 2000, '..1..')] }),
  )
  workspace.writeFile(LEVEL_FILE, createLevelFile({ name: 'Hall', link: { path: 'world.ldtk', level: 'Hall' } }))
  const page = await openPage(await startServer())
  const calls: string[] = []
  page.on('request', (request) => calls.push(`${request.url().split('/').at(-1)} ${request.postData()}`))
  const countCalls = (name: string) => calls.filter((call) => call.startsWith(name) && call.includes(LEVEL_FILE)).length
  const readSavedLevel = () => JSON.parse(workspace.readFile(LEVEL_FILE))

  await expect(page.getByText('8 × 2 tiles')).toBeVisible()
  await page.waitForTimeout(SNAPSHOT_DELAY_MS)
  calls.length = 0
  await page.keyboard.press('Control+s')
  await expect.poll(readSavedLevel).toMatchObject({ width: 8 })
  await page.waitForTimeout(SNAPSHOT_DELAY_MS)
  expect.soft([countCalls('saveFile'), countCalls('readReferenced')]).toEqual([1, 0])

  await page.getByRole('button', { name: 'Review the guess…' }).click()
  await page.getByRole('combobox', { name: 'Level', exact: true }).selectOption('Vault')
  calls.length = 0
  await clickDialogButton(page, 'Apply')
  await expect(page.getByText('5 × 2 tiles')).toBeVisible()
  await page.waitForTimeout(SNAPSHOT_DELAY_MS)
  expect(readSavedLevel()).toMatchObject({ name: 'Vault', width: 5, link: { level: 'Vault' } })
  expect(countCalls('saveFile')).toBe(1)
})

test('copy and paste work within the tab when the browser refuses the clipboard', async () => {
  const page = await openPage(await startServer())
  // Granting no permission denies them all.
  await context.grantPermissions([])
  await expectGoalStatus(page, 'reachable')
  await getLevelCanvas(page).focus()
  await page.keyboard.press('Control+v')
  await expect(page.getByRole('alert')).toContainText('denies this page access to the clipboard')

  await page.keyboard.press('r')
  await dragCells(page, [4, 10], [6, 10])
  await page.keyboard.press('Control+c')
  await page.keyboard.press('Control+v')
  await expect(page.getByRole('button', { name: 'Stamp', exact: true })).toHaveAttribute('aria-pressed', 'true')
  await clickCell(page, 8, 3)
  await expectSavedCellCount(page, 3)
})

test('a trashed level is listed in the trash, and is restored to its subdirectory', async () => {
  workspace.writeFile('world/hill.level.json', createLevelFile())
  const page = await openPage(await startServer())
  const row = page.getByRole('navigation', { name: 'Project' }).getByText('hill')
  await row.click({ button: 'right' })
  await page.getByRole('menuitem', { name: 'Move to trash…' }).click()
  await clickDialogButton(page, 'Move to trash')
  await expect(row).toHaveCount(0)
  expect(existsSync(workspace.resolvePath('world/hill.level.json'))).toBe(false)

  await page.getByRole('menuitem', { name: 'File', exact: true }).click()
  await page.getByRole('menuitem', { name: 'Trash…', exact: true }).click()
  await expect(page.getByRole('dialog', { name: 'Trash' })).toContainText('world/hill.level.json')
  await page.screenshot({ path: 'test-results/screenshots/served-trash.png' })
  await clickDialogButton(page, 'Restore')
  await expect(page.getByText('The trash is empty')).toBeVisible()
  await page.keyboard.press('Escape')
  await row.click()
  await expect(getLevelTab(page, 'hill')).toBeVisible()
})

test('the File menu moves the open level to the trash', async () => {
  const page = await openPage(await startServer())
  await page.getByRole('menuitem', { name: 'File', exact: true }).click()
  await page.getByRole('menuitem', { name: 'Move level to trash…' }).click()
  await clickDialogButton(page, 'Move to trash')
  await expect.poll(() => existsSync(workspace.resolvePath(LEVEL_FILE))).toBe(false)
})

test('a Godot scene without tiles is not offered as a level', async () => {
  workspace.writeFile('music.tscn', '[gd_scene format=3]\n\n[node name="Music" type="AudioStreamPlayer"]\n')
  spawnSync(process.execPath, [
    CLI_PATH,
    'convert',
    workspace.resolvePath(LEVEL_FILE),
    workspace.resolvePath('game.tscn'),
  ])
  const page = await openPage(await startServer())
  await expect(page.getByRole('navigation', { name: 'Project' }).getByRole('list', { name: 'Levels' })).toHaveText(
    /cave.*game(?!.*music)/s,
  )
  await page.keyboard.press('Control+o')
  await expect(page.getByRole('dialog').locator('.list-row')).toHaveText([LEVEL_FILE, 'game.tscn'])
  await page.keyboard.press('Escape')
  await expect(page.getByRole('dialog')).toHaveCount(0)
  await page.keyboard.press('Control+k')
  await page.keyboard.type('game')
  await expect(page.getByRole('option').filter({ hasText: /^\s*game/ })).toHaveCount(1)
  await page.keyboard.press('Control+a')
  await page.keyboard.type('music')
  await expect(page.getByRole('option').filter({ hasText: 'music' })).toHaveCount(0)
})

test('an error toast covers no control, and is dismissed automatically unless hovered', async () => {
  workspace.writeFile('damaged.level.json', '{')
  await context.clock.install()
  const page = await openPage(await startServer())
  await page.getByRole('navigation', { name: 'Project' }).getByText('damaged').click()
  const errorToast = page.locator('.toast[role=alert]')
  await errorToast.hover()
  await page.screenshot({ path: 'test-results/screenshots/served-toast.png' })
  const coveredControls = await errorToast.evaluate((toast) => {
    const toastBox = toast.getBoundingClientRect()
    const isCovered = (control: Element) => {
      const { left, right, top, bottom } = control.getBoundingClientRect()
      return left < toastBox.right && right > toastBox.left && top < toastBox.bottom && bottom > toastBox.top
    }
    const controls = [...document.querySelectorAll('button, input, select, aside')]
    return controls
      .filter((control) => !toast.contains(control) && isCovered(control))
      .map(({ outerHTML }) => outerHTML)
  })
  expect(coveredControls).toEqual([])

  await context.clock.fastForward(15_000)
  await expect(errorToast).toBeVisible()
  await page.mouse.move(0, 0)
  await context.clock.fastForward(15_000)
  await expect(errorToast).toHaveCount(0, { timeout: 2000 })
})

test("an export puts the level's images in a subdirectory, and refers to them there", async () => {
  const sheet = { kind: 'sheet', tileWidth: 16, tileHeight: 16, columns: 4, tileCount: 16 }
  const names = ['moss', 'rock']
  const tilesets = names.map((name, index) => ({ ...sheet, name, image: `${name}.png`, firstTile: 1 + 16 * index }))
  for (const { image } of tilesets) workspace.writeFile(image, createTilesetImage())
  workspace.writeFile(LEVEL_FILE, createLevelFile({ art: { tilesets } }))
  workspace.writeFile('game/.keep', '')
  const page = await openPage(await startServer())
  await page.keyboard.press('Control+e')
  await page.getByRole('dialog').getByText('.tmx', { exact: true }).click()
  await clickDialogButton(page, 'Export…')
  await clickDialogButton(page, 'game')
  await expect(page.getByText('Exported cave.tmx')).toBeVisible()
  expect(readdirSync(workspace.resolvePath('game')).sort()).toEqual([
    '.keep',
    'cave-images',
    'cave.collision.png',
    'cave.tmx',
  ])
  expect(readdirSync(workspace.resolvePath('game/cave-images')).sort()).toEqual(['moss.png', 'rock.png'])
  expect(workspace.readFile('game/cave.tmx')).toContain('source="cave-images/rock.png"')
})
