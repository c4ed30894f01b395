import { decodeText } from '@shared/formats/common/source'
import type { ProjectFile } from '@shared/ipc'
import { basename } from '@shared/paths'
import { readBytes } from './read'

interface SceneSummary {
  /** It has a tile node, or is damaged, so that only a full read can tell. */
  mayHaveTiles: boolean
  /** The file names of the scenes that it instances. The name is empty for a reference without a path. */
  instancedNames: string[]
}

/** By path. A project is listed again after each change, and only the changed scenes need reading. */
const summaryCache = new Map<string, { revision: string; summary: SceneSummary }>()

function summariseScene(text: string): SceneSummary {
  const isWellFormed = /^\s*\[gd_scene\b/.test(text) && text.includes('[node ')
  const references = text.match(/^\[ext_resource .*type="PackedScene".*/gm) ?? []
  return {
    mayHaveTiles: !isWellFormed || /TileMap|tile_map_data/.test(text),
    instancedNames: references.map((line) => basename(/ path="([^"]*)"/.exec(line)?.[1] ?? '')),
  }
}

async function loadSceneSummary({ path, revision }: ProjectFile): Promise<SceneSummary> {
  const cacheEntry = summaryCache.get(path)
  if (cacheEntry?.revision === revision) return cacheEntry.summary
  const text = await readBytes(path)
    .then(decodeText)
    .catch(() => '')
  const summary = summariseScene(text)
  summaryCache.set(path, { revision, summary })
  return summary
}

/** The scenes among `files` that cannot be levels: neither they nor any scene that they instance has a tile node. */
export async function findScenesWithoutTiles(files: ProjectFile[]): Promise<Set<ProjectFile>> {
  const scenes = files.filter(({ path }) => /\.tscn$/i.test(path))
  const summaries = new Map<ProjectFile, SceneSummary>()
  for (const scene of scenes) summaries.set(scene, await loadSceneSummary(scene))

  // Iterate to a fixed point. A name is resolved once every listed scene with that name is known to have no tiles.
  const scenesWithoutTiles = new Set<ProjectFile>()
  const listedNames = new Set(scenes.map(({ path }) => basename(path)))
  for (let previousSize = -1; previousSize < scenesWithoutTiles.size;) {
    previousSize = scenesWithoutTiles.size
    const unresolvedScenes = scenes.filter((scene) => !scenesWithoutTiles.has(scene))
    const unresolvedNames = new Set(unresolvedScenes.map(({ path }) => basename(path)))
    const isResolved = (name: string) => listedNames.has(name) && !unresolvedNames.has(name)
    for (const [scene, { mayHaveTiles, instancedNames }] of summaries)
      if (!mayHaveTiles && instancedNames.every(isResolved)) scenesWithoutTiles.add(scene)
  }
  return scenesWithoutTiles
}
