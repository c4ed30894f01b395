import type { Page } from '@playwright/test'
import { formatLevelFile } from '@shared/formats/foothold/level-file'
import type { Level } from '@shared/level/level'
import { getCellCentre, getLevelCanvas } from '../e2e/support/canvas'
import {
  measureFrameTimes,
  getPercentile,
  runWithEditor,
  type PageRunner,
  type PageBenchmark,
  type BenchmarkRow,
} from './support'
import { EDIT_RADIUS, createCourseLevel, STOREY_HEIGHT } from './support/levels'

const STROKE_COUNT = 60

const getIdleStatus = (page: Page) => page.locator('[role="status"][aria-busy="false"]')
const createLaunchOptions = (level: Level) => ({
  files: { 'a.level.json': formatLevelFile(level) },
  open: 'a.level.json',
})

/**
 * Times from the next pointer press to the frame after the first worker response with no pending verdict near `column`.
 */
function startStrokeTimer(page: Page, column: number) {
  return page.evaluateHandle(
    ({ column, radius }) => {
      const latencyPromise = new Promise<number>((resolve) => {
        let pressTime = 0
        addEventListener('pointerdown', ({ timeStamp }) => (pressTime = timeStamp), { once: true, capture: true })
        const { postMessage } = Worker.prototype
        Worker.prototype.postMessage = function (this: Worker, request: { id: number; job: string }) {
          postMessage.call(this, request)
          if (request.job !== 'loadLevel') return
          Worker.prototype.postMessage = postMessage
          const listenerController = new AbortController()
          this.addEventListener(
            'message',
            ({ data }) => {
              if (data.id !== request.id || data.kind !== 'response') return
              const { footholds, width } = data.response.report as { footholds: Uint8Array; width: number }
              // The bit layout of a packed foothold verdict. This callback runs in the page, so it cannot import it.
              const [STATUS_MASK, PENDING_STATUS, TRAP_MASK, STALE_FLAG] = [0b111, 3, 0b111_1000, 0b1000_0000]
              const isStaleWithoutTrap = (packed: number) => (packed & STALE_FLAG) !== 0 && (packed & TRAP_MASK) === 0
              const isPending = (packed: number) =>
                (packed & STATUS_MASK) === PENDING_STATUS || isStaleWithoutTrap(packed)
              if (footholds.some((packed, index) => Math.abs((index % width) - column) <= radius && isPending(packed)))
                return
              listenerController.abort()
              requestAnimationFrame(() => resolve(performance.now() - pressTime))
            },
            { signal: listenerController.signal },
          )
        }
      })
      return { latencyPromise }
    },
    { column, radius: EDIT_RADIUS },
  )
}

function benchmarkStrokes(width: number, report: (row: BenchmarkRow) => void, runInPage: PageRunner): Promise<void> {
  return runInPage(createLaunchOptions(createCourseLevel(width, STOREY_HEIGHT)), async ({ page }) => {
    await getIdleStatus(page).waitFor({ timeout: 120_000 })
    await getLevelCanvas(page).focus()
    await page.keyboard.press('b')
    const times: number[] = []
    const box = (await getLevelCanvas(page).boundingBox())!
    for (let strokeIndex = 0; strokeIndex < STROKE_COUNT; strokeIndex++) {
      const column = Math.floor(6 + ((width - 12) * strokeIndex) / STROKE_COUNT)
      await panToColumn(page, column, box)
      const timer = await startStrokeTimer(page, column)
      await page.mouse.click(...(await getCellCentre(page, column, strokeIndex % 2 ? 8 : 6)))
      times.push(await timer.evaluate(({ latencyPromise }) => latencyPromise))
      await getIdleStatus(page).waitFor()
    }
    const note = `median ${getPercentile(times, 0.5).toFixed(0)} ms`
    report({
      name: `stroke to verdicts around it, ${width} × 14, p95`,
      value: getPercentile(times, 0.95),
      maxValue: 50,
      note,
    })
  })
}

async function panToColumn(page: Page, column: number, box: { x: number; y: number; width: number; height: number }) {
  const [centreX, y] = [box.x + box.width / 2, box.y + box.height / 2]
  const [x] = await getCellCentre(page, column, 0)
  await page.mouse.move(centreX, y)
  await page.mouse.down({ button: 'middle' })
  await page.mouse.move(2 * centreX - x, y)
  await page.mouse.up({ button: 'middle' })
}

function benchmarkStreaming(report: (row: BenchmarkRow) => void, runInPage: PageRunner): Promise<void> {
  return runInPage(createLaunchOptions(createCourseLevel(1000, 1000)), async ({ page }) => {
    await getLevelCanvas(page).focus()
    const box = (await getLevelCanvas(page).boundingBox())!
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2]
    for (const [view, key, profile] of [
      ['close up', 'Control+0', 'asymmetric'],
      ['whole', '0', 'classic'],
    ]) {
      await page.keyboard.press(key)
      await page.getByRole('combobox', { name: 'Player profile' }).selectOption(profile)
      await getLevelCanvas(page).focus()
      await page.mouse.move(x, y)
      await page.mouse.down({ button: 'middle' })
      const frames = await measureFrameTimes(page, async () => {
        for (let step = 0; step < 240 && (step % 20 || !(await getIdleStatus(page).count())); step++)
          await page.mouse.move(x + 150 * Math.sin(step / 12), y + 100 * Math.cos(step / 17))
      })
      await page.mouse.up({ button: 'middle' })
      const name = `frame while 1000 × 1000 streams, panning ${view}, p95`
      report({ name, value: getPercentile(frames, 0.95), maxValue: 20, note: `${frames.length} frames` })
    }
  })
}

export default (async (report, runInPage = runWithEditor) => {
  for (const width of [200, 2000]) await benchmarkStrokes(width, report, runInPage)
  await benchmarkStreaming(report, runInPage)
}) satisfies PageBenchmark
