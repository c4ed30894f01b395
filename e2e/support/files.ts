import { expect, type Page } from '@playwright/test'
import type { EditorDriver } from './editor'

const LEVEL_ROWS = [...Array(9).fill('.'.repeat(24)), `.P${'.'.repeat(20)}G.`, '#'.repeat(24)]

/** The maximum time from an edit until its recovery snapshot is on disk. */
export const SNAPSHOT_DELAY_MS = 2000

export const TEXT_LEVEL = `${LEVEL_ROWS.join('\n')}\n`

/** Returns the text of a level file with only a floor, a start and a goal. `fields` override its top-level keys. */
export const createLevelFile = (fields: object = {}): string =>
  JSON.stringify(
    {
      version: 1,
      profile: 'modern',
      width: 24,
      height: LEVEL_ROWS.length,
      cells: LEVEL_ROWS.map((row) => row.replace(/[PG]/g, '.')),
      entities: [
        { kind: 'start', x: 1, y: 9 },
        { kind: 'goal', x: 22, y: 9 },
      ],
      ...fields,
    },
    null,
    2,
  )

/** Counts the solid cells in `text`, a level file or a text level, excluding the floor row. */
export const countPaintedCells = (text: string): number => text.split('#').length - 1 - 24

export const getLevelTab = (page: Page, name: string) =>
  page.getByRole('tablist', { name: 'Open levels' }).getByRole('tab', { name, exact: true })

export const clickDialogButton = (page: Page, name: string) =>
  page.getByRole('dialog').last().getByRole('button', { name, exact: true }).click()

/** Paints one empty cell. Each `cellIndex` selects a different cell, to the right of the canvas's centre. */
export async function paintCell({ page }: { page: Page }, cellIndex = 0): Promise<void> {
  await expect(page.getByRole('dialog')).toHaveCount(0)
  await page.locator('.stage canvas').first().waitFor()
  await page.keyboard.press('b')
  const box = (await page.locator('.stage').boundingBox())!
  await page.mouse.click(box.x + box.width / 2 + 5 + cellIndex * 70, box.y + box.height / 2)
}

export async function saveAndReadFile(editor: EditorDriver, file: string): Promise<string> {
  await editor.page.keyboard.press('Control+s')
  await expect(getLevelTab(editor.page, file.replace(/\..*/, ''))).toBeVisible()
  return editor.readFile(file)
}
