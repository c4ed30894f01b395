import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import type { OutputFile } from '@shared/formats/common/writer'

/** A new Godot 4 project in a temporary directory. The environment variable GODOT names the executable. */
export class GodotTestProject {
  private readonly rootDirectory = mkdtempSync(join(tmpdir(), 'foothold-godot-'))
  readonly directory = join(this.rootDirectory, 'project')

  constructor() {
    this.writeFiles([{ name: 'project.godot', content: 'config_version=5\n' }])
  }

  writeFiles(files: readonly OutputFile[]): void {
    for (const { name, content } of files) {
      const path = join(this.directory, name)
      mkdirSync(dirname(path), { recursive: true })
      writeFileSync(path, content)
    }
  }

  hasFile(name: string): boolean {
    return existsSync(join(this.directory, name))
  }

  readFile(name: string): string {
    return readFileSync(join(this.directory, name), 'utf8')
  }

  /** Imports the images and registers each `class_name`, as opening the project in the editor does. */
  importResources(): void {
    this.runGodot(['--import'])
  }

  /** Runs a script in this file's directory, which finds `input` in input.json, and returns its standard output. */
  runScript(scriptName: string, input: object, framesPerSecond = 60): string {
    this.writeFiles([{ name: 'input.json', content: JSON.stringify(input) }])
    return this.runGodot([
      '--fixed-fps',
      `${framesPerSecond}`,
      '--script',
      resolve('conformance/controllers', scriptName),
    ])
  }

  remove(): void {
    rmSync(this.rootDirectory, { recursive: true })
  }

  private runGodot(args: string[]): string {
    const executable = process.env.GODOT
    if (!executable) throw new Error('GODOT is not set: export GODOT=$(../shared/tools/godot-runtime)')
    const { status, error, stdout, stderr } = spawnSync(executable, ['--headless', ...args], {
      cwd: this.directory,
      env: { PATH: process.env.PATH, HOME: this.rootDirectory },
      encoding: 'utf8',
      maxBuffer: 2 ** 26,
      timeout: 120_000,
    })
    // Godot exits with status 0 after an error in a script or a resource.
    if (status !== 0 || /^(SCRIPT )?ERROR:/m.test(stderr))
      throw new Error(`godot ${args.join(' ')} failed with status ${status}:\n${stderr}`, { cause: error })
    return stdout
  }
}
