/** End-to-end tests on maps from public projects: open a copy, enter the game's parameters, and edit it externally. */
import { expect } from '@playwright/test'
import { test } from 'vitest'
import { runWithEditor } from '../bench/support'
import { runCli } from '../e2e/support/command'
import type { EditorDriver } from '../e2e/support/editor'
import { enterValue } from '../e2e/support/feel-panel'
import { clickDialogButton } from '../e2e/support/files'
import { getMapPath } from './maps/shared-maps'

const expectWithTimeout = expect.configure({ timeout: 30_000 })

const FIELD_LABELS = [
  ...['Body width', 'Body height', 'Top speed', 'Acceleration on the ground', 'Acceleration in the air'],
  ...['Stopping on the ground', 'Stopping in the air', 'Gravity', 'Jump speed', 'Speed limit (0 for none)'],
]

const GAMES = [
  {
    directory: 'jakesgordon-javascript-tiny-platformer',
    map: 'level.tmx',
    engine: 'Other',
    order: 'moveFirst',
    numbers: [1, 1, 15, 30, 15, 90, 45, 58.8, 25, 60],
    goalOffsetY: 32,
    scale: /body 1 × 1 · jump 5\.5/,
  },
  {
    directory: 'mikewesthad-phaser-3-tilemap-blog-posts/examples/post-2/assets',
    map: 'tilemaps/platformer.tmx',
    engine: 'Phaser',
    order: 'accelerateFirst',
    numbers: [18, 24, 300, 600, 200, 1000, 1000, 1000, -500, 400],
    goalOffsetY: 0,
    scale: /body 0\.563 × 0\.75 · jump 2\.6/,
  },
]

/** Waits until the window shows the same foothold summary for `map` as the CLI, and returns that summary. */
async function expectMatchingFootholds(editor: EditorDriver, map: string): Promise<string> {
  const [, footholds] = /footholds +(.*)/.exec(runCli(editor, 'check', map).stdout)
  await expectWithTimeout(editor.page.getByRole('region', { name: 'Verdicts' })).toContainText(footholds)
  return footholds
}

test.each(GAMES)('$engine: a game’s numbers are entered, and its map is followed', async (game) => {
  await runWithEditor(
    { copyFrom: getMapPath(game.directory), files: { 'foothold.json': '{ "version": 1 }' }, open: game.map },
    async (editor) => {
      const { page } = editor
      await editor.runMenuCommand('import.settings')
      await page.getByRole('button', { name: /game’s numbers/ }).click()
      const dialog = page.getByRole('dialog', { name: /numbers/ })
      await dialog.getByRole('button', { name: game.engine }).click()
      await dialog.getByRole('combobox', { name: 'Order' }).selectOption(game.order)
      await dialog.getByRole('switch', { name: 'Instant start and stop' }).uncheck()
      for (const [index, field] of FIELD_LABELS.entries()) await enterValue(dialog, field, game.numbers[index])
      await editor.saveScreenshot(`journey-2-numbers-${game.engine}`)
      await clickDialogButton(page, 'Create profile')
      await expectWithTimeout(page.getByText(game.scale)).toBeVisible()
      await expectWithTimeout.poll(() => runCli(editor, 'check', game.map).stdout).toContain('(my-game)')
      await page.getByRole('tab', { name: 'Problems' }).click()
      await expectMatchingFootholds(editor, game.map)
      await editor.saveScreenshot(`journey-2-${game.engine}`)

      const [, x, y] = /<object[^>]*name="(?:player|Spawn Point)"[^>]* x="(\d+)" y="(\d+)"/.exec(
        editor.readFile(game.map),
      )
      const goalLayer = `<objectgroup name="Added"><object type="goal" x="${x}" y="${Number(y) + game.goalOffsetY}" width="32" height="32"/></objectgroup>`
      const changedText = editor.readFile(game.map).replace('</map>', `${goalLayer}</map>`)
      editor.writeFile(game.map, changedText)
      await expectWithTimeout(page.getByRole('status')).toContainText('Goal reachable')
      await expectMatchingFootholds(editor, game.map)
      expect([editor.readFile(game.map), editor.errors]).toEqual([changedText, []])
    },
  )
})

test('an LDtk world is followed as its rooms change', async () => {
  const map = 'Typical_2D_platformer_example.ldtk'
  await runWithEditor({ copyFrom: getMapPath('deepnight-ldtk/app/extraFiles/samples'), open: map }, async (editor) => {
    const initialSummary = await expectMatchingFootholds(editor, map)
    await editor.saveScreenshot('journey-2-ldtk')
    const project = JSON.parse(editor.readFile(map))
    for (const layer of project.levels.flatMap((room) => room.layerInstances))
      layer.intGridCsv = layer.intGridCsv.map((value) => (value === 2 ? 0 : value))
    editor.writeFile(map, JSON.stringify(project))
    expect(await expectMatchingFootholds(editor, map), 'with no ladders').not.toBe(initialSummary)
    expect(editor.errors).toEqual([])
  })
})
