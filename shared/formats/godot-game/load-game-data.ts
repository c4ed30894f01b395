import { InputError } from '../../errors'
import { LIMITS } from '../../limits'
import { GODOT_PROJECT_FILE } from '../common/source'
import type { ScriptChain } from '../gdscript/instance'
import { parseScript } from '../gdscript/parse-script'
import { getNumber, Scalar, Vector, type ValueOrigin } from '../gdscript/values'
import { buildSceneTree, type SceneNode } from '../godot/read-nodes'
import { toText, type ResourceFile } from '../godot/read-resources'
import { GodotConstructorCall, type GodotValue } from '../godot/resource-text'
import type { GameFiles } from './game-files'
import type { GameData, StoredObject, StoredValue } from './model/game-data'

/** Godot's defaults, which project.godot omits. */
const DEFAULT_SETTINGS = { 'physics/2d/default_gravity': 980, 'physics/common/physics_ticks_per_second': 60 }
export const TICK_RATE_SETTING = 'physics/common/physics_ticks_per_second'

const RESOURCE_LOAD_PATTERN = /load\(\s*["'](res:\/\/[^"']+\.tres|uid:\/\/\w+)["']/g

type Location = Omit<ValueOrigin, 'magnitude'>

/** Godot writes a whole float as `2.0`, which the parser does not distinguish, so no stored number is an integer. */
const createScalar = (value: number, location: Location) =>
  new Scalar(value, false, { ...location, magnitude: Math.abs(value) })

const createObject = (name: string, type: string, chain: ScriptChain): StoredObject => ({
  name,
  type,
  chain,
  groups: [],
  properties: new Map(),
  children: [],
  connections: [],
})

export async function loadSceneTree(files: GameFiles, path: string): Promise<SceneNode | null> {
  try {
    const file = await files.project.openResourceFile(path, /\.tscn$/i)
    return file && (await buildSceneTree(file))
  } catch (error) {
    // Checking that scene reports the error. The player may be found in another.
    if (error instanceof InputError) return null
    throw error
  }
}

/** The scripts that the property `script`, with the value `value` in `file`, refers to. */
export async function loadScriptChain(files: GameFiles, value: GodotValue, file: ResourceFile): Promise<ScriptChain> {
  const path = file.resolvePath(value)
  if (path) return files.findScript(`res://${path}`)
  const resource = await file.loadResource(value)
  const source = toText(resource?.properties.get('script/source'))
  if (!source) return []
  const section = file.sections.find(({ properties }) => properties === resource?.properties)
  const lineOffset = (section?.propertyLines.get('script/source') ?? 1) - 1
  return files.getChain({ path: file.path, tree: parseScript('\n'.repeat(lineOffset) + source) })
}

class GameDataLoader {
  readonly objectsByNode = new Map<SceneNode, StoredObject>()
  private readonly resources = new Map<object, StoredObject>()

  constructor(private readonly files: GameFiles) {}

  async loadNode(node: SceneNode): Promise<StoredObject> {
    const script = node.properties.get('script')
    const chain = script ? await loadScriptChain(this.files, script.value, script.file) : []
    const object = { ...createObject(node.name, node.type, chain), groups: node.groups }
    this.objectsByNode.set(node, object)
    for (const [name, { value, file, line = 0 }] of node.properties)
      if (name !== 'script') object.properties.set(name, await this.loadValue(value, file, line, name))
    for (const child of node.children) object.children.push(await this.loadNode(child))
    return object
  }

  private async loadValue(value: GodotValue, file: ResourceFile, line: number, name: string): Promise<StoredValue> {
    const loadItems = async (items: GodotValue[]) => {
      const loadedItems: StoredValue[] = []
      for (const item of items) loadedItems.push(await this.loadValue(item, file, line, name))
      return loadedItems
    }
    if (typeof value === 'number') return createScalar(value, { file: file.path, line, name })
    if (Array.isArray(value)) return loadItems(value)
    if (value instanceof Map) {
      const items = await loadItems([...value.values()])
      return new Map([...value.keys()].map((key, index) => [key, items[index]]))
    }
    if (!(value instanceof GodotConstructorCall)) return value
    if (value.type === 'NodePath') return { nodePath: toText(value.args[0]) }
    if (value.type === 'Array' || value.type === 'Dictionary') return (await loadItems(value.args))[0]
    if (value.type.startsWith('Vector2')) {
      const [x, y] = (await loadItems(value.args)).map((item) => (item instanceof Scalar ? item : undefined))
      return new Vector(x, y)
    }
    const resource = await file.loadResource(value)
    return resource ? this.loadResource(resource.properties, resource.file) : undefined
  }

  /** Undefined unless the resource has a script. */
  async loadResource(properties: Map<string, GodotValue>, file: ResourceFile): Promise<StoredObject | undefined> {
    const script = properties.get('script')
    if (!script || this.resources.has(properties)) return this.resources.get(properties)
    const object = createObject('', '', await loadScriptChain(this.files, script, file))
    this.resources.set(properties, object)
    const lines = file.sections.find((section) => section.properties === properties)?.propertyLines
    for (const [name, value] of properties)
      if (name !== 'script') object.properties.set(name, await this.loadValue(value, file, lines?.get(name) ?? 0, name))
    return object
  }

  /** Adds the connections that the scene `path`, whose root is `root`, stores between loaded nodes. */
  async loadConnections(path: string | null, root: SceneNode, depth = 0): Promise<void> {
    const hasLoadedNode = (node: SceneNode): boolean =>
      this.objectsByNode.has(node) || node.children.some(hasLoadedNode)
    if (depth > LIMITS.nesting || !hasLoadedNode(root)) return
    const file = await this.files.project.openResourceFile(path, /\.tscn$/i)
    const findNode = (nodePath: string) =>
      nodePath
        .split('/')
        .reduce<SceneNode | undefined>(
          (node, name) => (name === '.' ? node : node?.children.find((child) => child.name === name)),
          root,
        )
    for (const { tag, attributes } of file?.sections ?? []) {
      const getText = (name: string) => toText(attributes.get(name))
      if (tag === 'node' && attributes.has('instance')) {
        const node = getText('parent') ? findNode(`${getText('parent')}/${getText('name')}`) : root
        if (node) await this.loadConnections(file!.resolvePath(attributes.get('instance')), node, depth + 1)
      } else if (tag === 'connection') {
        const [emitter, target] = ['from', 'to'].map((name) => this.objectsByNode.get(findNode(getText(name))!))
        if (target) emitter?.connections.push({ signal: getText('signal'), target, method: getText('method') })
      }
    }
  }

  async loadAutoloads(): Promise<Map<string, StoredObject>> {
    const autoloads = new Map<string, StoredObject>()
    for (const [key, { value }] of this.files.settings) {
      if (!key.startsWith('autoload/')) continue
      const name = key.slice('autoload/'.length)
      const path = await this.files.resolvePath(toText(value).replace(/^\*/, ''))
      const tree = await loadSceneTree(this.files, path)
      const chain = this.files.findScript(`res://${path}`)
      if (tree || chain.length)
        autoloads.set(name, tree ? await this.loadNode(tree) : createObject(name, 'Node', chain))
    }
    return autoloads
  }

  async loadScriptResources(): Promise<Map<string, StoredObject>> {
    const resources = new Map<string, StoredObject>()
    for (const [scriptPath, text] of this.files.scriptTexts)
      for (const [, path] of scriptPath.startsWith('addons/') ? [] : text.matchAll(RESOURCE_LOAD_PATTERN)) {
        const file = await this.files.project
          .openResourceFile(await this.files.resolvePath(path), /\.tres$/i)
          .catch((error: unknown) => (error instanceof InputError ? null : Promise.reject(error)))
        const section = file?.sections.find(({ tag }) => tag === 'resource')
        const resource = file && section && (await this.loadResource(section.properties, file))
        if (resource) resources.set(path, resource)
      }
    return resources
  }
}

/** A setting that project.godot omits has the line 0. */
function loadSettings({ settings }: GameFiles): Map<string, StoredValue> {
  const defaults = Object.entries(DEFAULT_SETTINGS).map(([name, value]) => [name, { value, line: 0 }] as const)
  const values = new Map<string, StoredValue>([
    ['physics/2d/default_gravity_vector', new Vector(new Scalar(0), new Scalar(1))],
  ])
  for (const [name, { value, line }] of [...defaults, ...settings])
    if (typeof value === 'number') values.set(name, createScalar(value, { file: GODOT_PROJECT_FILE, line, name }))
    else if (typeof value !== 'object') values.set(name, value)
  return values
}

/** A player as one scene contains it. */
export interface PlacedPlayer {
  scenePath: string
  sceneRoot: SceneNode
  /** The nodes that belong to the player are under this one. */
  root: SceneNode
  body: SceneNode
}

export async function loadGameData(files: GameFiles, player: PlacedPlayer): Promise<GameData> {
  const loader = new GameDataLoader(files)
  const root = await loader.loadNode(player.root)
  await loader.loadConnections(player.scenePath, player.sceneRoot)
  const settings = loadSettings(files)
  const tickRate = getNumber(settings.get(TICK_RATE_SETTING) as Scalar) ?? DEFAULT_SETTINGS[TICK_RATE_SETTING]
  return {
    root,
    body: loader.objectsByNode.get(player.body)!,
    autoloads: await loader.loadAutoloads(),
    resources: await loader.loadScriptResources(),
    settings,
    tickRate: Math.min(Math.max(Math.round(tickRate), 10), 480),
    findScript: files.findScript,
    getChain: files.getChain,
  }
}
