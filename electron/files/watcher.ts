import { watch, type FSWatcher } from 'chokidar'
import { basename, resolve } from '@shared/paths'
import { debounce } from 'perfect-debounce'
import { getFileKind } from '@shared/file-kinds'
import type { PathAccessPolicy } from './access'
import { computeHash } from './hash'
import { IGNORE_FILE_NAMES } from './ignore-rules'
import { readBytesIfExists } from './read'
import type { HostState } from './host-state'

/** Lets another process finish writing, and lets a Git checkout recreate the files that it deleted. */
const DEBOUNCE_MS = 80

/** Calls `onChange` when a watched file's content hash changes. Timestamps and the window's own writes are ignored. */
export class FileWatcher {
  /** The last content hash known to the window, or null for a missing file. */
  private readonly hashesByPath = new Map<string, string | null>()
  private readonly dirtyPaths = new Set<string>()
  private watcher = this.createEmptyWatcher()
  private readonly scheduleCheck = debounce(() => this.enqueue(() => this.compareHashes()), DEBOUNCE_MS)

  constructor(
    private readonly enqueue: HostState['enqueue'],
    private readonly access: PathAccessPolicy,
    private readonly onChange: (path: string, hash: string | null) => void,
  ) {}

  /**
   * Watches `path`. If `hash` is new, it schedules a check, so that a read for a thumbnail cannot suppress `onChange`.
   */
  recordRead(path: string, hash: string | null): void {
    if (!this.hashesByPath.has(path)) this.recordWrite(path, hash)
    else if (this.hashesByPath.get(path) !== hash) this.recheckFiles([path])
  }

  recordWrite(path: string, hash: string | null): void {
    if (!this.hashesByPath.has(path)) this.watcher.add(path)
    this.hashesByPath.set(path, hash)
  }

  unwatchFile(path: string): void {
    if (this.hashesByPath.delete(path)) this.watcher.unwatch(path)
  }

  recheckFiles(paths: Iterable<string> = this.hashesByPath.keys()): void {
    for (const path of paths) this.dirtyPaths.add(path)
    void this.scheduleCheck()
  }

  /** Closes the watcher, and retains `hashesByPath`. */
  pauseWatching(): void {
    void this.watcher.close()
    this.watcher = this.createEmptyWatcher()
  }

  /** Restarts the watcher, and reports the changes made while it was paused. */
  resumeWatching(): void {
    this.watcher.add([...this.hashesByPath.keys()])
    this.recheckFiles()
  }

  close(): Promise<void> {
    this.hashesByPath.clear()
    return this.watcher.close()
  }

  private createEmptyWatcher(): FSWatcher {
    return watch([], { ignorePermissionErrors: true })
      .on('all', (_event, path) => this.recheckFiles([resolve(path)]))
      .on('error', () => {})
  }

  private async compareHashes(): Promise<void> {
    for (const path of this.dirtyPaths) {
      this.dirtyPaths.delete(path)
      if (!this.hashesByPath.has(path) || !(await this.access.isWithinRoot(path))) continue
      const hash = await readBytesIfExists(path).then(
        (bytes) => bytes && computeHash(bytes),
        () => undefined,
      )
      if (hash === undefined || hash === this.hashesByPath.get(path)) continue
      this.hashesByPath.set(path, hash)
      this.onChange(path, hash)
    }
  }
}

/** Calls `onChange`, debounced by `DEBOUNCE_MS`, after a change to a direct child of any of `directories`. */
export function watchDirectories(directories: string[], onChange: () => Promise<void>): FSWatcher {
  const scheduleCheck = debounce(onChange, DEBOUNCE_MS)
  return watch(directories, {
    depth: 0,
    ignoreInitial: true,
    followSymlinks: false,
    ignorePermissionErrors: true,
    ignored: (path, stats) =>
      stats?.isFile() === true && !getFileKind(path) && !IGNORE_FILE_NAMES.includes(basename(path)),
  })
    .on('all', () => void scheduleCheck())
    .on('error', () => {})
}
