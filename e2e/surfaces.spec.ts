import { expect, test } from './support'
import { dragCells, getLevelCanvas } from './support/canvas'
import { expectSaved } from './support/painting'
import { chooseMoreSwatch } from './support/palette'
import { expectGoalStatus, getProblemList } from './support/verdicts'
import { showPanel } from './support/feel-panel'

/** The saved run wins against a belt of 3 tiles/s, and is too short at 5.5. */
const LEVEL = {
  version: 1,
  profile: 'asymmetric',
  width: 16,
  height: 5,
  cells: ['################', '################', '................', '################', '################'],
  entities: [
    { kind: 'start', x: 1, y: 2 },
    { kind: 'goal', x: 14, y: 2 },
  ],
  runs: [{ name: 'Walk', inputs: '160R', outcome: 'won', end: { x: 13, y: 2 } }],
}

test('a painted conveyor has a speed, which reaches the analysis, the file and undo', async ({ launch }) => {
  const files = { 'a.level.json': JSON.stringify(LEVEL) }
  const editor = await launch({ files, open: 'a.level.json', settings: { panel: 'level' } })
  const { page } = editor
  const expectFile = (fields: object) =>
    expectSaved(editor, 'a.level.json', JSON.parse, expect.objectContaining(fields))
  const speedField = page.getByRole('spinbutton', { name: 'Conveyor speed' })
  const brokenRun = getProblemList(page).getByText(/Walk/)
  await getLevelCanvas(page).waitFor()
  await expectGoalStatus(page, 'reachable')
  await expect(speedField).toHaveCount(0)

  await chooseMoreSwatch(page, 'Conveyor, left')
  await dragCells(page, [4, 3], [11, 3])
  await expect(speedField).toHaveValue('3')
  await expect(page.getByRole('spinbutton', { name: 'Traction on ice' })).toHaveCount(0)
  await expectGoalStatus(page, 'reachable')

  await speedField.fill('5.5')
  await speedField.press('Enter')
  await showPanel(page, 'Problems')
  await expect(brokenRun).toBeVisible()
  await expectFile({ version: 2, settings: { conveyorSpeed: 5.5 }, cells: LEVEL.cells.with(3, '####<<<<<<<<####') })

  await page.keyboard.press('Control+z')
  await expectGoalStatus(page, 'reachable')
  await expect(brokenRun).toHaveCount(0)
  await showPanel(page, 'Level')
  await expect(speedField).toHaveValue('3')
  await expectGoalStatus(page, 'reachable')
  await page.keyboard.press('Control+z')
  await expect(speedField).toHaveCount(0)
  await expectFile({ version: 1, cells: LEVEL.cells })
})
