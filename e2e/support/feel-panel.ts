import type { Locator, Page } from '@playwright/test'

export const getSection = (page: Page, title: string) => page.getByRole('region', { name: title, exact: true })
export const expandSection = (page: Page, title: string) =>
  getSection(page, title).getByRole('button', { name: title, exact: true }).click()
export const getNumberField = (scope: Page | Locator, name: string) =>
  scope.getByRole('spinbutton', { name, exact: true })
export const getSlider = (page: Page, name: string) => page.getByRole('slider', { name, exact: true })

/** Locates the data cells of the row `rowName` in the table `tableName`. */
export const getRowCells = (page: Page, tableName: string, rowName: string | RegExp) =>
  page
    .getByRole('table', { name: tableName })
    .getByRole('row')
    .filter({ has: page.getByRole('rowheader', { name: rowName }) })
    .getByRole('cell')

export async function enterValue(scope: Page | Locator, name: string, value: number | string): Promise<void> {
  await getNumberField(scope, name).fill(String(value))
  await getNumberField(scope, name).press('Tab')
}

/** Presses the mouse at the centre of `target` and moves it by (`dx`, `dy`) pixels, without releasing it. */
export async function startDrag(page: Page, target: Locator, dx: number, dy: number): Promise<void> {
  await target.scrollIntoViewIfNeeded()
  const box = (await target.boundingBox())!
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2]
  await page.mouse.move(x, y)
  await page.mouse.down()
  await page.mouse.move(x + dx, y + dy, { steps: 4 })
}

export const showPanel = (page: Page, name: string) =>
  page.getByRole('tab', { name: new RegExp(`^${name}\\b`) }).click()
