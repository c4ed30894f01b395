import { spawnSync } from 'node:child_process'
import type { Page } from '@playwright/test'
import { launchEditor, type EditorDriver, type LaunchOptions, type Workspace } from '../../e2e/support/editor'
import { CLI_PATH, prepareWindowRuntime } from '../../e2e/support/runtime'

export { Workspace, type EditorDriver } from '../../e2e/support/editor'
export { CLI_PATH, REPOSITORY_ROOT, SHARED_DIRECTORY } from '../../e2e/support/runtime'

export interface BenchmarkRow {
  name: string
  value: number
  /** The default is `ms`. */
  unit?: string
  /** The target range. A `value` outside it is marked as missed. */
  maxValue?: number
  minValue?: number
  note?: string
}

/** The default export of a `bench/<topic>.bench.ts`. One that also exports `isOptIn = true` runs only when named. */
export type Benchmark = (report: (row: BenchmarkRow) => void) => Promise<void> | void

/** Opens the editor with `options`, runs `task`, and closes it. */
export type PageRunner = (options: LaunchOptions, task: (editor: { page: Page }) => Promise<void>) => Promise<void>

/** A benchmark that needs only a `Page`, and so also runs in a browser. */
export type PageBenchmark = (report: (row: BenchmarkRow) => void, runInPage?: PageRunner) => Promise<void>

export function getPercentile(values: readonly number[], fraction: number): number {
  return [...values].sort((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * fraction))]
}

/** Returns the median duration of `runCount` runs of `task`, in milliseconds. */
export async function measureMedianTime(task: () => unknown, runCount = 5): Promise<number> {
  const times: number[] = []
  for (let runIndex = 0; runIndex < runCount; runIndex++) {
    const startTime = performance.now()
    await task()
    times.push(performance.now() - startTime)
  }
  return getPercentile(times, 0.5)
}

/** Returns the median duration of the built CLI with `args`, including start-up. Throws on an exit code above 1. */
export function measureCliTime(args: string[], runCount = 5): Promise<number> {
  return measureMedianTime(() => {
    const { status, stderr } = spawnSync(process.execPath, [CLI_PATH, ...args], { stdio: ['ignore', 'ignore', 'pipe'] })
    if (status !== 0 && status !== 1) throw new Error(`foothold ${args.join(' ')}: ${stderr}`)
  }, runCount)
}

/** Returns the median of `times` as a row's `value`, and their range as its `note`. */
export const summariseTimes = (times: number[]) => ({
  value: getPercentile(times, 0.5),
  note: `from ${Math.min(...times).toFixed(0)} to ${Math.max(...times).toFixed(0)} ms`,
})

const PRINT_PEAK_MEMORY = "process.on('exit', () => console.log(process.resourceUsage().maxRSS / 1024))"

/** Runs the built CLI once with `args` in `workspace`. Returns its duration and peak resident memory. */
export function measureCliRun(workspace: Workspace, args: string[]) {
  workspace.writeFile('peak.cjs', PRINT_PEAK_MEMORY)
  const startTime = performance.now()
  const options = { cwd: workspace.projectDirectory, encoding: 'utf8', maxBuffer: Infinity } as const
  const { status, stdout, stderr } = spawnSync(process.execPath, ['-r', './peak.cjs', CLI_PATH, ...args], options)
  return { status, stderr, ms: performance.now() - startTime, megabytes: Number(stdout.trim().split('\n').at(-1)) }
}

/** Runs `task` with a display, starting Xvfb if there is none. */
export async function runWithDisplay<Result>(task: () => Promise<Result>): Promise<Result> {
  const { DISPLAY } = process.env
  const stopDisplay = await prepareWindowRuntime()
  try {
    return await task()
  } finally {
    stopDisplay()
    process.env.DISPLAY = DISPLAY ?? ''
  }
}

export function runWithEditor<Result>(
  options: LaunchOptions,
  task: (editor: EditorDriver) => Promise<Result>,
): Promise<Result> {
  return runWithDisplay(async () => {
    const editor = await launchEditor(options)
    return task(editor).finally(() => editor.dispose())
  })
}

/** Returns the intervals between animation frames while `task` runs, in milliseconds. */
export async function measureFrameTimes(page: Page, task: () => Promise<unknown>): Promise<number[]> {
  const recorder = await page.evaluateHandle(() => {
    const state = { timestamps: [] as number[], isRunning: true }
    requestAnimationFrame(function onFrame(timestamp) {
      state.timestamps.push(timestamp)
      if (state.isRunning) requestAnimationFrame(onFrame)
    })
    return state
  })
  await task()
  const timestamps = await recorder.evaluate((state) => {
    state.isRunning = false
    return state.timestamps
  })
  return timestamps.slice(1).map((timestamp, index) => timestamp - timestamps[index])
}

/**
 * Returns the time from the input event of `performAction` to the frame after the first in which `selector` matches.
 */
export async function measureLatency(
  page: Page,
  performAction: () => Promise<void>,
  selector: string,
): Promise<number> {
  const timerHandle = await page.evaluateHandle((expectedSelector) => {
    const pressPromise = new Promise<number>((resolve) => {
      for (const type of ['pointerdown', 'keydown'])
        addEventListener(type, ({ timeStamp }) => resolve(timeStamp), { once: true, capture: true })
    })
    const latencyPromise = pressPromise.then(async (pressTime) => {
      do await new Promise(requestAnimationFrame)
      while (!document.querySelector(expectedSelector))
      await new Promise(requestAnimationFrame)
      return performance.now() - pressTime
    })
    return { latencyPromise }
  }, selector)
  await performAction()
  return timerHandle.evaluate(({ latencyPromise }) => latencyPromise)
}
