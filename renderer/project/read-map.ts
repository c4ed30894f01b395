import type { FileSource } from '@shared/formats/common/source'
import type { GuessedMap } from '@shared/formats/map/to-level/build-level'
import { getMapRules, type MapReadResult, type ReadOptions } from '@shared/formats/read-context'
import { proxy } from 'comlink'
import type { RemoteFileSource, RemoteMapReader } from './map.worker'
import { createWorkerCaller } from './worker-caller'
import { captureInputError, unwrapResult, type WorkerResult } from './worker-result'

const callWorker = createWorkerCaller<RemoteMapReader>(
  () => new Worker(new URL('./map.worker.ts', import.meta.url), { type: 'module' }),
  'Foothold could not read the map. Try again.',
)

/** Restores `getElementType` on each grid layer, from the elements, which cover every value of its grids. */
function restoreElementTypes({ map, elements }: GuessedMap): void {
  for (const layer of map.layers)
    if (layer.kind !== 'objects')
      layer.getElementType = (value) =>
        elements.find((element) => element.layer === layer && element.value === value)!.elementType
}

/** Runs `readMap` in a worker. A large map, or a scene with many scripts, would block the window for seconds. */
export async function readMapInWorker(path: string, source: FileSource, options: ReadOptions): Promise<MapReadResult> {
  const remoteSource: RemoteFileSource = {
    read: (file) => captureInputError(source.read(file)),
    findProjectFiles: async (mapPath, tool) => (await source.findProjectFiles?.(mapPath, tool)) ?? [],
  }
  const rules = getMapRules(options, path)
  const result = unwrapResult(
    await callWorker<WorkerResult<MapReadResult>>((readMap) =>
      readMap(path, proxy(remoteSource), rules, options.level),
    ),
  )
  restoreElementTypes(result.guessedMap)
  return result
}
