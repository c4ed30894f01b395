import type { Page } from '@playwright/test'
import {
  formatObjectLayer,
  formatTileLayer,
  formatTileset,
  formatTmx,
  PROFILE_PROPERTY,
} from '../shared/formats/testing/sample-maps'
import { formatBox } from '../shared/formats/testing/sample-objects'
import { expect, test } from './support'
import { dragCells } from './support/canvas'
import { runCli } from './support/command'
import { enterValue, showPanel } from './support/feel-panel'
import { expectGoalStatus } from './support/verdicts'

const [WIDTH, HEIGHT] = [12, 10]
const createRows = (...bottomRows: string[]) => [
  ...Array<string>(HEIGHT - bottomRows.length).fill('.'.repeat(WIDTH)),
  ...bottomRows,
]
const GROUND_LAYER = formatTileLayer('Ground', createRows('111111111111'))
const WALL_ROWS = Array<string>(HEIGHT).fill('......1.....')

const getImportDialog = (page: Page) => page.getByRole('dialog', { name: /^Import/ })
const expectStatus = (page: Page) => expect(page.getByRole('status'))

/** Clicks tile (`x`, `y`) in the import dialog, where the map is centred and scaled to fit the canvas. */
async function clickTile(page: Page, x: number, y: number): Promise<void> {
  const canvas = getImportDialog(page).getByRole('application')
  const { width, height } = (await canvas.boundingBox())!
  const tile = 0.96 * Math.min(width / WIDTH, height / HEIGHT)
  await canvas.click({
    position: { x: width / 2 + (x + 0.5 - WIDTH / 2) * tile, y: height / 2 + (y + 0.5 - HEIGHT / 2) * tile },
  })
}

test('a guess is corrected in the dialog, and the command line finds the rules', async ({ launch }) => {
  const map = formatTmx(
    WIDTH,
    HEIGHT,
    '<tileset firstgid="1" source="gone.tsx"/>',
    GROUND_LAYER,
    formatTileLayer('Lava', createRows('...22222222.', '............')),
  )
  const editor = await launch({
    files: { 'maps/a.tmx': map, 'sets/art.tsx': formatTileset().replace(/<image.*?>/, '') },
  })
  const { page } = editor
  await editor.answerDialog('maps/a.tmx')
  await editor.runMenuCommand('import.map')
  const dialog = getImportDialog(page)

  await expect(dialog.getByRole('alert')).toContainText('gone.tsx')
  await editor.answerDialog('sets/art.tsx')
  await dialog.getByRole('button', { name: 'Relink…' }).click()
  await expect(dialog.getByRole('alert')).toBeHidden()
  await clickTile(page, 1, 8)
  await dialog.getByRole('button', { name: 'Place the goal' }).click()
  await clickTile(page, 11, 8)
  await clickTile(page, 5, 8)
  const lava = dialog.getByRole('list', { name: 'What is here' }).getByRole('combobox', { name: 'Lava' })
  await expect(lava).toHaveValue('hazard')
  await lava.selectOption('ignored')
  await dialog.getByRole('combobox', { name: 'Player' }).selectOption('classic')
  await expect(dialog).toContainText('Body 1 × 1 tiles')
  await dialog.getByRole('spinbutton', { name: 'A tile in the game' }).fill('64')
  await page.keyboard.press('Enter')
  await expect(dialog).toContainText(/Body 0\.5 × 0\.5 tiles; jumps [23]\.?\d? high/)
  await editor.saveScreenshot('import-dialog')
  await dialog.getByRole('button', { name: 'Apply' }).click()

  await expectStatus(page).toContainText(/\breachable/)
  const { status, stderr } = runCli(editor, 'check', 'maps/a.tmx')
  expect(stderr).toContain('layer:Lava (8 tiles; your rule)')
  expect(status).toBe(0)
  expect(JSON.parse(editor.readFile('foothold.json')).imports['maps/a.tmx']).toMatchObject({
    profile: 'classic',
    tileSize: 64,
  })
  expect(editor.readFile('maps/a.tmx')).toBe(map)

  await editor.runMenuCommand('import.settings')
  await dialog.getByRole('button', { name: /game’s numbers/ }).click()
  await page.getByRole('button', { name: 'Create profile' }).click()
  await expect.poll(() => JSON.parse(editor.readFile('foothold.json')).imports['maps/a.tmx'].profile).toBe('my-game')
  await expect.poll(() => runCli(editor, 'check', 'maps/a.tmx').status).toBe(0)
})

test('a linked map is reloaded after each save, recovers from a corrupt one, and is never written', async ({
  launch,
}) => {
  const entityLayer = formatObjectLayer('Things', 'type="player" x="48" y="288"', 'type="exit" x="336" y="272"')
  const map = (...layers: string[]) => formatTmx(WIDTH, HEIGHT, PROFILE_PROPERTY, GROUND_LAYER, ...layers, entityLayer)
  const editor = await launch({ files: { 'a.tmx': map(), '../elsewhere/b.tmx': map() }, open: 'a.tmx' })
  const { page } = editor
  await expectStatus(page).toContainText(/\breachable/)
  editor.writeFile('a.tmx', map(formatTileLayer('Walls', WALL_ROWS)))
  await expectStatus(page).toContainText('unreachable')
  editor.writeFile('a.tmx', '<map')
  await expect(page.getByText('not valid XML').first()).toBeVisible()
  editor.writeFile('a.tmx', map())
  await expectStatus(page).toContainText(/\breachable/)
  await editor.answerDialog('copy.level.json')
  await page.keyboard.press('ControlOrMeta+S')
  await expect.poll(() => runCli(editor, 'check', 'copy.level.json').status).toBe(0)
  expect(editor.readFile('a.tmx')).toBe(map())

  await editor.answerDialog('../elsewhere/b.tmx')
  await editor.runMenuCommand('import.map')
  await getImportDialog(page).getByRole('button', { name: 'Cancel' }).click()
  await expect(page.getByText('Follows b.tmx')).toBeVisible()
  editor.writeFile('../elsewhere/b.tmx', map(formatTileLayer('Walls', WALL_ROWS)))
  await expectStatus(page).toContainText('unreachable')
  expect(runCli(editor, 'check', 'b.level.json').status).toBe(1)

  await page.keyboard.press('ControlOrMeta+W')
  const row = page.getByRole('list', { name: 'Levels', exact: true }).getByRole('listitem').filter({ hasText: /^b/ })
  await expect(row.getByRole('img', { name: 'goal unreachable' })).toHaveCSS('opacity', '1')
  editor.writeFile('../elsewhere/b.tmx', map())
  await expect(row.getByRole('img', { name: 'goal reachable' })).toBeVisible()

  await row.click()
  await showPanel(page, 'Level')
  await enterValue(page, 'Cell size', 64)
  await page.keyboard.press('ControlOrMeta+S')
  await expect.poll(() => JSON.parse(editor.readFile('b.level.json')).cellSize).toBe(64)
  runCli(editor, 'convert', 'b.level.json', '../reread.level.json')
  expect(JSON.parse(editor.readFile('../reread.level.json')).cellSize).toBe(64)
})

test('import rules follow a renamed profile and a renamed file', async ({ launch }) => {
  const roles = { 'char:%': 'solid' }
  const editor = await launch({
    files: {
      'a.txt': 'P...G\n##%##\n',
      'hero.profile.json': JSON.stringify({ version: 1, name: 'Hero', model: 'kinematic', values: {} }),
      'foothold.json': JSON.stringify({ version: 1, imports: { 'a.txt': { roles, profile: 'hero' } } }),
    },
  })
  const { page } = editor
  async function renameEntry(row: RegExp, name: string): Promise<void> {
    await page.getByRole('navigation', { name: 'Project' }).getByText(row).click({ button: 'right' })
    await page.getByRole('menuitem', { name: 'Rename' }).click()
    await page.getByRole('dialog').getByRole('textbox').fill(name)
    await page.keyboard.press('Enter')
  }
  const readImportRules = () => JSON.parse(editor.readFile('foothold.json')).imports
  await renameEntry(/^Hero$/, 'knight')
  await expect.poll(readImportRules).toEqual({ 'a.txt': { roles, profile: 'knight' } })
  await renameEntry(/^a$/, 'b')
  await expect.poll(readImportRules).toEqual({ 'b.txt': { roles, profile: 'knight' } })
  expect(runCli(editor, 'check', 'b.txt').stdout).toContain('b.txt (knight)')
})

test('text in another legend is mapped from the keyboard', async ({ launch }) => {
  const editor = await launch({ files: { 'a.txt': 'P.%.G\n#####\n' }, open: '.' })
  const dialog = getImportDialog(editor.page)
  await editor.answerDialog('a.txt')
  await editor.runMenuCommand('import.map')
  await dialog.getByRole('combobox', { name: '"%"' }).press('w')
  await dialog.getByRole('button', { name: 'Apply' }).press('Enter')
  await expectStatus(editor.page).toContainText(/\breachable/)
  expect(JSON.parse(editor.readFile('foothold.json')).imports['a.txt'].roles['char:%']).toBe('water')
})

test('a map follows the class defaults in its Tiled project', async ({ launch }) => {
  const formatProject = (isDeadly: boolean) =>
    JSON.stringify({ propertyTypes: [{ name: 'Magma', members: [{ name: 'deadly', type: 'bool', value: isDeadly }] }] })
  const markers = formatObjectLayer('Things', 'type="start" x="16" y="288"', 'type="goal" x="368" y="288"')
  const ground = formatTileLayer('Ground', createRows('122222222221'))
  const map = formatTmx(WIDTH, HEIGHT, PROFILE_PROPERTY, formatTileset('<tile id="1" type="Magma"/>'), ground, markers)
  const files = { 'maps/a.tmx': map, 'game.tiled-project': formatProject(true) }
  const editor = await launch({ files, open: 'maps/a.tmx' })
  await expectStatus(editor.page).toContainText('Goal unreachable')
  editor.writeFile('game.tiled-project', formatProject(false))
  await expectStatus(editor.page).toContainText('Goal reachable')
})

test('a path that the map lacks is drawn once, and survives a change of the map', async ({ launch }) => {
  const ramp = formatBox('solid', [8, 9, 0, 0], {}, '<polygon points="0,0 100,-40 100,0"/>')
  const formatMap = (goalY: number) => {
    const objects = [
      formatBox('Lift', [3, 8, 2, 0.25]),
      formatBox('start', [1, 8]),
      formatBox('goal', [4, goalY]),
      ramp,
    ]
    return formatTmx(WIDTH, HEIGHT, PROFILE_PROPERTY, GROUND_LAYER, formatObjectLayer('Things', ...objects))
  }
  const editor = await launch({ files: { 'a.tmx': formatMap(0), 'foothold.json': '{"version":1}' }, open: 'a.tmx' })
  const { page } = editor
  const readPath = () =>
    JSON.parse(editor.readFile('foothold.json')).imports?.['a.tmx']?.paths?.['object:Things/#1'].path
  await expectGoalStatus(page, 'unknown')

  await page.getByRole('combobox', { name: /^Draw a path/ }).selectOption({ label: 'Lift at 3, 8' })
  await expectGoalStatus(page, 'unreachable')
  await dragCells(page, [6.5, 7.625], [3.5, 1.625])
  await expect.poll(readPath).toMatchObject([
    { x: 0, y: 0 },
    { x: 0, y: -6 },
  ])
  await expectGoalStatus(page, 'reachable')
  await editor.saveScreenshot('import-drawn-path')

  editor.writeFile('a.tmx', formatMap(1))
  expect(runCli(editor, 'check', 'a.tmx').stdout).toMatch(/goal +reachable/)
  await expectGoalStatus(page, 'reachable')
  await expect(page.getByRole('tab', { name: /my edits/ })).toHaveCount(0)
  await editor.runMenuCommand('import.settings')
  await expect(getImportDialog(page).getByRole('combobox', { name: 'Lift' })).toHaveValue('oneWay')
  await editor.saveScreenshot('import-shapes')
})

test('a map asks for its player, then for the role of an unrecognised object', async ({ launch }) => {
  const objects = [formatBox('start', [1, 8]), formatBox('Mushroom', [5, 8]), formatBox('goal', [5, 0])]
  const map = formatTmx(WIDTH, HEIGHT, GROUND_LAYER, formatObjectLayer('Things', ...objects))
  const editor = await launch({ files: { 'a.tmx': map, 'foothold.json': '{"version":1}' }, open: 'a.tmx' })
  const { page } = editor
  await expectGoalStatus(page, 'unknown')
  expect(runCli(editor, 'check', 'a.tmx').stdout).toContain('No player is chosen')
  await page.getByRole('button', { name: 'Choose the player…' }).click()
  await getImportDialog(page).getByRole('combobox', { name: 'Player' }).selectOption('modern')
  await getImportDialog(page).getByRole('button', { name: 'Apply' }).click()

  const question = page.getByRole('group', { name: 'Unrecognised object' })
  await expect(question).toContainText('Mushroom')
  await editor.saveScreenshot('import-unrecognised')
  await question.getByRole('button', { name: 'Scenery' }).click()
  await expectGoalStatus(page, 'unreachable')
  await expect(question).toBeHidden()
  await expect.poll(() => runCli(editor, 'check', 'a.tmx').stdout).toMatch(/goal +unreachable/)
})
