import type { Command } from 'commander'
import type { ConfirmOptions } from '../confirm/confirm'
import { addProfileOptions } from '../files/profile-options'

export function registerCommand(program: Command): void {
  const command = program
    .command('confirm')
    .description("replay the proofs in Godot, with the game's own player; this runs the game's code")
    .argument('<levels...>', 'scenes of a Godot 4 project, and directories of them')
    .option('--json', 'every jump and coin, as JSON')
  addProfileOptions(command).action(async (paths: string[], options: ConfirmOptions) => {
    const isConfirmed = await (await import('../confirm/confirm')).confirmPaths(paths, options)
    process.exitCode = isConfirmed ? 0 : 1
  })
}
