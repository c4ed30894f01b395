import type { Command } from 'commander'
import type { ExportOptions } from '../export/export'
import { addProfileOptions } from '../files/profile-options'

export function registerCommand(program: Command): void {
  addProfileOptions(program.command('export'))
    .description("write a profile as a player controller for a game's engine")
    .argument('<engine>', 'godot, unity or typescript')
    .argument('<directory>', 'where the files go')
    .option('--for <level>', "use this level's profile, cell size, settings and abilities")
    .option('--force', 'replace files that exist')
    .action(async (engine: string, outputDirectory: string, options: ExportOptions) => {
      await (await import('../export/export')).exportControllerFiles(engine, outputDirectory, options)
    })
}
