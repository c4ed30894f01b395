import { readText, type FileSource } from '../../formats/common/source'
import { prepareScene } from '../../formats/godot/prepare-scene'
import { ReferenceResolver } from '../../formats/map/references'

/** The node paths of the areas in the scene file `path` whose scripts can end the level. */
export async function listExitPaths(path: string, source: FileSource): Promise<string[]> {
  const { nodesByPath } = await prepareScene(await readText(source, path), new ReferenceResolver(path, source))
  return [...nodesByPath].filter(([, { contact }]) => contact?.changesScene).map(([nodePath]) => nodePath)
}
