import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { InputError } from '@shared/errors'
import { getAppArmorRemedy } from './apparmor'
import { findElectron, hasDisplay, getSandboxArguments } from './electron'
import { getPackageRoot } from '../files/installation'

/** A failure within this time after launch is treated as a start-up failure, such as a missing shared library. */
const STARTUP_FAILURE_WINDOW_MS = 5000
const TERMINATION_SIGNALS = ['SIGINT', 'SIGTERM'] as const

/** Runs Electron with `args` until it exits. Returns the reason if it cannot start, or else null. */
async function runDesktopEditor(args: string[]): Promise<string | null> {
  const { path: electronPath, cause: lookupFailure } = findElectron(getPackageRoot())
  if (!electronPath) return `Electron's binary is not available (${lookupFailure})`
  if (!hasDisplay()) return 'There is no display for a window'

  // Terminals embedded in Electron applications set this variable, which makes Electron run as plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined }
  const child = spawn(electronPath, [...getSandboxArguments(), getPackageRoot(), ...args], { stdio: 'inherit', env })
  const startTime = performance.now()
  const forwardSignal = (signal: NodeJS.Signals) => child.kill(signal)
  for (const signal of TERMINATION_SIGNALS) process.on(signal, forwardSignal)
  const [exitCode, cause] = await once(child, 'exit').catch(() => [1])
  for (const signal of TERMINATION_SIGNALS) process.off(signal, forwardSignal)

  const hasFailed = exitCode !== 0 && ![...TERMINATION_SIGNALS, 'SIGKILL'].includes(cause)
  if (hasFailed && performance.now() - startTime < STARTUP_FAILURE_WINDOW_MS) {
    const remedy = getAppArmorRemedy(electronPath)
    if (remedy) console.error(remedy)
    return 'Electron could not start'
  }
  process.exitCode = exitCode ?? 1
  return null
}

/** Opens `paths` in the desktop editor. If it cannot start, prints the reason and serves the editor over HTTP. */
export async function openEditor(paths: string[], shouldOpenSamples: boolean): Promise<void> {
  const missingPath = paths.find((path) => !existsSync(path))
  if (missingPath !== undefined) throw new InputError('no such file, directory or command', { file: missingPath })
  const failureReason = await runDesktopEditor([
    ...(shouldOpenSamples ? ['--samples'] : []),
    ...paths.map((path) => resolve(path)),
  ])
  if (!failureReason) return
  console.error(`${failureReason}, so the editor is served instead: open this address in a browser.`)
  const { serveProject, serveSamples } = await import('../serve/serve')
  await (paths.length > 0 ? serveProject(paths[0]) : serveSamples())
}
