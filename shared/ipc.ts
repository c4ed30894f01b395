/**
 * The IPC contract between the window and its host: Electron's main process or `foothold serve`. Paths are absolute,
 * with forward slashes. The window may access only the paths that the user picked and those inside an opened project. A
 * `hash` is a digest of a file's contents.
 */
import * as z from 'zod/mini'
import type { JobProgress } from './engine/game-session'
import { gameSetupSchema, sessionCallSchema, type SessionReply, type SessionState } from './engine/session-calls'
import type { FileErrorCode } from './file-error'
import type { FileKind } from './file-kinds'
import { PROJECT_TOOLS } from './formats/common/source'
import { LIMITS } from './limits'

const createStringSchema = (maxLength: number) => z.string().check(z.maxLength(maxLength))
const pathSchema = createStringSchema(4096).check(z.regex(/^[^\0]+$/))
const fileNameSchema = createStringSchema(200).check(
  z.regex(/^[^\0/\\:*?"<>|.][^\0/\\:*?"<>|]*$/, 'that is not a usable file name'),
)
const idSchema = createStringSchema(4200)
const hashSchema = createStringSchema(64)
const contentSchema = z
  .union([z.string(), z.instanceof(Uint8Array<ArrayBufferLike>)])
  .check(z.maxLength(LIMITS.fileBytes))
const fileFilterSchema = z.object({ name: createStringSchema(100), extensions: z.array(createStringSchema(20)) })
/** `subdirectory` is created inside the chosen directory. */
const exportedFileSchema = z.object({
  name: fileNameSchema,
  subdirectory: z.optional(fileNameSchema),
  content: contentSchema,
})
const emptyRequestSchema = z.undefined()

const menuItemSchema = z.object({
  /** The id sent in the `command` event. An item with no `id`, `role` or `submenu` is a separator. */
  id: z.optional(idSchema),
  label: z.optional(createStringSchema(4200)),
  role: z.optional(z.enum(['quit', 'close', 'togglefullscreen', 'about', 'minimize', 'toggleDevTools'])),
  /** In Electron's syntax, such as `CmdOrCtrl+Shift+S`. It is display-only: the renderer handles key events. */
  accelerator: z.optional(createStringSchema(60)),
  enabled: z.optional(z.boolean()),
  checked: z.optional(z.boolean()),
  get submenu(): z.ZodMiniOptional<z.ZodMiniArray<typeof menuItemSchema>> {
    return z.optional(z.array(menuItemSchema))
  },
})
export type HostMenuItem = z.infer<typeof menuItemSchema>

const snapshotSchema = z.object({
  id: idSchema,
  kind: z.enum(['level', 'profile']),
  name: createStringSchema(500),
  /** Null for an untitled document. */
  path: z.nullable(pathSchema),
  project: z.nullable(pathSchema),
  /** The hash of the file contents that the edits are based on. */
  baseHash: z.nullable(hashSchema),
  /** For a linked level, the digest of the level last imported from its map. */
  mapDigest: z.optional(z.number()),
  /** The document has no edits. The snapshot exists because its file was missing or corrupt. */
  unedited: z.optional(z.boolean()),
  content: createStringSchema(LIMITS.fileBytes),
  /** Identifies this version of `content`. A patch applies only to the snapshot with the same `copyId`. */
  copyId: z.optional(idSchema),
})
const snapshotPatchSchema = z.object({
  id: idSchema,
  copyId: idSchema,
  amendment: createStringSchema(LIMITS.fileBytes),
})
/** The edits to a level since its snapshot's `content`. The keys are part of the stored format. */
export type SnapshotPatch = z.infer<typeof snapshotPatchSchema>
/** An unsaved document, stored outside the project until `deleteSnapshot`. The keys are part of the stored format. */
export type RecoverySnapshot = z.infer<typeof snapshotSchema> & Partial<SnapshotPatch>

/** A project root, and the files to open. The project of a file with no project file is its parent directory. */
export interface OpenedPaths {
  project: string
  files: string[]
}

export interface StartupInfo {
  isDesktop: boolean
  /** True if GPU compositing is known to be disabled. */
  isSoftwareRendering: boolean
  version: string
  /** The command-line paths, or else the most recent project. Null on the first launch. */
  opened: OpenedPaths | null
  /** The error message if the command-line paths could not be opened. */
  problem: string | null
  settings: Record<string, unknown>
}

export interface ProjectFile {
  path: string
  kind: FileKind
  /** Changes whenever the file may have changed, so it is a cache key for thumbnails and verdicts. */
  revision: string
}

export interface ProjectListing {
  root: string
  name: string
  files: ProjectFile[]
  /** The scan reached its file or directory limit. */
  truncated: boolean
  /** If `root` has no project file, the ancestor whose project file `check` uses. The window cannot read it. */
  outerProject?: string
}

export interface FileContents {
  path: string
  bytes: Uint8Array
  hash: string
}

export interface SavedFile {
  path: string
  hash: string
}

/** On a conflict nothing is written, and `hash` is the hash of the current file contents. */
export type SaveResult = { status: 'saved'; hash: string } | { status: 'conflict'; hash: string }

export interface HistoryEntry {
  id: string
  /** Milliseconds since 1970. */
  time: number
  size: number
}

/** A file in the trash of `foothold serve`. */
export interface TrashEntry {
  id: string
  /** The original path, relative to the served directory. */
  relativePath: string
  /** When it was trashed, in milliseconds since 1970. */
  time: number
}

/** A dialog that `foothold serve` shows in the page instead of a native dialog. */
export type HostPrompt =
  | { kind: 'choose'; title: string; choices: string[] }
  | { kind: 'name'; title: string; value: string }
  | { kind: 'replace'; names: string[] }

function defineCall<Result = void>() {
  return <Request extends z.ZodMiniType>(request: Request) => ({ request }) as { request: Request; result: Result }
}

const pickKindSchema = z.enum(['openable', 'image', 'trace', 'profile', 'tileset'])
export type PickKind = z.infer<typeof pickKindSchema>

export const HOST_CALLS = {
  start: defineCall<StartupInfo>()(emptyRequestSchema),

  // Dialogs. Each returns null when it is cancelled.
  pickProject: defineCall<OpenedPaths | null>()(emptyRequestSchema),
  /** File > Open. */
  pickDocuments: defineCall<OpenedPaths | null>()(emptyRequestSchema),
  /** A tileset image, a trace, a profile, or a file to relink. Follow with `readFile` or `copyFile`. */
  pickFile: defineCall<string | null>()(z.object({ kind: pickKindSchema, title: z.optional(createStringSchema(200)) })),
  /** The dialog confirms overwriting, so follow it with `saveFile` and `overwrite`. */
  pickSavePath: defineCall<string | null>()(
    z.object({ suggested: pathSchema, filters: z.optional(z.array(fileFilterSchema)) }),
  ),
  /** Prompts for a path (one file) or a directory (several), and confirms overwriting. Returns the written paths. */
  exportFiles: defineCall<string[] | null>()(
    z.object({ files: z.array(exportedFileSchema).check(z.minLength(1), z.maxLength(10_000)) }),
  ),

  // Projects
  listRecentProjects: defineCall<string[]>()(emptyRequestSchema),
  /** Makes `root` the current project: lists it, watches it and adds it to the recent projects. */
  openProject: defineCall<ProjectListing>()(z.object({ root: pathSchema })),
  /** Returns the user's copy of the sample project, creating any missing files. */
  copySamples: defineCall<OpenedPaths>()(emptyRequestSchema),

  // Files. A file is watched once it has been read or saved.
  readFile: defineCall<FileContents>()(z.object({ path: pathSchema })),
  /**
   * Reads a map, level, template, tileset or image that the file `from` refers to. `path` may be relative to `from`.
   */
  readReferenced: defineCall<FileContents>()(z.object({ from: pathSchema, path: pathSchema })),
  /** The project files of the map at `path`, which is `from` or is named by it. See `Source.findProjectFiles`. */
  findProjectFiles: defineCall<string[]>()(
    z.object({ from: pathSchema, path: pathSchema, tool: z.enum(PROJECT_TOOLS) }),
  ),
  /** `baseHash` is the file's hash when it was read, or null for a new file. A mismatch is a conflict. */
  saveFile: defineCall<SaveResult>()(
    z.object({
      path: pathSchema,
      content: contentSchema,
      baseHash: z.nullable(hashSchema),
      overwrite: z.optional(z.boolean()),
      /** The id of the snapshot that this save supersedes. */
      snapshot: z.optional(idSchema),
    }),
  ),
  /** Never overwrites: if `name` exists in `directory`, it gets a numeric suffix. */
  createFile: defineCall<SavedFile>()(
    z.object({ directory: pathSchema, name: fileNameSchema, content: contentSchema }),
  ),
  /** Copies `path` into `directory`, by default its own directory. It never overwrites. */
  copyFile: defineCall<SavedFile>()(z.object({ path: pathSchema, directory: z.optional(pathSchema) })),
  /** Returns the new path. It never overwrites. */
  renameFile: defineCall<string>()(z.object({ path: pathSchema, name: fileNameSchema })),
  trashFile: defineCall()(z.object({ path: pathSchema })),
  /** Only in a browser. The desktop uses the system's trash. */
  listTrash: defineCall<TrashEntry[]>()(emptyRequestSchema),
  /** Only in a browser. Returns the restored path. It never overwrites. */
  restoreFromTrash: defineCall<string>()(z.object({ id: idSchema })),
  revealFile: defineCall()(z.object({ path: pathSchema })),

  // State stored outside the project
  /** Stores the JSON `value` under `key`. The next `start` returns it in `settings`. */
  saveSetting: defineCall()(z.object({ key: idSchema, value: z.unknown() })),
  /** Resolves once the snapshot is on disk. Call it at most a second after an edit. */
  putSnapshot: defineCall()(snapshotSchema),
  /** Replaces the snapshot's previous patch. */
  patchSnapshot: defineCall()(snapshotPatchSchema),
  deleteSnapshot: defineCall()(z.object({ id: idSchema })),
  /** Sets this window's snapshots to `ids`. Returns the ids that are not on disk, which need a `putSnapshot`. */
  claimSnapshots: defineCall<string[]>()(z.object({ ids: z.array(idSchema) })),
  /** Returns all snapshots except those claimed by another open window. */
  listSnapshots: defineCall<RecoverySnapshot[]>()(emptyRequestSchema),
  /** Earlier contents of a file, newest first. */
  listHistory: defineCall<HistoryEntry[]>()(z.object({ path: pathSchema })),
  readHistory: defineCall<Uint8Array>()(z.object({ path: pathSchema, id: idSchema })),

  // Running a Godot game. `directory` contains project.godot.
  isGameTrusted: defineCall<boolean>()(z.object({ directory: pathSchema })),
  /** Trust is stored outside the project. Withdrawing it stops the game. */
  setGameTrust: defineCall()(z.object({ directory: pathSchema, isTrusted: z.boolean() })),
  /** Only on the desktop. Prompts for Godot's executable, and remembers it. */
  pickGodot: defineCall<string | null>()(emptyRequestSchema),
  /** Refused unless the project is trusted. It stops the window's previous game. */
  startGame: defineCall<SessionState>()(
    z.object({ directory: pathSchema, setup: gameSetupSchema, isVisible: z.boolean() }),
  ),
  callGame: defineCall<SessionReply>()(sessionCallSchema),
  stopGame: defineCall()(emptyRequestSchema),

  // The window
  setMenu: defineCall()(z.object({ menus: z.array(menuItemSchema) })),
  setWindowState: defineCall()(
    z.object({
      title: createStringSchema(600),
      edited: z.boolean(),
      theme: z.optional(z.enum(['light', 'dark', 'system'])),
    }),
  ),
  readClipboard: defineCall<string>()(emptyRequestSchema),
  writeClipboard: defineCall()(z.object({ text: createStringSchema(LIMITS.fileBytes) })),
  /** The response to the `closing` event. `problem` is the error message if a `beforeClose` task failed. */
  acknowledgeClose: defineCall()(z.object({ problem: z.nullable(z.string()) })),
  /** The response to the `prompt` event with `id`. A null `text` cancels. */
  answerPrompt: defineCall()(z.object({ id: z.int(), text: z.nullable(pathSchema) })),
}

export interface HostEventMap {
  /** Another process changed a file that was read or saved. `hash` is null if the file was deleted. */
  fileChanged: { path: string; hash: string | null }
  projectChanged: ProjectListing
  /** A native menu item was chosen. */
  command: { id: string }
  /** Paths from a second instance, a drop or an `open-file` event. */
  open: OpenedPaths
  /** An error to show to the user that is not the result of a call. */
  problem: { message: string }
  prompt: { id: number; prompt: HostPrompt }
  /** In a browser: why the page is disconnected from its server, or null once it is connected. */
  connection: { failure: 'stopped' | 'crowded' | null }
  /** The progress of `startGame`. */
  gameProgress: JobProgress
  closing: null
}

export type HostCallName = keyof typeof HOST_CALLS
export type CallRequest<Name extends HostCallName> = z.infer<(typeof HOST_CALLS)[Name]['request']>
export type CallResult<Name extends HostCallName> = (typeof HOST_CALLS)[Name]['result']
export type HostCalls = {
  [Name in HostCallName]: (
    ...request: CallRequest<Name> extends undefined ? [] : [CallRequest<Name>]
  ) => Promise<CallResult<Name>>
}

export type HostEvent = {
  [Name in keyof HostEventMap]: { name: Name; payload: HostEventMap[Name] }
}[keyof HostEventMap]
export type HostReply = { value: unknown } | { error: { code: FileErrorCode; problem: string; file?: string } }

/** The transport for calls and events: the preload script in Electron, and HTTP in a browser. */
export interface HostBridge {
  calls: Record<HostCallName, (request: unknown) => Promise<HostReply>>
  listen(listener: (event: HostEvent) => void): void
}
