import type { Page } from '@playwright/test'
import { addLayer, moveLayer, setTileAnimation, updateLayer } from '@shared/editing/art'
import { LevelDocument } from '@shared/editing/document'
import { formatLevelFile } from '@shared/formats/foothold/level-file'
import type { TileLayer } from '@shared/level/art'
import type { Level } from '@shared/level/level'
import { getCellCentre, getLevelCanvas } from '../e2e/support/canvas'
import { createTilesetImage } from '../e2e/support/tileset-images'
import { createDenseLevel } from './canvas.bench'
import { getPercentile, measureFrameTimes, runWithEditor, type PageBenchmark } from './support'

const STEP_COUNT = 150
const MAX_FRAME_MS = 20
const REST_DURATION_MS = 2500

/** Adds a second backdrop to the dense level. Both have parallax and a tint, and a quarter of all tiles animate. */
function createAnimatedLevel(): Level {
  const document = new LevelDocument(createDenseLevel())
  const { level } = document
  const hillsIndex = moveLayer(document, moveLayer(document, addLayer(document, 16, 16), -1), -1)
  const { tiles } = level.art.layers[hillsIndex] as TileLayer
  for (let index = 0; index < tiles.length; index += 3) tiles[index] = 1 + (index % 16)
  for (const [index, factor] of [0.25, 0.6].entries()) {
    const parallax = { x: factor, y: factor, originX: 8000, originY: 8000 }
    updateLayer(document, index, { parallax, tint: '#a0a0e0' }, 'Parallax')
  }
  for (const first of [0, 4, 8, 12]) {
    const frames = [0, 1, 2, 3].map((offset) => ({ tile: first + offset, duration: 100 }))
    setTileAnimation(document, level.art.tilesets[0], first, frames)
  }
  return level
}

const benchmarkArt: PageBenchmark = async (report, runInPage = runWithEditor) => {
  const files = { 'full.level.json': formatLevelFile(createAnimatedLevel()), 'tiles.png': createTilesetImage() }
  async function reportFrameTimes(page: Page, action: string, performAction: () => Promise<void>): Promise<void> {
    const times = await measureFrameTimes(page, performAction)
    report({
      name: `${action}, 1000 × 1000 with animated tiles and two parallax layers`,
      value: getPercentile(times, 0.95),
      maxValue: MAX_FRAME_MS,
      note: `95th-percentile frame; median ${getPercentile(times, 0.5).toFixed(1)}`,
    })
  }
  await runInPage({ files, open: 'full.level.json', settings: { 'canvas.tileAnimation': true } }, async ({ page }) => {
    await getLevelCanvas(page).waitFor()
    await page.waitForTimeout(REST_DURATION_MS)
    await reportFrameTimes(page, 'At rest', () => page.waitForTimeout(REST_DURATION_MS))
    await page.mouse.move(...(await getCellCentre(page, 501, 497)))
    await reportFrameTimes(page, 'Pan', async () => {
      for (let step = 0; step < STEP_COUNT; step++) await page.mouse.wheel(24, 9)
    })
  })
}

export default benchmarkArt
