export interface RequestSchedulerHost {
  /** Cancels the previous request and sends the current level. Returns false if there is nothing to wait for. */
  sendRequest(): boolean
  /** The minimum time between the last request and the next. `responseMs` is how long the last response took. */
  getMinIntervalMs(responseMs: number): number
  /** Called in place of a retry once the worker has crashed `MAX_CONSECUTIVE_CRASHES` times. */
  reportFailure(message: string): void
  /** Called with each new revision. */
  onRevision(revision: number): void
}

/** A level that crashes the worker this many times in a row is not sent again until it changes. */
export const MAX_CONSECUTIVE_CRASHES = 3
/** The response time assumed for a level that has had no response yet. */
const INITIAL_RESPONSE_MS = 50

/** A new profile restarts the analysis, so a dragged slider must leave it this long to produce verdicts. */
const PROFILE_CHANGE_INTERVAL_MS = 50
/** A request costs both threads time in proportion to the level's size. These limit its rate while the window is busy. */
const BUSY_INTERVAL_TO_RESPONSE_RATIO = 7
const CELLS_PER_BUSY_INTERVAL_MS = 1000

export interface RequestConditions {
  responseMs: number
  cellCount: number
  /** The level is being drawn for the first time, painted or played. */
  isWindowBusy: boolean
  hasProfileChanged: boolean
}

export function getMinRequestIntervalMs(conditions: RequestConditions): number {
  const { responseMs, cellCount, isWindowBusy, hasProfileChanged } = conditions
  const busyIntervalMs = Math.min(cellCount / CELLS_PER_BUSY_INTERVAL_MS, responseMs * BUSY_INTERVAL_TO_RESPONSE_RATIO)
  return Math.max(hasProfileChanged ? PROFILE_CHANGE_INTERVAL_MS : 0, isWindowBusy ? busyIntervalMs : 0)
}

/**
 * Decides when the active level is sent to the worker. While a request has no response, later revisions wait and are
 * coalesced, so that a fast stroke cannot starve the overlay.
 */
export class RequestScheduler {
  /** The revision of the last request. */
  sentRevision = -1
  private revision = 0
  private isAwaitingResponse = false
  private sentAtMs = -Infinity
  private responseMs = 0
  private crashCount = 0
  private timer: ReturnType<typeof setTimeout> | undefined

  constructor(private readonly host: RequestSchedulerHost) {}

  /** Records a change that the verdicts depend on. Changes within one task are sent as one request. */
  invalidate(): void {
    this.host.onRevision(++this.revision)
    queueMicrotask(() => this.schedule())
  }

  /** Abandons the outstanding request, because another level has become active. */
  reset(): void {
    this.isAwaitingResponse = false
    this.sentAtMs = performance.now()
    this.responseMs = INITIAL_RESPONSE_MS
    this.crashCount = 0
    this.invalidate()
  }

  /** Sends the current revision as soon as back-pressure and the minimum interval allow. */
  schedule(): void {
    clearTimeout(this.timer)
    if (this.isAwaitingResponse || this.sentRevision === this.revision) return
    const delayMs = this.sentAtMs + this.host.getMinIntervalMs(this.responseMs) - performance.now()
    if (delayMs > 0) this.timer = setTimeout(() => this.schedule(), delayMs)
    else this.flush()
  }

  /** Sends the current revision now, unless it has been sent. */
  flush(): void {
    if (this.sentRevision === this.revision) return
    this.sentRevision = this.revision
    this.sentAtMs = performance.now()
    this.isAwaitingResponse = this.host.sendRequest()
  }

  /** `isFinal` means that the worker has completed the request. */
  handleResponse(isFinal: boolean): void {
    if (this.isAwaitingResponse) this.responseMs = performance.now() - this.sentAtMs
    this.isAwaitingResponse = false
    if (isFinal) this.crashCount = 0
    this.schedule()
  }

  handleCrash(message: string): void {
    this.isAwaitingResponse = false
    if (++this.crashCount < MAX_CONSECUTIVE_CRASHES) return this.invalidate()
    this.host.reportFailure(message)
    this.schedule()
  }
}
