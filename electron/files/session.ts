import type { HostEvent } from '@shared/ipc'
import { PathAccessPolicy, type AccessOptions } from './access'
import type { HostState } from './host-state'
import { FileWatcher } from './watcher'

export interface FileFilter {
  name: string
  extensions: string[]
}

/**
 * The operations that the desktop and the browser host implement differently. A cancelled dialog returns null or `[]`.
 */
export interface HostShell {
  pickDirectory(options: { title: string; startDirectory?: string }): Promise<string | null>
  pickFiles(options: {
    title: string
    startDirectory?: string
    filter: FileFilter
    allowsMultiple: boolean
  }): Promise<string[]>
  /** Returns the path of an existing file only after the user has confirmed overwriting it. */
  pickSavePath(options: { suggested: string; filters: FileFilter[] }): Promise<string | null>
  confirmOverwrite(names: string[]): Promise<boolean>
  moveToTrash(path: string): Promise<void>
  revealFile(path: string): void
  emitEvent(event: HostEvent): void
}

export interface FileSessionOptions extends AccessOptions {
  shell: HostShell
  state: HostState
  samples: { installedDirectory: string; copyDirectory: string }
}

/** Creates the per-window state of the file service: access policy, file watcher and project root. */
export function createFileSession(options: FileSessionOptions) {
  const { shell, state } = options
  const access = new PathAccessPolicy(options)
  return {
    ...options,
    access,
    watcher: new FileWatcher(state.enqueue, access, (path, hash) =>
      shell.emitEvent({ name: 'fileChanged', payload: { path, hash } }),
    ),
    /** The root directory of the current project. */
    projectRoot: undefined as string | undefined,

    /** Grants access to `file`, and adds it to the recent files so that the access persists after a restart. */
    async authoriseFile(file: string): Promise<string> {
      const path = await access.allowPickedFile(file)
      state.preferences.addRecentPath('recentFiles', path)
      return path
    },
  }
}

export type FileSession = ReturnType<typeof createFileSession>
