import { createWallLevel, TENTH_PIXEL } from '../shared/analysis/testing/margin-levels'
import { formatLevelFile } from '../shared/formats/foothold/level-file'
import { expect, test } from './support'
import { hoverCell } from './support/canvas'
import { runCli } from './support/command'
import { expectGoalStatus, getProblemList, readDrawnVerdicts } from './support/verdicts'

test('what is reached only within the collision margin is marked in the window and by check', async ({ launch }) => {
  const editor = await launch({ files: { 'wall.level.json': formatLevelFile(createWallLevel(TENTH_PIXEL)) } })
  const { page } = editor
  await expectGoalStatus(page, 'reachable')
  await expect(getProblemList(page)).toContainText(
    "The goal at 12, 4 is reached only within an engine's collision margin",
  )
  await expect.poll(() => readDrawnVerdicts(page, [6, 8])).toEqual(['reachable'])
  expect(await readDrawnVerdicts(page, [9, 6])).toEqual([])
  await page.keyboard.press('v')
  await hoverCell(page, 10, 3)
  await editor.saveScreenshot('overlay-within-margin')

  expect(runCli(editor, 'check', 'wall.level.json')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/goal +reachable only within the collision margin.*unsure +The coin at 10, 3/s),
  })
  const [level] = JSON.parse(runCli(editor, 'check', 'wall.level.json', '--json').stdout).levels
  for (const verdict of [level.goal, level.goals[0], level.coins[0], level.footholds[0]])
    expect(verdict).toMatchObject({ status: 'reachable', withinMargin: true })
})
