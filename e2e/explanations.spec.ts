import { subdivideLevel } from '../shared/analysis/diagnosis/testing'
import { formatLevelFile } from '../shared/formats/foothold/level-file'
import { parseTextLevel } from '../shared/formats/text/text-level'
import type { Level } from '../shared/level/level'
import { findPreset } from '../shared/physics/presets'
import { expect, test } from './support'
import { dragCells, hoverCell } from './support/canvas'
import { getReadoutRow, startPlaytest, READOUT_SETTINGS } from './support/playtest'
import { expectGoalStatus, getProblemList } from './support/verdicts'

const createLevel = (...rows: string[]): Level => ({
  ...parseTextLevel([...Array<string>(5).fill('.'), ...rows].join('\n')),
  profile: 'asymmetric',
})
const WALL_ROWS = ['..........#.....', '..........#.....', '.P........#...G.', '################']

test('on a finer grid, lengths are in tiles, and a profile fix leaves no problem', async ({ launch }) => {
  const files = { 'a.level.json': formatLevelFile(subdivideLevel(createLevel(...WALL_ROWS), 2)) }
  const editor = await launch({ files, open: 'a.level.json', settings: { ...READOUT_SETTINGS, panel: 'problems' } })
  const { page } = editor
  await expectGoalStatus(page, 'unreachable')
  // The display's own pointer may rest over the canvas, and the status bar shows the level's size only without a hover.
  await page.mouse.move(0, 0)
  await expect(page.getByRole('note', { name: 'Position' })).toHaveText('16 × 9 tiles')
  await startPlaytest(page)
  await expect(getReadoutRow(page, 'hitbox')).toHaveText('0.75 × 0.9 tiles')
  await page.keyboard.press('Escape')

  await page.keyboard.press('u')
  await hoverCell(page, 4, 4)
  await page.mouse.down()
  await hoverCell(page, 10, 4)
  await expect(page.getByText('3 tiles · 96 px across')).toBeVisible()
  await page.mouse.up()

  await page.getByRole('status').getByRole('button').click()
  const card = page.getByRole('region', { name: 'Why not' })
  await expect(card).toContainText('too high by 0.5 tiles')
  await expect(card).toContainText('updates 1 fixture copied from the preset', { timeout: 60_000 })
  await editor.saveScreenshot('explanation-finer-grid')
  await card.getByRole('button', { name: 'Apply this change to the profile' }).click()
  await expectGoalStatus(page, 'reachable')
  await expect(getProblemList(page)).toHaveText('No problems')
})

test('a change to a shared profile is not offered if it breaks a mark in another level', async ({ launch }) => {
  const markedLevel = {
    ...createLevel('#.....', '#.....', '#.P.G.', '######'),
    marks: [{ x: 0, y: 4, width: 1, height: 1 }],
  }
  const files = {
    'wall.level.json': formatLevelFile({ ...createLevel(...WALL_ROWS), profile: 'hero' }),
    'shelf.level.json': formatLevelFile({ ...markedLevel, profile: 'hero' }),
    'hero.profile.json': JSON.stringify({ version: 1, model: 'kinematic', values: findPreset('asymmetric')!.values }),
  }
  const editor = await launch({ files, open: 'wall.level.json' })
  const { page } = editor
  await expectGoalStatus(page, 'unreachable')
  await page.getByRole('status').getByRole('button').click()
  const card = page.getByRole('region', { name: 'Why not' })
  await expect(card).toContainText(/adds a problem.*meant to be out of reach.*\(in shelf\)/, { timeout: 60_000 })
  await expect(card.getByRole('button', { name: /^Apply/ })).toHaveCount(1)
  await editor.saveScreenshot('explanation-rejected-fix')
})

test('the card names a hatched door', async ({ launch }) => {
  const level = createLevel('########', '.P....G.', '########')
  level.edges.top = 'wall'
  level.unmodelled = [{ x: 4, y: 6, width: 1, height: 1, type: 'door', treatedAs: null }]
  const editor = await launch({ files: { 'a.level.json': formatLevelFile(level) }, open: 'a.level.json' })
  const { page } = editor
  await expectGoalStatus(page, 'unknown')
  await page.getByRole('status').getByRole('button').click()
  const card = page.getByRole('region', { name: 'Why not' })
  await expect(card).toContainText('The way passes through "door" at 4, 6, which is not modelled.')
  await expect(card).not.toContainText('Nearest miss')
  await editor.saveScreenshot('explanation-door')
})

test('two platforms are out of step until a fix shifts one, and the probe and the route then wait', async ({
  launch,
}) => {
  const path = [
    { x: 0, y: 0, seconds: 2 },
    { x: 7, y: 0, seconds: 2 },
  ]
  const level: Level = {
    ...createLevel(
      '................................/##',
      'P............................../###',
      '####......................#########',
    ),
    shapes: [5, 16].map((x) => ({ role: 'oneWay', x, y: 7.25, width: 2, height: 0.25, path })),
  }
  level.entities.push({ kind: 'goal', x: 34, y: 4 })
  const editor = await launch({ files: { 'a.level.json': formatLevelFile(level) }, open: 'a.level.json' })
  const { page } = editor
  await expectGoalStatus(page, 'unreachable')
  await page.getByRole('status').getByRole('button').click()
  const card = page.getByRole('region', { name: 'Why not' })
  await expect(card).toContainText('are out of step')
  await expect(card).toContainText('Shift the phase of the platform at 16, 7', { timeout: 60_000 })
  await editor.saveScreenshot('explanation-out-of-step')
  await card.getByRole('button', { name: 'Apply this edit to the level' }).click()
  await expectGoalStatus(page, 'reachable')
  await expect(page.getByRole('status')).toHaveAttribute('aria-busy', 'false')
  await editor.saveScreenshot('explanation-timed-route')

  await page.keyboard.press('j')
  await dragCells(page, [8, 7], [20, 7])
  await expect(page.getByRole('region', { name: 'Gap probe' })).toContainText(/Yes\s*After a wait · Window/)
})
