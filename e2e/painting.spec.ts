import {
  getCellCentre,
  clickCell,
  readColourAt,
  dragCells,
  holdKeyDuring,
  hoverCell,
  getLevelCanvas,
  captureCanvasBaseline,
  readViewport,
} from './support/canvas'
import { expect, test } from './support'
import { getLevelTab } from './support/files'
import { expectRows } from './support/painting'

const INITIAL_ROWS = ['..........', '..........', '..........', '..........', 'P........G', '##########']
const createLaunchOptions = (rows = INITIAL_ROWS) => ({
  files: { 'room.txt': `${rows.join('\n')}\n` },
  open: 'room.txt',
})

test('each painting tool, with the Tiled bindings', async ({ launch }) => {
  const editor = await launch(createLaunchOptions())
  const { page } = editor
  const { keyboard, mouse } = page
  await getLevelCanvas(page).waitFor()

  await test.step('each tool previews under the pointer, and the measure reads in tiles and pixels', async () => {
    const countChangedPixels = await captureCanvasBaseline(page)
    const { scale } = await readViewport(page)
    for (const [index, key] of [...'blpf'].entries()) {
      await keyboard.press(key)
      await hoverCell(page, index * 2, 2)
      await expect.poll(() => countChangedPixels([index * 2, 2])).toBeGreaterThan(0.8 * scale * scale)
    }
    await keyboard.press('u')
    await hoverCell(page, 1.5, 3.5)
    await mouse.down()
    await hoverCell(page, 5.5, 2.5)
    await expect(page.getByText('4 tiles · 64 px across, 1 tile · 16 px up')).toBeVisible()
    await mouse.up()
  })

  await test.step('a fast stroke leaves no holes, is drawn, and is one undo step', async () => {
    const backgroundColour = await readColourAt(page, 4.5, 0.9)
    await keyboard.press('b')
    await dragCells(page, [0, 0], [9, 0])
    await expectRows(editor, '##########', ...INITIAL_ROWS.slice(1))
    await expect.poll(() => readColourAt(page, 4.5, 0.9)).not.toEqual(backgroundColour)
    await keyboard.press('Control+z')
    await expectRows(editor, ...INITIAL_ROWS)
    await expect.poll(() => readColourAt(page, 4.5, 0.9)).toEqual(backgroundColour)
  })

  await test.step('Esc cancels a stroke, and a large brush preserves the start', async () => {
    await hoverCell(page, 5, 2)
    await mouse.down()
    await hoverCell(page, 8, 2)
    await keyboard.press('Escape')
    await hoverCell(page, 8, 0)
    await mouse.up()
    await keyboard.type(']]')
    await clickCell(page, 1, 3)
    await keyboard.type('[[')
    await expectRows(editor, '..........', '..........', '###.......', '###.......', 'P##......G', '##########')
  })

  await test.step('line, rectangle, fill and eraser', async () => {
    await keyboard.type('2l')
    await dragCells(page, [3, 0], [5, 2])
    await page.getByRole('button', { name: 'Hazard', exact: true }).click()
    await keyboard.press('p')
    await dragCells(page, [9, 0], [7, 1])
    await keyboard.type('4f')
    await clickCell(page, 0, 2)
    await keyboard.press('e')
    await dragCells(page, [9, 4], [9, 5])
    await expectRows(editor, '...=...^^^', '....=..^^^', '~~~..=....', '~~~.......', 'P~~.......', '~~~~~~~~~.')
  })

  await test.step('right-click picks, and Shift+click draws a line from the last stroke', async () => {
    await keyboard.press('b')
    await clickCell(page, 3, 0, 'right')
    await clickCell(page, 4, 3)
    await holdKeyDuring(page, 'Shift', () => clickCell(page, 9, 3))
    await keyboard.press('i')
    await dragCells(page, [6, 1], [7, 1])
    await keyboard.press('p')
    await dragCells(page, [4, 4], [9, 4])
    await expectRows(editor, '...=...^^^', '....=..^^^', '~~~..=....', '~~~.======', 'P~~..^.^.^', '~~~~~~~~~.')
  })

  await test.step('the start, goals and coins', async () => {
    for (const [name, x] of [
      ['Start', 1],
      ['Goal', 2],
    ] as const) {
      await page.getByRole('toolbar', { name: 'Cells and entities' }).getByRole('button', { name }).click()
      await clickCell(page, x, 1)
    }
    await keyboard.press('Shift+3')
    await dragCells(page, [6, 2], [9, 2])
    await expectRows(editor, '...=...^^^', '.PG.=..^^^', '~~~..=oooo', '~~~.======', '.~~..^.^.^', '~~~~~~~~~.')
  })
})

test('the LDtk bindings', async ({ launch }) => {
  const editor = await launch({ ...createLaunchOptions(), settings: { keymap: 'ldtk' } })
  const { page } = editor
  await getLevelCanvas(page).waitFor()
  await page.keyboard.press('4')
  await holdKeyDuring(page, 'Shift', async () => {
    await dragCells(page, [2, 1], [6, 3])
    await dragCells(page, [3, 2], [5, 2], 'right')
  })
  await holdKeyDuring(page, 'Alt', () => clickCell(page, 0, 5))
  await holdKeyDuring(page, 'Shift', () => clickCell(page, 4, 2))
  await clickCell(page, 8, 5, 'right')
  await expectRows(editor, '..........', '..~~~~~...', '..~###~...', '..~~~~~...', 'P........G', '########.#')

  const { scale } = await readViewport(page)
  await page.mouse.wheel(0, -120)
  await expect.poll(async () => (await readViewport(page)).scale).toBeGreaterThan(scale)
  await page.keyboard.press('g')
  await expect(page.getByRole('button', { name: 'Grid', exact: true })).toHaveAttribute('aria-pressed', 'false')
})

test('selecting, the clipboard, stamps and resizing', async ({ launch }) => {
  const launchOptions = createLaunchOptions([
    '..........',
    '.o........',
    '.#=.......',
    '..........',
    'P........G',
    '####^#####',
  ])
  const editor = await launch({
    ...launchOptions,
    files: { ...launchOptions.files, 'other.txt': 'P...\n....\n####\n' },
  })
  const { page, app } = editor
  const { keyboard } = page
  const expectStampToolActive = () =>
    expect(page.getByRole('button', { name: 'Stamp', exact: true })).toHaveAttribute('aria-pressed', 'true')
  /** A 2 × 2 clip is centred on a cell corner. */
  const placeClip = (x: number, y: number) => clickCell(page, x + 0.5, y + 0.5)
  await getLevelCanvas(page).waitFor()

  await test.step('move, flip, cut and paste', async () => {
    await keyboard.press('r')
    await dragCells(page, [2, 2], [1, 1])
    await dragCells(page, [1, 1], [4, 0])
    await keyboard.press('x')
    await expectRows(editor, '.....o....', '....=#....', '..........', '..........', 'P........G', '####^#####')
    await keyboard.press('Control+x')
    await expect.poll(() => app.evaluate(({ clipboard }) => clipboard.readText())).toBe('.o\n=#\n')
    await keyboard.press('Control+v')
    await expectStampToolActive()
    await keyboard.press('y')
    await placeClip(7, 1)
    await expectRows(editor, '..........', '.......=#.', '........o.', '..........', 'P........G', '####^#####')
  })

  await test.step('a saved stamp, which works in another level too', async () => {
    await editor.runMenuCommand('edit.saveStamp')
    await page.getByRole('dialog').getByRole('textbox').fill('Ledge')
    await keyboard.press('Enter')
    await page.getByText('other', { exact: true }).click()
    await expect(getLevelTab(page, 'other')).toHaveAttribute('aria-selected', 'true')
    await page.getByRole('button', { name: 'Ledge', exact: true }).click()
    await placeClip(2, 0)
    await keyboard.press('Control+s')
    await expect.poll(() => editor.readFile('other.txt')).toBe('P.=#\n...o\n####\n')
    expect(JSON.parse(editor.readFile('foothold.json')).stamps).toEqual([{ name: 'Ledge', rows: ['=#', '.o'] }])
    await getLevelTab(page, 'room').click()
  })

  await test.step('widening a gap, deleting a row, and dragging an edge', async () => {
    await hoverCell(page, 4, 3)
    await keyboard.press('Control+Shift+ArrowRight')
    await keyboard.press('Control+ArrowUp')
    await page.getByRole('button', { name: 'Resize level' }).click()
    await dragCells(page, [-0.5, 2], [-2.5, 2])
    await expectRows(editor, '.............', '..........=#.', '...........o.', '..P.........G', '..####^^#####')
  })

  await test.step('pasting a whole level in a code fence resizes the level, and other text is refused', async () => {
    const rows = [
      '...............',
      '..oo...........',
      '...............',
      '...............',
      '.P..........G..',
      '###############',
    ]
    await app.evaluate(({ clipboard }) => clipboard.writeText('What?'))
    await keyboard.press('Control+v')
    await expect(page.getByText(/The clipboard, line 1, column 1/)).toBeVisible()
    await app.evaluate(({ clipboard }, text) => clipboard.writeText(text), ['```', ...rows, '```'].join('\r\n'))
    await keyboard.press('Control+v')
    await expectStampToolActive()
    await clickCell(page, 3, 2)
    await expectRows(editor, ...rows)
  })
})

test('navigating a long level, and moving to a HiDPI screen', async ({ launch }) => {
  const { page } = await launch(
    createLaunchOptions(INITIAL_ROWS.map((row, y) => row + (y === 5 ? '#' : '.').repeat(290))),
  )
  const { keyboard, mouse } = page
  await page.getByRole('application', { name: 'Minimap' }).waitFor()

  const [cell, initialView] = [await getCellCentre(page, 8, 2), await readViewport(page)]
  await hoverCell(page, 8, 2)
  await expect(page.getByRole('note', { name: 'Position' })).toHaveText('8, 2 · 128, 32 px')
  await holdKeyDuring(page, 'Control', () => mouse.wheel(0, -120))
  await expect.poll(async () => (await readViewport(page)).scale).toBeGreaterThan(initialView.scale)
  expect(await getCellCentre(page, 8, 2)).toEqual(cell.map((pixels) => expect.closeTo(pixels, 0)))

  const { x, scale } = await readViewport(page)
  const expectPanned = (cells: number) =>
    expect.poll(async () => (await readViewport(page)).x).toBeCloseTo(x + cells, 1)
  await keyboard.press('b')
  await dragCells(page, [8, 2], [6, 2], 'middle')
  await expectPanned(2)
  await holdKeyDuring(page, 'Space', () => dragCells(page, [8, 2], [5, 2]))
  await expectPanned(5)
  await mouse.wheel(2 * scale, 0)
  await expectPanned(7)

  await page.getByRole('application', { name: 'Minimap' }).click()
  await expect.poll(async () => (await readViewport(page)).x).toBeGreaterThan(120)
  await keyboard.press('0')
  await expect(page.getByRole('application', { name: 'Minimap' })).toBeHidden()
  await expect(page.getByRole('button', { name: /^Undo/ })).toBeDisabled()

  const devtools = await page.context().newCDPSession(page)
  await devtools.send('Emulation.setDeviceMetricsOverride', {
    width: 1300,
    height: 800,
    deviceScaleFactor: 2,
    mobile: false,
  })
  const getPixelRatio = (canvas: HTMLCanvasElement) => canvas.width / canvas.clientWidth
  await expect.poll(() => getLevelCanvas(page).locator('canvas').first().evaluate(getPixelRatio)).toBe(2)
})
