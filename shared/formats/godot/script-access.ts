import { hasScript } from './project-scripts'
import type { SceneNode } from './read-nodes'
import { toText } from './read-resources'
import type { SceneIndex } from './scene-index'
import { containsTiles } from './scene-objects'

const MAX_SCRIPT_BYTES = 2 ** 18
/** A word in a node path or a string, as in `$Lifts/Lift`, `%Lift` and `"lifts"`. */
const NAME_PATTERN = /[$%/"'](\w+)/g
const CHILD_ACCESS_PATTERN = /\b(get_child|GetChild|find_children|FindChildren)/
/** The members with which a script moves, removes or disables a body. */
const CHANGE_PATTERN =
  /position|rotat|translat|transform|scale|tween|move_|progress|velocity|freeze|free\(|parent|look_at|process_mode|collision_|\bshape\b|disabled(?!["',= ]+false\b)/i
/** Any other base class is a script, which is not searched. */
const ENGINE_BASE_PATTERN = /\bextends (Node|Node2D|Area2D|\w+Body2D)\s/

/** Decides which nodes a script may move. Scripts are not interpreted, only searched for the names of nodes. */
export class ScriptAccess {
  private readonly referencedNodes = new Set<SceneNode>()
  private readonly mentionedNames = new Set<string>()
  /** The nodes whose script may move any node under them. */
  private readonly controllingNodes = new Set<SceneNode>()
  /** The nodes whose own script shows that it moves nothing. */
  private readonly passiveNodes = new Set<SceneNode>()
  private readonly textsByPath = new Map<string, string>()

  private constructor(private readonly index: SceneIndex) {}

  static async load(index: SceneIndex): Promise<ScriptAccess> {
    const access = new ScriptAccess(index)
    for (const node of index.locations.keys()) if (hasScript(node)) await access.addScript(node)
    return access
  }

  private async addScript(node: SceneNode): Promise<void> {
    const text = await this.readScript(node)
    for (const { target } of this.index.listReferences(node)) this.referencedNodes.add(target)
    if (ENGINE_BASE_PATTERN.test(text) && !CHANGE_PATTERN.test(text)) this.passiveNodes.add(node)
    // A level's own script moves only what it names.
    else if (!text || !containsTiles(node) || CHILD_ACCESS_PATTERN.test(text)) this.controllingNodes.add(node)
  }

  /** Also adds the names in the script to `mentionedNames`. Empty if it cannot be read. */
  private async readScript(node: SceneNode): Promise<string> {
    const { value, file } = node.properties.get('script')!
    const path = file.resolvePath(value)
    if (path && this.textsByPath.has(path)) return this.textsByPath.get(path)!
    let text = ''
    if (!path) text = toText((await file.loadResource(value))?.properties.get('script/source'))
    else if (/\.(gd|cs)$/i.test(path)) text = await file.project.references.readHeader(path, MAX_SCRIPT_BYTES)
    if (path) this.textsByPath.set(path, text)
    for (const [, name] of text.matchAll(NAME_PATTERN)) this.mentionedNames.add(name)
    return text
  }

  private containsActiveScript(node: SceneNode): boolean {
    return (
      (hasScript(node) && !this.passiveNodes.has(node)) ||
      node.children.some((child) => this.containsActiveScript(child))
    )
  }

  isAccessible(node: SceneNode): boolean {
    const isNamed = (candidate: SceneNode) =>
      this.referencedNodes.has(candidate) ||
      [candidate.name, ...candidate.groups].some((name) => this.mentionedNames.has(name.split(/\W/)[0]))
    const ancestors = this.index.listAncestors(node)
    return (
      this.containsActiveScript(node) ||
      isNamed(node) ||
      ancestors.some(
        (ancestor) => this.controllingNodes.has(ancestor) || (ancestor !== this.index.root && isNamed(ancestor)),
      )
    )
  }
}
