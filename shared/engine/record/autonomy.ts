import { listMemberNames, walkSyntax, type Expression, type SyntaxNode } from '../../formats/gdscript/syntax-tree'
import { hasScript } from '../../formats/godot/project-scripts'
import { listSubtree, type SceneNode } from '../../formats/godot/read-nodes'
import { containsTiles, isCollider } from '../../formats/godot/scene-objects'
import type { SceneScripts, ScriptInstance } from '../../formats/godot/scene-scripts'

// A recording shows one run. These tests of the scripts decide whether every run is the same, whatever the player does.

const SETUP_FUNCTIONS = ['_init', '_enter_tree', '_ready']
const RUNNING_FUNCTIONS = ['_process', '_physics_process', '_exit_tree']
const CLOCK_SIGNAL_PATTERN = /^(timeout|\w*finished)$/
/** Names through which a script may sense the player, the rest of the game, or chance. */
const SENSING_PATTERN =
  /(?<!(anim|animation|audio|stream|sound)_?)player|hero|^(input|time|os|owner|root|current_scene)$|overlap|collid|move_and_|is_on_|rand|_in_group|viewport|camera|mouse|^\/|\.\./i
const DELAY_PATTERN = /tween|timer|process/i
/** Inherited methods with which a handler may change its own node. */
const OWN_CHANGE_PATTERN =
  /^(set|queue_free$|free$|create_tween$|add_child$|remove_|translate$|rotate$|emit_signal$|call)/
const CHILD_ACCESS_PATTERN = /^(get_child|find_child)/

/** The identifier, string or node path that `syntax` consists of. */
function getWord(syntax: SyntaxNode): string {
  if (syntax.kind === 'node') return syntax.path
  if (syntax.kind === 'literal') return typeof syntax.value === 'string' ? syntax.value : ''
  return syntax.kind === 'name' || syntax.kind === 'member' ? syntax.name : ''
}

const listInitialisers = ({ tree }: ScriptInstance) => [...tree.variables.values()].flatMap(({ value }) => value ?? [])
const listAllSyntax = (instance: ScriptInstance) => [
  ...walkSyntax([...listInitialisers(instance), ...[...instance.tree.functions.values()].flatMap(({ body }) => body)]),
]

/** The expression at the start of a chain of members, indices and calls. */
function getReceiver(expression: Expression): Expression {
  if (expression.kind === 'member' || expression.kind === 'index') return getReceiver(expression.object)
  return expression.kind === 'call' ? getReceiver(expression.callee) : expression
}

/** The syntax that runs by itself from `rootNames`. It excludes the handlers of signals other than a clock's. */
function collectOwnSyntax(instance: ScriptInstance, rootNames: string[]): Set<SyntaxNode> {
  const ownSyntax = new Set<SyntaxNode>()
  const addSyntax = (nodes: SyntaxNode[]) => {
    const handlerSyntax = new Set<SyntaxNode>()
    for (const syntax of walkSyntax(nodes)) {
      if (handlerSyntax.has(syntax)) continue
      ownSyntax.add(syntax)
      const [signal = '', method] = syntax.kind === 'call' ? ['', ...listMemberNames(syntax.callee)].slice(-2) : []
      if (syntax.kind === 'call' && method === 'connect' && !CLOCK_SIGNAL_PATTERN.test(signal))
        for (const part of walkSyntax(syntax.args)) handlerSyntax.add(part)
    }
  }
  const getBody = (name: string) => instance.tree.functions.get(name)?.body ?? []
  addSyntax([...listInitialisers(instance), ...rootNames.flatMap(getBody)])
  for (const syntax of ownSyntax) addSyntax(getBody(getWord(syntax)))
  return ownSyntax
}

/** Whether `syntax`, in a handler, may change the script's own variables or nodes. */
function changesOwnState({ tree }: ScriptInstance, syntax: SyntaxNode, ownSyntax: Set<SyntaxNode>): boolean {
  if (syntax.kind === 'assignment') {
    const receiver = getReceiver(syntax.target)
    const parameterNames = [...tree.functions.values()].flatMap(({ parameters }) => parameters.map(({ name }) => name))
    return receiver.kind !== 'name' || !parameterNames.includes(receiver.name)
  }
  const ownFunction = syntax.kind === 'name' ? tree.functions.get(syntax.name) : undefined
  if (ownFunction) return ownSyntax.has(ownFunction.body[0])
  if (syntax.kind !== 'call') return false
  const receiver = getReceiver(syntax.callee)
  const name = getWord(receiver)
  return (
    receiver.kind === 'node' ||
    name === 'self' ||
    tree.variables.has(name) ||
    /^get_(node|parent)/.test(name) ||
    OWN_CHANGE_PATTERN.test(name)
  )
}

export class AutonomyChecker {
  private readonly wordsByTree = new Map<ScriptInstance['tree'], Set<string>>()

  constructor(private readonly scripts: SceneScripts) {}

  /** Whether the script of `node` does the same in every run. */
  isAutonomousScript(node: SceneNode): boolean {
    const instance = this.scripts.instances.get(node.properties)
    const connections = [...this.scripts.index.locations.keys()]
      .flatMap((source) => source.connections ?? [])
      .filter(({ target }) => target === node.properties)
    // A signal may be connected straight to an engine method, such as an AnimationPlayer's `play`.
    if (connections.some(({ method }) => !instance?.tree.functions.has(method))) return false
    if (!instance) return !hasScript(node)
    const { tree } = instance
    const hasKnownBase = /^(Node|\w+2D|TileMap\w*|Timer|AnimationPlayer|.*\.gd)$/.test(tree.baseName)
    if (tree.unparsedLines.length || !hasKnownBase) return false
    const clockHandlers = connections.filter(({ signal }) => CLOCK_SIGNAL_PATTERN.test(signal))
    const rootNames = [...SETUP_FUNCTIONS, ...RUNNING_FUNCTIONS, ...clockHandlers.map(({ method }) => method)]
    const ownSyntax = collectOwnSyntax(instance, rootNames)
    const isSensing = (word: string) =>
      SENSING_PATTERN.test(word) ||
      this.scripts.autoloads.has(word) ||
      (word === 'get_parent' && this.scripts.index.getParent(node) === this.scripts.index.root)
    const refersToActor = this.scripts.index
      .listReferences(node)
      .some(({ target }) => (hasScript(target) || isCollider(target)) && !listSubtree(node).includes(target))
    return (
      !refersToActor &&
      listAllSyntax(instance).every((syntax) =>
        ownSyntax.has(syntax) ? !isSensing(getWord(syntax)) : !changesOwnState(instance, syntax, ownSyntax),
      )
    )
  }

  /** Whether the script of `node` does nothing after it has set up the scene. */
  isSetupScript(node: SceneNode): boolean {
    const instance = this.scripts.instances.get(node.properties)
    if (!instance) return false
    const setupSyntax = collectOwnSyntax(instance, SETUP_FUNCTIONS)
    const runsAtSetup = (syntax: SyntaxNode) =>
      setupSyntax.has(syntax) && syntax.kind !== 'await' && !DELAY_PATTERN.test(getWord(syntax))
    return listAllSyntax(instance).every(runsAtSetup) && this.isAutonomousScript(node)
  }

  /** The nodes that move with `shape` or drive it: those under its outermost ancestor that is not a plain group. */
  listObjectNodes(shape: SceneNode): SceneNode[] {
    const ancestors = this.scripts.index.listAncestors(shape).slice(0, -1)
    const isObject = (node: SceneNode) =>
      (hasScript(node) || isCollider(node) || node.sceneName) && !containsTiles(node)
    return listSubtree(ancestors.findLast(isObject) ?? shape)
  }

  /** Whether every script that may move `shape` does the same in every run. */
  isAutonomousShape(shape: SceneNode): boolean {
    const { index, instances, autoloads } = this.scripts
    const objectNodes = this.listObjectNodes(shape)
    const ancestors = index.listAncestors(shape)
    const names = [shape, ...ancestors.slice(0, -1)]
      .filter((node) => !node.type.startsWith('Collision'))
      .flatMap(({ name, groups, type }) => (name === type ? groups : [name, ...groups]))
    const mentionsName = (instance: ScriptInstance) => names.some((name) => this.getWords(instance).has(name))
    const mayControl = (node: SceneNode) => {
      const instance = instances.get(node.properties)
      if (index.listReferences(node).some(({ target }) => objectNodes.includes(target))) return true
      if (!instance) return hasScript(node) && ancestors.includes(node)
      const accessesChildren = [...this.getWords(instance)].some((word) => CHILD_ACCESS_PATTERN.test(word))
      return mentionsName(instance) || (ancestors.includes(node) && (accessesChildren || node !== index.root))
    }
    const drivers = [...index.locations.keys()].filter((node) => objectNodes.includes(node) || mayControl(node))
    return (
      drivers.every((node) => this.isAutonomousScript(node)) &&
      ![...autoloads.values()].some((tree) => mentionsName({ tree }))
    )
  }

  private getWords(instance: ScriptInstance): Set<string> {
    if (!this.wordsByTree.has(instance.tree)) {
      const words = listAllSyntax(instance).flatMap((syntax) => getWord(syntax).split(/[/%:]/))
      this.wordsByTree.set(instance.tree, new Set(words))
    }
    return this.wordsByTree.get(instance.tree)!
  }
}
