import type { Command } from 'commander'
import { addProfileOptions } from '../files/profile-options'
import type { SimulateOptions } from '../simulate/simulate'

export function registerCommand(program: Command): void {
  addProfileOptions(program.command('simulate'))
    .description('play inputs in a level, and print the state after each tick')
    .argument('<level>', 'a level or a map')
    .requiredOption('--inputs <runs>', 'tick counts and the buttons held, as in "30R 1RJ 20-"')
    .option('--level <name>', 'one level of a file that holds several')
    .option('--fps <number>', "the frame rate; inputs then count frames (default: the profile's tick rate)")
    .option('--json', 'print JSON')
    .action(async (path: string, options: SimulateOptions) => {
      const { simulateLevel } = await import('../simulate/simulate')
      await simulateLevel(path, options)
    })
}
