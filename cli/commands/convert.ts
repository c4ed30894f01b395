import type { Command } from 'commander'
import type { ConvertOptions } from '../convert/convert'
import { addProfileOptions } from '../files/profile-options'

export function registerCommand(program: Command): void {
  addProfileOptions(program.command('convert'))
    .description('write a level, or a profile, in another format')
    .argument('<in>', 'a level or a map; or a preset, a profile or a PlayerTuning .tres')
    .argument('<out>', 'ending in .level.json, .tscn, .tmx, .tmj, .csv, .txt or .png; or in .profile.json')
    .option('--level <name>', 'one level or world of a file that holds several')
    .option('--force', 'replace files that exist')
    .action(async (inputPath: string, outputPath: string, options: ConvertOptions) => {
      await (await import('../convert/convert')).convertFile(inputPath, outputPath, options)
    })
}
