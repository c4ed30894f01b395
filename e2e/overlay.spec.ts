import { clickCell, dragCells, hoverCell, getLevelCanvas, captureCanvasBaseline, readViewport } from './support/canvas'
import { createLevelFileFromRows } from './support/playtest'
import { expect, test } from './support'
import { enterValue } from './support/feel-panel'
import { getLevelTab } from './support/files'
import { expectGoalStatus, getProblemList } from './support/verdicts'
import { runCoreWorkflow } from './support/core-workflow'

const createEmptyRows = (rowCount: number) => Array<string>(rowCount).fill('.'.repeat(26))
/** With `asymmetric`, a gap of 5 can be jumped and one of 7 cannot. */
const createGapRows = (width: number) => [
  ...createEmptyRows(7),
  `.P${'.'.repeat(22)}G.`,
  `${'#'.repeat(8)}${'.'.repeat(width)}`.padEnd(26, '#'),
]
const SHELF_AND_PIT = [
  ...createEmptyRows(2),
  '.......o..................',
  '......###.................',
  ...createEmptyRows(3),
  '.P......................G.',
  ...Array<string>(4).fill('##############...#########'),
  '##########################',
]

test('the core workflow: analyse, replay, paint, play, save and check', async ({ launch }) => {
  const editor = await launch({
    files: { 'walk.txt': [...createEmptyRows(3), ...createGapRows(3)].join('\n') },
    open: 'walk.txt',
  })
  await runCoreWorkflow(editor, {
    file: 'walk.txt',
    goal: [24, 10],
    wall: [
      [16, 2],
      [16, 10],
    ],
    cellBeyondWall: [20, 10],
  })
  await expect(editor.page.getByRole('status')).toHaveCount(1)
})

test('a gap is probed, explained, and fixed in the level or in the profile', async ({ launch }) => {
  const editor = await launch({
    files: { 'gap.level.json': createLevelFileFromRows(createGapRows(7)) },
    open: 'gap.level.json',
  })
  const { page } = editor
  await expectGoalStatus(page, 'unreachable')

  const countChangedPixels = await captureCanvasBaseline(page)
  await hoverCell(page, 4, 7)
  await expect.poll(() => countChangedPixels([4, 5])).toBeGreaterThan(0)
  await page.keyboard.press('j')
  await dragCells(page, [6, 7], [16, 7])
  const probe = page.getByRole('region', { name: 'Gap probe' })
  await expect(probe).toContainText(/No\s*Short by \d/)

  // The probe result updates with the level, and the brush shades the cells that can be landed on.
  await page.keyboard.press('b')
  await hoverCell(page, 14, 8)
  const { scale } = await readViewport(page)
  const countShadedPixels = await captureCanvasBaseline(page)
  await page.mouse.down()
  await hoverCell(page, 13, 8)
  await expect.poll(() => countShadedPixels([10, 6])).toBeGreaterThan(0.8 * scale * scale)
  expect(await countShadedPixels([10, 1])).toBe(0)
  await page.mouse.up()
  await expect(probe).toContainText(/Yes\s*Window \d+ ticks? \(\d+ ms\) or more · .*un-up.* · Take off within/)
  await editor.saveScreenshot('overlay-probe')
  await page.getByRole('spinbutton', { name: 'Smallest window' }).fill('60')
  await page.keyboard.press('Enter')
  await expect(getProblemList(page)).toContainText('the project asks for 60')
  await expect(() => expect(editor.readFile('foothold.json')).toContain('"smallestWindowTicks": 60')).toPass()
  // No fix could give the gap so wide a window.
  await enterValue(page, 'Smallest window', 1)
  await getLevelCanvas(page).focus()
  await page.keyboard.press('Control+z')
  await page.keyboard.press('Escape')
  await expect(probe).toBeHidden()

  const card = page.getByRole('region', { name: 'Why not' })
  for (const kind of ['edit to the level', 'change to the profile']) {
    await expectGoalStatus(page, 'unreachable')
    await page.getByRole('status').getByRole('button').click()
    await expect(card).toContainText(/Nearest miss: short by \d\.\d tiles, at 15, 7/)
    await card.getByRole('button', { name: `Apply this ${kind}` }).hover()
    await editor.saveScreenshot('overlay-why-not')
    await card.getByRole('button', { name: `Apply this ${kind}` }).click()
    await expectGoalStatus(page, 'reachable')
    await expect(card).toBeHidden()
    await page.keyboard.press('Control+z')
  }
  await expectGoalStatus(page, 'unreachable')
})

test('the probe and the card track their cells when columns and rows are inserted and ledges are erased', async ({
  launch,
}) => {
  const rows = createGapRows(3).with(0, '....oo'.padEnd(26, '.'))
  const { page } = await launch({ files: { 'gap.level.json': createLevelFileFromRows(rows) } })
  const probe = page.getByRole('region', { name: 'Gap probe' })
  const pressKeyOverCell = async (cell: [number, number], key: string, repeatCount = 1) => {
    await hoverCell(page, ...cell)
    while (repeatCount--) await page.keyboard.press(key)
  }
  await expectGoalStatus(page, 'reachable')
  await page.keyboard.press('j')
  await dragCells(page, [7, 7], [11, 7])
  await expect(probe).toContainText('Yes')
  await pressKeyOverCell([9, 3], 'Control+Shift+ArrowRight', 4)
  await expect(probe).toContainText(/No\s*Short by \d/)
  await pressKeyOverCell([9, 3], 'Control+z', 4)
  await pressKeyOverCell([9, 3], 'Control+ArrowDown')
  await expect(probe).toContainText('Yes')
  await page.keyboard.press('e')
  await dragCells(page, [11, 9], [14, 9])
  await expect(probe).toContainText(/No\s*Short by \d/)
  await dragCells(page, [15, 9], [25, 9])
  await expect(probe).toBeHidden()
  await pressKeyOverCell([9, 3], 'Control+z', 2)
  await expect(probe).toContainText('Yes')

  await expectGoalStatus(page, 'reachable')
  await page.keyboard.press('v')
  await clickCell(page, 5, 0)
  const card = page.getByRole('region', { name: 'Why not' })
  await expect(card).toContainText(/coin at 5, 0/i)
  await pressKeyOverCell([0, 3], 'Control+Shift+ArrowRight')
  await expect(card).toContainText(/coin at 6, 0/i)
})

test('clicking a problem shows its location, and marks suppress problems until their cells are reachable', async ({
  launch,
}) => {
  const airJumpProfileText = JSON.stringify({ version: 1, model: 'kinematic', values: { airJumps: 2 } })
  const files = { 'a.level.json': createLevelFileFromRows(SHELF_AND_PIT), 'acrobat.profile.json': airJumpProfileText }
  const editor = await launch({ files, open: 'a.level.json', settings: { theme: 'light' } })
  const { page } = editor
  const card = page.getByRole('region', { name: 'Why not' })
  await expect(getProblemList(page).getByRole('listitem')).toHaveText([
    /A trap \(stuck\) at 15, 11/,
    /coin at 7, 2 is unreachable/,
  ])

  await dragCells(page, [24, 1], [1, 1])
  expect((await readViewport(page)).x).toBeGreaterThan(20)
  await getProblemList(page).getByRole('button', { name: /trap/ }).click()
  await expect(page.getByRole('region', { name: 'Replay' })).toContainText('the trap at 15, 11')
  await page.keyboard.press('Escape')
  await expect(card).toContainText(/Nearest way out: too high by 1.5 tiles/)
  expect((await readViewport(page)).x).toBeLessThan(14)
  await expect(card.getByRole('button', { name: /Apply/ })).toHaveCount(2)
  await editor.saveScreenshot('overlay-trap')
  await card.getByRole('button', { name: 'Watch the way in' }).click()
  await expect(page.getByRole('region', { name: 'Replay' })).toContainText('the trap at 15, 11')
  await page.keyboard.press('Escape')
  await card.getByRole('button', { name: 'Apply this edit to the level' }).click()
  await expect(getProblemList(page)).not.toContainText('trap')

  await getLevelCanvas(page).focus()
  await page.keyboard.press('0')
  await clickCell(page, 7, 2)
  await card.getByRole('button', { name: 'I meant that' }).click()
  await expect(getProblemList(page)).toHaveText('No problems')
  await page.keyboard.press('m')
  await clickCell(page, 7, 2)
  await expect(getProblemList(page)).toContainText('coin at 7, 2')
  await dragCells(page, [6, 1], [8, 2])
  await expect(getProblemList(page)).toHaveText('No problems')

  await page.getByRole('combobox', { name: 'Player profile' }).selectOption('acrobat')
  await expect(getProblemList(page)).toContainText('is meant to be out of reach, but the coin at 7, 2 is reachable')
  await editor.saveScreenshot('overlay-marks')
})

test('a changed profile rechecks every level that uses it, and a crashed worker restarts', async ({ launch }) => {
  const createProfileText = (topSpeed: number) =>
    JSON.stringify({ version: 1, model: 'kinematic', values: { topSpeed } })
  const files = {
    'easy.level.json': createLevelFileFromRows(createGapRows(2), 'hero'),
    'hard.level.json': createLevelFileFromRows(createGapRows(5), 'hero'),
    'hero.profile.json': createProfileText(8),
  }
  const editor = await launch({ files, open: 'easy.level.json' })
  const { page } = editor
  await expect(page.getByRole('img', { name: 'goal reachable, no problems' })).toHaveCount(2)

  editor.writeFile('hero.profile.json', createProfileText(5))
  await expect(page.getByRole('img', { name: 'goal unreachable, 1 problem' })).toHaveCount(1)
  await page
    .getByRole('list', { name: 'Changes in hard' })
    .getByRole('button', { name: /13 footholds.*no longer/ })
    .click()
  await expect(getLevelTab(page, 'hard')).toHaveAttribute('aria-selected', 'true')
  await expectGoalStatus(page, 'unreachable')
  const { scale } = await readViewport(page)
  const countChangedPixels = await captureCanvasBaseline(page)
  await editor.saveScreenshot('overlay-changes')
  await page.getByRole('button', { name: 'Accept' }).click()
  await expect.poll(() => countChangedPixels([16, 7])).toBeGreaterThan(0.5 * scale * scale)
  await expect(page.getByRole('region', { name: 'Changed by tuning' })).toBeHidden()

  const worker = page.workers().find((candidate) => candidate.url().includes('analysis'))!
  const workerStarted = page.waitForEvent('worker')
  await worker.evaluate(
    () =>
      void setTimeout(() => {
        throw new Error('crash for the test')
      }),
  )
  await workerStarted
  await getLevelCanvas(page).focus()
  await page.keyboard.press('b')
  await dragCells(page, [8, 8], [11, 8])
  await expectGoalStatus(page, 'reachable')
  expect(editor.errors.splice(0).filter((error) => !error.includes('crash for the test'))).toEqual([])
})

test('an unknown verdict has a reason and can be rechecked with more effort, and a missing start is reported', async ({
  launch,
}) => {
  const unmodelled = [{ x: 11, y: 8, width: 1, height: 1, type: 'lift', treatedAs: null }]
  const files = {
    'a.level.json': JSON.stringify({ ...JSON.parse(createLevelFileFromRows(createGapRows(7))), unmodelled }),
  }
  const editor = await launch({ files, open: 'a.level.json', settings: { theme: 'dark' } })
  const { page } = editor
  await expectGoalStatus(page, 'unknown')
  await expect(page.getByRole('status')).toContainText('near something that is not modelled')
  await expect(getProblemList(page)).toContainText('"lift" (1 place) is not modelled')
  await page.getByRole('button', { name: 'Look harder' }).click()
  await expect(page.getByRole('region', { name: 'Verdicts' })).toContainText('× 4')
  await expectGoalStatus(page, 'unknown')
  await page.keyboard.press('F8')
  await expect(page.getByRole('region', { name: 'Why not' })).toContainText('Nearest miss')
  await editor.saveScreenshot('overlay-unknown')

  editor.writeFile('a.level.json', JSON.stringify({ ...JSON.parse(files['a.level.json']), entities: [] }))
  await expect(page.getByRole('status')).toContainText('the level has no start')
  await page.keyboard.press('Control+z')
  await expect(page.getByRole('status')).toContainText('not modelled')
})

test('an exit at an edge is explained and fixed, with no offer to mark it', async ({ launch }) => {
  const rows = [
    ...createEmptyRows(5),
    ...Array<string>(4).fill('######'.padStart(26, '.')),
    '.P..................######',
    '#'.repeat(26),
  ]
  const level = JSON.stringify({ ...JSON.parse(createLevelFileFromRows(rows)), edges: { right: 'exit' } })
  const { page } = await launch({ files: { 'a.level.json': level } })
  await expectGoalStatus(page, 'unreachable')
  await page.getByRole('status').getByRole('button').click()
  const card = page.getByRole('region', { name: 'Why not' })
  await expect(card).toContainText('too high')
  await expect(card.getByRole('button', { name: 'I meant that' })).toBeHidden()
  await card.getByRole('button', { name: 'Apply' }).first().click()
  await expectGoalStatus(page, 'reachable')
})

test('a level fix respects the lock on the collision layer, and shows that layer if it is hidden', async ({
  launch,
}) => {
  const level = {
    ...JSON.parse(createLevelFileFromRows(createGapRows(7))),
    views: { collision: { visible: false, locked: true } },
  }
  const { page } = await launch({ files: { 'gap.level.json': JSON.stringify(level) }, settings: { panel: 'layers' } })
  const applyButton = page.getByRole('button', { name: 'Apply this edit to the level' })
  await expectGoalStatus(page, 'unreachable')
  await page.keyboard.press('F8')
  await applyButton.click()
  await expect(page.getByText('The collision layer is locked.')).toBeVisible()
  await expect(getLevelTab(page, 'gap')).toBeVisible()

  await page.getByRole('button', { name: 'Unlock Collision' }).click()
  await applyButton.click()
  await expectGoalStatus(page, 'reachable')
  await expect(page.getByRole('button', { name: 'Hide Collision' })).toBeAttached()
})

test('the suggested fixes are updated after edits, undo and tuning', async ({ launch }) => {
  const { page } = await launch({
    files: { 'gap.level.json': createLevelFileFromRows(createGapRows(7)) },
    settings: { panel: 'feel' },
  })
  const card = page.getByRole('region', { name: 'Why not' })
  const changes = [
    () => clickCell(page, 15, 8).then(() => clickCell(page, 16, 8)),
    () => page.keyboard.press('Control+z'),
    () => enterValue(page, 'Jump height', 1.5),
    () => page.getByRole('combobox', { name: 'Player profile' }).selectOption('asymmetric'),
  ]
  await page.keyboard.press('e')
  for (const applyChange of changes)
    for (const kind of ['edit to the level', 'change to the profile']) {
      await expectGoalStatus(page, 'unreachable')
      await getLevelCanvas(page).focus()
      await page.keyboard.press('F8')
      await expect(card.getByRole('button', { name: /^Apply/ })).toHaveCount(2)
      if (kind === 'edit to the level') await applyChange()
      await card.getByRole('button', { name: `Apply this ${kind}` }).click()
      await expectGoalStatus(page, 'reachable')
      await page.keyboard.press('Control+z')
    }
})
