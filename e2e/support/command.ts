import { spawnSync } from 'node:child_process'
import type { EditorDriver } from './editor'
import { CLI_PATH } from './runtime'

/** Runs the built CLI with `args` in the project directory of `editor`. */
export const runCli = (editor: EditorDriver, ...args: string[]) =>
  spawnSync(process.execPath, [CLI_PATH, ...args], { cwd: editor.resolvePath('.'), encoding: 'utf8' })
