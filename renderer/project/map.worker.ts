import type { FileSource } from '@shared/formats/common/source'
import type { MapRules } from '@shared/formats/map/rules'
import type { MapReadResult } from '@shared/formats/read-context'
import { readMap } from '@shared/formats/read-map'
import { expose } from 'comlink'
import { captureInputError, unwrapResult, type WorkerResult } from './worker-result'

/** A `FileSource` in the window, whose errors keep their codes. */
export interface RemoteFileSource extends Required<Pick<FileSource, 'findProjectFiles'>> {
  read(path: string): Promise<WorkerResult<Uint8Array>>
}

/** The layers of the result lack `getElementType`, because a function cannot be sent. */
async function readSendableMap(path: string, source: FileSource, rules: MapRules, level?: string) {
  const result = await readMap(path, source, { rules, level })
  for (const layer of result.guessedMap.map.layers) Reflect.deleteProperty(layer, 'getElementType')
  return result
}

function readRemoteMap(
  path: string,
  remoteSource: RemoteFileSource,
  rules: MapRules,
  level?: string,
): Promise<WorkerResult<MapReadResult>> {
  const source: FileSource = {
    read: async (file) => unwrapResult(await remoteSource.read(file)),
    findProjectFiles: (mapPath, tool) => remoteSource.findProjectFiles(mapPath, tool),
  }
  return captureInputError(readSendableMap(path, source, rules, level))
}

export type RemoteMapReader = typeof readRemoteMap

expose(readRemoteMap)
