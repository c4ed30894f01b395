import { expect, test } from './support'
import { captureCanvasBaseline, hoverCell } from './support/canvas'
import { enterValue, getNumberField, expandSection } from './support/feel-panel'
import { createLevelFile } from './support/files'
import {
  createLevelFileFromRows,
  getPlaytestBar,
  getReadoutRow,
  readFeetPosition,
  startPlaytest,
  stepTicks,
} from './support/playtest'
import { expectGoalStatus } from './support/verdicts'

test('a dash and a wall jump that are turned on in the panel are plotted, and the dash plays', async ({ launch }) => {
  const { page } = await launch({
    files: { 'room.level.json': createLevelFile({ profile: 'asymmetric' }) },
    open: 'room.level.json',
    settings: { panel: 'feel', 'play.readout': true },
  })
  const legend = page.locator('figcaption').filter({ hasText: 'Standing' })
  await expect(legend).not.toContainText('Air moves')

  await expandSection(page, 'Dash')
  await expect(getNumberField(page, 'Dash speed')).toBeHidden()
  await enterValue(page, 'Dashes', 1)
  await enterValue(page, 'Dash speed', 30)
  await expect(legend).toContainText('Air moves')
  await expandSection(page, 'Walls')
  await enterValue(page, 'Wall jump, up', 12)
  await expect(legend).toContainText('Wall jump')

  await startPlaytest(page)
  await stepTicks(page, 1)
  const startPosition = await readFeetPosition(page)
  await stepTicks(page, 10, 'KeyX')
  expect(await readFeetPosition(page)).toEqual({ x: startPosition.x + 5, y: startPosition.y })
  await expect(getPlaytestBar(page)).not.toContainText('aim')
  await page.getByRole('combobox', { name: 'Dash directions' }).selectOption('eightWay')
  await expect(getPlaytestBar(page)).toContainText('↑ ↓ aim')
})

test('the map draws wall jumps from the hovered foothold, and the play-test draws the hurtbox', async ({ launch }) => {
  const rows = ['........', '.....G..', ...Array<string>(8).fill('#...####'), '#.P.####', '########']
  const values = { wallJumpSpeedX: 8, wallJumpSpeedY: 14, wallJumpLockTicks: 14 }
  const editor = await launch({
    files: {
      'shaft.level.json': createLevelFileFromRows(rows, 'hero'),
      'hero.profile.json': JSON.stringify({ version: 2, model: 'kinematic', values }),
    },
    open: 'shaft.level.json',
    settings: { panel: 'feel', 'play.readout': true },
  })
  const { page } = editor
  await expectGoalStatus(page, 'reachable')
  await page.mouse.move(0, 0)
  const countArcPixels = await captureCanvasBaseline(page)
  await hoverCell(page, 2, 10)
  // Row 4 is above every jump from the floor.
  await expect.poll(() => countArcPixels([2, 4])).toBeGreaterThan(0)
  await editor.saveScreenshot('wall-jump-arcs')

  await expandSection(page, 'Body and scale')
  await startPlaytest(page)
  await stepTicks(page, 1)
  await expect(getReadoutRow(page, 'hurtbox')).toHaveCount(0)
  const countHurtboxPixels = await captureCanvasBaseline(page)
  await enterValue(page, 'Hurtbox height', 2.5)
  await expect(getReadoutRow(page, 'hurtbox')).toHaveText('0.75 × 2.5 tiles')
  await expect.poll(() => countHurtboxPixels([2, 8])).toBeGreaterThan(0)
  await editor.saveScreenshot('hurtbox')
})
