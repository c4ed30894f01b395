import { formatLevelFile } from '@shared/formats/foothold/level-file'
import { Cell } from '@shared/level/cells'
import { createLevel, type Level } from '@shared/level/level'
import type { Shape } from '@shared/level/shapes'
import { getCellCentre, getLevelCanvas } from '../e2e/support/canvas'
import { getPercentile, measureFrameTimes, runWithEditor, type PageBenchmark } from './support'

const COLUMN_COUNT = 100
const ROW_COUNT = 50
/** In cells. Each shape has a square of this side. */
const SPACING = 4
const STEP_COUNT = 150
const MAX_FRAME_MS = 20
const START = { x: 202, y: 98 }

function createShape(column: number, row: number): Shape {
  const [x, y] = [column * SPACING, row * SPACING + 3]
  const variant = (column + 2 * row) % 5
  if (variant === 0) return { role: 'solid', x: x + 0.25, y: y + 0.1, width: 3.5, height: 0.8 }
  if (variant === 1) return { role: 'oneWay', x: x + 0.5, y: y + 0.25, width: 3, height: 0.25 }
  const rise = 0.4 * variant
  return {
    role: 'solid',
    points: [
      [x, y + 0.9],
      [x + 2, y + 0.9 - rise],
      [x + 3.5, y + 0.5],
      [x + 3.5, y + 0.9],
    ],
  }
}

export function createShapeLevel(): Level {
  const shapes = Array.from({ length: COLUMN_COUNT * ROW_COUNT }, (_, index) =>
    createShape(index % COLUMN_COUNT, Math.floor(index / COLUMN_COUNT)),
  )
  const level = createLevel(COLUMN_COUNT * SPACING, ROW_COUNT * SPACING + 1, { profile: 'modern', shapes })
  level.cells.fill(Cell.solid, -level.width)
  level.entities.push({ kind: 'start', x: START.x, y: START.y - 1 }, { kind: 'goal', x: 398, y: 197 })
  return level
}

const benchmarkShapes: PageBenchmark = (report, runInPage = runWithEditor) =>
  runInPage(
    { files: { 'shapes.level.json': formatLevelFile(createShapeLevel()) }, open: 'shapes.level.json' },
    async ({ page }) => {
      const { keyboard, mouse } = page
      async function reportFrameTimes(action: string, runStep: (index: number) => Promise<void>): Promise<void> {
        const times = await measureFrameTimes(page, async () => {
          for (let index = 0; index < STEP_COUNT; index++) await runStep(index)
        })
        report({
          name: `${action}, ${COLUMN_COUNT * ROW_COUNT} shapes`,
          value: getPercentile(times, 0.95),
          maxValue: MAX_FRAME_MS,
          note: `95th-percentile frame; median ${getPercentile(times, 0.5).toFixed(1)}`,
        })
      }

      await getLevelCanvas(page).focus()
      await page.waitForTimeout(2000)
      // Inside the shape below the start.
      const [x, y] = await getCellCentre(page, START.x, START.y + 1.1)
      for (const [action, key] of [
        ['Paint', '1'],
        ['Drag a shape', 's'],
      ]) {
        await mouse.move(x, y)
        await keyboard.press(key)
        await mouse.down()
        await reportFrameTimes(action, (index) =>
          mouse.move(x + 200 * Math.sin(index / 12), y + 150 * Math.sin(index / 7)),
        )
        await mouse.up()
        await keyboard.press('Control+z')
      }
      await mouse.move(x, y)
      await reportFrameTimes('Pan', () => mouse.wheel(24, 9))
    },
  )

export default benchmarkShapes
