import { join } from 'node:path'
import { FLIP_DIAGONAL, FLIP_Y } from '../shared/level/art'
import { clickCell, readColourAt, dragCells, hoverCell, getLevelCanvas } from './support/canvas'
import { expect, test, type EditorDriver } from './support'
import { createLevelFile } from './support/files'
import { chooseTiles, expectSaved, getTileColour, createTilesetImage } from './support/painting'

const LEVEL_FILE = 'room.level.json'
const WHITE = [255, 255, 255]
const expectFields = (editor: EditorDriver, fields: object) =>
  expectSaved(editor, LEVEL_FILE, JSON.parse, expect.objectContaining(fields))

async function expectColour({ page }: EditorDriver, x: number, y: number, colour: number[]) {
  // The brush's preview would be read with the level.
  await page.mouse.move(0, 0)
  await expect.poll(() => readColourAt(page, x, y)).toEqual(colour)
}

async function fillField({ page }: EditorDriver, label: string, text: string) {
  await page.getByLabel(label, { exact: true }).fill(text)
  await page.getByLabel(label, { exact: true }).blur()
}

test('a tileset, multi-tile brushes, layers and auto-tiling', async ({ launch }) => {
  const editor = await launch({
    files: { [LEVEL_FILE]: createLevelFile() },
    open: LEVEL_FILE,
    settings: { panel: 'layers' },
  })
  const { page } = editor
  const clickButton = (name: string) => page.getByRole('button', { name, exact: true }).click()

  await test.step('a PNG from outside the project, with a margin and spacing', async () => {
    const image = join(editor.workspace.rootDirectory, 'cave.png')
    editor.writeFile(image, createTilesetImage(8, 1, 2))
    await editor.answerDialog(image)
    await clickButton('Add a tileset…')
    for (const [label, value] of [
      ['Tile width', '8'],
      ['Margin', '1'],
      ['Spacing', '2'],
    ])
      await fillField(editor, label, value)
    await expect(page.getByText('4 × 4 tiles')).toBeVisible()
    await editor.saveScreenshot('tileset-dialog')
    await page.getByRole('textbox', { name: 'Tileset name' }).press('Enter')
  })

  await test.step('two tiles at once, then flipped', async () => {
    await chooseTiles(page, [1, 1], [2, 1])
    await clickCell(page, 3.5, 2)
    await page.keyboard.press('x')
    await clickCell(page, 3.5, 4)
    await expectColour(editor, 3.5, 2.5, getTileColour(5))
    await expectColour(editor, 4.5, 2.5, getTileColour(6))
    await expectColour(editor, 3.15, 2.15, WHITE)
    await expectColour(editor, 3.15, 4.15, getTileColour(6))
    await expectColour(editor, 3.85, 4.15, WHITE)
  })

  await test.step('order, visibility, lock and opacity', async () => {
    await clickButton('Add an art layer')
    await chooseTiles(page, [0, 0], [0, 0])
    await clickCell(page, 3, 2)
    await expectColour(editor, 3.5, 2.5, getTileColour(0))
    await clickButton('Move layer back')
    await expectColour(editor, 3.5, 2.5, getTileColour(5))
    await clickButton('Hide Art 1')
    await expectColour(editor, 3.5, 2.5, getTileColour(0))
    await clickButton('Lock Art 2')
    await clickCell(page, 8, 2)
    await expect(page.getByText('The layer “Art 2” is locked.')).toBeVisible()
    await page.getByRole('slider', { name: 'Layer opacity' }).fill('0.5')
    await expect.poll(() => readColourAt(page, 3.5, 2.5)).not.toEqual(getTileColour(0))
  })

  await test.step('an auto-tiled layer follows the collision layer', async () => {
    await clickButton('Add an art layer')
    await chooseTiles(page, [0, 0], [3, 3])
    await page.getByLabel('Auto-tiling follows').selectOption({ label: 'Solid cells' })
    await editor.saveScreenshot('layers-panel')
    await clickButton('Rectangle')
    await dragCells(page, [10, 2], [12, 4])
    await expectColour(editor, 10.5, 2.5, getTileColour(0))
    await expectColour(editor, 11.5, 3.5, getTileColour(5))
    await expectColour(editor, 12.5, 4.5, getTileColour(10))
  })

  const tilesets = [expect.objectContaining({ image: 'cave.png', tileWidth: 8, margin: 1, spacing: 2, tileCount: 16 })]
  const layers = [{ name: 'Art 2', locked: true, opacity: 0.5 }, { name: 'Art 1', visible: false }, { name: 'Art 3' }]
  await expectFields(editor, {
    art: expect.objectContaining({ tilesets, layers: layers.map((layer) => expect.objectContaining(layer)) }),
  })
})

test('a missing image shows placeholders until it is relinked', async ({ launch }) => {
  const tileset = {
    kind: 'sheet',
    name: 'lost',
    firstTile: 1,
    image: 'lost.png',
    tileWidth: 16,
    tileHeight: 16,
    columns: 4,
    tileCount: 16,
  }
  const sprites = [
    { tile: 7, x: 128, y: 32, width: 64, height: 32, rotation: 90 },
    { tile: FLIP_DIAGONAL + FLIP_Y + 1, x: 192, y: 32, width: 32, height: 32 },
  ]
  const art = { background: '#000000', tilesets: [tileset], layers: [{ kind: 'sprites', name: 'Props', sprites }] }
  const editor = await launch({
    files: { [LEVEL_FILE]: createLevelFile({ art }), 'art/found.png': createTilesetImage() },
    open: LEVEL_FILE,
  })
  const notice = editor.page.getByRole('note', { name: 'Missing images' })
  await expect(notice).toContainText('lost.png')
  await expect.poll(() => readColourAt(editor.page, 6.5, 5.5)).not.toEqual([0, 0, 0])
  await editor.answerDialog('art/found.png')
  await notice.getByRole('button', { name: 'Relink…' }).click()
  await expectColour(editor, 6.5, 5.5, getTileColour(6))
  await expectColour(editor, 7.8, 2.5, WHITE)
  await expectColour(editor, 12.2, 3.8, WHITE)
  await expect(notice).toBeHidden()
})

test("entities, notes and the level's own settings", async ({ launch }) => {
  const editor = await launch({ files: { [LEVEL_FILE]: createLevelFile() }, open: LEVEL_FILE })
  const { page } = editor
  await getLevelCanvas(page).waitFor()
  await page.getByRole('button', { name: 'Note', exact: true }).click()
  await clickCell(page, 5, 5)
  await expect(page.getByLabel('Note text')).toBeFocused()
  await page.keyboard.type('Jump here')
  await page.getByRole('button', { name: 'Checkpoint', exact: true }).click()
  await clickCell(page, 8, 9)
  await page.keyboard.press('r')
  await dragCells(page, [22, 9], [20, 7])
  await fillField(editor, 'Entity name', 'Door')
  await page.getByRole('button', { name: 'Add a property' }).click()
  await fillField(editor, 'Name of property 1', 'keys')
  await page.getByLabel('Type of keys').selectOption({ label: 'Number' })
  await fillField(editor, 'Value of keys', '3')
  await editor.saveScreenshot('entity-inspector')

  await page.getByLabel('Right edge').selectOption('exit')
  await page.getByLabel('Player of this level').selectOption('classic')
  await page.getByRole('button', { name: 'Set the cell size' }).click()
  await fillField(editor, 'Cell size', '8')
  await fillField(editor, 'Level height', '13')
  await expectFields(editor, {
    ...{ height: 13, cellSize: 8, profile: 'classic', edges: expect.objectContaining({ right: 'exit' }) },
    entities: [
      { kind: 'note', x: 5, y: 7, text: 'Jump here' },
      { kind: 'goal', x: 20, y: 9, text: 'Door', properties: { keys: 3 } },
      { kind: 'start', x: 1, y: 11 },
      { kind: 'checkpoint', x: 8, y: 11 },
    ],
  })
})

test('auto-tiling skips a locked layer, and follows a fill, a paste, new columns and undo into an export', async ({
  launch,
}) => {
  const sheet = { kind: 'sheet', name: 'cave', firstTile: 1, image: 'cave.png', tileWidth: 16, tileHeight: 16 }
  const level = createLevelFile({ art: { tilesets: [{ ...sheet, columns: 4, tileCount: 16 }] } })
  const editor = await launch({
    files: { [LEVEL_FILE]: level, 'cave.png': createTilesetImage() },
    settings: { panel: 'layers' },
  })
  const { page } = editor
  const clickButton = (name: string) => page.getByRole('button', { name, exact: true }).click()
  const autoTileSelect = page.getByLabel('Auto-tiling follows')
  await chooseTiles(page, [0, 0], [3, 3])
  await clickButton('Lock Art 1')
  await expect(autoTileSelect).toBeDisabled()
  await clickButton('Unlock Art 1')
  await autoTileSelect.selectOption({ label: 'Solid cells' })

  await clickButton('Rectangle')
  await dragCells(page, [4, 3], [6, 5])
  await clickButton('Select')
  await dragCells(page, [4, 3], [6, 5])
  await page.keyboard.press('Control+c')
  await page.keyboard.press('Control+v')
  await expect(page.getByRole('button', { name: 'Stamp', exact: true })).toHaveAttribute('aria-pressed', 'true')
  await clickCell(page, 8, 4)
  await expectColour(editor, 6.5, 3.5, getTileColour(1))
  await page.keyboard.press('Control+ArrowRight')
  await expectColour(editor, 6.5, 3.5, getTileColour(2))
  await page.keyboard.press('Control+z')
  await clickButton('Fill')
  await clickCell(page, 15, 4)
  await expectColour(editor, 6.5, 3.5, getTileColour(5))
  await page.keyboard.press('Control+z')
  await expectColour(editor, 9.5, 5.5, getTileColour(10))
  await editor.saveScreenshot('auto-tiled')

  // Export to the image's own directory: an existing identical file is not a conflict.
  await editor.runMenuCommand('export.level')
  await page.getByText('Tiled map (JSON)').click()
  await editor.answerDialog('.')
  await clickButton('Export…')
  await expect(page.getByText('Exported room.tmj')).toBeVisible()
  await editor.answerDialog('room.tmj')
  await editor.runMenuCommand('file.open')
  await expect(page.getByText('Linked', { exact: true })).toBeVisible()
  await expectColour(editor, 6.5, 3.5, getTileColour(1))
  await expectColour(editor, 9.5, 5.5, getTileColour(10))
})

test('a tile larger than a cell stays on its cells when a column is inserted before it', async ({ launch }) => {
  const size = { tileWidth: 32, tileHeight: 32 }
  const art = {
    tilesets: [{ kind: 'sheet', name: 'big', firstTile: 1, image: 'big.png', ...size, columns: 4, tileCount: 16 }],
    layers: [{ kind: 'tiles', name: 'Rocks', ...size, offsetY: 64, columns: 4, rows: 1, tiles: ['1 0 0 2'] }],
  }
  const editor = await launch({
    files: { [LEVEL_FILE]: createLevelFile({ art }), 'big.png': createTilesetImage(32) },
    open: LEVEL_FILE,
  })
  const { page } = editor
  await expectColour(editor, 6.5, 5.5, getTileColour(1))
  await hoverCell(page, 3, 2)
  await page.keyboard.press('Control+ArrowRight')
  await expect(page.getByText('went to a “shifted” layer')).toBeVisible()
  for (const x of [7.5, 8.5]) await expectColour(editor, x, 5.5, getTileColour(1))
  await expectColour(editor, 0.5, 5.5, getTileColour(0))
  await page.keyboard.press('Control+z')
  await expectColour(editor, 6.5, 5.5, getTileColour(1))
})
