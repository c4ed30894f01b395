import { TestGame } from '../conformance/games/test-game'
import { expect, test } from './support'

test.skip(!process.env.GODOT, 'GODOT is not set')
test.setTimeout(240_000)
const GODOT_TIMEOUT = { timeout: 120_000 }

let game: TestGame
test.beforeEach(() => void (game = new TestGame('template')))
test.afterEach(() => game.remove())

test('confirms a route in Godot, plays it in the game’s window, and goes stale with the scene', async ({ launch }) => {
  const editor = await launch({ copyFrom: game.directory, open: 'level_1.tscn' })
  const { page } = editor
  await page.getByRole('button', { name: 'Confirm in Godot' }).click()
  await page.getByRole('button', { name: 'Trust and run' }).click()
  const section = page.getByRole('region', { name: 'Confirmation' })
  await expect(section).toContainText(/Route confirmed in Godot(\d+) of \1 jumps · 3 of 3 coins/, GODOT_TIMEOUT)
  await expect(page.locator('.strips')).not.toContainText('confirmed')
  await editor.saveScreenshot('confirmed')

  const watchButton = section.getByRole('button', { name: 'Watch in Godot' })
  await watchButton.click()
  await expect(page.getByText('Playing the route')).toBeVisible()
  await expect(watchButton).toBeEnabled(GODOT_TIMEOUT)
  await expect(page.getByText(/Watching in Godot failed|ended before the goal/)).toBeHidden()

  const scene = editor.readFile('level_1.tscn')
  editor.writeFile('level_1.tscn', scene.replace(/(name="Coin".*\nposition = Vector2\()\d+/, '$1400'))
  await expect(section).toContainText('Out of date')
  await expect(section.getByRole('button', { name: 'Confirm again' })).toBeEnabled()
})

test('shows the jump that the game’s player cannot make', async ({ launch }) => {
  const files = { 'foothold.json': JSON.stringify({ version: 2, imports: { 'too_high.tscn': { profile: 'moon' } } }) }
  const editor = await launch({ copyFrom: game.directory, files, open: 'too_high.tscn' })
  const { page } = editor
  await page.getByRole('button', { name: 'Confirm in Godot' }).click()
  await page.getByRole('button', { name: 'Trust and run' }).click()
  const section = page.getByRole('region', { name: 'Confirmation' })
  await expect(section).toContainText('Route not confirmed in Godot', GODOT_TIMEOUT)
  await expect(section).toContainText(/Jump 1, from \d+, \d+, fails: the game's player leaves Foothold's path/)
  const verdict = page.getByRole('status').filter({ hasText: /Goal reachable|Not confirmed/ })
  await expect(verdict).toHaveText('Not confirmed · jump 1 fails')
  await editor.saveScreenshot('refuted')
  await section.getByRole('button', { name: 'Close' }).click()
  await expect(verdict).toContainText('Goal reachable')
})
