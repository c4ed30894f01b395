import type { ServerResponse } from 'node:http'
import type { HostEvent } from '@shared/ipc'
import { createFileService, type FileService, type FileServiceOptions } from '../../electron/files/service'
import { BrowserShell } from './browser-shell'
import { Trash } from './trash'

/** After a tab has been disconnected for this long, its watchers are paused until it reconnects. */
const IDLE_TIMEOUT_MS = 10 * 60_000

const STREAM_HEADERS = { 'Content-Type': 'text/event-stream', 'Cache-Control': 'no-store' }

const formatEventMessage = (event: HostEvent) => `data: ${JSON.stringify(event)}\n\n`

/** The server-side state of one browser tab: its file service and its server-sent event stream. */
export class BrowserTab {
  readonly service: FileService
  private readonly queuedEvents: HostEvent[] = []
  private response: ServerResponse | null = null
  private idleTimer: NodeJS.Timeout | undefined
  private isPaused = false

  constructor(options: Omit<FileServiceOptions, 'shell' | 'windowCalls'> & { rootDirectory: string }) {
    const shell = new BrowserShell(options.rootDirectory, (event) => this.sendEvent(event))
    const trash = new Trash(options.rootDirectory)
    const windowCalls: FileServiceOptions['windowCalls'] = {
      answerPrompt: shell.answerPrompt,
      listTrash: () => trash.listEntries(),
      restoreFromTrash: ({ id }) => options.state.enqueue(() => trash.restoreEntry(id)),
    }
    this.service = createFileService({ ...options, shell, windowCalls, isOpen: () => this.isStreaming })
    this.startIdleTimer()
  }

  get isStreaming(): boolean {
    return this.response !== null
  }

  /** Ends `response` with a `crowded` event. The browser's EventSource retries automatically. */
  rejectStream(response: ServerResponse): void {
    this.idleTimer?.refresh()
    response
      .writeHead(200, STREAM_HEADERS)
      .end(formatEventMessage({ name: 'connection', payload: { failure: 'crowded' } }))
  }

  attachStream(response: ServerResponse): void {
    clearTimeout(this.idleTimer)
    this.response?.end()
    this.response = response.writeHead(200, STREAM_HEADERS)
    this.sendEvent({ name: 'connection', payload: { failure: null } })
    response.on('close', () => {
      if (this.response !== response) return
      this.response = null
      void this.service.stopGame()
      this.startIdleTimer()
    })
    for (const event of this.queuedEvents.splice(0)) this.sendEvent(event)
    if (this.isPaused) this.service.resumeWatching()
    this.isPaused = false
  }

  close(): Promise<void> {
    clearTimeout(this.idleTimer)
    return this.service.close()
  }

  private sendEvent(event: HostEvent): void {
    if (this.response) this.response.write(formatEventMessage(event))
    else this.queuedEvents.push(event)
  }

  private startIdleTimer(): void {
    this.idleTimer = setTimeout(() => {
      this.isPaused = true
      this.service.pauseWatching()
    }, IDLE_TIMEOUT_MS).unref()
  }
}
