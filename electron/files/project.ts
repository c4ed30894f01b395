import type { FSWatcher } from 'chokidar'
import { PROJECT_FILE } from '@shared/file-kinds'
import type { ProjectListing } from '@shared/ipc'
import { dirname } from '@shared/paths'
import { scanDirectory } from './listing'
import { findAncestorContaining } from './paths'
import type { FileSession } from './session'
import { watchDirectories } from './watcher'

/** Each watched directory consumes an operating system handle, and those are limited. */
const MAX_WATCHED_DIRECTORY_COUNT = 500

/** In a large project, only the directories with levels or profiles. The others are rechecked on focus. */
function selectWatchedDirectories({ root, files, truncated }: ProjectListing, directories: string[]): string[] {
  if (truncated) return [root]
  if (directories.length <= MAX_WATCHED_DIRECTORY_COUNT) return directories
  const documents = files.filter(({ kind }) => kind !== 'image' && kind !== 'part' && kind !== 'recording')
  return [...new Set([root, ...documents.map(({ path }) => dirname(path))])].slice(0, MAX_WATCHED_DIRECTORY_COUNT)
}

/** Watches the project at `root`, and emits `projectChanged` to one window when its listing changes. */
export class WatchedProject {
  private watcher: FSWatcher | undefined
  private watchedDirectoriesKey = ''
  private lastListingJson = ''
  private isClosed = false

  constructor(
    private readonly session: FileSession,
    private readonly root: string,
  ) {}

  async scanProject(): Promise<ProjectListing> {
    const { root, name, files, truncated, directories } = await scanDirectory(this.root)
    const listing: ProjectListing = { root, name, files, truncated }
    const withinRootFlags = await Promise.all(listing.files.map(({ path }) => this.session.access.isWithinRoot(path)))
    listing.files = listing.files.filter((_, index) => withinRootFlags[index])
    const markedRoot = findAncestorContaining(PROJECT_FILE, this.root)
    if (markedRoot && markedRoot !== this.root) listing.outerProject = markedRoot
    this.lastListingJson = JSON.stringify(listing)
    this.updateWatcher(selectWatchedDirectories(listing, directories))
    return listing
  }

  async refreshListing(): Promise<void> {
    const previousListingJson = this.lastListingJson
    const listing = await this.scanProject().catch(() => null)
    if (listing && !this.isClosed && this.lastListingJson !== previousListingJson)
      this.session.shell.emitEvent({ name: 'projectChanged', payload: listing })
  }

  /** Closes the watcher until the next `scanProject`. */
  pauseWatching(): void {
    this.watchedDirectoriesKey = ''
    void this.watcher?.close()
  }

  async close(): Promise<void> {
    this.isClosed = true
    await this.watcher?.close()
  }

  private updateWatcher(directories: string[]): void {
    if (this.isClosed || this.watchedDirectoriesKey === directories.join('\0')) return
    this.watchedDirectoriesKey = directories.join('\0')
    void this.watcher?.close()
    // Rescan on `ready`, to detect changes made between the scan and the start of the watcher.
    this.watcher = watchDirectories(directories, () => this.refreshListing()).on(
      'ready',
      () => void this.refreshListing(),
    )
  }
}
