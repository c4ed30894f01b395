import { Command, CommanderError } from 'commander'
import { InputError } from '@shared/errors'
import { description, version } from '../package.json'

const EXIT_BAD_INPUT = 2
const EXIT_INTERNAL_ERROR = 3

const commandModules = import.meta.glob<{ registerCommand(program: Command): void }>(
  ['./commands/*.ts', '!**/*.test.ts'],
  {
    eager: true,
  },
)

const formatErrorLine = (message: string) => `foothold: ${message.trim().replace(/\s*\n\s*/g, ' ')}\n`

export function runProgram(): void {
  const program = new Command('foothold')
    .description(description)
    .version(version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: (message, write) => write(formatErrorLine(message.replace(/^error: /, ''))) })
  for (const commandModule of Object.values(commandModules)) commandModule.registerCommand(program)

  // EPIPE is not an error: a reader such as `head` may close the pipe early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) =>
    process.exit(error.code === 'EPIPE' ? undefined : EXIT_INTERNAL_ERROR),
  )

  program.parseAsync().catch((error: unknown) => {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : EXIT_BAD_INPUT
    } else if (error instanceof InputError) {
      process.stderr.write(formatErrorLine(error.message))
      process.exitCode = EXIT_BAD_INPUT
    } else {
      console.error('foothold: this is a bug in Foothold.', error)
      process.exitCode = EXIT_INTERNAL_ERROR
    }
  })
}
