import { basename, dirname, join } from '../../paths'
import { isControl } from '../godot/node-types'
import { classifyName, isPlayerName } from '../map/guess/keywords'

// Finds a project's levels from the section headers of its scenes, which is much faster than parsing them.

interface SceneReference {
  /** As written, such as `res://player.tscn`. */
  path: string
  uid: string
}

export interface SceneSummary {
  uid: string
  isDamaged: boolean
  rootType: string
  /** The scene that the root inherits. */
  base?: SceneReference
  instances: SceneReference[]
  scriptPaths: string[]
  /** The names of its own CharacterBody2D nodes. */
  bodyNames: string[]
  hasPaintedTiles: boolean
  hasStaticBody: boolean
  /** Whether a Marker2D is named as a start, where a script may add the player. */
  hasStartMarker: boolean
  hasButton: boolean
  /** Whether a built-in script reads the input. */
  readsInput: boolean
}

const MENU_NAME_PATTERN = /menu|title|credit|select|splash|game_?over|screen|template/i
const NUMBERED_NAME_PATTERN = /\d\.tscn$/i
const LEVEL_NAME_PATTERN = /(level|lvl|stage|room|world|map)\D{0,3}\d/i

export const readsInput = (scriptText: string): boolean =>
  /\bInput\s*\.\s*(is_|get_|Is|Get)|\.is_action/.test(scriptText)

const getAttribute = (header: string, name: string) => new RegExp(` ${name}="([^"]*)"`).exec(header)?.[1] ?? ''

export function summariseScene(text: string): SceneSummary {
  const listHeaders = (tag: string) => [...(text.match(new RegExp(`^\\[${tag} .*`, 'gm')) ?? [])]
  const [resources, nodes] = [listHeaders('ext_resource'), listHeaders('node')]
  const references = new Map(
    resources.map((header) => [
      getAttribute(header, 'id'),
      { path: getAttribute(header, 'path'), uid: getAttribute(header, 'uid') },
    ]),
  )
  const [base, ...instances] = nodes.map((header) =>
    references.get(/instance=ExtResource\( ?"([^"]*)"/.exec(header)?.[1] ?? '\n'),
  )
  const listNodeNames = (type: string) =>
    nodes.filter((header) => getAttribute(header, 'type') === type).map((header) => getAttribute(header, 'name'))
  return {
    uid: getAttribute(listHeaders('gd_scene')[0] ?? '', 'uid'),
    isDamaged: !/^\s*\[gd_scene\b/.test(text) || !nodes.length,
    rootType: getAttribute(nodes[0] ?? '', 'type'),
    base,
    instances: instances.filter((reference) => reference !== undefined),
    scriptPaths: [...references.values()].map(({ path }) => path).filter((path) => path.endsWith('.gd')),
    bodyNames: listNodeNames('CharacterBody2D'),
    hasPaintedTiles: /^(tile_map_data|(layer_\d+\/)?tile_data) = \w+\( ?(?!"?"?\))/m.test(text),
    hasStaticBody: listNodeNames('StaticBody2D').length > 0,
    hasStartMarker: listNodeNames('Marker2D').some((name) => classifyName(name) === 'start'),
    hasButton: listNodeNames('Button').length + listNodeNames('TextureButton').length > 0,
    readsInput: readsInput(text),
  }
}

const resolveResourcePath = (path: string, referrerPath: string) =>
  path.startsWith('res://') ? path.slice('res://'.length) : join(dirname(referrerPath), path)

/** The relations between the scenes of one project. Paths are relative to its directory. */
export class SceneSurvey {
  private readonly pathsByUid: Map<string, string>
  private readonly scenesWithTiles: Set<string>
  private readonly scenesWithStaticBody: Set<string>
  private readonly scenesWithPlayer: Set<string>

  constructor(
    private readonly summaries: ReadonlyMap<string, SceneSummary>,
    isInputScript: (path: string) => boolean,
  ) {
    this.pathsByUid = new Map([...summaries].flatMap(([path, { uid }]) => (uid ? [[uid, path]] : [])))
    const selectScenes = (predicate: (summary: SceneSummary, path: string) => boolean) =>
      [...summaries].filter(([path, summary]) => predicate(summary, path)).map(([path]) => path)
    const bodies = this.addContainers(
      selectScenes(({ bodyNames }) => bodyNames.length > 0),
      (path) => this.listBases(path),
    )
    const players = selectScenes(
      (summary, path) =>
        bodies.has(path) &&
        (summary.readsInput ||
          [basename(path), ...summary.bodyNames].some(isPlayerName) ||
          summary.scriptPaths.some((scriptPath) => isInputScript(resolveResourcePath(scriptPath, path)))),
    )
    const listParts = (path: string) => [...this.listBases(path), ...this.listInstances(path)]
    this.scenesWithPlayer = this.addContainers(players, listParts)
    this.scenesWithStaticBody = this.addContainers(
      selectScenes(({ hasStaticBody }) => hasStaticBody),
      listParts,
    )
    this.scenesWithTiles = this.addContainers(
      selectScenes(({ hasPaintedTiles }) => hasPaintedTiles),
      listParts,
    )
  }

  private resolveReference({ path, uid }: SceneReference, referrerPath: string): string {
    const resolvedPath = resolveResourcePath(path, referrerPath)
    const isCurrent = this.summaries.get(resolvedPath)?.uid === uid
    return (!isCurrent && this.pathsByUid.get(uid || path)) || resolvedPath
  }

  private listBases(path: string): string[] {
    const { base } = this.summaries.get(path)!
    return base ? [this.resolveReference(base, path)] : []
  }

  private listInstances(path: string): string[] {
    return this.summaries.get(path)!.instances.map((reference) => this.resolveReference(reference, path))
  }

  /** `paths`, and every scene that has one of them as a part, directly or not. */
  private addContainers(paths: string[], listParts: (path: string) => string[]): Set<string> {
    const partsByPath = [...this.summaries.keys()].map((path) => [path, new Set(listParts(path))] as const)
    const containers = new Set(paths)
    for (const member of containers)
      for (const [path, parts] of partsByPath) if (parts.has(member)) containers.add(path)
    return containers
  }

  listScenesWithPlayer(): string[] {
    return [...this.summaries.keys()].filter((path) => this.scenesWithPlayer.has(path))
  }

  /** Excludes objects, menus, templates, sections of a level, and scenes that only wrap a level. */
  listLevels(): string[] {
    const paths = [...this.summaries.keys()]
    const inheritedPaths = new Set(paths.flatMap((path) => this.listBases(path)))
    const instancedPaths = new Set(paths.flatMap((path) => this.listInstances(path)))
    const isPlayable = (path: string) => this.scenesWithTiles.has(path) && this.scenesWithPlayer.has(path)
    const hasBodiesAndPlayer = (path: string) => this.scenesWithStaticBody.has(path) && this.scenesWithPlayer.has(path)
    const isLevelOfBodies = (path: string) => {
      const name = basename(path)
      const { rootType, hasStartMarker } = this.summaries.get(path)!
      const isObject = /Body2D$|^Area2D$/.test(rootType) || instancedPaths.has(path)
      const hasBodiesAndMarker = hasStartMarker && this.scenesWithStaticBody.has(path) && !isObject
      if (!(hasBodiesAndPlayer(path) || hasBodiesAndMarker) || rootType === 'CharacterBody2D') return false
      if (LEVEL_NAME_PATTERN.test(name)) return true
      return (
        !MENU_NAME_PATTERN.test(name) && !inheritedPaths.has(path) && !this.listInstances(path).some(hasBodiesAndPlayer)
      )
    }
    const isLevel = (path: string) => {
      const { isDamaged, rootType, hasPaintedTiles, hasButton } = this.summaries.get(path)!
      const name = basename(path)
      // A missing scene may be the one with the tiles.
      const lacksPart = [...this.listBases(path), ...this.listInstances(path)].some((part) => !this.summaries.has(part))
      if (isDamaged) return true
      if (!this.scenesWithTiles.has(path))
        return isLevelOfBodies(path) || (lacksPart && this.scenesWithPlayer.has(path) && !instancedPaths.has(path))
      if (inheritedPaths.has(path) && !NUMBERED_NAME_PATTERN.test(name)) return false
      if (LEVEL_NAME_PATTERN.test(name)) return true
      if (MENU_NAME_PATTERN.test(name)) return false
      if (isPlayable(path)) return hasPaintedTiles || !this.listInstances(path).some(isPlayable)
      const isObject = /Body2D$|^(Area2D|CanvasLayer|Parallax\w+)$/.test(rootType)
      return !isObject && !isControl({ type: rootType }) && !hasButton && !instancedPaths.has(path)
    }
    return paths.filter((path) => !path.startsWith('addons/') && isLevel(path))
  }
}
