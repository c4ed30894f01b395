import { launchEditor } from '../e2e/support/editor'
import { getPercentile, runWithDisplay, type Benchmark } from './support'

const RUN_COUNT = 5

/** From starting the process until the first sample level is drawn. */
async function measureLaunchTime(): Promise<number> {
  const editor = await launchEditor({ copyFrom: 'levels' })
  try {
    await editor.page.locator('.stage canvas').first().waitFor()
    const drawTime = await editor.page.evaluate(() => {
      const [mark] = performance.getEntriesByName('level shown')
      return performance.timeOrigin + (mark?.startTime ?? performance.now())
    })
    return drawTime - (await editor.app.evaluate(() => Date.now() - process.uptime() * 1000))
  } finally {
    await editor.dispose()
  }
}

export default (async (report) => {
  const times: number[] = []
  await runWithDisplay(async () => {
    for (let runIndex = 0; runIndex < RUN_COUNT; runIndex++) times.push(await measureLaunchTime())
  })
  report({
    name: 'launch to a paintable level',
    value: getPercentile(times, 0.5),
    maxValue: 1500,
    note: `median of ${RUN_COUNT}`,
  })
}) satisfies Benchmark
