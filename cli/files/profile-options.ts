import type { Command } from 'commander'

export interface ProfileOptions {
  profile?: string
  set?: string[]
}

/** Adds `--profile` and `--set`, which `loadProfile` reads. */
export function addProfileOptions(command: Command): Command {
  return command
    .option('--profile <id|file>', "a preset, a project profile or a profile's file (default: the level's, or modern)")
    .option('--set <name=value>', 'change a parameter; may be repeated', (change: string, changes: string[] = []) => [
      ...changes,
      change,
    ])
}
