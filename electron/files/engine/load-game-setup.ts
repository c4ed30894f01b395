import { readGameSetup, type GameSetup } from '@shared/engine/game-setup'
import { attachFilePath } from '@shared/errors'
import { PROJECT_FILE } from '@shared/file-kinds'
import { decodeText } from '@shared/formats/common/source'
import { parseProjectFile } from '@shared/formats/foothold/project-file'
import { join } from '@shared/paths'
import { findAncestorContaining } from '../paths'
import { findProjectFiles } from '../project-files'
import { readBytes } from '../read'

async function loadConfiguredActions(directory: string) {
  const root = findAncestorContaining(PROJECT_FILE, directory)
  if (!root) return {}
  const path = join(root, PROJECT_FILE)
  try {
    return parseProjectFile(decodeText(await readBytes(path))).godot?.actions ?? {}
  } catch (error) {
    throw attachFilePath(path, error)
  }
}

/** Reads the setup of the Godot project in `directory` from the disk. It runs nothing. */
export async function loadGameSetup(directory: string): Promise<GameSetup> {
  return readGameSetup(directory, { read: readBytes, findProjectFiles }, await loadConfiguredActions(directory))
}
