import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { launchBrowser, waitForOutput } from '../e2e/support/browser'
import canvas from './canvas.bench'
import overlay from './overlay.bench'
import { benchmarkPlayFrames } from './play.bench'
import { CLI_PATH, runWithDisplay, Workspace, type PageRunner, type Benchmark } from './support'

export const isOptIn = true

const runInBrowser: PageRunner = (options, task) =>
  runWithDisplay(async () => {
    const workspace = new Workspace(options)
    const server = spawn(process.execPath, [CLI_PATH, 'serve', workspace.resolvePath(options.open ?? '.')], {
      env: workspace.env,
    })
    const browser = await launchBrowser({ headless: false })
    try {
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 } })
      await page.goto(await waitForOutput(server.stdout, /http\S+/))
      await task({ page })
    } finally {
      await Promise.all([browser.close(), once(server, 'exit'), server.kill()])
      workspace.remove()
    }
  })

/** Runs the page benchmarks through `foothold serve`, in a Chromium that is far newer than the tests' Electron. */
export default (async (report) => {
  for (const topic of [canvas, benchmarkPlayFrames, overlay]) await topic(report, runInBrowser)
}) satisfies Benchmark
