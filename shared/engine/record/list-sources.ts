import { GODOT_PROJECT_FILE } from '../../formats/common/source'
import type { GameFiles } from '../../formats/godot-game/game-files'
import { toText } from '../../formats/godot/read-resources'
import { LIMITS } from '../../limits'
import { dirname, join } from '../../paths'

const SOURCE_PATTERN = /\.(tscn|tres|gd|cs|json|csv|txt)$/i
const REFERENCE_PATTERN = /["']((?:res|uid):\/\/[^"'\n]+|[\w./-]+\.(?:tscn|tres|gd|cs))["']/g
const CLASS_NAME_PATTERN = /\b[A-Z]\w+/g

/** The declarations of the scenes that the scene `text` instances or inherits. */
function listInstanceDeclarations(text: string): string {
  const ids = new Set([...text.matchAll(/instance=ExtResource\( ?"([^"]*)"/g)].map(([, id]) => id))
  const declarations = text.match(/^\[ext_resource .*/gm) ?? []
  return declarations.filter((line) => ids.has(/ id="([^"]*)"/.exec(line)?.[1] ?? '')).join('\n')
}

async function listReferences(files: GameFiles, text: string, referrerPath: string): Promise<string[]> {
  const paths: string[] = []
  for (const [, reference] of text.matchAll(REFERENCE_PATTERN)) {
    // The UID of an `ext_resource` is usually beside its path, and looking up a script's is slow.
    if (reference.startsWith('uid://') && text.includes(`uid="${reference}" path="res://`)) continue
    paths.push(reference.includes('://') ? await files.resolvePath(reference) : join(dirname(referrerPath), reference))
  }
  return paths
}

/**
 * Lists the scenes, resources and scripts that `rootPaths` and the autoloads refer to, directly or not, as `res://`
 * paths. A scene that is only named, such as the next level, counts only if a script adds it, and so is in `rootPaths`.
 */
export async function listSourcePaths(files: GameFiles, rootPaths: string[]): Promise<string[]> {
  const autoloads = [...files.settings].filter(([name]) => name.startsWith('autoload/'))
  const paths = new Set<string>()
  for (const path of [...rootPaths, ...autoloads.map(([, { value }]) => toText(value).replace(/^\*/, ''))])
    paths.add(await files.resolvePath(path))
  for (const path of paths) {
    if (!SOURCE_PATTERN.test(path)) continue
    const text = files.scriptTexts.get(path) ?? (await files.project.references.readHeader(path, LIMITS.fileBytes))
    const hasCode = /\.(gd|cs)$/.test(path) || text.includes('script/source')
    const classNames = hasCode ? text.match(CLASS_NAME_PATTERN) : null
    const references = [
      ...(await listReferences(files, text, path)).filter((reference) => !reference.endsWith('.tscn')),
      ...(await listReferences(files, listInstanceDeclarations(text), path)),
      ...[...new Set(classNames)].flatMap((name) => files.findScript(name).map((script) => script.path)),
      ...(hasCode ? files.csharpSources.listDependencies(text) : []),
    ]
    for (const reference of references) paths.add(reference)
  }
  return [GODOT_PROJECT_FILE, ...[...paths].filter((path) => SOURCE_PATTERN.test(path))]
    .sort()
    .map((path) => `res://${path}`)
}
