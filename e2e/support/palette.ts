import type { Page } from '@playwright/test'

async function chooseFromPopover(page: Page, popoverName: string, name: string): Promise<void> {
  const popover = page.getByRole('dialog', { name: popoverName })
  await page.getByRole('button', { name: popoverName }).click()
  await popover.getByRole('button', { name, exact: true }).click()
  await popover.waitFor({ state: 'hidden' })
}

/** Chooses `name`, such as `Slope` or `Key`, from the palette's More list. */
export const chooseMoreSwatch = (page: Page, name: string) => chooseFromPopover(page, 'More to place', name)

/** Chooses `name`, such as `Link items`, from the tool strip's More tools. */
export const chooseMoreTool = (page: Page, name: string) => chooseFromPopover(page, 'More tools', name)
