import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { GAME_DEFINITIONS, type GameDefinition } from './definitions'
import { createTileSetFiles, formatLevelScene, type LevelDefinition } from './level-scene'

export type GameName = keyof typeof GAME_DEFINITIONS
export const GAME_NAMES = Object.keys(GAME_DEFINITIONS) as GameName[]

/** One of the small Godot 4 games, written to a new temporary directory. */
export class TestGame {
  readonly directory = mkdtempSync(join(tmpdir(), 'foothold-game-'))
  /** Paths relative to `directory`. */
  readonly levelFiles: string[]
  readonly unwinnableLevelFile: string
  private readonly definition: GameDefinition

  constructor(readonly name: GameName) {
    this.definition = GAME_DEFINITIONS[name]
    const { levels, unwinnableLevel, tileSize } = this.definition
    this.levelFiles = levels.map(({ file }) => file)
    this.unwinnableLevelFile = unwinnableLevel.file
    cpSync(resolve('conformance/games', name), this.directory, { recursive: true })
    for (const file of createTileSetFiles(tileSize)) this.writeFile(file.name, file.content)
    for (const level of [...levels, unwinnableLevel]) this.writeLevel(level)
  }

  writeFile(file: string, content: string | Uint8Array): void {
    const path = join(this.directory, file)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, content)
  }

  /** Adds or replaces a level. `legend` extends the game's own. */
  writeLevel(level: LevelDefinition, legend: GameDefinition['legend'] = {}): void {
    const options = { ...this.definition, legend: { ...this.definition.legend, ...legend } }
    this.writeFile(level.file, formatLevelScene(level, options))
  }

  remove(): void {
    rmSync(this.directory, { recursive: true })
  }
}
