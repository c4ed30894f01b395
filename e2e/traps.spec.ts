import { expect, test } from './support'
import { clickCell } from './support/canvas'
import { createLevelFileFromRows } from './support/playtest'
import { expectGoalStatus, getProblemList } from './support/verdicts'

const createRows = (rowCount: number, row: string) => Array<string>(rowCount).fill(row)

test('a trap when Big is replayed, named and fixed', async ({ launch }) => {
  const rows = [...createRows(7, '..........##......'), '.P..*...........G.', '#'.repeat(18)]
  const editor = await launch({ files: { 'a.level.json': createLevelFileFromRows(rows) }, open: 'a.level.json' })
  const { page } = editor
  const card = page.getByRole('region', { name: 'Why not' })
  await expectGoalStatus(page, 'reachable')

  await page.keyboard.press('v')
  await clickCell(page, 8, 7)
  await expect(page.getByRole('region', { name: 'Replay' })).toContainText('the trap at 8, 7, when Big')
  await page.keyboard.press('Escape')
  await expect(card).toContainText('A trap, when Big')
  await card.getByRole('button', { name: 'Apply this edit to the level' }).hover()
  await editor.saveScreenshot('traps-big')
  await card.getByRole('button', { name: 'Apply this edit to the level' }).click()
  await expect(getProblemList(page)).toHaveText('No problems')
})

test('a spring, a checkpoint, a coin and a second goal each have their own card', async ({ launch }) => {
  const rows = [
    '.G........................',
    ...createRows(4, '###.......................'),
    '###.P...................G.',
    ...createRows(8, '########.#####..####.#####'),
    '########S#####o.####.#####',
    '##############..####.#####',
  ]
  const level = JSON.parse(createLevelFileFromRows(rows))
  level.entities.push({ kind: 'checkpoint', x: 20, y: 12 })
  const editor = await launch({ files: { 'a.level.json': JSON.stringify(level) }, open: 'a.level.json' })
  const { page } = editor
  const card = page.getByRole('region', { name: 'Why not' })
  await expectGoalStatus(page, 'reachable')
  await expect(getProblemList(page).getByRole('button')).toHaveCount(4)
  await editor.saveScreenshot('traps-sites')

  await getProblemList(page)
    .getByRole('button', { name: /spring/ })
    .click()
  await expect(page.getByRole('region', { name: 'Replay' })).toContainText('the trap at 8, 14')
  await page.keyboard.press('Escape')
  await expect(card).toContainText('neither win nor die')

  await getProblemList(page).getByRole('button', { name: /coin/ }).click()
  await expect(card).toContainText('The coin at 14, 14 can be taken only by dying')
  await getProblemList(page)
    .getByRole('button', { name: /checkpoint/ })
    .click()
  await expect(card).toContainText('After a respawn at the checkpoint at 20, 12')
  await getProblemList(page).getByRole('button', { name: /goal/ }).click()
  await expect(card).toContainText('The goal at 1, 0 is unreachable')
  await expect(card).toContainText('too high by')
  await editor.saveScreenshot('traps-second-goal')
})
