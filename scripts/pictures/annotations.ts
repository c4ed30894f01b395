// Elements that are added to the page for a screenshot. Styles are set through the CSSOM, which the page's CSP allows.
import type { Locator, Page } from '@playwright/test'

export type PagePoint = [x: number, y: number]

/** Returns the point at the fractions (`x`, `y`) of the bounding box of `locator`. */
export async function getPointIn(locator: Locator, x: number, y: number): Promise<PagePoint> {
  const box = (await locator.boundingBox())!
  return [box.x + box.width * x, box.y + box.height * y]
}

/** Draws the numbers from 1, each centred on its item of `points`. */
export async function addNumberedLabels(page: Page, points: PagePoint[]): Promise<void> {
  await page.evaluate((centres) => {
    for (const [index, [x, y]] of centres.entries()) {
      const label = document.body.appendChild(document.createElement('div'))
      label.textContent = String(index + 1)
      label.style.cssText = `position: fixed; z-index: 9999; left: ${x - 13}px; top: ${y - 13}px; width: 26px;
        border-radius: 50%; background: white; color: black; box-shadow: 0 0 0 2px black;
        font: bold 15px/26px sans-serif; text-align: center`
    }
  }, points)
}

/** Draws a ring that follows the mouse pointer, which screenshots omit. */
export async function addPointerMarker(page: Page): Promise<void> {
  await page.evaluate(() => {
    const marker = document.body.appendChild(document.createElement('div'))
    marker.style.cssText = `position: fixed; z-index: 9999; left: -50px; width: 14px; height: 14px; margin: -7px;
      border-radius: 50%; background: white; box-shadow: 0 0 0 2px black; pointer-events: none`
    addEventListener(
      'pointermove',
      ({ clientX, clientY }) => Object.assign(marker.style, { left: `${clientX}px`, top: `${clientY}px` }),
      { capture: true },
    )
  })
}
