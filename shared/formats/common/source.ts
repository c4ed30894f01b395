import { InputError } from '../../errors'
import { LIMITS } from '../../limits'

/** Tools whose maps depend on project files that the map does not reference. */
export const PROJECT_TOOLS = ['tiled', 'tiledWorld', 'godot'] as const
export type ProjectTool = (typeof PROJECT_TOOLS)[number]

export const GODOT_PROJECT_FILE = 'project.godot'

/** File access for readers. Paths use forward slashes. `read` rejects with an InputError if the file is unreadable. */
export interface FileSource {
  read(path: string): Promise<Uint8Array>
  /**
   * Paths relative to the directory of `mapPath`. For Tiled, the `.tiled-project` files in the nearest directory that
   * has any. For a Tiled world, the maps in its own directory. For Godot, the nearest `project.godot`, and the text
   * scenes, resources and scripts under its directory.
   */
  findProjectFiles?(mapPath: string, tool: ProjectTool): Promise<string[]>
}

/** Decodes `bytes` as UTF-8, removes any byte-order mark, and converts each lone CR line ending to LF. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes).replaceAll(/\r(?!\r*\n)/g, '\n')
}

export async function readBytes(source: FileSource, path: string): Promise<Uint8Array> {
  const bytes = await source.read(path)
  if (bytes.length > LIMITS.fileBytes)
    throw new InputError(`the file is larger than ${LIMITS.fileBytes / 2 ** 20} MB`, { file: path })
  return bytes
}

export async function readText(source: FileSource, path: string): Promise<string> {
  return decodeText(await readBytes(source, path))
}
