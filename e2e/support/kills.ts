import { setTimeout as sleep } from 'node:timers/promises'
import { expect } from '@playwright/test'
import { parseLevelFile } from '@shared/formats/foothold/level-file'
import { SeededRandom } from '@shared/testing/seeded-random'
import { getCellCentre, dragCells, getLevelCanvas } from './canvas'
import type { EditorDriver } from './editor'
import { clickDialogButton, createLevelFile, getLevelTab } from './files'

const LEVEL_FILE = 'cave.level.json'
/** Empty rows that no floating panel covers. */
const EDITED_ROWS = [4, 5, 6]
const [FIRST_X, LAST_X] = [3, 20]
const EDITED_CELLS = EDITED_ROWS.flatMap((y) =>
  Array.from({ length: LAST_X - FIRST_X + 1 }, (_, x) => [FIRST_X + x, y] as const),
)
const MAX_KILL_DELAY_MS = 3500
const MAX_EDIT_INTERVAL_MS = 120
const SAVE_PROBABILITY = 0.5

export const KILL_TEST_OPTIONS = { files: { [LEVEL_FILE]: createLevelFile() }, open: LEVEL_FILE }

export interface KillResult {
  editCount: number
  saveCount: number
  /** 1 if the next launch showed a conflict dialog, or else 0. */
  conflictCount: number
  /** The age of the oldest lost edit at the time of the kill, or 0 if none was lost. */
  oldestLostMs: number
}

/** Returns whether each of `EDITED_CELLS` is painted in the saved file. Throws if the file is corrupt. */
function readPaintedFlags(editor: EditorDriver): boolean[] {
  const { cells, width } = parseLevelFile(editor.readFile(LEVEL_FILE))
  return EDITED_CELLS.map(([x, y]) => cells[y * width + x] !== 0)
}

async function saveLevel({ page }: EditorDriver): Promise<void> {
  await page.keyboard.press('Control+s')
  await getLevelTab(page, 'cave').waitFor()
}

/**
 * Paints cells until the editor is killed after a random delay, saving at random if `seed` is even. Then relaunches it,
 * and compares the recovered level with the edits.
 */
export async function killWhileEditing(editor: EditorDriver, seed: number): Promise<KillResult> {
  const random = new SeededRandom(seed)
  const { page } = editor
  await getLevelCanvas(page).waitFor()
  await page.keyboard.press('e')
  for (const y of EDITED_ROWS) await dragCells(page, [FIRST_X, y], [LAST_X, y])
  await saveLevel(editor)
  await expect.poll(() => readPaintedFlags(editor), { timeout: 20_000 }).not.toContain(true)
  await page.keyboard.press('b')
  const points = await Promise.all(EDITED_CELLS.map(([x, y]) => getCellCentre(page, x, y)))

  const editTimes: number[] = []
  let saveCount = 0
  let killTime = 0
  const killPromise = sleep(random.nextInteger(MAX_KILL_DELAY_MS)).then(() => {
    killTime = performance.now()
    return editor.kill()
  })
  try {
    for (const point of points) {
      await page.mouse.click(...point)
      editTimes.push(performance.now())
      if (seed % 2 === 0 && random.nextFraction() < SAVE_PROBABILITY) {
        await page.keyboard.press('Control+s')
        saveCount++
      }
      await sleep(random.nextInteger(MAX_EDIT_INTERVAL_MS))
    }
  } catch (error) {
    if (!killTime) throw error
  }
  await killPromise
  const savedFlags = readPaintedFlags(editor)

  await editor.start({ open: LEVEL_FILE })
  await editor.page.waitForFunction(() => performance.getEntriesByName('level shown').length > 0)
  // A snapshot written during the last save before the kill is indistinguishable from a conflict.
  const hasConflictDialog = await editor.page.getByRole('dialog').isVisible()
  if (hasConflictDialog) await clickDialogButton(editor.page, 'Load from disk')
  await saveLevel(editor)
  const recoveredFlags = readPaintedFlags(editor)
  expect(
    recoveredFlags.filter((_, cellIndex) => savedFlags[cellIndex]),
    'saved edits',
  ).not.toContain(false)
  const lostEditTimes = editTimes.filter((_, cellIndex) => !recoveredFlags[cellIndex])
  return {
    editCount: editTimes.length,
    saveCount,
    conflictCount: Number(hasConflictDialog),
    oldestLostMs: lostEditTimes.length > 0 ? killTime - lostEditTimes[0] : 0,
  }
}
