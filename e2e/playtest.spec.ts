import type { Page } from '@playwright/test'
import { clickCell, readColourAt, hoverCell, captureCanvasBaseline, readViewport } from './support/canvas'
import {
  clearTrail,
  readFeetPosition,
  holdKeyUntil,
  createLevelFileFromRows,
  getReadoutRow,
  startPlaytest,
  stepTicks,
  getPlaytestBar,
  getTimer,
  READOUT_SETTINGS,
} from './support/playtest'
import { expect, test } from './support'
import { clickDialogButton, getLevelTab } from './support/files'

const createLevelText = (row: string) =>
  createLevelFileFromRows([...Array(9).fill('.'.repeat(row.length)), row, '#'.repeat(row.length)])
const LEVEL_TEXT = createLevelText('.P....................G.')
const togglePause = (page: Page) => page.keyboard.press('k')
const createLaunchOptions = (level: string, settings = {}) => ({
  files: { 'room.level.json': level },
  open: 'room.level.json',
  settings: { ...READOUT_SETTINGS, ...settings },
})

test('one key plays, the camera follows, and Esc returns with nothing changed but a trail', async ({ launch }) => {
  const { page } = await launch(createLaunchOptions(createLevelText(`.P${'.'.repeat(150)}`)))
  await expect(getLevelTab(page, 'room')).toBeVisible()
  const view = await readViewport(page)

  await page.getByRole('application', { name: 'Level canvas' }).focus()
  await page.evaluate(() =>
    addEventListener(
      'keydown',
      () =>
        requestAnimationFrame(
          () => (document.body.dataset.nextFrame = document.querySelector('[data-row=feet]')?.textContent ?? ''),
        ),
      { once: true },
    ),
  )
  await page.keyboard.press('Enter')
  await expect(page.locator('body')).toHaveAttribute('data-next-frame', '1.50, 10.00')

  await holdKeyUntil(page, 'KeyD', () =>
    expect.poll(async () => (await readViewport(page)).x).toBeGreaterThan(view.x + 3),
  )
  await page.keyboard.press('Escape')
  await expect(getPlaytestBar(page)).toBeHidden()
  expect(await readViewport(page)).toEqual(view)
  await expect(page.getByRole('button', { name: /^Undo/ })).toBeDisabled()
  expect(await clearTrail(page)).toBeGreaterThan(200)

  const countChangedPixels = await captureCanvasBaseline(page)
  await page.getByRole('switch', { name: 'Camera frame' }).click()
  await expect.poll(() => countChangedPixels()).toBeGreaterThan(10_000)
  const dimmedPixelCount = await countChangedPixels()
  await page.getByRole('spinbutton', { name: 'Camera width' }).fill('8')
  await page.keyboard.press('Enter')
  await expect.poll(() => countChangedPixels()).toBeGreaterThan(dimmedPixelCount)
})

test('coins, power-ups, checkpoints and respawning, and playing from elsewhere', async ({ launch }) => {
  const { page } = await launch(createLaunchOptions(createLevelText('.P.o.*..C...^...........')))
  await startPlaytest(page)
  await togglePause(page)
  const readPickupColours = () => Promise.all([3.5, 5.5].map((x) => readColourAt(page, x, 9.5).then(String)))
  const initialColours = await readPickupColours()
  await stepTicks(page, 32, 'ArrowRight')
  await expect(getReadoutRow(page, 'state')).toHaveText('run, big')
  await expect(getPlaytestBar(page).getByTitle('Coins')).toHaveText('1/1')
  await expect
    .poll(async () => (await readPickupColours()).filter((colour) => initialColours.includes(colour)))
    .toEqual([])

  await page.keyboard.down('ArrowRight')
  while (!(await getPlaytestBar(page).getByTitle('Deaths').count())) await stepTicks(page, 1)
  await page.keyboard.up('ArrowRight')
  expect(await readFeetPosition(page)).toEqual({ x: 8.5, y: 10 })
  await expect(getReadoutRow(page, 'state')).toHaveText('stand, small')
  await page.keyboard.press('Escape')
  await expect.poll(readPickupColours).toEqual(initialColours)

  await startPlaytest(page, 'Control+Enter')
  expect(await readFeetPosition(page)).toEqual({ x: 8.5, y: 10 })
  await hoverCell(page, 17, 4)
  await page.keyboard.press('Shift+Enter')
  await expect(getReadoutRow(page, 'feet')).toHaveText('17.50, 10.00')
  await page.keyboard.press('Escape')
  await page.getByRole('button', { name: 'Play', exact: true }).click()
  await expect(getReadoutRow(page, 'feet')).toHaveText('1.50, 10.00')
})

test('physical keys, short taps, lost focus and a gamepad', async ({ launch }) => {
  const { page } = await launch(createLaunchOptions(LEVEL_TEXT))
  await startPlaytest(page)
  await togglePause(page)
  const dispatchKeyEvents = (...events: [string, string, string][]) =>
    page.evaluate((eventList) => {
      for (const [type, code, key] of eventList)
        document.activeElement!.dispatchEvent(new KeyboardEvent(type, { code, key, bubbles: true, cancelable: true }))
    }, events)

  // On a Dvorak keyboard, the key where D is types an e.
  await dispatchKeyEvents(['keydown', 'KeyD', 'e'])
  await stepTicks(page, 2)
  await expect(getReadoutRow(page, 'vx')).toHaveText('2 m/s')
  await page.evaluate(() => dispatchEvent(new Event('blur')))
  await stepTicks(page, 2)
  await expect(getReadoutRow(page, 'vx')).toHaveText('0 m/s')

  await togglePause(page)
  await dispatchKeyEvents(['keydown', 'Space', ' '], ['keyup', 'Space', ' '])
  await expect.poll(async () => parseFloat(await getTimer(page).innerText())).toBeGreaterThan(0.3)
  await togglePause(page)
  const timeline = page.getByRole('slider', { name: 'Timeline' })
  const states = new Set<string>()
  for (let tick = Number(await timeline.getAttribute('max')); tick > 0; tick -= 8) {
    await timeline.fill(String(tick))
    states.add(await getReadoutRow(page, 'state').innerText())
  }
  expect(states).toContain('rise, small')

  const setGamepadState = (axis: number, ...pressed: number[]) =>
    page.evaluate(
      ([x, ...pressedIndices]) => {
        const buttons = Array.from({ length: 17 }, (_, buttonIndex) => ({
          pressed: pressedIndices.includes(buttonIndex),
        }))
        navigator.getGamepads = () => [null, { axes: [x, 0], buttons } as unknown as Gamepad]
      },
      [axis, ...pressed],
    )
  await setGamepadState(0.9, 9)
  await expect(getReadoutRow(page, 'vx')).toHaveText('8 m/s')
  await setGamepadState(0.2, 14, 0)
  await expect(page.getByRole('region', { name: 'Read-out' }).locator('.held')).toHaveText(['←', 'Jump'])
})

test('pause, step, rewind, slow motion, and editing during play', async ({ launch }) => {
  const { page } = await launch(createLaunchOptions(LEVEL_TEXT))
  await startPlaytest(page)
  await togglePause(page)
  await stepTicks(page, 8, 'ArrowRight')
  const positionAtTick8 = await readFeetPosition(page)
  await stepTicks(page, 12, 'ArrowRight', 'Space')
  await expect(getTimer(page)).toHaveText('tick 20')
  await expect(getReadoutRow(page, 'state')).toHaveText('rise, small')

  for (let tick = 0; tick < 12; tick++) await page.keyboard.press('Comma')
  await expect(getTimer(page)).toHaveText('tick 8')
  expect(await readFeetPosition(page)).toEqual(positionAtTick8)
  await stepTicks(page, 3)
  await expect(getReadoutRow(page, 'state')).toHaveText('rise, small')
  const slider = (await page.getByRole('slider', { name: 'Timeline' }).boundingBox())!
  await page.mouse.click(slider.x + 1, slider.y + slider.height / 2)
  await expect(getReadoutRow(page, 'feet')).toHaveText('1.50, 10.00')
  await expect(page.getByRole('application', { name: 'Level canvas' })).toBeFocused()

  // At a tenth of the speed, no frame is long enough for two ticks.
  await page.getByRole('combobox', { name: 'Speed' }).selectOption({ label: '× 0.1' })
  await page.evaluate(() => {
    const vx = document.querySelector('[data-row=vx]')!
    new MutationObserver(
      () => (document.body.dataset.seen += ` ${parseFloat(vx.textContent!)}@${performance.now()}`),
    ).observe(vx, { subtree: true, childList: true, characterData: true })
  })
  await togglePause(page)
  await holdKeyUntil(page, 'ArrowRight', () => expect(getReadoutRow(page, 'vx')).toHaveText('8 m/s'))
  const speedSamples = (await page.locator('body').getAttribute('data-seen'))!
    .split(' ')
    .slice(1, 9)
    .map((entry) => entry.split('@').map(Number))
  expect(speedSamples.map(([vx]) => vx)).toEqual([1, 2, 3, 4, 5, 6, 7, 8])
  expect(speedSamples[7][1] - speedSamples[0][1]).toBeGreaterThan(500)
  await page.keyboard.press('m')
  await expect(page.getByRole('combobox', { name: 'Speed' })).toHaveValue('1')

  await page.keyboard.press('r')
  await expect(getReadoutRow(page, 'feet')).toHaveText('1.50, 10.00')
  await hoverCell(page, 3, 9)
  await page.keyboard.press('Shift+Enter')
  await page.keyboard.press('b')
  await clickCell(page, 3, 9)
  await expect(getReadoutRow(page, 'feet')).toHaveText('3.50, 9.00')
  await page.keyboard.press('Control+z')
  await expect(getReadoutRow(page, 'feet')).toHaveText('3.50, 10.00')
  await clickCell(page, 5, 9)
  await holdKeyUntil(page, 'ArrowRight', () => expect(getReadoutRow(page, 'feet')).toHaveText('4.63, 10.00'))

  await page
    .getByRole('combobox', { name: /profile/i })
    .first()
    .selectOption({ label: 'Classic' })
  await expect(getReadoutRow(page, 'hitbox')).toHaveText('1 × 1 tiles')
  await expect(getReadoutRow(page, 'feet')).toHaveText('4.50, 10.00')
})

test('a run is saved with the level, replayed, broken by an edit, and deleted', async ({ launch }) => {
  const editor = await launch(createLaunchOptions(createLevelText('.P......G...............')))
  const { page } = editor
  await startPlaytest(page)
  await holdKeyUntil(page, 'ArrowRight', () => expect(getPlaytestBar(page)).toContainText('Goal!'))
  await getPlaytestBar(page).getByRole('button', { name: 'Save run' }).click()
  await page.getByRole('dialog').getByRole('textbox').fill('Stroll')
  await clickDialogButton(page, 'Save run')
  await expect(page.getByRole('dialog')).toBeHidden()
  await page.keyboard.press('Escape')
  await page.keyboard.press('Control+s')
  await expect
    .poll(() => JSON.parse(editor.readFile('room.level.json')).runs)
    .toEqual([{ name: 'Stroll', inputs: '50R', outcome: 'won', end: { x: 7, y: 9 } }])

  const runs = page.getByRole('list', { name: 'Saved runs' })
  await runs.getByRole('button', { name: /Holds Stroll/ }).click()
  await expect(getReadoutRow(page, 'state')).toHaveText('won, small')
  await expect(page.getByRole('region', { name: 'Replay' })).toBeHidden()

  const startPausedReplay = async () => {
    await runs.getByRole('button', { name: /Holds Stroll/ }).click()
    await togglePause(page)
    await page.getByRole('slider', { name: 'Timeline' }).fill('20')
    await expect(getReadoutRow(page, 'feet')).toHaveText('3.70, 10.00')
  }
  await startPausedReplay()
  await page.getByRole('button', { name: 'Take over' }).click()
  await expect(getReadoutRow(page, 'state')).toHaveText('stand, small')
  await holdKeyUntil(page, 'ArrowRight', () => expect(getPlaytestBar(page)).toContainText('Goal!'))

  await startPausedReplay()
  await page.keyboard.press('b')
  await clickCell(page, 5, 9)
  await expect(page.getByRole('region', { name: 'Replay' })).toBeHidden()
  await expect(runs.getByRole('button', { name: /Broken Stroll/ })).toContainText(
    'ends at 4, 9, but as saved it wins at 7, 9',
  )
  await page.getByRole('button', { name: 'Save the last run…' }).click()
  await expect(page.getByText('This run no longer ends as it did')).toBeVisible()
  await runs.getByRole('button', { name: /^Accept/ }).click()
  await expect(runs.getByRole('button', { name: /Holds Stroll/ })).toBeVisible()
  await runs.getByRole('button', { name: 'Delete Stroll' }).click()
  await expect(runs).toBeHidden()
})

test('the arrows move the player after the profile list is closed with Esc', async ({ launch }) => {
  const { page } = await launch(createLaunchOptions(LEVEL_TEXT))
  await startPlaytest(page)
  const profile = page.getByRole('combobox', { name: 'Player profile' })
  await profile.click()
  await page.keyboard.press('Escape')
  await expect(profile).toBeFocused()
  await holdKeyUntil(page, 'ArrowRight', () =>
    expect.poll(async () => (await readFeetPosition(page)).x).toBeGreaterThan(2),
  )
  await expect(profile).toHaveValue('asymmetric')
})

test('the last run is the attempt that ended, while its keys remain held', async ({ launch }) => {
  const { page } = await launch(createLaunchOptions(createLevelText('.P......^...............')))
  await startPlaytest(page)
  await togglePause(page)
  await page.keyboard.down('ArrowRight')
  while (!(await getPlaytestBar(page).getByTitle('Deaths').count())) await stepTicks(page, 1)
  await stepTicks(page, 10)
  await page.keyboard.up('ArrowRight')
  await page.getByRole('button', { name: 'Save the last run…' }).click()
  await expect(page.getByRole('dialog')).toContainText('This run dies at 7, 9')
  await clickDialogButton(page, 'Save run')
  await expect(page.getByRole('list', { name: 'Saved runs' })).toContainText('dies at 7, 9')
})

test('a step keeps a direction that was released and held again', async ({ launch }) => {
  const { page } = await launch(createLaunchOptions(LEVEL_TEXT))
  await startPlaytest(page)
  await togglePause(page)
  for (const expectedSpeed of [1, 2, 3]) {
    await stepTicks(page, 1, 'ArrowRight')
    await expect(getReadoutRow(page, 'vx')).toHaveText(`${expectedSpeed} m/s`)
  }
})

test('the timeline can be dragged in the smallest window', async ({ launch }) => {
  const { page } = await launch({ ...createLaunchOptions(LEVEL_TEXT), size: { width: 900, height: 600 } })
  await startPlaytest(page)
  expect((await page.getByRole('slider', { name: 'Timeline' }).boundingBox())!.width).toBeGreaterThan(80)
})
