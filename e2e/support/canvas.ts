import type { Page } from '@playwright/test'

export type CellCoordinates = [x: number, y: number]

export const getLevelCanvas = (page: Page) => page.getByRole('application', { name: 'Level canvas' })

/** Returns the cell coordinates of the canvas's top-left corner, and `scale` in CSS pixels per cell. */
export async function readViewport(page: Page) {
  const [x, y, scale] = (await getLevelCanvas(page).getAttribute('data-view'))!.split(' ').map(Number)
  return { x, y, scale }
}

/** Returns the centre of cell (`x`, `y`) in page coordinates. */
export async function getCellCentre(page: Page, x: number, y: number): Promise<[number, number]> {
  const box = (await getLevelCanvas(page).boundingBox())!
  const view = await readViewport(page)
  return [box.x + (x + 0.5 - view.x) * view.scale, box.y + (y + 0.5 - view.y) * view.scale]
}

export async function hoverCell(page: Page, x: number, y: number) {
  await page.mouse.move(...(await getCellCentre(page, x, y)))
}

export async function clickCell(page: Page, x: number, y: number, button: 'left' | 'right' = 'left') {
  await page.mouse.click(...(await getCellCentre(page, x, y)), { button })
}

export async function dragCells(
  page: Page,
  from: CellCoordinates,
  to: CellCoordinates,
  button: 'left' | 'right' | 'middle' = 'left',
) {
  const end = await getCellCentre(page, ...to)
  await hoverCell(page, ...from)
  await page.mouse.down({ button })
  await page.mouse.move(...end)
  await page.mouse.up({ button })
}

/** Holds `key` down while `performGesture` runs. */
export async function holdKeyDuring(page: Page, key: string, performGesture: () => Promise<unknown>) {
  await page.keyboard.down(key)
  await performGesture()
  await page.keyboard.up(key)
}

/** Returns the canvas pixel at (`x`, `y`), in cells, as `[red, green, blue]`. */
export async function readColourAt(page: Page, x: number, y: number): Promise<number[]> {
  const view = await readViewport(page)
  return getLevelCanvas(page)
    .locator('canvas')
    .evaluate(
      (canvas: HTMLCanvasElement, point) => {
        const [left, top] = point.map((length) => Math.floor(length * devicePixelRatio))
        return [...canvas.getContext('2d')!.getImageData(left, top, 1, 1).data.slice(0, 3)]
      },
      [(x - view.x) * view.scale, (y - view.y) * view.scale],
    )
}

/**
 * Waits until the canvas stops changing, and captures it. Returns a function that counts the pixels that differ from
 * the capture, in `cell` or in the whole canvas.
 */
export async function captureCanvasBaseline(page: Page): Promise<(cell?: CellCoordinates) => Promise<number>> {
  const view = await readViewport(page)
  const counterHandle = await getLevelCanvas(page)
    .locator('canvas')
    .evaluateHandle(async (canvas: HTMLCanvasElement) => {
      const { width, height } = canvas
      const readPixels = () => new Uint32Array(canvas.getContext('2d')!.getImageData(0, 0, width, height).data.buffer)
      let baselinePixels = readPixels()
      const countChangedPixels = ([left, top, size]: number[] = [0, 0, Math.max(width, height)]) => {
        const currentPixels = readPixels()
        let changedCount = 0
        for (let y = top; y < Math.min(top + size, height); y++)
          for (let x = left; x < Math.min(left + size, width); x++)
            changedCount += Number(currentPixels[y * width + x] !== baselinePixels[y * width + x])
        return changedCount
      }
      do {
        baselinePixels = readPixels()
        await new Promise((resolve) => setTimeout(resolve, 200))
      } while (countChangedPixels())
      return countChangedPixels
    })
  const getPixelBox = ([x, y]: CellCoordinates) =>
    [x - view.x, y - view.y, 1].map((cells) => Math.round(cells * view.scale))
  return (cell) =>
    counterHandle.evaluate((countChangedPixels, box) => countChangedPixels(box), cell && getPixelBox(cell))
}
