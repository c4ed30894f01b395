import { expect, test } from '../support'
import { runCli } from '../support/command'
import { enterValue, showPanel } from '../support/feel-panel'
import { createLevelFileFromRows } from '../support/playtest'
import { expectGoalStatus, getProblemList } from '../support/verdicts'

/**
 * Creates a level with a gap of `gapWidth` tiles and then a wall of `wallHeight` tiles between the start and the goal.
 */
function createLevelText(wallHeight: number, gapWidth: number, profile = 'hero'): string {
  const floor = `${'#'.repeat(8)}${'.'.repeat(gapWidth)}${'#'.repeat(22 - gapWidth)}`
  const airRows = Array.from(
    { length: 10 },
    (_, y) => `${'.'.repeat(20)}${y < 10 - wallHeight ? '..' : '##'}${'.'.repeat(8)}`,
  )
  return createLevelFileFromRows([...airRows.slice(0, -1), `.P${airRows[9].slice(2, -2)}G.`, floor], profile)
}

test('the jump of ten levels is lowered by 10%, and what broke is found and repaired', async ({ launch }) => {
  const wallHeights = [1, 2, 3, 4, 2, 3, 1, 4, 3, 2]
  const files = Object.fromEntries(
    wallHeights.map((wallHeight, index) => [
      `stage-${index + 1}.level.json`,
      createLevelText(wallHeight, 2 + (index % 3)),
    ]),
  )
  files['hero.profile.json'] = JSON.stringify({ version: 1, model: 'kinematic', values: { jumpHeight: 4.4 } })
  const editor = await launch({ files, open: 'stage-1.level.json' })
  const { page } = editor
  const passingBadges = page.getByRole('img', { name: 'goal reachable, no problems' })
  await expect(passingBadges).toHaveCount(10)

  await showPanel(page, 'Feel')
  await enterValue(page, 'Jump height', 3.96)
  await expect(page.getByRole('img', { name: 'goal unreachable' })).toHaveCount(2)
  await editor.saveScreenshot('journey-3-tuned')
  await showPanel(page, 'Problems')
  await expect(page.getByRole('list', { name: /^Changes in/ })).toHaveCount(2)

  for (const level of ['stage-4', 'stage-8']) {
    const changes = page.getByRole('list', { name: `Changes in ${level}` })
    await changes.getByRole('button', { name: /goal/ }).click()
    await expectGoalStatus(page, 'unreachable')
    await getProblemList(page).getByRole('button', { name: /goal/ }).click()
    const card = page.getByRole('region', { name: 'Why not' })
    await expect(card).toContainText('too high by')
    await card.getByRole('button', { name: 'Apply this edit to the level' }).hover()
    await editor.saveScreenshot('journey-3-broken')
    await card.getByRole('button', { name: 'Apply this edit to the level' }).click()
    await expectGoalStatus(page, 'reachable')
  }
  await expect(passingBadges).toHaveCount(10)
  await editor.saveScreenshot('journey-3-repaired')

  await editor.runMenuCommand('file.saveAll')
  await expect.poll(() => JSON.parse(editor.readFile('hero.profile.json')).values.jumpHeight).toBe(3.96)
  await expect.poll(() => runCli(editor, 'check', '.').status).toBe(0)
})

test('a preset that was tuned on one level is propagated to the other levels that use it', async ({ launch }) => {
  const presets = { a: 'modern', b: 'modern', c: 'modern', d: 'classic' }
  const files = Object.fromEntries(
    Object.entries(presets).map(([name, id]) => [`${name}.level.json`, createLevelText(2, 2, id)]),
  )
  const editor = await launch({ files: { ...files, 'e.txt': 'P.G\n###\n' }, open: 'a.level.json' })
  const { page } = editor
  await showPanel(page, 'Feel')
  await enterValue(page, 'Jump height', 1)
  await expect(page.getByRole('img', { name: 'goal unreachable' })).toHaveCount(1)
  await editor.runMenuCommand('profile.spread')
  const confirmButton = page.getByRole('button', { name: 'Change 2 levels' })
  await expect(page.getByRole('dialog').getByText('b, c', { exact: true })).toBeVisible()
  await expect(page.getByRole('dialog')).toContainText('text levels are not changed')
  await editor.saveScreenshot('journey-3-spread')
  await confirmButton.click()
  await expect(page.getByRole('img', { name: 'goal unreachable' })).toHaveCount(3)
  const savedProfileIds = Object.keys(files).map((file) => JSON.parse(editor.readFile(file)).profile)
  expect(savedProfileIds).toEqual(['modern', 'my-modern', 'my-modern', 'classic'])
  expect(JSON.parse(editor.readFile('my-modern.profile.json')).values.jumpHeight).toBe(1)

  await showPanel(page, 'Problems')
  const changesRegion = page.getByRole('region', { name: 'Changed by tuning' })
  await expect(changesRegion.getByRole('list')).toHaveText([/^a/, /^b/, /^c/])
  await changesRegion.getByText('The goal is now unreachable').last().click()
  await expect(page.getByRole('tab', { name: 'c', exact: true })).toBeVisible()
  await expect(changesRegion.getByRole('list')).toHaveText([/^a/, /^b/, /^c/])
})
