import { spawn, type ChildProcess } from 'node:child_process'
import { closeSync, mkdtempSync, openSync, realpathSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { stripVTControlCharacters } from 'node:util'
import { InputError } from '@shared/errors'
import { FileError } from '@shared/file-error'
import { join } from '@shared/paths'
import { killMarkedProcesses, killProcessGroup, killProcessTree } from './kill-process-tree'

/** Precedes each chunk of a reply. See driver/channel.gd. */
const REPLY_MARKER = '\u0001foothold'
const QUIT_MARKER = `${REPLY_MARKER}-quit`
/** An error in a scene or resource file, in either of the engine's two formats. */
const RESOURCE_ERROR_PATTERN = /^res:\/\/.*:\d+ - Parse Error|\[Resource file res:\/\//
const STREAM_TIMEOUT_MS = 2000
const MAX_ERROR_COUNT = 50
const MAX_ERROR_LENGTH = 300

const runningProcesses = new Set<GodotProcess>()
process.on('exit', () => runningProcesses.forEach((godot) => godot.kill()))

export interface GodotProcessOptions {
  executable: string
  args: string[]
  /** Receives everything that Godot stores for its user: `user://`, the editor's settings and caches. */
  userDirectory: string
  /** A likely cause of any failure, which each error message includes. */
  failureHint?: string
  signal?: AbortSignal
}

function createEnvironment(userDirectory: string): NodeJS.ProcessEnv {
  const names = ['XDG_DATA_HOME', 'XDG_CONFIG_HOME', 'XDG_CACHE_HOME', 'APPDATA', 'LOCALAPPDATA']
  if (process.platform === 'darwin') names.push('HOME')
  return { ...process.env, ...Object.fromEntries(names.map((name) => [name, userDirectory])) }
}

/** One Godot process and its descendants. If Foothold dies, driver/watchdog.gd kills them. */
export class GodotProcess {
  /** The distinct errors of scripts, each with its location. */
  readonly scriptErrors: string[] = []
  /** The end of the standard output. */
  output = ''
  private readonly child: ChildProcess
  private readonly exit: Promise<string>
  /** A directory that only this process and its descendants have open. See `killMarkedProcesses`. */
  private readonly markerPath?: string
  /** The first error in a script, a scene or a resource. */
  private firstFileError?: string
  private firstEngineError?: string
  private hasQuit = false
  private replyText = ''
  private pendingScriptError = ''
  private onReply?: (replyText: string) => void
  private isKilled = false

  constructor(private readonly options: GodotProcessOptions) {
    options.signal?.throwIfAborted()
    if (process.platform === 'linux')
      this.markerPath = realpathSync(mkdtempSync(join(options.userDirectory, 'marker-')))
    const markerDescriptors = this.markerPath ? [openSync(this.markerPath, 'r')] : []
    this.child = spawn(options.executable, options.args, {
      cwd: options.userDirectory,
      env: { ...createEnvironment(options.userDirectory), FOOTHOLD_MARKER_PATH: this.markerPath },
      stdio: ['pipe', 'pipe', 'pipe', ...markerDescriptors],
      // On POSIX this makes a process group, which `kill` ends as a whole.
      detached: process.platform !== 'win32',
    })
    for (const descriptor of markerDescriptors) closeSync(descriptor)
    runningProcesses.add(this)
    options.signal?.addEventListener('abort', this.kill)
    // A write fails once the process has ended, which `exit` reports.
    this.child.stdin!.on('error', () => {})
    this.child.stdout!.on('data', (data: Buffer) => (this.output = (this.output + data).slice(-MAX_ERROR_LENGTH)))
    createInterface({ input: this.child.stderr! }).on('line', (line) => this.readLine(line))
    this.child.on('exit', () => {
      this.kill()
      // An orphaned descendant would keep the streams open, and so delay the `close` event.
      setTimeout(() => this.closeStreams(), STREAM_TIMEOUT_MS).unref()
    })
    this.exit = new Promise((resolve, reject) => {
      this.child.on('error', (error) => reject(this.describeSpawnError(error)))
      this.child.on('close', (status, signal) => resolve(signal ? `signal ${signal}` : `status ${status}`))
    })
    this.exit.catch(this.kill)
  }

  get isRunning(): boolean {
    return !this.isKilled
  }

  readonly kill = (): void => {
    if (this.isKilled) return
    this.isKilled = true
    runningProcesses.delete(this)
    this.options.signal?.removeEventListener('abort', this.kill)
    const { pid, exitCode, signalCode } = this.child
    if (pid === undefined) return
    if (exitCode === null && signalCode === null) killProcessTree(pid)
    else killProcessGroup(pid)
    if (this.markerPath) killMarkedProcesses(this.markerPath)
  }

  async close(): Promise<void> {
    this.kill()
    this.closeStreams()
    await this.exit.catch(() => {})
  }

  /** Waits for a successful exit. `activity` completes "Godot … while". */
  async waitForExit(activity: string, timeoutMs: number): Promise<void> {
    this.child.stdin!.end()
    const exitReason = await this.waitWithTimeout(this.exit, activity, timeoutMs)
    if (exitReason !== 'status 0') throw this.describeExit(exitReason, activity)
  }

  async sendRequest<Reply>(request: object, activity: string, timeoutMs: number): Promise<Reply> {
    const reply = new Promise<string>((resolve, reject) => {
      this.onReply = resolve
      this.exit.then((exitReason) => reject(this.describeExit(exitReason, activity)), reject)
    })
    this.child.stdin!.write(`${JSON.stringify(request)}\n`)
    return JSON.parse(await this.waitWithTimeout(reply, activity, timeoutMs)) as Reply
  }

  /** Creates an error with `message`, followed by the likeliest cause that Godot printed. */
  createError(message: string): InputError {
    const cause = this.firstFileError ?? this.firstEngineError
    return new InputError(
      [message, this.options.failureHint, cause && `Godot's first error: ${cause}`].filter(Boolean).join('. '),
    )
  }

  private async waitWithTimeout<Value>(promise: Promise<Value>, activity: string, timeoutMs: number): Promise<Value> {
    let timer: NodeJS.Timeout | undefined
    const timeout = new Promise<never>((_, reject) => {
      timer = setTimeout(() => {
        reject(this.createError(`Godot timed out after ${Math.ceil(timeoutMs / 1000)} s while ${activity}`))
        this.kill()
      }, timeoutMs)
    })
    return Promise.race([promise, timeout]).finally(() => {
      clearTimeout(timer)
      this.options.signal?.throwIfAborted()
    })
  }

  private closeStreams(): void {
    this.child.stdout!.destroy()
    this.child.stderr!.destroy()
  }

  private describeExit(exitReason: string, activity: string): InputError {
    if (this.hasQuit || exitReason === 'status 0') return this.createError(`the game quit while ${activity}`)
    return this.createError(`Godot crashed with ${exitReason} while ${activity}`)
  }

  private describeSpawnError({ code, message }: NodeJS.ErrnoException): InputError {
    const cause = { ENOENT: 'no such file', EACCES: 'it is not executable' }[code ?? ''] ?? message
    return new FileError('missing', `Godot could not be started from ${this.options.executable}: ${cause}`)
  }

  private readLine(line: string): void {
    if (line.endsWith(QUIT_MARKER)) {
      this.hasQuit = true
      return
    }
    const markerIndex = line.indexOf(REPLY_MARKER)
    if (markerIndex < 0) return this.readErrorLine(stripVTControlCharacters(line).trim().slice(0, MAX_ERROR_LENGTH))
    const chunk = line.slice(markerIndex + REPLY_MARKER.length)
    this.replyText += chunk.slice(1)
    if (chunk.startsWith('+')) return
    this.onReply?.(this.replyText)
    this.replyText = ''
  }

  /** An error takes two lines: its message, and then "at: function (file:line)". */
  private readErrorLine(line: string): void {
    if (this.pendingScriptError) {
      const [, path, lineNumber] = /\(res:\/\/(.*):(\d+)\)$/.exec(line) ?? []
      const error = `${path ? `${path}, line ${lineNumber}: ` : ''}${this.pendingScriptError}`
      if (this.scriptErrors.length < MAX_ERROR_COUNT && !this.scriptErrors.includes(error))
        this.scriptErrors.push(error)
      this.firstFileError ??= error
    }
    this.pendingScriptError = /^SCRIPT ERROR: (.*)/.exec(line)?.[1] ?? ''
    const engineError = /^ERROR: (.*)/.exec(line)?.[1]
    this.firstEngineError ??= engineError
    if (engineError && RESOURCE_ERROR_PATTERN.test(engineError)) this.firstFileError ??= engineError
  }
}
