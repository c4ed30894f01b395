import { expect, test } from './support'
import { clickCell, readColourAt, dragCells, hoverCell, getLevelCanvas, readViewport } from './support/canvas'
import { createLevelFile, getLevelTab } from './support/files'
import { chooseTiles, expectRows, expectSaved, getTileColour, createTilesetImage } from './support/painting'

test('a selection floats until it is deselected, and undo restores its position', async ({ launch }) => {
  const rows = ['=.......', '==..###.', '....###.', 'P......G', '########']
  const editor = await launch({ files: { 'room.txt': `${rows.join('\n')}\n` }, open: 'room.txt' })
  const { page } = editor
  const { keyboard } = page
  await getLevelCanvas(page).focus()
  await keyboard.press('r')
  await dragCells(page, [0, 0], [1, 1])
  await dragCells(page, [0, 0], [4, 1])
  await expectRows(editor, '........', '....=##.', '....==#.', ...rows.slice(3))
  await keyboard.press('ArrowLeft')
  await keyboard.press('ArrowLeft')
  await keyboard.press('x')
  await expectRows(editor, '........', '...=###.', '..==###.', ...rows.slice(3))

  for (let step = 0; step < 3; step++) await keyboard.press('Control+z')
  await keyboard.press('ArrowUp')
  await expectRows(editor, '....=...', '....==#.', '....###.', ...rows.slice(3))

  await test.step('a pasted copy floats too, and leaves the start where it is', async () => {
    await keyboard.press('Escape')
    await dragCells(page, [1, 4], [0, 3])
    await keyboard.press('Control+c')
    await keyboard.press('Control+v')
    await expect(page.getByRole('button', { name: 'Stamp', exact: true })).toHaveAttribute('aria-pressed', 'true')
    await clickCell(page, 4.5, 1.5)
    await dragCells(page, [4, 1], [0, 0])
    await expectRows(editor, '....=...', '##..==#.', '....###.', ...rows.slice(3))
  })

  await test.step('cutting a floating selection restores the cells under it', async () => {
    await dragCells(page, [0, 0], [5, 1])
    await keyboard.press('Control+x')
    await expectRows(editor, '....=...', '....==#.', '....###.', ...rows.slice(3))
    await keyboard.press('Control+v')
    await expect(page.getByRole('button', { name: 'Stamp', exact: true })).toHaveAttribute('aria-pressed', 'true')
    await clickCell(page, 0.5, 0.5)
    await expectRows(editor, '....=...', '##..==#.', '....###.', ...rows.slice(3))
  })

  await test.step('the arrows move one entity', async () => {
    await keyboard.press('Escape')
    await clickCell(page, 7, 3)
    await keyboard.press('ArrowDown')
    await expect(page.getByText('A wall, another entity or the level’s edge is in the way.')).toBeVisible()
    await keyboard.press('ArrowLeft')
    await keyboard.press('ArrowLeft')
    await expectRows(editor, '....=...', '##..==#.', '....###.', 'P....G..', rows[4])
    await keyboard.press('Control+z')
    await keyboard.press('ArrowRight')
    await expectRows(editor, '....=...', '##..==#.', '....###.', ...rows.slice(3))
  })

  await test.step('moving the whole level is rejected with a message', async () => {
    await keyboard.press('Control+a')
    await keyboard.press('ArrowRight')
    await expect(page.getByText('The selection stops at the level’s edge.')).toBeVisible()
    await expectRows(editor, '....=...', '##..==#.', '....###.', ...rows.slice(3))
  })

  await test.step('the viewport compensates when columns are deleted at the left edge, and on undo', async () => {
    await keyboard.press('Escape')
    const { x } = await readViewport(page)
    await hoverCell(page, 0, 2)
    await keyboard.press('Control+ArrowLeft')
    await expect.poll(async () => (await readViewport(page)).x).toBeCloseTo(x - 1)
    await keyboard.press('Control+z')
    await expect.poll(async () => (await readViewport(page)).x).toBeCloseTo(x)
  })
})

test('a paste and a stamp copy tiles and their layer to a level in another directory', async ({ launch }) => {
  const sheet = { kind: 'sheet', name: 'tiles', firstTile: 1, tileWidth: 16, tileHeight: 16, margin: 0, spacing: 0 }
  const tilesets = [{ ...sheet, image: 'tiles.png', columns: 4, tileCount: 16 }]
  const files = {
    'from.level.json': createLevelFile({ art: { pixelsPerCell: 16, background: null, tilesets, layers: [] } }),
    'caves/to.level.json': createLevelFile(),
    'tiles.png': createTilesetImage(),
  }
  const editor = await launch({ files, open: 'from.level.json', settings: { panel: 'layers' } })
  const { page } = editor
  const clickButton = (name: string) => page.getByRole('button', { name, exact: true }).click()
  async function expectTile(x: number, y: number) {
    await page.mouse.move(0, 0)
    await expect.poll(() => readColourAt(page, x + 0.6, y + 0.6)).toEqual(getTileColour(5))
  }
  await chooseTiles(page, [1, 1], [1, 1])
  await clickCell(page, 3, 2)

  await test.step('the active layer is preserved by a reorder and its undo, and its lock is enforced', async () => {
    await clickButton('Add an art layer')
    await clickButton('Move layer back')
    await page.keyboard.press('Control+z')
    await expect(page.getByRole('textbox', { name: 'Layer name' })).toHaveValue('Art 2')
    await page.getByRole('combobox', { name: 'Follows' }).selectOption('solid')
    await clickButton('Lock Art 2')
    await clickCell(page, 8, 2)
    await expect(page.getByText('The layer “Art 2” is locked.')).toBeVisible()
  })

  await page.keyboard.press('r')
  await clickCell(page, 3, 2)
  await page.keyboard.press('Control+c')
  await editor.runMenuCommand('edit.saveStamp')
  await page.getByRole('dialog').getByRole('textbox').fill('Moss')
  await page.keyboard.press('Enter')
  await page.getByText('to', { exact: true }).click()
  await expect(getLevelTab(page, 'to')).toHaveAttribute('aria-selected', 'true')
  await clickButton('Moss')
  await clickCell(page, 6, 3)
  await expectTile(6, 3)
  await page.keyboard.press('Control+v')
  await hoverCell(page, 9, 3)
  await editor.saveScreenshot('stamp-with-art')
  await clickCell(page, 9, 3)
  await page.keyboard.press('Escape')
  await expectTile(9, 3)
  const listTilesetImages = (text: string) => JSON.parse(text).art?.tilesets.map(({ image }) => image)
  await expectSaved(editor, 'caves/to.level.json', listTilesetImages, ['../tiles.png'])
})
