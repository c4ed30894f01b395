import { decodeText } from '@shared/formats/common/source'
import { InputError } from '@shared/errors'
import { getFileKind } from '@shared/file-kinds'
import { dirname, resolve } from '@shared/paths'
import { findProjectFiles } from '../../electron/files/project-files'
import { readBytesSync } from '../../electron/files/read'

const isTiledWorld = (path: string) => /\.world$/i.test(path)

async function listRooms(path: string): Promise<string[]> {
  const text = decodeText(readBytesSync(path))
  if (isTiledWorld(path)) {
    const { listWorldMaps } = await import('@shared/formats/tiled/world-maps')
    const maps = await listWorldMaps(text, () => findProjectFiles(path, 'tiledWorld'))
    return maps.map(({ fileName }) => resolve(dirname(path), fileName))
  }
  const { listRoomPaths, parseWorldFile } = await import('@shared/formats/world/world-file')
  return listRoomPaths(parseWorldFile(text), path)
}

/** The files that are rooms of the worlds among `paths`, which are absolute. */
export async function findWorldRooms(paths: readonly string[]): Promise<Set<string>> {
  const roomPaths = new Set<string>()
  for (const path of paths.filter((each) => isTiledWorld(each) || getFileKind(each) === 'world'))
    try {
      for (const roomPath of await listRooms(path)) roomPaths.add(roomPath)
    } catch (error) {
      // It is reported when the world is checked.
      if (!(error instanceof InputError)) throw error
    }
  return roomPaths
}
