// Screenshots of the real window.
import { expect as baseExpect, type Page } from '@playwright/test'
import { getCellCentre, hoverCell } from '../../e2e/support/canvas'
import { launchEditor, type EditorDriver, type LaunchOptions } from '../../e2e/support/editor'
import { getSection, showPanel } from '../../e2e/support/feel-panel'
import { getProblemList } from '../../e2e/support/verdicts'
import { addNumberedLabels, addPointerMarker, getPointIn, type PagePoint } from './annotations'
import { createDemoGameFiles } from './demo-game'

const expect = baseExpect.configure({ timeout: 120_000 })
/** Longer than the window's CSS transitions. */
const TRANSITION_DELAY_MS = 600
const CANVAS_ONLY_SETTINGS = { sidebarOpen: false, dockOpen: false }

async function runWithEditor<Result>(
  options: LaunchOptions,
  capture: (page: Page, editor: EditorDriver) => Promise<Result>,
): Promise<Result> {
  const settings = { theme: 'dark', 'canvas.notes': false, ...options.settings }
  const editor = await launchEditor({ ...options, settings })
  try {
    return await capture(editor.page, editor)
  } finally {
    await editor.dispose()
  }
}

async function waitForGoalStatus(page: Page, status: 'reachable' | 'unreachable'): Promise<void> {
  await expect(page.getByRole('status')).toContainText(`Goal ${status}`)
  await expect(page.getByRole('status')).toHaveAttribute('aria-busy', 'false')
  await page.waitForTimeout(TRANSITION_DELAY_MS)
}

function formatLevelFile(rows: string[], fields: object = {}): string {
  const kindsBySymbol: Record<string, string> = { P: 'start', G: 'goal', o: 'coin' }
  const entities = rows.flatMap((row, y) =>
    [...row].flatMap((symbol, x) => (kindsBySymbol[symbol] ? [{ kind: kindsBySymbol[symbol], x, y }] : [])),
  )
  const cells = rows.map((row) => row.replace(/[PGo]/g, '.'))
  const size = { width: rows[0].length, height: rows.length }
  return JSON.stringify({ version: 1, profile: 'asymmetric', ...size, cells, entities, ...fields })
}

const ANIMATION_ROWS = [
  '..............................',
  '..............................',
  '..............................',
  '............................G.',
  '......................o...####',
  '.....................###..####',
  '.P.......###.........###..####',
  '#####....###.........###..####',
  '#####....###.........###..####',
  '#####^^^^###^^^^^^^^^###^^####',
  '##############################',
]

/** A stroke bridges a gap, and the goal becomes reachable. */
export function captureEditAnimation(): Promise<Buffer[]> {
  const options = {
    files: { 'cliffs.level.json': formatLevelFile(ANIMATION_ROWS) },
    open: 'cliffs.level.json',
    settings: CANVAS_ONLY_SETTINGS,
    size: { width: 960, height: 600 },
  }
  return runWithEditor(options, async (page, editor) => {
    const frames: Buffer[] = []
    const addFrames = async (frameCount: number) => frames.push(...Array(frameCount).fill(await page.screenshot()))
    await editor.runMenuCommand('tool.brush')
    await waitForGoalStatus(page, 'unreachable')
    await addPointerMarker(page)
    await hoverCell(page, 12, 2)
    await addFrames(15)
    for (const step of [1, 2, 3]) {
      await hoverCell(page, 12 + step, 2 + (step * 4) / 3)
      await addFrames(1)
    }
    await page.mouse.down()
    for (const column of [15, 16, 17]) {
      await hoverCell(page, column, 6)
      await page.waitForTimeout(TRANSITION_DELAY_MS)
      await waitForGoalStatus(page, 'reachable')
      await addFrames(5)
    }
    await page.mouse.up()
    await hoverCell(page, 18, 8)
    await waitForGoalStatus(page, 'reachable')
    await addFrames(30)
    return frames
  })
}

/** The numbers are those of the list in docs/tutorial.md. */
export function captureLabelledWindow(): Promise<Buffer> {
  return runWithEditor({ copyFrom: 'levels', open: '03-the-well.level.json' }, async (page) => {
    await waitForGoalStatus(page, 'reachable')
    await showPanel(page, 'Problems')
    await expect(getProblemList(page)).toContainText('A trap')
    await expect(page.getByRole('img', { name: 'being checked' })).toHaveCount(0)
    const getToolbar = (name: string) => page.getByRole('toolbar', { name, exact: true })
    await addNumberedLabels(page, [
      await getPointIn(page.getByRole('navigation'), 0.6, 0.03),
      await getPointIn(getToolbar('Tools'), 0.5, 1.04),
      await getPointIn(getToolbar('Cells and entities'), 0.5, 1.4),
      await getCellCentre(page, 14, 2),
      await getPointIn(page.getByRole('status').getByRole('button').first(), 1.15, 0.5),
      await getPointIn(getToolbar('Level').getByRole('button', { name: 'Play', exact: true }), -0.3, 0.5),
      await getPointIn(page.getByRole('complementary', { name: 'Panels' }), 0.5, 0.86),
    ])
    return page.screenshot()
  })
}

const LEGEND_ROWS = [
  '..............................',
  '..........o...................',
  '.........###..................',
  '..............................',
  '..............................',
  '.P............................',
  '#####.........................',
  '#####.........................',
  '#####.........................',
  '#####....o..................G.',
  '############...####.....######',
  '############...####.....######',
  '############...####.....######',
  '############...####^^^^^######',
  '##############################',
]

/** The numbers are those of the table in docs/overlay.md. */
export function captureLegend(): Promise<Buffer> {
  const marks = [{ x: 8, y: 0, width: 5, height: 3 }]
  const options = {
    files: { 'legend.level.json': formatLevelFile(LEGEND_ROWS, { marks }) },
    open: 'legend.level.json',
    settings: { sidebarOpen: false },
  }
  return runWithEditor(options, async (page) => {
    await showPanel(page, 'Problems')
    await waitForGoalStatus(page, 'reachable')
    const labelledCells = [
      [3, 6.6],
      [7.4, 1.4],
      [13, 11.6],
      [5.6, 10.6],
      [13.2, 0.5],
      [21, 9.5],
    ]
    const points: PagePoint[] = []
    for (const [x, y] of labelledCells) points.push(await getCellCentre(page, x, y))
    await addNumberedLabels(page, points)
    return page.screenshot()
  })
}

export function captureJumpPlot(): Promise<Buffer> {
  const options = {
    copyFrom: 'levels',
    open: '01-first-steps.level.json',
    settings: { sidebarOpen: false, dockWidth: 480 },
  }
  return runWithEditor(options, async (page) => {
    await showPanel(page, 'Feel')
    await waitForGoalStatus(page, 'reachable')
    const panel = (await page.getByRole('complementary', { name: 'Panels' }).boundingBox())!
    const [, bottom] = await getPointIn(getSection(page, 'Asked and measured').getByRole('table').first(), 0, 1)
    return page.screenshot({ clip: { ...panel, height: bottom - panel.y + 4 } })
  })
}

export function captureProgression(): Promise<Buffer> {
  const options = { copyFrom: 'levels', open: '13-lock-and-key.level.json', settings: { sidebarOpen: false } }
  return runWithEditor(options, async (page) => {
    await showPanel(page, 'Items')
    await expect(page.getByRole('list', { name: 'Areas' }).getByRole('listitem')).toHaveCount(6)
    await waitForGoalStatus(page, 'reachable')
    return page.screenshot()
  })
}

export function captureWorld(): Promise<Buffer> {
  return runWithEditor({ copyFrom: 'levels/sunken-keep', open: 'sunken-keep.world.json' }, async (page) => {
    const dialog = page.getByRole('dialog')
    await expect(dialog).toContainText('Goal reachable')
    await dialog.getByRole('button', { name: 'Progression' }).click()
    await expect(dialog.getByTitle(/^Goal: needs/)).toBeVisible()
    await page.waitForTimeout(TRANSITION_DELAY_MS)
    return dialog.screenshot()
  })
}

export async function captureGameOverview(): Promise<Buffer> {
  const gameFiles = Object.entries(await createDemoGameFiles())
  const files = Object.fromEntries(gameFiles.map(([path, content]) => [`Moss Hop/${path}`, content]))
  return runWithEditor({ files, open: 'Moss Hop' }, async (page) => {
    const levels = page.getByRole('region', { name: 'Levels' })
    await expect(levels.getByText(/Goal (reachable|unreachable|unknown)/)).toHaveCount(4)
    await expect(page.getByRole('region', { name: 'Questions' }).getByRole('listitem').first()).toBeVisible()
    await page.waitForTimeout(TRANSITION_DELAY_MS)
    return page.screenshot()
  })
}
