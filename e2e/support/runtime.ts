import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { resolve } from 'node:path'
import type { Readable } from 'node:stream'
import { findElectron, hasDisplay } from '../../cli/open/electron'

/** Tests and benchmarks run with the repository root as their working directory. */
export const REPOSITORY_ROOT = resolve()
export const CLI_PATH = resolve('out/cli/foothold.js')
export const SHARED_DIRECTORY = resolve('../shared')

/**
 * Locates Electron, and starts Xvfb on Linux without a display. Sets FOOTHOLD_TEST_ELECTRON to the executable, or
 * FOOTHOLD_TEST_NO_WINDOW to the reason that no window can open. Returns a function that stops Xvfb.
 */
export async function prepareWindowRuntime(): Promise<() => void> {
  const { path: electron, cause } = findElectron(REPOSITORY_ROOT)
  if (!electron) {
    process.env.FOOTHOLD_TEST_NO_WINDOW = `Electron's binary is not available (${cause})`
    return () => {}
  }
  process.env.FOOTHOLD_TEST_ELECTRON = electron
  if (hasDisplay()) return () => {}
  const xvfb = spawn('Xvfb', ['-displayfd', '3', '-screen', '0', '1600x1000x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
  })
  const exitPromise = once(xvfb, 'exit').catch(() => {})
  const display = await Promise.race([once(xvfb.stdio[3] as Readable, 'data'), exitPromise.then(() => null)])
  if (display) process.env.DISPLAY = `:${String(display).trim()}`
  else process.env.FOOTHOLD_TEST_NO_WINDOW = 'there is no display, and Xvfb is not installed'
  process.once('exit', () => xvfb.kill())
  return () => void xvfb.kill()
}

export default prepareWindowRuntime
