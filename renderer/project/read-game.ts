import type { FileSource } from '@shared/formats/common/source'
import type { GameSummary } from '@shared/formats/godot-game/read-game'
import { proxy, wrap } from 'comlink'
import type { GameSummariser } from './game.worker'
import { unwrapResult, type WorkerResult } from './worker-result'

/** Reads the Godot game in `directory` in a worker. Tracing its player's scripts would block many frames. */
export async function readGameInWorker(directory: string, source: FileSource): Promise<GameSummary> {
  const worker = new Worker(new URL('./game.worker.ts', import.meta.url), { type: 'module' })
  try {
    const result = await new Promise<WorkerResult<GameSummary>>((resolve, reject) => {
      worker.onerror = () => reject(new Error(`The game in ${directory} could not be read: its worker failed`))
      wrap<GameSummariser>(worker)(directory, proxy(source)).then(resolve, reject)
    })
    return unwrapResult(result)
  } finally {
    worker.terminate()
  }
}
