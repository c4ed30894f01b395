import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { formatLevelFile } from '@shared/formats/foothold/level-file'
import { MIXED_LEVEL_ROWS, generateInputs } from '@shared/testing/long-run'
import { createTestSimulation } from '@shared/testing/play'
import { PlaytestSession } from '@shared/playtest/session'
import { getLevelCanvas } from '../e2e/support/canvas'
import { startPlaytest } from '../e2e/support/playtest'
import { createTilesetImage } from '../e2e/support/painting'
import { createDenseLevel } from './canvas.bench'
import { measureFrameTimes, getPercentile, runWithEditor, type PageBenchmark, type Benchmark } from './support'
import { SeededRandom } from '@shared/testing/seeded-random'

const MAX_FRAME_MS = 20
const JUMP_COUNT = 12
const TICKS_PER_HOUR = 60 * 60 * 60

/** Returns the heap growth in MB over four hours of play with a ghost, after the first hour has filled the timeline. */
function measureHeapGrowth(): number {
  setFlagsFromString('--expose-gc')
  const collectGarbage = runInNewContext('gc') as () => void
  const [simulation, ghost] = ['modern', 'classic'].map((id) => createTestSimulation(id, MIXED_LEVEL_ROWS))
  const session = new PlaytestSession({ simulation, ghost, checkpoints: [] }, null)
  const heapSizes = [1, 2, 3, 4, 5].map((hour) => {
    for (const buttons of generateInputs(new SeededRandom(hour), TICKS_PER_HOUR)) {
      session.step(buttons)
      if (session.isOver) session.restart()
    }
    collectGarbage()
    return process.memoryUsage().heapUsed
  })
  return (heapSizes[4] - heapSizes[0]) / 1e6
}

export const benchmarkPlayFrames: PageBenchmark = async (report, runInPage = runWithEditor) => {
  const files = { 'full.level.json': formatLevelFile(createDenseLevel()), 'tiles.png': createTilesetImage() }
  await runInPage({ files, open: 'full.level.json' }, async ({ page }) => {
    const { keyboard, mouse } = page
    async function runAndJump(action: string, onJump?: (jumpIndex: number) => Promise<void>): Promise<void> {
      await keyboard.press('r')
      const times = await measureFrameTimes(page, async () => {
        await keyboard.down('ArrowRight')
        for (let jumpIndex = 0; jumpIndex < JUMP_COUNT; jumpIndex++) {
          await keyboard.press('Space')
          await Promise.all([page.waitForTimeout(450), onJump?.(jumpIndex)])
        }
        await keyboard.up('ArrowRight')
      })
      const note = `95th-percentile frame; median ${getPercentile(times, 0.5).toFixed(1)}, worst ${Math.max(...times).toFixed(0)}`
      report({
        name: `${action}, 1000 × 1000 with art`,
        value: getPercentile(times, 0.95),
        maxValue: MAX_FRAME_MS,
        note,
      })
    }

    await getLevelCanvas(page).waitFor()
    await page.waitForTimeout(2000)
    await startPlaytest(page)
    await runAndJump('Play')
    await keyboard.press('F3')
    await runAndJump('Play with the read-out')
    await keyboard.press('F3')
    await keyboard.press('b')
    const box = (await getLevelCanvas(page).boundingBox())!
    await runAndJump('Play while painting', (jumpIndex) => mouse.click(box.x + 100 + 30 * jumpIndex, box.y + 130))
  })
}

export default (async (report) => {
  report({ name: 'Heap growth over four hours of play', value: measureHeapGrowth(), unit: 'MB', maxValue: 2 })
  await benchmarkPlayFrames(report)
}) satisfies Benchmark
