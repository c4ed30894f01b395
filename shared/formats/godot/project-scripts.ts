import { basename } from 'pathe'
import { InputError } from '../../errors'
import { parseScript } from '../gdscript/parse-script'
import type { ScriptTree } from '../gdscript/syntax-tree'
import { isPlayerName } from '../map/guess/keywords'
import { buildSceneTree, type SceneNode } from './read-nodes'
import { toText, type GodotProject } from './read-resources'

const MAX_SCRIPT_BYTES = 2 ** 18
const MAX_BASE_DEPTH = 8
const SCRIPT_PATH_PATTERN = /\.gd$/i
const AUTOLOAD_PREFIX = 'autoload/'
/** The usual base classes of the engine, which spare a search of the project. */
const ENGINE_CLASS_PATTERN =
  /^(|Node|Node2D|Object|RefCounted|Resource|Control|CanvasLayer|Label|Button|Timer|TileMap(Layer)?|\w+Container|Audio\w+|Animation\w+|Parallax\w+|(Area|\w+Body|\w*Sprite|Camera|Marker|Path|PathFollow|RayCast|\w+Particles)2D)$/

export const hasScript = (node: SceneNode): boolean => !!node.properties.get('script')?.value

export const findClassName = (scriptText: string): string | undefined =>
  /^(?:[^#\n]*\s)?class_name\s+(\w+)/m.exec(scriptText)?.[1]

const classPathsByProject = new WeakMap<GodotProject, Map<string, string | undefined>>()
const scriptsByProject = new WeakMap<GodotProject, Map<string, ScriptTree | null>>()

/** The path of the script that declares `className`. */
async function findClassPath({ references }: GodotProject, className: string): Promise<string | undefined> {
  const paths = (await references.findProjectFiles('godot')).filter((path) => SCRIPT_PATH_PATTERN.test(path))
  const isNamesake = (path: string) =>
    basename(path, '.gd').replaceAll('_', '').toLowerCase() === className.toLowerCase()
  for (const path of [...paths.filter(isNamesake), ...paths])
    if (findClassName(await references.readHeader(path, MAX_SCRIPT_BYTES)) === className) return path
  return undefined
}

async function resolveBasePath(project: GodotProject, baseName: string, referrerPath: string) {
  if (SCRIPT_PATH_PATTERN.test(baseName)) return project.resolvePath(baseName, referrerPath)
  if (ENGINE_CLASS_PATTERN.test(baseName)) return undefined
  const paths = classPathsByProject.get(project) ?? new Map<string, string | undefined>()
  classPathsByProject.set(project, paths)
  if (!paths.has(baseName)) paths.set(baseName, await findClassPath(project, baseName))
  return paths.get(baseName)
}

/** Adds the members of the script that `tree` extends. A function that it overrides has the prefix `super.`. */
async function mergeBaseScript(project: GodotProject, tree: ScriptTree, path: string, depth: number) {
  const basePath = depth < MAX_BASE_DEPTH && (await resolveBasePath(project, tree.baseName, path))
  const base = basePath && (await loadScript(project, basePath, depth + 1))
  if (!base) return tree
  const inheritedFunctions = [...base.functions].map(
    ([name, declaration]) => [tree.functions.has(name) ? `super.${name}` : name, declaration] as const,
  )
  return {
    ...tree,
    variables: new Map([...base.variables, ...tree.variables]),
    functions: new Map([...inheritedFunctions, ...tree.functions]),
    signals: new Set([...base.signals, ...tree.signals]),
  }
}

async function loadScript(project: GodotProject, path: string, depth = 0): Promise<ScriptTree | null> {
  const scripts = scriptsByProject.get(project) ?? new Map<string, ScriptTree | null>()
  scriptsByProject.set(project, scripts)
  if (!scripts.has(path)) {
    const text = SCRIPT_PATH_PATTERN.test(path) ? await project.references.readHeader(path, MAX_SCRIPT_BYTES) : ''
    scripts.set(path, text ? await mergeBaseScript(project, parseScript(text), path, depth) : null)
  }
  return scripts.get(path) ?? null
}

/** Null if `node` has no script, or one that is missing or not GDScript. */
export async function loadNodeScript(node: SceneNode): Promise<ScriptTree | null> {
  const property = node.properties.get('script')
  if (!property?.value) return null
  const path = property.file.resolvePath(property.value)
  if (path) return loadScript(property.file.project, path)
  const text = toText((await property.file.loadResource(property.value))?.properties.get('script/source'))
  return text ? parseScript(text) : null
}

/** Empty unless the script of `node` is in C#. */
export async function loadCSharpText(node: SceneNode): Promise<string> {
  const property = node.properties.get('script')
  const path = property?.file.resolvePath(property.value)
  return property && path?.endsWith('.cs') ? property.file.project.references.readHeader(path, MAX_SCRIPT_BYTES) : ''
}

/** The scripts whose path has the player's name, for a level that does not contain the player. */
export async function loadPlayerScripts(project: GodotProject): Promise<ScriptTree[]> {
  const trees: ScriptTree[] = []
  for (const path of await project.references.findProjectFiles('godot')) {
    const tree = isPlayerName(path.split('/').slice(-2).join(' ')) && (await loadScript(project, path))
    if (tree) trees.push(tree)
  }
  return trees
}

/** The tree of a scene that a script or a setting names. Null if it is missing or invalid, which is not the map's fault. */
export async function loadSceneRoot(project: GodotProject, path: string): Promise<SceneNode | null> {
  const { missingPaths } = project.references
  const previousPaths = new Set(missingPaths)
  try {
    const file = /\.tscn$/i.test(path) ? await project.openResourceFile(path, /\.tscn$/i) : null
    return file && (await buildSceneTree(file))
  } catch (error) {
    if (error instanceof InputError) return null
    throw error
  } finally {
    for (const missingPath of missingPaths) if (!previousPaths.has(missingPath)) missingPaths.delete(missingPath)
  }
}

/** The autoloaded scripts of `project`, by their global names. */
export async function loadAutoloadScripts(project: GodotProject): Promise<Map<string, ScriptTree>> {
  const scripts = new Map<string, ScriptTree>()
  for (const [key, { value }] of project.settings) {
    if (!key.startsWith(AUTOLOAD_PREFIX)) continue
    const path = await project.resolveReference(toText(value).replace(/^\*/, ''))
    const root = await loadSceneRoot(project, path)
    const script = root ? await loadNodeScript(root) : await loadScript(project, path)
    if (script) scripts.set(key.slice(AUTOLOAD_PREFIX.length), script)
  }
  return scripts
}
