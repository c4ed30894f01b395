import { randomUUID } from 'node:crypto'
import { error, warning } from '@actions/core'
import { relative, resolve } from '@shared/paths'
import { getSummaryTitle, type LevelSummary } from './level-summary'

/**
 * Stops the runner from reading workflow commands, which a name in the text report could contain. Returns the function
 * that resumes them.
 */
export function suspendWorkflowCommands(): () => void {
  const token = randomUUID()
  process.stdout.write(`::stop-commands::${token}\n`)
  return () => process.stdout.write(`::${token}::\n`)
}

/** Prints a workflow command for each error and warning. */
export function printGithubAnnotations(summaries: readonly LevelSummary[]): void {
  // GitHub resolves `file` against the repository, whatever the step's working directory is.
  const repositoryRoot = resolve(process.env.GITHUB_WORKSPACE ?? '.')
  for (const summary of summaries)
    for (const { severity, text, file, line } of summary.annotations) {
      if (severity === 'note') continue
      const printCommand = severity === 'error' ? error : warning
      const title = `Foothold: ${getSummaryTitle(summary)}`
      printCommand(text, { title, file: relative(repositoryRoot, resolve(file)), startLine: line })
    }
}
