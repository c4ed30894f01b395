import { checkPaths, type CheckRun } from './check'
import type { CheckOptions } from './job'
import { assertReportReplaceable, writeHtmlReport } from './reporters/html-report'
import { formatJunitReport } from './reporters/junit'
import type { LevelSummary } from './reporters/level-summary'
import type { ProjectSettingsIssue } from './settings-audit'

/** One summary for each settings file that has an error, so that a report fails whenever the check does. */
function summariseSettingsErrors(issues: ProjectSettingsIssue[]): LevelSummary[] {
  const errors = issues.filter(({ isError }) => isError)
  return [...new Set(errors.map(({ file }) => file))].map((path) => ({
    outcome: 'refused',
    path,
    verdictRows: [],
    annotations: errors
      .filter(({ file }) => file === path)
      .map(({ file, text }) => ({ severity: 'error', file, text })),
  }))
}

/** Runs `checkPaths`, then emits what `options.reporter` and `options.report` request. */
export async function checkPathsWithReports(paths: string[], options: CheckOptions): Promise<CheckRun> {
  if (options.report) await assertReportReplaceable(options.report)
  const github = options.reporter === 'github' ? await import('./reporters/github') : undefined
  const resumeWorkflowCommands = github?.suspendWorkflowCommands()
  const run = await checkPaths(paths, options).finally(resumeWorkflowCommands)
  if (run.isStopped) return run

  const summaries = [...run.summaries, ...summariseSettingsErrors(run.settingsIssues)]
  github?.printGithubAnnotations(summaries)
  if (options.reporter === 'junit') process.stdout.write(formatJunitReport(summaries))
  if (options.report) {
    await writeHtmlReport(options.report, summaries)
    process.stderr.write(`Wrote ${options.report}\n`)
  }
  return run
}
