import { InputError, getErrorMessage } from '@shared/errors'
import type { LevelCheckRequest, LevelCheckSummary } from './batch-jobs'
import type { CancelJob, JobListener } from './client'

/** What a check was computed from. It is stale once any element differs by identity. */
export interface CheckDependencies {
  content: unknown[]
  settings: unknown[]
  profileId: string | null
}

export interface CachedLevelCheck extends CheckDependencies {
  summary: LevelCheckSummary | null
  /** Why `summary` is null. */
  errorMessage?: string
}

export interface CheckQueueHost<Item, Level> {
  /** The items that need a check, in descending priority. */
  listStaleItems(): Item[]
  /** True while the item is being edited. The queue then waits for the next `advance`. */
  isBusy(item: Item): boolean
  getContentDependencies(item: Item): unknown[]
  getSettingsDependencies(profileId: string | null): unknown[]
  readLevel(item: Item): Promise<Level>
  createRequest(level: Level): LevelCheckRequest
  startCheck(request: LevelCheckRequest, listener: JobListener<LevelCheckSummary>): CancelJob
  storeResult(item: Item, result: CachedLevelCheck): void
}

interface RunningCheck<Item> {
  item: Item
  dependencies: CheckDependencies
  cancel?: CancelJob
}

const areIdentical = (a: unknown[], b: unknown[]) =>
  a.length === b.length && a.every((element, index) => element === b[index])

/** Checks stale levels one at a time, and cancels a check whose dependencies change. */
export class CheckQueue<Item extends { key: string }, Level extends { profile: string | null }> {
  private running: RunningCheck<Item> | null = null

  constructor(private readonly host: CheckQueueHost<Item, Level>) {}

  getDependencies(item: Item, profileId: string | null): CheckDependencies {
    const content = this.host.getContentDependencies(item)
    return { content, settings: this.host.getSettingsDependencies(profileId), profileId }
  }

  isUpToDate(item: Item, recorded: CheckDependencies | undefined): boolean {
    if (!recorded) return false
    const { content, settings } = this.getDependencies(item, recorded.profileId)
    return areIdentical(content, recorded.content) && areIdentical(settings, recorded.settings)
  }

  /** Starts the next check, unless the running one is still valid. */
  advance(): void {
    const staleItems = this.host.listStaleItems()
    const { running } = this
    const runningItem = staleItems.find(({ key }) => key === running?.item.key)
    if (runningItem && this.isUpToDate(runningItem, running?.dependencies)) return
    running?.cancel?.()
    this.running = null
    const nextItem = staleItems.at(0)
    if (nextItem && !this.host.isBusy(nextItem)) void this.runCheck(nextItem)
  }

  private async runCheck(item: Item): Promise<void> {
    const { host } = this
    // The content's dependencies are those from before the read, so a write during the read leaves the result stale.
    const check: RunningCheck<Item> = { item, dependencies: this.getDependencies(item, null) }
    this.running = check
    try {
      const level = await host.readLevel(item)
      if (this.running !== check) return
      check.dependencies.profileId = level.profile
      check.dependencies.settings = host.getSettingsDependencies(level.profile)
      check.cancel = host.startCheck(host.createRequest(level), {
        onResponse: (summary) => this.finishCheck(check, summary),
        onError: (error) => this.finishCheck(check, null, error.message),
      })
    } catch (error) {
      this.finishCheck(check, null, error instanceof InputError ? error.reason : getErrorMessage(error))
    }
  }

  private finishCheck(check: RunningCheck<Item>, summary: LevelCheckSummary | null, errorMessage?: string): void {
    if (this.running !== check) return
    this.running = null
    this.host.storeResult(check.item, { ...check.dependencies, summary, errorMessage })
    this.advance()
  }
}
