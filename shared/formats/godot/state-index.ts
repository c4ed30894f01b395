import { listMemberNames, type Expression, type FunctionDeclaration } from '../gdscript/syntax-tree'
import { walkGuarded, type Guard } from './guards'
import { selectLiveStatements, type SceneScripts, type ScriptInstance } from './scene-scripts'

/** A statement of a script, with what must hold for it to run within its function. */
export interface GuardedSite {
  instance: ScriptInstance
  declaration: FunctionDeclaration
  guards: readonly Guard[]
  /** Of an assignment. */
  value?: Expression
  /** Of an assignment: the object whose member it sets, unless that is the script's own. */
  receiver?: Expression
}

const SETTER_NAMES = ['set', 'set_deferred']
const STRING_CALL_NAMES = ['emit_signal', 'call', 'call_deferred']

const getReceiver = (expression: Expression) => (expression.kind === 'member' ? expression.object : undefined)

function addSite<Site>(sitesByName: Map<string, Site[]>, name: string, site: Site): void {
  if (!sitesByName.get(name)?.push(site)) sitesByName.set(name, [site])
}

/** Where the scripts of a scene and its autoloads assign each variable and call each function, by name alone. */
export class StateIndex {
  private readonly assignments = new Map<string, GuardedSite[]>()
  /** The emission of a signal counts as a call of its name. */
  private readonly calls = new Map<string, GuardedSite[]>()
  private readonly signalsByHandler = new Map<string, string[]>()

  constructor(scripts: SceneScripts) {
    for (const instance of scripts.listDistinctInstances())
      for (const declaration of instance.tree.functions.values()) this.addFunction(instance, declaration)
    for (const node of scripts.index.locations.keys())
      for (const { signal, method } of node.connections ?? []) addSite(this.signalsByHandler, method, signal)
  }

  private addFunction(instance: ScriptInstance, declaration: FunctionDeclaration): void {
    for (const [node, guards] of walkGuarded(selectLiveStatements(instance, declaration.body), instance)) {
      const site = { instance, declaration, guards }
      if (node.kind === 'assignment')
        addSite(this.assignments, listMemberNames(node.target).at(-1)!, {
          ...site,
          value: node.value,
          receiver: getReceiver(node.target),
        })
      if (node.kind !== 'call') continue
      const [name, receiverName = ''] = listMemberNames(node.callee).reverse()
      const [first, second] = node.args
      const text = first?.kind === 'literal' ? String(first.value) : undefined
      if (text && SETTER_NAMES.includes(name))
        addSite(this.assignments, text, { ...site, value: second, receiver: getReceiver(node.callee) })
      else if (text && STRING_CALL_NAMES.includes(name)) addSite(this.calls, text, site)
      else if (name === 'connect' && first)
        addSite(this.signalsByHandler, listMemberNames(text && second ? second : first).at(-1)!, text ?? receiverName)
      else addSite(this.calls, name === 'emit' || STRING_CALL_NAMES.includes(name) ? receiverName : name, site)
    }
  }

  listAssignments(name: string): GuardedSite[] {
    return this.assignments.get(name) ?? []
  }

  /** The signals that the function `name` handles. */
  listSignals(name: string): string[] {
    return this.signalsByHandler.get(name) ?? []
  }

  /** The calls of the function `name`, and the emissions of the signals that it handles. */
  listCallers(name: string): GuardedSite[] {
    return [name, ...this.listSignals(name)].flatMap((calledName) => this.calls.get(calledName) ?? [])
  }
}
