import { expect } from '@playwright/test'
import { clickCell, dragCells, getLevelCanvas, type CellCoordinates } from './canvas'
import { startPlaytest, getPlaytestBar } from './playtest'
import type { EditorDriver } from './editor'
import { runCli } from './command'
import { expectGoalStatus, readDrawnVerdicts } from './verdicts'

interface WorkflowOptions {
  file: string
  goal: CellCoordinates
  /** The top and bottom cells of the wall to paint. */
  wall: [CellCoordinates, CellCoordinates]
  /** A foothold on the far side of the wall. */
  cellBeyondWall: CellCoordinates
}

/** Analyses with `classic`, replays the proof, paints a wall, plays and saves, and checks that the CLI agrees. */
export async function runCoreWorkflow(
  editor: EditorDriver,
  { file, goal, wall, cellBeyondWall }: WorkflowOptions,
): Promise<void> {
  const { page } = editor
  const runCheck = () => runCli(editor, 'check', file, '--profile', 'classic')
  await page.getByRole('combobox', { name: 'Player profile' }).selectOption('classic')
  await expectGoalStatus(page, 'reachable')
  expect(runCheck()).toMatchObject({ stdout: expect.stringMatching(/goal +reachable/) })

  await getLevelCanvas(page).focus()
  await page.keyboard.press('0')
  await clickCell(page, ...goal)
  const replay = page.getByRole('region', { name: 'Replay' })
  await expect(replay).toContainText('The way to the goal')
  await replay.getByRole('combobox', { name: 'Speed' }).selectOption('4')
  await expect(replay).toBeHidden({ timeout: 40_000 })
  await expect.poll(() => readDrawnVerdicts(page, cellBeyondWall)).toEqual(['reachable'])

  await getLevelCanvas(page).focus()
  await page.keyboard.press('b')
  await dragCells(page, ...wall)
  await expectGoalStatus(page, 'unreachable')
  await expect.poll(() => readDrawnVerdicts(page, cellBeyondWall)).toEqual(['unreachable'])

  await startPlaytest(page)
  await page.keyboard.press('Escape')
  await expect(getPlaytestBar(page)).toBeHidden()

  const originalText = editor.readFile(file)
  await page.keyboard.press('Control+s')
  await page.getByRole('dialog').getByRole('button', { name: /text/i }).click()
  await expect.poll(() => editor.readFile(file)).not.toBe(originalText)
  expect(runCheck()).toMatchObject({ status: 1, stdout: expect.stringMatching(/goal +unreachable/) })
}
