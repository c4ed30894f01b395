import type { Page } from '@playwright/test'
import { addLayer, addTileset, updateLayer, moveLayer } from '@shared/editing/art'
import { LevelDocument } from '@shared/editing/document'
import { getBoundsRegion, getRowSpans } from '@shared/level/geometry'
import { getTileGrid } from '@shared/editing/grid'
import { formatLevelFile } from '@shared/formats/foothold/level-file'
import type { TileLayer } from '@shared/level/art'
import { Cell } from '@shared/level/cells'
import { createLevel, type Level } from '@shared/level/level'
import { getCellCentre, getLevelCanvas, readViewport } from '../e2e/support/canvas'
import { TEXT_LEVEL } from '../e2e/support/files'
import { createTilesetImage } from '../e2e/support/painting'
import {
  measureFrameTimes,
  getPercentile,
  measureLatency,
  summariseTimes,
  runWithEditor,
  type PageBenchmark,
} from './support'

const LEVEL_SIZE = 1000
const STEP_COUNT = 150
const MAX_FRAME_MS = 20
const MAX_ACTION_MS = 300
const OPEN_RUN_COUNT = 5

/** Creates a level filled with ledges, hazards and coins, with a full background tile layer and an auto-tiled layer. */
export function createDenseLevel(): Level {
  const level = createLevel(LEVEL_SIZE, LEVEL_SIZE, { profile: 'classic' })
  const document = new LevelDocument(level)
  const getCellKind = (x: number, y: number) => {
    const phase = (x + 5 * Math.floor(y / 4)) % 13
    if (y % 4 === 3) return phase < 8 || y === LEVEL_SIZE - 1 ? Cell.solid : Cell.empty
    return y % 12 === 2 && phase === 4 ? Cell.hazard : Cell.empty
  }
  document.paintCells(getBoundsRegion(level), getCellKind, 'Paint')
  level.entities.push({ kind: 'start', x: 501, y: 498 }, { kind: 'goal', x: 990, y: 998 })
  for (let y = 1; y < LEVEL_SIZE; y += 12)
    for (let x = 3; x < LEVEL_SIZE; x += 17) level.entities.push({ kind: 'coin', x, y })
  const sheet = { tileWidth: 16, tileHeight: 16, margin: 0, spacing: 0, columns: 4, tileCount: 16 }
  addTileset(document, { name: 'tiles', image: 'tiles.png', ...sheet })
  const backLayerIndex = moveLayer(document, addLayer(document, 16, 16), -1)
  const grid = getTileGrid(level, level.art.layers[backLayerIndex] as TileLayer)
  document.paintGrid(grid, getRowSpans(getBoundsRegion(grid)), (x, y) => 1 + ((x * 7 + y * 3) % 16), 'Paint')
  const tiles = Array.from({ length: 16 }, (_, index) => index + 1)
  updateLayer(document, addLayer(document, 16, 16), { auto: { cell: 'solid', tiles } }, 'Auto-tile')
  return level
}

const formatRowName = (action: string) => `${action}, ${LEVEL_SIZE} × ${LEVEL_SIZE} with art`

/** Returns the time from a click in the sidebar until the level is drawn, in a newly started window. */
async function measureOpenTime(page: Page): Promise<number> {
  await getLevelCanvas(page).waitFor()
  await page.waitForTimeout(1500)
  return measureLatency(page, () => page.getByText('full', { exact: true }).click(), '[aria-label=Minimap]')
}

const benchmarkCanvas: PageBenchmark = async (report, runInPage = runWithEditor) => {
  const files = {
    'full.level.json': formatLevelFile(createDenseLevel()),
    'small.txt': TEXT_LEVEL,
    'tiles.png': createTilesetImage(),
  }
  const options = { files, open: 'small.txt' }
  const openTimes: number[] = []
  while (openTimes.length < OPEN_RUN_COUNT)
    await runInPage(options, async ({ page }) => void openTimes.push(await measureOpenTime(page)))
  report({
    name: formatRowName(`Open, median of ${OPEN_RUN_COUNT}`),
    ...summariseTimes(openTimes),
    maxValue: MAX_ACTION_MS,
  })

  await runInPage(options, async ({ page }) => {
    const { keyboard, mouse } = page
    const reportLatency = async (action: string, performAction: () => Promise<void>, selector: string) =>
      report({
        name: formatRowName(action),
        value: await measureLatency(page, performAction, selector),
        maxValue: MAX_ACTION_MS,
      })
    async function reportFrameTimes(action: string, runStep: (index: number) => Promise<void>): Promise<void> {
      const times = await measureFrameTimes(page, async () => {
        for (let index = 0; index < STEP_COUNT; index++) await runStep(index)
      })
      const note = `95th-percentile frame; median ${getPercentile(times, 0.5).toFixed(1)}, worst ${Math.max(...times).toFixed(0)}`
      report({ name: formatRowName(action), value: getPercentile(times, 0.95), maxValue: MAX_FRAME_MS, note })
    }

    await measureOpenTime(page)
    await page.waitForTimeout(1000)
    const [x, y] = await getCellCentre(page, 501, 497)
    const moveAlongCurve = (index: number) => mouse.move(x + 200 * Math.sin(index / 12), y + 150 * Math.sin(index / 7))
    await mouse.move(x, y)

    await keyboard.press('1')
    await mouse.down()
    await reportFrameTimes('Paint', moveAlongCurve)
    await mouse.up()
    await keyboard.press('Control+z')

    await mouse.move(x, y)
    await reportFrameTimes('Pan', () => mouse.wheel(24, 9))
    await keyboard.down('Control')
    await reportFrameTimes('Zoom, to the whole level and back', (index) =>
      mouse.wheel(0, index < STEP_COUNT / 2 ? 5 : -5),
    )
    await keyboard.up('Control')

    const view = await readViewport(page)
    await mouse.move(...(await getCellCentre(page, Math.round(view.x) + 15, 4 * Math.round(view.y / 4) + 12)))
    await keyboard.press('f')
    await reportLatency('Fill all the air', () => mouse.down().then(() => mouse.up()), '[aria-label^=Redo]:disabled')
    await page.waitForTimeout(500)
    await reportLatency('Undo that fill', () => keyboard.press('Control+z'), '[aria-label^=Redo]:enabled')
  })
}

export default benchmarkCanvas
