import { homedir } from 'node:os'
import { existsSync } from 'node:fs'
import { join, relative, resolve } from '@shared/paths'
import { computeHash } from '../../electron/files/hash'
import { isDirectory } from '../../electron/files/open-paths'
import { findProjectRoot, resolveRealPath } from '../../electron/files/paths'
import { copySamples, SAMPLES_DIRECTORY_NAME } from '../../electron/files/samples'
import { getPackageRoot } from '../files/installation'
import { exitForSignal, STOP_SIGNALS } from '../files/signals'
import { startServer } from './server'

/** Returns the equivalent of Electron's `userData` directory on this platform. */
function getUserDataDirectory(): string {
  const { FOOTHOLD_HOME, APPDATA, XDG_CONFIG_HOME } = process.env
  const platformDirectory = process.platform === 'darwin' ? join(homedir(), 'Library/Application Support') : APPDATA
  return resolve(FOOTHOLD_HOME ?? join(platformDirectory ?? XDG_CONFIG_HOME ?? join(homedir(), '.config'), 'Foothold'))
}

export async function serveProject(requestedPath: string, port = 0): Promise<void> {
  const projectRoot = (await isDirectory(requestedPath)) ? resolve(requestedPath) : findProjectRoot(requestedPath)
  const servedDirectory = await resolveRealPath(projectRoot)
  const { address } = await startServer({
    servedDirectory,
    paths: [join(servedDirectory, relative(projectRoot, resolve(requestedPath)))],
    port,
    stateDirectory: join(getUserDataDirectory(), 'served', computeHash(servedDirectory)),
    installationDirectory: resolve(getPackageRoot()),
  })
  // A signal's default action skips the `exit` event, in which a running game is killed.
  for (const signal of STOP_SIGNALS) process.once(signal, exitForSignal)
  console.log(address)
  console.error(`Serving ${servedDirectory}. Press Ctrl+C to stop.`)
}

export async function serveSamples(): Promise<void> {
  const documentsDirectory = [join(homedir(), 'Documents')].find(existsSync) ?? homedir()
  const copyDirectory = resolve(process.env.FOOTHOLD_HOME ?? documentsDirectory, SAMPLES_DIRECTORY_NAME)
  await copySamples(join(getPackageRoot(), 'levels'), copyDirectory)
  await serveProject(copyDirectory)
}
