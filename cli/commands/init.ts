import type { Command } from 'commander'

export function registerCommand(program: Command): void {
  program
    .command('init')
    .description('write foothold.json and player.profile.json for a game')
    .argument('[directory]', "the game's directory", '.')
    .option('--run-game', "run the game's code in Godot, to measure its player and record its levels")
    .action(async (directory: string, options: { runGame?: boolean }) => {
      await (await import('../init/init')).initialiseProject(directory, options)
    })
}
