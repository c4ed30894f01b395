import type { FileSource } from '@shared/formats/common/source'
import { readGodotGame, summariseGodotGame } from '@shared/formats/godot-game/read-game'
import { expose } from 'comlink'
import { captureInputError } from './worker-result'

const summariseGame = (directory: string, source: FileSource) =>
  captureInputError(readGodotGame(directory, source).then(summariseGodotGame))

export type GameSummariser = typeof summariseGame

expose(summariseGame)
