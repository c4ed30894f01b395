import { homedir } from 'node:os'
import { join, resolve } from '@shared/paths'

/** The directory of the projects' private copies. It may be deleted whenever no game is running. */
export function getGameCacheDirectory(): string {
  const { FOOTHOLD_HOME, LOCALAPPDATA, XDG_CACHE_HOME } = process.env
  if (FOOTHOLD_HOME) return resolve(FOOTHOLD_HOME, 'games')
  const platformDirectory = process.platform === 'darwin' ? join(homedir(), 'Library/Caches') : LOCALAPPDATA
  return resolve(platformDirectory || XDG_CACHE_HOME || join(homedir(), '.cache'), 'Foothold', 'games')
}
