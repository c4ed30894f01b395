import type { Level } from '@shared/level/level'
import { createWorkerCaller } from '@renderer/project/worker-caller'
import type { LevelEncoder, LevelEncoding } from './encoder.worker'

const callWorker = createWorkerCaller<LevelEncoder>(
  () => new Worker(new URL('./encoder.worker.ts', import.meta.url), { type: 'module' }),
  'Foothold could not prepare the file. Try again.',
)

/** Serialises `level`, as it is at the time of the call, in a worker. A large level would block many frames. */
export const encodeLevel = (level: Level, encoding: LevelEncoding): Promise<string> =>
  callWorker((encode) => encode(level, encoding))
