import { InvalidArgumentError, Option, type Command } from 'commander'
import { InputError } from '@shared/errors'
import { checkPaths, type CheckRun } from '../check/check'
import type { CheckOptions } from '../check/job'
import { addProfileOptions } from '../files/profile-options'

function parsePositiveInteger(text: string): number {
  if (!/^[1-9]\d{0,2}$/.test(text)) throw new InvalidArgumentError('It is a whole number from 1 to 999.')
  return Number(text)
}

function parseImagePath(path: string): string {
  if (!/\.png$/i.test(path)) throw new InvalidArgumentError('Its name must end in .png.')
  return path
}

function parseReportPath(path: string): string {
  if (!/\.html?$/i.test(path)) throw new InvalidArgumentError('Its name must end in .html.')
  return path
}

async function runCheck(paths: string[], options: CheckOptions): Promise<CheckRun> {
  if (!options.reporter && !options.report) return checkPaths(paths, options)
  const { checkPathsWithReports } = await import('../check/check-with-reports')
  return checkPathsWithReports(paths, options)
}

export function registerCommand(program: Command): void {
  const command = program
    .command('check')
    .description('prove what can be reached, and list the problems')
    .argument('<paths...>', 'levels, maps and directories of them')
    .option('--json', 'every foothold and coin, as JSON')
    .option('--proofs', 'add the inputs that reach each one')
    .addOption(
      new Option('--goal-only', 'answer only for the goal, as fast as possible').conflicts([
        'image',
        'report',
        'smallestWindow',
        'allCoins',
      ]),
    )
    .option('--all-coins', 'also look for one run that takes every coin and wins')
    .option('--image <file>', 'write the map with its overlay as a PNG', parseImagePath)
    .option('--force', 'let --image replace a file that is not an overlay')
    .addOption(
      new Option('--reporter <format>', 'print GitHub annotations, or JUnit XML')
        .choices(['github', 'junit'])
        .conflicts('json'),
    )
    .option('--report <file>', "write one HTML page with each level's overlay and problems", parseReportPath)
    .option('--level <name>', 'one level or world of a file that holds several')
    .option('--effort <times>', 'look harder at what is unknown (default: 1)', parsePositiveInteger)
    .option(
      '--smallest-window <ticks>',
      "the tightest jump to accept (default: the project's, or 1)",
      parsePositiveInteger,
    )
  addProfileOptions(command).action(async (paths: string[], options: CheckOptions) => {
    if (options.force && !options.image) throw new InputError('--force applies only with --image')
    const { exitCode } = await runCheck(paths, options)
    // Exit once the streams are flushed. Otherwise Node waits for pending optimising compilations.
    process.stderr.write('', () => process.stdout.write('', () => process.exit(exitCode)))
  })
}
