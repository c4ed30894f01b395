import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { GODOT_MASKS } from '../shared/editing/auto-tile-layouts'
import { SLOPE_SLOTS } from '../shared/level/auto-tile-slots'
import { expect, test, type EditorDriver } from './support'
import { clickCell, dragCells, getLevelCanvas, readColourAt } from './support/canvas'
import { createLevelFile } from './support/files'
import { chooseTiles } from './support/painting'
import { createBlobImage, createTilesetImage, getMaskColour, getTileColour } from './support/tileset-images'

const LEVEL_FILE = 'room.level.json'
const TILE_SIZE = { tileWidth: 16, tileHeight: 16 }
const SHEET = { kind: 'sheet', name: 'cave', firstTile: 1, image: 'cave.png', ...TILE_SIZE, columns: 4, tileCount: 16 }
const BLACK = [0, 0, 0]

const clickButton = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click()

async function expectColour(page: Page, x: number, y: number, colour: number[]) {
  await page.mouse.move(0, 0)
  await expect.poll(() => readColourAt(page, x, y), { intervals: [30] }).toEqual(colour)
}

async function expectSavedArt(editor: EditorDriver, art: object) {
  await editor.page.keyboard.press('Control+s')
  await expect.poll(() => JSON.parse(editor.readFile(LEVEL_FILE))).toMatchObject({ art })
}

/** A layer whose only tile is `tile`, on the cell 10, 3. */
const createLayer = (name: string, tile: number, fields: object = {}) => ({
  ...{ kind: 'tiles', name, ...TILE_SIZE, offsetX: 160, offsetY: 48, columns: 1, rows: 1, tiles: [`${tile}`] },
  ...fields,
})

/** Counts the redraws of the level's canvas in the next half second. */
const countRedraws = (page: Page) =>
  getLevelCanvas(page)
    .locator('canvas')
    .evaluate(async (canvas: HTMLCanvasElement) => {
      const context = canvas.getContext('2d')!
      let redrawCount = 0
      context.clearRect = (...args) => {
        redrawCount++
        CanvasRenderingContext2D.prototype.clearRect.apply(context, args)
      }
      await new Promise((resolve) => setTimeout(resolve, 500))
      return redrawCount
    })

test('a 47-tile set with weighted variants is set up in the window, undone and saved', async ({ launch }) => {
  const art = { tilesets: [{ ...SHEET, columns: 12, tileCount: 48 }] }
  const files = { [LEVEL_FILE]: createLevelFile({ art }), 'cave.png': createBlobImage() }
  const editor = await launch({ files, settings: { panel: 'layers' } })
  const { page } = editor
  await chooseTiles(page, [0, 0], [11, 3], 12)
  await page.getByLabel('Auto-tiling follows').selectOption({ label: 'Solid cells' })
  await expect(page.getByLabel('Layout of the chosen tiles')).toHaveValue('Godot, 12 × 4')
  await expect(page.getByLabel('Auto-tiling follows')).toContainText('Slope cells, up to the right')
  await clickButton(page, 'Rectangle')
  await dragCells(page, [4, 2], [8, 6])
  await dragCells(page, [9, 4], [12, 4])
  await expectColour(page, 4.5, 2.5, getMaskColour(28))
  await expectColour(page, 8.5, 4.5, getMaskColour(245))
  await expectColour(page, 6.5, 4.5, getMaskColour(255))
  await editor.saveScreenshot('blob-panel')

  await clickButton(page, 'Slots, slopes and variants…')
  const dialog = page.getByRole('dialog')
  await clickButton(page, 'Joined all round')
  await chooseTiles(dialog, [0, 3], [0, 3], 12)
  await clickButton(page, 'Add chosen tiles as variants')
  await dialog.getByRole('button', { name: 'Slope, up to the right', exact: true }).dblclick()
  await clickButton(page, 'Joined all round')
  await dialog.getByLabel('Weight of variant 1').fill('0')
  await dialog.getByLabel('Weight of variant 1').blur()
  await editor.saveScreenshot('auto-tiling-dialog')
  await clickButton(page, 'Done')
  await expectColour(page, 6.5, 4.5, getMaskColour(0))
  await page.keyboard.press('Control+z')
  const variants = [34, 37].map((tile) => ({ tile, weight: 1 }))
  await expectSavedArt(editor, { layers: [{ auto: { tiles: expect.arrayContaining([variants]) } }] })
  expect(JSON.parse(editor.readFile(LEVEL_FILE)).art.layers[0].auto.tiles[SLOPE_SLOTS[0].index]).toBe(37)
})

test('a Tiled tileset from outside the project brings its image and its terrain', async ({ launch }) => {
  const editor = await launch({ files: { [LEVEL_FILE]: createLevelFile() }, settings: { panel: 'layers' } })
  const { page } = editor
  const wangTiles = GODOT_MASKS.map((mask, id) =>
    mask ? `<wangtile tileid="${id}" wangid="${Array.from({ length: 8 }, (_, bit) => (mask >> bit) & 1)}"/>` : '',
  )
  const tilesetPath = join(editor.workspace.rootDirectory, 'pack/rock.tsx')
  editor.writeFile(join(tilesetPath, '../images/rock.png'), createBlobImage())
  editor.writeFile(
    tilesetPath,
    `<tileset name="rock" tilewidth="16" tileheight="16" tilecount="48" columns="12"><image source="images/rock.png"/>
<wangsets><wangset name="Cave" type="mixed"><wangcolor name="Rock"/>${wangTiles.join('')}</wangset></wangsets></tileset>`,
  )
  await editor.answerDialog(tilesetPath)
  await clickButton(page, 'Add a tileset…')
  await expect(page.getByRole('application', { name: 'Tiles of rock' })).toBeVisible()
  await clickButton(page, 'Add an art layer')
  await page.getByLabel('Auto-tiling follows').selectOption({ label: 'Solid cells' })
  await expect(page.getByLabel('Terrain', { exact: true }).locator('option:checked')).toHaveText('Cave: Rock')
  await expectColour(page, 5.5, 10.5, getMaskColour(124))
  await expectSavedArt(editor, { tilesets: [{ image: 'rock.png' }] })
})

test('a tile animates only while it is in view and motion is not reduced', async ({ launch }) => {
  const art = { background: '#000000', tilesets: [SHEET], layers: [createLayer('Torches', 1)] }
  const files = { [LEVEL_FILE]: createLevelFile({ art }), 'cave.png': createTilesetImage() }
  const editor = await launch({ files, settings: { panel: 'layers' } })
  const { page } = editor
  await page.emulateMedia({ reducedMotion: 'no-preference' })
  await chooseTiles(page, [0, 0], [2, 0])
  await clickButton(page, 'Tile animation')
  await clickButton(page, 'Animate chosen tiles')
  for (const index of [1, 2, 0]) await expectColour(page, 10.5, 3.5, getTileColour(index))
  await editor.saveScreenshot('tile-animation')
  expect(await countRedraws(page)).toBeGreaterThan(0)

  await page.emulateMedia({ reducedMotion: 'reduce' })
  await expect.poll(() => countRedraws(page)).toBe(0)
  await expectColour(page, 10.5, 3.5, getTileColour(0))
  await editor.runMenuCommand('view.tileAnimation')
  await expectColour(page, 10.5, 3.5, getTileColour(2))
  await dragCells(page, [18, 5], [3, 5], 'middle')
  await page.mouse.move(0, 0)
  await expect.poll(() => countRedraws(page)).toBe(0)
  const frames = [0, 1, 2].map((tile) => ({ tile, duration: 150 }))
  await expectSavedArt(editor, { tilesets: [{ animations: { 0: frames } }] })
})

test('a tinted layer scrolls by its parallax, except while it is painted on', async ({ launch }) => {
  const art = { background: '#000000', tilesets: [SHEET], layers: [createLayer('Hills', 16)] }
  const files = { [LEVEL_FILE]: createLevelFile({ art }), 'cave.png': createTilesetImage() }
  const editor = await launch({ files, settings: { panel: 'layers' } })
  const { page } = editor
  const tintedColour = [220, 0, 200]
  await clickButton(page, 'Hills')
  await page.getByLabel('Layer tint').fill('#ff00ff')
  await page.getByLabel('Horizontal parallax').fill('0.5')
  await page.getByLabel('Horizontal parallax').blur()
  await dragCells(page, [14, 5], [8, 5], 'middle')
  await chooseTiles(page, [3, 3], [3, 3])
  await clickCell(page, 16, 3)
  for (const x of [10.5, 16.5]) await expectColour(page, x, 3.5, tintedColour)
  await editor.saveScreenshot('layer-effects')

  await clickButton(page, 'Collision')
  await expectColour(page, 10.5, 3.5, BLACK)
  await expectColour(page, 13.5, 3.5, tintedColour)
  const expectedFields = { tint: '#ff00ff', parallax: { x: 0.5, y: 1, originX: 192, originY: 88 } }
  await expectSavedArt(editor, { layers: [expectedFields] })
})

test('the thumbnail of a level that is not open shows its art', async ({ launch }) => {
  const sprites = [{ tile: 6, x: 0, y: 0, width: 384, height: 176 }]
  const art = { tilesets: [SHEET], layers: [{ kind: 'sprites', name: 'Sky', sprites }] }
  const files = {
    [LEVEL_FILE]: createLevelFile(),
    'caves/deep.level.json': createLevelFile({ art }),
    'caves/cave.png': createTilesetImage(),
  }
  const { page } = await launch({ files, open: LEVEL_FILE })
  const thumbnail = page.getByRole('button', { name: /deep/ }).locator('canvas.thumbnail')
  const readCentreColour = (canvas: HTMLCanvasElement) => [
    ...canvas.getContext('2d')!.getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data,
  ]
  await expect.poll(() => thumbnail.evaluate(readCentreColour)).toEqual([...getTileColour(5), 255])
})
