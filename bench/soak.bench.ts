import { setTimeout as sleep } from 'node:timers/promises'
import { expect as baseExpect } from '@playwright/test'
import { dragCells, hoverCell, getLevelCanvas } from '../e2e/support/canvas'
import { getPlaytestBar } from '../e2e/support/playtest'
import { createLevelFile, getLevelTab } from '../e2e/support/files'
import { getPercentile, runWithEditor, type EditorDriver, type Benchmark } from './support'

export const isOptIn = true

const expect = baseExpect.configure({ timeout: 30_000 })
const DURATION_MINUTES = Number(process.env.FOOTHOLD_SOAK_MINUTES ?? 30)
const SAMPLE_COUNT = 30
const PROFILE_IDS = ['classic', 'modern', 'asymmetric']

/** One round of typical use: switch level, paint, inspect, play, undo, erase and save. */
async function runRound({ page }: EditorDriver, roundIndex: number): Promise<void> {
  const name = PROFILE_IDS[roundIndex % PROFILE_IDS.length]
  await page.getByRole('list', { name: 'Levels', exact: true }).getByText(name).first().click()
  await expect(getLevelTab(page, name)).toHaveAttribute('aria-selected', 'true')
  const x = 4 + (roundIndex % 14)
  await page.keyboard.press('p')
  await dragCells(page, [x, 9], [x + 1, 4 + (roundIndex % 5)])
  await page.keyboard.press('b')
  await dragCells(page, [3, 5], [x, 5])
  await expect(getLevelTab(page, `${name}, unsaved`)).toBeVisible()
  await page.keyboard.press('v')
  await hoverCell(page, 2, 9)
  await sleep(800)

  await getLevelCanvas(page).focus()
  await page.keyboard.press('Enter')
  await expect(getPlaytestBar(page)).toBeVisible()
  await page.keyboard.down('ArrowRight')
  for (let jumpIndex = 0; jumpIndex < 4; jumpIndex++)
    await page.keyboard.press('Space', { delay: 150 }).then(() => sleep(350))
  await page.keyboard.up('ArrowRight')
  await page.keyboard.press('Escape')

  await page.keyboard.press('Control+z')
  await page.keyboard.press('e')
  for (let y = 4; y <= 9; y++) await dragCells(page, [x, y], [x + 1, y])
  await page.keyboard.press('Control+s')
  await expect(getLevelTab(page, name)).toBeVisible()
  if (roundIndex % 7 === 0) await page.keyboard.press('Control+w')
  await sleep(800)
}

async function measureMemory({ app, page }: EditorDriver) {
  const devtools = await page.context().newCDPSession(page)
  await devtools.send('HeapProfiler.collectGarbage')
  const { usedSize } = await devtools.send('Runtime.getHeapUsage')
  const { nodes, jsEventListeners } = await devtools.send('Memory.getDOMCounters')
  await devtools.detach()
  const workingSetSizes = await app.evaluate(({ app }) =>
    app.getAppMetrics().map(({ memory }) => memory.workingSetSize),
  )
  const resident = workingSetSizes.reduce((sum, size) => sum + size) / 1024
  return { heap: usedSize / 2 ** 20, resident, nodes, listeners: jsEventListeners }
}

const METRICS = [
  ['resident', 'Memory of all processes', ' MB'],
  ['heap', "The window's heap", ' MB'],
  ['nodes', 'DOM nodes', ''],
  ['listeners', 'Event listeners', ''],
] as const

export default (async (report) => {
  const files = Object.fromEntries(
    PROFILE_IDS.map((profile) => [`${profile}.level.json`, createLevelFile({ profile })]),
  )
  const samples: Awaited<ReturnType<typeof measureMemory>>[] = []
  let roundCount = 0
  await runWithEditor({ files }, async (editor) => {
    await getLevelCanvas(editor.page).waitFor()
    const startTime = performance.now()
    while (samples.length < SAMPLE_COUNT) {
      while (performance.now() - startTime < ((samples.length + 1) / SAMPLE_COUNT) * DURATION_MINUTES * 60_000)
        await runRound(editor, roundCount++)
      const sample = await measureMemory(editor)
      console.error(
        `  ${samples.push(sample)} of ${SAMPLE_COUNT}:`,
        ...METRICS.map(([key]) => `${key} ${sample[key].toFixed(1)}`),
      )
    }
    expect(editor.errors).toEqual([])
  })

  // The first fifth is warm-up: code is still being compiled, and caches filled.
  const windowSize = SAMPLE_COUNT / 5
  report({ name: 'Rounds of editing and playing', value: roundCount, unit: '', note: `${DURATION_MINUTES} minutes` })
  for (const [key, name, unit] of METRICS) {
    const values = samples.map((sample) => sample[key])
    const [earlyMedian, lateMedian] = [values.slice(windowSize, 2 * windowSize), values.slice(-windowSize)].map(
      (windowValues) => getPercentile(windowValues, 0.5),
    )
    const note = `${earlyMedian.toFixed(unit ? 1 : 0)} to ${lateMedian.toFixed(unit ? 1 : 0)}${unit}`
    report({
      name: `${name}, last fifth over second`,
      value: lateMedian / earlyMedian,
      unit: '×',
      maxValue: 1.15,
      note,
    })
  }
}) satisfies Benchmark
