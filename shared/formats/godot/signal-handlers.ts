import { listMemberNames, walkSyntax, type Expression, type FunctionDeclaration } from '../gdscript/syntax-tree'
import type { SceneNode } from './read-nodes'
import type { SceneScripts, ScriptInstance } from './scene-scripts'

export interface SignalHandler {
  signal: string
  /** Undefined if the handler cannot be read. */
  target?: { instance: ScriptInstance; declaration: FunctionDeclaration }
}

function resolveCallable(instance: ScriptInstance, callable: Expression | undefined): SignalHandler['target'] {
  if (!callable) return undefined
  if (callable.kind === 'lambda') return { instance, declaration: callable.declaration }
  // The first name of a function covers `handler`, `handler.bind(1)` and `Callable(self, "handler")`.
  for (const node of walkSyntax([callable])) {
    const name = node.kind === 'name' || node.kind === 'member' ? node.name : node.kind === 'literal' && node.value
    const declaration = instance.tree.functions.get(String(name))
    if (declaration) return { instance, declaration }
  }
  return undefined
}

/** Yields each `signal.connect(callable)` and `connect("signal", callable)` of `instance`, with the signal's node. */
function* findConnectCalls(scripts: SceneScripts, instance: ScriptInstance): Generator<[SceneNode, SignalHandler]> {
  for (const call of walkSyntax([...instance.tree.functions.values()].flatMap(({ body }) => body))) {
    if (call.kind !== 'call' || listMemberNames(call.callee).at(-1) !== 'connect') continue
    const receiver = call.callee.kind === 'member' ? call.callee.object : undefined
    const [first, second] = call.args
    const isByName = first?.kind === 'literal'
    const owner = isByName ? receiver : receiver?.kind === 'member' ? receiver.object : undefined
    const signal = isByName ? String(first.value) : receiver && listMemberNames(receiver).at(-1)
    const source = owner ? scripts.resolveNode(instance, owner) : instance.node
    if (source && signal) yield [source, { signal, target: resolveCallable(instance, isByName ? second : first) }]
  }
}

/** The handlers of each node's signals, whether a scene file or a script connects them. */
export function indexSignalHandlers(scripts: SceneScripts): Map<SceneNode, SignalHandler[]> {
  const handlersByNode = new Map<SceneNode, SignalHandler[]>()
  const addHandler = (node: SceneNode, handler: SignalHandler) =>
    handlersByNode.set(node, [...(handlersByNode.get(node) ?? []), handler])
  for (const node of scripts.index.locations.keys())
    for (const { signal, target, method } of node.connections ?? []) {
      const instance = scripts.instances.get(target)
      const declaration = instance?.tree.functions.get(method)
      addHandler(node, { signal, target: instance && declaration && { instance, declaration } })
    }
  for (const instance of scripts.instances.values())
    for (const [node, handler] of findConnectCalls(scripts, instance)) addHandler(node, handler)
  return handlersByNode
}
