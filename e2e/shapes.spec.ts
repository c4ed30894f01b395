import type { Page } from '@playwright/test'
import { expect, test, type EditorDriver } from './support'
import {
  captureCanvasBaseline,
  clickCell,
  dragCells,
  getLevelCanvas,
  holdKeyDuring,
  readColourAt,
} from './support/canvas'
import { createLevelFile } from './support/files'
import { expectRows, expectSaved } from './support/painting'
import { chooseMoreSwatch } from './support/palette'

const FILE = 'room.level.json'
const createLaunchOptions = (fields: object = {}) => ({ files: { [FILE]: createLevelFile(fields) }, open: FILE })

/** These take exact level coordinates, where `clickCell` and `dragCells` add half a cell. */
const clickPoint = (page: Page, x: number, y: number) => clickCell(page, x - 0.5, y - 0.5)
const dragPoints = (page: Page, from: number[], to: number[]) =>
  dragCells(page, [from[0] - 0.5, from[1] - 0.5], [to[0] - 0.5, to[1] - 0.5])

const expectShapes = (editor: EditorDriver, ...shapes: object[]) =>
  expectSaved(editor, FILE, (text) => JSON.parse(text).shapes ?? [], shapes)

async function enterNumber(page: Page, name: string, value: number) {
  const field = page.getByRole('spinbutton', { name, exact: true })
  await field.fill(String(value))
  await field.press('Enter')
}

test('a dragged diagonal lays a run of slopes, which flips with a selection', async ({ launch }) => {
  const rows = ['..........', '..........', 'P........G', '##########']
  const editor = await launch({ files: { 'room.txt': `${rows.join('\n')}\n` }, open: 'room.txt' })
  const { page } = editor
  await chooseMoreSwatch(page, 'Slope')
  await dragCells(page, [1, 2], [2, 1])
  await chooseMoreSwatch(page, 'Gentle slope')
  await dragCells(page, [3, 1], [6, 2])
  await expectRows(editor, rows[0], '../}).....', 'P/###})..G', rows[3])

  await page.keyboard.press('r')
  await dragCells(page, [1, 1], [6, 2])
  await page.keyboard.press('x')
  await expectRows(editor, rows[0], '...({\\....', 'P({###\\..G', rows[3])
  await page.keyboard.press('y')
  await expectRows(editor, rows[0], ".&[###'...", "P..&['...G", rows[3])
})

test('a rectangle and a polygon are drawn, reshaped, copied and erased', async ({ launch }) => {
  const editor = await launch(createLaunchOptions())
  const { page } = editor
  const { keyboard } = page
  await getLevelCanvas(page).focus()
  const countChangedPixels = await captureCanvasBaseline(page)
  // No pebble, border or grid line is at this position within a cell.
  const groundColour = await readColourAt(page, 0.88, 10.5)

  await keyboard.press('s')
  await dragPoints(page, [4.1, 3.9], [7.4, 6.1])
  await expectShapes(editor, { role: 'solid', x: 4, y: 4, width: 3.5, height: 2 })
  await expect.poll(() => readColourAt(page, 5.88, 5.5)).toEqual(groundColour)
  await dragPoints(page, [7.5, 5], [9, 5])
  await dragPoints(page, [5, 5], [5, 4])
  await enterNumber(page, 'Shape height', 1.25)
  await page.getByRole('combobox', { name: 'Shape role' }).selectOption('ice')
  await getLevelCanvas(page).focus()
  await page.getByRole('button', { name: 'Pixels', exact: true }).click()
  await page.getByRole('button', { name: 'Grid', exact: true }).first().click()
  await keyboard.press('ArrowRight')
  const box = { role: 'ice', x: 5, y: 3, width: 5, height: 1.25 }
  await expectShapes(editor, box)

  await keyboard.press('Escape')
  for (const [x, y] of [
    [12, 10],
    [16, 7],
    [17, 2],
  ])
    await clickPoint(page, x + 0.2, y - 0.2)
  await keyboard.press('Backspace')
  await clickPoint(page, 16, 10)
  await keyboard.press('Enter')
  await dragPoints(page, [16, 8.5], [18, 8])
  await holdKeyDuring(page, 'Control', () => clickPoint(page, 16, 7))
  const polygon = {
    role: 'solid',
    points: [
      [12, 10],
      [18, 8],
      [16, 10],
    ],
  }
  await expectShapes(editor, box, polygon)

  await keyboard.press('Control+c')
  await keyboard.press('Control+v')
  await expect(page.getByRole('button', { name: 'Stamp', exact: true })).toHaveAttribute('aria-pressed', 'true')
  await clickPoint(page, 15, 3)
  await keyboard.press('x')
  const copy = {
    role: 'solid',
    points: [
      [18, 4],
      [12, 2],
      [14, 4],
    ],
  }
  await expectShapes(editor, box, polygon, copy)

  await keyboard.press('Delete')
  await keyboard.press('e')
  await clickCell(page, 6, 3)
  await expectShapes(editor, polygon)
  await expect.poll(() => countChangedPixels([8, 3])).toBe(0)
  await keyboard.press('Control+z')
  await keyboard.press('Control+z')
  await expectShapes(editor, box, polygon, copy)
})

test('a moving platform is placed, timed, scrubbed and played', async ({ launch }) => {
  const editor = await launch(createLaunchOptions())
  const { page } = editor
  await getLevelCanvas(page).focus()
  await page.keyboard.press('Shift+V')
  await chooseMoreSwatch(page, 'Moving platform')
  await clickCell(page, 4, 4)
  await dragPoints(page, [9, 4.125], [13, 4.125])
  await enterNumber(page, 'Path speed', 4)
  await enterNumber(page, 'Waypoint 1 wait', 0)
  await enterNumber(page, 'Waypoint 2 wait', 600)
  await expectShapes(editor, {
    ...{ role: 'oneWay', x: 4, y: 4, width: 2, height: 0.25 },
    path: [
      { x: 0, y: 0, seconds: 2 },
      { x: 8, y: 0, seconds: 600 },
      { x: 8, y: 0, seconds: 2 },
    ],
  })

  // Wood is the only colour there with much more red than blue.
  const isPlatformAt = async (x: number) => {
    const [red, , blue] = await readColourAt(page, x, 4.1)
    return red > blue + 50
  }
  await expect.poll(() => isPlatformAt(4.5)).toBe(true)
  await enterNumber(page, 'Tick', 60)
  await expect.poll(() => isPlatformAt(8.5)).toBe(true)
  expect(await isPlatformAt(4.5)).toBe(false)
  await page.getByRole('button', { name: 'Animate moving shapes' }).click()
  await expect.poll(() => isPlatformAt(12.5)).toBe(true)

  await enterNumber(page, 'Tick', 0)
  await expect.poll(() => isPlatformAt(12.5)).toBe(false)
  await editor.runMenuCommand('play.start')
  await expect(page.getByRole('region', { name: 'Time scrubber' })).toHaveCount(0)
  await expect.poll(() => isPlatformAt(12.5)).toBe(true)
})

test('a drag lays crumbling blocks, and one is drawn absent after the player has stood on it', async ({ launch }) => {
  const editor = await launch(createLaunchOptions({ entities: [{ kind: 'start', x: 5, y: 5 }] }))
  const { page } = editor
  await getLevelCanvas(page).focus()
  await page.keyboard.press('Shift+V')
  await chooseMoreSwatch(page, 'Crumbling block')
  await dragCells(page, [5, 6], [7, 6])
  await clickCell(page, 5, 6)
  await page.getByRole('switch', { name: 'Respawns' }).click()
  const createBlock = (x: number, respawnSeconds: number | null) => ({
    ...{ role: 'solid', x, y: 6, width: 1, height: 1 },
    crumble: { delaySeconds: 0.5, respawnSeconds },
  })
  await expectShapes(editor, createBlock(5, null), createBlock(6, 2), createBlock(7, 2))

  const isBlockAt = async (x: number) => {
    const [red, , blue] = await readColourAt(page, x + 0.75, 6.35)
    return red > blue + 50
  }
  await editor.runMenuCommand('play.start')
  await expect.poll(() => isBlockAt(5)).toBe(false)
  await expect.poll(() => isBlockAt(7)).toBe(true)
})

test('an enemy can be made to vanish when it is stomped', async ({ launch }) => {
  const enemy = { role: 'hazard', x: 5, y: 9, width: 1, height: 1, bounceSpeed: 14 }
  const editor = await launch(createLaunchOptions({ version: 2, shapes: [enemy] }))
  const { page } = editor
  await getLevelCanvas(page).focus()
  await page.keyboard.press('r')
  await clickCell(page, 5, 9)
  await page.getByRole('switch', { name: 'Defeatable' }).click()
  await expect(page.getByRole('switch', { name: 'Breakable' })).toHaveCount(0)
  await expectShapes(editor, { ...enemy, crumble: { delaySeconds: 0, respawnSeconds: null } })
})

test('a self-crossing polygon is drawn as it collides, and is in the thumbnail of a closed level', async ({
  launch,
}) => {
  const points = [
    [10, 1],
    [13, 9],
    [5, 4],
    [15, 4],
    [7, 9],
  ]
  const starLevel = createLevelFile({ version: 2, shapes: [{ role: 'solid', points }] })
  const files = { [FILE]: starLevel, 'same.level.json': starLevel }
  const { page } = await launch({ files, open: FILE })
  const isGroundAt = async (x: number, y: number) => {
    const [red, , blue] = await readColourAt(page, x, y)
    return red > blue
  }
  await expect.poll(() => isGroundAt(10, 3.3)).toBe(true)
  expect(await isGroundAt(10, 5.5)).toBe(false)

  const thumbnails = page.locator('canvas.thumbnail')
  await expect(thumbnails).toHaveCount(2)
  const readThumbnails = () =>
    thumbnails.evaluateAll((canvases: HTMLCanvasElement[]) => canvases.map((canvas) => canvas.toDataURL()))
  await expect.poll(async () => new Set(await readThumbnails()).size).toBe(1)
})
