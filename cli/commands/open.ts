import { Option, type Command } from 'commander'

export function registerCommand(program: Command): void {
  program
    .usage('[path] | <command>')
    .argument('[path...]', 'a project directory, or files, to open in the editor')
    .addOption(new Option('--samples', 'open the sample project if there is no last one').hideHelp())
    .helpCommand(true)
    .action(async (paths: string[], { samples = false }: { samples?: boolean }) => {
      const { openEditor } = await import('../open/editor')
      await openEditor(paths, samples)
    })
}
