import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { resolve } from 'node:path'

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
}

/** Chromium refuses to start as root with its sandbox on. */
export const getSandboxArguments = (): string[] => (process.getuid?.() === 0 ? ['--no-sandbox'] : [])

/** Within an unpacked runtime, as in the `electron` package's install.js. Other systems use `electron`. */
const EXECUTABLE_PATHS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Electron.app/Contents/MacOS/Electron',
  win32: 'electron.exe',
}

/** The pipe on which the child process returns the executable's path. Standard output carries download progress. */
const RESULT_FILE_DESCRIPTOR = 3

export type ElectronLookup = { path: string; cause?: undefined } | { path?: undefined; cause: string }

/** Electron's executable, which its package downloads on first use, or the cause of its absence. */
export function findElectron(root: string, platform = process.platform): ElectronLookup {
  const overrideDirectory = process.env.ELECTRON_OVERRIDE_DIST_PATH
  if (!overrideDirectory) return queryElectronPackage(root)
  const path = resolve(overrideDirectory, EXECUTABLE_PATHS[platform] ?? 'electron')
  return existsSync(path) ? { path } : { cause: `ELECTRON_OVERRIDE_DIST_PATH is set, but ${path} does not exist` }
}

/**
 * Resolves the executable in a child process, because a failed download prints stack traces. The cause is the first
 * error.
 */
function queryElectronPackage(root: string): ElectronLookup {
  const script = `fs.writeSync(${RESULT_FILE_DESCRIPTOR}, require('electron'))`
  const stdoutMode = process.stdout.isTTY ? 'inherit' : 'ignore'
  const { output, stderr, error } = spawnSync(process.execPath, ['-e', script], {
    cwd: root,
    stdio: ['ignore', stdoutMode, 'pipe', 'pipe'],
    encoding: 'utf8',
  })
  if (error) return { cause: error.message }
  const path = output[RESULT_FILE_DESCRIPTOR]
  if (path) return existsSync(path) ? { path } : { cause: `${path} does not exist` }
  return { cause: /^\w*Error\b.*/m.exec(stderr)?.[0] ?? stderr.trim() }
}
