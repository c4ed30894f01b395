import { hashText } from '../../text-hash'
import { Scalar, Vector } from '../gdscript/values'
import { IDENTITY_TRANSFORM, walkSubtree } from '../godot/read-nodes'
import { toText } from '../godot/read-resources'
import { getPlayerSignature } from './find-player'
import type { GameFiles } from './game-files'
import type { PlacedPlayer } from './load-game-data'
import type { GameData, StoredObject, StoredValue } from './model/game-data'

/** What a measurement in the engine needs to know about the files that define a player. */
export interface PlayerSource {
  /** A scene that contains the player, relative to project.godot. */
  scenePath: string
  /** Changes with any script, resource, property or setting that may affect the player's movement. */
  digest: string
  /** The input actions and key constants that the player's scripts name. */
  actionNames: string[]
  /** By parameter: an identifier in the player's own scripts that suggests the move. */
  moveHints: Record<string, string>
}

const PRESENTATION_TYPE_PATTERN = /Camera|Sprite|Audio|Particles|Light|Label|Canvas|Control|Rect$|Container/
const MOVEMENT_SETTING_PATTERN = /^(physics|autoload)\//
const DATA_PATH_PATTERN = /res:\/\/([^"']+\.(?:json|cfg|ini|tres|txt|csv))["']/g
const SCRIPT_PATH_PATTERN = /["']([^"'\n]+\.gd)["']/g
const BUILT_IN_INPUT_PATTERN = /\b(ui|KEY)_\w+/g
const MOVE_HINT_PATTERNS = {
  airJumps: /\w*(double|air|extra|multi)_?jump\w*/i,
  wallJumpSpeedY: /\w*wall_?(jump|climb)\w*/i,
  dashes: /\w*dash\w*/i,
}

/** Removes comment lines, blank lines and differences in white space. */
const normaliseScript = (text: string) =>
  text
    .trim()
    .replaceAll('\t', '    ')
    .split('\n')
    .map((line) => line.trimEnd())
    .filter((line) => !/^\s*(#|$)/.test(line))
    .join('\n')

function replaceSyntaxField(key: string, value: unknown): unknown {
  if (key === 'line') return undefined
  return value instanceof Map ? [...value] : value
}

/** Collects the scripts and the stored properties of nodes and resources, without their line numbers. */
class SourceCollector {
  readonly scriptPaths = new Set<string>()
  private readonly visitedObjects = new Set<StoredObject>()

  constructor(private readonly files: GameFiles) {}

  describeObject(object: StoredObject): unknown {
    if (this.visitedObjects.has(object)) return object.name
    this.visitedObjects.add(object)
    // A built-in script has no file of its own.
    const builtInScripts = object.chain.filter(({ path }) => !this.files.scriptTexts.has(path))
    for (const { path } of object.chain) if (this.files.scriptTexts.has(path)) this.scriptPaths.add(path)
    const properties = [...object.properties].filter(([name]) => name !== 'position')
    const children = object.children.filter(({ type }) => !PRESENTATION_TYPE_PATTERN.test(type))
    return [
      builtInScripts.map(({ tree }) => JSON.stringify(tree, replaceSyntaxField)),
      properties.map(([name, value]) => [name, this.describeValue(value)]),
      children.map((child) => this.describeObject(child)),
    ]
  }

  describeValue(value: StoredValue): unknown {
    if (value instanceof Scalar) return value.value
    if (value instanceof Vector) return [value.x?.value, value.y?.value]
    if (value instanceof Map) return [...value].map(([key, item]) => [key, this.describeValue(item)])
    if (Array.isArray(value)) return value.map((item) => this.describeValue(item))
    return value && typeof value === 'object' && 'chain' in value ? this.describeObject(value) : value
  }

  /** Adds every script that a collected script refers to by class name or path, and returns their texts. */
  readScripts(): string[] {
    const texts: string[] = []
    for (const path of this.scriptPaths) {
      const text = normaliseScript(this.files.scriptTexts.get(path) ?? '')
      const scriptPaths = Array.from(text.matchAll(SCRIPT_PATH_PATTERN), ([, scriptPath]) => scriptPath)
      for (const reference of new Set([...(text.match(/\b[A-Z]\w*/g) ?? []), ...scriptPaths])) {
        const referencedPath = this.files.findScriptPath(reference, path)
        if (referencedPath) this.scriptPaths.add(referencedPath)
      }
      texts.push(text)
    }
    return texts
  }
}

function findMoveHints(text: string): Record<string, string> {
  const code = text.replace(/#.*/g, '')
  return Object.fromEntries(
    Object.entries(MOVE_HINT_PATTERNS).flatMap(([name, pattern]) => {
      const identifier = pattern.exec(code)?.[0]
      return identifier ? [[name, identifier]] : []
    }),
  )
}

async function readCSharpScripts(files: GameFiles, { root }: PlacedPlayer): Promise<string[]> {
  const texts: string[] = []
  for (const [{ properties }] of walkSubtree(root, IDENTITY_TRANSFORM)) {
    const script = properties.get('script')
    const path = script?.file.resolvePath(script.value)
    if (path?.endsWith('.cs')) texts.push(await files.readText(path))
  }
  return texts
}

/** The texts of the C# files that `scriptTexts` depend on, by a type's name or by an autoload's. */
function readCSharpDependencies({ csharpSources, settings }: GameFiles, scriptTexts: string[]): string[] {
  const names = new Set(scriptTexts.join('\n').match(/\w+/g))
  const autoloadTexts = [...settings].flatMap(([key, { value }]) => {
    const isUsedAutoload = key.startsWith('autoload/') && names.has(key.slice('autoload/'.length))
    return (isUsedAutoload && csharpSources.texts.get(toText(value).replace(/^\*?res:\/\//, ''))) || []
  })
  const paths = csharpSources.listDependencies([...scriptTexts, ...autoloadTexts].join('\n'))
  return paths.map((path) => normaliseScript(csharpSources.texts.get(path)!))
}

export async function readPlayerSource(files: GameFiles, player: PlacedPlayer, data: GameData): Promise<PlayerSource> {
  const collector = new SourceCollector(files)
  const objects = [collector.describeObject(data.root)]
  const csharpTexts = await readCSharpScripts(files, player)
  const ownText = [...[...collector.scriptPaths].map((path) => files.scriptTexts.get(path)), ...csharpTexts].join('\n')
  const reachableText = [...collector.readScripts(), ...csharpTexts].join('\n')
  for (const [name, autoload] of data.autoloads)
    if (new RegExp(`\\b${name.replace(/\W/g, '.')}\\b`).test(reachableText))
      objects.push(collector.describeObject(autoload))
  const scriptTexts = [...collector.readScripts(), ...csharpTexts.map(normaliseScript)]
  scriptTexts.push(...readCSharpDependencies(files, scriptTexts))
  const dataTexts: string[] = []
  for (const [, path] of scriptTexts.join('\n').matchAll(DATA_PATH_PATTERN)) dataTexts.push(await files.readText(path))
  const settings = [...data.settings]
    .filter(([name]) => MOVEMENT_SETTING_PATTERN.test(name))
    .map(([name, value]) => [name, collector.describeValue(value)])
  const actionNames = [...files.settings.keys()].flatMap((key) => /^input\/(.+)/.exec(key)?.[1] ?? [])
  return {
    scenePath: player.scenePath,
    digest: hashText(JSON.stringify([getPlayerSignature(player), objects, scriptTexts, dataTexts, settings])),
    actionNames: [
      ...new Set([
        ...actionNames.filter((name) => reachableText.includes(`"${name}"`) || reachableText.includes(`'${name}'`)),
        ...(ownText.match(BUILT_IN_INPUT_PATTERN) ?? []),
      ]),
    ],
    moveHints: findMoveHints(ownText),
  }
}
