import type { Command } from 'commander'
import type { MeasureCommandOptions } from '../measure/measure'
import { addProfileOptions } from '../files/profile-options'

export function registerCommand(program: Command): void {
  addProfileOptions(program.command('measure').description("a profile's jumps and speeds on flat ground"))
    .option('--fps <number>', "the frame rate (default: the profile's tick rate)")
    .option('--trace <file>', 'compare with a CSV of positions from your game, and fit the profile to it')
    .option('--json', 'print JSON')
    .action(async (options: MeasureCommandOptions) => {
      const { printMeasurements } = await import('../measure/measure')
      await printMeasurements(options)
    })
}
