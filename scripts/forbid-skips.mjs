/** A Vitest reporter that fails the run for a skipped test when FOOTHOLD_FORBID_SKIPS is set. */
export default class ForbidSkips {
  onTestRunEnd(modules) {
    const skippedTests = modules.flatMap((module) => [...module.children.allTests('skipped')])
    if (skippedTests.length === 0 || !process.env.FOOTHOLD_FORBID_SKIPS) return
    console.error(['Skips are forbidden here:', ...skippedTests.map((test) => test.fullName)].join('\n  '))
    process.exitCode = 1
  }
}
