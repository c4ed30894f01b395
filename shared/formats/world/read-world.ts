import { InputError } from '../../errors'
import { getFileKind } from '../../file-kinds'
import { readText, type FileSource } from '../common/source'
import type { UntrackedReadResult } from '../read-context'
import { composeWorld } from './compose-world'
import { listRoomPaths, parseWorldFile } from './world-file'

/** Reads the world file at `path`, and each of its rooms with `readRoom`. */
export async function readWorld(
  path: string,
  source: FileSource,
  readRoom: (path: string) => Promise<UntrackedReadResult>,
): Promise<UntrackedReadResult> {
  const file = parseWorldFile(await readText(source, path))
  const results: UntrackedReadResult[] = []
  for (const [index, roomPath] of listRoomPaths(file, path).entries()) {
    if (getFileKind(roomPath) !== 'level')
      throw new InputError(`the room ${JSON.stringify(file.rooms[index].path)} is not a .level.json file`)
    const result = await readRoom(roomPath)
    if (result.mapErrorMessage)
      throw new InputError(`the map that it follows cannot be read (${result.mapErrorMessage})`, { file: roomPath })
    results.push(result)
  }
  const { level, rooms } = composeWorld(
    file,
    path,
    results.map((result) => result.level),
  )
  const notes = results.flatMap((result, index) =>
    result.notes.map((note) => ({ ...note, text: `${rooms[index].name}: ${note.text}` })),
  )
  return { level, rooms, roomResults: results, notes, isImported: false }
}
