import { expect, type Page } from '@playwright/test'
import { formatLevelFile } from '../../shared/formats/foothold/level-file'
import { parseTextLevel } from '../../shared/formats/text/text-level'
import { captureCanvasBaseline } from './canvas'

/** Settings that show the read-out, from which tests read the player's state. */
export const READOUT_SETTINGS = { 'play.readout': true, panel: 'play' }

/** Returns the text of a level file for the text-level `rows`, in which `C` is a checkpoint. */
export function createLevelFileFromRows(rows: string[], profile = 'asymmetric'): string {
  const level = parseTextLevel(rows.join('\n').replaceAll('C', '.'))
  rows.forEach((row, y) => row.includes('C') && level.entities.push({ kind: 'checkpoint', x: row.indexOf('C'), y }))
  return formatLevelFile({ ...level, profile })
}

export const getPlaytestBar = (page: Page) => page.getByRole('region', { name: 'Play-test' })
export const getReadoutRow = (page: Page, row: string) => page.locator(`[aria-label="Read-out"] [data-row="${row}"]`)
export const getTimer = (page: Page) => page.getByRole('timer', { name: 'Time of this attempt' })

export async function readFeetPosition(page: Page, row = 'feet') {
  const [x, y] = (await getReadoutRow(page, row).innerText()).split(',').map(Number)
  return { x, y }
}

export async function startPlaytest(page: Page, key = 'Enter') {
  await page.getByRole('application', { name: 'Level canvas' }).focus()
  await page.keyboard.press(key)
  await expect(getPlaytestBar(page)).toBeVisible()
}

/** Advances `tickCount` ticks with `keys` held. The step key also pauses the play-test. */
export async function stepTicks(page: Page, tickCount: number, ...keys: string[]) {
  for (const key of keys) await page.keyboard.down(key)
  for (let tick = 0; tick < tickCount; tick++) await page.keyboard.press('Period')
  for (const key of keys) await page.keyboard.up(key)
}

/** Holds `key` down until `waitForCondition` resolves. */
export async function holdKeyUntil(page: Page, key: string, waitForCondition: () => Promise<unknown>) {
  await page.keyboard.down(key)
  await waitForCondition()
  await page.keyboard.up(key)
}

/** Clears the trail, and returns the number of canvas pixels that it covered. */
export async function clearTrail(page: Page): Promise<number> {
  const clearButton = page.getByRole('button', { name: 'Clear', exact: true })
  await clearButton.hover()
  const countChangedPixels = await captureCanvasBaseline(page)
  await clearButton.click()
  await captureCanvasBaseline(page)
  return countChangedPixels()
}
