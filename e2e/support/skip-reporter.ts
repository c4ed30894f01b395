import type { Reporter, TestCase, TestResult } from '@playwright/test/reporter'

/** Prints the skipped tests by reason, and fails the run if there are any and FOOTHOLD_FORBID_SKIPS is set. */
export default class SkipReporter implements Reporter {
  private readonly titlesByReason = new Map<string, string[]>()

  onTestEnd(test: TestCase, { status }: TestResult): void {
    if (status !== 'skipped') return
    const reason = test.annotations.find(({ description }) => description)?.description ?? 'no reason was given'
    this.titlesByReason.set(reason, [...(this.titlesByReason.get(reason) ?? []), test.titlePath().slice(2).join(' > ')])
  }

  async onEnd() {
    const separatorLine = '!'.repeat(100)
    for (const [reason, titles] of this.titlesByReason)
      console.error(
        [separatorLine, `SKIPPED ${titles.length} WINDOW TESTS: ${reason}`, ...titles, separatorLine].join('\n'),
      )
    if (this.titlesByReason.size > 0 && process.env.FOOTHOLD_FORBID_SKIPS) return { status: 'failed' as const }
  }
}
