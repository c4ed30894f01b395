import { existsSync } from 'node:fs'
import { HOST_CALLS, type HostCallName, type HostCalls, type OpenedPaths, type HostReply } from '@shared/ipc'
import { version } from '../../package.json'
import { createDialogCalls } from './dialog-calls'
import { createFileCalls } from './file-calls'
import { createGameCalls } from './game-calls'
import { authorisePaths } from './open-paths'
import { WatchedProject } from './project'
import { toFileError } from './read'
import { copySamples } from './samples'
import { createFileSession, type FileSessionOptions } from './session'

export type WindowCalls = Pick<
  HostCalls,
  | 'setMenu'
  | 'setWindowState'
  | 'readClipboard'
  | 'writeClipboard'
  | 'acknowledgeClose'
  | 'answerPrompt'
  | 'listTrash'
  | 'restoreFromTrash'
>

export interface FileServiceOptions extends FileSessionOptions {
  windowCalls: Partial<WindowCalls>
  /** The paths given on the command line. */
  paths: string[]
  /** Opens the sample project when there is neither a path nor a recent project. */
  shouldOpenSamples?: boolean
  /** Whether the window is still connected. A browser tab closes without notifying the host. */
  isOpen?: () => boolean
  isSoftwareRendering?: () => boolean
}

/** Implements the host calls for one window. Electron and `foothold serve` differ only in `options`. */
export function createFileService(options: FileServiceOptions) {
  const session = createFileSession(options)
  const { access, watcher, shell, samples } = session
  const { preferences, snapshots, enqueue } = options.state
  let project: WatchedProject | undefined
  let pendingPaths = options.paths
  const snapshotOwner = { isOpen: options.isOpen ?? (() => true) }

  const listRecentProjects = async () => preferences.values.recentProjects.filter((directory) => existsSync(directory))

  async function openSamples(): Promise<OpenedPaths> {
    const copyDirectory = await access.checkModifiable(samples.copyDirectory)
    await enqueue(() => copySamples(samples.installedDirectory, copyDirectory))
    return authorisePaths(session, [copyDirectory])
  }

  async function openInitialPaths(argumentPaths: string[]): Promise<OpenedPaths | null> {
    const paths = argumentPaths.length > 0 ? argumentPaths : (await listRecentProjects()).slice(0, 1)
    if (paths.length > 0) return authorisePaths(session, paths)
    return options.shouldOpenSamples ? openSamples() : null
  }

  const gameCalls = createGameCalls(session)
  const calls: Partial<HostCalls> = {
    ...createFileCalls(session),
    ...createDialogCalls(session),
    ...gameCalls,
    ...options.windowCalls,

    async start() {
      // A reloaded page no longer knows its game.
      await gameCalls.stopGame()
      const { settings, recentFiles, recentProjects } = preferences.values
      await Promise.allSettled([
        ...recentProjects.map((directory) => access.allowProject(directory)),
        ...recentFiles.map((file) => access.allowPickedFile(file)),
      ])
      // The command-line paths are opened once. After a reload, the window reopens the most recent project.
      const argumentPaths = pendingPaths
      pendingPaths = []
      const outcome = await openInitialPaths(argumentPaths).then(
        (opened) => ({ opened, problem: null }),
        (error: unknown) => ({ opened: null, problem: toFileError(undefined, error).message }),
      )
      const softwareDrawing = options.isSoftwareRendering?.() ?? false
      return { isDesktop: !options.rootDirectory, isSoftwareRendering: softwareDrawing, version, settings, ...outcome }
    },

    listRecentProjects,
    copySamples: openSamples,
    async openProject({ root: requestedRoot }) {
      const root = await access.checkDirectory(requestedRoot)
      const watchedProject = new WatchedProject(session, root)
      const listing = await watchedProject.scanProject()
      void project?.close()
      project = watchedProject
      session.projectRoot = root
      preferences.addRecentPath('recentProjects', root)
      return listing
    },

    saveSetting: ({ key, value }) =>
      preferences.updateValues({ settings: { ...preferences.values.settings, [key]: value } }),

    // `snapshot.path` is untrusted, so it is added to the recent files only if the window already has access to it.
    async putSnapshot(snapshot) {
      await snapshots.writeSnapshot(snapshot)
      if (snapshot.path) await access.checkMovable(snapshot.path).then(session.authoriseFile, () => {})
    },
    patchSnapshot: (patch) => snapshots.writePatch(patch),
    deleteSnapshot: ({ id }) => snapshots.deleteSnapshot(id),
    claimSnapshots: ({ ids }) => snapshots.claimSnapshots(snapshotOwner, ids),
    listSnapshots: () => snapshots.listSnapshots(snapshotOwner),
  }

  return {
    /** Validates `request` against the schema of the call `name`, and executes it. Errors are returned in the reply. */
    async handleCall(name: string, request: unknown): Promise<HostReply> {
      const call = Object.hasOwn(calls, name) && (calls[name as HostCallName] as (request: unknown) => Promise<unknown>)
      if (!call) return { error: { code: 'refused', problem: `unknown host call ${JSON.stringify(name)}` } }
      const parseResult = HOST_CALLS[name as HostCallName].request.safeParse(request)
      if (!parseResult.success) {
        const [{ path, message }] = parseResult.error.issues
        return { error: { code: 'refused', problem: `${[name, ...path].join('.')}: ${message}` } }
      }
      try {
        return { value: await call(parseResult.data) }
      } catch (error) {
        const { code, reason, location } = toFileError(undefined, error)
        return { error: { code, problem: reason, file: location.file } }
      }
    },

    /** Opens `paths` from a second instance, a drop or an `open-file` event. */
    async openPaths(paths: string[]): Promise<void> {
      await authorisePaths(session, paths).then(
        (payload) => shell.emitEvent({ name: 'open', payload }),
        (error: unknown) =>
          shell.emitEvent({ name: 'problem', payload: { message: toFileError(undefined, error).message } }),
      )
    },

    stopGame: gameCalls.stopGame,

    /** Rechecks the watched files and the listing. Network drives and some sync tools emit no change events. */
    recheckFiles(): void {
      watcher.recheckFiles()
      void project?.refreshListing()
    },

    /** Closes the watchers of a disconnected window. Its path permissions are retained. */
    pauseWatching(): void {
      watcher.pauseWatching()
      project?.pauseWatching()
    },

    resumeWatching(): void {
      watcher.resumeWatching()
      void project?.refreshListing()
    },

    /** Resolves once every queued write is on disk. */
    async close(): Promise<void> {
      await Promise.allSettled([
        gameCalls.stopGame(),
        watcher.close(),
        project?.close(),
        enqueue(async () => {}),
        snapshots.claimSnapshots(snapshotOwner, []),
      ])
      await preferences.updateValues({}).catch(() => {})
    },
  }
}

export type FileService = ReturnType<typeof createFileService>
