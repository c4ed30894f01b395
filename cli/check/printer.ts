import { formatCount } from '@shared/text-format'
import type { CheckJob, LevelCheckResult } from './job'
import type { LevelSummary } from './reporters/level-summary'
import type { ProjectSettingsIssue } from './settings-audit'

const EXIT_CODES = { passed: 0, failed: 1, refused: 2 }
/** On a terminal the progress line is overwritten. In a log each update appends a line. */
const PROGRESS_INTERVAL_MS = { terminal: 500, log: 2000 }

/** Prints results in task order, regardless of the order in which threads complete them. */
export class ResultPrinter {
  /** Those of the printed results, in task order. */
  readonly summaries: LevelSummary[] = []
  private readonly pendingResults = new Map<number, LevelCheckResult[]>()
  private readonly outcomeCounts = { passed: 0, failed: 0, skipped: 0, refused: 0, stopped: 0 }
  private readonly startTime = performance.now()
  private lastProgressTime = this.startTime
  private isProgressShown = false
  private printedTaskCount = 0
  private printedEntryCount = 0

  constructor(private readonly job: CheckJob) {}

  get isStopped(): boolean {
    return this.outcomeCounts.stopped > 0
  }

  /**
   * Buffers the `results` of task `index`, and prints those that are next in order. Returns true if the run has ended.
   */
  addResults(index: number, results: LevelCheckResult[]): boolean {
    if (this.isStopped) return false
    this.pendingResults.set(index, results)
    this.printReadyResults()
    const isFinished = this.printedTaskCount === this.job.tasks.length || this.isStopped
    if (!isFinished) this.showProgress()
    return isFinished
  }

  showProgress(): void {
    const now = performance.now()
    const isTerminal = process.stderr.isTTY
    if (now - this.lastProgressTime < PROGRESS_INTERVAL_MS[isTerminal ? 'terminal' : 'log']) return
    this.lastProgressTime = now
    const completedCount = this.printedTaskCount + this.pendingResults.size
    const text = `Checked ${completedCount} of ${this.job.tasks.length} in ${Math.round((now - this.startTime) / 1000)} s`
    this.clearProgress()
    process.stderr.write(isTerminal ? text : `${text}\n`)
    this.isProgressShown = isTerminal
  }

  /** Prints `settingsIssues` and the totals. Returns the exit code. */
  printSummary(settingsIssues: ProjectSettingsIssue[]): number {
    this.clearProgress()
    for (const { isError, file, text } of settingsIssues)
      this.printNote(`${isError ? 'foothold: ' : ''}${file}: ${text}`)
    const hasSettingsError = settingsIssues.some(({ isError }) => isError)
    const { passed, failed, refused, stopped } = this.outcomeCounts
    if (passed + failed + refused + stopped === 0) {
      process.stderr.write('foothold: there are no levels to check\n')
      return EXIT_CODES.refused
    }
    if (this.job.options.json) {
      if (this.printedEntryCount) process.stdout.write('\n]}\n')
    } else if (this.job.options.reporter !== 'junit' && !stopped && passed + failed + refused > 1) {
      const summaryParts = [
        `${passed} passed`,
        failed && `${failed} with problems`,
        refused && `${refused} could not be read`,
      ]
      process.stdout.write(
        `\n${formatCount(passed + failed + refused, 'level')}: ${summaryParts.filter(Boolean).join(', ')}\n`,
      )
    }
    if (refused || stopped || hasSettingsError) return EXIT_CODES.refused
    return failed ? EXIT_CODES.failed : EXIT_CODES.passed
  }

  /** Prints buffered results from task `printedTaskCount` onward, up to the first task that is still running. */
  private printReadyResults(): void {
    while (!this.isStopped) {
      const results = this.pendingResults.get(this.printedTaskCount)
      if (!results) return
      for (const result of results) if (!this.isStopped) this.printResult(result, results.length)
      this.pendingResults.delete(this.printedTaskCount)
      this.printedTaskCount++
    }
  }

  private printResult({ outcome, output, notes, summary }: LevelCheckResult, levelCount: number): void {
    this.outcomeCounts[outcome]++
    this.clearProgress()
    if (summary) this.summaries.push(summary)
    if (notes.length) this.printNote(notes.join('\n'))
    if (this.job.options.reporter === 'junit') return
    const isOnlyLevel = this.job.tasks.length * levelCount === 1
    if (!output.length || (outcome === 'refused' && isOnlyLevel)) return
    const [header, separator] = this.job.options.json ? ['{"levels":[\n', ',\n'] : ['', '\n']
    const prefix = this.printedEntryCount > 0 ? separator : header
    this.printedEntryCount++
    output.forEach((chunk, index) => process.stdout.write(index ? chunk : prefix + chunk))
  }

  private printNote(text: string): void {
    // The GitHub runner reads commands from both streams, and only standard output is ordered with their suspension.
    const stream = this.job.options.reporter === 'github' ? process.stdout : process.stderr
    stream.write(`${text}\n`)
  }

  private clearProgress(): void {
    if (this.isProgressShown) process.stderr.write('\r\x1b[K')
    this.isProgressShown = false
  }
}
