import { BUILTIN_CONSTANTS, callBuiltinFunction } from './builtins'
import { CallFrame, FlowContext, nameOrigin, type MemberScope } from './data-flow'
import { evaluateExpression } from './evaluate'
import { Callable, Signal } from './signals'
import type { FunctionDeclaration, ScriptTree, VariableDeclaration } from './syntax-tree'
import { convertToType, getDefaultValue, ScriptObject, type Value } from './values'

export interface ScriptFile {
  path: string
  tree: ScriptTree
}

/** A script followed by its base scripts. */
export type ScriptChain = readonly ScriptFile[]

export abstract class InstanceContext extends FlowContext {
  /** An autoload, a named class or a singleton of the engine. */
  abstract getGlobal(name: string): Value
  abstract loadResource(path: string, referrerPath: string): Value
  abstract getInnerClass(script: ScriptFile, name: string): Value

  createCompletion(): [Value, () => void] {
    const signal = new Signal()
    return [signal, () => signal.emit()]
  }

  createCallable(call: (args: Value[]) => Value): Value {
    return new Callable(call)
  }
}

const MAX_INITIALISER_DEPTH = 16
const SIGNAL_METHODS: Record<string, string> = { emit_signal: 'emit', connect: 'connect' }

/** The abstract state of an object that has the scripts `chain`. A subclass models what its engine class adds. */
export class ScriptInstance extends ScriptObject {
  /** The scripts' variables, and the engine's properties that have been set. */
  protected readonly fields = new Map<string, Value>()
  private readonly signals = new Map<string, Signal>()
  private readonly declarations = new Map<string, [VariableDeclaration, ScriptFile]>()
  /** The variables whose setter or getter is in progress. */
  private readonly accessedNames = new Set<string>()
  private readonly scopes = new Map<ScriptFile, MemberScope>()

  constructor(
    protected readonly context: InstanceContext,
    readonly chain: ScriptChain,
  ) {
    super()
    for (const script of [...chain].reverse())
      for (const [name, declaration] of script.tree.variables) this.declarations.set(name, [declaration, script])
  }

  /** Evaluates the initialisers of either the `@onready` variables or the others. */
  initialiseVariables(isReady: boolean): void {
    for (const [name, [{ annotations }]] of this.declarations)
      if (annotations.includes('onready') === isReady) this.initialiseVariable(name)
  }

  private initialiseVariable(name: string): void {
    const [declaration, script] = this.declarations.get(name)!
    const { value, type } = declaration
    // A cyclic reference finds this entry.
    this.fields.set(name, getDefaultValue(type))
    if (!value || this.context.callDepth > MAX_INITIALISER_DEPTH || !this.context.countStatement()) return
    this.context.callDepth++
    const result = evaluateExpression(value, new CallFrame(this.context, this.getScope(script)))
    this.context.callDepth--
    this.fields.set(name, nameOrigin(convertToType(result, type), declaration, script.path))
  }

  listVariableNames(): string[] {
    return [...this.declarations.keys()]
  }

  hasFunction(name: string): boolean {
    return this.chain.some(({ tree }) => tree.functions.has(name))
  }

  getSignal(name: string, isModelled = true): Signal {
    if (!this.signals.has(name)) this.signals.set(name, new Signal(isModelled))
    return this.signals.get(name)!
  }

  override isInstanceOf(className: string): boolean {
    return this.chain.some(({ tree }) => tree.className === className || tree.baseName === className)
  }

  getMember(name: string): Value {
    const [declaration, script] = this.declarations.get(name) ?? []
    if (declaration && script) {
      if (declaration.getter && !this.accessedNames.has(name)) return this.callAccessor(name, declaration.getter, [])
      if (!this.fields.has(name)) this.initialiseVariable(name)
      return this.fields.get(name)
    }
    for (const baseScript of this.chain) {
      const { signals, functions, classes } = baseScript.tree
      if (signals.has(name)) return this.getSignal(name)
      if (functions.has(name)) return new Callable((args) => this.callMethod(name, args), functions.get(name))
      if (classes.has(name)) return this.context.getInnerClass(baseScript, name)
    }
    return this.getEngineMember(name)
  }

  override setMember(name: string, value: Value): void {
    const [declaration] = this.declarations.get(name) ?? []
    const convertedValue = convertToType(value, declaration?.type ?? '')
    if (!declaration) this.setEngineMember(name, value)
    else if (declaration.setter && !this.accessedNames.has(name))
      this.callAccessor(name, declaration.setter, [convertedValue])
    else this.fields.set(name, convertedValue)
  }

  /** `firstIndex` is the index in `chain` at which the search for the method starts. */
  callMethod(name: string, args: Value[], firstIndex = 0): Value {
    for (let index = firstIndex; index < this.chain.length; index++) {
      const declaration = this.chain[index].tree.functions.get(name)
      if (declaration) return this.traceFunction(declaration, this.chain[index], args)
    }
    const [firstArgument, ...otherArguments] = args
    if (typeof firstArgument === 'string') {
      if (Object.hasOwn(SIGNAL_METHODS, name))
        return this.getSignal(firstArgument).callMethod(SIGNAL_METHODS[name], otherArguments)
      if (name === 'call' || name === 'call_deferred') return this.callMethod(firstArgument, otherArguments)
      if (name === 'has_method') return this.hasFunction(firstArgument)
      if (name === 'get') return this.getMember(firstArgument)
      if (name === 'set' || name === 'set_deferred') this.setMember(firstArgument, otherArguments[0])
    }
    return this.callEngineMethod(name, args)
  }

  protected getEngineMember(name: string): Value {
    return this.fields.get(name)
  }

  protected setEngineMember(name: string, value: Value): void {
    this.fields.set(name, value)
  }

  protected callEngineMethod(name: string, _args: Value[]): Value {
    return name === 'duplicate' ? this : undefined
  }

  private callAccessor(name: string, accessor: FunctionDeclaration, args: Value[]): Value {
    this.accessedNames.add(name)
    const result = this.traceFunction(accessor, this.declarations.get(name)![1], args)
    this.accessedNames.delete(name)
    return result
  }

  private traceFunction(declaration: FunctionDeclaration, script: ScriptFile, args: Value[]): Value {
    const scope = this.getScope(script)
    const callBase = (name: string, baseArgs: Value[]) =>
      this.callMethod(name, baseArgs, this.chain.indexOf(script) + 1)
    const functionScope: MemberScope = {
      ...scope,
      getVariable: (name) => (name === 'super' ? new MethodTable(callBase) : scope.getVariable(name)),
      callFunction: (name, callArgs) =>
        name === 'super' ? callBase(declaration.name, callArgs) : scope.callFunction(name, callArgs),
    }
    return new CallFrame(this.context, functionScope).traceCall(declaration, args)
  }

  private getScope(script: ScriptFile): MemberScope {
    const { context } = this
    const scope = this.scopes.get(script) ?? {
      file: script.path,
      setVariable: (name, value) => this.setMember(name, value),
      getVariable: (name) => {
        const value = name === 'self' ? this : this.getMember(name)
        if (value !== undefined || this.declarations.has(name)) return value
        return BUILTIN_CONSTANTS.get(name) ?? context.getGlobal(name)
      },
      callFunction: (name, args) => {
        if (this.hasFunction(name)) return this.callMethod(name, args)
        if ((name === 'load' || name === 'preload') && typeof args[0] === 'string')
          return context.loadResource(args[0], script.path)
        if (name === 'Callable' && args[0] instanceof ScriptObject) return args[0].getMember(String(args[1]))
        return callBuiltinFunction(name, args) ?? this.callMethod(name, args)
      },
    }
    this.scopes.set(script, scope)
    return scope
  }
}

/** An object of the engine that is modelled by functions alone. */
export class MethodTable extends ScriptObject {
  constructor(
    readonly callMethod: (name: string, args: Value[]) => Value,
    readonly getMember: (name: string) => Value = () => undefined,
  ) {
    super()
  }
}
