import { expect, type Page } from '@playwright/test'
import { DARK_COLOURS, LIGHT_COLOURS } from '../../shared/analysis/presentation/colours'
import { getLevelCanvas, readViewport, type CellCoordinates } from './canvas'

/** Waits until the analysis is idle and the goal's verdict is `status`. */
export async function expectGoalStatus(page: Page, status: 'reachable' | 'unreachable' | 'unknown'): Promise<void> {
  await expect(page.getByRole('status')).toContainText(`Goal ${status}`)
  await expect(page.getByRole('status')).toHaveAttribute('aria-busy', 'false')
}

export const getProblemList = (page: Page) => page.getByRole('list', { name: 'Problems' })

/** Returns the definite verdicts whose overlay colour, in either theme, is drawn in cell (`x`, `y`). */
export async function readDrawnVerdicts(page: Page, [x, y]: CellCoordinates): Promise<string[]> {
  const view = await readViewport(page)
  const bytes = await getLevelCanvas(page)
    .locator('canvas')
    .evaluate(
      (canvas: HTMLCanvasElement, [left, top, size]) => [
        ...canvas.getContext('2d')!.getImageData(left, top, size, size).data,
      ],
      [x - view.x, y - view.y, 1].map((cells) => Math.round(cells * view.scale)),
    )
  const pixelColours = Buffer.from(bytes).toString('hex').match(/.{8}/g)!
  return (['reachable', 'unreachable'] as const).filter((verdict) =>
    [DARK_COLOURS, LIGHT_COLOURS].some((colours) => pixelColours.includes(`${colours[verdict].slice(1)}ff`)),
  )
}
