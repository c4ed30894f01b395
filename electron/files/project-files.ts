import { readdir } from 'node:fs/promises'
import { GODOT_PROJECT_FILE, type ProjectTool } from '@shared/formats/common/source'
import { dirname, join, relative, resolve } from '@shared/paths'
import { findAncestorContaining } from './paths'

const MAX_DIRECTORY_COUNT = 10_000

const listEntries = (directory: string) => readdir(directory, { withFileTypes: true }).catch(() => [])

async function findTiledProjects(directory: string): Promise<string[]> {
  const entries = await listEntries(directory)
  const paths = entries.filter(({ name }) => name.endsWith('.tiled-project')).map(({ name }) => join(directory, name))
  return paths.length || dirname(directory) === directory ? paths : findTiledProjects(dirname(directory))
}

async function findTiledMaps(directory: string): Promise<string[]> {
  const entries = await listEntries(directory)
  return entries.filter(({ name }) => /\.(tmx|tmj|json|xml)$/i.test(name)).map(({ name }) => join(directory, name))
}

/** Skips what Godot skips: hidden directories, and those with a `.gdignore`. Links to directories are not followed. */
async function findGodotFiles(directory: string): Promise<string[]> {
  const root = findAncestorContaining(GODOT_PROJECT_FILE, directory)
  if (!root) return []
  const paths = [join(root, GODOT_PROJECT_FILE)]
  const queue = [root]
  for (const currentDirectory of queue) {
    const entries = await listEntries(currentDirectory)
    if (entries.some(({ name }) => name === '.gdignore')) continue
    for (const entry of entries.filter(({ name }) => !name.startsWith('.')))
      if (entry.isDirectory() && queue.length < MAX_DIRECTORY_COUNT) queue.push(join(currentDirectory, entry.name))
      else if (/\.(tscn|tres|cs|gd|gd\.uid)$/i.test(entry.name)) paths.push(join(currentDirectory, entry.name))
  }
  return paths
}

const FILE_FINDERS = { tiled: findTiledProjects, tiledWorld: findTiledMaps, godot: findGodotFiles }

/** Implements `Source.findProjectFiles` on the disk. */
export async function findProjectFiles(mapPath: string, tool: ProjectTool): Promise<string[]> {
  const directory = dirname(resolve(mapPath))
  const paths = await FILE_FINDERS[tool](directory)
  return paths.map((path) => relative(directory, path)).sort()
}
