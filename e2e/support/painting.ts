import { expect, type Locator, type Page } from '@playwright/test'
import type { EditorDriver } from './editor'

/** Saves, and polls until `extractValue` returns `expected` for the text of `file`. */
export async function expectSaved(
  editor: EditorDriver,
  file: string,
  extractValue: (text: string) => unknown,
  expected: unknown,
) {
  await editor.page.keyboard.press('Control+s')
  await expect.poll(() => extractValue(editor.readFile(file))).toEqual(expected)
}

/** Saves, and asserts that `room.txt` consists of `rows`. */
export const expectRows = (editor: EditorDriver, ...rows: string[]) =>
  expectSaved(editor, 'room.txt', (text) => text.trimEnd().split('\n'), rows)

export { createTilesetImage, getTileColour } from './tileset-images'

/** Selects the tiles from `from` to `to` in the palette within `scope`, whose tileset has `columns` columns. */
export async function chooseTiles(scope: Page | Locator, from: number[], to: number[], columns = 4) {
  const palette = scope.getByRole('application', { name: /^Tiles of/ }).locator('canvas')
  const page = palette.page()
  await palette.scrollIntoViewIfNeeded()
  const { x, y, width } = (await palette.boundingBox())!
  await page.mouse.move(x + ((from[0] + 0.5) * width) / columns, y + ((from[1] + 0.5) * width) / columns)
  await page.mouse.down()
  await page.mouse.move(x + ((to[0] + 0.5) * width) / columns, y + ((to[1] + 0.5) * width) / columns)
  await page.mouse.up()
}
